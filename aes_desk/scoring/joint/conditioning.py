"""Condition on the source once, so that a new grade in the class is a small solve.

With A = K_ss + σ²I, the source says m = K_ts A⁻¹ y about the class and explains the covariance Q = K_ts A⁻¹ K_st.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import linalg

from aes_desk.scoring.joint.kernel import Kernel

# From a consistent marker to one whose grades say nothing.
_NOISES = (0.3, 0.9, 4.5)
_TREND_VARIANCE = 0.12
# scipy holds the interpreter for a whole solve, so a long one would freeze the window.
_ESSAYS_AT_ONCE = 200


class SourceFactor:
    """All that depends on the source's essays but not on their grades, and so is shared between criteria."""

    def __init__(self, kernel: Kernel, rows: np.ndarray, noise: float) -> None:
        self._kernel, self.rows, self.noise = kernel, rows, noise
        covariance = kernel.between(rows, rows)
        covariance[np.diag_indices(rows.size)] += noise
        self.lower = np.linalg.cholesky(covariance)  # Unlike scipy's, it lets the window's thread run meanwhile.

    def whiten(self, values: np.ndarray, transposed: bool = False) -> np.ndarray:
        return linalg.solve_triangular(self.lower, values, lower=True, trans=int(transposed), check_finite=False)

    @cached_property
    def root(self) -> np.ndarray:
        """(source, class), with Q = rootᵀ root."""
        starts = range(self._kernel.source_count, len(self._kernel.features), _ESSAYS_AT_ONCE)
        blocks = (self._kernel.between(slice(start, start + _ESSAYS_AT_ONCE), self.rows) for start in starts)
        return np.hstack([self.whiten(block.T) for block in blocks])

    @cached_property
    def explained_variance(self) -> float:
        return float(np.einsum("sc,sc->", self.root, self.root) / self.root.shape[1])


@dataclass(frozen=True)
class Conditioned:
    """The source's way of marking: m = class features @ `weights` + K_ts @ `dual`."""

    factor: SourceFactor
    weights: np.ndarray
    dual: np.ndarray
    mean: np.ndarray
    agreement: float
    """How closely the source's grades follow its trend, as a correlation."""


class SourceModel:
    def __init__(self, kernel: Kernel, trends: np.ndarray) -> None:
        """`trends` (features, k) are the ways of marking that the source may follow to any degree, or reverse."""
        self._kernel, self._trends = kernel, np.sqrt(_TREND_VARIANCE) * trends
        self._factors: list[SourceFactor] = []
        self._conditioned: dict[bytes, Conditioned] = {}

    def condition(self, rows: np.ndarray, grades: np.ndarray) -> Conditioned:
        """Take the noise under which the source's grades are likeliest."""
        key = rows.tobytes() + grades.tobytes()
        if key not in self._conditioned:
            if not (self._factors and np.array_equal(self._factors[0].rows, rows)):
                self._factors = [SourceFactor(self._kernel, rows, noise) for noise in _NOISES]
            standard = (grades - grades.mean()) / grades.std()
            fits = [(*self._regress(factor, standard), factor) for factor in self._factors]
            _, weights, residual, factor = max(fits, key=lambda fit: fit[0])
            mean = self._kernel.features[self._kernel.in_class] @ weights + residual @ factor.root
            trend = self._kernel.features[rows] @ weights
            agreement = float(np.mean(standard * trend) / max(trend.std(), 1e-9))
            dual = factor.whiten(residual, transposed=True)
            self._conditioned[key] = Conditioned(factor, weights, dual, mean, agreement)
        return self._conditioned[key]

    def _regress(self, factor: SourceFactor, grades: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
        """The log evidence at the best amplitude, the trend's weights and the whitened residual.

        This is a process with explicit basis functions (Rasmussen and Williams, 2.7).
        """
        y, basis = factor.whiten(grades), factor.whiten(self._kernel.features[factor.rows] @ self._trends)
        precision = basis.T @ basis + np.eye(basis.shape[1])
        coefficients = np.linalg.solve(precision, basis.T @ y)
        residual = y - basis @ coefficients
        log_determinant = 2 * np.log(factor.lower.diagonal()).sum() + np.linalg.slogdet(precision)[1]
        return -(grades.size * np.log(y @ residual) + log_determinant) / 2, self._trends @ coefficients, residual
