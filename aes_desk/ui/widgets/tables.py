"""Tables in the window's style."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from aes_desk.ui.widgets.text import named, tooltip

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_CELL_CHARACTERS = 300
_TEXT_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole)


class HeadedTable(QAbstractTableModel):
    headers: Sequence[str] = ()

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.headers)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal or role not in _TEXT_ROLES:
            return None
        return self.headers[section] if role == Qt.ItemDataRole.DisplayRole else tooltip(self.headers[section])


class TextTable(HeadedTable):
    """Read-only rows of text."""

    def __init__(self, headers: Sequence[str], rows: Sequence[Sequence[str]], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.headers, self.rows = headers, rows

    def replace(self, headers: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        self.beginResetModel()
        self.headers, self.rows = headers, rows
        self.endResetModel()

    def cell(self, row: int, column: int) -> str:
        return self.rows[row][column]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in _TEXT_ROLES:
            return None
        text = " ".join(self.cell(index.row(), index.column())[:_CELL_CHARACTERS].split())
        return text if role == Qt.ItemDataRole.DisplayRole else tooltip(text)


def table_view(
    model: QAbstractTableModel, name: str, widths: Sequence[int] = (), stretch_first: bool = False
) -> QTableView:
    """One row is selected at a time, and Tab leaves the table. The view owns a model that has no parent.

    The last column takes the spare room, or else the first. `widths` are those of the others, from the left.
    """
    view = named(QTableView(), name)
    if QObject.parent(model) is None:
        model.setParent(view)
    view.setModel(model)
    view.setShowGrid(False)
    view.setWordWrap(False)
    view.setTabKeyNavigation(False)
    view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    view.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
    view.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
    view.verticalHeader().hide()
    view.verticalHeader().setDefaultSectionSize(34)
    header = view.horizontalHeader()
    header.setStretchLastSection(not stretch_first)
    if stretch_first:
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    for at, width in enumerate(widths, int(stretch_first)):
        view.setColumnWidth(at, width)
    header.setHighlightSections(False)
    header.setResizeContentsPrecision(20)
    header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    return view


def fit_columns(view: QTableView, widest: int = 200) -> None:
    """All but the last, which takes the room that is left."""
    for at in range(view.model().columnCount() - 1):
        view.resizeColumnToContents(at)
        view.setColumnWidth(at, min(view.columnWidth(at) + 12, widest))
