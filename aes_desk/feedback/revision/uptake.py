"""What can be said of one next step, and the two drafts on which that rests."""

from dataclasses import dataclass
from enum import StrEnum

from aes_desk.languages.quoting import QuotableEssay
from aes_desk.text.analysed import Extent
from aes_desk.text.changes import Changes
from aes_desk.values.marks import Mark


class Uptake(StrEnum):
    TAKEN = "Taken"
    PARTLY = "Partly taken"
    NOT_TAKEN = "Not taken"
    UNCLEAR = "Can’t tell"


@dataclass(frozen=True)
class Sign:
    uptake: Uptake
    reason: str
    """What was seen, in a sentence."""
    place: Extent | None = None
    """In the new draft."""


@dataclass(frozen=True)
class Revision:
    changes: Changes
    essay: QuotableEssay
    """The new draft with its marks."""
    old_marks: tuple[Mark, ...]
    """Those that the teacher made or decided on the earlier draft."""

    def new_sentences(self, within: Extent | None = None) -> list[Extent]:
        start, end = within or (0, len(self.essay.text.text))
        return [each for each in self.essay.sentences if start <= each.start < end and self.changes.is_new(each)]
