"""Labelled stretches of an essay, whoever made them, and the remarks that rest on them."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import filterfalse


class MarkKind(StrEnum):
    HIGHLIGHT = "highlight"
    SET_ASIDE = "set-aside"
    ARGUMENT = "argument"
    LANGUAGE = "language"
    CONCERN = "concern"
    POINT = "point"
    QUOTATION = "quotation"
    SHARED = "shared"


class Author(StrEnum):
    TEACHER = "teacher"
    MACHINE = "machine"


class MarkStatus(StrEnum):
    SUGGESTED = "suggested"
    ACCEPTED = "accepted"
    REJECTED = "rejected"


@dataclass(frozen=True)
class Mark:
    """`start` and `end` count code points of the text that the teacher sees, not UTF-16 units."""

    kind: MarkKind
    label: str
    start: int
    end: int
    confidence: float = 1.0
    note: str = ""
    suggestion: str = ""
    author: Author = Author.MACHINE
    status: MarkStatus = MarkStatus.SUGGESTED

    def overlaps(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end

    def stands_for(self, other: "Mark") -> bool:
        """Whether a decision on this mark settles `other`, which a later analysis may have moved or relabelled."""
        shared = min(self.end, other.end) - max(self.start, other.start)
        return self.kind is other.kind and 2 * shared > max(self.end - self.start, other.end - other.start)


@dataclass(frozen=True)
class SharedPassage:
    """A stretch of an essay that a classmate's also has."""

    mark: Mark
    other_essay: int
    """Its index in the class."""
    words: int
    share: float
    """Of this essay's words."""


def highlight(start: int, end: int, note: str = "") -> Mark:
    return Mark(MarkKind.HIGHLIGHT, "", start, end, note=note, author=Author.TEACHER, status=MarkStatus.ACCEPTED)


def is_for_student(mark: Mark) -> bool:
    """Approved, and of a kind that a student may read."""
    kinds = (MarkKind.HIGHLIGHT, MarkKind.LANGUAGE, MarkKind.ARGUMENT)
    return mark.status is MarkStatus.ACCEPTED and mark.kind in kinds


def in_reading_order(marks: Iterable[Mark]) -> tuple[Mark, ...]:
    return tuple(sorted(marks, key=lambda mark: (mark.start, mark.end, mark.kind, mark.label)))


def left_out(found: Iterable[Mark], decided: Sequence[Mark]) -> tuple[Mark, ...]:
    """The set-aside passages that stay out of the score, given the teacher's decisions on such passages."""
    return tuple(mark for mark in with_decisions(found, decided) if mark.status is not MarkStatus.REJECTED)


def with_decisions(found: Iterable[Mark], kept: Sequence[Mark]) -> tuple[Mark, ...]:
    """The marks that the teacher made or decided, as they saw them, and those of `found` that are still open."""
    ordered = in_reading_order(kept)
    starts = [each.start for each in ordered]

    def is_settled(mark: Mark) -> bool:
        """One that stands for it starts less than its length away."""
        near = slice(bisect(starts, 2 * mark.start - mark.end), bisect(starts, mark.end))
        return any(each.stands_for(mark) for each in ordered[near])

    return in_reading_order([*kept, *filterfalse(is_settled, found)])


@dataclass(frozen=True)
class Remark:
    topic: str
    """What it is about, such as "add-counterclaim". One wording serves every remark on a topic."""
    is_strength: bool
    text: str
    places: tuple[tuple[int, int], ...]
    """The stretches of the essay that it quotes, in code points."""
    quote: str = ""
    """What fills the blank in the topic's wording."""
    label: str = ""
    """The label of the marks on which it rests, or of the element that the essay lacks."""

    def rests_on(self, mark: Mark) -> bool:
        return mark.label == self.label and any(mark.overlaps(*place) for place in self.places)
