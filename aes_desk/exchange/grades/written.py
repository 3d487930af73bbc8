"""Grades as people write them: 3,5 and 17/20 and 85% and B+, with EX or a dash for none."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from aes_desk.exchange.tables.choices import ChoiceNeeded
from aes_desk.exchange.tables.headers import squashed
from aes_desk.support.errors import InputError
from aes_desk.support.messages import counted, quoted
from aes_desk.values.scales import Scale

NUMBER = r"(?:\d{1,9}(?:[.,]\d{0,20})?|[.,]\d{1,20})"
ROUNDING = 0.00501
"""Gradebooks round to hundredths."""
_GRADE = re.compile(
    rf"(?:level |band )?([-+]?{NUMBER}(?:e[-+]\d\d)?) ?(?:(%)|(?:/|out of|of) ?({NUMBER}))?"
    r"(?: ?(?:points?|pts?\.?|marks?)|(?: [-–]|:) [a-z][a-z ]+)?"
)
_THOUSANDS = re.compile(r"[1-9][.,]\d{3}")
_SPREADSHEET_ERROR = re.compile(r"#(?:DIV/0!|REF!|VALUE!|NAME\?|NUM!|NULL!|ERROR!)")
_BLANK_OUT_OF = re.compile(rf"[-–— ]*/ ?{NUMBER}")
_EXCUSED = """ex exc excused exempt exempted excluded na notassigned unassigned notapplicable notparticipating exento
    exenta dispense dispensee befreit entschuldigt vrijgesteld isento esonerato"""
# "EX - ill", "Exempt (12.00)", and Blackboard's "Needs Grading(12.00)" for a new attempt over an earlier one's grade.
_REMARK = re.compile(r"(?<=\w)(?: ?\(.*\)|(?: [-–]|[:,]) .*)$")
_NO_GRADE = """nan null none absent abs missing incomplete ungraded notgraded notyetgraded
    needsgrading needsmarking requiresgrading inprogress nograde notsubmitted pending tbd needsreconciliation
    readytopost necesitacalificacion encurso"""
_MONTH = r"(?:janv?|feb|m[aä]r|mrz|apr|ma[iy]|june?|july?|aug|sept?|o[ck]t|nov|de[cz])\b\.?"
_DATE = re.compile(rf"\d+([-/.])\d+\1\d+.*|\d+[-. ]+{_MONTH}.*|{_MONTH}[- ]\d+", re.IGNORECASE)
_PART_POINTS = {"½": ".5", "¼": ".25", "¾": ".75"}


@dataclass(frozen=True)
class Written:
    """A grade cell, before any scale is applied."""

    text: str
    where: str
    maximum: float | None = None
    """What its column is out of, if the file says."""
    labels: tuple[str, ...] = ()
    """Its column's scale, if the file says."""


@dataclass(frozen=True)
class Number:
    value: float
    out_of: float | None = None


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """A cell without the typography that does not change a grade."""
    text = re.sub(r"(?<=\d) 1/2$", "½", text[:200])
    text = re.sub(r"(\d?) ?([½¼¾])", lambda part: (part[1] or "0") + _PART_POINTS[part[2]], text)
    text = unicodedata.normalize("NFKC", text).replace("\u200b", "").replace("−", "-")
    text = " ".join(text.strip().removeprefix("'").split())
    text = re.sub(r"^(\d{1,3})([., ])(\d{3})(?!\2)(?=[.,]\d)", r"\1\3", text)  # 1,000.00
    return text[0] + text[-1].replace("–", "-") if re.fullmatch(r"[A-Fa-f] ?[-–+]", text) else text


def is_excused(text: str) -> bool:
    return _status(text) in _EXCUSED.split()


def _status(text: str) -> str:
    return squashed(_REMARK.sub("", text[:200]))


def is_no_grade(text: str) -> bool:
    if not squashed(text[:200]):
        # Stars and ticks are grades; dashes and question marks are not.
        return not any(unicodedata.category(mark) == "So" for mark in text[:200])
    is_status = _status(text) in (*_NO_GRADE.split(), *_EXCUSED.split())
    return is_status or bool(_BLANK_OUT_OF.fullmatch(text) or _SPREADSHEET_ERROR.fullmatch(text))


def label_levels(scale: Scale) -> dict[str, float]:
    return {plain(label).casefold(): float(level) for level, label in enumerate(scale.labels)}


@lru_cache(maxsize=4096)
def number_in(text: str) -> Number | None:
    match = _GRADE.fullmatch(plain(text).lower())
    if not match:
        return None
    out_of = 100.0 if match[2] else float(match[3].replace(",", ".")) if match[3] else None
    return None if out_of == 0 else Number(float(match[1].replace(",", ".")), out_of)


def is_same(first: str, second: str) -> bool:
    one, other = number_in(first), number_in(second)
    if one and other:
        return one.out_of == other.out_of and abs(one.value - other.value) < ROUNDING
    return plain(first).casefold() == plain(second).casefold()


def positive_number(text: str) -> float | None:
    number = number_in(text)
    return number.value if number and number.value > 0 else None


def stated_maximum(cell: Written) -> float | None:
    """What the cell is out of, even if it is still blank, as Google Forms' "-- / 6" is."""
    number = number_in("0" + cell.text.lstrip("-–— ") if _BLANK_OUT_OF.fullmatch(cell.text) else cell.text)
    return number.out_of if number and number.out_of else cell.maximum


def refuse_date(cell: Written) -> None:
    if _DATE.fullmatch(cell.text[:60]):
        raise InputError(
            f"{cell.where}: the grade {quoted(cell.text)} is a date. A spreadsheet turns entries such as 4/6 or 3.5 "
            "into dates. Format the column as text, and type those grades again."
        )


def read_grades(
    cells: Mapping[str, Written], scale: Scale, rounding: bool, choice: str
) -> tuple[dict[str, float], list[str]]:
    """The grades by essay id, and a warning for each kind of change that was made to fit them to the scale."""
    grades: dict[str, float] = {}
    changes: dict[str, list[str]] = {}
    labels = label_levels(scale)
    shares = not labels and _are_shares(cells, scale)
    for essay, cell in cells.items():
        if (level := labels.get(plain(cell.text).casefold())) is not None:
            grades[essay] = level
        elif _SPREADSHEET_ERROR.fullmatch(cell.text):
            example = f"{cell.where}: {quoted(cell.text)} was read as no grade"
            changes.setdefault("lost to a formula's error", []).append(example)
        elif not is_no_grade(cell.text):
            refuse_date(cell)
            number = None if labels else number_in(cell.text)
            if number is None:
                raise _off_scale(cell, scale, choice)
            if shares:
                number = Number(number.value, out_of=1)
            elif scale.high > 100 and _THOUSANDS.fullmatch(cell.text):
                number = Number(number.value * 1000)
            value, change = _on_scale(number, cell, scale, choice)
            if not scale.holds(value):
                if not scale.low < value < scale.high:
                    raise _off_scale(cell, scale, choice)
                if not rounding:
                    raise BetweenLevels(str(_off_scale(cell, scale, choice)), choice)
                change = "rounded to the nearest level"
            grades[essay] = scale.snap(value)
            if change:
                example = f"{cell.where}: {quoted(cell.text)} was read as {scale.format(grades[essay])}"
                changes.setdefault(change, []).append(example)
    return grades, [f"{found[0]} ({counted(len(found), 'grade')} {change})." for change, found in changes.items()]


class OffScale(ChoiceNeeded):
    """A grade that a points table might put on the scale."""


class BetweenLevels(OffScale):
    """A grade that rounding would put on the scale."""


def _are_shares(cells: Mapping[str, Written], scale: Scale) -> bool:
    """A workbook stores 85% as 0.85, and 100% as 1."""
    numbers = [number for cell in cells.values() if (number := number_in(cell.text))]
    if not all(number.out_of is None and 0 <= number.value <= 1 for number in numbers):
        return False
    if scale.high == 100:
        return any(number.value for number in numbers)
    return scale.low == 0 and scale.high >= 10 and not all(scale.holds(number.value) for number in numbers)


def _on_scale(number: Number, cell: Written, scale: Scale, choice: str) -> tuple[float, str]:
    if number.out_of is None:
        if cell.maximum in (None, scale.high):
            return number.value, ""
        return number.value, f"taken as written on {scale}, though the file says out of {cell.maximum:g}"
    if number.out_of == scale.high:
        return number.value, ""
    if scale.low != 0:
        # Half marks on 1-6 could be 3 or 3.5.
        raise OffScale(
            f"{cell.where}: {quoted(cell.text)} is out of {number.out_of:g}, but the scale is {scale}. "
            f"Use the scale 0-{number.out_of:g}, write the grade on the scale {scale}, or give a points table.",
            choice,
        )
    return number.value / number.out_of * scale.high, f"converted in proportion to the scale {scale}"


def _off_scale(cell: Written, scale: Scale, choice: str) -> OffScale:
    return OffScale(
        f"{cell.where}: the grade {quoted(cell.text)} is not on the scale {scale}. Correct or clear the grade, "
        "change the scale, or read the grades as points with a points table.",
        choice,
    )
