"""Every change of a grade.

The file forgets a deleted essay's history. It stays in memory until the project is closed, so that undo returns it.
"""

import sqlite3
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from aes_desk.storage.state import GradeEvent, ProjectState


class HistoryRow(NamedTuple):
    essay: int
    criterion: int
    grade: str
    origin: str
    at: str


def read_history(connection: sqlite3.Connection) -> list[HistoryRow]:
    rows = connection.execute("SELECT essay, criterion, grade, origin, at FROM grade_history ORDER BY number")
    return [HistoryRow(*row) for row in rows]


def write_history(
    connection: sqlite3.Connection, known: list[HistoryRow], old: ProjectState | None, new: ProjectState, cause: str
) -> list[HistoryRow]:
    """Store the known rows that `new` brings back, then those of its changed grades, which are returned.

    `cause` stands for those grades' origin.
    """
    returning = [row for row in known if _holds(new, row) and not (old and _holds(old, row))]
    last = {(row.essay, row.criterion): row.grade for row in returning}
    fresh = [row for row in _changes(old, new, cause) if last.get((row.essay, row.criterion)) != row.grade]
    connection.executemany(
        "INSERT INTO grade_history (essay, criterion, grade, origin, at) VALUES (?, ?, ?, ?, ?)", returning + fresh
    )
    return fresh


def events(known: list[HistoryRow], state: ProjectState, essay: int) -> list[GradeEvent]:
    return [
        GradeEvent(
            datetime.fromisoformat(row.at).astimezone(),
            state.criteria[row.criterion].criterion.name,
            row.grade,
            row.origin,
        )
        for row in known
        if row.essay == essay and _holds(state, row)
    ]


def _holds(state: ProjectState, row: HistoryRow) -> bool:
    return row.essay in state.essays and row.criterion in state.criteria


def _changes(old: ProjectState | None, new: ProjectState, cause: str) -> Iterable[HistoryRow]:
    before, now = old.grades if old else {}, datetime.now(UTC).isoformat(timespec="seconds")
    if before is new.grades:
        return
    for (essay, criterion), grade in new.grades.items():
        if (was := before.get((essay, criterion))) is not grade and was != grade:
            written = new.criteria[criterion].criterion.scale.format(grade.value)
            yield HistoryRow(essay, criterion, written, cause or grade.origin.value, now)
    for cell in before:
        if cell not in new.grades and _holds(new, row := HistoryRow(*cell, "", cause or "cleared", now)):
            yield row
