"""Tells the teacher when the project's file is in trouble, and does not let unsaved words go quietly."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets import dialogs

RECOVERED_TITLE = "Your work has moved to a copy"
UNSAVED_TITLE = "Your latest work is not saved yet"
_CHECK_EVERY_MS = 5000


class FileWatch(QObject):
    changed = Signal()
    """The project's path has changed, or whether it is saved."""

    def __init__(self, project: OpenProject, window: QWidget) -> None:
        super().__init__(project)
        self._project, self._assignment, self._window = project, project.assignment, window
        self._seen = (self._assignment.path, False)
        self._given_up = False
        self._timer = QTimer(self, interval=_CHECK_EVERY_MS)
        self._timer.timeout.connect(self.check)
        self._timer.start()
        project.changed.connect(self._report)

    def check(self) -> None:
        if not self._assignment.is_lent:
            self._assignment.file.secure()
            self._report()

    def stop(self) -> None:
        self._timer.stop()

    def may_leave(self, leave: Callable[[], object]) -> bool:
        """If not, a dialog says why, and calls `leave` when the teacher has dealt with it."""
        self._project.saving.finish()
        self._project.save_wanted.emit()
        self._assignment.file.secure()
        recovery = self._assignment.file.take_recovery()
        self._note_change()
        if recovery:
            dialogs.tell(self._window, RECOVERED_TITLE, recovery).accepted.connect(leave)
        elif self._assignment.file.unsaved and not self._given_up:
            self._offer_copy(leave)
        else:
            return True
        return False

    def _report(self) -> None:
        if recovery := self._assignment.file.take_recovery():
            dialogs.tell(self._window, RECOVERED_TITLE, recovery)
        if self._note_change() and self._assignment.file.unsaved:
            self._offer_copy(None)

    def _note_change(self) -> bool:
        before, self._seen = self._seen, (self._assignment.path, bool(self._assignment.file.unsaved))
        if self._seen[0] != before[0]:
            self._project.inputs.append(self._seen[0])
        if self._seen != before:
            self.changed.emit()
        return self._seen != before

    def _offer_copy(self, leave: Callable[[], object] | None) -> None:
        def continue_at(path: Path) -> None:
            self._assignment.file.continue_at(path.absolute())
            self._note_change()

        def save_elsewhere() -> None:
            suggested = dialogs.documents_folder() / self._assignment.path.name
            if path := dialogs.ask_save_file(dialog, "Save the project", suggested, "AES Desk project", False):
                dialog.attempt(lambda: continue_at(path))

        def give_up() -> None:
            self._given_up = True
            dialog.accept()

        kept = "What you typed is kept while this project stays open, and is saved as soon as it can be."
        dialog = dialogs.Dialog(self._window, UNSAVED_TITLE, f"{self._assignment.file.unsaved}\n\n{kept}", width=560)
        if leave:
            dialog.add_button("Close without it", give_up, "danger")
            dialog.accepted.connect(leave)
        dialog.add_button("Save on another drive…", save_elsewhere)
        dialog.add_button("Keep open" if leave else "OK", dialog.reject, "primary")
        dialog.open()
