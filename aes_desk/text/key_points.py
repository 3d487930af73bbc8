"""Key points as a teacher types or pastes them."""

import re
from collections.abc import Iterable

from aes_desk.support.errors import LimitError
from aes_desk.text.analysed import sentences
from aes_desk.text.tokens import WORD, fold
from aes_desk.values.essays import KeyPoint

MAX_KEY_POINTS = 40

_BULLET = re.compile(r"\s*(?:[•●○◦▪·]|[*–—-](?!\d)|\(?(?:\d{1,2}|[a-z])[.)](?=\s))\s*")
_MARKS = re.compile(r"\s*[(\[](\d+(?:[.,]\d+)?) ?(?:marks?|points?|pts?)[)\]]\s*$", re.IGNORECASE)


def listed_points(text: str) -> tuple[KeyPoint, ...]:
    """One a line. A bullet or number is dropped, and "(2 marks)" at the end gives its marks."""
    return distinct(map(_point, _lines(text)))


def points_of(model_answer: str) -> tuple[KeyPoint, ...]:
    """One for each sentence, or for each part of one between semicolons."""
    parts = (part for line in _lines(model_answer) for sentence in sentences(line) for part in sentence.split(";"))
    return distinct(map(_point, parts))


def distinct(points: Iterable[KeyPoint]) -> tuple[KeyPoint, ...]:
    found = {point.text: point for point in points if WORD.search(point.text)}
    if len(found) > MAX_KEY_POINTS:
        raise LimitError(f"There are {len(found)} key points, and the most is {MAX_KEY_POINTS}. Keep the main ones.")
    return tuple(found.values())


def _lines(text: str) -> list[str]:
    """A line that ends in a colon only introduces the others."""
    lines = (line[bullet.end() :] if (bullet := _BULLET.match(line)) else line for line in text.splitlines())
    return [line for line in lines if not line.rstrip().endswith(":")]


def _point(text: str) -> KeyPoint:
    if marks := _MARKS.search(text):
        return KeyPoint(fold(text[: marks.start()]), float(marks[1].replace(",", ".")))
    return KeyPoint(fold(text))
