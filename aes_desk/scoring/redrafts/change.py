"""The change in a grade from one draft to the next, learned over all of a rubric's criteria at once.

In shares of its scale, the change on criterion k is  amount·(gain·room + b + b_k) + noise,  where room is
what the earlier grade left to gain. The weights and the noise's variance have a normal-inverse-gamma prior, so
each prediction is a Student's t. The noise of one essay's criteria is correlated.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from scipy.special import stdtr

from aes_desk.scoring.agreement.calibration import before_rounding, machine_score
from aes_desk.scoring.agreement.metrics import snap
from aes_desk.scoring.interface import Fit, GradeSet
from aes_desk.support.messages import Progress, silent
from aes_desk.values.results import Assessment, MachineScore, UsualCorrelation
from aes_desk.values.rubric import Criterion


@dataclass(frozen=True)
class Prior:
    gain: float
    noise: float
    shared: float
    """The correlation of the noise between two criteria."""


USUAL = Prior(gain=0.33, noise=0.13, shared=0.04)
"""From `python -m scripts.scorer.redrafts`."""
_MACHINE_ERROR, _MACHINE_SHARED = 0.125, 0.5
"""A machine score misses by about 0.7 of a class's spread, which is about 0.18 of the scale."""
_DOUBTS, _OWN_DOUBT = (USUAL.gain, 0.1), 0.05
"""Standard deviations of gain and b, and of each b_k."""
_PRIOR_FREEDOM, _LEAST_ERROR = 4, 1e-3


@dataclass(frozen=True, eq=False)
class Redrafts:
    """A row for each essay and a column for each criterion."""

    criteria: Sequence[Criterion]
    start: np.ndarray
    """The earlier draft's grade, or NaN where the essay is scored afresh."""
    by_teacher: np.ndarray
    amount: np.ndarray

    @property
    def widths(self) -> np.ndarray:
        return np.array([each.scale.high - each.scale.low for each in self.criteria])

    def features(self) -> np.ndarray:
        """Essays × criteria × weights."""
        room = ([each.scale.high for each in self.criteria] - self.start) / self.widths
        own = self.amount[..., None] * np.eye(len(self.criteria))
        return np.nan_to_num(np.dstack([self.amount * room, self.amount, own]))


class _Regression:
    """Over the cells of one kind of start. Each essay's part is kept, so that it can be left out."""

    def __init__(self, x: np.ndarray, y: np.ndarray, mean: np.ndarray, noise: float, shared: float) -> None:
        """`y` is NaN where it is not known."""
        self._x, self._mean, self._noise = x, mean, noise
        doubts = np.array([*_DOUBTS, *[_OWN_DOUBT] * y.shape[1]])
        self._precision, self._parts = np.diag((noise / doubts) ** 2), {}
        for essay in np.flatnonzero(~np.isnan(y).all(axis=1)).tolist():
            known = ~np.isnan(y[essay])
            rows = np.column_stack([x[essay], y[essay] - x[essay] @ mean])[known]
            correlation = shared + (1 - shared) * np.eye(len(rows))
            self._parts[essay] = rows.T @ np.linalg.solve(correlation, rows), len(rows)
        self._products = sum((each for each, _ in self._parts.values()), np.zeros((len(mean) + 1,) * 2))
        self._count = sum(count for _, count in self._parts.values())

    def posterior(self, without: int = -1) -> tuple[np.ndarray, np.ndarray, float, int]:
        """The weights; their covariance, as a multiple of the noise's variance; that variance; and its freedom."""
        own, count = self._parts.get(without, (0, 0))
        products, freedom = self._products - own, _PRIOR_FREEDOM + self._count - count
        covariance = np.linalg.inv(self._precision + products[:-1, :-1])
        shift = covariance @ products[:-1, -1]
        squares = _PRIOR_FREEDOM * self._noise**2 + products[-1, -1] - shift @ products[:-1, -1]
        return self._mean + shift, covariance, squares / freedom, freedom

    def predict(self, essay: int) -> np.ndarray:
        """For each criterion: the change, the error's scale and its freedom."""
        weights, covariance, noise, freedom = self.posterior(without=essay)
        x = self._x[essay]
        error = np.sqrt(noise * (1 + np.einsum("kp,pq,kq->k", x, covariance, x)))
        return np.array([x @ weights, error, np.full(len(x), freedom)])


class Change:
    """Each essay is predicted without its own new grades. Everything is in points of its criterion's scale."""

    def __init__(self, redrafts: Redrafts, grades: np.ndarray) -> None:
        """`grades` are the teacher's of the new texts, and NaN elsewhere."""
        self._redrafts, x, widths = redrafts, redrafts.features(), redrafts.widths
        y = np.where(redrafts.amount > 0, (grades - redrafts.start) / widths, np.nan)
        mean = np.array([USUAL.gain, 0, *np.zeros(len(widths))])
        by_teacher = redrafts.by_teacher
        own = _Regression(x, np.where(by_teacher, y, np.nan), mean, USUAL.noise, USUAL.shared)
        # A machine score may itself have been off, so its change says little of the gain, and has a wider range.
        noise = float(np.hypot(USUAL.noise, _MACHINE_ERROR))
        rest = _Regression(x, np.where(by_teacher, np.nan, y), own.posterior()[0], noise, _MACHINE_SHARED)
        found = np.zeros((3, *y.shape))
        for model, cells in ((own, by_teacher), (rest, ~by_teacher & ~np.isnan(redrafts.start))):
            for essay in np.flatnonzero(cells.any(axis=1)).tolist():
                found[:, essay, cells[essay]] = model.predict(essay)[:, cells[essay]]
        found[1, by_teacher & (redrafts.amount == 0)] = _LEAST_ERROR
        self.expected, self.error, self._freedom = redrafts.start + found[0] * widths, found[1] * widths, found[2]
        rows = zip(self.expected, redrafts.start, strict=True)
        self.levels = np.array([rounded_together(redrafts.criteria, *row) for row in rows])

    def machine_score(self, essay: int, criterion: int) -> MachineScore:
        scale, cell = self._redrafts.criteria[criterion].scale, (essay, criterion)
        error = before_rounding(self.error[cell], scale.step)
        cuts = np.array(scale.levels[:-1]) + scale.step / 2
        return machine_score(stdtr(self._freedom[cell], (cuts - self.expected[cell]) / error), self.levels[cell], scale)


def rounded_together(criteria: Sequence[Criterion], expected: np.ndarray, start: np.ndarray) -> np.ndarray:
    """Each up or down to a level, so that the total is near the one expected. NaN stays.

    Ten gains of a third of a level are three levels, which rounding each by itself would lose. No grade falls
    below its `start` only for the total's sake.
    """
    known = ~np.isnan(expected)
    scales = [each.scale for each in compress(criteria, known)]
    weights, steps = np.array([each.weight for each in criteria])[known], np.array([each.step for each in scales])
    exact = np.clip(expected[known], [each.low for each in scales], [each.high for each in scales])
    levels = np.array([snap(value, scale) for value, scale in zip(exact, scales, strict=True)])
    for at in np.argsort(-np.abs(exact - levels) / steps, kind="stable"):
        short, move = weights @ (exact - levels), np.sign(round(exact[at] - levels[at], 9)) * steps[at]
        is_fall = move < 0 and levels[at] + move < start[known][at] - 1e-9
        if abs(short - weights[at] * move) < abs(short) - 1e-9 and not is_fall:
            levels[at] = scales[at].snap(levels[at] + move)
    result = expected.copy()
    result[known] = levels
    return result


_CORRELATION_DOUBT, _HIGHEST_CORRELATION = 0.25, 0.95


class RedraftFit(Fit):
    """A class with redrafts as one fit, so that its agreement is forecast and worded as any other's is."""

    def __init__(self, scores: Sequence[tuple[float, float]], grade_set: GradeSet, afresh: Assessment) -> None:
        """Each score comes with its error's standard deviation, and has not seen its own essay's grade.

        `afresh` is the class model's, which scores the essays that have no earlier grade.
        """
        (self.predicted, errors), self._graded = np.array(scores).T, list(grade_set.grades)
        self.outliers = np.zeros(len(self._graded), dtype=bool)
        self.rhos, self.rho_is_known = afresh.source_rhos, afresh.rho_is_known
        spread = self.predicted.var()
        correlation = np.sqrt(spread / (spread + np.mean(np.square(errors)) + 1e-12))
        self.usual_correlation = UsualCorrelation(min(float(correlation), _HIGHEST_CORRELATION), _CORRELATION_DOUBT)

    def held_out(self, progress: Progress = silent) -> np.ndarray:
        return self.predicted[self._graded]
