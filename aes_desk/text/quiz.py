"""A student's quiz is one text, with each answer under the heading of its question."""

import re
from collections.abc import Iterable
from functools import lru_cache

from aes_desk.support.errors import InputError
from aes_desk.text.analysed import Extent

# An imported text never has a no-break space, so no student can write a heading.
_HEADING = re.compile("^Question\xa0\\d+$", re.MULTILINE)
_PART = re.compile(r"^[ \t#*]*(?:question|q) ?(\d+)\b[ \t:.)*]*", re.IGNORECASE | re.MULTILINE)


def quiz_text(answers: Iterable[str]) -> str:
    parts = ((f"Question\xa0{number}", answer.replace("\xa0", " ")) for number, answer in enumerate(answers, 1))
    return "\n\n".join(part for pair in parts for part in pair if part)


@lru_cache(maxsize=4096)
def answer_places(text: str) -> tuple[Extent, ...]:
    """One for each question, and none in an essay. That of a blank answer is empty."""
    headings = heading_places(text)
    ends = [heading.start - 2 for heading in headings[1:]] + [len(text)]
    return tuple(Extent(min(heading.end + 2, end), end) for heading, end in zip(headings, ends, strict=False))


def answers_in(text: str) -> list[str]:
    return [text[start:end] for start, end in answer_places(text)]


def in_place(text: str, question: int) -> str:
    """One answer, with line breaks for all that comes before it, so that its marks fit the whole text."""
    start, end = answer_places(text)[question]
    return "\n" * start + text[start:end] if start < end else ""


def heading_places(text: str) -> list[Extent]:
    return [Extent(*heading.span()) for heading in _HEADING.finditer(text)] if "\xa0" in text else []


def without_headings(text: str) -> str:
    return _HEADING.sub(lambda heading: "\n" * len(heading[0]), text) if "\xa0" in text else text


def is_blank(text: str) -> bool:
    return not without_headings(text).strip()


def preview_of(text: str) -> str:
    """For a list: a quiz's answers on one line, and an essay as it is."""
    return " · ".join(answer or "–" for answer in answers_in(text)) or text


def by_question(text: str, count: int, where: str) -> dict[int, str]:
    """The parts of a teacher's document, each of which starts "Question 2" or "Q2", by the question's index."""
    _, *parts = _PART.split(text)
    numbers = list(map(int, parts[::2]))
    if not numbers or len(set(numbers)) < len(numbers) or not all(0 < number <= count for number in numbers):
        raise InputError(
            f"{where}: start each question’s part with its number, from “Question 1” to “Question {count}”."
        )
    return {number - 1: part.strip() for number, part in zip(numbers, parts[1::2], strict=True)}
