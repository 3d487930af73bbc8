"""The machine's marks for a class, made in the background an essay at a time, the open one first."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from aes_desk.assignment.assignment import Assignment
from aes_desk.assignment.commenting.marks import has_concern
from aes_desk.assignment.scoring.concerns import found_in
from aes_desk.assignment.session import Change
from aes_desk.jobs.process import SecondProcess
from aes_desk.jobs.serving import Failure
from aes_desk.jobs.worker import Post, Reply, Worker
from aes_desk.models.cache import Cache
from aes_desk.models.loading import installed_models
from aes_desk.scoring.interface import Options
from aes_desk.scoring.methods import analyse
from aes_desk.storage.state import ProjectState, class_prompts, earlier_texts
from aes_desk.support.messages import Progress
from aes_desk.text.analysed import Extent
from aes_desk.text.annotation import Annotation
from aes_desk.values.essays import Prompt
from aes_desk.values.marks import Mark, MarkKind

if TYPE_CHECKING:
    from aes_desk.analysis.essay import EssayAnalysis
    from aes_desk.analysis.quiz import Submission

_Essays = dict[int, "Submission"]


@dataclass(frozen=True)
class _ClassRequest:
    keys: tuple[int, ...]
    texts: tuple[str, ...]
    prompts: tuple[Prompt, ...]
    method: str
    options: Options
    with_topics: bool = True
    at_once: bool = False

    def __call__(self, progress: Progress) -> _Essays:
        from aes_desk.analysis.quiz import submissions

        rest = (self.method, self.options, progress)
        prompts = (replace(prompt, at_once=self.at_once) for prompt in self.prompts)
        classes = [analyse(prompt, *rest, with_topics=self.with_topics) for prompt in prompts]
        return dict(zip(self.keys, submissions(self.texts, classes, self.prompts[0].is_question), strict=True))


class Marking(Worker):
    """Nothing runs until marks are first wanted."""

    owns_process = False

    def __init__(
        self, assignment: Assignment, process: SecondProcess[Any], post: Post, arrived: Callable[[int], object]
    ) -> None:
        """`process` is the scorer's, which gets its turn between any two essays."""
        super().__init__(post, process)
        self._assignment, self._arrived = assignment, arrived
        self._options: Options | None = None
        self._asked: _ClassRequest | None = None
        self._essays: _Essays = {}
        self._answered: _Essays = {}
        self._last: dict[int, tuple[Submission, Annotation]] = {}
        """What each essay was last given, so that a change of key points need not find its other marks again."""
        self._drafts_read: set[tuple[int, EssayAnalysis]] = set()
        self._drafts_passed: set[tuple[int, str]] = set()
        """Those that are known to have been read under the present analysis."""
        self._first: int | None = None
        self.annotations: dict[int, Annotation] = {}
        """Without the teacher's decisions. An essay keeps its old marks until its new ones come."""
        self.failure = ""
        assignment.subscribe(self._follow)

    @property
    def waiting(self) -> int:
        """How many essays have not been read."""
        return (
            len(self._assignment.state.essays.keys() - self._answered.keys()) if self._essays or not self.failure else 0
        )

    def want(self, first: int | None = None) -> None:
        self._first = first
        options = Options(cache=Cache(self._assignment.cache_folder), models=installed_models())
        if options != self._options:
            self._options = options
            self._go_on()

    def encoder_installed(self) -> None:
        if self._options:
            self.want(self._first)

    def needs_margin(self, with_argument: bool) -> bool:
        """For the whole class, so that the text keeps its width from essay to essay."""
        return any(
            (with_argument and each.outline)
            or any(mark.kind in (MarkKind.SET_ASIDE, MarkKind.SHARED) for mark in each.marks)
            for each in self.annotations.values()
        )

    def in_view(self) -> dict[int, Annotation]:
        """Those of the chosen section, in the class's order."""
        keys = self._assignment.sections.narrowed(self._assignment.state.essays)
        return {key: self.annotations[key] for key in keys if key in self.annotations}

    def classmates(self, key: int) -> dict[Mark, int]:
        """Whose essay, in any section, has each of this one's shared passages. The closest comes first."""
        keys, shared = list(self._essays), self._essays[key].shared if key in self._essays else ()
        present = (each for each in shared if keys[each.other_essay] in self._assignment.state.essays)
        return {each.mark: keys[each.other_essay] for each in present}

    def shared_words(self, key: int, other: int) -> tuple[list[Extent], list[Extent]] | None:
        """None until the class has been analysed."""
        from aes_desk.analysis.copying import shared_words

        if not {key, other} <= self._essays.keys():
            return None
        pairs = list(map(shared_words, self._essays[key].answers, self._essays[other].answers))
        return [place for own, _ in pairs for place in own], [place for _, theirs in pairs for place in theirs]

    def concerns(self) -> frozenset[int]:
        state = self._assignment.state
        return frozenset(key for key, each in self.annotations.items() if has_concern(state, key, each))

    def _follow(self, change: Change) -> None:
        for known in (self._answered, self._last, self.annotations):
            for key in known.keys() - self._assignment.state.essays.keys():
                del known[key]
        for key in list(self._answered) if change & Change.SETUP else ():
            self._forget_old_points(key)
        if change & (Change.ESSAYS | Change.STUDENTS | Change.SETUP | Change.FEEDBACK | Change.SCORES):
            self._go_on()

    def _forget_old_points(self, key: int) -> None:
        """Findings go by position, so those for an earlier list would seem to be about the wrong points."""
        tasks = self._assignment.setup.tasks
        if [each.task.key_points for each in self._answered[key].answers] != [task.key_points for task in tasks]:
            del self._answered[key]
            if key in self.annotations:
                self.annotations[key] = replace(self.annotations[key], points=(), answers=())

    def _go_on(self) -> None:
        if self.busy() or not self._options:
            return
        state, asked = self._assignment.state, self._asked
        texts, prompts = tuple(essay.text for essay in state.essays.values()), tuple(class_prompts(state).values())
        whole = _ClassRequest(tuple(state.essays), texts, prompts, state.setup.method, self._options)
        if not asked or replace(asked, with_topics=True, at_once=False) != whole:
            # Encoding the topics is slow until they are cached, so till then it follows the other marks.
            is_scored = state.snapshot and state.snapshot.versions.essays == state.versions.essays
            is_known = asked and asked.with_topics and (asked.keys, asked.options) == (whole.keys, whole.options)
            with_topics = bool(is_scored or is_known or not self._options.models)
            self._analyse(replace(whole, with_topics=with_topics, at_once=True))
            return
        for key in sorted(self._essays, key=lambda key: key != self._first):
            if self._answered.get(key) is not (essay := self._essays[key]):
                self._annotate(essay, partial(self._answer, state, key, essay), self._last.get(key))
                return
        for key, text in earlier_texts(state) if self._essays else ():
            if (key, text) in self._drafts_passed:
                continue
            self._drafts_passed.add((key, text))
            if (key, essay := self._essays[key].earlier_draft(text)) not in self._drafts_read:
                self._drafts_read.add((key, essay))
                self._annotate(essay, partial(self._store_concerns, state, key, essay))
                return
        if asked != whole:
            self._analyse(whole)

    def _analyse(self, request: _ClassRequest) -> None:
        def answer(outcome: _Essays | Failure) -> None:
            if isinstance(outcome, Failure):
                self.failure, self._essays = outcome.message, {}
            else:
                # An equal one is kept, so that identity tells what is still to do.
                known = self._answered
                self._essays = {key: known[key] if known.get(key) == new else new for key, new in outcome.items()}
                self._drafts_passed = set()
            answers = (answer for essay in self._essays.values() for answer in essay.answers)
            self._asked = replace(request, at_once=any(answer.is_provisional for answer in answers))
            self._go_on()
            for key in () if self._essays else self._assignment.state.essays:
                self._arrived(key)

        self.submit("marks", request, Reply(answer, answer))

    def _annotate(
        self,
        essay: "Submission",
        answer: Callable[[Annotation | Failure], None],
        last: tuple["Submission", Annotation] | None = None,
    ) -> None:
        def work(progress: Progress) -> Annotation:
            if last and last[0].without_points == essay.without_points:
                return essay.with_points(last[1])
            # The main thread may have to draft an essay's remarks, and would stall on reading the word lists.
            essay.language.look_up("word")
            return self.process.run(partial(_annotation, essay), progress)

        self.run("marks", work, Reply(answer, answer))

    def _answer(self, asked: ProjectState, key: int, essay: "Submission", outcome: Annotation | Failure) -> None:
        """An essay that fails is not tried again, and holds up no other."""
        if key in self._assignment.state.essays:
            self._answered[key] = essay
            if isinstance(outcome, Failure):
                self.failure = outcome.message
            else:
                self.annotations[key], self._last[key] = outcome, (essay, outcome)
            self._forget_old_points(key)
        self._store_concerns(asked, key, essay, outcome)
        self._arrived(key)

    def _store_concerns(
        self, asked: ProjectState, key: int, essay: "Submission", outcome: Annotation | Failure
    ) -> None:
        if not isinstance(outcome, Failure):
            self._assignment.concerns.add(found_in(asked, key, essay.text, outcome.marks), [(key, essay.text)])
        self._go_on()


def _annotation(essay: "Submission", host: object, progress: Progress) -> Annotation:
    return essay.annotation
