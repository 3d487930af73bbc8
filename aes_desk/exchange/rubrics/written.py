"""A rubric in its own terms, before its levels are laid on scales: its headings, wording, points and weights."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from itertools import combinations, pairwise

Grid = list[list[str]]


class LevelsRun(StrEnum):
    ACROSS = "across"
    DOWN = "down"


class Best(StrEnum):
    FIRST = "first"
    LAST = "last"


@dataclass(frozen=True)
class RubricSheet:
    """One table that may be a rubric."""

    title: str
    grid: Grid
    doubt: str = ""
    """Of its file's encoding."""


@dataclass(frozen=True)
class Points:
    low: float
    high: float
    excludes_low: bool = False
    excludes_high: bool = False


@dataclass(frozen=True)
class WrittenLevel:
    name: str = ""
    points: Points | None = None
    descriptor: str = ""


@dataclass
class WrittenCriterion:
    name: str
    levels: list[WrittenLevel] = field(default_factory=list)
    """In the order in which they stand."""
    summary: str = ""
    weight: float | None = None
    maximum: float | None = None
    """What its best level is worth in the total."""


class Heading(Enum):
    """What a column holds, if not one level."""

    NAME = (
        r"criteri(a|on|as|ons)( ?name)?|categor(y|ies)|traits?|dimensions?|domains?|skills?|strands?|components?|"
        r"elements?|areas?|aspects?|(assessment|grading|scoring) (criteri(a|on)|objectives?)"
    )
    LEVEL = r"(performance |achievement |rating )?(levels?|ratings?|bands?|grades?)( name)?|label|scale"
    POINTS = r"(max(imum)?\.? |possible |total )?(points?|pts\.?|marks?)( possible| available| value)?|max|out of|value"
    SCORE = r"(your |student |teacher |self )?(scores?|total)|(points|pts\.?|marks?) (earned|awarded|given)"
    WEIGHT = r"weight(ing|s)?( ?\(?%\)?)?|multiplier|%|percent(age)?|% of \w+"
    DESCRIPTION = r"(\w+ )?(descriptions?|descriptors?)|details|standards?|expectations?|definition|what .*"
    ASIDE = r"(\w+ )?(comments?|notes?|remarks|feedback)|#|no\.?"


# From the worst to the best. "Does not meet" and "partially proficient" must be tried before the words that they hold.
_RANKS = (
    (0, r"missing|absent|no (evidence|marks|credit|attempt)|not (evident|submitted|attempted|present)|off.topic"),
    (1, r"(far|well) below|\b(not|no)\b|un(satisfactory|acceptable)|in(adequate|sufficient|complete)|poor|fail|^[fe]$"),
    (2, r"begin|novice|minimal|weak|below|limited|emerg|needs|^d[-+]?$|^low$"),
    (3, r"developing|approach|partial|nearly|almost|basic|fair|apprentice|progress|towards|^c[-+]?$|^medium$"),
    (7, r"exceed|exemplary|excel|outstanding|advanced|distin|superior|exception|expert\b|master|^a[-+]?$|^high$|full "),
    (6, r"very good|strong|accomplished|above|highly"),
    (5, r"proficient|meet|\bmet\b|good|secure|skilled|merit|^b[-+]?$"),
    (4, r"adequate|satisfactory|acceptable|competent|average|\bpass\b"),
)
_TOTAL = re.compile(r"(grand |overall |final |sub)?(total|sum)\b.*|(final )?(score|grade|mark)\W*", re.I)


def heading_of(cell: str) -> Heading | None:
    words = " ".join(cell[:60].partition("\n")[0].casefold().replace("_", " ").split()).rstrip(":")
    return next((heading for heading in Heading if re.fullmatch(heading.value, words)), None)


def rank_of(name: str) -> int | None:
    """How good a level of this name usually is."""
    words = " ".join(name.casefold().split())
    return next((rank for rank, pattern in _RANKS if re.search(rf"(?<![a-z])(?:{pattern})", words)), None)


def direction_of_names(names: Sequence[str]) -> int:
    """1 if they rise, -1 if they fall. One pair in four may disagree, since schools rank words differently."""
    ranks = [rank for name in names if (rank := rank_of(name)) is not None]
    steps = [(later > earlier) - (later < earlier) for earlier, later in combinations(ranks, 2)]
    rising, falling = steps.count(1), steps.count(-1)
    return 1 if rising and rising >= 3 * falling else -1 if falling and falling >= 3 * rising else 0


def is_total(name: str) -> bool:
    """Or the room for comments, which is no criterion either."""
    return heading_of(name) is Heading.ASIDE or bool(_TOTAL.fullmatch(" ".join(name.split())))


def is_blank(cell: str) -> bool:
    return cell.strip("-–— ").casefold() in ("", "n/a")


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


_BULLET = re.compile(r"^(?:[•◦▪●○■□☐·*✓]\s*|[-–] )")
_MOST_NAME_WORDS, _MOST_LEVEL_WORDS = 6, 4


def is_short(text: str) -> bool:
    """As a name is, and a descriptor seldom."""
    return len(text.split(maxsplit=_MOST_NAME_WORDS)) <= _MOST_NAME_WORDS


def one_line(text: str) -> str:
    """A list's items are parted by semicolons; a line that was only wrapped is joined."""
    joined = ""
    for line in filter(None, map(str.strip, text.splitlines())):
        item = " ".join(_BULLET.sub("", line).split())
        runs_on = not joined or joined[-1] in ".;:,!?" or (line[0].islower() and not _BULLET.match(line))
        joined += (" " if runs_on else "; ") + item
    return joined.strip()


def criterion_named(cell: str) -> WrittenCriterion:
    """From a cell such as "1. Thesis (20%)", which may go on to say what the criterion is about."""
    text, weight, maximum = in_name(cell)
    name, _, summary = re.sub(r"^\d{1,2}[.)]\s+", "", text).partition("\n")
    if not is_short(name) and (parts := re.fullmatch(r"(.+?)(?::| [-–—]) (.+)", name)) and is_short(parts[1]):
        name, summary = parts[1], f"{parts[2]}\n{summary}"
    return WrittenCriterion(" ".join(name.split()).rstrip(":"), [], one_line(summary), weight, maximum)


def is_level_name(text: str) -> bool:
    return len(text.split()) <= _MOST_LEVEL_WORDS and not text.endswith(".") and not _BULLET.match(text)


def level_described(points: Points | None, text: str) -> WrittenLevel:
    """A short first line is the level's name."""
    name, _, rest = text.partition("\n")
    if rest and is_level_name(name):
        return WrittenLevel(name.rstrip(":"), points, one_line(rest))
    return WrittenLevel("", points, one_line(text))
