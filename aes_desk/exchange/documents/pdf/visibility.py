"""What can be seen on a PDF page. The page is drawn, since text can be covered, clipped or switched off."""

import ctypes
from enum import Enum, auto
from math import hypot
from typing import Any

import numpy as np
from pypdfium2 import raw

from aes_desk.exchange.documents.style import FAINTEST, SMALLEST_POINTS

Box = tuple[float, float, float, float]
"""Left, bottom, right and top, in points."""

_MOST_PIXELS_ALONG = 1_200
_UNPAINTED = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
_FILLED = (raw.FPDF_TEXTRENDERMODE_FILL, raw.FPDF_TEXTRENDERMODE_FILL_CLIP)
_SCAN_SHARE = 0.25


class Visibility(Enum):
    VISIBLE = auto()
    INVISIBLE = auto()
    RECOGNISED = auto()
    """Laid unseen on a scan by text recognition, it stands for the writing in the picture."""


class PageVisibility:
    def __init__(self, page: Any, text_page: Any) -> None:
        self._text_page = text_page
        page.set_rotation(0)  # Boxes are given before the page is turned.
        self.bounds: Box = page.get_bbox()
        self.pictures = [_placed(picture) for picture in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE])]
        paths = map(_placed, page.get_objects(filter=[raw.FPDF_PAGEOBJ_PATH]))
        self.bars = [box for box in paths if min(sides := (box[2] - box[0], box[3] - box[1])) < 2.5 < max(sides)][:200]
        """Thin rules, as in a fraction."""
        self._scans = [box for box in self.pictures if area(box) > _SCAN_SHARE * area(self.bounds)]
        self._scale = min(1.0, _MOST_PIXELS_ALONG / max(page.get_size()))
        self._pixels = np.zeros((0, 0, 3), dtype=np.uint8)
        if text_page.count_chars():
            drawn = page.render(self._scale, draw_annots=False, may_draw_forms=False, rev_byteorder=True)
            self._pixels = drawn.to_numpy()[:, :, :3].copy()

    def points(self, character: int) -> float:
        matrix = raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self._text_page, character, matrix)
        stated = abs(raw.FPDFText_GetFontSize(self._text_page, character)) * hypot(matrix.c, matrix.d)
        if stated >= SMALLEST_POINTS:
            return float(stated)
        # A Type 3 font has its own units, so its stated size says nothing.
        left, bottom, right, top = self._text_page.get_charbox(character, loose=True)
        drawn = max(right - left, top - bottom)
        return float(drawn if drawn > 3 * stated else stated)

    def of(self, character: int, text: str, box: Box) -> Visibility:
        """Of letters that are drawn alike, and start at this character."""
        mode = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(self._text_page, character))
        *colour, opacity = self._fill(character)
        patch = self._patch(box).reshape(-1, 3)
        # A font that this computer lacks draws nothing, so only Latin letters and digits must leave a trace.
        must_show = any(letter.isascii() and letter.isalnum() for letter in text)
        unpainted = mode in _UNPAINTED or (mode in _FILLED and opacity < FAINTEST)
        blank = not patch.size or (must_show and bool(np.ptp(patch, axis=0).max() < FAINTEST / 2))
        if (unpainted or blank) and any(holds(scan, box) for scan in self._scans):
            return Visibility.RECOGNISED
        if unpainted or blank or self.points(character) < SMALLEST_POINTS:
            return Visibility.INVISIBLE
        # White letters laid across other writing leave no blank patch, but most of it is still their colour.
        lost = mode in _FILLED and (np.abs(patch - colour).max(axis=1) < FAINTEST).mean() > 0.5
        on_paper = min(colour) > 255 - FAINTEST and not any(holds(picture, box) for picture in self.pictures)
        return Visibility.INVISIBLE if lost and on_paper else Visibility.VISIBLE

    def has_marks(self, box: Box) -> bool:
        """Whether more than a level line is drawn there."""
        patch = self._patch(box)
        on_picture = any(holds(picture, box) for picture in self.pictures)
        return bool(patch.size and not on_picture and np.ptp(patch, axis=1).max() > 3 * FAINTEST)

    def _fill(self, character: int) -> list[int]:
        levels = [ctypes.c_uint(level) for level in (0, 0, 0, 255)]
        raw.FPDFText_GetFillColor(self._text_page, character, *levels)
        return [level.value for level in levels]

    def _patch(self, box: Box) -> np.ndarray:
        left, _, _, top = self.bounds
        rows = [max(0, round((top - y) * self._scale)) for y in (box[3], box[1])]
        columns = [max(0, round((x - left) * self._scale)) for x in (box[0], box[2])]
        return self._pixels[rows[0] : rows[1] + 1, columns[0] : columns[1] + 1].astype(np.int16)


def area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def holds(outer: Box, inner: Box) -> bool:
    """Whether the middle of one lies in the other."""
    return outer[0] <= (inner[0] + inner[2]) / 2 <= outer[2] and outer[1] <= (inner[1] + inner[3]) / 2 <= outer[3]


def _placed(drawn: Any) -> Box:
    box, holder = drawn.get_bounds(), drawn.container
    while holder is not None:
        box, holder = holder.get_matrix().on_rect(*box), holder.container
    return box
