"""The letters that a PDF page's glyphs stand for, and the words that they make.

PDFium reads the page, since it can also draw it to tell what is visible. None of pdfminer.six, pypdf and pdf_oxide
restores both accents and ligatures, and Poppler, which restores accents, is under the GPL.
"""

import ctypes
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import groupby
from math import atan2, degrees
from typing import Any

import numpy as np
from pypdfium2 import raw

from aes_desk.exchange.documents.notation import symbol_font, symbols
from aes_desk.exchange.documents.pdf.visibility import Box, PageVisibility
from aes_desk.exchange.files.content import join_surrogates
from aes_desk.languages.english.lexicon import look_up

_NO_LETTER = re.compile("[\0\x01\x03-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_ACCENTS = {accent: unicodedata.normalize("NFKD", accent)[-1] for accent in "´¨¸˜˘˙˚˝˛¯"}
_ACCENTS |= {"`": "\u0300", "^": "\u0302", "ˆ": "\u0302", "~": "\u0303", "ˇ": "\u030c", "ˉ": "\u0304"}
_ACCENTS |= {accent: accent for accent in _ACCENTS.values()}
_MOST_ACCENTS = 2_000
_LIGATURES = ("fi", "fl", "ff", "ffi", "ffl", "ti", "tt", "ft", "tf", "tti", "fj", "Th")
# Some programs give Calibri's ligatures the characters that have their glyphs' numbers.
_CALIBRI = {"Ɵ": "ti", "Ʃ": "tt", "ƫ": "tti", "ƞ": "tf", "Ō": "ft"}
_FIRST_STAND_IN = 0xF0000
_STAND_INS = "\U000f0000-\U000ffffd"
_UNKNOWN_SYMBOL = "\uf8ff"


@dataclass(frozen=True)
class Span:
    """A word, or the part of one that is drawn alike."""

    text: str
    box: Box
    first_box: Box
    origin: tuple[float, float]
    """Where its baseline starts."""
    points: float
    angle: int
    starts_word: bool
    is_artifact: bool
    index: int
    """Of its first character, in PDFium's order."""
    order: int
    """Of its text object, in the file's order."""


class UnmappedGlyphs:
    """Glyphs for which a font gives no letters. Each has a private character until all of its words are known."""

    def __init__(self) -> None:
        self._stand_ins: dict[tuple[str, object], str] = {}

    def stand_in(self, font: str, glyph: object) -> str:
        return self._stand_ins.setdefault((font, glyph), chr(_FIRST_STAND_IN + len(self._stand_ins) % 0xFFFE))

    def restored(self, text: str) -> tuple[dict[int, str], bool]:
        """For each, the ligature that makes English of its words; and whether any was in doubt."""
        fonts = {glyph: font for (font, _), glyph in self._stand_ins.items()}
        words = re.findall(f"(?:[^\\W\\d]|[{_STAND_INS}])+", text) if fonts else []
        found: dict[int, str] = {}
        in_doubt = False
        for glyph, _ in Counter(letter for word in words for letter in word if letter in fonts).most_common():
            own = [word.translate(found) for word in words if glyph in word][:50]
            if 2 * sum(re.search("[a-z]", word) is not None for word in own) <= len(own):
                found[ord(glyph)] = _UNKNOWN_SYMBOL
                continue
            taken = {letters for code, letters in found.items() if fonts[chr(code)] == fonts[glyph]}
            # Most fonts have only the first five, and no font has one twice.
            likely = set(_LIGATURES if taken & set(_LIGATURES[5:]) else _LIGATURES[:5]) - taken
            *_, second, best = sorted(_fit(own, glyph, ligature, ligature in likely) for ligature in _LIGATURES)
            found[ord(glyph)] = best[-1] if best[0] else "\ufffd"
            in_doubt |= best[:2] == second[:2] or 2 * best[0] <= len(own)
        return found, in_doubt


def _fit(words: list[str], glyph: str, ligature: str, is_likely: bool) -> tuple[int, bool, float, str]:
    """Better first by how many of the words the ligature completes, and last by how common they are."""
    rarities = [look_up(word.replace(glyph, ligature).lower()).rarity for word in words]
    return sum(rarity is not None for rarity in rarities), is_likely, -sum(filter(None, rarities)), ligature


class PageCharacters:
    def __init__(self, page: Any, text_page: Any, visibility: PageVisibility) -> None:
        self._text_page, self._visibility, indices = text_page, visibility, range(text_page.count_chars())
        # One entry for each of PDFium's characters, which its own text function does not promise.
        self._letters = [chr(min(raw.FPDFText_GetUnicode(text_page, at), 0x10FFFF)) for at in indices]
        self._objects = [raw.FPDFText_GetTextObject(text_page, at) for at in indices]
        drawn = page.get_objects(filter=[raw.FPDF_PAGEOBJ_TEXT])
        order = {_address(each.raw): at for at, each in enumerate(drawn)}
        self._order = [order.get(_address(each), -1) for each in self._objects]
        self._box = cache(partial(text_page.get_charbox, loose=True))
        self._fonts = {at: _font_name(each) for at, each in dict(zip(self._order, self._objects, strict=True)).items()}
        self.is_garbled = len(_NO_LETTER.findall("".join(self._letters))) > max(20, len(indices) / 10)

    def spans(self, unmapped: UnmappedGlyphs) -> Iterator[Span]:
        self._map_glyphs(unmapped)
        self._join_accents()
        # Word by word, since PDFium misses some line ends, and some programs put one after every word.
        starts_word = True
        written = [(at, part) for at, letter in enumerate(self._letters) for part in re.findall(r"\S+|\s", letter)]
        for (is_space, *_), run in groupby(written, lambda c: (c[1].isspace(), self._order[c[0]], self._rise(c[0]))):
            if not is_space:
                yield self._span([at for at, _ in run], starts_word)
            starts_word = is_space

    def _rise(self, at: int) -> float:
        """In ems, of a figure whose font has it ready raised or lowered, while it is said to stand on the line."""
        if not self._letters[at].isdecimal():
            return 0
        (_, y), (_, bottom, _, top) = self._origin(at), self._text_page.get_charbox(at)
        size = self._visibility.points(at) or 1
        if not 0 < (top - bottom) / size < 0.5 or self._angle(at):
            return 0
        return 0.35 if bottom - y > 0.2 * size else -0.15 * (bottom - y < -0.06 * size)

    def _origin(self, at: int) -> tuple[float, float]:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self._text_page, at, x, y)
        return x.value, y.value

    def _angle(self, at: int) -> int:
        matrix = raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self._text_page, at, matrix)
        return round(degrees(atan2(matrix.b, matrix.a))) % 360

    def _span(self, word: list[int], starts_word: bool) -> Span:
        first = word[0]
        (x, y), size, rise = self._origin(first), self._visibility.points(first), self._rise(first)
        a, b = self._box(first), self._box(word[-1])
        return Span(
            join_surrogates("".join(self._letters[at] for at in word)).strip(),
            box=(min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])),
            first_box=a,
            origin=(x, y + rise * size),
            points=0.7 * size if rise else size,
            angle=self._angle(first),
            starts_word=starts_word,
            is_artifact=_is_artifact(self._objects[first]),
            index=first,
            order=self._order[first],
        )

    def _map_glyphs(self, unmapped: UnmappedGlyphs) -> None:
        """For a glyph without letters PDFium gives its code, which may look like any character."""
        letters, fonts = self._letters, [self._fonts[order] for order in self._order]
        failed = {at for at in range(len(letters)) if raw.FPDFText_HasUnicodeMapError(self._text_page, at) == 1}
        # A font that maps nothing mostly uses the codes of ASCII.
        failures, uses = Counter(fonts[at] for at in failed), Counter(fonts)
        failed = {at for at in failed if 2 * failures[fonts[at]] < uses[fonts[at]] or letters[at] < " "}
        for at, (letter, font) in enumerate(zip(letters, fonts, strict=True)):
            if raw.FPDFText_IsHyphen(self._text_page, at) == 1:
                letters[at] = "- "  # It stands for the end of its line too.
            elif (kind := symbol_font(font)) not in ("", "symbol") or not (
                letter < "\uf000" or symbols(letter, kind) == letter
            ):
                letters[at] = symbols(letter, kind)
            elif at in failed or _NO_LETTER.match(letter):
                # PDFium keeps only the first of two spaces, and takes the code 32 for one.
                hides_space = letter == " " and self._gap(at, at + 1) > 0.15
                letters[at] = (
                    unmapped.stand_in(font, letter if at in failed and letter != "\0" else self._shape(at))
                    + " " * hides_space
                )
            elif letter in _CALIBRI and "Calibri" in font and (letter != "Ō" or letters[at - 1].islower()):
                letters[at] = _CALIBRI[letter]
            elif letters[at - 1] == " " and letter.islower() and self._follows_dropped_glyph(at, bool(failed)):
                letters[at] = unmapped.stand_in(font, " ") + letter

    def _follows_dropped_glyph(self, at: int, is_likely: bool) -> bool:
        before = at - 1 - (is_likely and raw.FPDFText_IsGenerated(self._text_page, at - 1) == 1)
        if before < 0 or self._order[before] != self._order[at] or not 0.4 < self._gap(before, at) < 1.5:
            return False
        _, bottom, _, top = self._text_page.get_charbox(at)
        return self._visibility.has_marks((self._box(before)[2] + 1, bottom, self._box(at)[0] - 2, top))

    def _shape(self, at: int) -> tuple[float, float]:
        """Tells apart the glyphs that are all mapped to nothing."""
        left, bottom, right, top = self._text_page.get_charbox(at)
        size = self._visibility.points(at) or 1
        return round((right - left) / size, 3), round((top - bottom) / size, 3)

    def _gap(self, before: int, after: int) -> float:
        """In ems."""
        if after >= len(self._letters):
            return 0
        return float(self._box(after)[0] - self._box(before)[2]) / (self._visibility.points(before) or 1)

    def _join_accents(self) -> None:
        """An accent that is drawn over a letter belongs to it, whenever it was drawn."""
        letters = self._letters
        accents = [at for at, letter in enumerate(letters) if letter in _ACCENTS][:_MOST_ACCENTS]
        bases = [at for at, letter in enumerate(letters) if accents and letter.isalpha() and letter not in _ACCENTS]
        boxes = np.array([self._box(at) for at in bases]).reshape(-1, 2, 2)
        for at in accents if bases else ():
            middle = np.reshape(self._text_page.get_charbox(at), (2, 2)).mean(axis=0)
            # As shares of each letter's width and height, from its middle. A capital's accent stands above its box.
            across, up = ((middle - boxes.mean(axis=1)) / (np.ptp(boxes, axis=1) + 1e-6)).T
            distances = np.where((abs(across) < 0.45) & (up > -0.55) & (up < 0.65), abs(across) + abs(up - 0.2), 9)
            if distances.min() < 9:
                base = bases[distances.argmin()]
                letters[base] = letters[base].replace("ı", "i").replace("ȷ", "j") + _ACCENTS[letters[at]]
                self._remove(at)

    def _remove(self, at: int) -> None:
        """With the spaces that PDFium put round it, unless the letters on either side are apart."""
        before, after, letters = at - 1, at + 1, self._letters
        while before >= 0 and (not letters[before] or raw.FPDFText_IsGenerated(self._text_page, before) == 1):
            before -= 1
        while raw.FPDFText_IsGenerated(self._text_page, after) == 1:
            after += 1
        is_apart = before >= 0 and not -1 < self._gap(before, after) < 0.12
        letters[before + 1 : after] = [" " * is_apart, *[""] * (after - before - 2)]


def _address(pointer: Any) -> int | None:
    return ctypes.cast(pointer, ctypes.c_void_p).value


def _font_name(drawn: Any) -> str:
    name = ctypes.create_string_buffer(128)
    raw.FPDFFont_GetBaseFontName(raw.FPDFTextObj_GetFont(drawn), name, len(name))
    return name.value.decode("latin-1")


def _is_artifact(drawn: Any) -> bool:
    """A tagged PDF marks what is no part of the document's content."""
    for index in range(raw.FPDFPageObj_CountMarks(drawn)):
        name, length = (raw.FPDF_WCHAR * 16)(), ctypes.c_ulong()
        raw.FPDFPageObjMark_GetName(raw.FPDFPageObj_GetMark(drawn, index), name, ctypes.sizeof(name), length)
        if bytes(name).decode("utf-16-le", "replace").rstrip("\0") == "Artifact":
            return True
    return False
