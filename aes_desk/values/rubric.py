"""What essays are graded on: one overall score, or several weighted criteria."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from aes_desk.values.scales import Scale

OVERALL = "Overall"


@dataclass(frozen=True)
class Band:
    low: float
    high: float
    grades: str
    """Such as "4" or "18–20"."""
    description: str


@dataclass(frozen=True)
class Criterion:
    name: str
    scale: Scale
    weight: float = 1.0
    descriptions: tuple[str, ...] = ()
    """What each level means, from low to high; empty when the teacher wrote none."""
    summary: str = ""
    """What the criterion is about."""
    evidence: str = ""
    """The side of writing that the teacher chose to have it scored from. Empty leaves that to its words."""
    is_kept: bool = False
    """The teacher grades it for every essay, and the machine gives it no score."""

    @property
    def is_described(self) -> bool:
        return bool(self.summary or any(self.descriptions))

    def bands(self) -> list[Band]:
        """The described levels from the highest down, with neighbours that share a description as one."""
        described = reversed(list(zip(self.scale.levels, self.descriptions, strict=False)))
        runs = ((text, [level for level, _ in run]) for text, run in groupby(described, lambda pair: pair[1]))
        return [Band(levels[-1], levels[0], self._span(levels[-1], levels[0]), text) for text, levels in runs if text]

    def standing(self, score: float) -> float:
        """How far up a score lies, from 0 to 1: among the described levels where it has one, else on the scale."""
        bands, scale = self.bands()[::-1], self.scale
        place = next((place for place, band in enumerate(bands) if band.low <= score <= band.high), None)
        if place is None or len(bands) < 2 or not all(self.descriptions):
            return (score - scale.low) / (scale.high - scale.low)
        return place / (len(bands) - 1)

    def _span(self, low: float, high: float) -> str:
        return self.scale.format(low) if low == high else f"{self.scale.format(low)}–{self.scale.format(high)}"


def weighted_total(criteria: Sequence[Criterion], scores: Sequence[float]) -> float:
    """The sum of weight × score. A label counts as its place on the scale, from 0."""
    return round(sum(criterion.weight * score for criterion, score in zip(criteria, scores, strict=True)), 6)
