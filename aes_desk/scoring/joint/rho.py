"""ρ: the correlation between the way in which a source was marked and the way in which the class is.

Both priors score the class's essays, and those scores are correlated. Each way is drawn from its posterior, the class's
by Matheron's rule, less what is peculiar to single essays.
A negative ρ counts as 0, as in Phandi et al.
"""

from collections.abc import Sequence

import numpy as np

from aes_desk.scoring.joint.kernel import Kernel
from aes_desk.scoring.joint.posterior import Posterior, normalised
from aes_desk.scoring.joint.source import SourceFit
from aes_desk.values.results import Estimate

_DRAWS, _MOST_ESSAYS = 300, 150
_UNMOVED_MEAN, _UNMOVED_SPREAD = 0.1, 0.7


def estimate_rhos(
    kernel: Kernel,
    posterior: Posterior,
    functions: np.ndarray,
    source_fits: Sequence[SourceFit],
    ordinary: np.ndarray,
    rows: np.ndarray,
) -> tuple[list[Estimate], bool]:
    """Each source's ρ, and whether the grades, at `rows`, have moved or narrowed any from its prior."""
    grid, random = posterior.grid, np.random.default_rng(0)
    sample = np.flatnonzero(ordinary)[:_MOST_ESSAYS]
    sample_rows = sample + kernel.class_start
    features, width = kernel.features[sample_rows], kernel.features.shape[1]
    usual, broad = _normal(random, kernel.weight_covariance), random.standard_normal((_DRAWS, width)) / np.sqrt(width)
    doubts = random.standard_normal((_DRAWS, width))
    earlier = [
        _standardised(each.mean[sample] + doubts @ (features @ _root(each.weight_doubt)).T) for each in source_fits
    ]

    def correlations(hypotheses: np.ndarray, weights: np.ndarray, learned: np.ndarray | float) -> np.ndarray:
        scores = _standardised(grid.means[hypotheses] @ functions[sample].T + weights @ features.T + learned)
        return np.clip(np.column_stack([np.einsum("de,de->d", scores, source) for source in earlier]), 0, 1)

    v, h, _, _ = _cells(normalised(grid.log_prior))
    before = correlations(h, usual + np.sqrt(grid.breadth[v, None]) * broad, 0)

    v, h, n, s = _cells(posterior.chances)
    weights = usual + np.sqrt(grid.breadth[v, None]) * broad
    drawn = grid.means[h] @ functions[rows - kernel.class_start].T + weights @ kernel.features[rows].T
    drawn += _normal(random, kernel.likeness_between(rows, rows).astype(float))
    drawn += np.sqrt(grid.noise[n, None]) * random.standard_normal(drawn.shape)
    drawn += np.sqrt(grid.offset_variance[v, None]) * random.standard_normal((_DRAWS, 1))
    dual = posterior.solve(v, n, (posterior.grades - grid.level) / grid.scale[h, n, s, None] - drawn)
    likeness = kernel.likeness_between(sample_rows, rows) * (sample_rows[:, None] != rows)
    weights += kernel.column_weights(rows, dual, grid.breadth[v, None] * dual)
    after = correlations(h, weights, dual @ likeness.T)

    moved = np.abs(after.mean(axis=0) - before.mean(axis=0)) > _UNMOVED_MEAN
    narrowed = after.std(axis=0) < _UNMOVED_SPREAD * before.std(axis=0)
    bounds = zip(after.mean(axis=0).tolist(), *np.quantile(after, [0.1, 0.9], axis=0).tolist(), strict=True)
    # An interval of no width would mean a ρ that is fixed.
    estimates = [Estimate(mean, min(low, mean), max(high, mean, 0.01)) for mean, low, high in bounds]
    return estimates, bool(np.any(moved | narrowed))


def _standardised(rows: np.ndarray) -> np.ndarray:
    centred = rows - rows.mean(axis=1, keepdims=True)
    return centred / np.maximum(np.linalg.norm(centred, axis=1, keepdims=True), 1e-9)


def _cells(chances: np.ndarray) -> tuple[np.ndarray, ...]:
    """Evenly spaced draws, which vary less than random ones."""
    cells = np.searchsorted(chances.cumsum(), (np.arange(_DRAWS) + 0.5) / _DRAWS)
    return np.unravel_index(cells, chances.shape)


def _normal(random: np.random.Generator, covariance: np.ndarray) -> np.ndarray:
    return random.standard_normal((_DRAWS, len(covariance))) @ _root(covariance).T


def _root(covariance: np.ndarray) -> np.ndarray:
    # The kernel is kept in single precision, so it may fall just short of being positive.
    return np.linalg.cholesky(covariance + 1e-5 * max(covariance.trace(), 1) * np.eye(len(covariance)))
