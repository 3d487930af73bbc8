"""How text looks, and whether it can be seen, by one rule for every format."""

import re
from dataclasses import dataclass

Rgb = tuple[int, int, int]
WHITE: Rgb = (255, 255, 255)
BLACK: Rgb = (0, 0, 0)

FAINTEST = 24
"""The difference, out of 255 in some channel, that text needs from what lies behind it. #EEE on white has 17."""
SMALLEST_POINTS = 3.5

_POINTS_IN = {"pt": 1.0, "px": 0.75, "in": 72.0, "cm": 72 / 2.54, "mm": 72 / 25.4, "pc": 12.0, "rem": 12.0, "": 0.75}
_LENGTH = re.compile(r"\s*([-+]?\d*\.?\d+)\s*([a-z%]*)", re.IGNORECASE)


@dataclass(frozen=True)
class TextStyle:
    colour: Rgb | None = None
    """None when the program picks one that shows."""
    background: Rgb | None = WHITE
    """None when it is not one known colour, as over a picture."""
    points: float = 12.0
    hidden: bool = False
    """Marked as not to be shown. It takes no room on the page."""
    transparent: bool = False
    level: int = 0
    """1 for a superscript and -1 for a subscript."""
    symbol_font: str = ""

    @property
    def is_tiny(self) -> bool:
        return self.points < SMALLEST_POINTS

    @property
    def blends_in(self) -> bool:
        if self.transparent or self.colour is None or self.background is None:
            return self.transparent
        return max(abs(a - b) for a, b in zip(self.colour, self.background, strict=True)) < FAINTEST


def hex_colour(text: str | None) -> Rgb | None:
    if not text or not re.fullmatch("#?[0-9a-fA-F]{6}", text):
        return None
    red, green, blue = bytes.fromhex(text.lstrip("#"))
    return red, green, blue


def points(length: str | None, whole: float = 12.0) -> float | None:
    """A length as CSS, VML and OpenDocument write it. Percentages and ems are of `whole`."""
    found = _LENGTH.match(length or "")
    unit = {**_POINTS_IN, "%": whole / 100, "em": whole}.get(found[2].lower()) if found else None
    return float(found[1]) * unit if found and unit is not None else None
