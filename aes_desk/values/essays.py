"""Essays as they come in from files, as the scorers see them, and as earlier drafts."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from math import isclose
from typing import Any

from aes_desk.values.gradebook import PointsTable, TypedGrade
from aes_desk.values.marks import Mark, Remark
from aes_desk.values.pages import Page, content_of
from aes_desk.values.results import Flag
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from aes_desk.values.score_sheet import Penalty, ScoredBy


@dataclass(frozen=True)
class Provenance:
    """Where an imported essay came from, kept so that feedback can go back the same way."""

    system: str
    """The learning system's name, such as "Canvas"."""
    file: str
    """The path in its download, from the part that names the student."""
    late: bool = False
    """The system marked the submission as late."""
    writer: str = ""
    """The id under which the project had the account's holder, if that is not the system's."""
    is_shared: bool = False
    """The system counts someone in the writer's group who does not have this essay."""


@dataclass(frozen=True)
class Essay:
    id: str
    name: str
    text: str
    """Paragraphs are parted by a blank line."""
    notice: str = field(default="", kw_only=True)
    """What part of its file was not read. Without text, why there is none."""
    other_ids: tuple[str, ...] = field(default=(), kw_only=True)
    """Further ids, logins and addresses of its writer."""
    group: str = field(default="", kw_only=True)
    """The name of the group that handed it in. Each member who is known has a copy."""
    provenance: Provenance | None = field(default=None, kw_only=True, compare=False)
    confirmed: bool = field(default=False, kw_only=True)
    """The teacher has said that it is an essay, whatever it looks like."""
    pages: tuple[Page, ...] = field(default=(), kw_only=True)
    """Of work on paper, which has no text."""

    @property
    def content(self) -> str:
        return content_of(self.text, self.pages)


@dataclass(frozen=True)
class Skipped:
    """A file, row or student that gave no essay."""

    where: str
    reason: str
    remedy: str


@dataclass(frozen=True)
class GradeColumn:
    """The grades that came with some essays, on one criterion."""

    criterion: str
    scale: Scale
    grades: Mapping[str, float]
    """By essay id; an ungraded essay is absent."""
    typed: Mapping[str, TypedGrade] = field(default_factory=dict)
    """The grades that had to be converted or rounded, as they were written."""
    points_table: PointsTable | None = None
    """The one that they were read by."""
    penalties: Mapping[str, Penalty] = field(default_factory=dict)
    """By essay id. A zero or missing work is not among `grades`."""
    by_teacher: frozenset[str] = field(default=frozenset(), compare=False)
    """The essays whose grades are known to be the teacher's, even if they equal the machine's scores."""
    question: "Question | None" = None
    """In a quiz every column has one, in the order of the answers."""


@dataclass(frozen=True)
class EssayBatch:
    """The checked result of an import. Ids are unique and every grade is on its column's scale."""

    essays: tuple[Essay, ...]
    columns: tuple[GradeColumn, ...] = ()
    """The overall score first, if there is one, then rubric criteria."""
    skipped: tuple[Skipped, ...] = ()
    warnings: tuple[str, ...] = ()
    has_own_ids: bool = True
    """False when the ids only number the rows, and so say nothing about who is who in another import."""
    language: str = field(default="", compare=False)
    """The code of the one that they seem to be in, if they are enough to tell."""


@dataclass(frozen=True)
class KeyPoint:
    """Something that a good answer says."""

    text: str
    marks: float = 1.0


@dataclass(frozen=True)
class Task:
    """What a class was given, and what the teacher looks for in an answer."""

    text: str = ""
    passage: str = ""
    key_points: tuple[KeyPoint, ...] = ()
    sums_points: bool = False
    """The score is the sum of the marks of the points made, and is not learned from the grades."""

    @property
    def given(self) -> str:
        """The words that are not the students' own."""
        return f"{self.text}\n{self.passage}"

    def sum_problem(self, scale: Scale) -> str:
        """Why the key points' marks cannot be added up to a score on this scale; empty if they can."""
        total, steps = sum(point.marks for point in self.key_points), [p.marks / scale.step for p in self.key_points]
        if scale.labels:
            return f"Marks cannot add up to a label on the scale {scale}. Use a scale of numbers."
        if not isclose(total, scale.high):
            sums = f"The key points’ marks add up to {total:g}, but the top of the scale is {scale.high:g}."
            return f"{sums} Change the marks or the scale."
        if not all(isclose(each, round(each)) for each in steps):
            return f"The scale goes in steps of {scale.step:g}, and a key point’s marks do not. Change one of them."
        return ""


NO_TASK = Task()


@dataclass(frozen=True)
class Question:
    header: str
    """As its file had it. A later import is matched on this, whatever the teacher has made of the task."""
    task: Task


@dataclass(frozen=True)
class Prompt:
    """The essays written to one task. Scorers know an essay by its index in `texts`."""

    texts: tuple[str, ...]
    task: Task = NO_TASK
    names: tuple[str, ...] = ()
    """The writers' names, in the order of `texts`, so that they can be kept out of the features; or empty."""
    notices: Mapping[int, str] = field(default_factory=dict, hash=False)
    """By index, each `Essay.notice` that is not empty."""
    confirmed: frozenset[int] = frozenset()
    decided: Mapping[int, tuple[Mark, ...]] = field(default_factory=dict, hash=False)
    """By index, the set-aside passages that the teacher has counted after all, or agreed to leave out."""
    corrections: Mapping[int, Mapping[str, bool]] = field(default_factory=dict, hash=False)
    """By index, and then by a key point's text, the teacher's word on whether the essay makes it."""
    groups: tuple[str, ...] = ()
    """Each `Essay.group`, in the order of `texts`; or empty."""
    is_question: bool = False
    """The texts answer one question of a quiz."""
    language: str = ""
    """Its code; empty where it is to be guessed."""
    at_once: bool = False
    """A key point that the entailment model has yet to weigh gets provisional findings, in place of a wait."""


def prompt_of(essays: Collection[Any], task: Task = NO_TASK) -> Prompt:
    """From essays as they were imported, or as they are stored."""
    return Prompt(
        tuple(essay.text for essay in essays),
        task,
        tuple(essay.name for essay in essays),
        {index: essay.notice for index, essay in enumerate(essays) if essay.notice and not essay.pages},
        frozenset(index for index, essay in enumerate(essays) if essay.confirmed),
        groups=tuple(getattr(essay, "group", "") for essay in essays),
    )


@dataclass(frozen=True)
class DraftGrade:
    criterion: str
    grade: str
    """As it was written at the time, since the scale may change."""
    scored_by: ScoredBy


@dataclass(frozen=True)
class Draft:
    """An essay as it stood when a revision took its place."""

    text: str
    revised_at: datetime
    grades: tuple[DraftGrade, ...] = ()
    comment: str = ""
    marks: tuple[Mark, ...] = ()
    """Those that the teacher made or decided on."""
    remarks: tuple[Remark, ...] = ()
    """The strengths and next steps that the teacher approved."""
    rubric: tuple[Criterion, ...] = ()
    """The names, scales and weights on which it was graded. Before version 3, this and the rest were not kept."""
    flags: tuple[Flag, ...] = ()
    is_accepted: bool = False
    """The teacher had accepted its machine scores."""
    penalty: Penalty | None = None
    was_exported: bool = False
    pages: tuple[Page, ...] = field(default=(), kw_only=True)

    @property
    def content(self) -> str:
        return content_of(self.text, self.pages)
