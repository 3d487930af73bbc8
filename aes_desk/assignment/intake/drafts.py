"""What is kept of an essay when a revision takes its place."""

from dataclasses import replace
from datetime import UTC, datetime

from aes_desk.storage.state import ProjectState, in_use, penalised
from aes_desk.values.essays import Draft, DraftGrade
from aes_desk.values.rubric import Criterion


def given_grades(state: ProjectState, key: int) -> tuple[DraftGrade, ...]:
    """The teacher's grade on each criterion, or else the machine's score."""
    scores = state.snapshot.scores if state.snapshot else {}
    found = []
    for on, criterion in in_use(state.criteria).items():
        if grade := state.grades.get((key, on)):
            found.append(DraftGrade(criterion.name, criterion.scale.format(grade.value), "teacher"))
        elif machine := scores.get((key, on)):
            found.append(DraftGrade(criterion.name, criterion.scale.format(machine.score), "model"))
    return tuple(found)


def as_draft(state: ProjectState, key: int, text: str) -> Draft:
    now = datetime.now(UTC).replace(microsecond=0)
    feedback = state.comments.get(key, ""), state.marks.get(key, ()), state.remarks.get(key, ())
    rubric = tuple(Criterion(each.name, each.scale, each.weight) for each in in_use(state.criteria).values())
    flags = tuple(
        replace(flag, other_essay=None) for flag in (state.snapshot.flags.get(key, ()) if state.snapshot else ())
    )
    is_accepted, is_penalty = key in state.reviews, key in penalised(state.grades)
    return Draft(text, now, given_grades(state, key), *feedback, rubric, flags, is_accepted, is_penalty)
