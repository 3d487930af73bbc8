"""What a format's reader gathers: the text that prints, and an account of the rest."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from aes_desk.exchange.documents.style import TextStyle

# Bullets and pictograms of symbol fonts, which are no letters.
_PRIVATE_USE = re.compile("[\ue000-\uf8ff]")
_PLAIN = TextStyle()

EMBEDDED_UNREAD = "A file embedded in it could not be read, so the essay may be incomplete."


class ExtractedText:
    def __init__(self, text: str = "") -> None:
        self.pictures: list[float | None] = []
        """The area of each in square points, if the file gives it."""
        self.unread: list[str] = []
        """A sentence for each part that could not be read."""
        self._pieces = [text]
        self._boxes: list[str] = []
        self._unseen: list[str] = []

    @property
    def text(self) -> str:
        return _PRIVATE_USE.sub("", "".join([*self._pieces, "\n\n", *self._boxes]))

    @property
    def unseen_words(self) -> int:
        """Those that are on the page, but too faint or too small to see."""
        return len(re.findall(r"\w+", "".join(self._unseen)))

    def add(self, text: str, style: TextStyle = _PLAIN) -> None:
        if style.hidden:
            return
        if style.blends_in or style.is_tiny:
            self._unseen.append(text)
            # A white letter leaves a gap, and a tiny one does not.
            text = " " if not style.is_tiny or re.search(r"\s", text) else ""
        elif self._unseen and self._unseen[-1] != " ":
            self._unseen.append(" ")
        self._pieces.append(text)

    def end_paragraph(self) -> None:
        self._pieces += ["\n\n", *self._boxes]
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
        self._boxes.append("".join(inner))

    def include(self, other: "ExtractedText") -> None:
        self.end_paragraph()
        self._pieces.append(other.text)
        self._unseen += other._unseen
        self.pictures += other.pictures
        self.unread += other.unread
