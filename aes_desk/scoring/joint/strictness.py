"""The teacher's level and spread, carried over from their earlier grades through the fixed scale."""

from collections.abc import Sequence

import numpy as np

from aes_desk.scoring.joint.grid import Strictness, typical_spread
from aes_desk.scoring.joint.settings import Settings
from aes_desk.scoring.joint.source import Lesson
from aes_desk.values.scales import Scale

_USUAL_LEVEL = 0.55
_USUAL_MEASURE_SPREAD = 0.75
_USUAL_AGREEMENT, _AGREEMENT_GRADES = 0.78, 15


def expected_strictness(lessons: Sequence[Lesson], class_spread: float, scale: Scale, settings: Settings) -> Strictness:
    """`class_spread` is the standard deviation of the class on the fixed scale."""
    spread, spread_doubt = _spread(lessons, class_spread, scale, settings)
    if same_rubric := [lesson for lesson in lessons if lesson.scale == scale and lesson.soundness > 0.5]:
        return Strictness(*_level(same_rubric, settings), spread, spread_doubt)
    shares = [(lesson.level - lesson.scale.low) / (lesson.scale.high - lesson.scale.low) for lesson in lessons]
    level = scale.low + float(np.mean(shares or [_USUAL_LEVEL])) * (scale.high - scale.low)
    return Strictness(level, None, spread, spread_doubt)


def _level(lessons: Sequence[Lesson], settings: Settings) -> tuple[float, float]:
    """Each source's line, read at the class's mean. A far reading counts for less."""
    levels, variances = [], []
    for lesson in lessons:
        count, ahead = lesson.rows.size, lesson.class_ahead / lesson.measure_spread
        agreement = (count * lesson.agreement + _AGREEMENT_GRADES * _USUAL_AGREEMENT) / (count + _AGREEMENT_GRADES)
        levels.append(lesson.level + settings.level_slope * agreement * lesson.spread * ahead)
        variances.append(settings.level_doubt**2 + (1 - agreement**2) / count + (settings.slope_doubt * ahead) ** 2)
    precisions = 1 / np.array(variances)
    level = float(np.clip(np.average(levels, weights=precisions), lessons[0].scale.low, lessons[0].scale.high))
    return level, float(np.sqrt(settings.level_doubt**2 + 1 / precisions.sum()))


def _spread(lessons: Sequence[Lesson], class_spread: float, scale: Scale, settings: Settings) -> tuple[float, float]:
    """In logarithms, a class's spread is the scale's, plus the teacher's habit, plus a share of how its essays vary."""

    def usual(on: Scale, measure_spread: float) -> float:
        return typical_spread(on) * (measure_spread / _USUAL_MEASURE_SPREAD) ** settings.spread_slope

    precision, total = settings.habit_doubt**-2, 0.0
    for lesson in lessons:
        doubt = settings.spread_doubt if lesson.scale == scale else settings.other_scale_doubt
        weight = lesson.soundness / (doubt**2 + 0.4 / (lesson.rows.size - 1))
        precision += weight
        total += weight * np.log(lesson.spread / usual(lesson.scale, lesson.measure_spread))
    habit = np.exp(total / precision)
    return float(usual(scale, class_spread) * habit), float(np.sqrt(settings.spread_doubt**2 + 1 / precision))
