"""What a format's reader gathers: the text that prints, and an account of the rest."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import groupby

from aes_desk.exchange.documents.notation import APART, scripted, symbols
from aes_desk.exchange.documents.style import TextStyle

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
