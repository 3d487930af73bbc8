"""The Score step."""

from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from typing import TypeVar

from PySide6.QtCore import QSize
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from aes_desk.assignment.session import Change
from aes_desk.storage.state import Snapshot, on_paper, penalised
from aes_desk.support.messages import counted
from aes_desk.ui.common.open_project import OpenProject, Step
from aes_desk.ui.common.screen import AdviceBanner, Screen, no_essays_yet
from aes_desk.ui.rubrics.evidence import KeepOffer
from aes_desk.ui.score.results import Results
from aes_desk.ui.score.review import EssaySequence, Review, SpotCheckPage
from aes_desk.ui.score.second_marker import SecondMarkerDialog
from aes_desk.ui.score.settling import SettlePage
from aes_desk.ui.widgets.background import ProgressDialog
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.dialogs import Dialog
from aes_desk.ui.widgets.layout import add_page, column, frame, restyle
from aes_desk.ui.widgets.notices import EmptyState
from aes_desk.ui.widgets.tables import TextTable, table_view
from aes_desk.values.results import Advice

_SCORING = "Scoring the class"


class ScoreStart(EmptyState):
    def __init__(self, project: OpenProject) -> None:
        score = button("Score the rest", role="primary")
        grade = button("Grade more essays", lambda: project.step_wanted.emit(Step.GRADE))
        advice = AdviceBanner(project, only_cautions=False)
        offer = KeepOffer(project)
        super().__init__("chart-box-outline", "", "", grade, score, detail=frame(column(advice, offer, spacing=12)))
        self.offer = offer
        self._project, self._advice, self._grade_button = project, advice, grade
        self.score_button = score
        project.figures.changed.connect(self._follow_figures)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _follow_figures(self) -> None:
        if self.isVisible():
            self.refresh()

    def refresh(self) -> None:
        assignment, figures = self._project.assignment, self._project.figures
        paper = on_paper(assignment.state)
        graded = len(assignment.grading.graded() - paper - penalised(assignment.state.grades))
        rest = len(set(assignment.sections.in_view()) - assignment.grading.graded() - paper)
        noun, work = ("student", "answers") if assignment.quiz.is_quiz else ("essay", "essays")
        advice = figures.assessments[figures.weakest].advice if figures.assessments else None
        # While the figures are on their way, let the scoring itself say if there are too few grades.
        may_score = figures.can_score or (figures.updating and graded > 0)
        is_timely = may_score and advice is not Advice.NEEDS_GRADES
        if is_timely:
            self.title.setText(f"Score the other {counted(rest, noun)}")
            how = f"The machine learns from the {graded:,} you graded.\nYou can review and change any score."
        else:
            self.title.setText(f"Grade a few {work} first")
            how = "The machine learns your standards from them, then scores the rest."
        summed = "The machine adds up the marks of the key points made.\nYour grades show how well that works."
        self.text.setText(summed if assignment.setup.task.sums_points else how)
        if not rest and (waiting := assignment.paper.waiting()):
            may_score = is_timely = False
            self.title.setText(f"{counted(len(waiting), 'essay')} to grade by hand")
            self.text.setText("What is left is on paper, which the machine cannot read.")
        self._grade_button.setText(f"Grade more {work}" if graded else "Start grading")
        self.score_button.setText("Score the rest" if is_timely else "Score anyway")
        self.score_button.setVisible(may_score)
        leading = (
            self.score_button if is_timely and advice in (Advice.READY, Advice.CHECK_EACH, None) else self._grade_button
        )
        for each in (self.score_button, self._grade_button):
            restyle(each, "role", "primary" if each is leading else "")
        self._advice.refresh()
        self.offer.refresh()


class RescoreDialog(Dialog):
    def __init__(
        self, parent: QWidget, project: OpenProject, snapshot: Snapshot, only: Collection[int] | None = None
    ) -> None:
        changes = project.assignment.scores.changes(snapshot, only)
        super().__init__(parent, "Use the new scores?", changes.sentence, width=620)
        self._project, self._snapshot, self._only = project, snapshot, only
        criteria = project.assignment.rubric.criteria
        rows = [
            (
                project.name(change.essay),
                criteria[change.criterion].name,
                criteria[change.criterion].scale.format(change.old),
                criteria[change.criterion].scale.format(change.new),
                "You had accepted it" if change.accepted else "",
            )
            for change in changes.changed
        ]
        self.model = TextTable(("Student", "Criterion", "Now", "New", ""), rows, self)
        if rows:
            table = table_view(self.model, "Scores that would change", [160, 110, 70, 70])
            table.setColumnHidden(1, len(criteria) == 1)
            table.setMinimumHeight(280)
            self.body.addWidget(table)
        self.add_button("Keep the old scores", self.reject)
        self.add_button("Use the new scores", self._keep, "primary")

    def _keep(self) -> None:
        self.accept()
        _keep(self._project, self._snapshot, self._only, "Rescored")


def _keep(project: OpenProject, snapshot: Snapshot, only: Collection[int] | None, saying: str) -> None:
    project.attempt_large(_SCORING, lambda own, _: own.scores.keep(snapshot, only), lambda _: project.said.emit(saying))


_Sequence = TypeVar("_Sequence", bound=EssaySequence)


class ScoreStep(Screen):
    def __init__(self, project: OpenProject) -> None:
        super().__init__(project)
        self._empty = no_essays_yet(project, "chart-box-outline", "Nothing to score yet")
        self.start_page = ScoreStart(project)
        self.results = Results(project)
        self._stack = QStackedWidget()
        for screen in (self._empty, self.start_page, self.results):
            self._stack.addWidget(screen)
        self.setLayout(column(self._stack))
        self.start_page.score_button.clicked.connect(self.score)
        self.results.rescore_button.clicked.connect(self.score)
        self.results.late_button.clicked.connect(self.score_late)
        self.results.review_button.clicked.connect(self.start_review)
        self.results.spot_button.clicked.connect(self._start_spot_check)
        self.results.second_marker_button.clicked.connect(self.show_second_marker)
        self.results.opened.connect(self._open)

    @cached_property
    def review(self) -> Review:
        return self._adopt(Review(self.project))

    @cached_property
    def spot_check(self) -> SpotCheckPage:
        return self._adopt(SpotCheckPage(self.project))

    @cached_property
    def settling(self) -> SettlePage:
        return self._adopt(SettlePage(self.project))

    def prepare(self, size: QSize) -> Iterator[None]:
        yield from super().prepare(size)
        yield from self.results.prepare(size)
        for name in ("review", "spot_check", "settling"):
            sequence: EssaySequence = getattr(self, name)
            yield
            add_page(self._stack, sequence)
            yield
            yield from sequence.prepare(size)

    def refresh(self, change: Change) -> None:
        shown = self._stack.currentWidget()
        if not (isinstance(shown, SettlePage) or (isinstance(shown, EssaySequence) and self._has_scores())):
            self._show_overview()

    def take_keyboard(self) -> None:
        shown = self._stack.currentWidget()
        if isinstance(shown, Screen):
            shown.take_keyboard()
        else:
            self.setFocus()

    def start_search(self) -> None:
        if self._stack.currentWidget() is self.results:
            self.results.start_search()

    def score(self) -> None:
        self._run(self._scored)

    def score_late(self) -> None:
        self._run(self._scored_late)

    def start_review(self) -> None:
        if queue := self.assignment.sections.narrowed(self.assignment.scores.review_queue()):
            self.review.begin_queue(queue)

    def show_second_marker(self) -> None:
        SecondMarkerDialog(self, self.project).settle_wanted.connect(self._start_settling)

    def _start_settling(self) -> None:
        keys = self.assignment.second_marker.disagreements(self.assignment.sections.in_view())
        self.settling.begin(keys, keys[0])

    def _run(self, done: Callable[[Snapshot], None]) -> None:
        self.project.save_wanted.emit()
        progress = ProgressDialog(self, _SCORING, lambda: self.project.jobs.cancel("score"))
        self.project.jobs.score(progress.reply(done, "The class was not scored"))

    def _scored_late(self, snapshot: Snapshot) -> None:
        late = self.assignment.sections.narrowed(self.assignment.scores.late())
        saying = f"Scored {counted(self.assignment.scores.unscored(late), 'new essay')}. No other score has moved"
        _keep(self.project, snapshot, late, saying)

    def _scored(self, snapshot: Snapshot) -> None:
        scores, sections = self.assignment.scores, self.assignment.sections
        only = sections.in_view() if sections.chosen else None
        if scores.snapshot is None:
            _keep(self.project, snapshot, only, f"Scored {sections.chosen or 'the class'}")
        else:
            RescoreDialog(self, self.project, snapshot, only).open()

    def _open(self, key: int) -> None:
        self.review.begin_browsing(list(self.results.model.keys), key)

    def _start_spot_check(self) -> None:
        check, among = self.assignment.spot_check, self.assignment.sections.in_view()
        if self.project.attempt(lambda: check.start(among=among)) and (keys := check.pending(among)):
            self.spot_check.begin(keys, keys[0])

    def _has_scores(self) -> bool:
        essays = set(self.assignment.sections.in_view())
        return bool(essays) and (
            self.assignment.scores.snapshot is not None or essays <= self.assignment.grading.graded()
        )

    def _show_overview(self) -> None:
        self.project.save_wanted.emit()
        if self._has_scores():
            self._show(self.results)
        elif self.assignment.essays.all():
            self.start_page.refresh()
            self._show(self.start_page)
        else:
            self._show(self._empty)

    def _adopt(self, sequence: _Sequence) -> _Sequence:
        sequence.entered.connect(lambda: self._show(sequence))
        sequence.left.connect(self._show_overview)
        return sequence

    def _show(self, screen: QWidget) -> None:
        if screen is not self._stack.currentWidget():
            add_page(self._stack, screen)
            self._stack.setCurrentWidget(screen)
            self.take_keyboard()
