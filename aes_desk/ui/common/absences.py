"""Who has not handed in."""

from collections.abc import Sequence

from PySide6.QtWidgets import QApplication, QWidget

from aes_desk.assignment.people.sections import Absence
from aes_desk.exchange.exporting.scores import inert
from aes_desk.support.messages import counted
from aes_desk.ui.widgets.dialogs import Dialog
from aes_desk.ui.widgets.tables import TextTable, table_view


class AbsencesDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, absences: Sequence[Absence]) -> None:
        missing = f"No essay in “{title}” is matched to {counted(len(absences), 'student')} on the roster."
        super().__init__(parent, "Not handed in", missing if absences else "Everyone on the roster has handed in.", 620)
        rows = [(each.student.name, each.student.section, each.reason) for each in absences]
        if rows:
            self.table = table_view(TextTable(("Student", "Section", ""), rows), "Students without an essay")
            self.table.setFixedHeight(min(48 + 34 * len(rows), 380))
            self.table.setColumnWidth(0, 200)
            self.table.setColumnWidth(1, 140)
            self.body.addWidget(self.table)
            text = "".join("\t".join(map(inert, row)).rstrip() + "\n" for row in rows)
            self.add_button("Copy the list", lambda: QApplication.clipboard().setText(text))
        self.add_button("Close", self.accept, "primary")
