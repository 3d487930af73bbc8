"""The correlated Gaussian process given a class's grades, averaged over everything that is uncertain.

A grade is offset + scale·(f + noise·ε). The latent f has mean (1 − ρ)·starter + ρ·m and covariance K − ρ²Q, where m and
Q carry the source (see `conditioning`). The offset is integrated out under a flat prior. ρ, the starter, the noise and
the scale each run over a grid, whose axes are written r, b, n and s below; g counts graded essays.
"""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Grid:
    """The values that are averaged over, with their prior."""

    rho: np.ndarray  # (r,)
    means: np.ndarray  # (r, b, m): the latent mean, as a mixture of the m mean functions
    noise: np.ndarray  # (n,), a variance
    scale: np.ndarray  # (r, b, n, s)
    log_prior: np.ndarray  # (r, b, n, s)


@dataclass(frozen=True)
class Averaged:
    """Posterior means, a row for each fit. A score is offset + [means, K[:, graded], Q[:, graded]] @ weights."""

    weights: np.ndarray  # (fits, m + 2g)
    offset: np.ndarray  # (fits,)
    error_variance: np.ndarray  # (fits,)


class Posterior:
    def __init__(self, grid: Grid, basis: np.ndarray, grades: np.ndarray) -> None:
        """`basis` is [means, K[:, graded], Q[:, graded]] at the graded essays, of which there are at least two."""
        self._grid, self._basis, self._grades = grid, basis, grades
        count = grades.size
        means, kernel, explained = np.split(basis, [-2 * count, -count], axis=1)

        # On contrasts between grades the offset drops out, and one eigendecomposition serves every noise and scale:
        # the precision is P = V diag(1 / (λ + noise)) Vᵀ.
        contrasts = np.linalg.qr(np.ones((count, 1)), mode="complete")[0][:, 1:]
        kernel, explained = contrasts.T @ kernel @ contrasts, contrasts.T @ explained @ contrasts
        values, vectors = np.linalg.eigh(kernel - grid.rho[:, None, None] ** 2 * explained)
        self._vectors = contrasts @ vectors  # (r, g, g-1)
        self._inverse = 1 / (np.maximum(values, 0)[:, None] + grid.noise[:, None])  # (r, n, g-1)
        back = self._vectors.transpose(0, 2, 1)
        y, m = (grades @ self._vectors)[:, None, None], (grid.means @ means.T @ self._vectors)[:, :, None]
        inverse = self._inverse[:, None]
        self._p_y, self._p_m = (inverse * y) @ back[:, None], (inverse * m) @ back[:, None]  # (r, 1 or b, n, g)
        self._p_diagonal = (self._inverse @ back**2)[:, None]  # (r, 1, n, g)

        y_p_y, y_p_m, m_p_m = ((inverse * product).sum(axis=3, keepdims=True) for product in (y * y, y * m, m * m))
        self._log_weight = (
            grid.log_prior
            - (y_p_y / grid.scale**2 - 2 * y_p_m / grid.scale + m_p_m) / 2
            + np.log(inverse).sum(axis=3, keepdims=True) / 2
            - (count - 1) * np.log(grid.scale)
        )

    def rho_weights(self) -> np.ndarray:
        return _normalised(self._log_weight[..., None]).sum(axis=(1, 2, 3, 4))

    def full(self) -> Averaged:
        """The one fit to all the grades."""
        return self._average(_normalised(self._log_weight[..., None]), leave_out=False)

    def leave_one_out(self) -> Averaged:
        """Row i is exactly the fit without grade i, the grid's weights included (Rasmussen and Williams, 5.4.2)."""
        scale, precision = self._grid.scale[..., None], self._p_diagonal[:, :, :, None]
        residual = self._p_y[:, :, :, None] / scale - self._p_m[:, :, :, None]
        log_density = np.log(precision) / 2 - np.log(scale) - residual**2 / precision / 2
        return self._average(_normalised(self._log_weight[..., None] - log_density), leave_out=True)

    def _average(self, weight: np.ndarray, leave_out: bool) -> Averaged:
        """`weight` has the shape (r, b, n, s, fits)."""
        grid, count = self._grid, self._grades.size
        scale = grid.scale[..., None]
        plain, scaled, squared = ((weight * scale**power).sum(axis=3) for power in range(3))  # (r, b, n, fits)
        on_means = np.einsum("rbf,rbm->fm", scaled.sum(axis=2), grid.means)
        on_kernel, on_explained = np.zeros((2, weight.shape[-1], count))
        for r, rho in enumerate(grid.rho):
            dual = plain[r].sum(axis=0).T @ self._p_y[r, 0] - np.tensordot(scaled[r], self._p_m[r], ([0, 1], [0, 1]))
            if leave_out:
                # Dropping grade i takes P[i] · dual[i] / P[i, i] from the dual weights.
                own = (plain[r] * self._p_y[r] - scaled[r] * self._p_m[r]).sum(axis=0) / self._p_diagonal[r, 0]
                dual -= ((own.T @ self._inverse[r]) * self._vectors[r]) @ self._vectors[r].T
            on_kernel += dual
            on_explained -= rho**2 * dual
        weights = np.hstack([on_means, on_kernel, on_explained])
        seen = 1 - np.eye(count) if leave_out else np.ones((1, count))
        offset = ((self._grades - weights @ self._basis.T) * seen).sum(axis=1) / seen.sum(axis=1)
        unit_variance = (1 / self._p_diagonal).mean(axis=3, keepdims=True)
        return Averaged(weights, offset, (squared * unit_variance).sum(axis=(0, 1, 2)))


def _normalised(log_weight: np.ndarray) -> np.ndarray:
    weight = np.exp(log_weight - log_weight.max(axis=(0, 1, 2, 3)))
    return weight / weight.sum(axis=(0, 1, 2, 3))


def prior_average(grid: Grid, basis: np.ndarray, grades: np.ndarray, usual_level: float) -> Averaged:
    """The fit to no grade, or to one, which says nothing of the weights and is taken halfway into the offset."""
    weight = _normalised(grid.log_prior[..., None])[..., 0]
    weights = np.zeros((1, basis.shape[1]))
    weights[0, : grid.means.shape[2]] = np.einsum("rbns,rbm->m", weight * grid.scale, grid.means)
    offset = np.mean([usual_level, *(grades - basis @ weights[0])], keepdims=True)
    return Averaged(weights, offset, np.sum(weight * grid.scale**2 * grid.noise[:, None]).reshape(1))
