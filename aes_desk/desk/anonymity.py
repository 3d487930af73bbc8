"""Keeps a student's name out of sight while their essay is read."""

import re
from itertools import permutations

_MASK = "•"
_HEADING_WORDS = 12
_NAME_FIELD = re.compile(r"^(?:student name|student|name) ?: *([^\n]{1,60})$", re.IGNORECASE | re.MULTILINE)
_LINE = re.compile(r"^.{1,120}$", re.MULTILINE)
_WORD = re.compile(r"[^\W_]+")


def masked(text: str, name: str) -> str:
    """Covers a heading or signature letter for letter, so that highlights stay where they are.

    Inside a sentence the same words may be ordinary ones, as in "Will Young", and so are left.
    """
    name_words = set(_WORD.findall(name.casefold()))

    def cover_field(field: re.Match[str]) -> str:
        return field[0].removesuffix(field[1]) + _MASK * len(field[1])

    def cover_name(line: re.Match[str]) -> str:
        words = _WORD.findall(line[0].casefold())
        found = _name_among(words, name_words) if len(words) <= _HEADING_WORDS else set()
        if line[0].endswith((".", "!", "?")) and set(words) != found:
            return line[0]
        return _WORD.sub(lambda word: _MASK * len(word[0]) if word[0].casefold() in found else word[0], line[0])

    return _LINE.sub(cover_name, _NAME_FIELD.sub(cover_field, text))


def _name_among(words: list[str], name_words: set[str]) -> set[str]:
    if name_words <= set(words):
        return name_words
    # Canvas runs a student's names together in the names of its files.
    return next((set(pair) for pair in permutations(words, 2) if {"".join(pair)} == name_words), set())
