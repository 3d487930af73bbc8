"""Grades that say nothing of the writing: one that was lowered, a zero, and missing work."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from aes_desk.storage.state import Cell, Grade, Origin, ProjectState, StoredCriterion, in_use, off_scale, without
from aes_desk.values.score_sheet import Penalty


def with_penalty(state: ProjectState, keys: Collection[int], penalty: Penalty | None) -> ProjectState:
    """None takes it away, and brings back whatever grades a zero covered."""
    origin, before = Origin(penalty) if penalty else Origin.GRADED, off_scale(state.grades)
    grades = {
        cell: replace(grade, origin=origin) if cell[0] in keys else grade
        for cell, grade in state.grades.items()
        if grade.turn or cell[0] not in keys
    }
    if origin.off_scale:
        grades = dict(covered(grades, state.criteria, dict.fromkeys(keys, origin)))
    # A zero and the lowest label are both stored as 0, so the score alone would not show that it must go out again.
    changed = {key for key in keys if before.get(key) is not (origin if origin.off_scale else None)}
    return replace(
        state,
        grades=grades,
        exports={key: replace(e, of_earlier_text=True) if key in changed else e for key, e in state.exports.items()},
        finished=without(state.finished, changed.__contains__),
        skips=without(state.skips, changed.__contains__),
        spot_checks=without(
            state.spot_checks, lambda cell: cell[0] in changed and state.spot_checks[cell].teacher is None
        ),
    )


def covered(
    grades: Mapping[Cell, Grade], criteria: Mapping[int, StoredCriterion], essays: Mapping[int, Origin]
) -> Mapping[Cell, Grade]:
    """`grades` with one for each criterion of these essays, so that none of them waits for a grade or a review."""
    blanks = {
        (key, on): Grade(criterion.scale.low, origin, 0)
        for key, origin in essays.items()
        for on, criterion in in_use(criteria).items()
        if (key, on) not in grades or not grades[key, on].turn
    }
    if blanks.items() <= grades.items():
        return grades
    return dict(sorted({**grades, **blanks}.items(), key=lambda pair: (pair[1].turn, () if pair[1].turn else pair[0])))
