"""The fonts of a printed page. They come with the program, so that a name prints the same on every machine."""

import unicodedata
from collections.abc import Collection
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from fontTools.ttLib import TTFont, TTLibError

from aes_desk.support.folders import RESOURCES

_UNDRAWN = ("Cc", "Cf", "Zs", "Zl", "Zp")


@cache
def bundled_fonts() -> tuple[Path, ...]:
    """Noto Sans for many scripts, one font for Chinese, Japanese and Korean, and matplotlib's DejaVu for symbols."""
    matplotlib = find_spec("matplotlib")
    assert matplotlib is not None and matplotlib.origin is not None
    symbols = Path(matplotlib.origin).parent / "mpl-data" / "fonts" / "ttf" / "DejaVuSans.ttf"
    return (*sorted((RESOURCES / "fonts").glob("*.tt[fc]"), key=lambda path: path.name), symbols)


def fonts_for(characters: Collection[str]) -> tuple[tuple[Path, ...], set[str]]:
    """The bundled fonts and any of the system's that these characters need, and the characters that none has."""
    missing = {character for character in characters if _is_drawn(character)}
    fonts = list(bundled_fonts())
    for font in fonts:
        missing = missing and missing - _characters_of(font)
    for font in system_fonts() if missing else ():
        if found := missing and missing & _characters_of(font):
            fonts.append(font)
            missing -= found
    return tuple(fonts), missing


def stand_in(character: str) -> str:
    """What is printed for a character that no font has: its plain form, an emoji's name, or else its number."""
    name, plain = unicodedata.name(character, ""), unicodedata.normalize("NFKC", character)
    if name.startswith("EMOJI MODIFIER"):
        return ""
    if name.startswith("REGIONAL INDICATOR"):
        return name[-1]  # A flag is the two letters of its country.
    if plain != character and plain.isascii():
        return plain
    return f"[{name.lower()}]" if unicodedata.category(character) == "So" else f"[U+{ord(character):04X}]"


@cache
def system_fonts() -> tuple[Path, ...]:
    from matplotlib.font_manager import findSystemFonts

    # The Last Resort font has a box for every character.
    return tuple(sorted(Path(name) for name in findSystemFonts() if "lastresort" not in name.lower()))


def _is_drawn(character: str) -> bool:
    selects_variant = unicodedata.name(character, "").startswith("VARIATION SELECTOR")
    return unicodedata.category(character) not in _UNDRAWN and not selects_variant


@cache
def _characters_of(path: Path) -> frozenset[str]:
    try:
        with TTFont(path, fontNumber=0, lazy=True) as font:
            return frozenset(map(chr, font.getBestCmap() or ()))
    except (OSError, TTLibError):
        return frozenset()
