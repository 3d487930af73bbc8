"""Importing a rubric from a file, the clipboard or a template, and checking how it was read."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QHeaderView, QMenu, QWidget

from aes_desk.exchange.rubrics.parsing import read_rubric
from aes_desk.exchange.rubrics.sources import ENDINGS, rubrics_in_file, rubrics_pasted, templates
from aes_desk.exchange.rubrics.written import Best, LevelsRun, RubricSheet
from aes_desk.exchange.tables.choices import ChoiceNeeded
from aes_desk.jobs.worker import Reply, Worker
from aes_desk.ui.importing.dialog import import_input
from aes_desk.ui.rubrics.grid import RubricGrid
from aes_desk.ui.widgets import dialogs
from aes_desk.ui.widgets.buttons import add_action
from aes_desk.ui.widgets.dialogs import Dialog
from aes_desk.ui.widgets.fields import Picker
from aes_desk.ui.widgets.layout import column, row
from aes_desk.ui.widgets.notices import Banner
from aes_desk.ui.widgets.tables import TextTable, table_view
from aes_desk.values.rubric import Criterion

_RUNS = (("Along the top", LevelsRun.ACROSS), ("Down the side", LevelsRun.DOWN))
_ENDS = (("The first", Best.FIRST), ("The last", Best.LAST))


class RubricImportDialog(Dialog):
    """Once accepted, `criteria` holds the rubric."""

    def __init__(self, parent: QWidget, sheets: Sequence[RubricSheet], title: str, intro: str) -> None:
        super().__init__(parent, title, intro)
        self._sheets = sheets
        self.criteria: list[Criterion] = []
        self.sheet, self.run, self.best = Picker("Rubric"), Picker("The levels are"), Picker("The best level is")
        self.notes, self.grid = Banner(), RubricGrid()
        self._cells = TextTable((), ())
        self._table = table_view(self._cells, "The table as it stands")
        self._table.horizontalHeader().hide()
        self._table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        shown = column(self.grid, self._table)
        pickers = row(self.sheet, self.run, self.best, spacing=18)
        self.body.addLayout(column(pickers, self.notes, shown, grow=shown))
        self.use_button = self.add_cancel_and("Use this rubric", self.accept)
        self.sheet.offer([(sheet.title, at) for at, sheet in enumerate(sheets) if len(sheets) > 1], 0)
        self.sheet.changed.connect(self._start_again)
        self.run.changed.connect(self._read)
        self.best.changed.connect(self._read)
        self.resize(1100, 650)
        self._read()

    def _start_again(self) -> None:
        self.run.chosen = self.best.chosen = None
        self._read()

    def _read(self) -> None:
        sheet = self._sheets[self.sheet.chosen or 0]
        parsed = read_rubric(sheet, self.run.chosen, self.best.chosen)
        self.criteria = parsed.criteria
        self.run.offer(_RUNS if parsed.asks_run else (), self.run.chosen)
        self.best.offer(_ENDS if parsed.asks_best else (), self.best.chosen)
        if parsed.problem:
            self.notes.say(str(parsed.problem), "warning" if isinstance(parsed.problem, ChoiceNeeded) else "danger")
        else:
            self.notes.say("\n".join(parsed.notes))
        self.grid.show_rubric(parsed.criteria)
        self._cells.replace(sheet.grid[0] if sheet.grid else (), sheet.grid)
        self.grid.setVisible(not parsed.problem)
        self._table.setVisible(bool(parsed.problem))
        self.use_button.setEnabled(bool(parsed.criteria))


_KIND = "rubric"
_CHECK = "Check that it was read as you meant it. You can change it afterwards."


class RubricImporter(QObject):
    chosen = Signal(object)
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
        if (origin := import_input(data)) and isinstance(origin, list):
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
            dialog.accepted.connect(lambda: self.chosen.emit(dialog.criteria))
            dialog.open()

        refused = Reply(show, lambda failure: dialogs.tell(self._owner, "No rubric was read", failure.message))
        self._worker.run(_KIND, lambda progress: find(), refused)
