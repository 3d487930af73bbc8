"""Dialogs about the class that several screens open."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QItemSelectionModel
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractItemView, QApplication, QWidget

from aes_desk.assignment.people.sections import Absence
from aes_desk.exchange.exporting.scores import inert
from aes_desk.support.messages import counted
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets.dialogs import Dialog, confirm
from aes_desk.ui.widgets.tables import TextTable, table_view
from aes_desk.ui.widgets.text import paragraph, shorten
from aes_desk.values.score_sheet import Penalty


class AbsencesDialog(Dialog):
    def __init__(
        self, parent: QWidget, title: str, absences: Sequence[Absence], project: OpenProject | None = None
    ) -> None:
        """With an open `project`, the students can be given a penalty."""
        missing = f"No essay in “{title}” is matched to {counted(len(absences), 'student')} on the roster."
        super().__init__(parent, "Not handed in", missing if absences else "Everyone on the roster has handed in.", 620)
        self._absences = absences
        if rows := _rows(absences):
            self._model = TextTable(("Student", "Section", ""), rows)
            self.table = table_view(self._model, "Students without an essay", [200, 140])
            self.table.setFixedHeight(min(48 + 34 * len(rows), 380))
            self.body.addWidget(self.table)
            text = "".join("\t".join(map(inert, row)).rstrip() + "\n" for row in rows)
            self.add_button("Copy the list", lambda: QApplication.clipboard().setText(text))
        if rows and project:
            self.table.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
            self._select(0)
            self.body.addWidget(paragraph("Select one or more students; Ctrl+A selects them all.", "caption"))
            for text, key, penalty in (("Give a zero", "Z", Penalty.ZERO), ("Mark as missing", "M", Penalty.MISSING)):
                give = partial(self._penalise, project, penalty)
                self.add_button(f"{text} (Shift+{key})", give)
                QShortcut(QKeySequence(f"Shift+{key}"), self).activated.connect(give)
        self.add_button("Close", self.accept, "primary")

    def _penalise(self, project: OpenProject, penalty: Penalty) -> None:
        rows, sections = (
            [index.row() for index in self.table.selectionModel().selectedRows()],
            project.assignment.sections,
        )
        if rows and project.attempt(lambda: sections.penalise([self._absences[at].student for at in rows], penalty)):
            self._absences = sections.not_handed_in()
            self._model.replace(self._model.headers, _rows(self._absences))
            self._select(min(max(rows) + 1, len(self._absences) - 1))

    def _select(self, row: int) -> None:
        """Not `selectRow`, which would extend the selection while Shift is still down."""
        flags = QItemSelectionModel.SelectionFlag
        self.table.selectionModel().setCurrentIndex(self._model.index(row, 0), flags.ClearAndSelect | flags.Rows)
        self.table.setFocus()


def _rows(absences: Sequence[Absence]) -> list[tuple[str, str, str]]:
    return [(each.student.name, each.student.section, each.reason) for each in absences]


def ask_to_delete(parent: QWidget, project: OpenProject, keys: list[int]) -> None:
    def delete() -> None:
        saying = f"Deleted {counted(len(keys), 'essay')}"
        project.attempt_large("Deleting", lambda own, _: own.essays.delete(keys), lambda _: project.said.emit(saying))

    what = f"the essay “{shorten(project.name(keys[0]), 60)}”" if len(keys) == 1 else counted(len(keys), "essay")
    text = (
        f"This removes {what} from the project file, with any grades, comments and highlights. "
        "Earlier backups still hold a copy; you can delete them under File › Backups."
    )
    if any(concern.essay in keys for concern in project.assignment.concerns.unread()):
        text += " A text that may tell of a child who needs help stays under Concerns until you have read it."
    project.save_wanted.emit()
    confirm(parent, "Delete from the project?", text, "Delete", delete, "danger")
