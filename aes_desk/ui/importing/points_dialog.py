"""Asks what each score is worth, so that a file's points can be read as scores."""

from collections.abc import Collection

from PySide6.QtWidgets import QWidget

from aes_desk.exchange.grades.points import blank_table, check_table, fitting_table, likely_maximum, out_of, points_for
from aes_desk.exchange.grades.written import Written, is_no_grade, number_in
from aes_desk.support.errors import DeskError
from aes_desk.ui.common.points_editor import PointsEditor
from aes_desk.ui.widgets import dialogs
from aes_desk.values.gradebook import PointsTable
from aes_desk.values.rubric import OVERALL, Criterion
from aes_desk.values.scales import Scale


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
        self.add_button("Cancel", self.reject)
        self.use_button = self.add_button("Use this table", self.accept, "primary")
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
