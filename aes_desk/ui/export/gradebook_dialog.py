"""Shows which cells of the teacher's grade file will change, and to what, before a filled copy is saved."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QHeaderView, QLineEdit, QTableWidget, QTableWidgetItem, QWidget

from aes_desk.exchange.exporting.gradebook import FillChoices, FillPlan, fillable_columns, plan_fill
from aes_desk.exchange.exporting.gradebook_file import Gradebook
from aes_desk.exchange.grades.points import score_text, typed_points
from aes_desk.support.errors import DeskError
from aes_desk.support.phrases import counted, listed, quoted
from aes_desk.ui.importing.matches import Matches
from aes_desk.ui.widgets import dialogs
from aes_desk.ui.widgets.fields import Picker
from aes_desk.ui.widgets.layout import column, frame, row
from aes_desk.ui.widgets.text import label, named, paragraph
from aes_desk.values.score_sheet import ScoreSheet

GRADEBOOK_FILTER = "Grade files (*.csv *.xls *.tsv *.txt);;All files (*)"


class GradebookDialog(dialogs.Dialog):
    """Once accepted, `written` is the filled copy."""

    written: Path

    def __init__(self, sheet: ScoreSheet, path: Path, inputs: Sequence[Path], parent: QWidget) -> None:
        intro = f"A copy of {quoted(path.name)} is saved with one column filled in. Nothing else in it changes."
        super().__init__(parent, "Fill in your gradebook", intro)
        self._sheet, self._inputs = sheet, inputs
        self._plan: FillPlan | None = None
        self._own_points: dict[float, float] = {}
        self.add_button("Cancel", self.reject)
        self.save_button = self.add_button("Save the copy…", self._save, "primary")
        self.save_button.setEnabled(False)
        try:
            self._book = Gradebook.open(path)
        except DeskError as error:
            self.problem.say(str(error), "danger")
            return
        self._build()
        self._refresh()
        # Cancel, as the first button made, would otherwise have the keyboard and so take Enter.
        self.assignment.box.setFocus()

    def _build(self) -> None:
        self.assignment = Picker("Column")
        self.maximum = named(QLineEdit(placeholderText="Scores as they are"), "Points that the assignment is out of")
        out_of = label("Out of", "muted")
        out_of.setMinimumWidth(self.assignment.title.minimumWidth())
        self.points = named(QTableWidget(0, 2), "Points for each score")
        self.points.setShowGrid(False)
        self.points.setTabKeyNavigation(False)
        self.points.setHorizontalHeaderLabels(["Score", "Points"])
        self.points.verticalHeader().hide()
        self.points.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.points.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self._mapping = frame(column(self.points, paragraph("Double-click any points to change them.", "caption")))
        self.overwrite = QCheckBox("Let machine scores replace grades that are already in the file")
        self.matches, self.summary = Matches(), paragraph(role="muted")
        fields = column(self.assignment, row(out_of, self.maximum), self._mapping, grow=self._mapping)
        fields.addStretch()
        side = frame(fields)
        side.setFixedWidth(290)
        self._students = frame(column(self.matches, self.overwrite, self.summary, grow=self.matches))
        self.body.addLayout(row(side, self._students, spacing=20, grow=self._students))
        self.resize(1120, 640)
        self.assignment.changed.connect(self._forget_points)
        self.maximum.textEdited.connect(self._maximum_edited)
        self.points.cellChanged.connect(self._points_edited)
        self.overwrite.toggled.connect(self._refresh)
        self.matches.changed.connect(self._refresh)

    def _forget_points(self) -> None:
        self.maximum.setText("")
        self._maximum_edited()

    def _maximum_edited(self) -> None:
        self._own_points = {}
        self._refresh()

    def _points_edited(self, at: int) -> None:
        item = self.points.item(at, 1)
        assert item is not None
        try:
            self._own_points[item.data(Qt.ItemDataRole.UserRole)] = typed_points(item.text())
        except DeskError as error:
            self._refresh()
            self.problem.say(str(error), "danger")
        else:
            self._refresh()

    def _refresh(self) -> None:
        labels = self._book.table.labels
        try:
            typed = self.maximum.text().strip() if self.maximum.isModified() else ""
            choices = FillChoices(
                self.assignment.chosen,
                typed_points(typed) if typed else None,
                self._own_points,
                self.matches.settled,
                self.overwrite.isChecked(),
            )
            self._plan = plan_fill(self._book, self._sheet, choices)
        except DeskError as error:
            self._plan = None
            self.problem.say(str(error), "warning")
        plan = self._plan
        current = labels[plan.column] if plan else self.assignment.chosen
        self.assignment.offer([(labels[at], labels[at]) for at in fillable_columns(self._book)], current)
        self._students.setEnabled(plan is not None)
        self._mapping.setVisible(bool(plan and plan.points))
        self.save_button.setEnabled(bool(plan and plan.changes))
        if plan:
            self.problem.say("")
            self._present_points(plan)
            self._present_students(plan)

    def _present_points(self, plan: FillPlan) -> None:
        if not self.maximum.isModified():
            self.maximum.setText("" if plan.maximum is None else f"{plan.maximum:g}")
        self.points.blockSignals(True)
        self.points.setRowCount(len(plan.points))
        for at, (score, points) in enumerate(reversed(list(plan.points.items()))):
            for across, text in enumerate((score_text(self._sheet, score), f"{points:g}")):
                if (item := self.points.item(at, across)) is None:
                    self.points.setItem(at, across, item := QTableWidgetItem())
                item.setText(text)
                item.setData(Qt.ItemDataRole.UserRole, score)
                if not across:
                    item.setFlags(Qt.ItemFlag.ItemIsEnabled)
        self.points.blockSignals(False)

    def _present_students(self, plan: FillPlan) -> None:
        rows = {}
        for entry in plan.entries:
            essay, score = entry.essay, self._sheet.total(entry.essay)
            rows[essay.id] = (
                essay.name or essay.id,
                entry.student.label if entry.student else "",
                "" if score is None else score_text(self._sheet, score),
                entry.old,
                entry.new or entry.old,
                entry.outcome.capitalize(),
            )
        headers = ("Essay", "In the file", "Score", "Before", "After", "Note")
        self.matches.present(headers, rows, plan.students, plan.matching)
        others = [student.label for student in plan.matching.without_essay(plan.students)]
        left = f" Left alone, with no essay here: {listed(others)}." if others else ""
        self.summary.setText(f"{counted(len(plan.changes), 'grade')} will be written, of {len(rows):,}.{left}")

    def _save(self) -> None:
        path = self._book.path
        suggested = path.with_name(f"{path.stem} filled{path.suffix or '.csv'}")
        if self._plan and (target := dialogs.ask_save_file(self, "Save the filled copy", suggested, "Grade file")):
            try:
                self._plan.write(target, self._inputs)
            except DeskError as error:
                self.problem.say(str(error), "danger")
            else:
                self.written = target
                self.accept()
