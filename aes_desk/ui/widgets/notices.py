"""Things said in place: a note, a banner, and a page with nothing on it yet."""

from typing import cast

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QPushButton, QWidget
from shiboken6 import isValid

from aes_desk.ui.theme import set_icon
from aes_desk.ui.widgets.buttons import button, glyph
from aes_desk.ui.widgets.layout import STRETCH, column, frame, restyle, row
from aes_desk.ui.widgets.text import paragraph, show_or_hide

# Gravest first. Each tone has its own icon, so that colour alone carries no meaning.
_TONES = {
    "danger": ("alert-octagon-outline", "danger"),
    "warning": ("alert-outline", "warning"),
    "good": ("check-circle-outline", "good"),
    "info": ("information-outline", "accent"),
}
_speaking: list["Banner"] = []
"""The banners that have something to say. Searching the window for them would take milliseconds."""


class Note(QFrame):
    """An icon and words that are part of a panel's content. It is hidden while it has nothing to say."""

    def __init__(self, *buttons: QPushButton) -> None:
        super().__init__()
        self.tone = "info"
        self._glyph = glyph(*_TONES[self.tone], size=18)
        self.title, self._text = paragraph(role="strong"), paragraph()
        words = column(self.title, self._text, spacing=2)
        self._row = row(self._glyph, words, *buttons, grow=words)
        if not buttons:
            self._row.setAlignment(self._glyph, Qt.AlignmentFlag.AlignTop)
        self.setLayout(self._row)
        self.hide()

    def say(self, text: str, tone: str = "info", title: str = "") -> None:
        """Tones: info, good, warning, danger."""
        show_or_hide(self.title, title)
        self._text.setText(text)
        if tone != self.tone:
            self.tone = tone
            set_icon(self._glyph, *_TONES[tone])
        self._update()

    def text(self) -> str:
        return self._text.text()

    def _update(self) -> None:
        self.setVisible(bool(self.text()))


class Banner(Note):
    """A tinted note with optional buttons. A window shows one at a time, the gravest, with a button for the next.

    So never show or hide one: `say("")` takes it away.
    """

    def __init__(self, *buttons: QPushButton, inset: bool = False) -> None:
        """`inset` gives it a margin, where its layout has none."""
        self._is_chosen = False
        super().__init__(*buttons)
        self.next_button = button("", self._pass_on, "quiet")
        self._row.addWidget(self.next_button)
        self._row.setContentsMargins(10, 6, 10, 6)
        self.setProperty("inset", inset)

    def say(self, text: str, tone: str = "info", title: str = "") -> None:
        if not (text or self.text()):
            return
        _speaking[:] = [each for each in _speaking if isValid(each) and (text or each is not self)]
        if text and self not in _speaking:
            _speaking.append(self)
        if tone == "danger" and text and text != self.text():
            self._choose(None)
        self._is_chosen &= bool(text)
        restyle(self, "tone", tone)
        super().say(text, tone, title)

    def reply(self, text: str, tone: str = "good", title: str = "") -> None:
        """Say what came of something that the teacher has just done, in front of whatever else is being said."""
        self.say(text, tone, title)
        self._choose(self)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ParentChange and (parent := self.parentWidget()):
            parent.installEventFilter(self)
        elif event.type() == QEvent.Type.Hide and self.text() and not self.isHidden():
            # Its page has gone, which leaves room.
            QTimer.singleShot(0, self, self._update)
        return super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and self.text():
            self._update()
        return False

    def _in_window(self) -> list["Banner"]:
        return [each for each in _speaking if isValid(each) and each.window() is self.window()]

    def _waiting(self) -> list["Banner"]:
        """Those on the window's present page that have something to say, gravest and then most particular first."""
        window = self.window()
        present = [
            each
            for each in self._in_window()
            if each.text() and (parent := each.parentWidget()) and parent.isVisibleTo(window)
        ]
        return sorted(present, key=lambda each: (list(_TONES).index(each.tone), -_depth(each), _place(each)))

    def _update(self) -> None:
        if not self.text():
            self.hide()
        waiting = self._waiting()
        front = max(waiting, key=lambda each: each._is_chosen, default=None)
        for place, each in enumerate(waiting, 1):
            each.next_button.setText(f"Notice {place} of {len(waiting)} ›")
            each.next_button.setVisible(len(waiting) > 1)
            each.setVisible(each is front)

    def _choose(self, front: "Banner | None") -> None:
        for each in self._in_window():
            each._is_chosen = each is front
        self._update()

    def _pass_on(self) -> None:
        waiting, has_keyboard = self._waiting(), self.next_button.hasFocus()
        self._choose(following := waiting[(waiting.index(self) + 1) % len(waiting)])
        if has_keyboard:
            following.next_button.setFocus()


def _place(widget: QWidget) -> int:
    return cast(QWidget, widget.parentWidget()).children().index(widget)


def _depth(widget: QWidget | None) -> int:
    return 1 + _depth(widget.parentWidget()) if widget else 0


class EmptyState(QWidget):
    """Says why a page is empty and what to do next."""

    def __init__(self, icon: str, title: str, text: str, *buttons: QPushButton, detail: QWidget | None = None) -> None:
        super().__init__()
        self.title = paragraph(title, "title")
        self.text = paragraph(text, "lead")
        for words in (self.title, self.text):
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        picture = row(STRETCH, glyph(icon, "accent", 56), STRETCH)
        actions = row(STRETCH, *buttons, STRETCH)
        middle = frame(
            column(STRETCH, picture, self.title, self.text, 4, detail or 0, 4, actions, 40, STRETCH, spacing=10)
        )
        middle.setFixedWidth(500)
        self.setLayout(row(STRETCH, middle, STRETCH))
