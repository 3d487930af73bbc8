"""Agreement between two raters, on the scale's own values."""

import numpy as np
from numpy.typing import ArrayLike

from aes_desk.values.results import Estimate
from aes_desk.values.scales import Scale

_RESAMPLES = 500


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
    return float(qwk_by_row(a[None], b[None])[0])


def qwk_by_row(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """`qwk` for each pair of rows, with NaN where there is none."""
    first_mean, second_mean = first.mean(axis=1), second.mean(axis=1)
    covariance = ((first - first_mean[:, None]) * (second - second_mean[:, None])).mean(axis=1)
    by_chance = first.var(axis=1) + second.var(axis=1) + (first_mean - second_mean) ** 2
    return 2 * covariance / np.where(by_chance > 1e-18, by_chance, np.nan)


def bootstrap_qwk(first: np.ndarray, second: np.ndarray) -> Estimate | None:
    """`qwk` with an 80% interval from resampling the pairs."""
    value = qwk(first, second)
    if value is None:
        return None
    order = np.lexsort([first, second])  # The same pairs give the same interval in any order.
    resampled = order[np.random.default_rng(0).integers(first.size, size=(_RESAMPLES, first.size))]
    low, high = np.nanquantile(qwk_by_row(first[resampled], second[resampled]), [0.1, 0.9]).tolist()
    return Estimate(value, min(low, value), max(high, value))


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
