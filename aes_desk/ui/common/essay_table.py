"""Tables with a row for each essay, and their controls. Cells are worked out only when they are on screen."""

from collections.abc import Iterable, Sequence
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QAbstractItemView, QComboBox, QLineEdit, QWidget

from aes_desk.assignment.essays import Show
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.theme import set_icon
from aes_desk.ui.widgets.fields import Picker
from aes_desk.ui.widgets.tables import ROOT, HeadedTable, Index
from aes_desk.ui.widgets.text import named, tooltip
from aes_desk.values.score_sheet import Counting

Role = Qt.ItemDataRole
_TEXT_ROLES = (Role.DisplayRole, Role.ToolTipRole)
_STYLE_ROLES = (Role.DecorationRole, Role.ForegroundRole, Role.FontRole, Role.TextAlignmentRole)


class EssayTable(HeadedTable):
    def __init__(self, project: OpenProject) -> None:
        super().__init__()
        self.project, self.assignment = project, project.assignment
        self.keys: list[int] = []

    def cell(self, key: int, column: int) -> str:
        raise NotImplementedError

    def style(self, key: int, column: int, role: int) -> Any:
        return None

    def hint(self, key: int, column: int) -> str:
        return self.cell(key, column)

    def fill(self, keys: list[int], headers: Sequence[str]) -> None:
        if (keys, headers) != (self.keys, self.headers):
            self.beginResetModel()
            self.keys, self.headers = keys, headers
            self.endResetModel()
        elif keys:
            self.dataChanged.emit(self.index(0, 0), self.index(len(keys) - 1, len(headers) - 1))

    def row_of(self, key: int | None) -> int:
        """-1 if the essay is not listed."""
        return self.keys.index(key) if key in self.keys else -1

    def selected_in(self, view: QAbstractItemView) -> list[int]:
        """By ranges, since `selectedRows` asks about every cell."""
        ranges = view.selectionModel().selection().toList()
        return list(dict.fromkeys(key for rows in ranges for key in self.keys[rows.top() : rows.bottom() + 1]))

    def holds(self, key: int) -> bool:
        return key in self.assignment.essays.all()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in _TEXT_ROLES and role not in _STYLE_ROLES:
            return None
        key, column = self.keys[index.row()], index.column()
        # A hidden screen's table may still list an essay that was deleted elsewhere.
        if not self.holds(key):
            return None
        if role == Role.DisplayRole:
            return self.cell(key, column)
        return tooltip(self.hint(key, column)) if role == Role.ToolTipRole else self.style(key, column, role)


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


_COUNTING = {Counting.LATEST: "Latest draft", Counting.FIRST: "First draft", Counting.HIGHEST: "Best draft"}


class CountingPicker(Picker):
    """Hidden until someone has revised."""

    def __init__(self, project: OpenProject) -> None:
        super().__init__("What counts")
        self._project, self._revisions = project, project.assignment.revisions
        self.title.setMinimumWidth(0)
        self.box.setMinimumContentsLength(10)
        self.setToolTip(tooltip("Which draft’s grade goes to the gradebook. One on another rubric cannot."))
        self.changed.connect(self._choose)

    def refresh(self, is_wanted: bool = True) -> None:
        options = [(words, counting) for counting, words in _COUNTING.items()]
        self.offer(options if is_wanted and self._project.assignment.state.drafts else [], self._revisions.counting)

    def _choose(self) -> None:
        self._project.attempt(lambda: self._revisions.count(self.chosen), f"{_COUNTING[self.chosen]} counts")
        self.refresh()
