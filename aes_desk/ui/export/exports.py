"""Asks where each export goes, and writes it off the main thread."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QLocale, QObject, Signal
from PySide6.QtGui import QPageSize
from PySide6.QtWidgets import QApplication, QWidget

from aes_desk.exchange.exporting.scores import clipboard_text, write_scores
from aes_desk.exchange.files.atomic import check_target, write_whole
from aes_desk.reports.feedback_sheets import feedback_pages
from aes_desk.support.progress import Progress
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.export.feedback_pdf import feedback_pdf
from aes_desk.ui.export.gradebook_dialog import GRADEBOOK_FILTER, GradebookDialog
from aes_desk.ui.widgets import dialogs
from aes_desk.ui.widgets.progress_dialog import ProgressDialog

_FAILURE = "Nothing was exported"


class Exports(QObject):
    written = Signal(object)
    """With the file's `Path`."""
    copied = Signal()

    def __init__(self, owner: QWidget, project: OpenProject) -> None:
        super().__init__(owner)
        self._owner, self._project, self._assignment = owner, project, project.assignment
        # The sample lives in a hidden folder, where nobody would look for their scores.
        self._folder = dialogs.documents_folder() if self._assignment.is_sample else self._assignment.path.parent

    def spreadsheet(self, suffix: str, kind: str) -> None:
        if target := self._ask(f"scores{suffix}", kind):
            sheet, inputs = self._assignment.scores.sheet(), tuple(self._project.inputs)
            self._write(target, lambda progress: write_scores(sheet, target, inputs))

    def copy(self) -> None:
        QApplication.clipboard().setText(clipboard_text(self._assignment.scores.sheet()))
        self.copied.emit()

    def gradebook(self) -> None:
        if path := dialogs.ask_open_file(self._owner, "Choose the grade file that you downloaded", GRADEBOOK_FILTER):
            self._project.attempt(lambda: self._fill_gradebook(path), failure=_FAILURE)

    def report(self) -> None:
        if target := self._ask("report.pdf", "PDF"):
            dialog = ProgressDialog(
                self._owner, "Writing the class report", lambda: self._project.jobs.cancel("report")
            )
            self._project.jobs.report(target, dialog.reply(self.written.emit, _FAILURE))

    def feedback(self, keys: list[int] | None = None) -> None:
        if target := self._ask("feedback.pdf", "PDF"):
            sheets, inputs = feedback_pages(self._assignment, keys), tuple(self._project.inputs)
            uses_letter = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
            paper = QPageSize.PageSizeId.Letter if uses_letter else QPageSize.PageSizeId.A4
            self._write(target, lambda progress: write_whole(target, feedback_pdf(sheets, paper, progress), inputs))

    def _fill_gradebook(self, path: Path) -> None:
        dialog = GradebookDialog(self._assignment.scores.sheet(), path, self._project.inputs, self._owner.window())
        dialog.accepted.connect(lambda: self.written.emit(dialog.written))
        dialog.open()

    def _ask(self, ending: str, kind: str) -> Path | None:
        self._project.settling.emit()
        target = dialogs.ask_save_file(self._owner, "Export", self._folder / f"{self._assignment.title} {ending}", kind)
        if target and self._project.attempt(lambda: check_target(target, self._project.inputs), failure=_FAILURE):
            self._folder = target.parent
            return target
        return None

    def _write(self, target: Path, work: Callable[[Progress], None]) -> None:
        files = self._project.files
        dialog = ProgressDialog(self._owner, "Exporting", lambda: files.cancel("export"))
        files.run("export", work, dialog.reply(lambda _: self.written.emit(target), _FAILURE))
