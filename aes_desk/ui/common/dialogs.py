"""Dialogs about the class that several screens open."""

from collections.abc import Sequence

from PySide6.QtWidgets import QApplication, QWidget

from aes_desk.assignment.people.sections import Absence
from aes_desk.exchange.exporting.scores import inert
from aes_desk.support.messages import counted
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets.dialogs import Dialog, confirm
from aes_desk.ui.widgets.tables import TextTable, table_view
from aes_desk.ui.widgets.text import shorten


class AbsencesDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, absences: Sequence[Absence]) -> None:
        missing = f"No essay in “{title}” is matched to {counted(len(absences), 'student')} on the roster."
        super().__init__(parent, "Not handed in", missing if absences else "Everyone on the roster has handed in.", 620)
        rows = [(each.student.name, each.student.section, each.reason) for each in absences]
        if rows:
            self.table = table_view(
                TextTable(("Student", "Section", ""), rows), "Students without an essay", [200, 140]
            )
            self.table.setFixedHeight(min(48 + 34 * len(rows), 380))
            self.body.addWidget(self.table)
            text = "".join("\t".join(map(inert, row)).rstrip() + "\n" for row in rows)
            self.add_button("Copy the list", lambda: QApplication.clipboard().setText(text))
        self.add_button("Close", self.accept, "primary")


def ask_to_delete(parent: QWidget, project: OpenProject, keys: list[int]) -> None:
    def delete() -> None:
        project.attempt(lambda: project.assignment.essays.delete(keys), f"Deleted {counted(len(keys), 'essay')}")

    what = f"the essay “{shorten(project.name(keys[0]), 60)}”" if len(keys) == 1 else counted(len(keys), "essay")
    text = (
        f"This removes {what} from the project file, with any grades, comments and highlights. "
        "Earlier backups still hold a copy; you can delete them under File › Backups."
    )
    if any(concern.essay in keys for concern in project.assignment.concerns.unread()):
        text += " A text that may tell of a child who needs help stays under Concerns until you have read it."
    project.save_wanted.emit()
    confirm(parent, "Delete from the project?", text, "Delete", delete, "danger")
