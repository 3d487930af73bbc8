"""Every value that an essay's grade has held, and what was done with it. Undo adds to it, and takes nothing away.

The file forgets a deleted essay's history. It stays in memory until the project is closed, so that undo returns it.
"""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from enum import StrEnum
from typing import NamedTuple

from aes_desk.storage.state import Cell, ProjectState, successors, written
from aes_desk.values.score_sheet import Counting


class Event(StrEnum):
    """The origins of the rows that are not the teacher's grades."""

    SCORED = "scored"
    ACCEPTED = "accepted"
    ACCEPTED_UNSEEN = "accepted unseen"
    EXPORTED = "exported"
    FINISHED = "marked as exported"
    SETTLED = "settled"
    REVISED = "revised"
    REPLACED = "replaced"
    COUNTING = "counting"


_EVENTS = frozenset(Event)


class HistoryRow(NamedTuple):
    essay: int
    criterion: int | None
    """None for what concerns the whole essay."""
    grade: str
    """As it was written at the time; empty when it was taken away."""
    origin: str
    at: str
    detail: str = ""
    """Where an export went, which draft counts, or the undo, redo or restore that caused an `Event`."""

    @property
    def is_teachers(self) -> bool:
        return self.origin not in _EVENTS

    @property
    def stamp(self) -> str:
        """Tells it from the essay's other rows, wherever those are stored."""
        return f"{self.at} {self.criterion} {self.origin} {self.grade}"


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def read_history(connection: sqlite3.Connection) -> list[HistoryRow]:
    rows = connection.execute(
        "SELECT number, essay, criterion, grade, origin, at, '' FROM grade_history "
        "UNION ALL SELECT * FROM events ORDER BY at, number"
    )
    return [HistoryRow(*row[1:]) for row in rows]


def write_history(
    connection: sqlite3.Connection,
    known: list[HistoryRow],
    old: ProjectState | None,
    new: ProjectState,
    cause: str,
    exports: Sequence[HistoryRow] = (),
) -> list[HistoryRow]:
    """Store the known rows that `new` brings back, then the new rows, which are returned.

    `cause` stands for the origin of changed grades.
    """
    returning = [row for row in known if holds(new, row) and not (old and holds(old, row))]
    last, at = {(row.essay, row.criterion): row.grade for row in returning}, now()
    fresh = [row for row in _values(old, new, cause, at) if last.get((row.essay, row.criterion)) != row.grade]
    if old:
        fresh = [*_inherited(known, old, new, at), *fresh, *_decisions(old, new, cause, at)]
        fresh += [*_counting(old, new, at), *exports]
    fresh = [row for row in fresh if holds(new, row)]
    _insert(connection, returning + fresh)
    return fresh


def holds(state: ProjectState, row: HistoryRow) -> bool:
    return row.essay in state.essays and (row.criterion is None or row.criterion in state.criteria)


def _insert(connection: sqlite3.Connection, rows: Iterable[HistoryRow]) -> None:
    """One count runs through both tables, and orders the rows of one moment."""
    tables = ("grade_history", "events")
    last = max(connection.execute(f"SELECT ifnull(max(number), 0) FROM {name}").fetchone()[0] for name in tables)
    for number, row in enumerate(rows, last + 1):
        if row.is_teachers:
            connection.execute("INSERT INTO grade_history VALUES (?, ?, ?, ?, ?, ?)", (number, *row[:5]))
        else:
            connection.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)", (number, *row))


def _values(old: ProjectState | None, new: ProjectState, cause: str, at: str) -> Iterator[HistoryRow]:
    before = old.grades if old else {}
    if old and before is new.grades and old.snapshot is new.snapshot:
        return
    for (essay, criterion), grade in new.grades.items():
        if (was := before.get((essay, criterion))) is not grade and was != grade:
            shown = written(grade, new.criteria[criterion].criterion.scale)
            yield HistoryRow(essay, criterion, shown, cause or grade.origin.value, at)
    yield from (HistoryRow(*cell, "", cause or "cleared", at) for cell in before if cell not in new.grades)
    earlier, scores = _standing_scores(old) if old else {}, _standing_scores(new)
    for cell in scores | earlier:
        if cell not in new.grades and scores.get(cell) != earlier.get(cell):
            shown = new.criteria[cell[1]].criterion.scale.format(scores[cell]) if cell in scores else ""
            yield HistoryRow(*cell, shown, Event.SCORED, at, cause)


def _standing_scores(state: ProjectState) -> dict[Cell, float]:
    """The machine's score of an essay that the teacher has graded was never its grade."""
    scores = state.snapshot.scores if state.snapshot else {}
    return {cell: machine.score for cell, machine in scores.items() if cell not in state.grades}


def _inherited(known: list[HistoryRow], old: ProjectState, new: ProjectState, at: str) -> Iterator[HistoryRow]:
    """A new text has a new key, and takes the history of the one that it follows."""
    if later := successors(old, new):
        yield from (row._replace(essay=later[row.essay]) for row in known if row.essay in later)
    for was, key in later.items():
        count_before = sum(essay == was for essay, _ in old.drafts)
        yield HistoryRow(key, None, "", Event.REVISED if (key, count_before + 1) in new.drafts else Event.REPLACED, at)


def _counting(old: ProjectState, new: ProjectState, at: str) -> Iterator[HistoryRow]:
    """Choosing another draft changes the grade that goes out, though no grade itself changes."""
    if old.counting is new.counting and (new.counting is Counting.LATEST or old.drafts is new.drafts):
        return
    redrafts = {key for key, _ in new.drafts}
    keys = redrafts if old.counting is not new.counting else redrafts.intersection(successors(old, new).values())
    yield from (HistoryRow(key, None, "", Event.COUNTING, at, new.counting.value) for key in sorted(keys))


def _decisions(old: ProjectState, new: ProjectState, cause: str, at: str) -> Iterator[HistoryRow]:
    def decided(state: ProjectState) -> set[tuple[int, Event]]:
        settled = {key for (key, _), each in state.second_markings.items() if each.is_settled}
        unseen = state.reviews.keys() & state.unseen
        kinds = {Event.ACCEPTED: state.reviews.keys() - unseen, Event.ACCEPTED_UNSEEN: unseen}
        kinds |= {Event.FINISHED: set(state.finished), Event.SETTLED: settled}
        return {(key, kind) for kind, keys in kinds.items() for key in keys if key in old.essays}

    before, after = decided(old), decided(new)
    yield from (HistoryRow(key, None, "", kind, at) for key, kind in sorted(after - before))
    yield from (HistoryRow(key, None, "", kind, at, cause) for key, kind in sorted(before - after) if cause)
