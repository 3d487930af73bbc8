"""What essays are graded on: one overall score, or several weighted criteria."""

from collections.abc import Sequence
from dataclasses import dataclass

from aes_desk.values.scales import Scale

OVERALL = "Overall"


@dataclass(frozen=True)
class Criterion:
    name: str
    scale: Scale
    weight: float = 1.0
    descriptions: tuple[str, ...] = ()
    """What each level means, from low to high; empty when the teacher wrote none."""


def weighted_total(criteria: Sequence[Criterion], scores: Sequence[float]) -> float:
    """The sum of weight × score. A label counts as its place on the scale, from 0."""
    return round(sum(criterion.weight * score for criterion, score in zip(criteria, scores, strict=True)), 6)
