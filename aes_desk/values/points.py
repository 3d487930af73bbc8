"""What scores are worth in a gradebook."""

from collections.abc import Mapping
from dataclasses import dataclass, field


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
