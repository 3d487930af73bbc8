"""What scores are worth in a gradebook, and which of them have gone there."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime


@dataclass(frozen=True)
class PointsTable:
    """The teacher's word on some scores. The points of the others lie between."""

    scale: str
    """The scores that it is for: a scale, or the span of a rubric's totals."""
    maximum: float | None = None
    """What its points are out of; None for whatever the gradebook says."""
    points: Mapping[float, float] = field(default_factory=dict)
    labels: Mapping[float, str] = field(default_factory=dict)
    """For a column of letters or words."""


@dataclass(frozen=True)
class TypedGrade:
    """A grade as the teacher wrote it elsewhere, which says more than the score that it was read as."""

    score: float
    text: str
    maximum: float | None = None
    """What a bare number in `text` is out of."""


@dataclass(frozen=True)
class ExportedCell:
    """What we last put in one cell of a gradebook."""

    column: str
    student: str
    """The id, or else the name, that the gradebook has for them."""
    text: str


@dataclass(frozen=True)
class ExportedScore:
    score: float
    at: datetime
    cells: tuple[ExportedCell, ...] = ()
    of_earlier_text: bool = False
    """The essay has since been revised, replaced or given to another student."""
