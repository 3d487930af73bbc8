"""A rubric in its own terms, before its levels are laid on scales."""

from dataclasses import dataclass, field
from enum import StrEnum

Grid = list[list[str]]


class LevelsRun(StrEnum):
    ACROSS = "across"
    DOWN = "down"


class Best(StrEnum):
    FIRST = "first"
    LAST = "last"


@dataclass(frozen=True)
class RubricSheet:
    """One table that may be a rubric."""

    title: str
    grid: Grid
    doubt: str = ""
    """Of its file's encoding."""


@dataclass(frozen=True)
class Points:
    low: float
    high: float
    excludes_low: bool = False
    excludes_high: bool = False


@dataclass(frozen=True)
class WrittenLevel:
    name: str = ""
    points: Points | None = None
    descriptor: str = ""


@dataclass
class WrittenCriterion:
    name: str
    levels: list[WrittenLevel] = field(default_factory=list)
    """In the order in which they stand."""
    summary: str = ""
    weight: float | None = None
    maximum: float | None = None
    """What its best level is worth in the total."""
