"""How a teacher's grades relate to a method's predictions, judged from essays whose grades the method did not see.

A grade is level + spread·(r·z + √(1 − r²)·ε), where z is the prediction in standard deviations of the class. Draws from
the posterior of (level, spread, r) give both the forecast of agreement and each score's range.
"""

from functools import lru_cache

import numpy as np
from scipy.special import ndtr

from aes_desk.scoring.agreement.metrics import qwk_by_row, snap
from aes_desk.values.results import Estimate, MachineScore, UsualCorrelation
from aes_desk.values.scales import Scale

CORRECTED_GRADES = 20
"""A correction is measured on up to so many grades, and fades beyond them."""

_CORRELATIONS = np.linspace(-0.29, 0.97, 64)
_SPREADS = np.geomspace(0.01, 0.7, 60)
_DRAWS = 500
_MOST_SIMULATED, _FEWEST_SIMULATED = 200, 20
_RANGE_DRAWS = 40
_SPREAD_DOUBT = 0.18
# A range of few levels overshoots the chance at which it stops, so it may stop short of 80%. A wide one may not.
_RANGE_CHANCE = 0.68

# The prior of r: mostly near the usual one (on Fisher's scale), with a share for grades that cannot be learned.
# Without that share the forecast could not collapse.
_UNUSUAL_SHARE = 0.04


@lru_cache(maxsize=4)
def _noise(essays: int) -> np.ndarray:
    return np.random.default_rng(1).standard_normal((_DRAWS, essays))


class Calibration:
    def __init__(
        self,
        predicted: np.ndarray,
        graded: np.ndarray,
        grades: np.ndarray,
        scale: Scale,
        usual_r: UsualCorrelation | None,
    ) -> None:
        """`predicted` covers the class, and is held out at `graded`.

        `usual_r` is the correlation that the method is known to reach on classes like this one, if one is known.
        """
        self._predicted, self._graded, self._scale = predicted, graded, scale
        self._correction = usual_r.correction if usual_r else ()
        self._z = (predicted - predicted.mean()) / max(predicted.std(), 1e-9)
        random = np.random.default_rng(0)
        width = scale.high - scale.low
        r, spread = _CORRELATIONS[:, None], width * _SPREADS
        slope, error = r * spread, np.sqrt(1 - r**2) * spread
        # The default scorer's spread already holds what the source and the scale say of the teacher's.
        likely, doubt = (max(predicted.std(), 0.02 * width), _SPREAD_DOUBT) if usual_r else (0.18 * width, 0.5)
        log_weight = _log_prior(usual_r)[:, None] - 3 * np.log1p((np.log(spread / likely) / doubt) ** 2 / 5)
        if count := grades.size:
            z = self._z[graded]
            level, level_error = grades.mean() - slope * z.mean(), error / np.sqrt(count)
            # Equal grades do not show that the class has no spread, only that it is under about a step.
            variance = max(grades.var(), scale.step**2 / 12)
            mean_square = variance - 2 * slope * np.mean(grades * (z - z.mean())) + slope**2 * z.var()
            log_weight = log_weight - (count - 1) * np.log(error) - count * mean_square / (2 * error**2)
        else:
            level, level_error = np.full_like(slope, predicted.mean()), np.full_like(slope, 0.12 * width)
        weight = np.exp(log_weight - log_weight.max()).ravel()
        cells = random.choice(weight.size, _DRAWS, p=weight / weight.sum())
        self._slope, self._error = slope.ravel()[cells, None], error.ravel()[cells, None]
        self._level = random.normal(level.ravel()[cells, None], level_error.ravel()[cells, None])

    def forecast(self, in_general: bool = False) -> Estimate:
        """The QWK that the teacher would find on grading the rest or, `in_general`, very many essays like these."""
        machine, usual, noise = self._simulated(in_general)
        found = np.quantile(qwk_by_row(usual + self._error * noise, machine), [0.5, 0.1, 0.9])
        if self._correction:
            intercept, slope, reach = self._correction
            corrected = np.minimum(intercept + slope * found[0] + np.array([0, -reach, reach]), 1)
            found += (corrected - found) * CORRECTED_GRADES / max(self._graded.size, CORRECTED_GRADES)
        return Estimate(*found.tolist())

    def share_within(self, distance: float) -> float:
        """Of the other scores, those that should lie so near the teacher's grade."""
        machine, usual, noise = self._simulated()
        teacher = snap(usual + before_rounding(self._error, self._scale.step) * noise, self._scale)
        return float(np.mean(np.abs(teacher - machine) <= distance + 1e-9))

    def _simulated(self, in_general: bool = False) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The other scores and, for each draw, the teacher's usual grades and noise. With few left, it is of all."""
        rest = np.delete(np.arange(self._z.size), self._graded)
        essays = rest if rest.size >= _FEWEST_SIMULATED else np.resize(np.arange(self._z.size), max(self._z.size, 20))
        essays = essays[np.argsort(self._z[essays], kind="stable")]
        count = _MOST_SIMULATED if in_general else min(essays.size, _MOST_SIMULATED)
        essays = essays[np.linspace(0, essays.size - 1, count).round().astype(int)]
        machine = snap(self._predicted[essays], self._scale)[None]
        return machine, self._level + self._slope * self._z[essays], _noise(essays.size)

    @property
    def typical_error(self) -> float:
        return float(np.sqrt(np.mean(self._error**2)))

    def machine_scores(self, predicted: np.ndarray) -> list[MachineScore]:
        """The nearest level, with a range grown from it toward the likelier side."""
        step = self._scale.step
        cuts = np.array(self._scale.levels[:-1]) + step / 2
        level, slope, error = (draws[:_RANGE_DRAWS] for draws in (self._level, self._slope, self._error))
        error = before_rounding(error, step)
        return [
            machine_score(ndtr((cuts - level - slope * z) / error).mean(axis=0), score, self._scale)
            for z, score in zip(self._z, snap(predicted, self._scale), strict=True)
        ]


def before_rounding(error: np.ndarray, step: float) -> np.ndarray:
    """Cutting into levels adds a twelfth of a squared step, which a measured error already holds."""
    return np.sqrt(np.maximum(error**2 - step**2 / 12, error**2 / 4))


def machine_score(below: np.ndarray, score: float, scale: Scale) -> MachineScore:
    """`below` is the chance that the teacher's grade lies under each boundary between two levels."""
    chances, place = np.diff(below, prepend=0, append=1).tolist(), round((score - scale.low) / scale.step)
    level, low, high = (scale.snap(scale.low + at * scale.step) for at in (place, *_grow_range(chances, place)))
    return MachineScore(level, low, high, uncertainty=1 - chances[place])


def _log_prior(usual_r: UsualCorrelation | None) -> np.ndarray:
    flat = np.where(_CORRELATIONS < 0.9, 1.0, 0.2)
    if usual_r is None:
        return np.log(flat)
    usual = np.exp(-(((np.arctanh(_CORRELATIONS) - np.arctanh(usual_r.value)) / usual_r.doubt) ** 2) / 2)
    usual /= 1 - _CORRELATIONS**2
    return np.log((1 - _UNUSUAL_SHARE) * usual / usual.sum() + _UNUSUAL_SHARE * flat / flat.sum())


def _grow_range(chances: list[float], start: int) -> tuple[int, int]:
    low = high = start
    held = chances[start]
    while held < _RANGE_CHANCE + (0.82 - _RANGE_CHANCE) * (high - low) / (high - low + 4):
        down = chances[low - 1] if low > 0 else -1
        up = chances[high + 1] if high + 1 < len(chances) else -1
        low, high = (low - 1, high) if down > up else (low, high + 1)
        held += max(down, up)
    return low, high
