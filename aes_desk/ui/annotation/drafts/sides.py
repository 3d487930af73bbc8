"""One of two drafts, with its changes."""

from collections.abc import Sequence

from PySide6.QtGui import QColor, QTextCharFormat
from PySide6.QtWidgets import QFrame, QTextEdit

from aes_desk.text.analysed import Extent
from aes_desk.ui.annotation.reading.essay_view import EssayView
from aes_desk.ui.theme.colours import colours
from aes_desk.ui.widgets.layout import column, rule
from aes_desk.ui.widgets.text import OneLine, tooltip

_MOST_DRAWN = 2000


class DraftSide(QFrame):
    """What was removed is struck through and what was added underlined, so that colour alone says nothing."""

    def __init__(self, is_earlier: bool) -> None:
        super().__init__()
        self._is_earlier = is_earlier
        self.title, self.detail, self.view = OneLine(role="strong"), OneLine(role="muted"), EssayView()
        self.view.setAccessibleName("The earlier draft" if is_earlier else "The revision")
        self.setProperty("role", "card")
        heading = column(self.title, self.detail, spacing=2, margin=8)
        self.setLayout(column(heading, rule(), self.view, spacing=0, margin=4, grow=self.view))

    def describe(self, title: str, detail: str) -> None:
        self.title.setText(title)
        self.detail.setText(detail)
        self.detail.setToolTip(tooltip(detail))

    def show_draft(self, text: str, size: int, changed: Sequence[Extent]) -> None:
        self.view.show_text(text, size)
        look, palette = QTextCharFormat(), colours()
        look.setBackground(QColor(palette.danger_soft if self._is_earlier else palette.good_soft))
        look.setForeground(QColor(palette.danger if self._is_earlier else palette.good))
        look.setFontStrikeOut(self._is_earlier)
        look.setFontUnderline(not self._is_earlier)
        drawn = []
        for place in changed[:_MOST_DRAWN]:
            selection = QTextEdit.ExtraSelection()
            selection.cursor, selection.format = self.view.cursor_over(*place), look
            drawn.append(selection)
        self.view.setExtraSelections(drawn)

    def go_to(self, place: Extent) -> None:
        """Select a stretch, and bring its start near the top."""
        self.view.select(*place)
        self.view.scroll_to(place.start)
