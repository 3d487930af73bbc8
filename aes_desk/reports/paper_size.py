"""The size of a printed page."""

from enum import StrEnum
from typing import Self

_LETTER_COUNTRIES = ("US", "CA", "MX", "PH", "United States", "Canada", "Mexico", "Philippines")


class PaperSize(StrEnum):
    """The values are Typst's."""

    A4 = "a4"
    LETTER = "us-letter"

    @classmethod
    def for_locale(cls, name: str) -> Self:
        """`name` is such as en_US or, on Windows, English_United States."""
        return cls(cls.LETTER if name.rpartition("_")[2] in _LETTER_COUNTRIES else cls.A4)
