"""The text of a rubric's cells."""

import re

from aes_desk.exchange.rubrics.points import in_name
from aes_desk.exchange.rubrics.written import Points, WrittenCriterion, WrittenLevel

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
