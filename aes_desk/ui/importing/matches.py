"""Which row of a grade file each essay belongs to, for the teacher to check and to settle."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from aes_desk.exchange.students.matching import Matching
from aes_desk.exchange.students.student import Student
from aes_desk.ui.widgets.fields import Picker, fit_columns
from aes_desk.ui.widgets.layout import column
from aes_desk.ui.widgets.tables import TextTable, table_view
from aes_desk.ui.widgets.text import shorten

_UNSETTLED = 0


class Matches(QWidget):
    """Essays that need a look come first, and keep their place once settled."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.settled: dict[str, int | None] = {}
        self._ids: list[str] = []
        self._students: Sequence[Student] = ()
        self._matching = Matching()
        self.model = TextTable((), ())
        self.view = table_view(self.model, "Matches")
        self.picker = Picker("Student in the grade file")
        self.picker.hide()
        self.setLayout(column(self.view, self.picker, grow=self.view))
        self.view.selectionModel().currentRowChanged.connect(self._offer)
        self.picker.changed.connect(self._settle)

    def present(
        self, headers: Sequence[str], rows: Mapping[str, Sequence[str]], students: Sequence[Student], matching: Matching
    ) -> None:
        """`rows` are by essay id, and start with the essay's name."""
        current = self._current()
        self._students, self._matching = students, matching
        self._ids = sorted(rows, key=lambda key: key in matching.matched and key not in self.settled)
        self.model.replace(headers, [rows[key] for key in self._ids])
        fit_columns(self.view)
        first = current if current in rows else next(iter(matching.doubtful), None)
        self.view.setCurrentIndex(self.model.index(self._ids.index(first) if first else 0, 0))

    def _current(self) -> str | None:
        index = self.view.currentIndex()
        return self._ids[index.row()] if index.isValid() else None

    def _offer(self) -> None:
        if (essay := self._current()) is None:
            return
        likely = self._matching.doubtful.get(essay, [])
        others = [student for student in self._students if student not in likely]
        options: list[tuple[str, int | None]] = [
            (f"{s.label}, row {s.row.number}", s.row.number) for s in likely + others
        ]
        options.insert(len(likely), ("Nobody in this file", None))
        student = self._matching.matched.get(essay)
        self.picker.title.setText(f"{shorten(self.model.rows[self.view.currentIndex().row()][0], 36)} is")
        self.picker.offer(options, student.row.number if student else _UNSETTLED if likely else None)

    def _settle(self) -> None:
        if (essay := self._current()) is not None:
            number = self.picker.chosen
            # A row holds one student's grade.
            self.settled = {key: None if row == number else row for key, row in self.settled.items()} | {essay: number}
            self.changed.emit()
