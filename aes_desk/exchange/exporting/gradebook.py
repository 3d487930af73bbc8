"""Planning how to fill one column of a teacher's grade file."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from aes_desk.exchange.exporting.fill_plan import (
    DIFFERING,
    CellOutcome,
    FillPlan,
    PlannedCell,
    Recipients,
    outcome_of,
    recipients,
)
from aes_desk.exchange.exporting.grade_column import Conversion, find_column
from aes_desk.exchange.exporting.gradebook_file import Gradebook
from aes_desk.exchange.grades.record import Entry, hashed
from aes_desk.exchange.grades.written import is_excused, is_same
from aes_desk.exchange.tables.table import Student
from aes_desk.support.messages import listed
from aes_desk.values.gradebook import PointsTable, TypedGrade
from aes_desk.values.identity import Answers
from aes_desk.values.score_sheet import Penalty, ScoreRow, ScoreSheet


@dataclass(frozen=True)
class FillChoices:
    column: str | None = None
    maximum: float | None = None
    """In place of the file's own."""
    points: PointsTable | None = None
    answers: Answers = field(default_factory=dict)
    titles: Sequence[str] = ()
    """What the column may be called, the likeliest first."""
    only: Collection[str] | None = None
    """The ids of the essays to export. The others still count in telling who is who."""
    narrow: bool = True
    """Where the system takes such a file."""
    hold_back_flagged: bool = True
    zero_missing: bool = False
    """Write 0 for missing work. No system's upload can mark it as missing."""
    ticked: Collection[int] = ()
    """The rows whose differing cells are to be replaced."""
    exported: Mapping[tuple[str, str], str] = field(default_factory=dict)
    """What we last wrote, by the column's title and the student's key."""
    recorded: Mapping[tuple[str, str, str], Entry] = field(default_factory=dict)
    """What any project or command last wrote, by the essay's id and the hashes of the column and the student."""
    typed: Mapping[str, TypedGrade] = field(default_factory=dict)
    """By essay id."""


def conversion_for(book: Gradebook, sheet: ScoreSheet, choices: FillChoices) -> Conversion:
    column = find_column(book, choices.column, choices.maximum, choices.titles)
    return Conversion.of(sheet, column, choices.points, book.decimal_mark)


def plan_fill(book: Gradebook, sheet: ScoreSheet, choices: FillChoices | None = None) -> FillPlan:
    return _Planner(book, sheet, choices or FillChoices()).plan()


def student_key(student: Student) -> str:
    return next(filter(None, student.keys), student.name)


class _Planner:
    def __init__(self, book: Gradebook, sheet: ScoreSheet, choices: FillChoices) -> None:
        conversion = conversion_for(book, sheet, choices)
        conversion.check()
        self._book, self._conversion, self._choices = book, conversion, choices
        self._texts, self._column = conversion.texts(), conversion.column
        self._rows = sheet.by_student().rows
        self._essay_ids = [row.id for row in sheet.rows for _ in range(1 + len(row.members))]

    def plan(self) -> FillPlan:
        found = recipients(self._book, self._rows, self._choices.answers)
        notes = found.notes + self._misplaced(found)
        if self._book.layout.system and self._conversion.table.maximum is None and not self._conversion.in_letters:
            notes.append("The file does not say what the assignment is out of. Give that, unless it is the top score.")
        narrow = self._choices.narrow and self._book.can_narrow
        return FillPlan(self._book, self._conversion, found, list(self._entries(found)), notes, narrow)

    def _entries(self, found: Recipients) -> Iterator[PlannedCell]:
        for writer, (row, essay_id) in enumerate(zip(self._rows, self._essay_ids, strict=True)):
            if self._choices.only is not None and essay_id not in self._choices.only:
                continue
            own = found.by_writer.get(writer, [])
            yield from (self._entry(row, essay_id, student) for student in own)
            if writer in found.matching.proposed:
                yield PlannedCell(row, None, CellOutcome.DOUBTFUL)
            elif not own:
                yield PlannedCell(row, None, CellOutcome.ABSENT)

    def _entry(self, row: ScoreRow, essay_id: str, student: Student) -> PlannedCell:
        choices, conversion, typed = self._choices, self._conversion, self._choices.typed.get(essay_id)
        old, score = student.row.cells[self._column.index], conversion.sheet.total(row)
        if row.penalty is Penalty.MISSING and not choices.zero_missing:
            return PlannedCell(row, student, CellOutcome.EXCUSED if is_excused(old) else CellOutcome.MISSING, old)
        text = conversion.zero if row.off_scale else None if score is None else self._texts[score]
        if text is None:
            return PlannedCell(row, student, CellOutcome.NO_ZERO if row.off_scale else CellOutcome.NO_SCORE, old)
        by_teacher = row.scored_by == "teacher"
        own_text = None
        if typed and by_teacher and typed.score == score and len(row.marks) == 1 and not row.off_scale:
            own_text = old if is_same(old, typed.text) else conversion.as_typed(typed)
        new = conversion.in_cell(own_text or text)
        exported = self._exported(student)
        last = choices.recorded.get((essay_id, hashed(self._column.title), hashed(student_key(student))))
        if last and is_same(old, last.cell) and (by_teacher or last.by_machine):
            exported = last.cell
        outcome = outcome_of(old, new, exported, typed.text if typed and by_teacher else None, conversion.in_letters)
        if outcome not in (CellOutcome.SAME, CellOutcome.EXCUSED):
            if student.row.number in self._book.layout.locked_rows:
                outcome = CellOutcome.LOCKED
            elif choices.hold_back_flagged and row.flags and not row.reviewed:
                outcome = CellOutcome.HELD_BACK
        ticked = outcome in DIFFERING and student.row.number in choices.ticked
        # Someone else's grade does not become the machine's by being equal to it.
        is_ours = outcome is CellOutcome.SAME and (by_teacher or is_same(old, exported or ""))
        return PlannedCell(row, student, outcome, old, new, ticked, is_ours)

    def _exported(self, student: Student) -> str | None:
        return self._choices.exported.get((self._column.title, student_key(student)))

    def _misplaced(self, found: Recipients) -> list[str]:
        """After a match was corrected, the grade that went to the wrong student is still in the gradebook."""
        names = [
            student.label
            for student in found.without_essay
            if (text := self._exported(student)) and is_same(text, student.row.cells[self._column.index])
        ]
        remedy = "Clear it in the gradebook if it is not theirs."
        return [f"An earlier export gave a grade to {listed(names)}, who has no essay now. {remedy}"] if names else []
