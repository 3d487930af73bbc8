"""The score as the sum of the marks of the key points made. Nothing is learned from the grades, which only check it."""

from collections.abc import Mapping

import numpy as np

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.analysis.key_points import MADE, MISSING
from aes_desk.scoring.interface import GradeSet
from aes_desk.support.errors import ScoringError
from aes_desk.support.messages import Progress, silent
from aes_desk.values.results import ScoreParts


class PointSum:
    """It is its own `Fit`. An unsure point counts if it is nearer to made than to missing."""

    rho_is_known = True
    usual_correlation = None

    def __init__(self, analysis: ClassAnalysis, grade_set: GradeSet) -> None:
        if problem := analysis.task.sum_problem(grade_set.scale):
            raise ScoringError(problem)
        is_made = np.array(
            [[each.chance >= (MADE + MISSING) / 2 for each in essay.points] for essay in analysis.essays]
        )
        self._earned = is_made * [point.marks for point in analysis.task.key_points]
        self._graded = list(grade_set.grades)
        self.predicted = self._earned.sum(axis=1)
        self.outliers = np.zeros(len(self._graded), dtype=bool)
        self.rhos = [None] * len(grade_set.sources)

    def held_out(self, progress: Progress = silent) -> np.ndarray:
        return self.predicted[self._graded]

    def score_parts(self) -> list[ScoreParts]:
        return []

    def contributions(self, essay: int) -> Mapping[str, float]:
        shares = self._earned[essay] - self._earned.mean(axis=0)
        return {f"Key point {number}": share for number, share in enumerate(shares.tolist(), 1)}
