"""The menus' dialogs about a whole project: its scoring method and its backups."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QWidget

from aes_desk.scoring.methods import METHODS
from aes_desk.storage.backups import Backup, backups_of, delete_backups
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets import dialogs
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.dialogs import Dialog, confirm
from aes_desk.ui.widgets.layout import column, frame, row
from aes_desk.ui.widgets.tables import TextTable, table_view
from aes_desk.ui.widgets.text import OneLine, label, named, paragraph

_VECTOR_FILES = "Word vectors (*.bin *.txt *.vec *.gz);;All files (*)"


class MethodDialog(dialogs.Dialog):
    def __init__(self, parent: QWidget, project: OpenProject) -> None:
        intro = "The recommended method suits nearly every class. The others, from two papers, are for comparison."
        super().__init__(parent, "Scoring method", intro, width=560)
        self._project = project
        self._vectors: Path | None = project.assignment.setup.vectors
        self.method = named(QComboBox(maxVisibleItems=len(METHODS)), "Scoring method")
        for name, method in METHODS.items():
            self.method.addItem(method.title, name)
        self.method.setCurrentIndex(self.method.findData(project.assignment.setup.method))
        self.summary = paragraph()
        self._vectors_name = OneLine(role="muted")
        self.vectors_button = button("Choose a file…", self._choose_vectors)
        self._forget_button = button("Use no file", lambda: self._use_vectors(None), "quiet")
        choice = row(self._vectors_name, self._forget_button, self.vectors_button, grow=self._vectors_name)
        self._vectors_box = frame(column(label("Word vectors (word2vec or GloVe)", "strong"), choice, spacing=2))
        self.body.addLayout(column(self.method, self.summary, 4, self._vectors_box, None))
        self.add_cancel_and("Use this method", self._save)
        self.method.currentIndexChanged.connect(self._describe)
        self._describe()
        self.resize(560, 340)

    def _describe(self) -> None:
        method = METHODS[self.method.currentData()]
        self.summary.setText(method.summary + ("" if method.has_rho else " It has no ρ."))
        self._vectors_box.setVisible(method.uses_vectors)
        self._vectors_name.setText(self._vectors.name if self._vectors else "Trained on this project’s essays")
        self._forget_button.setVisible(self._vectors is not None)

    def _choose_vectors(self) -> None:
        if path := dialogs.ask_open_file(self, "Choose word vectors", _VECTOR_FILES):
            self._use_vectors(path)

    def _use_vectors(self, path: Path | None) -> None:
        self._vectors = path
        self._describe()

    def _save(self) -> None:
        assignment, method = self._project.assignment, self.method.currentData()
        saying = f"Scoring method: {METHODS[method].title}"
        if self._project.attempt(lambda: assignment.change_setup(method=method, vectors=self._vectors), saying):
            self.accept()


class BackupsDialog(Dialog):
    def __init__(
        self, parent: QWidget, title: str, intro: str, backups: Sequence[Backup], restore: Callable[[Backup], object]
    ) -> None:
        super().__init__(parent, title, intro, width=580)
        self._backups, self._restore = backups, restore
        rows = [(f"{each.made_at:%A %d %B %Y, %H:%M}", f"{each.essays:,}", f"{each.grades:,}") for each in backups]
        self.table = table_view(TextTable(("Made on", "Essays", "Grades"), rows), "Backups", [300])
        self.table.setMinimumHeight(220)
        self.table.selectRow(0)
        self.body.addWidget(self.table)
        self.add_button("Close", self.reject)
        self.add_button("Restore", self._restore_selected, "primary").setEnabled(bool(backups))
        if not backups:
            self.table.hide()
            self.problem.say("There are no backups of this project yet.")

    def _restore_selected(self) -> None:
        self.attempt(lambda: self._restore(self._backups[self.table.currentIndex().row()]))


def show_backups(parent: QWidget, project: OpenProject) -> None:
    def restore(backup: Backup) -> None:
        assignment.restore(backup)
        project.said.emit("Restored the backup. Undo brings back what you had.")

    def delete_all() -> None:
        if project.attempt(lambda: delete_backups(assignment.id), "Deleted the backups"):
            dialog.reject()

    def ask() -> None:
        text = "Do this after deleting a student’s essay, as backups still hold it. The project itself is not touched."
        confirm(dialog, "Delete all backups?", text, "Delete", delete_all, "danger")

    project.save_wanted.emit()
    project.assignment.file.finish_backup()
    assignment, backups = project.assignment, backups_of(project.assignment.id)
    intro = "AES Desk keeps copies as you work. Restoring one backs up the present state first, and can be undone."
    dialog = BackupsDialog(parent, "Backups", intro, backups, restore)
    if backups:
        dialog.buttons.insertWidget(0, dialog.add_button("Delete all backups…", ask, "quiet"))
    if assignment.file.backup_problem:
        dialog.problem.say(assignment.file.backup_problem, "warning")
    dialog.open()
