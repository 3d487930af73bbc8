"""Beliefs about a prompt's grades, laid out as the grid that the posterior averages over."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aes_desk.scoring.joint.design import PromptRows
from aes_desk.scoring.joint.posterior import HAPHAZARD, Grid
from aes_desk.scoring.settings import Settings
from aes_desk.values.scales import Scale

_NOISES = np.array([0.06, 0.11, 0.2, 0.35, 0.6, 1.2, 8])
_SPREADS = np.geomspace(0.12, 3.2, 26)
_UNKNOWN_OFFSET = 1e4
_CARRIED_CHANCE = 0.85
_BROAD_CHANCE, _BREADTH = 0.01, 1.5
_UNUSUAL_CHANCE, _HAPHAZARD_CHANCE = 0.005, 0.1


@dataclass(frozen=True)
class Strictness:
    """The mean and the standard deviation that a class's grades are expected to have."""

    level: float
    level_doubt: float | None
    """In standard deviations of the grades. None where the level could lie anywhere on the scale."""
    spreads: Sequence[tuple[float, float, float]]
    """A mixture. Each part is its chance, the likely spread, and the doubt in that spread's logarithm."""

    def spread_log_prior(self, spreads: np.ndarray) -> np.ndarray:
        parts = (
            chance / doubt * np.exp(spread_log_prior(spreads, likely, doubt)) for chance, likely, doubt in self.spreads
        )
        return np.log(sum(parts))


def typical_spread(scale: Scale) -> float:
    """The standard deviation of a class's grades. The fewer levels a scale has, the more of it they fill."""
    return float(np.hypot(0.14 * (scale.high - scale.low), 0.7 * scale.step))


def spread_log_prior(spreads: np.ndarray, likely: float, doubt: float) -> np.ndarray:
    """Student's t with 5 degrees of freedom, in the logarithm."""
    return -3 * np.log1p((np.log(spreads / likely) / doubt) ** 2 / 5)


def unit_mixtures(mixtures: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """Each row scaled to a variance of one, unless the essays hardly differ along it."""
    return mixtures / np.sqrt(np.maximum(((mixtures @ covariance) * mixtures).sum(axis=1, keepdims=True), 1e-2))


def lay_out(
    mixtures: np.ndarray,
    chances: np.ndarray,
    prompt: PromptRows,
    strictness: Strictness,
    scale: Scale,
    settings: Settings,
    has_grades: bool = True,
) -> Grid:
    """The `unit_mixtures` with their `chances`, and last the hypothesis that the grades follow none of them."""
    means = np.vstack([settings.mean_spread * mixtures, np.zeros(mixtures.shape[1])])
    chances = np.append(chances / chances.sum(), _UNUSUAL_CHANCE)
    variance = (means.any(axis=1, keepdims=True) * settings.mean_spread**2 + prompt.kernel_variance + _NOISES)[
        ..., None
    ]
    scales = typical_spread(scale) * _SPREADS / np.sqrt(variance)
    broad_variance = prompt.covariance.diagonal().mean()

    def log_prior(chance: float, offset_variance: float, breadth: float) -> np.ndarray:
        noises = np.exp(-2 * np.log(_NOISES / (settings.noise * (1 + breadth))) ** 2) + 0.02
        cells = np.outer(chances, noises / noises.sum())
        cells[HAPHAZARD] = _HAPHAZARD_CHANCE
        spreads = scales * np.sqrt(variance + breadth * broad_variance)
        prior = np.log(chance * cells)[..., None] + strictness.spread_log_prior(spreads)
        if offset_variance < _UNKNOWN_OFFSET or not has_grades:
            return prior
        # A huge variance stands for a level that is flat over the scale, once its density is put back to that.
        return prior + np.log(scales * np.sqrt(2 * np.pi * offset_variance) / (0.6 * (scale.high - scale.low)))

    kinds = [(1.0, _UNKNOWN_OFFSET, 0.0)]
    if strictness.level_doubt is not None:
        kinds = [(_CARRIED_CHANCE, strictness.level_doubt**2, 0.0), (1 - _CARRIED_CHANCE, _UNKNOWN_OFFSET, 0.0)]
    kinds.append((_BROAD_CHANCE, _UNKNOWN_OFFSET, _BREADTH))
    _, offset_variances, breadths = np.array(kinds).T
    priors = np.stack([log_prior(*kind) for kind in kinds])
    return Grid(strictness.level, offset_variances, breadths, means, _NOISES, scales, priors, prompt.kernel_variance)
