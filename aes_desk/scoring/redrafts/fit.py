"""A class with redrafts as one `Fit`, so that its agreement is forecast and worded as any other's is."""

from collections.abc import Sequence

import numpy as np

from aes_desk.scoring.interface import Fit, GradeSet
from aes_desk.support.messages import Progress, silent
from aes_desk.values.results import Assessment, UsualCorrelation

_DOUBT, _HIGHEST_CORRELATION = 0.25, 0.95


class RedraftFit(Fit):
    def __init__(self, scores: Sequence[tuple[float, float]], grade_set: GradeSet, afresh: Assessment) -> None:
        """Each score comes with its error's standard deviation, and has not seen its own essay's grade.

        `afresh` is the class model's, which scores the essays that have no earlier grade.
        """
        (self.predicted, errors), self._graded = np.array(scores).T, list(grade_set.grades)
        self.outliers = np.zeros(len(self._graded), dtype=bool)
        self.rhos, self.rho_is_known = afresh.source_rhos, afresh.rho_is_known
        spread = self.predicted.var()
        correlation = np.sqrt(spread / (spread + np.mean(np.square(errors)) + 1e-12))
        self.usual_correlation = UsualCorrelation(min(float(correlation), _HIGHEST_CORRELATION), _DOUBT)

    def held_out(self, progress: Progress = silent) -> np.ndarray:
        return self.predicted[self._graded]
