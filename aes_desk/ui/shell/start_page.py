"""What the window shows while no project is open."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QLayout, QWidget

from aes_desk.ui.theme.icons import app_icon
from aes_desk.ui.widgets.buttons import button, entry_button, glyph
from aes_desk.ui.widgets.drops import accept_copy
from aes_desk.ui.widgets.layout import STRETCH, card, clear, column, frame, row
from aes_desk.ui.widgets.text import label, paragraph

_HOW_IT_WORKS = (
    ("file-document-multiple-outline", "Bring in the class", "From a spreadsheet, a folder or your learning system."),
    ("pencil-outline", "Grade ten or twenty", "After each one, see how far the machine can be trusted."),
    ("chart-box-outline", "Score the rest", "Check the doubtful ones. Your grade always stands."),
    ("export-variant", "Export", "To a spreadsheet, your gradebook or feedback sheets."),
)


class StartPage(QWidget):
    recent_chosen = Signal(object)
    dropped = Signal(object)
    """With the `Brought`."""

    def __init__(self) -> None:
        super().__init__()
        self.new_button = button("New project…", role="primary", icon="plus")
        self.open_button = button("Open…", icon="folder-open-outline")
        self.sample_button = button("Try the sample", icon="play-circle-outline")
        logo = label()
        logo.setPixmap(app_icon().pixmap(QSize(84, 84), self.devicePixelRatioF()))
        promise = paragraph(
            "Grade a few essays. It learns your standards, scores the rest, and tells you how far to trust it.", "lead"
        )
        privacy = row(
            glyph("lock-outline", "good", 16), label("Nothing ever leaves this computer.", "muted"), STRETCH, spacing=6
        )
        buttons = row(self.new_button, self.open_button, self.sample_button, STRETCH)
        welcome = frame(column(STRETCH, logo, label("AES Desk", "display"), promise, 14, buttons, 10, privacy, STRETCH))
        welcome.setFixedWidth(440)
        self._side = column(spacing=8)
        side = card(self._side, margin=24)
        side.setFixedWidth(450)
        self.setLayout(row(STRETCH, welcome, 40, column(STRETCH, side, STRETCH), STRETCH, margin=24))
        self.setAcceptDrops(True)

    def show_recent(self, paths: Sequence[Path]) -> None:
        clear(self._side)
        self._side.addWidget(label("Recent projects" if paths else "How it works", "heading"))
        for path in paths:
            self._side.addWidget(entry_button(path.stem, str(path.parent), partial(self.recent_chosen.emit, path)))
        for step in () if paths else _HOW_IT_WORKS:
            self._side.addSpacing(8)
            self._side.addLayout(_explained(*step))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        accept_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self.dropped.emit(accept_copy(event))


def _explained(icon: str, title: str, text: str) -> QLayout:
    words = column(label(title, "strong"), paragraph(text, "muted"), spacing=1)
    return row(glyph(icon, "accent", 26), words, spacing=14, grow=words)
