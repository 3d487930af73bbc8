"""A grade's history, where the teacher can give a reason for any line."""

from PySide6.QtWidgets import QLineEdit, QWidget

from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets.dialogs import Dialog
from aes_desk.ui.widgets.tables import TextTable, table_view
from aes_desk.ui.widgets.text import named

_HEADERS = ("When", "What happened", "Grade", "Reason")
_INTRO = "A reason is optional, and is printed in the student’s record."


class HistoryDialog(Dialog):
    def __init__(self, parent: QWidget, project: OpenProject, key: int, is_blind: bool = False) -> None:
        super().__init__(parent, "Grade history", f"{project.name(key)}. {_INTRO}")
        self._project, self._history, self._key = project, project.assignment.history, key
        self._lines = self._history.lines(key, is_blind)
        self._rows = [[line.when, line.how, line.grade, line.reason] for line in self._lines]
        self.table = table_view(TextTable(_HEADERS, self._rows), "Grade history", [150, 340, 290])
        self.table.setWordWrap(True)
        self.reason = named(QLineEdit(placeholderText="Your reason for the chosen line"), "Reason")
        self.reason.setEnabled(bool(self._lines))
        self.body.addWidget(self.table)
        self.body.addWidget(self.reason)
        self._chosen = -1
        self.table.selectionModel().currentRowChanged.connect(lambda index: self._choose(index.row()))
        self.table.selectRow(len(self._lines) - 1)
        self.reason.setFocus()
        self.open_to_read(1100, 480)
        self.reason.deselect()
        for at in range(len(self._rows)):
            self._fit(at)
        self.table.scrollToBottom()

    def _fit(self, at: int) -> None:
        """Qt's hint leaves out the style's padding, which may cost a line."""
        self.table.setRowHeight(at, self.table.sizeHintForRow(at) + self.fontMetrics().height())

    def done(self, result: int) -> None:
        if self._save() or not result:
            super().done(result)

    def _choose(self, at: int) -> None:
        self._save()
        self._chosen = at
        self.reason.setText(self._rows[at][-1] if at >= 0 else "")

    def _save(self) -> bool:
        at, typed = self._chosen, self.reason.text()
        if at < 0 or typed == self._rows[at][-1]:
            return True
        is_saved = self._project.attempt(lambda: self._history.give_reason(self._key, self._lines[at].stamp, typed))
        if is_saved:
            self._rows[at][-1] = typed
            self._fit(at)
            self.table.viewport().update()
        return is_saved
