"""The newest assessment of the open project, for every step that shows it."""

from PySide6.QtCore import QObject, Signal

from aes_desk.jobs.requests import Jobs
from aes_desk.jobs.scoring_service import Live
from aes_desk.jobs.worker import Failure, Reply
from aes_desk.values.results import Advice, Assessment

_GRAVEST_FIRST = (Advice.NEEDS_GRADES, Advice.UNRELIABLE, Advice.KEEP_GRADING, Advice.READY)


class LiveFigures(QObject):
    changed = Signal()
    faulted = Signal(object)
    """With a `Failure` that is ours; once, as it would come back with every grade."""
    progressed = Signal(str, int, int)

    def __init__(self, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs = jobs
        self._has_faulted = False
        self.live: Live | None = None
        self.criterion = 0
        self.updating = False
        """`live` lags the latest change."""
        self.problem = ""

    @property
    def assessments(self) -> tuple[Assessment, ...]:
        return self.live.assessments if self.live else ()

    @property
    def can_score(self) -> bool:
        return bool(self.assessments) and all(assessment.can_score for assessment in self.assessments)

    @property
    def weakest(self) -> int:
        """The criterion with the gravest advice. Needs `assessments`."""
        gravity = [_GRAVEST_FIRST.index(assessment.advice) for assessment in self.assessments]
        return gravity.index(min(gravity))

    def request(self) -> None:
        self.updating = True
        self.problem = ""
        self._jobs.assess(self.criterion, Reply(self._arrived, self._failed, self.progressed.emit))
        self.changed.emit()

    def follow(self, criterion: int) -> None:
        """Choose the criterion whose curve is worked out."""
        self.criterion = criterion
        self.request()

    def forget(self) -> None:
        """For a change after which the old figures mean nothing, such as a new rubric or method."""
        self._jobs.cancel("assess")
        self.live, self.criterion, self.updating, self.problem = None, 0, False, ""
        self.changed.emit()

    def _arrived(self, live: Live) -> None:
        self.live, self.updating = live, False
        self.changed.emit()

    def _failed(self, failure: Failure) -> None:
        self.live, self.updating, self.problem = None, False, failure.message
        self.changed.emit()
        if failure.unexpected and not self._has_faulted:
            self._has_faulted = True
            self.faulted.emit(failure)
