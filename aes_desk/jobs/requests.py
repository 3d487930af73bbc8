"""The slow work on an assignment, done in a second process on the state of the moment."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aes_desk.assignment.assignment import Assignment
from aes_desk.assignment.moderation.second_marker import Comparison, Grades
from aes_desk.assignment.scoring.analysis import ScoringInput
from aes_desk.jobs.process import SecondProcess
from aes_desk.jobs.scoring_service import Live, ScoringService, read_and_analyse
from aes_desk.jobs.serving import Failure, Report
from aes_desk.jobs.worker import Post, Reply, Superseded, T, Worker
from aes_desk.models.cache import Cache
from aes_desk.reports.typesetting import PaperSize
from aes_desk.storage.state import ProjectState, Snapshot
from aes_desk.support.messages import Progress, silent
from aes_desk.values.essays import KeyPoint
from aes_desk.values.results import Explanation, Surprise
from aes_desk.values.rubric import Criterion

if TYPE_CHECKING:
    from aes_desk.assignment.moderation.agreement import PairAgreement
    from aes_desk.reports.record import RecordOrder


class BackgroundEncoding(Worker):
    """The encoder's first pass over the essays, in a process of its own, so that the live figures never wait for it.

    It does the whole analysis and keeps none of it: the cache that it leaves makes the same analysis quick.
    """

    def __init__(self, cache: Cache, post: Post, moved: Callable[[], object]) -> None:
        """`moved` is called at each report and at the end, and `changed` whenever there is news to show."""
        super().__init__(post, SecondProcess(object, background=True))
        self._cache, self._moved = cache, moved
        self._texts: ScoringInput | None = None
        self.report: Report | None = None
        """None when no encoding is under way."""
        self.failure: Failure | None = None
        self.changed: Callable[[], object] = lambda: None

    def follow(self, texts: ScoringInput, needed: bool) -> None:
        """Give up on any other texts, and begin on these if that is `needed` and has not been done."""
        if self._texts not in (None, texts):
            self.forget()
        if needed and not self._texts:
            self._texts, self.report = texts, Report("Starting the encoder", 0, 0)
            self.submit("read", partial(_fill_cache, texts, self._cache), Reply(self._end, self._end, self._report_on))
            self.rest()
            self.changed()

    def has_encoded(self, texts: ScoringInput) -> bool:
        return self._texts == texts and not (self.report or self.failure)

    def forget(self) -> None:
        """So that an encoding that failed is tried again."""
        self.cancel("read")
        self._texts = self.report = self.failure = None
        self.changed()

    def _report_on(self, stage: str, done: int, total: int) -> None:
        self.report = Report(stage, done, total)
        self._moved()
        self.changed()

    def _end(self, failure: Failure | None) -> None:
        self.report, self.failure = None, failure
        self._moved()
        self.changed()


def _fill_cache(texts: ScoringInput, cache: Cache, progress: Progress) -> None:
    from aes_desk.analysis.quiz import annotations

    for model in read_and_analyse(texts, cache, progress).values():
        if texts.has_rubric:
            # From the last, since the pane's marks are being made from the first.
            annotations(model.analysis.essays[::-1], progress)


def markers_agreement(
    comparisons: Sequence[Comparison],
    machine: Mapping[int, Grades],
    criteria: Sequence[Criterion],
    at: int | None,
    progress: Progress,
) -> tuple[str, list["PairAgreement"]]:
    """The verdict and the figures. It imports numpy, and so is for a second process."""
    from aes_desk.assignment.moderation.agreement import agreements, verdict

    pairs = agreements(comparisons, machine, criteria, at)
    return verdict(pairs[0], "total" if at is None else "grade"), pairs


_SECONDS_OF_CURVE_AT_A_TIME = 0.25
_KEPT = {"score", "report", "record", "suggest_points", "unseen_scores"}
"""What these give is kept or handed on, so they wait for the encoder. The others are answered at once."""

Question = Callable[[ScoringService, Progress], T]


class Jobs(Worker):
    """Each method's name is its kind, for `cancel` and `busy`, and that of the service's method that answers."""

    def __init__(self, assignment: Assignment, post: Post) -> None:
        cache = Cache(assignment.cache_folder)
        super().__init__(post, SecondProcess(partial(ScoringService, cache)))
        self._assignment = assignment
        self.encoding = BackgroundEncoding(cache, post, self._follow_encoding)
        self._wanted: ScoringInput | None = None
        self._assessing: tuple[int, Reply[Live]] | None = None
        self._waiting: dict[str, tuple[Question[Any], Reply[Any]]] = {}
        """The requests that wait for the encoding."""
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

        self._ask("score", ScoringService.score, replace(reply, done=done))

    def explain(self, essay: int, criterion: int, reply: Reply[Explanation]) -> None:
        self._ask("explain", partial(ScoringService.explain, essay=essay, criterion=criterion), reply)

    def surprises(self, criterion: int, reply: Reply[list[Surprise]]) -> None:
        self._ask("surprises", partial(ScoringService.surprises, criterion=criterion), reply)

    def suggest_points(self, question: int, reply: Reply[tuple[KeyPoint, ...]]) -> None:
        self._ask("suggest_points", partial(ScoringService.suggest_points, question=question), reply)

    def report(self, path: Path, reply: Reply[Path], paper: PaperSize = PaperSize.A4) -> None:
        title, project, section = self._assignment.title, self._assignment.path, self._assignment.sections.chosen
        work = partial(ScoringService.report, title=title, path=path, project=project, paper=paper, section=section)
        self._ask("report", work, reply)

    def record(self, order: "RecordOrder", reply: Reply[list[str]]) -> None:
        self._ask("record", partial(ScoringService.record, order=order), reply)

    def unseen_scores(self, reply: Reply[dict[int, Grades]]) -> None:
        self._ask("unseen_scores", ScoringService.unseen_scores, reply)

    def encoder_installed(self) -> None:
        self.encoding.forget()
        self._follow_encoding()

    def cancel(self, kind: str) -> None:
        if kind == "assess":
            self._assessing = None
        self._waiting.pop(kind, None)
        super().cancel(kind)

    def busy(self, kind: str | None = None) -> bool:
        return super().busy(kind) or kind in self._waiting or (kind is None and self.encoding.busy())

    def close(self) -> None:
        self.encoding.close()
        super().close()

    def _follow_encoding(self) -> None:
        report, failure = self.encoding.report, self.encoding.failure
        if self._assessing and not (report or failure):
            self.assess(*self._assessing)
        self._tell_those_waiting()

    def _tell_those_waiting(self) -> None:
        for kind, (question, reply) in list(self._waiting.items()):
            if self.encoding.report:
                if reply.progress:
                    reply.progress(*self.encoding.report)
            elif self._waiting.pop(kind, None) and self.encoding.failure:
                reply.failed(self.encoding.failure)
            else:
                self._ask(kind, question, reply)

    def _assess(self, state: ProjectState, criterion: int, reply: Reply[Live], seconds: float) -> None:
        def done(live: Live) -> None:
            # Each stretch of the curve joins the back of the line, so other requests never wait for all of it.
            if not live.complete and state.versions == self._assignment.state.versions:
                self._assess(state, criterion, replace(reply, progress=None), _SECONDS_OF_CURVE_AT_A_TIME)
            reply.done(live)

        question = partial(ScoringService.assess, criterion=criterion, seconds=seconds)
        self._ask("assess", question, replace(reply, done=done), at_once=not seconds)

    def _ask(self, kind: str, question: Question[T], reply: Reply[T], at_once: bool = False) -> None:
        state = self._assignment.state
        self._wanted = texts = ScoringInput.of(state)

        self._waiting.pop(kind, None)
        if kind in _KEPT and self.encoding.failure:
            self.encoding.forget()
        is_encoded = self.encoding.has_encoded(texts)

        def answer(progress: Progress) -> tuple[bool, list[T]]:
            self._send(state)
            is_encoding = self._prepare(texts, is_encoded, at_once, progress)
            return is_encoding, [] if is_encoding and kind in _KEPT else [self.process.call(question, progress)]

        def done(outcome: tuple[bool, list[T]]) -> None:
            is_encoding, answers = outcome
            if texts == self._wanted:
                self.encoding.follow(texts, is_encoding)
            if answers:
                reply.done(answers[0])
            else:
                self._waiting[kind] = question, reply
            self._tell_those_waiting()

        work = Reply(done, reply.failed, reply.progress)
        self.run(kind, lambda progress: self.process.take_turn(partial(answer, progress)), work)

    def _send(self, state: ProjectState) -> None:
        """Only the parts that have changed: pickling every essay for each grade would stall the window."""
        start, sent = self._sent
        known = sent if start == self.process.starts else {}
        parts = {field.name: getattr(state, field.name) for field in fields(state)}
        changes = {name: part for name, part in parts.items() if name not in known or part is not known[name]}
        if changes:
            self.process.call(partial(ScoringService.follow, changes=changes), silent)
            self._sent = self.process.starts, parts

    def _prepare(self, texts: ScoringInput, is_encoded: bool, at_once: bool, progress: Progress) -> bool:
        """True while the encoder is still encoding."""

        def patient(stage: str, done: int, total: int) -> None:
            # Starting again at every grade, the analysis would never end for a teacher who grades quickly.
            with suppress(*([Superseded] if self._wanted == texts else [])):
                progress(stage, done, total)

        return self.process.call(partial(ScoringService.prepare, is_encoded=is_encoded, at_once=at_once), patient)
