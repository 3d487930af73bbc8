"""The Score step."""

from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QStackedWidget, QWidget

from aes_desk.assignment.session import Change
from aes_desk.storage.state import Snapshot
from aes_desk.support.messages import counted
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.common.screen import Screen, no_essays_yet
from aes_desk.ui.score.invitation import Invitation
from aes_desk.ui.score.rescoring import RescoreDialog
from aes_desk.ui.score.results import Results
from aes_desk.ui.score.review import Review
from aes_desk.ui.score.spot_check import SpotCheckPage
from aes_desk.ui.score.walk import Walk
from aes_desk.ui.widgets.layout import column
from aes_desk.ui.widgets.progress_dialog import ProgressDialog

_Walk = TypeVar("_Walk", bound=Walk)
_PAUSE_MS = 200


class ScoreStep(Screen):
    def __init__(self, project: OpenProject) -> None:
        super().__init__(project)
        self._empty = no_essays_yet(project, "chart-box-outline", "Nothing to score yet")
        self.invitation = Invitation(project)
        self.results = Results(project)
        self._stack = QStackedWidget()
        for screen in (self._empty, self.invitation, self.results):
            self._stack.addWidget(screen)
        self.setLayout(column(self._stack))
        self.invitation.score_button.clicked.connect(self.score)
        self.results.rescore_button.clicked.connect(self.score)
        self.results.late_button.clicked.connect(self.score_late)
        self.results.review_button.clicked.connect(self.start_review)
        self.results.spot_button.clicked.connect(self._start_spot_check)
        self.results.opened.connect(self._open)

    @cached_property
    def review(self) -> Review:
        return self._adopt(Review(self.project))

    @cached_property
    def spot_check(self) -> SpotCheckPage:
        return self._adopt(SpotCheckPage(self.project))

    def refresh(self, change: Change) -> None:
        if not (isinstance(self._stack.currentWidget(), Walk) and self._has_scores()):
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
            self._show(self.review)

    def _run(self, done: Callable[[Snapshot], None]) -> None:
        self.project.settling.emit()
        progress = ProgressDialog(self, "Scoring the class", lambda: self.project.jobs.cancel("score"))
        self.project.jobs.score(progress.reply(done, "The class was not scored"))

    def _scored_late(self, snapshot: Snapshot) -> None:
        late = self.assignment.sections.narrowed(self.assignment.scores.late())
        saying = f"Scored {counted(self.assignment.scores.unscored(late), 'new essay')}. No other score has moved"
        self.project.attempt(lambda: self.assignment.scores.keep(snapshot, only=late), saying)

    def _scored(self, snapshot: Snapshot) -> None:
        scores, sections = self.assignment.scores, self.assignment.sections
        only = sections.in_view() if sections.chosen else None
        if scores.snapshot is None:
            self.project.attempt(lambda: scores.keep(snapshot, only), f"Scored {sections.chosen or 'the class'}")
        else:
            RescoreDialog(self, self.project, snapshot, only).open()

    def _open(self, key: int) -> None:
        self.review.begin_browsing(list(self.results.model.keys), key)
        self._show(self.review)

    def _start_spot_check(self) -> None:
        check, among = self.assignment.spot_check, self.assignment.sections.in_view()
        if self.project.attempt(lambda: check.start(among=among)) and (keys := check.pending(among)):
            self.spot_check.begin(keys, keys[0])
            self._show(self.spot_check)

    def _has_scores(self) -> bool:
        essays = set(self.assignment.sections.in_view())
        return bool(essays) and (
            self.assignment.scores.snapshot is not None or essays <= self.assignment.grading.graded()
        )

    def _show_overview(self) -> None:
        self.project.settling.emit()
        if self._has_scores():
            self._show(self.results)
            # Built ahead, as building and showing it in one go would hold up the window.
            QTimer.singleShot(_PAUSE_MS, self, lambda: self.review.ensurePolished())
        elif self.assignment.essays.all():
            self.invitation.refresh()
            self._show(self.invitation)
        else:
            self._show(self._empty)

    def _adopt(self, walk: _Walk) -> _Walk:
        self._stack.addWidget(walk)
        walk.left.connect(self._show_overview)
        return walk

    def _show(self, screen: QWidget) -> None:
        if screen is not self._stack.currentWidget():
            self._stack.setCurrentWidget(screen)
            self.take_keyboard()
