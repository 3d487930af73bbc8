"""Which earlier grade each redraft starts from, and which of its scores are lower than that."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from aes_desk.assignment.rubrics import key_named, share_of
from aes_desk.assignment.scoring.drafts import draft_marks, earlier_drafts
from aes_desk.storage.state import Cell, ProjectState, in_use
from aes_desk.text.quiz import answers_in, without_headings
from aes_desk.values.results import Flag, FlagKind, MachineScore
from aes_desk.values.scales import Scale

if TYPE_CHECKING:
    from aes_desk.analysis.essay import EssayAnalysis
    from aes_desk.scoring.redrafts.revision import Revision


@dataclass(frozen=True)
class EarlierGrade:
    draft: int
    text: str
    """For a quiz's question, only its answer."""
    scale: Scale
    value: float
    by_teacher: bool

    def on(self, scale: Scale) -> float | None:
        """The same grade on today's scale, if that has it."""
        return self.value if self.scale.is_like(scale) and scale.holds(self.value) else None


def earlier_grades(state: ProjectState, key: int) -> dict[int, list[EarlierGrade]]:
    """By criterion, the latest first. A penalty says nothing of the draft's writing."""
    found, questions = dict[int, list[EarlierGrade]](), list(state.setup.questions)
    for number, draft in reversed(list(enumerate(earlier_drafts(state, key), 1))):
        for criterion, mark in zip(draft.rubric, draft_marks(draft).values(), strict=True):
            if mark and not draft.penalty and (on := key_named(state.criteria, criterion.name)) is not None:
                text = answers_in(draft.text)[questions.index(on)] if on in questions else without_headings(draft.text)
                grade = EarlierGrade(number, text, criterion.scale, mark.score, mark.scored_by == "teacher")
                found.setdefault(on, []).append(grade)
    return found


def start_of(
    essay: "EssayAnalysis", grades: list[EarlierGrade], scale: Scale, may_change: bool
) -> tuple[EarlierGrade, "Revision"] | None:
    """A draft with the same text; or else the latest that the teacher graded; or else the latest with a score."""
    from aes_desk.scoring.redrafts.revision import revision_of

    pairs = ((grade, revision_of(essay, grade.text)) for grade in grades if grade.on(scale) is not None)
    usable = [(grade, each) for grade, each in pairs if each and (not each.amount or (may_change and not each.is_new))]
    return min(usable, key=lambda pair: (pair[1].amount > 0, not pair[0].by_teacher), default=None)


def falls(state: ProjectState, scores: Mapping[Cell, MachineScore]) -> Iterator[tuple[int, Flag]]:
    """For each redraft that the machine puts below the last draft, or the teacher's last grade, on any criterion."""
    rubric = in_use(state.criteria)
    for key in sorted({key for key, _ in state.drafts}):
        lower = []
        for on, grades in earlier_grades(state, key).items():
            if (machine := scores.get((key, on))) and (key, on) not in state.grades:
                scale, name = rubric[on].scale, f"{rubric[on].name} " * (len(rubric) > 1)
                compared = [grades[0], *[each for each in grades if each.by_teacher][:1]]
                if was := next((each for each in compared if _is_above(each, machine.score, scale)), None):
                    lower.append(f"{name}{was.scale.format(was.value)} to {scale.format(machine.score)}")
        if lower:
            reason = f"It scores lower than an earlier draft ({', '.join(lower)}). Compare them before this goes out."
            yield key, Flag(FlagKind.FELL, reason)


def _is_above(earlier: EarlierGrade, score: float, scale: Scale) -> bool:
    same = earlier.on(scale)
    if same is None:
        same = scale.snap(scale.low + share_of(earlier.scale, earlier.value) * (scale.high - scale.low))
    return same > score
