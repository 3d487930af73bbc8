"""A passage that may tell of a child who needs help, and what the teacher has made of it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from aes_desk.values.marks import Mark, MarkStatus

_SUBJECTS = {"threat": "a threat", "": "self-harm, abuse or a threat"}


@dataclass(frozen=True)
class Concern:
    """It holds its own copy of the text and the writer, so that it can be read whatever becomes of the essay."""

    essay: int | None
    """The key of the writer's present essay, whose text may be a later one. None if the project has none of theirs."""
    id: str
    name: str
    text: str
    mark: Mark
    """Suggested until it is read, then accepted or rejected. With no label, the passage is unknown: it spans all."""

    @property
    def is_unread(self) -> bool:
        return self.mark.status is MarkStatus.SUGGESTED

    @property
    def is_dismissed(self) -> bool:
        return self.mark.status is MarkStatus.REJECTED

    @property
    def writer(self) -> str:
        return self.name or self.id

    @property
    def subject(self) -> str:
        return _SUBJECTS.get(self.mark.label, self.mark.label)

    def decided(self, status: MarkStatus) -> "Concern":
        return replace(self, mark=replace(self.mark, status=status))


def distinct(concerns: Iterable[Concern]) -> list[Concern]:
    """The first for each passage, with an essay's in reading order. A decision on one settles no other."""
    first: dict[tuple, Concern] = {}
    for each in concerns:
        passage = each.mark.start, each.mark.end, bool(each.mark.label)
        first.setdefault((each.essay or 0, each.id, each.name, each.text, *passage), each)
    return [first[place] for place in sorted(first)]
