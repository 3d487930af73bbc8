"""A labelled stretch of an essay, whoever made it."""

from dataclasses import dataclass
from enum import StrEnum


class MarkKind(StrEnum):
    HIGHLIGHT = "highlight"
    SET_ASIDE = "set-aside"
    ARGUMENT = "argument"
    LANGUAGE = "language"
    CONCERN = "concern"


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
