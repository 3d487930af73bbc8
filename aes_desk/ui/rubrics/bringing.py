"""The ways to bring in a rubric."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from aes_desk.exchange.rubrics.sources import ENDINGS, rubrics_in_file, rubrics_pasted, templates
from aes_desk.exchange.rubrics.written import RubricSheet
from aes_desk.jobs.worker import Reply, Worker
from aes_desk.ui.rubrics.import_dialog import RubricImportDialog
from aes_desk.ui.widgets import dialogs
from aes_desk.ui.widgets.drops import brought_by
from aes_desk.ui.widgets.menus import add_action

_KIND = "rubric"
_CHECK = "Check that it was read as you meant it. You can change it afterwards."


class RubricBringer(QObject):
    brought = Signal(object)
    """With the criteria that the teacher accepted."""

    def __init__(self, owner: QWidget, worker: Worker) -> None:
        super().__init__(owner)
        self._owner, self._worker = owner, worker
        self.menu = QMenu(owner)
        add_action(self.menu, "From a file…", self._choose_file, icon="file-outline")
        add_action(self.menu, "Paste a table", self.paste, icon="content-paste")
        add_action(self.menu, "Start from a template…", self._offer_templates, icon="table-large")

    def cancel(self) -> None:
        self._worker.cancel(_KIND)

    def paste(self) -> None:
        data = QApplication.clipboard().mimeData()
        if (origin := brought_by(data)) and isinstance(origin, list):
            self._open(origin[0])
        else:
            text, html = (data.text(), data.html()) if data else ("", "")
            self._read(lambda: rubrics_pasted(text, html), "Import a rubric", _CHECK)

    def _choose_file(self) -> None:
        if path := dialogs.ask_open_file(
            self._owner, "Choose a rubric", f"Rubrics (*{' *'.join(ENDINGS)});;All files (*)"
        ):
            self._open(path)

    def _open(self, path: Path) -> None:
        self._read(lambda: rubrics_in_file(path), "Import a rubric", f"From “{path.name}”. {_CHECK}")

    def _offer_templates(self) -> None:
        self._read(templates, "Start from a template", "You can change any of it afterwards.")

    def _read(self, find: Callable[[], list[RubricSheet]], title: str, intro: str) -> None:
        def show(sheets: list[RubricSheet]) -> None:
            dialog = RubricImportDialog(self._owner, sheets, title, intro)
            dialog.accepted.connect(lambda: self.brought.emit(dialog.criteria))
            dialog.open()

        refused = Reply(show, lambda failure: dialogs.tell(self._owner, "No rubric was read", failure.message))
        self._worker.run(_KIND, lambda progress: find(), refused)
