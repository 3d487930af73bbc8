"""The teacher's points table: from scores to a gradebook's points or letters, and back."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median_high

from aes_desk.exchange.grades.scale_guess import USUAL_TOPS
from aes_desk.exchange.grades.written import (
    NUMBER,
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
from aes_desk.support.errors import InputError
from aes_desk.support.messages import quoted
from aes_desk.values.gradebook import PointsTable, TypedGrade
from aes_desk.values.rubric import OVERALL, Criterion, weighted_total
from aes_desk.values.scales import Scale

# The middle of each band of the common ten-point scale. Spaced evenly, a C would come to 60%.
_LETTER_SHARES = {"a": 0.95, "b": 0.85, "c": 0.75, "d": 0.65, "f": 0.5}
_SIGN_SHARES = {"": 0, "+": 0.03, "-": -0.03}
_OUT_OF = re.compile(rf"/ *({NUMBER})\s*$")
# A comma before a pair parts the pairs; any other is a decimal mark.
_BETWEEN_PAIRS = re.compile(r"[;,](?=[^;,=]*=)")
_HOW_TO_WRITE = "Write the points table as SCORE=POINTS pairs, such as 3=75,4=85,5=92/100."


def blank_table(criteria: Sequence[Criterion]) -> PointsTable:
    if len(criteria) == 1:
        return PointsTable(str(criteria[0].scale))
    return PointsTable("totals from {:.10g} to {:.10g}".format(*_ends(criteria)))


def fitting_table(table: PointsTable | None, criteria: Sequence[Criterion]) -> PointsTable | None:
    """None if the table was made for other scores."""
    return table if table and table.scale == blank_table(criteria).scale else None


def out_of(table: PointsTable, maximum: float) -> PointsTable:
    """The same shares of another maximum."""
    factor = maximum / (table.maximum or maximum)
    points = {score: round(given * factor, 6) for score, given in table.points.items()}
    return replace(table, maximum=maximum, points=points)


def points_for(criteria: Sequence[Criterion], scores: Iterable[float], table: PointsTable) -> dict[float, float]:
    """A score that the table leaves out keeps its place between the nearest two that it gives, or 0 or the maximum."""
    assert table.maximum is not None
    fixed = {0.0: 0.0, 1.0: table.maximum} | {_share(criteria, score): given for score, given in table.points.items()}
    stretches = list(pairwise(sorted(fixed.items())))

    def worth(share: float) -> float:
        (start, low), (end, high) = next(pair for pair in stretches if share <= pair[1][0])
        return round(low + (high - low) * (share - start) / (end - start), 2)

    return {score: worth(_share(criteria, score)) for score in scores}


def check_table(table: PointsTable, criteria: Sequence[Criterion]) -> None:
    given = sorted(table.points.items())
    for (lower, less), (higher, more) in pairwise(given):
        if more < less:
            first, second = (score_text(criteria, score) for score in (higher, lower))
            raise InputError(f"In the points table, {first} is worth {more:g}, which is less than {second}’s {less:g}.")
    if given and table.maximum is not None and given[-1][1] > table.maximum:
        top, most = given[-1]
        raise InputError(
            f"In the points table, {score_text(criteria, top)} is worth {most:g}, "
            f"but the assignment is out of {table.maximum:g}."
        )


def parse_table(text: str, criteria: Sequence[Criterion]) -> PointsTable:
    """Pairs such as 4=85 or 4=B+, and then perhaps /100 for what the points are out of."""
    ending = _OUT_OF.search(text)
    pairs = text[: ending.start() if ending else None].strip(" ,;")
    points, labels = {}, {}
    for pair in _BETWEEN_PAIRS.split(pairs) if pairs or not ending else ():
        typed, equals, worth = map(str.strip, pair.partition("="))
        if not (typed and equals and worth) or "=" in worth:
            raise InputError(f"{quoted(pair)} is no pair. {_HOW_TO_WRITE}")
        score = _score(typed, criteria)
        if score in points or score in labels:
            raise InputError(f"The points table gives {quoted(typed)} twice. Give each score once.")
        if worth[0].isalpha():
            labels[score] = worth
        else:
            points[score] = typed_points(worth)
    return PointsTable(blank_table(criteria).scale, typed_maximum(ending[1]) if ending else None, points, labels)


def typed_points(text: str) -> float:
    number = number_in(text)
    if number is None or number.out_of or number.value < 0:
        raise InputError(f"{quoted(text)} is not a number of points. Type one such as 20 or 7.5.")
    return number.value


def typed_maximum(text: str) -> float:
    if not (maximum := typed_points(text)):
        raise InputError("An assignment cannot be out of 0 points. Give a number above 0.")
    return maximum


def score_text(criteria: Sequence[Criterion], score: float) -> str:
    return criteria[0].scale.format(score) if len(criteria) == 1 else f"{score:.10g}"


def top_score(criteria: Sequence[Criterion]) -> float:
    return criteria[0].scale.high if len(criteria) == 1 else _ends(criteria)[1]


def _score(text: str, criteria: Sequence[Criterion]) -> float:
    if len(criteria) == 1:
        return criteria[0].scale.read(text)
    (bottom, top), number = _ends(criteria), number_in(text)
    if number is None or not bottom <= number.value <= top:
        raise InputError(f"{quoted(text)} is not a total of this rubric, which runs from {bottom:g} to {top:g}.")
    return number.value


def _ends(criteria: Sequence[Criterion]) -> tuple[float, float]:
    scales = [criterion.scale for criterion in criteria]
    return weighted_total(criteria, [min(s.low, 0) for s in scales]), weighted_total(criteria, [s.high for s in scales])


def _share(criteria: Sequence[Criterion], score: float) -> float:
    """What a score is worth if the teacher says nothing."""
    if len(criteria) > 1:
        bottom, top = _ends(criteria)
        return (score - bottom) / (top - bottom) if top > bottom else 0
    scale = criteria[0].scale
    if not scale.labels:
        return (score - min(scale.low, 0)) / (scale.high - min(scale.low, 0))
    labels, level = [label.casefold() for label in scale.labels], int(score)
    if "f" in labels and all(label[0] in _LETTER_SHARES and label[1:] in _SIGN_SHARES for label in labels):
        return _LETTER_SHARES[labels[level][0]] + _SIGN_SHARES[labels[level][1:]]
    return (level + 1) / len(labels)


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
