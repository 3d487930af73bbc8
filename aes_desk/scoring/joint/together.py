"""A rubric's criteria, learned together.

Before any grade, a criterion is expected to follow its heads, its sources and its own evidence. The grades move it from
there by a part that is common to the rubric, and by a part of its own. The common part is learned from each essay's
mean grade, which is far less noisy than any one criterion's. The own part is mostly chance at first, so it is shrunk.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

import numpy as np

from aes_desk.scoring.criteria import OVERALL, Trait
from aes_desk.scoring.interface import Fit, GradeSet, SourceGrades
from aes_desk.scoring.joint.fit import LIKENESS_GROUP, JointFit
from aes_desk.support.messages import Progress, silent
from aes_desk.values.results import Estimate, ScoreParts, UsualCorrelation
from aes_desk.values.scales import Scale

_PERCENT = Scale(0, 100)
_ALIKE = 0.95
"""Scores that correlate so closely differ by less than a third of their spread, which rounding to levels hides."""


@dataclass(frozen=True)
class _MeanGrades(GradeSet):
    common: Trait = OVERALL

    @property
    def trait(self) -> Trait:
        return self.common


def mean_grades(rubric: Sequence[GradeSet]) -> GradeSet:
    """Of the essays that have a grade on every criterion. It is the same in whatever order the criteria come."""

    def mean(criteria: Sequence[GradeSet | SourceGrades]) -> dict[int, float]:
        essays = sorted(set.intersection(*(set(each.grades) for each in criteria)))
        return {
            at: 100
            * fmean((each.grades[at] - each.scale.low) / (each.scale.high - each.scale.low) for each in criteria)
            for at in essays
        }

    sources = (SourceGrades(_PERCENT, mean(each)) for each in zip(*(each.sources for each in rubric), strict=False))
    first, second, third, fourth = map(fmean, zip(*(each.trait.blend_prior for each in rubric), strict=True))
    return _MeanGrades(_PERCENT, mean(rubric), tuple(sources), common=Trait(None, (first, second, third, fourth)))


class CriterionFit(Fit):
    def __init__(self, fits: Sequence[JointFit], common: JointFit, own_grades: float) -> None:
        """`fits` are those of each criterion alone, this one's first, and `common` is that of `mean_grades`."""
        self._own, self._fits, self._own_grades = fits[0], [*fits, common], own_grades
        self._expected = self._standardised(np.array([fit.expected for fit in self._fits]))
        self._scores = self._together(None)
        self.predicted, self.outliers = self._scores[0], self._own.outliers

    @cached_property
    def rhos(self) -> Sequence[Estimate | None]:
        return self._own.rhos

    @cached_property
    def rho_is_known(self) -> bool:
        return self._own.rho_is_known

    @cached_property
    def usual_correlation(self) -> UsualCorrelation:
        return self._own.usual_correlation

    @property
    def circumstances(self) -> np.ndarray:
        return self._own.circumstances

    @cached_property
    def is_like_overall(self) -> bool:
        """Also where neither its evidence nor its grades have set it apart from the rest of the rubric."""
        scores = self._standardised(self._scores)
        own, rest = self._standardised(np.array([scores[0], scores[1:].mean(axis=0)]))[:, self._own.ordinary]
        return self._own.is_like_overall or bool(np.mean(own * rest) > _ALIKE)

    def held_out(self, progress: Progress = silent) -> np.ndarray:
        """From fits that saw none of the essay's grades, as an ungraded essay has none."""
        return np.array([self._together(essay)[0, essay] for essay in self._own.graded])

    def score_parts(self) -> Sequence[ScoreParts]:
        return self._own.score_parts()

    def contributions(self, essay: int) -> Mapping[str, float]:
        parts, moves = dict(self._own.contributions(essay)), self.predicted - self._own.predicted
        parts[LIKENESS_GROUP] += float(moves[essay] - moves.mean())
        return parts

    def _together(self, without: int | None) -> np.ndarray:
        """A row for each criterion, with the level and the spread that it has alone."""
        alone = np.array([fit.without(without) for fit in self._fits])
        counts = np.array([len(fit.graded) - (without in fit.graded) for fit in self._fits])
        moves = self._standardised(alone) - self._expected
        own, mean = moves[:-1], moves[:-1].mean(axis=0)
        # Where the criteria were graded on different essays, few essays have a mean grade.
        common = mean + counts[-1] / max(counts[:-1].mean(), 1) * (moves[-1] - mean)
        kept = counts[:-1, None] / (counts[:-1, None] + self._own_grades)
        scores, ordinary = self._expected[:-1] + common + kept * (own - mean), alone[:-1, self._own.ordinary]
        return ordinary.mean(axis=1, keepdims=True) + ordinary.std(axis=1, keepdims=True) * self._standardised(scores)

    def _standardised(self, rows: np.ndarray) -> np.ndarray:
        ordinary = rows[:, self._own.ordinary]
        return (rows - ordinary.mean(axis=1, keepdims=True)) / np.maximum(ordinary.std(axis=1, keepdims=True), 1e-9)
