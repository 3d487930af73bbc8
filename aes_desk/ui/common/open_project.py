"""What the steps share while a project is open."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from aes_desk.analysis.aside.rules import essay_start
from aes_desk.assignment.assignment import Assignment
from aes_desk.assignment.commenting.feedback import Drafting, Drafts
from aes_desk.assignment.people.students import masked
from aes_desk.assignment.session import Change
from aes_desk.jobs.marking import Marking
from aes_desk.jobs.requests import Jobs
from aes_desk.jobs.scoring_service import Live
from aes_desk.jobs.worker import Failure, Reply, T, Worker
from aes_desk.storage.state import Place
from aes_desk.support.errors import DeskError
from aes_desk.support.messages import Cancelled, Progress
from aes_desk.text.quiz import preview_of
from aes_desk.ui.common.preferences import Preferences
from aes_desk.ui.widgets.background import BackgroundCall, Bridge, SavingDialog, let_window_paint
from aes_desk.ui.widgets.dialogs import report_fault, tell
from aes_desk.values.marks import Remark
from aes_desk.values.pages import extent
from aes_desk.values.results import Advice, Assessment

_GRAVEST_FIRST = (Advice.NEEDS_GRADES, Advice.UNRELIABLE, Advice.KEEP_GRADING, Advice.CHECK_EACH, Advice.READY)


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
        """The criterion with the gravest advice, and then the fewest grades or worst forecast. Needs `assessments`."""

        def gravity(each: Assessment) -> tuple[int, bool, float]:
            forecast = each.expected_qwk
            # A criterion that the teacher has kept has no forecast, and must not speak for those that are ready.
            standing = forecast.value if forecast and each.advice is not Advice.NEEDS_GRADES else each.graded
            return _GRAVEST_FIRST.index(each.advice), forecast is None, standing

        return self.assessments.index(min(self.assessments, key=gravity))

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


_PLACE_PAUSE_MS = 1000
_NOT_SAVED = "That was not saved"


class Step(StrEnum):
    ESSAYS = "essays"
    GRADE = "grade"
    SCORE = "score"
    FEEDBACK = "feedback"
    EXPORT = "export"


class OpenProject(QObject):
    changed = Signal(object)
    """With the `Change`."""
    changing = Signal(object)
    """The same, but heard by all before any hears `changed`."""
    save_wanted = Signal()
    """Whatever is typed and not yet saved must be saved now."""
    revisited = Signal(int)
    """Undo or redo touched this essay."""
    marked = Signal(int)
    """The machine's marks on this essay have come, or have failed to."""
    drafted = Signal(int)
    step_wanted = Signal(str)
    review_wanted = Signal()
    criterion_wanted = Signal(int)
    """To be graded alone, down the class."""
    said = Signal(str)
    """A line for the status bar."""

    def __init__(self, assignment: Assignment, preferences: Preferences, charts: Worker, owner: QWidget) -> None:
        super().__init__(owner)
        self._owner = owner
        self.changed.connect(self.changing)
        self.assignment, self.preferences, self.charts = assignment, preferences, charts
        self._bridge = bridge = Bridge(self)
        self.saving = BackgroundCall(self)
        self.jobs = Jobs(assignment, bridge.post)
        # Its own thread, so that reading or writing a file never waits behind an analysis.
        self.files = Worker(bridge.post, charts.process)
        self.files.owns_process = False
        self.marks = Marking(assignment, self.jobs.process, bridge.post, self.marked.emit)
        self.inputs: list[Path] = [assignment.path]
        """The files that an export must not replace."""
        self.figures = LiveFigures(self.jobs, self)
        self.figures.faulted.connect(lambda failure: report_fault(owner, failure.message, failure.log))
        self._drafting: dict[int, Drafting] = {}
        self._place = assignment.place
        self._place_timer = QTimer(self, singleShot=True, interval=_PLACE_PAUSE_MS)
        self._place_timer.timeout.connect(self._save_place)
        assignment.subscribe(self._assignment_changed)
        preferences.changed.connect(self._preferences_changed)

    def start_analysis(self) -> None:
        if self.assignment.essays.all():
            self.figures.follow(self._place.criterion)

    def encoder_installed(self) -> None:
        self.jobs.encoder_installed()
        self.marks.encoder_installed()
        self.changed.emit(Change.SCORES)

    def name(self, key: int, in_full: bool = False) -> str:
        name = self.assignment.essays.label(key, self.preferences.hide_names, in_full)
        # A bare number beside a grade would read as another grade.
        return f"ID {name}" if name.isdecimal() else name

    def text(self, key: int) -> str:
        """An essay as it is to be shown."""
        return self.shown_text(key, self.assignment.essays[key].text)

    def shown_text(self, key: int, text: str) -> str:
        """For any draft of the essay."""
        return masked(text, self.assignment.essays[key].name) if self.preferences.hide_names else text

    def opening(self, key: int) -> str:
        """The shown text from below its heading, for a preview."""
        essay = self.assignment.essays[key]
        if essay.pages:
            return f"({extent('', essay.pages)})"
        if self.assignment.quiz.is_quiz:
            return preview_of(self.text(key))
        return self.text(key)[essay_start(essay.text, essay.name, self.assignment.setup.task) :].lstrip()

    def draft(self, key: int, at_once: bool = False) -> tuple[Remark, ...] | None:
        """For an essay that has its marks. Unless `at_once`, None while it is being drafted: `drafted` follows."""
        remarks, annotation = self.assignment.remarks, self.marks.annotations[key]
        if (drafting := remarks.drafting(key, annotation)).is_done or at_once:
            return remarks.draft(key, annotation)

        def drafted(drafts: Drafts) -> None:
            drafting.drafts = drafts
            self.drafted.emit(key)

        # Asking again would drop the answer that is on its way.
        if self._drafting.get(key) is not drafting or not self.files.busy(f"draft {key}"):
            self._drafting[key] = drafting
            self.files.submit(f"draft {key}", drafting, Reply(drafted, lambda failure: self.said.emit(failure.message)))
        return None

    def attempt(self, action: Callable[[], object], saying: str = "", failure: str = _NOT_SAVED) -> bool:
        """Make a change. If it is refused, say why and return False."""
        try:
            action()
        except DeskError as error:
            tell(QApplication.activeModalWidget() or self._owner, failure, str(error))
            return False
        if saying:
            self.said.emit(saying)
        return True

    def attempt_large(
        self,
        title: str,
        action: Callable[[Assignment, Progress], T],
        done: Callable[[T], object],
        failure: str = _NOT_SAVED,
    ) -> None:
        """Make a change that grows with the class, on another thread. `action` uses only the assignment it is given.

        Nothing else can change the project meanwhile: a dialog stops the teacher, and the workers' replies wait.
        """

        def work() -> T:
            let_window_paint()
            result = action(twin, dialog.progress)
            twin.read_ahead()
            return result

        def ended(outcome: Future[T]) -> None:
            dialog.accept()
            self._bridge.hold(False)
            self.assignment.take_back(twin)
            if not isinstance(outcome.exception(), Cancelled) and self.attempt(outcome.result, failure=failure):
                done(outcome.result())

        self.saving.finish()
        self.save_wanted.emit()
        dialog = SavingDialog(QApplication.activeModalWidget() or self._owner, title)
        self._bridge.hold(True)
        twin = self.assignment.lend()
        self.saving.start(work, ended)

    def choose_section(self, section: str) -> None:
        self.save_wanted.emit()
        self.assignment.sections.choose(section)
        self.changed.emit(Change.ESSAYS)

    def remember(self, **place: Any) -> None:
        """Keep the step, essay or criterion to return to."""
        self._place = replace(self._place, **place)
        self._place_timer.start()

    def undo(self) -> None:
        self._travel(redo=False)

    def redo(self) -> None:
        self._travel(redo=True)

    def stop(self) -> Callable[[], None]:
        """Nothing more is heard or saved. Returns the slow rest of closing, for any thread to do."""
        self.preferences.changed.disconnect(self._preferences_changed)
        self._place_timer.stop()
        self._bridge.hold(True)
        # The jobs before the marks, which may be waiting for their process.
        workers, twin = (self.files, self.jobs.encoding, self.jobs, self.marks), self.assignment.lend()
        for worker in workers:
            worker.stop()

        def close() -> None:
            with twin:
                _save_place(twin, self._place)
                for worker in workers:
                    worker.close()

        return close

    def _travel(self, redo: bool) -> None:
        def revisit(key: int | None) -> None:
            if key is not None and key in self.assignment.essays.all():
                self.revisited.emit(key)
            self.said.emit(f"{'Redone' if redo else 'Undone'}: {label}")

        self.save_wanted.emit()
        label = self.assignment.redo_label if redo else self.assignment.undo_label
        travel = Assignment.redo if redo else Assignment.undo
        if self.assignment.is_large(redo):
            self.attempt_large("Redoing" if redo else "Undoing", lambda twin, _: travel(twin), revisit)
        elif label:
            self.attempt(lambda: revisit(travel(self.assignment)))

    def _save_place(self) -> None:
        if self.assignment.is_lent:
            self._place_timer.start()
        else:
            _save_place(self.assignment, self._place)

    def _assignment_changed(self, change: Change) -> None:
        if change & Change.MODEL & ~Change.GRADES:
            self.figures.forget()
        if change & Change.MODEL and self.assignment.essays.all():
            self.figures.request()
        self.changed.emit(change)

    def _preferences_changed(self) -> None:
        self.changed.emit(Change.ESSAYS)


def _save_place(assignment: Assignment, place: Place) -> None:
    # Losing this is not worth a dialog, and the next grade will report the same trouble.
    with suppress(DeskError):
        assignment.file.save_place(place)
