"""What is believed about a class's grades before any is seen."""

from dataclasses import dataclass

import numpy as np

from aes_desk.scoring.joint.posterior import Grid
from aes_desk.values.scales import Scale

_RHO = (np.arange(10) + 0.5) / 10
# From wholly holistic marking to wholly language marking.
_BLENDS = np.array([0, 0.3, 0.65, 1])
_BLEND_PRIOR = np.array([0.55, 0.2, 0.1, 0.15])
_NOISES = np.array([0.1, 0.17, 0.28, 0.45, 0.8, 2, 10])
_NOISE_PRIOR = np.exp(-2 * np.log(_NOISES / 0.27) ** 2) + 0.03
_SPREADS = np.geomspace(0.12, 3.2, 26)
_SOURCE_SAY_IN_SPREAD = 0.5


@dataclass(frozen=True)
class SourceSummary:
    explained_variance: float
    relative_spread: float
    """The spread of its grades over the `typical_spread` of its scale."""


def typical_spread(scale: Scale) -> float:
    """The standard deviation of a class's grades. The fewer levels a scale has, the more of it they fill."""
    return float(np.hypot(0.14 * (scale.high - scale.low), 0.7 * scale.step))


def prior_grid(
    means: np.ndarray, variance: float, scale: Scale, source: SourceSummary | None, starter: float, spread_prior: float
) -> Grid:
    """`means` has a row for each essay of the class: the holistic starter, the language starter and the source's m."""
    covariance = np.atleast_2d(np.cov(means, rowvar=False, bias=True))
    blends = np.column_stack([1 - _BLENDS, _BLENDS, np.zeros_like(_BLENDS)])
    blends *= starter / np.sqrt(np.maximum(((blends @ covariance) * blends).sum(axis=1, keepdims=True), 1e-2))
    if source is None:
        rho, rho_prior, explained = np.zeros(1), np.zeros(1), 0.0
        relative_spread, spread_prior = 1.0, 1.25 * spread_prior
    else:
        rho, rho_prior, explained = _RHO, _rho_slope(covariance, blends) * _RHO, source.explained_variance
        relative_spread = source.relative_spread**_SOURCE_SAY_IN_SPREAD
    mixtures = (1 - rho)[:, None, None] * blends + rho[:, None, None] * np.array([0, 0, 1])
    latent = ((mixtures @ covariance) * mixtures).sum(axis=2) + (variance - rho**2 * explained)[:, None]
    scales = typical_spread(scale) * _SPREADS / np.sqrt(latent[:, :, None, None] + _NOISES[:, None])
    # Student's t with 5 degrees of freedom: some teachers use a small part of a long scale.
    spread = -3 * np.log1p((np.log(_SPREADS / relative_spread) / spread_prior) ** 2 / 5)
    log_prior = rho_prior[:, None, None, None] + np.log(np.outer(_BLEND_PRIOR, _NOISE_PRIOR))[..., None] + spread
    return Grid(rho, mixtures, _NOISES, scales, log_prior)


def _rho_slope(covariance: np.ndarray, blends: np.ndarray) -> float:
    """Lean toward a source that ranks the class as some usual way of marking does, and away from one that does not."""
    starter_spread = np.sqrt(((blends @ covariance) * blends).sum(axis=1))
    if not starter_spread.all():
        return 0.0
    agreement = (blends @ covariance[2] / starter_spread).max()  # The part of m's spread that lies along a starter.
    return float(np.interp(agreement, [0, 0.55], [-6, 3]))
