"""How far the work on an assignment has come."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from enum import StrEnum

from aes_desk.assignment.exporting import exported
from aes_desk.assignment.scoring.scores import Scores, by_hand, tally
from aes_desk.assignment.session import Session
from aes_desk.storage.state import ProjectState
from aes_desk.values.score_sheet import Penalty


class Stage(StrEnum):
    TO_GRADE = "to grade"
    TO_REVIEW = "to review"
    EXPORTED = "exported"


@dataclass(frozen=True)
class Standing:
    stage: Stage
    essays: int
    graded: int
    """By the teacher."""
    scored: int
    """By the machine."""
    waiting: str
    """What is left to do, in a few words."""


def standing(state: ProjectState) -> Standing:
    sheet = Scores(Session(state)).sheet()
    counts, done = tally(sheet), {*exported(state), *state.finished}
    rows = {key: row for key, row in zip(state.essays, sheet.rows, strict=True) if key not in done}
    unsent = [row for row in rows.values() if row.is_complete and row.penalty is not Penalty.MISSING]
    # A blank has nothing to grade, and a flagged placeholder only needs a look.
    unscored = [key for key, row in rows.items() if not row.is_complete and state.essays[key].text]
    ungraded = [key for key in unscored if not rows[key].flags] + [key for key in by_hand(state) if key in rows]
    flagged = sum(bool(row.flags) and not row.reviewed for key, row in rows.items() if state.essays[key].text)
    if not (counts.graded or counts.scored or done):
        stage, waiting = Stage.TO_GRADE, "none graded yet" if rows else "no essays yet"
    elif ungraded:
        stage, waiting = Stage.TO_GRADE, f"{len(ungraded):,} without a score"
    elif flagged or unsent:
        stage, waiting = Stage.TO_REVIEW, f"{flagged:,} flagged" if flagged else f"{len(unsent):,} to export"
    else:
        stage, waiting = Stage.EXPORTED, ""
    return Standing(stage, len(state.essays), counts.graded, counts.scored, waiting)


def was_handed_back(state: ProjectState) -> bool:
    return bool(state.exports or state.finished)


def as_finished(state: ProjectState) -> ProjectState:
    """For grades that went out some other way, or from a version that kept no record of it."""
    return replace(state, finished=dict.fromkeys(state.essays, datetime.now(UTC)) | dict(state.finished))
