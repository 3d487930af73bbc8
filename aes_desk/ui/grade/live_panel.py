"""How far the machine can be trusted, after every grade."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QWidget

from aes_desk.assignment.scoring.analysis import teaching
from aes_desk.reports.plots import draw_live_curve
from aes_desk.support.messages import counted
from aes_desk.ui.common.open_project import OpenProject, Step
from aes_desk.ui.common.screen import show_advice
from aes_desk.ui.widgets.buttons import button, tool_button
from aes_desk.ui.widgets.chart import Chart, IntervalBar
from aes_desk.ui.widgets.dialogs import Dialog
from aes_desk.ui.widgets.layout import clear, column, frame, restyle, row, scrolled
from aes_desk.ui.widgets.notices import Note
from aes_desk.ui.widgets.tables import TextTable, table_view
from aes_desk.ui.widgets.text import OneLine, label, paragraph, show_or_hide, tooltip
from aes_desk.values.results import Advice, Assessment, Estimate
from aes_desk.values.rubric import Criterion

NO_FIGURE = "–"
MEANINGS = {
    "Forecast agreement": (
        "How closely the machine is expected to match you on what you have not graded, as QWK: "
        "1 is perfect, 0 is chance, and two trained raters often reach about 0.75. The advice rests on this figure."
    ),
    "Agreement so far (QWK)": (
        "What you graded is scored as if you had not, and the two are compared (cross-validated QWK). "
        "With few grades it jumps about, so watch its interval."
    ),
    "Prompt likeness (ρ)": (
        "How far what earned marks on the earlier prompt also earns marks from you here. "
        "Near 1 it helps a lot; near 0 the machine learns from your new grades alone."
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


_HEADERS = ("", "Ready?", "QWK", "ρ")
_WIDTHS = (66, 48, 46)
_ADVICE = {Advice.READY: "Yes", Advice.UNRELIABLE: "No", Advice.CHECK_EACH: "Check"}
_ROW_HEIGHT = 22


class RubricFigures(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._model = TextTable(_HEADERS, [])
        self.table = table_view(self._model, "Figures for each criterion", _WIDTHS, stretch_first=True)
        self.intervals = paragraph(role="caption")
        self.setLayout(column(self.table, self.intervals, spacing=4))
        self.table.setProperty("role", "compact")
        self.table.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.table.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.table.verticalHeader().setMinimumSectionSize(_ROW_HEIGHT)
        self.table.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)

    def show_figures(
        self, criteria: Sequence[Criterion], assessments: Sequence[Assessment], chosen: int, lagging: bool
    ) -> None:
        estimates: list[tuple[Estimate | None, ...]] = [
            (each.expected_qwk, each.cv_qwk, each.rho if each.rho_is_known else None) for each in assessments
        ]
        estimates = estimates or [(None, None, None)] * len(criteria)
        advice = [_ADVICE.get(each.advice, "Not yet") for each in assessments] or [NO_FIGURE] * len(criteria)
        rows = [
            (
                criterion.name,
                "Yours" if criterion.is_kept else ready,
                *(figure_text(each.value) if each else NO_FIGURE for each in three[1:]),
            )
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


class LivePanel(QWidget):
    def __init__(self, project: OpenProject) -> None:
        super().__init__()
        self._project, self._figures = project, project.figures
        self.status = OneLine(role="caption")
        self.closeness = paragraph(role="heading")
        self.advice, self.brief = Note(), OneLine(role="caption")
        self.sources = SourceFigures()
        self.score_button = button("Score the rest…", lambda: project.step_wanted.emit(Step.SCORE))
        self.forecast, self.qwk, self.rho = (
            FigureRow(title, series) for title, series in zip(MEANINGS, ("first", "second", "third"), strict=True)
        )
        self.rho_note = paragraph(role="caption")
        self.chart = Chart(project.charts, "Agreement and ρ against the number of grades")
        self.rubric = RubricFigures()
        self._figure_rows = frame(column(self.forecast, self.qwk, self.rho))
        self._numbers = frame(column(self._figure_rows, self.sources, self.rho_note, self.chart, grow=self.chart))
        self.help_button = tool_button("help-circle-outline", "What these figures mean", lambda: explain_figures(self))
        content = column(self.closeness, self.advice, self.rubric, self._numbers, spacing=8, grow=self._numbers)
        content.setContentsMargins(14, 0, 14, 0)
        top, bottom = row(self.status, self.help_button, grow=self.status), row(self.score_button)
        top.setContentsMargins(14, 3, 8, 1)
        bottom.setContentsMargins(14, 6, 14, 10)
        self.setLayout(column(top, scrolled(content), bottom, spacing=0))
        self.rubric.table.selectionModel().currentRowChanged.connect(self._follow)
        self._figures.changed.connect(self._show)
        self._figures.progressed.connect(self._progressed)
        self._show()

    def _show(self) -> None:
        figures = self._figures
        live, criteria = figures.live, self._project.assignment.rubric.criteria
        assessment = live.assessments[figures.criterion] if live else None
        for widget in (self._numbers, self.advice, self.closeness, self.brief):
            widget.setEnabled(not (live and figures.updating))
        self.rubric.setVisible(len(criteria) > 1)
        self._figure_rows.setVisible(len(criteria) == 1)
        if len(criteria) > 1:
            self.rubric.show_figures(criteria, figures.assessments, figures.criterion, figures.updating)
        self._show_numbers(assessment)
        about = criteria[figures.criterion].name if len(criteria) > 1 else ""
        show_or_hide(self.closeness, assessment.closeness if assessment else "")
        self.chart.setVisible(not criteria[figures.criterion].is_kept)
        if live and live.criterion == figures.criterion:
            self.chart.plot(partial(draw_live_curve, assessments=live.curve))
        else:
            self.chart.clear()
        advice = figures.assessments[figures.weakest].advice if figures.can_score else None
        # A rubric is scored as a whole, so the criterion that needs more grades sets the next step.
        is_led = about and advice is Advice.KEEP_GRADING and not self._project.assignment.quiz.is_quiz
        if assessment:
            leading = figures.weakest if is_led and assessment.advice is not advice else figures.criterion
            named = criteria[leading].name if leading != figures.criterion else ""
            show_advice(self.advice, figures.assessments[leading], named)
            basis = f"Based on {counted(assessment.graded, 'grade')}" if assessment.graded else "No grades yet"
            self.status.setText(f"{about} · {basis}" if about else basis)
        elif figures.problem:
            self.advice.say(figures.problem, "danger", "The figures could not be worked out")
            self.status.setText("Your grades are saved")
        else:
            self.advice.say("You can grade while this goes on.", "info", "Reading the class’s work")
        if figures.updating:
            self.status.setText("Updating…")
        self.score_button.setEnabled(figures.can_score)
        restyle(self.score_button, "role", "primary" if advice in (Advice.READY, Advice.CHECK_EACH) else "")
        rho = f" · ρ {self.rho.value.text()}" if teaching(self._project.assignment.state) else ""
        self.brief.setText(f"QWK {self.qwk.value.text()}{rho} · {self.advice.title.text() or self.advice.text()}")
        self.brief.setToolTip(tooltip(self.brief.text()))

    def _show_numbers(self, assessment: Assessment | None) -> None:
        self.forecast.show_estimate(assessment.expected_qwk if assessment else None)
        self.qwk.show_estimate(assessment.cv_qwk if assessment else None)
        titles = [source.title for source in teaching(self._project.assignment.state)]
        rho = assessment.rho if assessment and assessment.rho_is_known else None
        self.rho.show_estimate(rho, "No estimate" if titles else "No earlier prompt to compare")
        self.sources.show_sources(titles, assessment)
        self.rho.setVisible(len(titles) < 2 and not self._project.assignment.quiz.is_quiz)
        self.rubric.table.setColumnHidden(_HEADERS.index("ρ"), not titles)
        # Where there is a ρ, its note would only put the figure into words.
        show_or_hide(self.rho_note, assessment.rho_note if assessment and titles and not rho else "")

    def _follow(self, index: QModelIndex) -> None:
        if index.isValid() and index.row() != self._figures.criterion:
            self._figures.follow(index.row())
            self._project.remember(criterion=index.row())

    def _progressed(self, stage: str, done: int, total: int) -> None:
        if self._figures.updating:
            share = f" {100 * done // total}%" if total > 1 else ""
            self.status.setText(f"Updating… {stage[:1].lower()}{stage[1:]}{share}")


def explain_figures(parent: QWidget) -> None:
    intro = "Each figure is an estimate. The true value should lie inside its interval about four times in five."
    dialog = Dialog(parent, "What the figures mean", intro, width=540)
    for title, meaning in MEANINGS.items():
        dialog.body.addLayout(column(label(title, "strong"), paragraph(meaning), 4, spacing=2))
    limits = Note()
    limits.say(
        "The machine measures how a text is written, and leans on its length. "
        "It cannot tell whether a claim is true or an argument sound."
    )
    dialog.body.addWidget(limits)
    dialog.open_to_read()
