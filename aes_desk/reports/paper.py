"""Text, tables and charts flowing down A4 pages."""

import io
import logging
import warnings
from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

from aes_desk.reports.plots.colours import LIGHT
from aes_desk.support.progress import Progress

# Lengths are in points, measured down from the top of the page and right from the left margin.
_PAGE_WIDTH, _PAGE_HEIGHT, _MARGIN = 595.0, 842.0, 50.0
WIDTH = _PAGE_WIDTH - 2 * _MARGIN
INK, MUTED, PANEL = "#1c2233", LIGHT.text, "#f2f4fa"
_LEADING = 1.45
# Matplotlib's own font has Latin, Greek, Cyrillic, Arabic and Hebrew; the system's fonts fill in for other scripts.
_FALLBACKS = (
    "Segoe UI", "Segoe UI Symbol", "Microsoft YaHei", "Malgun Gothic", "Nirmala UI", "Arial Unicode MS",
    "Noto Sans CJK JP", "Droid Sans Fallback", "Noto Sans Devanagari", "Noto Sans Thai", "Symbola",
)  # fmt: skip

# A character that no font has is drawn as a box, where the reader sees it; the warning would add nothing.
warnings.filterwarnings("ignore", r"Glyph \d+ .* missing from font", UserWarning)
# Nor does it matter that a fallback font has no bold.
logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)


class Paper:
    def __init__(self, footer: str) -> None:
        installed = set(fontManager.get_font_names())
        self._fonts = ["DejaVu Sans", *(name for name in _FALLBACKS if name in installed)]
        self._footer = footer
        self.pages: list[Figure] = []
        self.top = _MARGIN
        self.new_page()

    def new_page(self) -> None:
        self.pages.append(Figure(figsize=(_PAGE_WIDTH / 72, _PAGE_HEIGHT / 72)))
        self.top = _MARGIN

    def reserve(self, height: float) -> None:
        """Turn the page unless this much still fits."""
        if self.top + height > _PAGE_HEIGHT - _MARGIN - 6:
            self.new_page()

    def write(self, left: float, top: float, text: str, size: float, colour: str = INK, **style: Any) -> None:
        """One line, outside the flow."""
        self.pages[-1].text(*_at(left, top + size), text, size=size, color=colour, **style)

    def box(self, left: float, top: float, width: float, height: float, colour: str) -> None:
        corner, size = _at(left, top + height), (width / _PAGE_WIDTH, height / _PAGE_HEIGHT)
        self.pages[-1].add_artist(Rectangle(corner, *size, facecolor=colour, linewidth=0, zorder=-1))

    def paragraph(
        self, text: str, size: float = 9, colour: str = INK, weight: str = "normal", after: float = 6
    ) -> None:
        for line in self.wrapped(text, size, WIDTH, weight):
            self.reserve(size * _LEADING)
            self.write(0, self.top, line, size, colour, weight=weight)
            self.top += size * _LEADING
        self.top += after

    def heading(self, text: str) -> None:
        self.top += 12
        self.reserve(70)
        self.paragraph(text, 11, LIGHT.first, "bold", after=4)

    def callout(self, text: str, colour: str) -> None:
        lines = self.wrapped(text, 9.5, WIDTH - 28)
        height = len(lines) * 9.5 * _LEADING + 16
        self.reserve(height)
        self.box(0, self.top, WIDTH, height, PANEL)
        self.box(0, self.top, 3, height, colour)
        for number, line in enumerate(lines):
            self.write(15, self.top + 9 + number * 9.5 * _LEADING, line, 9.5)
        self.top += height + 10

    def table(self, rows: Sequence[Sequence[str]], shares: Sequence[float], size: float = 8.5) -> None:
        """The first row is the header; `shares` divide the width."""
        widths = [WIDTH * share / sum(shares) for share in shares]
        for number, row in enumerate(rows):
            cells = [self.wrapped(cell, size, width - 8) for cell, width in zip(row, widths, strict=True)]
            height = max(map(len, cells)) * size * _LEADING + 8
            self.reserve(height)
            for column, lines in enumerate(cells):
                for down, line in enumerate(lines):
                    top = self.top + 4.5 + down * size * _LEADING
                    self.write(sum(widths[:column]), top, line, size, INK if number else MUTED)
            self.top += height
            self.box(0, self.top, WIDTH, 0.6, LIGHT.grid)
        self.top += 9

    def axes(self, left: float, top: float, width: float, height: float) -> Axes:
        return self.pages[-1].add_axes((*_at(left, top + height), width / _PAGE_WIDTH, height / _PAGE_HEIGHT))

    def wrapped(self, text: str, size: float, width: float, weight: str = "normal") -> list[str]:
        """Lines that fit, broken at spaces where there are any."""
        font = FontProperties(family=self._fonts, weight=weight, size=size)

        def fits(line: str) -> bool:
            return bool(text_to_path.get_text_width_height_descent(line, font, ismath=False)[0] <= width)

        lines = [""]
        for word in text.split():
            if fits(longer := f"{lines[-1]} {word}".lstrip()):
                lines[-1] = longer
            elif fits(word):
                lines.append(word)
            else:
                for character in f" {word}" if lines[-1] else word:
                    lines[-1:] = [lines[-1] + character] if fits(lines[-1] + character) else [lines[-1], character]
        return lines

    def pdf(self, title: str, progress: Progress) -> bytes:
        output = io.BytesIO()
        with PdfPages(output, metadata={"Title": title, "Creator": "AES Desk"}) as document:
            for number, page in enumerate(self.pages, 1):
                progress("Writing the report", number - 1, len(self.pages))
                style: dict[str, Any] = {"size": 7.5, "color": MUTED}
                page.text(*_at(0, _PAGE_HEIGHT - 28), self._footer, **style)
                page.text(*_at(WIDTH, _PAGE_HEIGHT - 28), f"Page {number} of {len(self.pages)}", ha="right", **style)
                for text in page.findobj(Text):
                    text.set(fontfamily=self._fonts, parse_math=False)
                document.savefig(page)
        return output.getvalue()


def _at(left: float, top: float) -> tuple[float, float]:
    return ((_MARGIN + left) / _PAGE_WIDTH, 1 - top / _PAGE_HEIGHT)
