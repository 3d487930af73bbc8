"""The slow work on an assignment, done in a second process on the state of the moment."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import Any

from aes_desk.assignment.assignment import Assignment
from aes_desk.assignment.scoring.analysis import Texts
from aes_desk.jobs.analyst import Analyst, Live
from aes_desk.jobs.process import SecondProcess
from aes_desk.jobs.reading import BackgroundReading
from aes_desk.jobs.worker import Post, Reply, Superseded, T, Worker
from aes_desk.reports.typesetting import PaperSize
from aes_desk.storage.state import ProjectState, Snapshot
from aes_desk.support.progress import Progress, silent
from aes_desk.values.results import Explanation, Surprise

_SECONDS_OF_CURVE_AT_A_TIME = 0.25
_KEPT = {"score", "report"}
"""What these give is kept or handed on, so they wait for the encoder. The others are answered at once."""

Question = Callable[[Analyst, Progress], T]


class Jobs(Worker):
    """Each method's name is its kind, for `cancel` and `busy`, and is that of the `Analyst`'s method that answers."""

    def __init__(self, assignment: Assignment, post: Post) -> None:
        super().__init__(post)
        self._assignment = assignment
        cache = assignment.cache_folder
        self.process = SecondProcess(partial(Analyst, cache))
        self.reading = BackgroundReading(cache, post, self._reassess)
        self._wanted: Texts | None = None
        self._assessing: tuple[int, Reply[Live]] | None = None
        # Only the worker thread touches this.
        self._sent: tuple[int, dict[str, Any]] = 0, {}

    def assess(self, criterion: int, reply: Reply[Live]) -> None:
        """`done` gets the figures first. It is called again as the curve fills in, and once the encoder has read."""
        self._assessing = criterion, reply
        self._assess(self._assignment.state, criterion, reply, seconds=0)

    def score(self, reply: Reply[Snapshot]) -> None:
        """Its concerns are stored at once, but the snapshot only when it is given to `assignment.scores.keep`."""

        def done(snapshot: Snapshot) -> None:
            self._assignment.concerns.add(snapshot.found)
            reply.done(snapshot)

        self._ask("score", Analyst.score, replace(reply, done=done))

    def explain(self, essay: int, criterion: int, reply: Reply[Explanation]) -> None:
        self._ask("explain", partial(Analyst.explain, essay=essay, criterion=criterion), reply)

    def surprises(self, criterion: int, reply: Reply[list[Surprise]]) -> None:
        self._ask("surprises", partial(Analyst.surprises, criterion=criterion), reply)

    def report(self, path: Path, reply: Reply[Path], paper: PaperSize = PaperSize.A4) -> None:
        title, project, section = self._assignment.title, self._assignment.path, self._assignment.sections.chosen
        work = partial(Analyst.report, title=title, path=path, project=project, paper=paper, section=section)
        self._ask("report", work, reply)

    def encoder_installed(self) -> None:
        self.reading.forget()
        self._reassess(Texts.of(self._assignment.state))

    def cancel(self, kind: str) -> None:
        if kind == "assess":
            self._assessing = None
        super().cancel(kind)

    def busy(self, kind: str | None = None) -> bool:
        return super().busy(kind) or (kind is None and self.reading.report is not None)

    def close(self) -> None:
        self.process.close()
        self.reading.close()
        super().close()
        self.process.stop()

    def _reassess(self, texts: Texts) -> None:
        if self._assessing and texts == Texts.of(self._assignment.state):
            self.assess(*self._assessing)

    def _assess(self, state: ProjectState, criterion: int, reply: Reply[Live], seconds: float) -> None:
        def done(live: Live) -> None:
            # Each stretch of the curve joins the back of the line, so other requests never wait for all of it.
            if not live.complete and state.stamps == self._assignment.state.stamps:
                self._assess(state, criterion, replace(reply, progress=None), _SECONDS_OF_CURVE_AT_A_TIME)
            reply.done(live)

        self._ask("assess", partial(Analyst.assess, criterion=criterion, seconds=seconds), replace(reply, done=done))

    def _ask(self, kind: str, question: Question[T], reply: Reply[T]) -> None:
        state = self._assignment.state
        self._wanted = texts = Texts.of(state)

        def answer(progress: Progress, is_read: bool) -> list[T]:
            self._send(state)
            must_wait = self._prepare(texts, is_read, progress) and kind in _KEPT
            return [] if must_wait else [self.process.call(question, progress)]

        def work(progress: Progress) -> T:
            is_read = self.reading.has_read(texts)
            while not (answers := self.process.take_turn(partial(answer, progress, is_read))):
                self.reading.wait(progress)
                is_read = True
            return answers[0]

        self.run(kind, work, reply)

    def _send(self, state: ProjectState) -> None:
        """Only the parts that have changed: pickling every essay for each grade would stall the window."""
        start, sent = self._sent
        known = sent if start == self.process.starts else {}
        parts = {field.name: getattr(state, field.name) for field in fields(state)}
        changes = {name: part for name, part in parts.items() if name not in known or part is not known[name]}
        if changes:
            self.process.call(partial(Analyst.follow, changes=changes), silent)
            self._sent = self.process.starts, parts

    def _prepare(self, texts: Texts, is_read: bool, progress: Progress) -> bool:
        """True while the encoder is still reading."""

        def patient(stage: str, done: int, total: int) -> None:
            # Starting again at every grade, the analysis would never end for a teacher who grades quickly.
            with suppress(*([Superseded] if self._wanted == texts else [])):
                progress(stage, done, total)

        reading = self.process.call(partial(Analyst.prepare, is_read=is_read), patient)
        self.reading.follow(texts, reading)
        return reading
