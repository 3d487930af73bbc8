"""The scale that some grades are most likely on. A few grades rarely reach its ends, so the user must confirm it."""

import math
from collections import Counter
from collections.abc import Collection

from aes_desk.exchange.grades.written import Written, is_no_grade, number_in, plain, refuse_date, stated_maximum
from aes_desk.exchange.tables.choices import ChoiceNeeded
from aes_desk.support.errors import MAX_SCALE_LEVELS, InputError
from aes_desk.support.messages import listed, quoted
from aes_desk.values.scales import Scale

_LABEL_SCALES = (
    "F,D,C,B,A",
    "E,D,C,B,A",
    "F,E,D,C,B,A",
    "F,D-,D,D+,C-,C,C+,B-,B,B+,A-,A,A+",
    "F,E-,E,E+,D-,D,D+,C-,C,C+,B-,B,B+,A-,A,A+",
    "U,G,F,E,D,C,B,A,A*",
    "A1,A2,B1,B2,C1,C2",
    "Fail,Pass,Merit,Distinction",
    "Beginning,Developing,Proficient,Advanced",
    "Below Basic,Basic,Proficient,Advanced",
    "Poor,Fair,Good,Excellent",
)
USUAL_TOPS = (4, 5, 6, 10, 12, 20, 25, 30, 40, 50, 60, 100)
_LONGEST_GRADE = 40
_STEPS = (1, 0.5, 0.25, 0.1, 0.05, 0.01)
_ENOUGH_TO_SHOW_THE_TOP = 100


def label_scale(texts: Collection[str]) -> Scale | None:
    used = {plain(text).casefold() for text in texts}
    return next((Scale.parse(known) for known in _LABEL_SCALES if used <= set(known.casefold().split(","))), None)


def looks_graded(texts: Collection[str]) -> bool:
    """Whether a column's cells are mostly numbers or well-known labels."""
    grades = {start for text in set(texts) if not is_no_grade(start := text[:_LONGEST_GRADE])}
    return bool(grades) and (2 * sum(map(bool, map(number_in, grades))) > len(grades) or bool(label_scale(grades)))


def guess_scale(cells: Collection[Written], choice: str) -> Scale | None:
    """None if there is nothing to go by."""
    if stated := next((cell.labels for cell in cells if cell.labels), None):
        return Scale.parse(";".join(stated))
    graded = [cell for cell in cells if not is_no_grade(cell.text)]
    numbers = [number_in(cell.text) for cell in graded]
    for cell, number in zip(graded, numbers, strict=True):
        if number is None:
            refuse_date(cell)
    if graded and not any(numbers):
        if scale := label_scale([cell.text for cell in graded]):
            return scale
        labels = listed(dict.fromkeys(cell.text for cell in graded))
        message = f"{graded[0].where}: the order of the grades {labels} is unknown. Give the scale, from low to high."
        raise ChoiceNeeded(message, choice)
    if None in numbers:
        cell = graded[numbers.index(None)]
        raise InputError(
            f"{cell.where}: {quoted(cell.text)} is not a number, as other grades are. Correct or clear it."
        )
    maxima = Counter(maximum for cell in cells if (maximum := stated_maximum(cell)))
    top = max(maxima, key=lambda maximum: (maxima[maximum], maximum), default=None)
    values = [n.value / n.out_of * top if n.out_of and top else n.value for n in numbers if n]
    if top is None and not values:
        return None
    # Extra credit stretches a column's maximum, but "21/20" on 0-21 would change every other grade.
    low, high = _ends([] if any(number and number.out_of for number in numbers) else values, top)
    counts = {step: round((high - low) / step, 6) for step in _STEPS}
    fitting = [Scale(low, high, step) for step, count in counts.items() if count < MAX_SCALE_LEVELS and count % 1 == 0]
    if not fitting:
        message = f"{next(iter(cells)).where}: grades from {low:g} to {high:g} fit no scale. Check the column."
        raise ChoiceNeeded(message, "score_column")
    values = [value for value in values if value <= high]
    return next((scale for scale in fitting if all(map(scale.holds, values))), fitting[-1])


def _ends(values: list[float], top: float | None) -> tuple[float, float]:
    if top is not None:
        highest = max([top, *values])
        return math.floor(min([0, *values])), math.ceil(highest) if highest > top else top
    low, high = math.floor(min(values)), math.ceil(max(values))
    if high == 1 and any(0 < value < 1 for value in values):
        return min(low, 0), 1
    if len(values) < _ENOUGH_TO_SHOW_THE_TOP or low == high:
        high = next((usual for usual in USUAL_TOPS if usual >= high), high)
        return min(low, 1 if high <= 6 else 0), high
    # Two raters' scores from 1, added up, start at 2.
    return (min(low, 1) if high <= 6 else low if low <= 2 else 0), high
