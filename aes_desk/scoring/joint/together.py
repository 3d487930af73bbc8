"""A rubric's criteria, learned together.

What a few grades add to a criterion's usual way of marking has a part that is common to the rubric, which all its
grades bear on, and a part of the criterion's own, which is mostly chance. So the common part is taken from all the
criteria and the own part is shrunk. The criterion's heads, its source and its own evidence are left as they are.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from aes_desk.scoring.joint.fit import LIKENESS_GROUP, JointFit
from aes_desk.support.messages import Progress, silent
from aes_desk.values.results import Estimate, ScoreParts, UsualCorrelation

_ALIKE = 0.95
"""Scores that correlate so closely differ by less than a third of their spread, which rounding to levels hides."""


class CriterionFit:
    def __init__(self, fits: Sequence[tuple[JointFit, Sequence[int]]], common_share: float) -> None:
        """Each criterion's fit with its graded essays, this criterion's first."""
        (self._own, self._graded), self._fits, self._share = fits[0], fits, common_share
        self.outliers, self._moves = self._own.outliers, self._move(self._own, self._common(held_out=False), False)
        self.predicted = self._own.predicted + self._moves

    @property
    def rhos(self) -> Sequence[Estimate | None]:
        return self._own.rhos

    @property
    def rho_is_known(self) -> bool:
        return self._own.rho_is_known

    @property
    def usual_correlation(self) -> UsualCorrelation:
        return self._own.usual_correlation

    @property
    def circumstances(self) -> np.ndarray:
        return self._own.circumstances

    @property
    def is_like_overall(self) -> bool:
        """Also where its evidence or its grades have not set it apart from the rest of the rubric."""
        common = self._common(held_out=False)
        own, *others = (_standardised(fit.predicted + self._move(fit, common, False)) for fit, _ in self._fits)
        return self._own.is_like_overall or bool(np.mean(own * _standardised(np.mean(others, axis=0))) > _ALIKE)

    def held_out(self, progress: Progress = silent) -> np.ndarray:
        """From fits that saw none of the essay's grades, as an ungraded essay has none."""
        moves = self._move(self._own, self._common(held_out=True), True)
        return self._own.held_out(progress) + moves[list(self._graded)]

    def score_parts(self) -> Sequence[ScoreParts]:
        return self._own.score_parts()

    def contributions(self, essay: int) -> Mapping[str, float]:
        parts = dict(self._own.contributions(essay))
        parts[LIKENESS_GROUP] += float(self._moves[essay] - self._moves.mean())
        return parts

    def _common(self, held_out: bool) -> np.ndarray:
        added = [fit.learned(held_out)[0] for fit, _ in self._fits]
        return np.average(added, axis=0, weights=[len(graded) + 1 for _, graded in self._fits])

    def _move(self, fit: JointFit, common: np.ndarray, held_out: bool) -> np.ndarray:
        added, unit = fit.learned(held_out)
        return self._share * unit * (common - added)


def _standardised(scores: np.ndarray) -> np.ndarray:
    return (scores - scores.mean()) / max(scores.std(), 1e-9)
