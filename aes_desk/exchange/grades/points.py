"""From a prompt's scores to a gradebook's points, by the teacher's table or else in proportion."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from aes_desk.exchange.grades.written import NUMBER, number_in
from aes_desk.support.errors import InputError
from aes_desk.support.messages import quoted
from aes_desk.values.gradebook import PointsTable
from aes_desk.values.rubric import Criterion, weighted_total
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
    return _label_share(scale, int(score)) if scale.labels else (score - min(scale.low, 0)) / _span(scale)


def _span(scale: Scale) -> float:
    return scale.high - min(scale.low, 0)


def _label_share(scale: Scale, level: int) -> float:
    labels = [label.casefold() for label in scale.labels]
    if "f" in labels and all(label[0] in _LETTER_SHARES and label[1:] in _SIGN_SHARES for label in labels):
        return _LETTER_SHARES[labels[level][0]] + _SIGN_SHARES[labels[level][1:]]
    return (level + 1) / len(labels)
