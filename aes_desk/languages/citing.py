"""Quotations: where they stand, whose words they are said to be, and which changes of a word change their sense."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from aes_desk.text.analysed import AnalysedText, Extent
from aes_desk.text.tokens import QUOTATION

IN_PASSAGE, NOT_IN_PASSAGE = "in-passage", "not-in-passage"
"""The labels of the marks on quotations."""

# Some keyboards give a diaeresis, and some children two apostrophes.
MARK = re.compile("[\"“”„«»¨\x93\x94]|['‘’`´]{2}")
_BEFORE_OPENING, _AFTER_CLOSING = re.compile(r"[\s(\[]|$"), re.compile(r"[\s,;:!?()]|\.(?!\.)|$")


class Credit(Enum):
    """Whose the words in quotation marks are said to be."""

    PASSAGE = auto()
    SOMEONE = auto()
    """Who may be in the passage, as with "she says"."""
    DIALOGUE = auto()
    """A character's, in the manner of a story."""
    NOBODY = auto()
    OTHER = auto()
    """Another source's, or nobody's at all, as with a title or an imagined remark."""


@dataclass(frozen=True)
class Quotation:
    place: Extent
    """Between its marks. One that is never closed runs to the next mark, or the end of its sentence."""
    is_closed: bool = True


class Citing:
    """How people quote in one language. Without its rules, a quotation is found but never called invented."""

    introduction = re.compile("(?!)")
    """What stands just before an opening mark, such as "says"."""
    commentary = re.compile("(?!)")
    """What shows that a quotation has ended without its mark, such as "This shows"."""

    def credit(self, text: AnalysedText, place: Extent, passage: AnalysedText) -> Credit:
        return Credit.OTHER

    def denials(self, words: Sequence[str]) -> int:
        """How many of some words in lower case are such as "not" and "never"."""
        return 0

    def are_opposed(self, written: Sequence[str], original: Sequence[str]) -> bool:
        """Whether a few words give another number than those that they stand for, or their opposite."""
        return False

    def quotations(self, text: AnalysedText) -> list[Quotation]:
        double = [each for paragraph in text.paragraphs for each in self._paired(text, paragraph)]
        single = (Extent(at.start() + 1, at.end() - 1) for at in QUOTATION.finditer(text.text) if at[0][0] in "'‘")
        found: list[Quotation] = []
        for each in sorted([*double, *map(Quotation, single)], key=lambda each: each.place):
            if not (found and each.place.start < found[-1].place.end):
                found.append(each)
        return found

    def _paired(self, text: AnalysedText, paragraph: Extent) -> Iterator[Quotation]:
        """A mark opens or closes by the spaces around it, so that a stray one does not turn the rest inside out."""

        def lean(mark: re.Match[str]) -> int:
            before = text.text[max(mark.start() - 30, paragraph.start) : mark.start()]
            opens, closes = _BEFORE_OPENING.match(before[-1:]), _AFTER_CLOSING.match(text.text, mark.end())
            return bool(opens) - bool(closes) + bool(self.introduction.search(before))

        marks = list(MARK.finditer(text.text, *paragraph))
        while marks:
            mark = marks.pop(0)
            if lean(mark) < 0:
                continue
            if marks and lean(marks[0]) <= 0 and not self.commentary.search(text.text, mark.end(), marks[0].start()):
                yield Quotation(Extent(mark.end(), marks.pop(0).start()))
            else:
                end = next((each.end for each in text.sentences if each.end > mark.end() + 1), paragraph.end)
                yield Quotation(Extent(mark.end(), min(end, marks[0].start() if marks else paragraph.end)), False)
