"""The teacher's highlights and their notes."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.theme.icons import icon
from aes_desk.ui.widgets.dialogs import Dialog
from aes_desk.ui.widgets.text import named, shorten
from aes_desk.values.marks import Mark

_MOST_ROWS_SHOWN = 2.5


class NoteList(QListWidget):
    """Hidden while the essay has no highlight."""

    opened = Signal(object)
    removed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._highlights: Sequence[Mark] = ()
        self.setAccessibleName("Highlights and notes")
        self.setProperty("role", "notes")
        self.setIconSize(QSize(15, 15))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemClicked.connect(lambda: self.opened.emit(self._highlights[self.currentRow()]))

    def show_highlights(self, text: str, highlights: Sequence[Mark]) -> None:
        self._highlights = highlights
        self.clear()
        for each in highlights:
            quote = f"“{shorten(text[each.start : each.end], 36)}”"
            self.addItem(QListWidgetItem(icon("marker", "warning"), f"{quote} — {each.note}" if each.note else quote))
        self.setVisible(bool(highlights))
        if highlights:
            self.setFixedHeight(round(self.sizeHintForRow(0) * min(len(highlights), _MOST_ROWS_SHOWN)) + 4)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.currentRow() >= 0 and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit(self._highlights[self.currentRow()])
        elif self.currentRow() >= 0 and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.removed.emit(self._highlights[self.currentRow()])
        else:
            super().keyPressEvent(event)


class NoteDialog(Dialog):
    def __init__(self, parent: QWidget, project: OpenProject, key: int, highlight: Mark) -> None:
        quote = shorten(project.text(key)[highlight.start : highlight.end], 240)
        super().__init__(parent, "Highlight", f"“{quote}”")
        self._project, self._key, self._highlight = project, key, highlight
        self.note = named(QLineEdit(highlight.note), "Note")
        self.note.setPlaceholderText("A note for the student (optional)")
        self.body.addWidget(self.note)
        if highlight in project.assignment.feedback.highlights(key):
            self.buttons.insertWidget(0, self.add_button("Remove highlight", self._remove, "danger"))
        self.add_button("Cancel", self.reject)
        self.add_button("Save", self._save, "primary")
        self.note.setFocus()

    def _save(self) -> None:
        feedback, start, end = self._project.assignment.feedback, self._highlight.start, self._highlight.end
        if self._project.attempt(lambda: feedback.highlight(self._key, start, end, self.note.text())):
            self.accept()

    def _remove(self) -> None:
        if self._project.attempt(
            lambda: self._project.assignment.feedback.remove_highlight(self._key, self._highlight)
        ):
            self.accept()
