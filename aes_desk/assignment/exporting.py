"""What a project remembers for its exports: the points table, and which scores have gone where."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import replace
from datetime import UTC, datetime

from aes_desk.assignment.commenting.revisions import Revisions
from aes_desk.assignment.intake.writers import held_answers
from aes_desk.assignment.scoring.drafts import counted_draft
from aes_desk.assignment.session import Operations, Session
from aes_desk.exchange.exporting.fill_plan import CellOutcome, FillPlan
from aes_desk.exchange.exporting.gradebook import FillChoices, student_key
from aes_desk.exchange.grades.points import fitting_table
from aes_desk.exchange.grades.record import Entry, adding, exports_of, hashed
from aes_desk.storage.state import ProjectState, StoredEssay, in_use, without
from aes_desk.values.gradebook import ExportedCell, ExportedScore, PointsTable
from aes_desk.values.score_sheet import ScoreRow, ScoreSheet

_STILL_OWED = (CellOutcome.HELD_BACK, CellOutcome.DOUBTFUL, CellOutcome.ABSENT, CellOutcome.NO_SCORE)


class Exporting(Operations):
    @property
    def points_table(self) -> PointsTable | None:
        """None if the scale or the rubric has changed since it was made."""
        return self._fitting(self._state.points_table)

    def take_points_table(self, table: PointsTable | None) -> bool:
        """Make it this assignment's, if it is for the same scores."""
        if table := self._fitting(table):
            self._session.act("Change points table", replace(self._state, points_table=table), join=True)
        return table is not None

    def choices(self, title: str = "", keys: Collection[int] | None = None, draft: int = 0) -> FillChoices:
        """For filling a gradebook with these essays, or with all."""
        state = _as_of(self._state, draft)
        exports = sorted(state.exports.items(), key=lambda pair: pair[1].at)
        last = [cell.column for _, each in exports for cell in each.cells][-1:]
        # What went out for an earlier text gives way only to the teacher's own grade of the new one.
        cells = [
            cell
            for key, each in exports
            if not each.of_earlier_text or all((key, on) in state.grades for on in in_use(state.criteria))
            for cell in each.cells
        ]
        return FillChoices(
            points=fitting_table(state.points_table, sheet_of(self._state, None, draft).criteria),
            answers=held_answers(state),
            titles=(*last, title),
            only=None if keys is None else {state.essays[key].id for key in keys},
            exported={(cell.column, cell.student): cell.text for cell in cells},
            recorded=_recorded(state),
            typed={state.essays[key].id: typed for key, typed in state.typed_grades.items()},
        )

    def record(self, scores: Mapping[int, float]) -> None:
        """These went out in a spreadsheet."""
        self._record(scores, {})

    def record_gradebook(self, plan: FillPlan) -> None:
        """A cell that was left alone on purpose is dealt with too, but only what we wrote is ours to replace."""
        cells = our_cells(self._state, plan)
        self._record(scores_of(self._state, cells), cells)

    def _record(self, scores: Mapping[int, float], cells: Mapping[int, list[ExportedCell]]) -> None:
        state, now = self._state, datetime.now(UTC)
        written = {(cell.column, cell.student) for own in cells.values() for cell in own}
        exports = {
            key: replace(each, cells=tuple(cell for cell in each.cells if (cell.column, cell.student) not in written))
            for key, each in state.exports.items()
        }
        for key in scores.keys() & state.essays.keys():
            earlier = exports[key].cells if key in exports and not exports[key].of_earlier_text else ()
            exports[key] = ExportedScore(scores[key], now, (*earlier, *cells.get(key, ())))
        self._session.act("Mark as exported", replace(state, exports=exports), join=True)

    def _fitting(self, table: PointsTable | None) -> PointsTable | None:
        return fitting_table(table, list(in_use(self._state.criteria).values()))


def sheet_of(state: ProjectState, keys: Collection[int] | None, draft: int = 0) -> ScoreSheet:
    """The scores of these essays, or of all. Here and below, `draft` counts from 1, and 0 is the one that counts."""
    return Revisions(Session(state)).sheet(draft, state.essays if keys is None else keys)


def _as_of(state: ProjectState, draft: int) -> ProjectState:
    """With that draft's texts, and without what was typed or exported for a later one."""
    texts = {key: each for (key, number), each in state.drafts.items() if number == draft}
    return replace(
        state,
        essays={
            **state.essays,
            **{key: replace(state.essays[key], text=d.text, pages=d.pages) for key, d in texts.items()},
        },
        typed_grades=without(state.typed_grades, texts.__contains__),
        exports=without(state.exports, texts.__contains__),
    )


def recording(
    state: ProjectState, keys: Collection[int], plan: FillPlan | None = None, draft: int = 0
) -> AbstractContextManager[None]:
    """Goes round the writing of any export of these essays' scores, so that they are known when they come back."""
    sheet, state, entries = sheet_of(state, keys, draft), _as_of(state, draft), list[Entry]()
    by_id = {essay.id: key for key, essay in state.essays.items()}
    cells, out_of = (our_cells(state, plan), plan.conversion.out_of) if plan else ({}, None)
    for row in sheet.rows:
        essay = state.essays[key := by_id[row.id]]
        counted = state.drafts[key, number] if (number := counted_draft(row)) else essay
        entries += _entries(replace(essay, text=counted.text, pages=counted.pages), sheet, row)
        entries += [
            entries[-1]._replace(
                column=hashed(cell.column), student=hashed(cell.student), cell=cell.text, out_of=out_of
            )
            for cell in cells.get(key, ())
        ]
    return adding(entries)


def _entries(essay: StoredEssay, sheet: ScoreSheet, row: ScoreRow) -> Iterator[Entry]:
    """The last is the score that a gradebook gets."""
    whose = hashed(essay.content), hashed(_writer(essay))
    for criterion, mark in zip(sheet.criteria, row.marks, strict=True):
        if mark:
            likely = " ".join(criterion.scale.format(end) for end in (mark.low, mark.high) if end is not None)
            yield Entry(
                *whose, hashed(criterion.name), mark.scored_by == "model", criterion.scale.format(mark.score), likely
            )
    if row.off_scale or (len(row.marks) > 1 and row.is_complete):
        yield Entry(*whose, "", row.scored_by == "model", sheet.written(row))


def _recorded(state: ProjectState) -> dict[tuple[str, str, str], Entry]:
    """A machine score that the teacher has since given too is theirs, and no other machine score's to replace."""
    exports = exports_of({essay.id: (essay.content, _writer(essay)) for essay in state.essays.values()})
    texts = {essay.id: hashed(essay.content) for essay in state.essays.values()} if exports else {}
    entries = [(essay, each) for own in exports for essay in own for each in own[essay] if each.text == texts[essay]]
    given = {(essay, each.criterion, each.score) for essay, each in entries if not each.by_machine}
    return {
        (essay, each.column, each.student): each._replace(by_machine=(essay, each.criterion, each.score) not in given)
        for essay, each in entries
        if each.cell
    }


def _writer(essay: StoredEssay) -> str:
    return essay.id if essay.has_own_id else essay.name


def our_cells(state: ProjectState, plan: FillPlan) -> dict[int, list[ExportedCell]]:
    """For each essay that the plan deals with, the cells that will hold our grade. A group's has several."""
    keys = {essay.id: key for key, essay in state.essays.items()}
    keys |= {member.keys[0]: key for key, known in state.authorship.items() for member in known.members}
    cells: dict[int, list[ExportedCell]] = {}
    for entry in plan.entries:
        if entry.student and entry.outcome not in _STILL_OWED:
            own = cells.setdefault(keys[entry.essay.id], [])
            if entry.is_written or entry.was_ours:
                own.append(ExportedCell(plan.conversion.column.title, student_key(entry.student), entry.new))
    return cells


def scores_of(state: ProjectState, keys: Iterable[int]) -> dict[int, float]:
    """The final score of each of these essays that has one. Missing work has 0."""
    sheet = sheet_of(state, None)
    rows = dict(zip(state.essays, sheet.rows, strict=True))
    return {key: sheet.total(rows[key]) or 0.0 for key in keys if rows[key].is_complete}


def exported(state: ProjectState) -> set[int]:
    """The essays whose present score has gone out."""
    sent = {key: each.score for key, each in state.exports.items() if not each.of_earlier_text}
    return {key for key, score in scores_of(state, sent).items() if score == sent[key]}


def last_exported(state: ProjectState) -> datetime | None:
    return max((each.at for each in state.exports.values()), default=None)
