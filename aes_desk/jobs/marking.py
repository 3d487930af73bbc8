"""The machine's marks for a class, made in the background an essay at a time, the open one first."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from aes_desk.annotating.results import Annotation
from aes_desk.assignment.assignment import Assignment
from aes_desk.assignment.commenting.annotations import AsideRequest, MarkingRequest
from aes_desk.assignment.commenting.marks import has_concern
from aes_desk.assignment.scoring.concerns import found_in
from aes_desk.assignment.session import Change
from aes_desk.encoder.loading import encoder_name
from aes_desk.jobs.failure import Failure
from aes_desk.jobs.process import SecondProcess
from aes_desk.jobs.worker import Post, Reply, Worker
from aes_desk.storage.state import ProjectState
from aes_desk.support.progress import Progress
from aes_desk.text.analysed import Extent
from aes_desk.text.lexicon import look_up
from aes_desk.values.marks import Mark, MarkKind

_Marked = tuple[Annotation, list[Extent]]


class Marking:
    """Nothing runs until marks are first wanted. Call its methods from the main thread."""

    def __init__(
        self, assignment: Assignment, process: SecondProcess[Any], post: Post, arrived: Callable[[int], object]
    ) -> None:
        """`process` is the analysis's, which gets its turn between any two essays."""
        self._assignment, self._process, self._arrived = assignment, process, arrived
        self._worker = Worker(post)
        self._cache = assignment.cache_folder
        self._set_aside: Mapping[int, Sequence[Mark]] = {}
        self._aside_for: AsideRequest | None = None
        self._answered: dict[int, MarkingRequest] = {}
        self._drafts_read: set[tuple[int, MarkingRequest]] = set()
        self._first: int | None = None
        self._use_encoder: bool | None = None
        self.annotations: dict[int, Annotation] = {}
        """Without the teacher's decisions. An essay keeps its old marks until its new ones come."""
        self.copied: dict[int, list[Extent]] = {}
        self.failure = ""
        assignment.subscribe(self._follow)

    @property
    def waiting(self) -> int:
        """How many essays have not been read."""
        return len(self._assignment.state.essays.keys() - self._answered.keys())

    def busy(self) -> bool:
        return self._worker.busy()

    def want(self, first: int | None = None) -> None:
        self._first, self._use_encoder = first, encoder_name() is not None
        self._go_on()

    def encoder_installed(self) -> None:
        if self._use_encoder is not None:
            self.want(self._first)

    def needs_margin(self, with_argument: bool) -> bool:
        """For the whole class, so that the text keeps its width from essay to essay."""
        return any(
            (with_argument and each.outline) or any(mark.kind is MarkKind.SET_ASIDE for mark in each.marks)
            for each in self.annotations.values()
        )

    def in_view(self) -> dict[int, Annotation]:
        """Those of the chosen section, in the class's order."""
        keys = self._assignment.sections.narrowed(self._assignment.state.essays)
        return {key: self.annotations[key] for key in keys if key in self.annotations}

    def concerns(self) -> frozenset[int]:
        state = self._assignment.state
        return frozenset(key for key, each in self.annotations.items() if has_concern(state, key, each))

    def close(self) -> None:
        self._worker.close()

    def _follow(self, change: Change) -> None:
        for key in self._answered.keys() - self._assignment.state.essays.keys():
            for held in (self._answered, self.annotations, self.copied):
                held.pop(key, None)
        if self._use_encoder is not None and change & (Change.ESSAYS | Change.SETUP | Change.FEEDBACK | Change.SCORES):
            self._go_on()

    def _go_on(self) -> None:
        if self._worker.busy():
            return
        state = self._assignment.state
        whole = AsideRequest(state.essays, state.setup, bool(self._use_encoder))
        # The encoder's reading of topics is slow until scoring has cached it, so till then it follows the other marks.
        is_slow = whole.use_encoder and not (state.snapshot and state.snapshot.stamps.essays == state.stamps.essays)
        first = replace(whole, with_topics=not is_slow)
        if self._aside_for not in (first, whole):
            self._find_set_aside(first)
            return
        for key in sorted(state.essays, key=lambda key: key != self._first):
            request = MarkingRequest.of(state, key, self._set_aside.get(key, ()), bool(self._use_encoder))
            if self._answered.get(key) != request:
                answer = partial(self._answer, state, key, request)
                self._worker.run("marks", partial(self._read, request), Reply(answer, answer))
                return
        for (key, _), draft in state.drafts.items():
            # A draft may have given way to its revision before anything had read it.
            request = replace(self._answered[key], text=draft.text, set_aside=(), is_essay=False)
            if (key, request) not in self._drafts_read:
                self._drafts_read.add((key, request))
                answer = partial(self._store_concerns, state, key, request)
                self._worker.run("marks", partial(self._read, request), Reply(answer, answer))
                return
        if self._aside_for != whole:
            self._find_set_aside(whole)

    def _read(self, request: MarkingRequest, progress: Progress) -> _Marked:
        marked: _Marked = self._process.run(partial(_mark, request, self._cache), progress)
        # The main thread drafts remarks, and would stall on reading the word lists.
        look_up("word")
        return marked

    def _find_set_aside(self, request: AsideRequest) -> None:
        def answer(outcome: Mapping[int, Sequence[Mark]] | Failure) -> None:
            self._aside_for = request
            if isinstance(outcome, Failure):
                self.failure = outcome.message
            else:
                self._set_aside = outcome
            self._go_on()

        work = partial(self._process.run, partial(_set_aside, request, self._cache))
        self._worker.run("marks", work, Reply(answer, answer))

    def _answer(self, asked: ProjectState, key: int, request: MarkingRequest, outcome: _Marked | Failure) -> None:
        """An essay that fails is not tried again, and holds up no other."""
        if key in self._assignment.state.essays:
            self._answered[key] = request
            if isinstance(outcome, Failure):
                self.failure = outcome.message
            else:
                self.annotations[key], self.copied[key] = outcome
        self._store_concerns(asked, key, request, outcome)
        self._arrived(key)

    def _store_concerns(
        self, asked: ProjectState, key: int, request: MarkingRequest, outcome: _Marked | Failure
    ) -> None:
        if not isinstance(outcome, Failure):
            self._assignment.concerns.add(found_in(asked, key, request.text, outcome[0].marks))
        self._go_on()


def _mark(request: MarkingRequest, cache: Path, host: object, progress: Progress) -> _Marked:
    return request.annotate(cache), request.copied()


def _set_aside(request: AsideRequest, cache: Path, host: object, progress: Progress) -> dict[int, tuple[Mark, ...]]:
    return request.find(cache, progress)
