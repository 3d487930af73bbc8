"""Things said in place: a banner, and a page with nothing on it yet."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from aes_desk.ui.theme import set_icon
from aes_desk.ui.widgets.buttons import glyph
from aes_desk.ui.widgets.layout import STRETCH, column, frame, restyle, row
from aes_desk.ui.widgets.text import paragraph, show_or_hide

# Each tone has its own icon, so that colour alone carries no meaning.
_TONES = {
    "info": ("information-outline", "accent"),
    "good": ("check-circle-outline", "good"),
    "warning": ("alert-outline", "warning"),
    "danger": ("alert-octagon-outline", "danger"),
}


class Banner(QFrame):
    """A tinted message with optional buttons. It is hidden while it has nothing to say."""

    def __init__(self, *buttons: QPushButton) -> None:
        super().__init__()
        self._glyph = glyph(*_TONES["info"], size=18)
        self._title = paragraph(role="strong")
        self._text = paragraph()
        words = column(self._title, self._text, spacing=2)
        layout = row(self._glyph, words, *buttons, grow=words)
        layout.setContentsMargins(10, 8, 10, 8)
        if not buttons:
            layout.setAlignment(self._glyph, Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)
        self.hide()

    def say(self, text: str, tone: str = "info", title: str = "") -> None:
        """Tones: info, good, warning, danger."""
        show_or_hide(self._title, title)
        self._text.setText(text)
        if tone != self.property("tone"):
            set_icon(self._glyph, *_TONES[tone])
            restyle(self, "tone", tone)
        self.setVisible(bool(text))

    def text(self) -> str:
        return self._text.text()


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
