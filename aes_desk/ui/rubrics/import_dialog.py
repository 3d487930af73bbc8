"""Shows how a rubric was read, and asks what its table leaves open."""

from collections.abc import Sequence

from PySide6.QtWidgets import QHeaderView, QWidget

from aes_desk.exchange.rubrics.parsing import read_rubric
from aes_desk.exchange.rubrics.written import Best, LevelsRun, RubricSheet
from aes_desk.exchange.tables.choices import ChoiceNeeded
from aes_desk.ui.rubrics.grid import RubricGrid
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
        self.add_button("Cancel", self.reject)
        self.use_button = self.add_button("Use this rubric", self.accept, "primary")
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
        reading = read_rubric(sheet, self.run.chosen, self.best.chosen)
        self.criteria = reading.criteria
        self.run.offer(_RUNS if reading.asks_run else (), self.run.chosen)
        self.best.offer(_ENDS if reading.asks_best else (), self.best.chosen)
        if reading.problem:
            self.notes.say(str(reading.problem), "warning" if isinstance(reading.problem, ChoiceNeeded) else "danger")
        else:
            self.notes.say("\n".join(reading.notes))
        self.grid.show_rubric(reading.criteria)
        self._cells.replace(sheet.grid[0] if sheet.grid else (), sheet.grid)
        self.grid.setVisible(not reading.problem)
        self._table.setVisible(bool(reading.problem))
        self.use_button.setEnabled(bool(reading.criteria))
