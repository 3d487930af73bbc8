"""Heavy-tailed noise: grades that say nothing of the writing, such as a zero for lateness or a slip of the finger.

Each grade is either a line in the essay's usual measure plus normal noise, or an outlier. The line is averaged over a
grid, so several cannot hide one another, and grades that are all haphazard are a flat line with none.
"""

import numpy as np
from scipy.special import ndtr

from aes_desk.scoring.joint.grid import spread_log_prior, typical_spread
from aes_desk.values.scales import Scale

_FEWEST_GRADES = 4
_FEWEST_LEVELS = 4
"""On a shorter scale, no grade is far from any other."""
_ZERO_CHANCE, _LOWEST_CHANCE, _ANY_CHANCE = 0.02, 0.01, 0.005
_CORRELATIONS, _CORRELATION_PRIOR = np.array([-0.7, 0, 0.5, 0.7, 0.85]), np.array([0.01, 0.06, 0.18, 0.45, 0.3])
_SPREADS = np.geomspace(0.12, 2.5, 14)
_SHIFTS = np.linspace(-3, 3, 7)


def outliers(grades: np.ndarray, measures: np.ndarray, scale: Scale) -> np.ndarray:
    """Which grades are more likely outliers than not. `measures` are in standard deviations of the class."""
    if grades.size < _FEWEST_GRADES or len(scale.levels) < _FEWEST_LEVELS:
        return np.zeros(grades.size, dtype=bool)
    spread, r = typical_spread(scale) * _SPREADS[:, None, None, None], _CORRELATIONS[:, None, None]
    error, residuals = spread * np.sqrt(1 - r**2), grades - spread * r * measures  # (spreads, correlations, 1, grades)
    centres = np.median(residuals, axis=3, keepdims=True) + _SHIFTS[:, None] * error / np.sqrt(grades.size)
    is_lowest, is_highest = grades < scale.low + scale.step / 2, grades > scale.high - scale.step / 2
    below = np.where(is_lowest, 0, ndtr((residuals - centres - scale.step / 2) / error))
    up_to = np.where(is_highest, 1, ndtr((residuals - centres + scale.step / 2) / error))
    slip = _ANY_CHANCE / len(scale.levels) + is_lowest * (_LOWEST_CHANCE if scale.low else _ZERO_CHANCE)
    either = up_to - below + slip
    log_prior = spread_log_prior(spread, typical_spread(scale), 0.35) + np.log(
        _CORRELATION_PRIOR[:, None, None] * error
    )
    log_weight = log_prior + np.log(either).sum(axis=3, keepdims=True)
    weight = np.exp(log_weight - log_weight.max())
    return (weight * slip / either).sum(axis=(0, 1, 2)) > weight.sum() / 2
