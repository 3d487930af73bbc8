"""What the teacher has approved for the sheets, what is still lacking, and the drafts that can stand in for it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from aes_desk.assignment.commenting.feedback import Remarks
from aes_desk.assignment.commenting.marks import Marks, has_concern
from aes_desk.assignment.scoring.scores import Scores
from aes_desk.assignment.session import Session
from aes_desk.storage.state import ProjectState
from aes_desk.support.messages import Progress, counted
from aes_desk.values.marks import MarkKind, MarkStatus

if TYPE_CHECKING:
    from aes_desk.analysis.quiz import Submission


def unfinished(state: ProjectState, keys: Sequence[int]) -> list[str]:
    rows = list(map(Scores(Session(state)).row, keys))
    counts = {
        "No approved feedback or comment": sum(not (state.remarks.get(key) or key in state.comments) for key in keys),
        "No score": sum(not each.is_complete for each in rows),
        "A redraft that fell, whose score is left off until you review it": sum(each.is_held for each in rows),
        "A machine score that you have not checked": sum(
            each.is_complete and not each.is_held and (each.is_unseen or not each.reviewed) for each in rows
        ),
    }
    return [f"{what}: {counted(count, 'essay')}." for what, count in counts.items() if count]


def with_drafts(
    state: ProjectState, essays: Mapping[int, "Submission"], progress: Progress
) -> tuple[ProjectState, frozenset[int]]:
    """`state` as if every draft and language mark were approved, and the essays with a concern, which get neither."""
    from aes_desk.analysis import quiz

    read = dict(zip(essays, quiz.annotations(essays.values(), progress), strict=True))
    concerns = frozenset(key for key, annotation in read.items() if has_concern(state, key, annotation))
    annotations, session = {key: read[key] for key in read if key not in concerns}, Session(state)
    remarks, marks = Remarks(session), Marks(session)
    drafts = {key: remarks.draft(key, each, names_points=False) for key, each in annotations.items()}
    remarks.approve(drafts, annotations)
    marks.decide(marks.undecided(annotations, MarkKind.LANGUAGE), MarkStatus.ACCEPTED)
    return session.state, concerns


def with_approvals(state: ProjectState, project: ProjectState) -> ProjectState:
    """`state` holds a project's essays, perhaps with other grades and keys. It gets what was approved there."""
    stored = {(essay.id, essay.text): key for key, essay in project.essays.items()}
    keys = {key: stored.get((essay.id, essay.text)) for key, essay in state.essays.items()}

    def carried(name: str) -> dict:
        rows = getattr(project, name)
        return {key: rows[old] for key, old in keys.items() if old in rows}

    return replace(
        state,
        comments=carried("comments"),
        marks=carried("marks"),
        remarks=carried("remarks"),
        authorship=carried("authorship"),
    )
