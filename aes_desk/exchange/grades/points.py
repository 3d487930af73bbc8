"""From a prompt's scale to a gradebook's points."""

from aes_desk.exchange.grades.written import number_in
from aes_desk.support.errors import InputError
from aes_desk.support.phrases import quoted
from aes_desk.values.rubric import weighted_total
from aes_desk.values.scales import Scale
from aes_desk.values.score_sheet import ScoreSheet

# The middle of each band of the common ten-point scale. Spaced evenly, a C would come to 60%.
_LETTER_SHARES = {"a": 0.95, "b": 0.85, "c": 0.75, "d": 0.65, "f": 0.5}
_SIGN_SHARES = {"": 0, "+": 0.03, "-": -0.03}


def points_for(sheet: ScoreSheet, maximum: float) -> dict[float, float]:
    """Each score's share of the top score, in points: for every level, or under a rubric for every total given."""
    if len(sheet.criteria) == 1:
        shares = _shares(sheet.criteria[0].scale)
    else:
        bottom = weighted_total(sheet.criteria, [min(criterion.scale.low, 0) for criterion in sheet.criteria])
        top = weighted_total(sheet.criteria, [criterion.scale.high for criterion in sheet.criteria])
        totals = sorted({total for row in sheet.rows if (total := sheet.total(row)) is not None})
        shares = {total: (total - bottom) / (top - bottom) if top > bottom else 0 for total in totals}
    return {score: round(share * maximum, 2) for score, share in shares.items()}


def typed_points(text: str) -> float:
    number = number_in(text)
    if number is None or number.out_of or number.value < 0:
        raise InputError(f"{quoted(text)} is not a number of points. Type one such as 20 or 7.5.")
    return number.value


def score_text(sheet: ScoreSheet, score: float) -> str:
    return sheet.criteria[0].scale.format(score) if len(sheet.criteria) == 1 else f"{score:.10g}"


def _shares(scale: Scale) -> dict[float, float]:
    if not scale.labels:
        bottom = min(scale.low, 0)
        return {level: (level - bottom) / (scale.high - bottom) for level in scale.levels}
    labels = [label.casefold() for label in scale.labels]
    if "f" in labels and all(label[0] in _LETTER_SHARES and label[1:] in _SIGN_SHARES for label in labels):
        return {float(at): _LETTER_SHARES[label[0]] + _SIGN_SHARES[label[1:]] for at, label in enumerate(labels)}
    return {level: (level + 1) / len(labels) for level in scale.levels}
