"""A drop-down list that shows a guess, and the widths of a table's columns."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QTableView, QWidget

from aes_desk.ui.widgets.layout import row
from aes_desk.ui.widgets.text import label, named, shorten

_LABEL_WIDTH = 76
_ITEM_CHARACTERS = 70
_WIDEST_COLUMN = 200


def fit_columns(view: QTableView, widest: int = _WIDEST_COLUMN) -> None:
    """All but the last, which takes the room that is left."""
    for at in range(view.model().columnCount() - 1):
        view.resizeColumnToContents(at)
        view.setColumnWidth(at, min(view.columnWidth(at) + 12, widest))


class _Box(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling past must not change a column, or whose grade is whose.
        event.ignore()


class Picker(QWidget):
    """Shows our guess until the teacher picks something else."""

    changed = Signal()

    def __init__(self, title: str) -> None:
        super().__init__()
        self.chosen: Any = None
        self._values: list[Any] = []
        self.box = named(_Box(placeholderText="Choose…", minimumContentsLength=8), title)
        self.box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.box.currentIndexChanged.connect(self._picked)
        self.title = label(title, "muted")
        self.title.setMinimumWidth(_LABEL_WIDTH)
        self.setLayout(row(self.title, self.box, grow=self.box))

    def offer(self, options: Sequence[tuple[str, Any]], current: Any) -> None:
        """Each option is its wording and its value. With none, the picker hides."""
        self._values = [value for _, value in options]
        texts = [shorten(text, _ITEM_CHARACTERS) for text, _ in options]
        self.box.blockSignals(True)
        if texts != [self.box.itemText(at) for at in range(self.box.count())]:
            self.box.clear()
            self.box.addItems(texts)
        self.box.setCurrentIndex(self._values.index(current) if current in self._values else -1)
        self.box.blockSignals(False)
        self.setVisible(bool(options))

    def _picked(self, index: int) -> None:
        self.chosen = self._values[index]
        self.changed.emit()
