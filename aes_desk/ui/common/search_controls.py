"""Search and filter for a list of essays."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from aes_desk.assignment.search import Show
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.theme.icons import set_icon
from aes_desk.ui.widgets.text import named

_PAUSE_MS = 150


class SearchControls(QObject):
    """Two widgets, which each screen lays out in its own way."""

    changed = Signal()

    def __init__(self, parent: QWidget, project: OpenProject, filters: Iterable[Show]) -> None:
        super().__init__(parent)
        self._project = project
        self.query = named(QLineEdit(), "Search names and essays")
        self.query.setPlaceholderText("Search")
        self.query.setClearButtonEnabled(True)
        set_icon(self.query.addAction(self.query.windowIcon(), QLineEdit.ActionPosition.LeadingPosition), "magnify")
        self.filter = named(QComboBox(), "Which essays to show")
        self.filter.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.filter.addItems([show.value for show in filters])
        pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        pause.timeout.connect(self.changed)
        self.query.textChanged.connect(lambda: pause.start())
        self.filter.currentIndexChanged.connect(self.changed)

    @property
    def is_narrowing(self) -> bool:
        return bool(self.query.text().strip()) or Show(self.filter.currentText()) is not Show.ALL

    def matches(self) -> list[int]:
        show = Show(self.filter.currentText())
        return self._project.assignment.find(self.query.text(), show, self._project.preferences.hide_names)

    def start_search(self) -> None:
        self.query.setFocus()
        self.query.selectAll()
