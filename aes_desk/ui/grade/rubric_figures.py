"""The live figures of every criterion, in the room that one criterion's would take."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QWidget

from aes_desk.ui.grade.figures import NO_FIGURE, figure_text, interval_text
from aes_desk.ui.widgets.layout import column, restyle
from aes_desk.ui.widgets.tables import TextTable, table_view
from aes_desk.ui.widgets.text import paragraph
from aes_desk.values.results import Advice, Assessment, Estimate
from aes_desk.values.rubric import Criterion

_HEADERS = ("Criterion", "Ready?", "QWK", "ρ")
_WIDTHS = (66, 48, 46)
_ADVICE = {Advice.READY: "Yes", Advice.UNRELIABLE: "No", Advice.KEEP_GRADING: "Not yet", Advice.NEEDS_GRADES: "Not yet"}
_ROW_HEIGHT = 22


class RubricFigures(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._model = TextTable(_HEADERS, [])
        self.table = table_view(self._model, "Figures for each criterion")
        self.intervals = paragraph(role="caption")
        self.setLayout(column(self.table, self.intervals, spacing=4))
        self.table.setProperty("role", "compact")
        self.table.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.table.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.table.verticalHeader().setMinimumSectionSize(_ROW_HEIGHT)
        self.table.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        header = self.table.horizontalHeader()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for section, width in enumerate(_WIDTHS, start=1):
            header.resizeSection(section, width)

    def show_figures(
        self, criteria: Sequence[Criterion], assessments: Sequence[Assessment], chosen: int, lagging: bool
    ) -> None:
        estimates: list[tuple[Estimate | None, ...]] = [
            (each.expected_qwk, each.cv_qwk, each.rho if each.rho_is_known else None) for each in assessments
        ]
        estimates = estimates or [(None, None, None)] * len(criteria)
        advice = [_ADVICE[each.advice] for each in assessments] or [NO_FIGURE] * len(criteria)
        rows = [
            (criterion.name, ready, *(figure_text(each.value) if each else NO_FIGURE for each in three[1:]))
            for criterion, ready, three in zip(criteria, advice, estimates, strict=True)
        ]
        if rows != self._model.rows:
            self._model.replace(_HEADERS, rows)
        self.table.selectRow(chosen)
        self.table.setFixedHeight(self.table.horizontalHeader().sizeHint().height() + len(rows) * _ROW_HEIGHT + 2)
        # Not disabled, which would take the keyboard from a teacher who is stepping through the rows.
        restyle(self.table, "lagging", lagging)
        spans = [
            f"{name} {interval_text(each)}".replace(" ", "\N{NO-BREAK SPACE}")
            for name, each in zip(("Forecast", *_HEADERS[2:]), estimates[chosen], strict=True)
            if each and interval_text(each)
        ]
        self.intervals.setText(f"80% intervals: {'; '.join(spans)}")
        self.intervals.setVisible(bool(spans))
        self.intervals.setEnabled(not lagging)
