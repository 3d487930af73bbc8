"""Telling the teacher's grades from the machine's scores that we exported, and that a file now brings back."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from aes_desk.exchange.grades.record import Entry, hashed
from aes_desk.exchange.grades.written import ROUNDING, Written, is_no_grade, is_same, number_in
from aes_desk.exchange.importing.columns import column_beside, grade_cells
from aes_desk.exchange.systems.known import layout_of
from aes_desk.exchange.tables.table import Row, Table
from aes_desk.values.essays import GradeColumn
from aes_desk.values.rubric import OVERALL

# A teacher's own grades seldom equal more than two machine scores in three. In a pasted column nearly all do.
_COPIED_SHARE = 0.85
_TOO_MANY_FOR_CHANCE = 10


class MachineScores:
    """Finds them in one criterion's grades. A score that the teacher is known to have given too is the teacher's."""

    def __init__(self, exports: Sequence[Mapping[str, list[Entry]]], criterion: str, top: float | None = None) -> None:
        """`top` is the highest score, if grades are read as scores and not as points."""
        self.criterion, self._top = criterion, top
        self.found: set[str] = set()
        """The ids of the essays whose grades were left out."""
        self._by_teacher, self._is_filled_gradebook = set[str](), False
        entries = [(at, essay, each) for at, own in enumerate(exports) for essay in own for each in own[essay]]
        given = {(essay, each.criterion, each.score) for _, essay, each in entries if not each.by_machine}
        self._exported: dict[tuple[int, str], dict[str, Entry]] = defaultdict(dict)
        """Each exported column of machine scores, by essay."""
        self._written: dict[str, list[Entry]] = defaultdict(list)
        """By essay, the machine's scores that went into a gradebook."""
        for at, essay, each in entries:
            if each.by_machine and given.isdisjoint(
                (essay, on, each.score) for on in (each.criterion, hashed(criterion))
            ):
                self._exported[at, each.criterion][essay] = each
                self._written[essay] += [each] if each.cell else []

    def cells(self, table: Table, column: int, rows: Mapping[str, Row]) -> dict[str, Written]:
        """By essay id, less those that hold what we wrote in a gradebook."""
        every, layout = grade_cells(table, column), layout_of(table)
        cells = {essay: every[row.number] for essay, row in rows.items() if row.number in every}
        changed = self._changed(table, column, {essay: row for essay, row in rows.items() if essay not in cells})
        by = column_beside(table, column, "scored_by")
        stated = {essay for essay, row in rows.items() if by is not None and row.cells[by].casefold() == "teacher"}
        title = hashed(layout.assignments.get(column) or table.labels[column])
        is_titled = any(each.column == title for own in self._written.values() for each in own)
        is_gradebook = is_titled or (bool(layout.system) and self.criterion == OVERALL)
        written = {essay for essay in cells.keys() - stated if self._written[essay]}
        ours = {
            essay
            for essay in (written if is_titled or self.criterion == OVERALL else ())
            if any(_holds(cells[essay], each, is_gradebook, self._top) for each in self._written[essay])
        }
        if is_gradebook and ours:
            # 17 that became 17.5 is the teacher's, though both are read as one score.
            self._is_filled_gradebook, stated = True, stated | (written - ours)
        self._by_teacher |= stated | changed.keys()
        self.found |= ours
        return {essay: cell for essay, cell in cells.items() if essay not in ours} | changed

    def left_out_of(self, column: GradeColumn) -> GradeColumn:
        """Less any scores that were pasted from a spreadsheet, which only their number tells from agreement."""
        self.found -= column.grades.keys()
        pasted, known = set[str](), set() if self._is_filled_gradebook else self.found
        for export in self._exported.values():
            graded = (export.keys() & column.grades.keys()) - self._by_teacher
            same = {
                essay for essay in graded if is_same(column.scale.format(column.grades[essay]), export[essay].score)
            }
            also = len(known & export.keys())
            count, filled = len(same) + also, len(graded) + also
            is_most = count >= _COPIED_SHARE * len(export) and all(each.text for each in export.values())
            if is_most or count >= max(_TOO_MANY_FOR_CHANCE, _COPIED_SHARE * filled):
                pasted |= same
        self.found |= pasted
        grades = {essay: grade for essay, grade in column.grades.items() if essay not in pasted}
        typed = {essay: grade for essay, grade in column.typed.items() if essay not in pasted}
        return replace(column, grades=grades, typed=typed, by_teacher=frozenset(self._by_teacher & grades.keys()))

    def _changed(self, table: Table, column: int, rows: Mapping[str, Row]) -> dict[str, Written]:
        """Of the rows that our own scores file marks as the model's, those that the teacher has typed over.

        Only the export that wrote the file can say, and it is known by its ranges, or else by most of its scores.
        """
        ends = [at for name in ("low", "high") if (at := column_beside(table, column, name)) is not None]
        ranges = {essay: " ".join(row.cells[at] for at in ends).strip() for essay, row in rows.items()}
        scores = {essay: row.cells[column] for essay, row in rows.items() if not is_no_grade(row.cells[column])}

        def changes(export: dict[str, Entry]) -> list[str]:
            return [essay for essay in scores if essay in export and not is_same(scores[essay], export[essay].score)]

        def wrote(export: dict[str, Entry]) -> bool:
            shared = [essay for essay in rows if essay in export and export[essay].text]
            if any(ranges.values()):
                fits = all(ranges[essay].replace(",", ".") == export[essay].likely_range for essay in shared)
            else:
                fits = 2 * len(changes(export)) < len(shared)
            return fits and 2 * len(shared) > len(rows)

        fewest = min(map(changes, filter(wrote, self._exported.values())), key=len, default=[])
        return {essay: Written(scores[essay], table.place(rows[essay])) for essay in fewest}


def _holds(cell: Written, entry: Entry, is_gradebook: bool, top: float | None) -> bool:
    """Whether the cell is the one that we wrote, as a gradebook may show it: rounded, or out of something else."""
    theirs, ours = number_in(cell.text), number_in(entry.cell)
    if not (theirs and ours):
        return is_same(cell.text, entry.cell)
    is_score = not is_gradebook and top is not None and theirs.value <= top
    maximum, out_of = theirs.out_of or cell.maximum or (top if is_score else None), ours.out_of or entry.out_of
    decimals = re.search(r"[.,](\d+)", cell.text)
    rounding = 0.5 * 10 ** -len(decimals[1] if decimals else "")
    if maximum and out_of and maximum != out_of:
        if abs(ours.value * maximum / out_of - theirs.value) < rounding + ROUNDING * maximum / out_of:
            return True
        if not is_gradebook:
            return False
    return abs(ours.value - theirs.value) < max(rounding, ROUNDING)
