"""The slow work on an assignment, done in the background on the state of the moment."""

import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from aes_desk.assignment.analysis import Analysis, Texts
from aes_desk.assignment.assignment import Assignment
from aes_desk.assignment.curves import Curve
from aes_desk.jobs.worker import Post, Reply, Superseded, T, Worker
from aes_desk.storage.state import ProjectState, Snapshot
from aes_desk.support.progress import Progress
from aes_desk.values.results import Assessment, Explanation, Span, Surprise

if TYPE_CHECKING:
    from aes_desk.scoring.class_model import ClassModel

_SECONDS_OF_CURVE_AT_A_TIME = 0.25


@dataclass(frozen=True)
class Live:
    assessments: tuple[Assessment, ...]
    """One for each criterion."""
    criterion: int
    curve: tuple[Assessment, ...]
    """For `criterion`, by rising number of grades."""
    complete: bool
    """False while earlier points of the curve are still to come."""


class Jobs(Worker):
    """Keeps the analysed texts between requests. Each method's name is its kind, for `cancel` and `busy`."""

    def __init__(self, assignment: Assignment, post: Post) -> None:
        super().__init__(post)
        self._assignment = assignment
        self._cache = assignment.cache_folder
        self._wanted: Texts | None = None
        # Only the worker thread touches these.
        self._analysed: tuple[Texts, ClassModel] | None = None
        self._curves: dict[int, Curve] = defaultdict(Curve)

    def assess(self, criterion: int, reply: Reply[Live]) -> None:
        """`done` gets the figures first, and is called again as the curve fills in behind them."""
        self._assess(self._assignment.state, criterion, reply, seconds=0)

    def score(self, reply: Reply[Snapshot]) -> None:
        """The snapshot is not stored until it is given to `desk.scores.keep`."""
        self._analyse("score", self._assignment.state, Analysis.score, reply)

    def explain(self, essay: int, criterion: int, reply: Reply[Explanation]) -> None:
        self._analyse("explain", self._assignment.state, lambda analysis, _: analysis.explain(essay, criterion), reply)

    def surprises(self, criterion: int, reply: Reply[list[Surprise]]) -> None:
        self._analyse("surprises", self._assignment.state, lambda analysis, _: analysis.surprises(criterion), reply)

    def spans(self, essay: int, reply: Reply[list[Span]]) -> None:
        self._analyse("spans", self._assignment.state, lambda analysis, _: analysis.spans(essay), reply)

    def report(self, path: Path, reply: Reply[Path]) -> None:
        title, project = self._assignment.title, self._assignment.path

        def work(analysis: Analysis, progress: Progress) -> Path:
            from aes_desk.reports.class_report import write_report

            write_report(analysis, self._curves, title, path, [project], progress)
            return path

        self._analyse("report", self._assignment.state, work, reply)

    def _assess(self, state: ProjectState, criterion: int, reply: Reply[Live], seconds: float) -> None:
        def work(analysis: Analysis, progress: Progress) -> Live:
            latest = tuple(self._curves[index].latest(analysis, index, progress) for index in analysis.criteria)
            curve, deadline = self._curves[criterion], time.monotonic() + seconds
            while not curve.complete and time.monotonic() < deadline:
                curve.extend(analysis, progress)
            return Live(latest, criterion, curve.points, curve.complete)

        def done(live: Live) -> None:
            # Each stretch of the curve joins the back of the line, so other requests never wait for all of it.
            if not live.complete and state.stamps == self._assignment.state.stamps:
                self._assess(state, criterion, replace(reply, progress=None), _SECONDS_OF_CURVE_AT_A_TIME)
            reply.done(live)

        self._analyse("assess", state, work, replace(reply, done=done))

    def _analyse(
        self, kind: str, state: ProjectState, work: Callable[[Analysis, Progress], T], reply: Reply[T]
    ) -> None:
        self._wanted = texts = Texts.of(state)
        self.run(kind, lambda progress: work(Analysis(state, self._model(texts, progress)), progress), reply)

    def _model(self, texts: Texts, progress: Progress) -> "ClassModel":
        def patient(stage: str, done: int, total: int) -> None:
            # Starting again at every grade, the analysis would never end for a teacher who grades quickly.
            with suppress(*([Superseded] if self._wanted == texts else [])):
                progress(stage, done, total)

        if self._analysed is None or self._analysed[0] != texts:
            self._analysed = None
            self._curves.clear()
            self._analysed = (texts, texts.analyse(self._cache, patient))
        return self._analysed[1]
