"""The home screen of someone whose library is still empty."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QLayout, QWidget

from aes_desk.ui.theme.icons import app_icon
from aes_desk.ui.widgets.buttons import button, glyph
from aes_desk.ui.widgets.layout import STRETCH, card, column, frame, row
from aes_desk.ui.widgets.text import label, paragraph

_HOW_IT_WORKS = (
    ("file-document-multiple-outline", "Bring in the class", "From a spreadsheet, a folder or your learning system."),
    ("pencil-outline", "Grade ten or twenty", "See as you go how far the machine can be trusted."),
    ("chart-box-outline", "Score the rest", "Check the doubtful ones. Your grade always stands."),
    ("export-variant", "Export", "To a spreadsheet, your gradebook or feedback sheets."),
    ("bookshelf", "Do less next time", "Each assignment learns from the ones before it."),
)


class StartPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.new_button = button("New assignment…", role="primary", icon="plus")
        self.open_button = button("Open…", icon="folder-open-outline")
        self.sample_button = button("Try the sample", icon="play-circle-outline")
        self.folder_button = button("Add a folder of earlier assignments…", role="quiet", icon="folder-plus-outline")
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
        welcome.setFixedWidth(460)
        steps = (_explained(*step) for step in _HOW_IT_WORKS)
        side = card(label("How it works", "heading"), *steps, row(self.folder_button, STRETCH), spacing=16, margin=24)
        side.setFixedWidth(450)
        self.setLayout(row(STRETCH, welcome, 40, column(STRETCH, side, STRETCH), STRETCH, margin=24))


def _explained(icon: str, title: str, text: str) -> QLayout:
    words = column(label(title, "strong"), paragraph(text, "muted"), spacing=1)
    return row(glyph(icon, "accent", 26), words, spacing=14, grow=words)
