"""The base of every table with a row for each essay. Cells are worked out only when they are on screen."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt

from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets.tables import ROOT, Index
from aes_desk.ui.widgets.text import tooltip

Role = Qt.ItemDataRole
_TEXT_ROLES = (Role.DisplayRole, Role.ToolTipRole)
_LOOK_ROLES = (Role.DecorationRole, Role.ForegroundRole, Role.FontRole, Role.TextAlignmentRole)


class EssayTable(QAbstractTableModel):
    def __init__(self, project: OpenProject) -> None:
        super().__init__()
        self.project, self.assignment = project, project.assignment
        self.keys: list[int] = []
        self.headers: Sequence[str] = ()

    def cell(self, key: int, column: int) -> str:
        raise NotImplementedError

    def look(self, key: int, column: int, role: int) -> Any:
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

    def holds(self, key: int) -> bool:
        return key in self.assignment.essays.all()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.headers)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        return self.headers[section] if role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in _TEXT_ROLES and role not in _LOOK_ROLES:
            return None
        key, column = self.keys[index.row()], index.column()
        # A hidden screen's table may still list an essay that was deleted elsewhere.
        if not self.holds(key):
            return None
        if role == Role.DisplayRole:
            return self.cell(key, column)
        return tooltip(self.hint(key, column)) if role == Role.ToolTipRole else self.look(key, column, role)
