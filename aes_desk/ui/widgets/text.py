"""Labels and wording helpers that keep text as text."""

import html
from collections.abc import Sequence
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

_Widget = TypeVar("_Widget", bound=QWidget)


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Roles: display, title, heading, strong, figure, lead, muted, caption, error, key."""
    widget = QLabel(text)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setProperty("role", role)
    widget.setWordWrap(wrap)
    return widget


def paragraph(text: str = "", role: str = "") -> QLabel:
    widget = label(text, role, wrap=True)
    # One long word, such as a path, must not widen the window.
    widget.setMinimumWidth(40)
    return widget


class OneLine(QLabel):
    """A label that ends in an ellipsis where it lacks room."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        shown = self.fontMetrics().elidedText(" ".join(self.text().split()), Qt.TextElideMode.ElideRight, area.width())
        with QPainter(self) as painter:
            painter.drawText(area, self.alignment() | Qt.AlignmentFlag.AlignAbsolute, shown)


def named(widget: _Widget, name: str) -> _Widget:
    """Give the name that a screen reader says."""
    widget.setAccessibleName(name)
    return widget


def tooltip(text: str) -> str:
    """Tooltips guess whether they hold HTML, so give them HTML that shows the text as it is."""
    return "<p>" + html.escape(text).replace("\n", "<br>") + "</p>" if text else ""


def no_mnemonic(text: str) -> str:
    """For a user's text on a button, tab or menu, where & would mark a shortcut."""
    return text.replace("&", "&&")


def shorten(text: str, length: int) -> str:
    """The opening of a text, on one line."""
    opening = " ".join(text[: 2 * length].split())
    return opening if len(opening) <= length else opening[: length - 1].rstrip() + "…"


def show_or_hide(widget: QLabel, text: str) -> None:
    widget.setText(text)
    widget.setVisible(bool(text))


def at_most(notes: Sequence[str], most: int) -> list[str]:
    return [*notes[:most], f"And {len(notes) - most:,} more."] if len(notes) > most else list(notes)
