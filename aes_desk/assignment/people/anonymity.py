"""Keeps a student's name out of sight while their essay is read."""

import re

from aes_desk.text.tokens import NAME_WORD, name_in_heading

_MASK = "•"
_NAME_FIELD = re.compile(r"^(?:student name|student|name) ?: *(.{1,60})$", re.IGNORECASE | re.MULTILINE)
_SHORT_LINE = re.compile(r"^.{1,120}$", re.MULTILINE)


def masked(text: str, name: str) -> str:
    """Covers the name in a heading or signature letter for letter, so that highlights stay where they are."""

    def cover_field(field: re.Match[str]) -> str:
        return field[0].removesuffix(field[1]) + _MASK * len(field[1])

    def cover_name(line: re.Match[str]) -> str:
        found = name_in_heading(line[0], name)
        return NAME_WORD.sub(lambda word: _MASK * len(word[0]) if word[0].casefold() in found else word[0], line[0])

    return _SHORT_LINE.sub(cover_name, _NAME_FIELD.sub(cover_field, text))
