"""From a gradebook's points or letters back to scores, by the teacher's points table."""

from collections.abc import Collection, Mapping
from statistics import median_high

from aes_desk.exchange.grades.points import check_table, out_of, points_for
from aes_desk.exchange.grades.scale_guess import USUAL_TOPS
from aes_desk.exchange.grades.written import (
    OffScale,
    Written,
    is_no_grade,
    label_levels,
    number_in,
    plain,
    refuse_date,
    stated_maximum,
)
from aes_desk.exchange.tables.choices import ChoiceNeeded
from aes_desk.support.messages import quoted
from aes_desk.values.gradebook import PointsTable, TypedGrade
from aes_desk.values.rubric import OVERALL, Criterion
from aes_desk.values.scales import Scale

# Extra credit passes a maximum by a little. A grade far above it was given out of something else.
_MOST_EXTRA_CREDIT = 1.25
# Half a class below this share of the maximum is likelier to be scores, typed into a column of points.
_LOW_SHARE = 1 / 3


def are_points(cells: Collection[Written], scale: Scale, table: PointsTable) -> bool:
    """Whether the grades are the table's points or letters, rather than scores with perhaps a slip among them."""
    labels = label_levels(scale)
    graded = [cell for cell in cells if plain(cell.text).casefold() in labels or not is_no_grade(cell.text)]
    numbers = [number for cell in graded if (number := number_in(cell.text))]
    if 2 * len(numbers) <= len(graded):
        return bool(table.labels) and any(plain(cell.text).casefold() not in labels for cell in graded)
    stated = _stated(cells)
    if labels or any(number.out_of not in (None, scale.high) for number in numbers):
        return True
    if stated == scale.high:
        return table.maximum in (None, stated) and 0 < max(table.points.values(), default=0) <= stated
    off_scale = any(not scale.low <= number.value <= scale.high for number in numbers)
    could_be_points = median_high(number.value for number in numbers) > _LOW_SHARE * likely_maximum(cells, table)
    return (off_scale or could_be_points) if stated else (off_scale and could_be_points)


def likely_maximum(cells: Collection[Written], table: PointsTable) -> float:
    """The file's, or else the table's, or else the first usual one that holds every grade."""
    if known := _stated(cells) or table.maximum or max(table.points.values(), default=0):
        return known
    highest = max((number.value for cell in cells if (number := number_in(cell.text))), default=100)
    return next((top for top in USUAL_TOPS if top >= highest), highest)


def _stated(cells: Collection[Written]) -> float | None:
    return next(filter(None, (cell.maximum or stated_maximum(cell) for cell in cells)), None)


def read_points(cells: Mapping[str, Written], scale: Scale, table: PointsTable) -> dict[str, TypedGrade]:
    """By essay id. Points are read as the score whose worth is nearest, and halfway goes up."""
    criteria = [Criterion(OVERALL, scale)]
    graded = {essay: cell for essay, cell in cells.items() if not is_no_grade(cell.text)}
    maximum = table.maximum or likely_maximum(cells.values(), table)
    table = out_of(table, maximum)
    check_table(table, criteria)
    worth = points_for(criteria, scale.levels, table)
    read = {}
    for essay, cell in graded.items():
        refuse_date(cell)
        if (number := number_in(cell.text)) is None:
            read[essay] = TypedGrade(_labelled(cell, scale, table), cell.text)
            continue
        top = number.out_of or cell.maximum or maximum
        if not 0 <= number.value <= top * _MOST_EXTRA_CREDIT:
            message = f"{cell.where}: {quoted(cell.text)} cannot be out of {top:g}. Say what the points are out of."
            raise ChoiceNeeded(message, "points_table")
        distances = {level: round(abs(points - number.value / top * maximum), 6) for level, points in worth.items()}
        read[essay] = TypedGrade(min(reversed(distances), key=distances.__getitem__), cell.text, top)
    return read


def _labelled(cell: Written, scale: Scale, table: PointsTable) -> float:
    """Where several scores share a letter, the middle one."""
    text = plain(cell.text).casefold()
    if levels := [level for level, label in table.labels.items() if plain(label).casefold() == text]:
        return median_high(levels)
    if (level := label_levels(scale).get(text)) is None:
        message = f"{cell.where}: the points table has no score for {quoted(cell.text)}. Add it, or correct the grade."
        raise OffScale(message, "points_table")
    return level
