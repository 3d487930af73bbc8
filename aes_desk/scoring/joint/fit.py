"""The default scorer fitted to one marking."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from aes_desk.features.analysis import FEATURE_GROUPS
from aes_desk.scoring.joint.conditioning import Conditioned
from aes_desk.scoring.joint.kernel import Kernel
from aes_desk.scoring.joint.posterior import Averaged, Grid, Posterior, prior_average
from aes_desk.support.progress import Progress, silent
from aes_desk.values.results import Estimate

_LIKENESS_GROUP = "Wording and style like graded essays"
_MOST_STRETCH = 1.7
_USUAL_CORRELATION = 0.78


class JointFit:
    """Works in the kernel's order of the class; `place` gives each essay's position in that order."""

    def __init__(
        self,
        kernel: Kernel,
        starters: np.ndarray,
        source: Conditioned | None,
        grid: Grid,
        place: np.ndarray,
        grades: Mapping[int, float],
        usual_level: float,
        stretch: float,
    ) -> None:
        self._kernel, self._starters, self._source, self._grid = kernel, starters, source, grid
        self._place, self._stretch = place, stretch
        self._graded = place[list(grades)]
        values = np.array(list(grades.values()), dtype=float)
        own = kernel.between(kernel.in_class, self._graded + kernel.source_count)
        explained = source.factor.root.T @ source.factor.root[:, self._graded] if source else np.zeros_like(own)
        self._basis = np.hstack([mean_functions(kernel, starters, source), own, explained])
        if values.size >= 2:
            self._posterior: Posterior | None = Posterior(grid, self._basis[self._graded], values)
            self._full = self._posterior.full()
        else:
            self._posterior = None
            self._full = prior_average(grid, self._basis[self._graded], values, usual_level)
        self._usual_level = usual_level
        self.predicted = self._stretched(self._full, self._basis @ self._full.weights[0])[place]

    rho_is_known = True

    @property
    def rhos(self) -> list[Estimate | None]:
        return [self._rho] if self._source else []

    @cached_property
    def _rho(self) -> Estimate | None:
        if self._source is None or self._posterior is None:
            return None
        weights = self._posterior.rho_weights()
        # Each grid point stands for an equal cell of [0, 1].
        low, high = np.interp([0.1, 0.9], np.cumsum([0, *weights]), np.linspace(0, 1, weights.size + 1))
        mean = float(weights @ self._grid.rho)
        return Estimate(mean, min(float(low), mean), max(float(high), mean))

    @property
    def usual_correlation(self) -> float:
        """What to expect before seeing the class's grades: more where the teacher's earlier grades were predictable."""
        if self._source is None:
            return _USUAL_CORRELATION
        return float(np.interp(self._source.agreement, [0.3, 0.5, 0.65, 0.85], [_USUAL_CORRELATION, 0.7, 0.72, 0.83]))

    def held_out(self, progress: Progress = silent) -> np.ndarray:
        if self._posterior is None:
            fits = prior_average(self._grid, self._basis[:0], np.zeros(0), self._usual_level)
        else:
            fits = self._posterior.leave_one_out()
        return self._stretched(fits, (fits.weights * self._basis[self._graded]).sum(axis=1))

    def contributions(self, essay: int) -> Mapping[str, float]:
        kernel, source, row = self._kernel, self._source, self._place[essay]
        on_means, dual, on_explained = np.split(self._full.weights[0], [3, 3 + self._graded.size])
        weights, teachers = self._starters @ on_means[:2], self._graded + kernel.source_count
        if source:
            through_source = source.factor.whiten(source.factor.root[:, self._graded] @ on_explained, transposed=True)
            weights = weights + on_means[2] * source.weights
            teachers = np.concatenate([teachers, source.factor.rows])
            dual = np.concatenate([dual, on_means[2] * source.dual + through_source])
        weights = weights + kernel.weight_covariance @ (dual @ kernel.features[teachers])
        features, likeness = kernel.features[kernel.in_class], kernel.likeness_between(kernel.in_class, teachers) @ dual

        parts = dict.fromkeys(FEATURE_GROUPS.values(), 0.0)
        for group, part in zip(FEATURE_GROUPS.values(), (features[row] - features.mean(axis=0)) * weights, strict=True):
            parts[group] += part
        parts[_LIKENESS_GROUP] = likeness[row] - likeness.mean()
        factor = self._stretch_factor(self._full)[0]
        return {group: float(factor * part) for group, part in parts.items()}

    def _stretched(self, fits: Averaged, latent: np.ndarray) -> np.ndarray:
        centre = fits.weights @ self._basis.mean(axis=0)
        return fits.offset + centre + self._stretch_factor(fits) * (latent - centre)

    def _stretch_factor(self, fits: Averaged) -> np.ndarray:
        """A posterior mean is shrunk toward the middle. Give it back the spread that the teacher's grades have."""
        variance = (fits.weights @ (self._basis - self._basis.mean(axis=0)).T).var(axis=1)
        wanted = self._stretch * np.sqrt(1 + fits.error_variance / np.maximum(variance, 1e-12))
        return np.clip(wanted, 1, _MOST_STRETCH)


def mean_functions(kernel: Kernel, starters: np.ndarray, source: Conditioned | None) -> np.ndarray:
    """For each essay of the class: the holistic starter, the language starter and the source's m."""
    features = kernel.features[kernel.in_class]
    return np.column_stack([features @ starters, source.mean if source else np.zeros(len(features))])
