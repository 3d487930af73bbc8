"""A Gaussian process given one prompt's grades, averaged over everything that is uncertain.

A grade is level + scale·(offset + f + noise·ε), and f has covariance K + breadth·B. The offset is integrated out. Its
variance with the breadth, the mean of f, the noise and the scale each run over a grid, whose axes are written v, h, n
and s below; g counts graded essays.
"""

from dataclasses import dataclass

import numpy as np

HAPHAZARD = (-1, -1)
"""The place on the axes h and n for grades that follow nothing. It bears on ρ, but is kept out of the scores: if it
holds, all scores are equally bad."""


@dataclass(frozen=True, eq=False)
class Grid:
    """The values that are averaged over, with their prior."""

    level: float
    offset_variance: np.ndarray  # (v,)
    breadth: np.ndarray  # (v,)
    means: np.ndarray  # (h, m): each hypothesis's mean of f, as a mixture of the m mean functions
    noise: np.ndarray  # (n,), a variance
    scale: np.ndarray  # (h, n, s)
    log_prior: np.ndarray  # (v, h, n, s)
    kernel_variance: float = 0.0
    """The mean of K's diagonal over the class."""


@dataclass(frozen=True, eq=False)
class Averaged:
    """Posterior means, a row for each fit. A score is level + [means, K[:, graded], B[:, graded]] @ weights."""

    weights: np.ndarray  # (fits, m + 2g)
    level: np.ndarray  # (fits,)
    error_variance: np.ndarray  # (fits,)


Spectrum = tuple[np.ndarray, np.ndarray]


def spectrum_of(grid: Grid, usual: np.ndarray, broad: np.ndarray) -> Spectrum:
    """One eigendecomposition serves every mean, noise and scale: the precision is P = V diag(1 / (λ + noise)) Vᵀ."""
    values, vectors = np.linalg.eigh(usual + grid.breadth[:, None, None] * broad + grid.offset_variance[:, None, None])
    return np.maximum(values, 0), vectors


class Posterior:
    def __init__(self, grid: Grid, means: np.ndarray, spectrum: Spectrum, grades: np.ndarray) -> None:
        """`means` and `spectrum` are those of the graded essays, of which there may be none."""
        self.grid, self.grades, (values, self._vectors) = grid, grades, spectrum  # (v, g) and (v, g, g)
        self._inverse = 1 / (values[:, None] + grid.noise[:, None])  # (v, n, g)
        back, inverse = self._vectors.transpose(0, 2, 1), self._inverse[:, None]
        y = ((grades - grid.level) @ self._vectors)[:, None, None]
        m = (grid.means @ means.T @ self._vectors)[:, :, None]
        self._p_y, self._p_m = (inverse * y) @ back[:, None], (inverse * m) @ back[:, None]  # (v, 1 or h, n, g)
        self._p_diagonal = (self._inverse @ back**2)[:, None]  # (v, 1, n, g)

        y_p_y, y_p_m, m_p_m = ((inverse * product).sum(axis=3, keepdims=True) for product in (y * y, y * m, m * m))
        log_weight = (
            grid.log_prior
            - (y_p_y / grid.scale**2 - 2 * y_p_m / grid.scale + m_p_m) / 2
            + np.log(inverse).sum(axis=3, keepdims=True) / 2
            - grades.size * np.log(grid.scale)
        )
        self.chances = normalised(log_weight)
        """Of each cell of the grid."""
        log_weight[:, *HAPHAZARD] = -np.inf
        self._log_weight = log_weight

    def full(self) -> Averaged:
        """The one fit to all the grades."""
        return self._average(normalised(self._log_weight[..., None]), leave_out=False)

    def leave_one_out(self) -> Averaged:
        """Row i is exactly the fit without grade i, the grid's weights included (Rasmussen and Williams, 5.4.2)."""
        scale, precision = self.grid.scale[..., None], self._p_diagonal[:, :, :, None]
        residual = self._p_y[:, :, :, None] / scale - self._p_m[:, :, :, None]
        log_density = np.log(precision) / 2 - np.log(scale) - residual**2 / (2 * precision)
        return self._average(normalised(self._log_weight[..., None] - log_density), leave_out=True)

    def solve(self, offsets: np.ndarray, noises: np.ndarray, residuals: np.ndarray) -> np.ndarray:
        """P @ each row of `residuals`, at that row's places on the axes v and n."""
        solved = np.empty_like(residuals)
        for v, vectors in enumerate(self._vectors):
            rows = offsets == v
            solved[rows] = (residuals[rows] @ vectors * self._inverse[v, noises[rows]]) @ vectors.T
        return solved

    def _average(self, weight: np.ndarray, leave_out: bool) -> Averaged:
        """`weight` has the shape (v, h, n, s, fits)."""
        grid, fits, count = self.grid, weight.shape[-1], self._p_y.shape[-1]
        powers = grid.scale[:, :, None] ** np.arange(3)[:, None]
        plain, scaled, squared = np.moveaxis(powers @ weight, 3, 0)  # (v, h, n, fits)
        on_means = scaled.sum(axis=(0, 2)).T @ grid.means
        (on_kernel, on_broad), level = np.zeros((2, fits, count)), np.full(fits, grid.level, dtype=float)
        for v, variance in enumerate(grid.offset_variance):
            dual = plain[v].sum(axis=0).T @ self._p_y[v, 0] - np.tensordot(scaled[v], self._p_m[v], ([0, 1], [0, 1]))
            if leave_out:
                # Dropping grade i takes P[i] · dual[i] / P[i, i] from the dual weights.
                own = (plain[v] * self._p_y[v] - scaled[v] * self._p_m[v]).sum(axis=0) / self._p_diagonal[v, 0]
                dual -= ((own.T @ self._inverse[v]) * self._vectors[v]) @ self._vectors[v].T
            on_kernel += dual
            on_broad += grid.breadth[v] * dual
            level += variance * dual.sum(axis=1)
        error_variance = (squared * self._unit_error(leave_out)).sum(axis=(0, 1, 2))
        return Averaged(np.hstack([on_means, on_kernel, on_broad]), level, error_variance)

    def _unit_error(self, leave_out: bool) -> np.ndarray:
        """The variance of one more grade at a scale of one: the harmonic mean of each grade's, given the others."""
        count, trace = self.grades.size - leave_out, self._p_diagonal.sum(axis=3, keepdims=True)
        if count < 3:
            return self.grid.noise[:, None] + self.grid.kernel_variance
        if leave_out:
            trace = trace - (self._inverse**2 @ self._vectors.transpose(0, 2, 1) ** 2)[:, None] / self._p_diagonal
        return count / trace


def normalised(log_weight: np.ndarray) -> np.ndarray:
    """Chances that sum to one over the grid's four axes."""
    weight = np.exp(log_weight - log_weight.max(axis=(0, 1, 2, 3)))
    return weight / weight.sum(axis=(0, 1, 2, 3))
