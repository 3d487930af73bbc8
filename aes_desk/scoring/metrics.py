"""Agreement between two raters, on the scale's own values."""

import numpy as np
from numpy.typing import ArrayLike

from aes_desk.scales import Scale


def snap(values: ArrayLike, scale: Scale) -> np.ndarray:
    """`Scale.snap` for an array."""
    steps = np.floor((np.clip(values, scale.low, scale.high) - scale.low) / scale.step + 0.5)
    return np.round(scale.low + steps * scale.step, 9)


def qwk(first: ArrayLike, second: ArrayLike) -> float | None:
    """Quadratic weighted kappa, 2·cov / (var + var + squared difference of means).

    This equals the confusion-matrix form with every level of the scale present, used or not.
    Two equal constant raters have none.
    """
    a, b = np.asarray(first, dtype=float), np.asarray(second, dtype=float)
    if a.size == 0 or np.ptp(np.concatenate([a, b])) == 0:
        return None
    covariance = np.mean((a - a.mean()) * (b - b.mean()))
    return float(2 * covariance / (a.var() + b.var() + (a.mean() - b.mean()) ** 2))


def agreement_within(first: ArrayLike, second: ArrayLike, distance: float) -> float | None:
    """The share of pairs at most `distance` apart: 0 for exact agreement, one step for adjacent."""
    gaps = np.abs(np.subtract(first, second))
    return float(np.mean(gaps <= distance + 1e-9)) if gaps.size else None


def standardised_mean_difference(teacher: ArrayLike, machine: ArrayLike) -> float | None:
    """How far the machine's mean lies above the teacher's, in the teacher's standard deviations."""
    grades = np.asarray(teacher, dtype=float)
    if grades.size < 2 or np.ptp(grades) == 0:
        return None
    return float((np.asarray(machine, dtype=float).mean() - grades.mean()) / grades.std(ddof=1))
