"""The live figures with their intervals: of one criterion, of a rubric, and of each earlier prompt."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QWidget

from aes_desk.ui.widgets.chart import IntervalBar
from aes_desk.ui.widgets.layout import clear, column, restyle, row
from aes_desk.ui.widgets.tables import TextTable, table_view
from aes_desk.ui.widgets.text import OneLine, label, paragraph, tooltip
from aes_desk.values.results import Advice, Assessment, Estimate
from aes_desk.values.rubric import Criterion

NO_FIGURE = "–"
MEANINGS = {
    "Forecast agreement": (
        "How closely the machine is expected to match you on the essays you have not graded, as QWK: "
        "1 is perfect, 0 is chance, and two trained raters often reach about 0.75. The advice rests on this figure."
    ),
    "Agreement so far (QWK)": (
        "Each essay you graded is scored as if you had not, and the two are compared (cross-validated QWK). "
        "With few grades it jumps about, so watch its interval."
    ),
    "Prompt likeness (ρ)": (
        "How far what earned marks on the earlier essays also earns marks from you here. "
        "Near 1 they help a lot; near 0 the machine learns from your new grades alone."
    ),
}


def figure_text(value: float) -> str:
    # Adding zero turns -0.0 into 0.0.
    return f"{round(value, 2) + 0:.2f}".replace("-", "−")


def interval_text(estimate: Estimate) -> str:
    """Empty for an interval of no width, which would read as certainty."""
    return f"{figure_text(estimate.low)} to {figure_text(estimate.high)}" if estimate.low < estimate.high else ""


class FigureRow(QWidget):
    def __init__(self, title: str, series: str) -> None:
        super().__init__()
        self._title = title
        self.value = label(NO_FIGURE, "figure")
        self.interval = OneLine(role="caption")
        self._bar = IntervalBar(series)
        words = column(OneLine(title, "strong"), self.interval, spacing=0)
        self.setLayout(column(row(words, self.value, grow=words), self._bar, spacing=2))

    def show_estimate(self, estimate: Estimate | None, instead: str = "No estimate") -> None:
        if estimate is None:
            self.value.setText(NO_FIGURE)
            self.interval.setText(instead)
        else:
            self.value.setText(figure_text(estimate.value))
            interval = interval_text(estimate)
            self.interval.setText(f"80% interval {interval}" if interval else "No interval")
        self._bar.set_estimate(estimate)
        self.setToolTip(tooltip(MEANINGS[self._title]))
        self.setAccessibleName(f"{self._title}: {self.value.text()}. {self.interval.text()}")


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


class SourceFigures(QWidget):
    """Hidden with one source, whose ρ has a row of its own."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[tuple[str, str, str]] = []
        self._lines = column(spacing=2)
        self.setLayout(column(label("Likeness (ρ) of each earlier prompt", "strong"), self._lines, spacing=3))
        self.hide()

    def show_sources(self, titles: Sequence[str], assessment: Assessment | None) -> None:
        known = assessment.source_rhos if assessment and assessment.rho_is_known else ()
        rhos = known if len(known) == len(titles) else [None] * len(titles)
        rows = [
            (
                title or f"Earlier prompt {number}",
                *((interval_text(rho), figure_text(rho.value)) if rho else ("", NO_FIGURE)),
            )
            for number, (title, rho) in enumerate(zip(titles, rhos, strict=True), start=1)
        ]
        self.setVisible(len(titles) > 1)
        if rows != self.rows:
            self.rows = rows
            clear(self._lines)
            for title, interval, value in rows:
                name = OneLine(title)
                name.setToolTip(tooltip(f"{title}: 80% interval {interval}" if interval else title))
                self._lines.addLayout(row(name, label(interval, "caption"), label(value, "strong"), grow=name))
