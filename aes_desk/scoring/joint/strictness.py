"""The teacher's level and spread, carried over from their earlier grades through the fixed scale."""

from collections.abc import Sequence

import numpy as np
from scipy.special import softmax

from aes_desk.scoring.joint.grid import Strictness, typical_spread
from aes_desk.scoring.joint.source import SourceFit
from aes_desk.scoring.settings import Settings
from aes_desk.values.scales import Scale

_USUAL_LEVEL = 0.55
_USUAL_MEASURE_SPREAD = 0.75
_USUAL_AGREEMENT, _AGREEMENT_GRADES = 0.78, 15
_NARROW_HABIT, _NARROW_DOUBT = -0.45, 0.35
_LEVELS, _NARROW_CHANCES = (4, 7, 30, 100), (0.03, 0.06, 0.5, 0.85)
"""The longer the scale, the likelier a teacher is to use only a part of it, such as 60 to 100."""


def expected_strictness(
    source_fits: Sequence[SourceFit], class_spread: float, scale: Scale, settings: Settings
) -> Strictness:
    """`class_spread` is the standard deviation of the class on the fixed scale."""
    same_rubric = [source_fit for source_fit in source_fits if source_fit.scale == scale and source_fit.soundness > 0.5]
    spreads = _spreads(same_rubric, class_spread, scale, settings)
    if same_rubric:
        return Strictness(*_level(same_rubric, settings), spreads)
    shares = [
        (source_fit.level - source_fit.scale.low) / (source_fit.scale.high - source_fit.scale.low)
        for source_fit in source_fits
    ]
    level = scale.low + float(np.mean(shares or [_USUAL_LEVEL])) * (scale.high - scale.low)
    return Strictness(level, None, spreads)


def _level(source_fits: Sequence[SourceFit], settings: Settings) -> tuple[float, float]:
    """Each source's line, read at the class's mean. A far reading counts for less."""
    levels, variances = [], []
    for source_fit in source_fits:
        count, ahead = source_fit.rows.size, source_fit.class_ahead / source_fit.measure_spread
        agreement = (count * source_fit.agreement + _AGREEMENT_GRADES * _USUAL_AGREEMENT) / (count + _AGREEMENT_GRADES)
        levels.append(source_fit.level + settings.level_slope * agreement * source_fit.spread * ahead)
        variances.append(settings.level_doubt**2 + (1 - agreement**2) / count + (settings.slope_doubt * ahead) ** 2)
    precisions = 1 / np.array(variances)
    level = float(np.clip(np.average(levels, weights=precisions), source_fits[0].scale.low, source_fits[0].scale.high))
    return level, float(np.sqrt(settings.level_doubt**2 + 1 / precisions.sum()))


def _spreads(
    source_fits: Sequence[SourceFit], class_spread: float, scale: Scale, settings: Settings
) -> list[tuple[float, float, float]]:
    """In logarithms, a class's spread is the scale's, plus the teacher's habit, plus a share of how its essays vary."""

    def usual(measure_spread: float) -> float:
        return typical_spread(scale) * (measure_spread / _USUAL_MEASURE_SPREAD) ** settings.spread_slope

    narrow = np.interp(np.log(len(scale.levels)), np.log(_LEVELS), _NARROW_CHANCES)
    log_chances, habits = np.log([1 - narrow, narrow]), np.array([0, _NARROW_HABIT])
    variances = np.array([settings.habit_doubt, _NARROW_DOUBT]) ** 2
    for source_fit in source_fits:
        misses = np.log(source_fit.spread / usual(source_fit.measure_spread)) - habits
        totals = variances + settings.spread_doubt**2 + 0.4 / (source_fit.rows.size - 1)
        log_chances -= (misses**2 / totals + np.log(totals)) / 2
        habits, variances = habits + variances / totals * misses, variances * (1 - variances / totals)
    doubts = np.sqrt(settings.spread_doubt**2 + variances)
    return list(zip(softmax(log_chances), usual(class_spread) * np.exp(habits), doubts, strict=True))
