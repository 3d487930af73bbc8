"""Everything that a project holds, as one immutable value.

An action makes a new state that shares whatever it did not change. Saving writes the difference, undo returns to an
earlier state, and the worker thread can read a state while the teacher goes on.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from functools import wraps
from pathlib import Path
from typing import TypeVar

from aes_desk.text.quiz import answer_places, in_place, without_headings
from aes_desk.values.concerns import Concern
from aes_desk.values.essays import NO_TASK, Draft, Prompt, Provenance, Question, Task, prompt_of
from aes_desk.values.gradebook import ExportedScore, PointsTable, TypedGrade
from aes_desk.values.identity import Enrolment, Identity
from aes_desk.values.marks import Mark, MarkKind, Remark
from aes_desk.values.pages import Page, content_of
from aes_desk.values.results import Flag, MachineScore
from aes_desk.values.rubric import OVERALL, Criterion
from aes_desk.values.scales import Scale
from aes_desk.values.score_sheet import Counting, Penalty

SUFFIX = ".aesdesk"

Cell = tuple[int, int]
"""The key of an essay and the key of a criterion."""

OF_ESSAYS = {"of_essays": True}
"""Marks a field of the state whose keys are, or start with, an essay's: those rows go when the essay does."""

WHOLE_TASK = -1
"""In place of a criterion's key, where a question is the assignment's own task."""

_K = TypeVar("_K")
_V = TypeVar("_V")


class Origin(StrEnum):
    """How the teacher came to give a grade."""

    GRADED = "graded"
    IMPORTED = "imported"
    OVERRIDE = "override"
    SPOT_CHECK = "spot check"
    CONVERTED = "converted"
    PENALTY = "penalty"
    """It stands, but says nothing of the writing. Nothing learns from it."""
    ZERO = "zero"
    MISSING = "missing"
    """Like a zero, it is on every criterion, and covers the grade's value. A turn of 0 says that none was given."""

    @property
    def penalty(self) -> Penalty | None:
        return _PENALTIES.get(self.value)

    @property
    def off_scale(self) -> str:
        return self.penalty.shown if self.penalty else ""


_PENALTIES = {each.value: each for each in Penalty}


@dataclass(frozen=True)
class StoredEssay:
    """The program knows an essay by an integer key, which is never reused and always stands for the same text."""

    id: str
    name: str
    text: str
    has_own_id: bool = True
    """False when `id` is only a running number."""
    notice: str = ""
    """What part of its file was not read. Without text, why there is none."""
    confirmed: bool = False
    """The teacher has said that it is an essay, whatever it looks like."""
    pages: tuple[Page, ...] = ()
    """Of work on paper, which has no text."""

    @property
    def content(self) -> str:
        return content_of(self.text, self.pages)


@dataclass(frozen=True)
class Authorship:
    """What is known of an essay's writers besides its id and name."""

    other_ids: tuple[str, ...] = ()
    group: str = ""
    members: tuple[Identity, ...] = ()
    """The others who wrote it, each with their id as the first key."""
    imported_as: Identity | None = None
    """How the file named the writer, where the project now names them otherwise."""
    declined: tuple[str, ...] = ()
    """A digest of each newer text that the teacher chose not to take."""
    provenance: tuple[Provenance, ...] = ()
    """Where the text came from: one for each writer who had a copy in a learning system's download."""


@dataclass(frozen=True)
class StoredCriterion:
    criterion: Criterion
    position: int | None
    """None once it has been taken out of the rubric; its grades stay."""


@dataclass(frozen=True)
class Grade:
    value: float
    origin: Origin
    turn: int
    """Its place in the order of grading, which a regrade keeps."""


@dataclass(frozen=True)
class StoredSource:
    """An earlier prompt. Its essays and criteria take their keys from the same count as the class's."""

    title: str = ""
    task: Task = NO_TASK
    project: str = ""
    """The id of the project that it was copied from, if any."""
    essays: Mapping[int, StoredEssay] = field(default_factory=dict)
    criteria: Mapping[int, StoredCriterion] = field(default_factory=dict)
    grades: Mapping[Cell, Grade] = field(default_factory=dict)


@dataclass(frozen=True)
class Setup:
    task: Task = NO_TASK
    method: str = "desk"
    vectors: Path | None = None
    questions: Mapping[int, Question] = field(default_factory=dict, hash=False)
    """A quiz's, by the key of the criterion that grades each, in the order of the answers."""
    language: str = ""
    """Its code, as it was guessed at import or chosen. While it is empty, each analysis guesses."""

    @property
    def tasks(self) -> list[Task]:
        """One for each of a student's answers."""
        return [question.task for question in self.questions.values()] or [self.task]


@dataclass(frozen=True)
class InputVersions:
    """Tokens that are renewed when something that scoring reads changes."""

    essays: str = ""
    grades: str = ""
    setup: str = ""


@dataclass(frozen=True)
class Snapshot:
    """One run of batch scoring."""

    made_at: datetime
    method: str
    versions: InputVersions
    """Those of the state that was scored."""
    scores: Mapping[Cell, MachineScore]
    flags: Mapping[int, tuple[Flag, ...]]
    encoders: Mapping[int, str] = field(default_factory=dict)
    """By essay, the name of the encoder that read it, or "" for none. Before version 3 that was not recorded."""
    found: tuple[Concern, ...] = ()
    """The concerns that a new run brings. They are stored apart, whether or not its scores are kept."""


@dataclass(frozen=True)
class SpotCheck:
    """The machine's score when the essay was drawn, and the teacher's first, blind grade."""

    machine: MachineScore
    teacher: float | None = None


@dataclass(frozen=True)
class Place:
    """Where the teacher left off."""

    step: str = ""
    essay: int | None = None
    criterion: int = 0


@dataclass(frozen=True)
class SecondGrade:
    """One criterion of an essay that went to a second marker, with the name and scale that it then had."""

    criterion: int
    name: str
    scale: Scale
    theirs: float | None = None
    teachers: float | None = None
    """As it stood when theirs first came back, since any later one has seen it."""


@dataclass(frozen=True)
class SecondMarking:
    """One essay of a blind sample. The digests are of what the colleague was sent."""

    text_digest: str
    opening_digest: str
    grades: tuple[SecondGrade, ...]
    note: str = ""
    returned_at: datetime | None = None
    is_settled: bool = False
    of_earlier_text: bool = False


def _first_rubric() -> dict[int, StoredCriterion]:
    return {0: StoredCriterion(Criterion(OVERALL, Scale(1, 6)), 0)}


@dataclass(frozen=True)
class ProjectState:
    setup: Setup = Setup()
    versions: InputVersions = InputVersions()
    last_key: int = 0
    """The highest key yet given to an essay or a criterion."""
    is_sample: bool = False
    is_blind: bool = False
    """It is a blind sample, and its grades are a second marker's."""
    set_at: datetime | None = None
    """When the assignment was set, which gives it its place in the year."""
    roster: Mapping[str, Enrolment] = field(default_factory=dict)
    """By id, those who were set it, each in the section that they were then in."""
    finished: Mapping[int, datetime] = field(default_factory=dict, metadata=OF_ESSAYS)
    """When the teacher said that each essay's grade had gone out, though not through an export of ours."""
    essays: Mapping[int, StoredEssay] = field(default_factory=dict)
    authorship: Mapping[int, Authorship] = field(default_factory=dict, metadata=OF_ESSAYS)
    drafts: Mapping[tuple[int, int], Draft] = field(default_factory=dict, metadata=OF_ESSAYS)
    """Earlier drafts by (essay, number), counted from 1."""
    counting: Counting = Counting.LATEST
    unchecked: Mapping[tuple[int, int], str] = field(default_factory=dict, metadata=OF_ESSAYS)
    """Replaced texts by (essay, number). Each stays only until it has been checked for concerns."""
    answers: Mapping[int, tuple[Identity, Identity, bool]] = field(default_factory=dict)
    """The teacher's word on whether a writer is a listed student."""
    criteria: Mapping[int, StoredCriterion] = field(default_factory=_first_rubric)
    grades: Mapping[Cell, Grade] = field(default_factory=dict, metadata=OF_ESSAYS)
    """In the order of their turns."""
    points_table: PointsTable | None = None
    typed_grades: Mapping[int, TypedGrade] = field(default_factory=dict, metadata=OF_ESSAYS)
    exports: Mapping[int, ExportedScore] = field(default_factory=dict, metadata=OF_ESSAYS)
    sources: Mapping[int, StoredSource] = field(default_factory=dict)
    skips: Mapping[int, int] = field(default_factory=dict, metadata=OF_ESSAYS)
    """For each skipped essay, its place in the order of skipping."""
    comments: Mapping[int, str] = field(default_factory=dict, metadata=OF_ESSAYS)
    marks: Mapping[int, tuple[Mark, ...]] = field(default_factory=dict, metadata=OF_ESSAYS)
    """The teacher's highlights, and the machine's marks that they accepted or rejected, in reading order."""
    corrections: Mapping[tuple[int, int, str], bool] = field(default_factory=dict, metadata=OF_ESSAYS)
    """The teacher's word on whether a key point is made, by (essay, question, the point's text)."""
    concerns: tuple[Concern, ...] = ()
    """Each is here alone, and never among the marks or the flags. One that is unread outlasts its essay."""
    remarks: Mapping[int, tuple[Remark, ...]] = field(default_factory=dict, metadata=OF_ESSAYS)
    """The approved strengths and next steps. An essay whose draft is not approved is absent."""
    wordings: Mapping[str, str] = field(default_factory=dict)
    """The teacher's own wording of remarks, by topic."""
    comment_bank: Mapping[int, str] = field(default_factory=dict)
    snapshot: Snapshot | None = None
    reviews: Mapping[int, datetime] = field(default_factory=dict, metadata=OF_ESSAYS)
    """When the teacher accepted each essay's machine scores."""
    unseen: Mapping[int, datetime] = field(default_factory=dict, metadata=OF_ESSAYS)
    """Those of `reviews` that were given all at once, without opening the essays."""
    opened: Mapping[int, datetime] = field(default_factory=dict, metadata=OF_ESSAYS)
    """When each essay was first shown beside its machine score. It can no longer be graded blind."""
    spot_checks: Mapping[Cell, SpotCheck] = field(default_factory=dict, metadata=OF_ESSAYS)
    reasons: Mapping[tuple[int, str], str] = field(default_factory=dict, metadata=OF_ESSAYS)
    """The teacher's, by (essay, the stamp of a row of its history)."""
    second_markings: Mapping[tuple[int, str], SecondMarking] = field(default_factory=dict, metadata=OF_ESSAYS)
    """By (essay, the code under which it was sent). Nothing learns from these grades."""


def cached_by(
    inputs: Callable[[ProjectState], tuple],
) -> Callable[[Callable[[ProjectState], _V]], Callable[[ProjectState], _V]]:
    """For what reads the whole class: its last answer stands, on any thread, until these parts of the state change."""

    def decorate(find: Callable[[ProjectState], _V]) -> Callable[[ProjectState], _V]:
        last: tuple[tuple, _V] | None = None

        @wraps(find)
        def cached(state: ProjectState) -> _V:
            nonlocal last
            # Tuples compare their items by identity first.
            asked, known = inputs(state), last
            last = known = asked, known[1] if known and known[0] == asked else find(state)
            return known[1]

        return cached

    return decorate


def in_use(criteria: Mapping[int, StoredCriterion]) -> dict[int, Criterion]:
    """The criteria of the rubric by key, in its order."""
    placed = sorted((stored.position, key) for key, stored in criteria.items() if stored.position is not None)
    return {key: criteria[key].criterion for _, key in placed}


def kept_criteria(state: ProjectState) -> set[int]:
    """The keys of those that the machine leaves to the teacher."""
    return {key for key, criterion in in_use(state.criteria).items() if criterion.is_kept}


def without(rows: Mapping[_K, _V], unwanted: Callable[[_K], bool]) -> Mapping[_K, _V]:
    """`rows` less some keys; the same object if there are none, so that it does not count as changed."""
    kept = {key: value for key, value in rows.items() if not unwanted(key)}
    return rows if len(kept) == len(rows) else kept


def next_turn(grades: Mapping[Cell, Grade]) -> int:
    return max((grade.turn for grade in grades.values()), default=0) + 1


def penalised(grades: Mapping[Cell, Grade]) -> set[int]:
    """The essays whose grades are penalties."""
    return {essay for (essay, _), grade in grades.items() if grade.origin in _PENALTIES}


def off_scale(grades: Mapping[Cell, Grade]) -> dict[int, Origin]:
    """The essays that have a zero or are missing."""
    return {essay: each.origin for (essay, _), each in grades.items() if each.origin in (Origin.ZERO, Origin.MISSING)}


def penalty_of(state: ProjectState, key: int) -> Penalty | None:
    grades = (state.grades.get((key, on)) for on in state.criteria)
    return next((grade.origin.penalty for grade in grades if grade and grade.origin.penalty), None)


def written(grade: Grade, scale: Scale) -> str:
    return grade.origin.off_scale or scale.format(grade.value)


def successors(old: ProjectState, new: ProjectState) -> dict[int, int]:
    """The new key of each essay whose text has just given way to another. Its id stays."""
    if new.last_key <= old.last_key:
        return {}
    added = {essay.id: key for key, essay in new.essays.items() if key > old.last_key}
    return {key: added[essay.id] for key, essay in old.essays.items() if key not in new.essays and essay.id in added}


def on_paper(state: ProjectState) -> set[int]:
    """The essays that only the teacher can read. The machine neither scores them nor learns from their grades."""
    return {key for key, essay in state.essays.items() if essay.pages}


def earlier_texts(state: ProjectState) -> list[tuple[int, str]]:
    """Each with its essay's key. A text may have given way to a newer one before anything had checked it."""
    drafts = [(key, draft.text) for (key, _), draft in state.drafts.items()]
    return drafts + [(key, text) for (key, _), text in state.unchecked.items()]


def set_aside_decisions(state: ProjectState) -> dict[int, tuple[Mark, ...]]:
    """By essay, the set-aside passages that the teacher has counted after all, or agreed to leave out."""
    kept = {key: tuple(mark for mark in marks if mark.kind is MarkKind.SET_ASIDE) for key, marks in state.marks.items()}
    return {key: marks for key, marks in kept.items() if marks}


def corrections_by_index(state: ProjectState, question: int = WHOLE_TASK) -> dict[int, dict[str, bool]]:
    indices, found = {key: index for index, key in enumerate(state.essays)}, dict[int, dict[str, bool]]()
    for (essay, on, point), is_made in sorted(state.corrections.items()):
        if on == question:
            found.setdefault(indices[essay], {})[point] = is_made
    return found


def question_of(state: ProjectState, criterion: int) -> int:
    """By its key. A criterion that was added to a quiz is about all the answers together."""
    return criterion if criterion in state.setup.questions else WHOLE_TASK


def class_prompt(state: ProjectState, question: int = WHOLE_TASK) -> Prompt:
    """All that the analysis of the class is given. An essay's index is its place in `state.essays`."""
    decided, questions = set_aside_decisions(state), state.setup.questions
    by_index = {index: decided[key] for index, key in enumerate(state.essays) if key in decided}
    prompt = replace(prompt_of(state.essays.values(), state.setup.task), language=state.setup.language)
    groups = tuple(state.authorship.get(key, Authorship()).group for key in state.essays)
    prompt = replace(prompt, groups=groups, decided=by_index, corrections=corrections_by_index(state, question))
    if question == WHOLE_TASK:
        return replace(prompt, texts=tuple(map(without_headings, prompt.texts))) if questions else prompt
    number = list(questions).index(question)
    places = {index: answer_places(prompt.texts[index])[number] for index in by_index}
    own = {index: tuple(mark for mark in marks if mark.overlaps(*places[index])) for index, marks in by_index.items()}
    texts, own = tuple(in_place(text, number) for text in prompt.texts), dict(without(own, lambda at: not own[at]))
    return replace(prompt, texts=texts, task=questions[question].task, decided=own, is_question=True)


def _prompt_inputs(state: ProjectState) -> tuple:
    orders = list(state.essays), list(state.setup.questions)
    return *orders, state.essays, state.setup, state.authorship, state.corrections, set_aside_decisions(state)


@cached_by(_prompt_inputs)
def class_prompts(state: ProjectState) -> Mapping[int, Prompt]:
    """By question. One that has left the rubric stays, as its answers may hold a concern."""
    return {question: class_prompt(state, question) for question in state.setup.questions or [WHOLE_TASK]}
