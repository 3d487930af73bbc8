"""The class, in the order in which it is best graded."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFrame, QHeaderView

from aes_desk.assignment.essays import Show
from aes_desk.assignment.session import Change
from aes_desk.ui.common.essay_table import EssayTable, Role, SearchControls
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.theme import colours, icon
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.layout import column, rule
from aes_desk.ui.widgets.tables import table_view
from aes_desk.ui.widgets.text import OneLine, tooltip

_FILTERS = (Show.ALL, Show.UNGRADED, Show.GRADED, Show.SKIPPED, Show.COMMENTED)
_NAME, _GRADE = range(2)
_ROWS_AHEAD = 4
_WHY_SUGGESTED = "Essays are suggested in a shuffled order, so that those you grade are a fair sample of the class."


class _Model(EssayTable):
    def cell(self, key: int, column: int) -> str:
        if column == _NAME:
            return self.project.name(key)
        grades = self.assignment.grading.grades(key)
        given = [grade for grade in grades if grade is not None]
        if not given:
            return "skip" if self.assignment.grading.is_skipped(key) else ""
        return (
            self.assignment.rubric.criteria[0].scale.format(given[0])
            if len(grades) == 1
            else f"{len(given)}/{len(grades)}"
        )

    def style(self, key: int, column: int, role: int) -> Any:
        if role == Role.DecorationRole and column == _NAME:
            return (
                icon("check-circle", "good")
                if self.assignment.grading.is_graded(key)
                else icon("circle-outline", "outline")
            )
        if role == Role.TextAlignmentRole and column == _GRADE:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return QColor(colours().muted) if role == Role.ForegroundRole and column == _GRADE else None


class EssayList(QFrame):
    chosen = Signal(int)

    def __init__(self, project: OpenProject) -> None:
        super().__init__()
        self._assignment = project.assignment
        self._order: list[int] = []
        self._current: int | None = None
        self.count = OneLine(role="heading")
        self.search = SearchControls(self, project, _FILTERS)
        self.model = _Model(project)
        self.model.fill([], ("Essay", "Grade"))
        self.view = table_view(self.model, "Essays")
        self.view.setProperty("role", "bare")
        header = self.view.horizontalHeader()
        header.hide()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        self._nothing = OneLine("No essay matches.", "muted")
        self.suggest_button = button("Go to suggested essay", role="quiet", icon="arrow-right-circle-outline")
        self.suggest_button.setToolTip(tooltip(_WHY_SUGGESTED))
        top = column(self.count, self.search.query, self.search.filter, self._nothing, spacing=6, margin=10)
        self.setProperty("role", "card")
        self.setLayout(column(top, rule(), self.view, rule(), column(self.suggest_button, margin=4), spacing=0))
        self.setMinimumWidth(180)
        self.search.changed.connect(self._list)
        self.view.selectionModel().selectionChanged.connect(self._selected)

    def refresh(self, change: Change) -> None:
        if change & (Change.ESSAYS | Change.STUDENTS):
            self._order = self._assignment.sections.narrowed(self._assignment.grading.order())
        if change & Change.RUBRIC:
            criteria = self._assignment.rubric.criteria
            labels = criteria[0].scale.labels if len(criteria) == 1 else ()
            widest = max(self.fontMetrics().horizontalAdvance(text) for text in ("skip", *labels))
            self.view.setColumnWidth(_GRADE, min(widest + 24, 66))
        graded = len(self._assignment.grading.graded().intersection(self._order))
        self.count.setText(f"{graded:,} of {len(self._order):,} graded")
        self._list()

    def select(self, key: int | None) -> None:
        moved, self._current = key != self._current and not self.view.hasFocus(), key
        if (row := self.model.row_of(key)) >= 0:
            self.view.selectRow(row)
            if moved:
                # Keep what comes next in sight.
                self.view.scrollTo(self.model.index(min(row + _ROWS_AHEAD, len(self.model.keys) - 1), _NAME))
                self.view.scrollTo(self.model.index(row, _NAME))
        else:
            self.view.clearSelection()

    def beside(self, key: int, step: int) -> int | None:
        """The listed essay after or before one that may itself have left the list."""
        listed, place = set(self.model.keys), self._order.index(key)
        onward = self._order[place + 1 :] if step > 0 else reversed(self._order[:place])
        return next((other for other in onward if other in listed), None)

    def _list(self) -> None:
        keys = self._order
        if self.search.is_narrowing:
            matches = set(self.search.matches())
            keys = [key for key in keys if key in matches]
        self.model.fill(keys, self.model.headers)
        self._nothing.setVisible(not keys)
        self.select(self._current)

    def _selected(self) -> None:
        for index in self.view.selectionModel().selectedRows():
            if (key := self.model.keys[index.row()]) != self._current:
                self.chosen.emit(key)
