"""Going back to an automatic backup."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from aes_desk.storage.backups import Backup
from aes_desk.support.errors import DeskError
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets.dialogs import Dialog, confirm
from aes_desk.ui.widgets.tables import TextTable, table_view


class BackupsDialog(Dialog):
    def __init__(
        self, parent: QWidget, title: str, intro: str, backups: Sequence[Backup], restore: Callable[[Backup], object]
    ) -> None:
        super().__init__(parent, title, intro, width=580)
        self._backups, self._restore = backups, restore
        rows = [(f"{each.made_at:%A %d %B %Y, %H:%M}", f"{each.essays:,}", f"{each.grades:,}") for each in backups]
        self.table = table_view(TextTable(("Made on", "Essays", "Grades"), rows), "Backups")
        self.table.setColumnWidth(0, 300)
        self.table.setMinimumHeight(220)
        self.table.selectRow(0)
        self.body.addWidget(self.table)
        self.add_button("Close", self.reject)
        self.add_button("Restore", self._restore_selected, "primary").setEnabled(bool(backups))
        if not backups:
            self.table.hide()
            self.problem.say("There are no backups of this project yet.")

    def _restore_selected(self) -> None:
        try:
            self._restore(self._backups[self.table.currentIndex().row()])
        except DeskError as error:
            self.problem.say(str(error), "danger")
        else:
            self.accept()


def show_backups(parent: QWidget, project: OpenProject) -> None:
    def restore(backup: Backup) -> None:
        assignment.restore(backup)
        project.said.emit("Restored the backup. Undo brings back what you had.")

    def delete_all() -> None:
        if project.attempt(assignment.delete_backups, "Deleted the backups"):
            dialog.reject()

    def ask() -> None:
        text = "Do this after deleting a student’s essay, as backups still hold it. The project itself is not touched."
        confirm(dialog, "Delete all backups?", text, "Delete", delete_all, "danger")

    project.settling.emit()
    assignment, backups = project.assignment, project.assignment.backups()
    intro = "AES Desk keeps copies as you work. Restoring one backs up the present state first, and can be undone."
    dialog = BackupsDialog(parent, "Backups", intro, backups, restore)
    if backups:
        dialog.buttons.insertWidget(0, dialog.add_button("Delete all backups…", ask, "quiet"))
    if assignment.backup_problem:
        dialog.problem.say(assignment.backup_problem, "warning")
    dialog.open()
