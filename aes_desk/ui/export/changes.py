"""Each cell of a gradebook, old and new, with a box to tick where the file's own grade would be replaced."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from aes_desk.exchange.exporting.fill_plan import DIFFERING, CellOutcome, FillPlan, PlannedCell
from aes_desk.exchange.exporting.scores import row_scored_by
from aes_desk.exchange.grades.points import score_text
from aes_desk.ui.widgets.layout import column
from aes_desk.ui.widgets.tables import Index, TextTable, fit_columns, table_view

_HEADERS = ("Student", "Score", "In the file", "What happens")
# What needs a decision, then what is not written, then what is.
_ORDER = (
    *DIFFERING,
    CellOutcome.DOUBTFUL,
    CellOutcome.HELD_BACK,
    CellOutcome.ABSENT,
    CellOutcome.LOCKED,
    CellOutcome.EXCUSED,
    CellOutcome.NO_SCORE,
    CellOutcome.REPLACED,
    CellOutcome.FILLED,
    CellOutcome.SAME,
)
_WHY_LEFT = {
    CellOutcome.KEPT: "this grade did not come from here",
    CellOutcome.CHANGED: "changed since your last export",
    CellOutcome.EMPTIED: "empty, though you exported a grade",
    CellOutcome.HANDED_IN_AGAIN: "a new attempt since your last export",
}


class _Cells(TextTable):
    toggled = Signal(int)

    def __init__(self) -> None:
        super().__init__(_HEADERS, ())
        self.entries: list[PlannedCell] = []

    def flags(self, index: Index) -> Qt.ItemFlag:
        usual = super().flags(index)
        return usual | Qt.ItemFlag.ItemIsUserCheckable if self._can_tick(index) else usual

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.CheckStateRole and self._can_tick(index):
            return Qt.CheckState.Checked if self.entries[index.row()].ticked else Qt.CheckState.Unchecked
        return super().data(index, role)

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        self.toggled.emit(index.row())
        return True

    def _can_tick(self, index: Index) -> bool:
        return index.isValid() and not index.column() and self.entries[index.row()].outcome in DIFFERING


class CellChanges(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.ticked: set[int] = set()
        self.model = _Cells()
        self.view = table_view(self.model, "Changes to the gradebook")
        self.tick_all = QCheckBox()
        self.setLayout(column(self.view, self.tick_all, grow=self.view))
        self.model.toggled.connect(self._toggle)
        self.tick_all.clicked.connect(self._tick_all)

    def present(self, plan: FillPlan | None) -> None:
        entries = sorted(plan.entries, key=lambda entry: _ORDER.index(entry.outcome)) if plan else []
        rows = [_row(entry, plan) for entry in entries] if plan else []
        model, same_rows = self.model, len(rows) == len(self.model.rows)
        model.entries = entries
        if rows and same_rows:
            # A reset would lose the teacher's place in the list.
            model.rows = rows
            model.dataChanged.emit(model.index(0, 0), model.index(len(rows) - 1, len(_HEADERS) - 1))
        else:
            model.replace(_HEADERS, rows)
            self.view.setCurrentIndex(model.index(0, 0))
        fit_columns(self.view, widest=240)
        differing = plan.having(*DIFFERING) if plan else []
        self.tick_all.setText(f"Tick all {len(differing):,} boxes")
        self.tick_all.setChecked(bool(differing) and all(entry.ticked for entry in differing))
        self.tick_all.setVisible(len(differing) > 1)

    def _toggle(self, at: int) -> None:
        if student := self.model.entries[at].student:
            self.ticked ^= {student.row.number}
            self.changed.emit()

    def _tick_all(self, ticked: bool) -> None:
        differing = (entry.student for entry in self.model.entries if entry.outcome in DIFFERING)
        self.ticked = {student.row.number for student in differing if student and ticked}
        self.changed.emit()


def _row(entry: PlannedCell, plan: FillPlan) -> tuple[str, ...]:
    sheet = plan.conversion.sheet
    score = sheet.total(entry.essay)
    cell = f"{entry.old or 'empty'} → {entry.new}" if entry.is_written else entry.old
    if entry.ticked:
        note = "Replaced, because you ticked it"
    elif entry.outcome in DIFFERING:
        note = f"Stays: {_WHY_LEFT[entry.outcome]}. Tick to write {entry.new}"
    else:
        note = entry.outcome.capitalize()
    by = " (machine)" if row_scored_by(entry.essay) == "model" else ""
    return (entry.who, "" if score is None else score_text(sheet.criteria, score) + by, cell, note)
