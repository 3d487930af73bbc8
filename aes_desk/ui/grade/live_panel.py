"""How far the machine can be trusted, after every grade."""

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QWidget

from aes_desk.assignment.scoring.analysis import teaching
from aes_desk.reports.plots import draw_live_curve
from aes_desk.support.messages import counted
from aes_desk.ui.common.open_project import OpenProject, Step
from aes_desk.ui.common.screen import show_advice
from aes_desk.ui.grade.figures import MEANINGS, FigureRow, RubricFigures, SourceFigures
from aes_desk.ui.widgets.buttons import button, tool_button
from aes_desk.ui.widgets.chart import Chart
from aes_desk.ui.widgets.dialogs import Dialog
from aes_desk.ui.widgets.layout import column, frame, restyle, row, scrolled
from aes_desk.ui.widgets.notices import Banner
from aes_desk.ui.widgets.text import OneLine, label, paragraph
from aes_desk.values.results import Advice, Assessment


class LivePanel(QWidget):
    def __init__(self, project: OpenProject) -> None:
        super().__init__()
        self._project, self._figures = project, project.figures
        self.status = OneLine(role="caption")
        self.closeness = paragraph(role="heading")
        self.advice, self.caution = Banner(), Banner()
        self.sources = SourceFigures()
        self.score_button = button("Score the rest…", lambda: project.step_wanted.emit(Step.SCORE))
        self.forecast, self.qwk, self.rho = (
            FigureRow(title, series) for title, series in zip(MEANINGS, ("first", "second", "third"), strict=True)
        )
        self.rho_note = paragraph(role="caption")
        self.chart = Chart(project.charts, "Agreement and ρ against the number of essays graded")
        self.rubric = RubricFigures()
        self._figure_rows = frame(column(self.forecast, self.qwk, self.rho))
        self._numbers = frame(column(self._figure_rows, self.sources, self.rho_note, self.chart, grow=self.chart))
        self.help_button = tool_button("help-circle-outline", "What these figures mean", lambda: explain_figures(self))
        content = column(
            self.closeness, self.caution, self.advice, self.rubric, self._numbers, spacing=8, grow=self._numbers
        )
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
        for widget in (self._numbers, self.advice, self.closeness):
            widget.setEnabled(not (live and figures.updating))
        self.rubric.setVisible(len(criteria) > 1)
        self._figure_rows.setVisible(len(criteria) == 1)
        if len(criteria) > 1:
            self.rubric.show_figures(criteria, figures.assessments, figures.criterion, figures.updating)
        self._show_numbers(assessment)
        about = f"{criteria[figures.criterion].name}: " if len(criteria) > 1 else ""
        self.closeness.setText(about + assessment.closeness if assessment and assessment.closeness else "")
        self.closeness.setVisible(bool(self.closeness.text()))
        self.caution.say(assessment.caution if assessment else "", "warning")
        if live and live.criterion == figures.criterion:
            self.chart.plot(lambda axes, colours: draw_live_curve(axes, live.curve, colours))
        else:
            self.chart.clear()
        if assessment:
            show_advice(self.advice, assessment, criteria[figures.criterion].name if len(criteria) > 1 else "")
            self.status.setText(
                f"Based on {counted(assessment.graded, 'grade')}" if assessment.graded else "No grades yet"
            )
        elif figures.problem:
            self.advice.say(figures.problem, "danger", "The figures could not be worked out")
            self.status.setText("Your grades are saved")
        else:
            self.advice.say("You can grade while this goes on.", "info", "Reading the essays")
        if figures.updating:
            self.status.setText("Updating…")
        self.score_button.setEnabled(figures.can_score)
        is_ready = figures.can_score and figures.assessments[figures.weakest].advice is Advice.READY
        restyle(self.score_button, "role", "primary" if is_ready else "")

    def _show_numbers(self, assessment: Assessment | None) -> None:
        self.forecast.show_estimate(assessment.expected_qwk if assessment else None)
        self.qwk.show_estimate(assessment.cv_qwk if assessment else None)
        if assessment and assessment.rho and not assessment.rho_is_known:
            self.rho.show_estimate(None, "Your grades do not tell yet")
        else:
            self.rho.show_estimate(assessment.rho if assessment else None)
        titles = [source.title for source in teaching(self._project.assignment.state)]
        self.sources.show_sources(titles, assessment)
        self.rho.setVisible(len(titles) < 2)
        self.rho_note.setText(assessment.rho_note if assessment else "")
        # Under a rubric there is room only to say why there is no ρ.
        has_room = self.rubric.isHidden() or not (assessment and assessment.rho and assessment.rho_is_known)
        self.rho_note.setVisible(has_room and bool(self.rho_note.text()))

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
    limits = Banner()
    limits.say(
        "The machine measures how an essay is written, and leans on its length. "
        "It cannot tell whether a claim is true or an argument sound."
    )
    dialog.body.addWidget(limits)
    dialog.add_button("Close", dialog.accept, "primary")
    dialog.open()
