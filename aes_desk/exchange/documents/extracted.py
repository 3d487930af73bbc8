"""What a format's reader gathers: the text that prints, its tables, and what the teacher must be told of the rest."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import NamedTuple

from aes_desk.exchange.documents.notation import APART, scripted, symbols
from aes_desk.exchange.documents.style import TextStyle
from aes_desk.languages.known import placeholder_cause
from aes_desk.support.messages import counted
from aes_desk.text.normalise import ends_sentence

# The symbols of some one font. At the start of a line they are bullets.
_PRIVATE_USE = re.compile("[\ue000-\uf8ff]")
_LOST_SYMBOL = re.compile("[^\\s\ue000-\uf8ff][^\\S\n]*[\ue000-\uf8ff]")
_PLAIN = TextStyle()
_BREAK = ("\n\n", 0)

EMBEDDED_UNREAD = "A file embedded in it could not be read, so the essay may be incomplete."
EQUATION_UNREAD = "An equation in it could not be read."


class ExtractedText:
    def __init__(self, text: str = "") -> None:
        self.pictures: list[float | None] = []
        """The area of each in square points, if the file gives it."""
        self.unread: list[str] = []
        """A sentence for each part that could not be read."""
        self._pieces = [(symbols(text, ""), 0)]
        """Each with its level above or below the line."""
        self._boxes: list[tuple[str, int]] = []
        self._unseen: list[str] = []

    @property
    def text(self) -> str:
        text = re.sub(f"(?<=\\w)[\u2061{APART}]+(?=\\w)", " ", _PRIVATE_USE.sub("", self._joined()))
        return re.sub(f"[\u2061-{APART}]", "", text)

    @property
    def has_lost_symbols(self) -> bool:
        return _LOST_SYMBOL.search(self._joined()) is not None

    def _joined(self) -> str:
        """One superscript may be stored as several runs."""
        stretches = [""]
        for level, pieces in groupby([*self._pieces, _BREAK, *self._boxes], lambda piece: piece[1]):
            text = "".join(text for text, _ in pieces)
            stretches.append(scripted(text, level, stretches[-1][-9:]) if level else text)
        return "".join(stretches)

    @property
    def unseen_words(self) -> int:
        """Those that are on the page, but too faint or too small to see."""
        return len(re.findall(r"\w+", "".join(self._unseen)))

    def add(self, text: str, style: TextStyle = _PLAIN) -> None:
        if style.hidden or not text:
            return
        if style.blends_in or style.is_tiny:
            self._unseen.append(text)
            # A white letter leaves a gap, and a tiny one does not.
            text = " " if not style.is_tiny or re.search(r"\s", text) else ""
        elif self._unseen and self._unseen[-1] != " ":
            self._unseen.append(" ")
        self._pieces.append((symbols(text, style.symbol_font), style.level))

    def end_paragraph(self) -> None:
        self._pieces += [_BREAK, *self._boxes]
        self._unseen.append(" ")
        self._boxes = []

    @contextmanager
    def box(self) -> Iterator[None]:
        """What is added within follows the present paragraph, so that it cuts no sentence."""
        around = self._pieces, self._boxes
        self._pieces, self._boxes = [], []
        yield
        self.end_paragraph()
        inner, (self._pieces, self._boxes) = self._pieces, around
        self._boxes += inner

    def capture(self, read: Callable[[], None]) -> str:
        """What `read` adds, in place of adding it."""
        start = len(self._pieces)
        read()
        added, self._pieces[start:] = self._pieces[start:], []
        return "".join(text for text, _ in added)

    def include(self, other: "ExtractedText") -> None:
        self.end_paragraph()
        self._pieces.append((other._joined(), 0))
        self._unseen += other._unseen
        self.pictures += other.pictures
        self.unread += other.unread


# In square points. An emoji or an icon is smaller than the first, and a legible photo of a page larger than the second.
_SMALLEST_PICTURE = 72 * 72
_PAGE_PICTURE = 4 * 5 * 72 * 72
_SENTENCE_WORDS = 4
_UNPUNCTUATED_WORDS = 15
_WORDS_ROUND_A_PAGE = 25
_FEWEST_UNSEEN_WORDS = 3


def is_only_pictures(extracted: ExtractedText, text: str) -> bool:
    """A photo of the essay often comes under a heading or a covering note."""
    if not text or all(area is not None and area < _SMALLEST_PICTURE for area in extracted.pictures):
        return bool(extracted.pictures) and not text
    if placeholder_cause(text) or (_has_page_picture(extracted) and len(text.split()) < _WORDS_ROUND_A_PAGE):
        return True
    return not any(map(_is_writing, text.split("\n\n"))) and len(text.split()) < 2 * _WORDS_ROUND_A_PAGE


def notice(extracted: ExtractedText) -> str:
    sentences = list(dict.fromkeys(extracted.unread))
    if _has_page_picture(extracted):
        sentences.append("It has a large picture. If that holds writing, the essay is incomplete.")
    if extracted.has_lost_symbols:
        sentences.append("A symbol in it could not be read, and was left out.")
    if (unseen := extracted.unseen_words) >= _FEWEST_UNSEEN_WORDS:
        sentences.append(
            f"{counted(unseen, 'word')} that cannot be seen on the page, being white or tiny, were left out."
        )
    return " ".join(sentences)


def _has_page_picture(extracted: ExtractedText) -> bool:
    return any(area is not None and area >= _PAGE_PICTURE for area in extracted.pictures)


def _is_writing(paragraph: str) -> bool:
    return len(paragraph.split()) >= (_SENTENCE_WORDS if ends_sentence(paragraph) else _UNPUNCTUATED_WORDS)


class TableCell(NamedTuple):
    text: str
    columns: int = 1
    rows: int = 1


class DocumentTable(NamedTuple):
    rows: list[list[TableCell]]
    caption: str
    """The paragraph or heading before it."""


_LONGEST_SPAN = 64


def span(written: object) -> int:
    text = str(written or "")
    return min(max(int(text), 1), _LONGEST_SPAN) if text.isdecimal() and len(text) < 9 else 1


def laid_out(table: DocumentTable) -> list[list[str]]:
    """A merged cell's text stands in its first place, and its other places are empty."""
    # Word gives spans to the cells of a table whose rows merely have their borders in different places.
    is_even = len({len(cells) for cells in table.rows if len(cells) > 1}) == 1
    covered: set[tuple[int, int]] = set()
    grid = []
    for down, cells in enumerate(table.rows):
        texts: list[str] = []
        for cell in cells:
            while (down, len(texts)) in covered:
                texts.append("")
            width = 1 if is_even else cell.columns
            covered.update((down + row, len(texts) + column) for row in range(1, cell.rows) for column in range(width))
            texts += [cell.text, *[""] * (width - 1)]
        grid.append(texts)
    return grid
