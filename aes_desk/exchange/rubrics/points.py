"""The points that a heading or a descriptor gives its level, and the weight that a criterion's name gives it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from aes_desk.exchange.rubrics.written import Points

_NUMBER = r"\d{1,4}(?:[.,]\d+)?"
_UNIT = r"(?:pts?|points?|marks?|punkte?|puntos?)\b\.?"
_POINTS = (
    rf"(?P<under><|below |under |less than )?\s*(?<![\w.])(?P<one>{_NUMBER})"
    rf"(?:\s*%?\s*(?:[-–—]|to)\s*(?P<above>>)?\s*(?P<other>{_NUMBER}))?(?![\d/]|[.,]\d)"
    rf"(?:\s*(?P<percent>%)|\s*(?P<unit>{_UNIT})|\b)"
    r"(?:\s*(?P<down>(?:or|and) (?:below|less|under))|\s*(?P<up>\+|(?:or|and) (?:above|more|over)))?"
)
_ORDINAL = r"(?:score(?: of| point)?|level|band)"
_ANYWHERE = re.compile(rf"(?P<ordinal>{_ORDINAL}\s*)?[(\[]?{_POINTS}[)\]]?", re.IGNORECASE)
# A descriptor may itself begin or end with a number, as "2-3 errors" and "3 points are made" do.
_OPENING = re.compile(
    rf"(?:{_ORDINAL}\s*)?(?P<bracket>[(\[])?{_POINTS}"
    r"(?(bracket)[)\]]\s*[-–—:]?|(?: *\n|$|\s*[-–—:=.)](?!\s*\d)|(?(unit) +(?-i:(?=[A-Z]))|(?!))))",
    re.IGNORECASE,
)
_CLOSING = re.compile(rf"(?:(?P<bracket>[(\[])|\n|(?<=[.:–—-]) ){_POINTS}(?(bracket)[)\]])\.?$", re.IGNORECASE)
_AFTER_NAME = re.compile(rf"(?P<bracket>[(\[]){_POINTS}[)\]]", re.IGNORECASE)
_LONGEST_NAME = 30
_WEIGHT = re.compile(
    rf"[(\[]?\s*(?:(?:weight(?:ing)?\s*[:=]?\s*)?(?P<share>{_NUMBER})\s*%"
    rf"|(?:(?<![^\W\d])[x×]|weight(?:ing)?\s*[:=]?\s*[x×]?)\s*(?P<factor>{_NUMBER})|(?P<times>{_NUMBER})\s*[x×](?!\w)"
    rf"|(?:max\.? |up to )?(?P<most>{_NUMBER})\s*{_UNIT}"
    rf"|(?:(?<!\w)_*\s*/|out of )\s*(?P<top>{_NUMBER})(?:\s*{_UNIT})?)"
    r"\s*[)\]]?",
    re.IGNORECASE,
)
_EDGES = " \n-–—:=,;/|"


def number(text: str) -> float:
    return float(text.replace(",", "."))


def in_heading(text: str) -> tuple[Points | None, str]:
    """The points, and the other words. Of "Level 1 (16-20)" the range counts, and of "4 (90-100%)" the 4."""
    found = list(_ANYWHERE.finditer(text))
    if not found:
        return None, text
    best = max(found, key=lambda match: (bool(match["unit"]), not match["percent"], not match["ordinal"]))
    return _points(best), _without(text, best)


def in_descriptor(text: str, plainly: bool = False) -> tuple[Points | None, str]:
    """`plainly` leaves a bare number in brackets alone, since it may count errors or sources."""
    named = _AFTER_NAME.search(text, 0, 2 * _LONGEST_NAME)
    after_name = named if named and named.start() <= _LONGEST_NAME else None
    for match in filter(None, (_OPENING.match(text), _CLOSING.search(text, max(len(text) - 60, 0)), after_name)):
        if not (plainly and match["bracket"] and not match["unit"]):
            return _points(match), _without(text, match)
    return None, text


def in_name(text: str) -> tuple[str, float | None, float | None]:
    """A criterion's name without its worth; its weight; and its most points."""
    if (match := _WEIGHT.search(text)) is None:
        return text, None, None
    factor, most = match["factor"] or match["times"], match["most"] or match["top"]
    weight = number(match["share"]) / 100 if match["share"] else number(factor) if factor else None
    return _without(text, match), weight, number(most) if most else None


def weight_in(cell: str) -> float | None:
    """From a column of weights: "2", "x2", "30%" or "0.3"."""
    match = re.fullmatch(rf"\(?[x×*]?\s*({_NUMBER}|[.,]\d+)\s*(?:(%)|[x×])?\)?", cell, re.IGNORECASE)
    return number(match[1]) / (100 if match[2] else 1) if match else None


def direction_of_points(points: Sequence[Points | None]) -> int:
    """1 if they rise, -1 if they fall, 0 if neither."""
    highs = [(each.high, each.low) for each in points if each]
    steps = {(later > earlier) - (later < earlier) for earlier, later in pairwise(highs)}
    return steps.pop() if len(steps) == 1 else 0


def _points(match: re.Match[str]) -> Points:
    one = number(match["one"])
    if match["other"]:
        low, high = sorted((one, number(match["other"])))
        return Points(low, high, excludes_low=bool(match["above"]))
    if match["under"] or match["down"]:
        return Points(0, one, excludes_high=bool(match["under"]))
    return Points(one, 100 if match["up"] and match["percent"] else one)


def _without(text: str, match: re.Match[str]) -> str:
    before, after = text[: match.start()].rstrip(_EDGES), text[match.end() :].lstrip(_EDGES)
    return f"{before}\n{after}".strip()
