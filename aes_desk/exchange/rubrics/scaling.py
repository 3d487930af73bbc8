"""From a rubric's own levels to criteria on evenly stepped scales, on which every level keeps its points."""

import math
from collections.abc import Sequence
from dataclasses import replace

from aes_desk.exchange.rubrics.points import direction_of_points
from aes_desk.exchange.rubrics.vocabulary import direction_of_names
from aes_desk.exchange.rubrics.written import Best, Points, WrittenCriterion, WrittenLevel
from aes_desk.exchange.tables.choices import ChoiceNeeded
from aes_desk.support.errors import MAX_SCALE_LEVELS, InputError
from aes_desk.support.messages import listed, quoted
from aes_desk.values.rubric import OVERALL, Criterion
from aes_desk.values.scales import Scale

_HUNDREDTHS = 100


def needs_best(criteria: Sequence[WrittenCriterion]) -> bool:
    """Whether only the teacher can say which end is the best: nothing tells, or names and numbers disagree."""
    return any(_direction(criterion.levels) is None for criterion in criteria)


def scaled(criteria: Sequence[WrittenCriterion], best: Best | None, notes: list[str]) -> list[Criterion]:
    if best is None and needs_best(criteria):
        levels = next(criterion.levels for criterion in criteria if _direction(criterion.levels) is None)
        first, last = (quoted(level.name or level.descriptor) for level in (levels[0], levels[-1]))
        raise ChoiceNeeded(f"Which level is the best: {first} or {last}? The rubric does not make it plain.", "best")
    rising = [_rising(criterion, best) for criterion in criteria]
    if len(rising) == 1:
        return [replace(_labelled(rising[0]) or _criterion(rising[0], notes), name=OVERALL, weight=1.0)]
    if numbered := [each.name for each in rising if not all(level.points for level in each.levels)]:
        which = "The rubric" if len(numbered) == len(rising) else listed(numbered)
        notes.append(f"{which} gives no points, so the levels are numbered from 1 for the lowest.")
    if 0 < sum(each.weight is None and each.maximum is None for each in rising) < len(rising):
        notes.append("Only some criteria have a weight. Check the others'.")
    if sum(each.weight or 0 for each in rising) == _HUNDREDTHS:  # Percentages, without their sign.
        rising = [replace(each, weight=(each.weight or 0) / _HUNDREDTHS) for each in rising]
    return [_criterion(criterion, notes) for criterion in rising]


def _direction(levels: Sequence[WrittenLevel]) -> int | None:
    """0 where the points say all, in whatever order they stand."""
    by_names = direction_of_names([level.name for level in levels])
    if not all(level.points for level in levels):
        return by_names or None
    by_points = direction_of_points([level.points for level in levels])
    return None if by_names * by_points < 0 else by_points


def _rising(criterion: WrittenCriterion, best: Best | None) -> WrittenCriterion:
    """With the lowest level first. Where 1 is the best, the numbers change places, since more must be better."""
    levels, direction = criterion.levels, _direction(criterion.levels)
    if direction == 0:
        return replace(criterion, levels=sorted(levels, key=_top))
    levels = levels[:: direction or (1 if best is Best.LAST else -1)]
    points = [level.points for level in sorted(levels, key=_top)]
    return replace(criterion, levels=[replace(level, points=own) for level, own in zip(levels, points, strict=True)])


def _top(level: WrittenLevel) -> tuple[float, float]:
    return (level.points.high, level.points.low) if level.points else (0, 0)


def _labelled(criterion: WrittenCriterion) -> Criterion | None:
    """One overall grade with no points is given in the rubric's own words. They could not be added up."""
    names = tuple(level.name for level in criterion.levels)
    is_label = [bool(name) and not {",", ";"} & set(name) for name in names]
    if any(level.points for level in criterion.levels) or not all(is_label) or len(set(names)) < len(names):
        return None
    descriptors = tuple(level.descriptor for level in criterion.levels)
    return Criterion(OVERALL, Scale(0, len(names) - 1, 1, names), 1, descriptors, criterion.summary)


def _criterion(written: WrittenCriterion, notes: list[str]) -> Criterion:
    levels = written.levels
    points = [level.points for level in levels if level.points]
    if len(points) < len(levels):
        points = [Points(number, number) for number in range(1, len(levels) + 1)]
    scale = _scale(written.name, points)
    descriptions = [""] * len(scale.levels)
    for level, own in zip(levels, points, strict=True):
        text = ": ".join(filter(None, (level.name, level.descriptor)))
        for at, value in enumerate(scale.levels):
            if _covers(own, value):
                shares = descriptions[at] and own.low == own.high
                descriptions[at] = f"{descriptions[at]} / {text}" if shares else text
    between = "Some levels' points are unevenly spaced. They are kept, and the points between them can be given too."
    if len(points) < len(scale.levels) and all(own.low == own.high for own in points) and between not in notes:
        notes.append(between)
    weight = 1.0 if written.weight is None else written.weight
    # A row that is worth 20 on levels up to 4 counts each five times. Its share of the total then says nothing more.
    if written.maximum and not (written.maximum == scale.high and weight > 1):
        weight = written.maximum / scale.high
    return Criterion(written.name, scale, weight, tuple(descriptions) if any(descriptions) else (), written.summary)


def _scale(name: str, points: Sequence[Points]) -> Scale:
    """The longest step that reaches every level, and every whole number of a range."""
    values = sorted({round(value * _HUNDREDTHS) for own in points for value in (own.low, own.high)})
    if len(values) < 2:
        raise InputError(f"Every level of {quoted(name)} has the same points. Give each its own.")
    has_ranges = any(own.low < own.high for own in points)
    step = math.gcd(_HUNDREDTHS if has_ranges else 0, *(value - values[0] for value in values))
    if (values[-1] - values[0]) // step >= MAX_SCALE_LEVELS:
        raise InputError(f"The points of {quoted(name)} need more than {MAX_SCALE_LEVELS:,} steps. Round them.")
    return Scale(values[0] / _HUNDREDTHS, values[-1] / _HUNDREDTHS, step / _HUNDREDTHS)


def _covers(points: Points, value: float) -> bool:
    low, high = round(points.low, 2), round(points.high, 2)
    if low == high:
        return math.isclose(value, low, abs_tol=1e-6)
    return (low < value if points.excludes_low else low <= value) and (
        value < high if points.excludes_high else value <= high
    )
