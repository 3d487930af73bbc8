"""What a teacher should know before the sheets go out. None of it is printed."""

from collections.abc import Collection, Sequence

from aes_desk.assignment.scoring.concerns import concerns as flagged_concerns
from aes_desk.assignment.scoring.scores import Scores
from aes_desk.assignment.session import Session
from aes_desk.reports.sheets.classmates import Classmates
from aes_desk.storage.state import ProjectState
from aes_desk.support.phrases import counted, listed
from aes_desk.values.marks import MarkKind


def unfinished(state: ProjectState, keys: Sequence[int]) -> list[str]:
    rows = list(map(Scores(Session(state)).row, keys))
    counts = {
        "No approved feedback or comment": sum(not (state.remarks.get(key) or key in state.comments) for key in keys),
        "No score": sum(None in each.marks for each in rows),
        "A machine score that you have not checked": sum(None not in each.marks and not each.reviewed for each in rows),
    }
    return [f"{what}: {counted(count, 'essay')}." for what, count in counts.items() if count]


def cautions(state: ProjectState, keys: Sequence[int], classmates: Classmates, concerns: Collection[int]) -> list[str]:
    notes = []
    concerns = {*concerns, *flagged_concerns(state)}
    if worrying := [_name(state, key) for key in keys if key in concerns]:
        notes.append(
            f"Think before a sheet goes home for {listed(worrying)}. It says nothing of the concern, but it holds "
            "the student’s own words."
        )
    for key in keys:
        highlights = (mark.note for mark in state.marks.get(key, ()) if mark.kind is MarkKind.HIGHLIGHT)
        remarks = (remark.text for remark in state.remarks.get(key, ()))
        written = "\n".join([state.comments.get(key, ""), *highlights, *remarks])
        printed = classmates.unnamed(key, written)
        if printed != written:
            notes.append(f"{_name(state, key)}: your words name another student, who is printed as “a classmate”.")
        if names := classmates.named_in(key, printed):
            notes.append(f"{_name(state, key)}: your words may name another student: {listed(names)}.")
    return notes


def _name(state: ProjectState, key: int) -> str:
    return state.essays[key].name or state.essays[key].id
