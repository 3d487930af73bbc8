"""A grade's history in words, with the teacher's reasons."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from aes_desk.assignment.exporting import our_cells, sheet_of
from aes_desk.assignment.session import Operations, Session
from aes_desk.exchange.exporting.fill_plan import FillPlan
from aes_desk.storage.file import ProjectFile
from aes_desk.storage.history import Event, HistoryRow, holds, now
from aes_desk.storage.state import Origin, ProjectState, in_use, without
from aes_desk.support.errors import LimitError
from aes_desk.support.messages import quoted
from aes_desk.values.score_sheet import Counting, ScoreRow, ScoreSheet

_LONGEST_REASON = 2000
_ONE_SITTING = timedelta(minutes=5)
_HOW: Mapping[str, str] = {
    Origin.GRADED: "Graded by the teacher",
    Origin.IMPORTED: "Imported as the teacher’s grade",
    Origin.OVERRIDE: "Graded by the teacher, in place of the {machine}",
    Origin.SPOT_CHECK: "Graded by the teacher, in a blind check",
    Origin.CONVERTED: "Converted to a new scale",
    Origin.PENALTY: "Given by the teacher as a penalty",
    Origin.ZERO: "Given a zero by the teacher",
    Origin.MISSING: "Marked as missing by the teacher",
    "cleared": "Cleared by the teacher",
    "undo": "Changed by Undo",
    "redo": "Changed by Redo",
    "restore": "Restored from a backup",
    Event.SCORED: "Scored by the {machine}",
    Event.ACCEPTED: "The teacher accepted the {machine}’s score",
    Event.ACCEPTED_UNSEEN: "The teacher accepted it along with others, without opening the work",
    Event.EXPORTED: "Exported",
    Event.FINISHED: "Marked as exported",
    Event.SETTLED: "Settled by the teacher after second marking",
    Event.REVISED: "A new draft was added",
    Event.REPLACED: "The text was replaced",
}
_COUNTS: Mapping[str, str] = {
    Counting.LATEST: "The teacher chose that the latest draft counts",
    Counting.FIRST: "The teacher chose that the first draft counts",
    Counting.HIGHEST: "The teacher chose that the best draft counts",
}


@dataclass(frozen=True)
class HistoryLine:
    """One event. A rubric's criteria that were graded at one sitting share a line."""

    when: str
    how: str
    grade: str
    reason: str
    stamp: str
    """That of its last row, which holds the reason."""


class History(Operations):
    def __init__(self, session: Session, file: ProjectFile) -> None:
        super().__init__(session)
        self._file = file

    def rows(self, key: int) -> list[HistoryRow]:
        return rows_of(self._state, self._file.history, key)

    def lines(self, key: int, is_blind: bool = False) -> list[HistoryLine]:
        """Blind, it has nothing that could give the machine's score away."""
        telling = (Event.SCORED, Event.EXPORTED) if is_blind else ()
        return history_lines(self._state, [row for row in self.rows(key) if row.origin not in telling])

    def give_reason(self, key: int, stamp: str, reason: str) -> None:
        """For the line with this stamp. An empty reason takes it away."""
        if len(reason := " ".join(reason.split())) > _LONGEST_REASON:
            raise LimitError(f"A reason can have at most {_LONGEST_REASON:,} characters. Shorten it.")
        others = without(self._state.reasons, (key, stamp).__eq__)
        reasons = {**others, (key, stamp): reason} if reason else others
        self._session.act("Give a reason", replace(self._state, reasons=reasons), key)

    def note_export(self, state: ProjectState, keys: Collection[int], where: str, draft: int = 0) -> None:
        """`state` is the one that went out, and `where` is such as "to a spreadsheet". Undo cannot call a file back."""
        self._note(state, dict.fromkeys(keys, where), draft)

    def note_sheets(self, state: ProjectState, keys: Collection[int]) -> None:
        rows = zip(keys, sheet_of(state, keys).rows, strict=True)
        self.note_export(state, [key for key, row in rows if not row.is_held], "on a feedback sheet")

    def note_gradebook(self, plan: FillPlan, draft: int = 0) -> None:
        written = {key: cells[0] for key, cells in our_cells(self._state, plan).items() if cells}
        places = {key: f"as {cell.text} to the gradebook’s {quoted(cell.column)}" for key, cell in written.items()}
        self._note(self._state, places, draft)

    def _note(self, state: ProjectState, places: Mapping[int, str], draft: int) -> None:
        sheet, at, rows = sheet_of(state, places, draft), now(), []
        keys = {state.essays[key].id: key for key in places}
        for row in sheet.rows:
            if score := _exported(sheet, row):
                number = draft or next((each.number for each in row.drafts if each.counts), 0)
                which = f", for draft {number}" if number else ""
                rows.append(HistoryRow(keys[row.id], None, score, Event.EXPORTED, at, places[keys[row.id]] + which))
        self._file.save(self._state, exports=rows)


def _exported(sheet: ScoreSheet, row: ScoreRow) -> str:
    """While a criterion waits for its grade, the others go out without a total."""
    if score := sheet.written(row):
        return score if len(sheet.criteria) == 1 or row.off_scale else f"Total {score}"
    marks = zip(sheet.criteria, row.marks, strict=True)
    return ", ".join(f"{criterion.name} {criterion.scale.format(mark.score)}" for criterion, mark in marks if mark)


def rows_of(state: ProjectState, history: Iterable[HistoryRow], key: int) -> list[HistoryRow]:
    return [row for row in history if row.essay == key and holds(state, row)]


def history_lines(state: ProjectState, rows: Sequence[HistoryRow], machine: str = "machine") -> list[HistoryLine]:
    """`rows` are one essay's. `machine` is the reader's word for it."""
    sittings: list[list[HistoryRow]] = []
    for row in rows:
        if sittings and _continues(state, sittings[-1], row):
            sittings[-1].append(row)
        else:
            sittings.append([row])
    is_rubric = len({*in_use(state.criteria), *(row.criterion for row in rows)} - {None}) > 1

    def grade(row: HistoryRow) -> str:
        if row.criterion is None or row.origin in (Origin.ZERO, Origin.MISSING):
            return row.grade
        name = state.criteria[row.criterion].criterion.name
        return f"{name} {row.grade or 'cleared'}" if is_rubric else row.grade or "Cleared"

    return [
        HistoryLine(
            f"{datetime.fromisoformat(own[-1].at).astimezone():%d %b %Y, %H:%M}",
            _how(own[-1], machine),
            ", ".join(dict.fromkeys(map(grade, own))),
            state.reasons.get((own[-1].essay, own[-1].stamp), ""),
            own[-1].stamp,
        )
        for own in sittings
    ]


def _continues(state: ProjectState, sitting: Sequence[HistoryRow], row: HistoryRow) -> bool:
    last = sitting[-1]
    return (
        (last.origin, last.detail, bool(last.grade)) == (row.origin, row.detail, bool(row.grade))
        and all(each.criterion != row.criterion for each in sitting)
        and (last.essay, last.stamp) not in state.reasons
        and datetime.fromisoformat(row.at) - datetime.fromisoformat(last.at) <= _ONE_SITTING
    )


def _how(row: HistoryRow, machine: str) -> str:
    how = _HOW.get(row.origin, row.origin.capitalize()).format(machine=machine)
    if row.origin == Event.EXPORTED:
        return f"{how} {row.detail}".strip()
    if row.origin == Event.COUNTING:
        return _COUNTS[row.detail]
    if row.origin == Event.SCORED:
        return how if row.grade else f"The {machine}’s score was taken away"
    return f"Undone: {how}" if row.detail else how
