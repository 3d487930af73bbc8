"""The points table: what each score is worth."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QLineEdit, QTableWidget, QTableWidgetItem, QWidget

from aes_desk.exchange.grades.points import (
    blank_table,
    check_table,
    fitting_table,
    likely_maximum,
    out_of,
    points_for,
    typed_maximum,
    typed_points,
)
from aes_desk.exchange.grades.written import Written, is_no_grade, number_in
from aes_desk.support.errors import DeskError
from aes_desk.ui.widgets import dialogs
from aes_desk.ui.widgets.layout import column, frame, row
from aes_desk.ui.widgets.text import label, named, paragraph
from aes_desk.values.gradebook import PointsTable
from aes_desk.values.rubric import OVERALL, Criterion
from aes_desk.values.scales import Scale

_SCORE = Qt.ItemDataRole.UserRole
_LABEL_WIDTH = 76
_HINTS = {
    False: "Click any points and type your own. Yours are in bold, and the others fall between them.",
    True: "Click beside each score, and type the letter or word that stands for it.",
}


class PointsEditor(QWidget):
    """After `changed`, its owner presents `table` again. `refused` has the reason why an entry was put back."""

    changed = Signal()
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.table = PointsTable("")
        self._in_letters = False
        self._per_point = 1.0
        self.maximum = named(QLineEdit(placeholderText="Scores as they are"), "Points that the assignment is out of")
        title = label("Out of", "muted")
        title.setMinimumWidth(_LABEL_WIDTH)
        self._out_of = frame(row(title, self.maximum))
        self.grid = named(QTableWidget(0, 2), "Points for each score")
        self.grid.setShowGrid(False)
        self.grid.setTabKeyNavigation(False)
        self.grid.setEditTriggers(self.grid.editTriggers() | QAbstractItemView.EditTrigger.SelectedClicked)
        self.grid.verticalHeader().hide()
        self.grid.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.grid.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self._hint = paragraph(role="caption")
        self._mapping = frame(column(self.grid, self._hint))
        layout = column(self._out_of, self._mapping, grow=self._mapping)
        layout.addStretch()
        self.setLayout(layout)
        self.maximum.textEdited.connect(self._maximum_edited)
        self.grid.cellChanged.connect(self._cell_edited)
        self.grid.itemDelegate().commitData.connect(self._confirmed)

    def present(
        self, table: PointsTable, rows: Mapping[float, tuple[str, str]], in_letters: bool, in_percent: bool = False
    ) -> None:
        """`rows` has each score as it is written, and its worth."""
        self.table, self._in_letters = table, in_letters
        self._per_point = 100 / table.maximum if in_percent and table.maximum else 1
        self._out_of.setVisible(not (in_letters or in_percent))
        if not self.maximum.isModified():
            self.maximum.setText("" if table.maximum is None else f"{table.maximum:g}")
        self._mapping.setVisible(in_letters or table.maximum is not None)
        self._hint.setText(_HINTS[in_letters])
        with QSignalBlocker(self.grid):
            self.grid.setHorizontalHeaderLabels(
                ["Score", "Grade" if in_letters else "Percent" if in_percent else "Points"]
            )
            self.grid.setRowCount(len(rows))
            for at, score in enumerate(sorted(rows, reverse=True)):
                written, worth = (self._item(at, across, score, text) for across, text in enumerate(rows[score]))
                written.setFlags(Qt.ItemFlag.ItemIsEnabled)
                font = worth.font()
                font.setBold(score in (table.labels if in_letters else table.points))
                worth.setFont(font)

    def _item(self, at: int, across: int, score: float, text: str) -> QTableWidgetItem:
        if (item := self.grid.item(at, across)) is None:
            self.grid.setItem(at, across, item := QTableWidgetItem())
        item.setText(text)
        item.setData(_SCORE, score)
        return item

    def typed_maximum(self) -> float | None:
        """None until the teacher types one. Raises `InputError` while it is no number."""
        typed = self.maximum.text().strip() if self.maximum.isModified() else ""
        return typed_maximum(typed) if typed else None

    def _maximum_edited(self) -> None:
        try:
            if maximum := self.typed_maximum():
                self.table = out_of(self.table, maximum)
            elif not self.table.points:
                self.table = replace(self.table, maximum=None)
        except DeskError:
            pass  # The owner says so when it asks for the maximum.
        self.changed.emit()

    def _confirmed(self, editor: QWidget) -> None:
        """Points that are typed just as they were shown change no cell, but must not move with the others any more."""
        if isinstance(editor, QLineEdit) and editor.isModified():
            at = self.grid.rowAt(editor.geometry().center().y())
            if (item := self.grid.item(at, 1)) and item.text() == editor.text():
                self._cell_edited(at)

    def _cell_edited(self, at: int) -> None:
        item = self.grid.item(at, 1)
        assert item is not None
        score, text, problem = item.data(_SCORE), item.text().strip(), ""
        name = "labels" if self._in_letters else "points"
        given = {other: worth for other, worth in getattr(self.table, name).items() if other != score}
        try:
            if text:
                given[score] = text if self._in_letters else typed_points(text.rstrip("% ")) / self._per_point
            self.table = replace(self.table, labels=given) if self._in_letters else replace(self.table, points=given)
        except DeskError as error:
            problem = str(error)
        self.changed.emit()
        if problem:
            self.refused.emit(problem)


class PointsDialog(dialogs.Dialog):
    """Once accepted, `editor.table` is the teacher's."""

    def __init__(self, scale: Scale, table: PointsTable | None, cells: Collection[Written], parent: QWidget) -> None:
        intro = "Each grade is read as the nearest score, and goes back to your gradebook exactly as you typed it."
        super().__init__(parent, "What is each score worth?", intro, width=420)
        self._scale, self._criteria = scale, [Criterion(OVERALL, scale)]
        grades = [cell.text for cell in cells if not is_no_grade(cell.text)]
        self._in_letters = bool(grades) and not any(map(number_in, grades))
        table = fitting_table(table, self._criteria) or blank_table(self._criteria)
        self.editor = PointsEditor()
        self.editor.table = out_of(table, likely_maximum(cells, table))
        self.body.addWidget(self.editor)
        self.use_button = self.add_cancel_and("Use this table", self.accept)
        self.editor.changed.connect(self._refresh)
        self.editor.refused.connect(lambda reason: self.problem.say(reason, "danger"))
        self.resize(420, 520)
        self._refresh()
        self.editor.grid.setFocus()

    def _refresh(self) -> None:
        table, levels = self.editor.table, self._scale.levels
        points = points_for(self._criteria, levels, table) if table.maximum else {}
        texts = table.labels if self._in_letters else {score: f"{worth:g}" for score, worth in points.items()}
        rows = {score: (self._scale.format(score), texts.get(score, "")) for score in levels}
        self.editor.present(table, rows, self._in_letters)
        try:
            self.editor.typed_maximum()
            check_table(table, self._criteria)
            self.problem.say("")
        except DeskError as error:
            self.problem.say(str(error), "warning")
        self.use_button.setEnabled(bool(table.maximum) and not self.problem.text())
