"""Filling one column of a teacher's Canvas, Moodle or Blackboard grade file, by a plan that they see first."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from aes_desk.exchange.exporting.gradebook_file import Gradebook
from aes_desk.exchange.exporting.scores import inert, row_scored_by
from aes_desk.exchange.files.atomic import write_whole
from aes_desk.exchange.grades.points import points_for, score_text
from aes_desk.exchange.grades.written import is_no_grade, number_in
from aes_desk.exchange.importing.columns import key_columns, name_columns
from aes_desk.exchange.importing.roster import grade_cells, students
from aes_desk.exchange.importing.score_column import guess_score
from aes_desk.exchange.students.matching import Matching, match
from aes_desk.exchange.students.student import Student
from aes_desk.exchange.systems.known import layout_of
from aes_desk.exchange.tables.choices import ChoiceNeeded
from aes_desk.exchange.tables.headers import HeaderRole, squashed
from aes_desk.support.errors import ExportError, InputError
from aes_desk.support.phrases import counted, listed, quoted
from aes_desk.values.score_sheet import ScoreRow, ScoreSheet

_EXCUSED = {"ex", "excused", "exempt", "na"}


class Outcome(StrEnum):
    FILLED = "filled in"
    REPLACED = "replaces the grade in the file"
    SAME = "already in the file"
    KEPT = "the file's own grade is kept"
    EXCUSED = "excused in the file"
    LOCKED = "locked in the file"
    NO_SCORE = "no score yet"
    DOUBTFUL = "not sure which student this is"
    ABSENT = "not in the file"


@dataclass(frozen=True)
class FillChoices:
    column: str | None = None
    maximum: float | None = None
    """In place of the file's own. With neither, scores are written as they are."""
    points: Mapping[float, float] = field(default_factory=dict)
    """The teacher's own points for some scores."""
    settled: Mapping[str, int | None] = field(default_factory=dict)
    overwrite: bool = False
    """Let machine scores, too, replace grades that are in the file."""


@dataclass(frozen=True)
class Entry:
    essay: ScoreRow
    student: Student | None
    outcome: Outcome
    old: str = ""
    new: str = ""
    """Empty when the cell is left alone."""


@dataclass(frozen=True)
class FillPlan:
    book: Gradebook
    sheet: ScoreSheet
    column: int
    maximum: float | None
    points: Mapping[float, float]
    students: list[Student]
    matching: Matching
    entries: list[Entry]

    @property
    def changes(self) -> dict[int, str]:
        return {entry.student.row.number: entry.new for entry in self.entries if entry.student and entry.new}

    def describe(self) -> list[str]:
        table = self.book.table
        lines = [f"{table.file}: {counted(len(self.changes), 'grade')} for {quoted(table.labels[self.column])}."]
        if self.maximum is None:
            lines.append("The file gives no maximum, so scores are written as they are.")
        else:
            pairs = (f"{score_text(self.sheet, score)} = {points:g}" for score, points in self.points.items())
            lines.append(f"Score to points, out of {self.maximum:g}: {', '.join(pairs)}.")
        for outcome in Outcome:
            names = [entry.essay.name or entry.essay.id for entry in self.entries if entry.outcome is outcome]
            if names and outcome not in (Outcome.FILLED, Outcome.SAME):
                lines.append(f"{outcome.capitalize()}: {listed(names)}.")
        if others := self.matching.without_essay(self.students):
            lines.append(f"In the file, with no essay, and left alone: {listed(other.label for other in others)}.")
        return lines

    def write(self, target: Path, inputs: Iterable[Path] = ()) -> None:
        if not self.matching.matched:
            raise ExportError(f"{self.book.path.name} lists none of this class's students. Choose this class's file.")
        write_whole(target, self.book.with_cells(self.column, self.changes), [self.book.path, *inputs])


def fillable_columns(book: Gradebook) -> list[int]:
    table = book.table
    taken = {*key_columns(table), *name_columns(table), *table.having(HeaderRole.MAXIMUM)}
    return list(layout_of(table).assignments) or [at for at in range(len(table.header)) if at not in taken]


def plan_fill(book: Gradebook, sheet: ScoreSheet, choices: FillChoices | None = None) -> FillPlan:
    choices, table = choices or FillChoices(), book.table
    column = _column(book, choices.column)
    maximum = choices.maximum
    if maximum is None:
        maximum = next((cell.maximum for cell in grade_cells(table, column).values() if cell.maximum), None)
    elif not (math.isfinite(maximum) and maximum > 0):
        raise InputError(f"An assignment cannot be out of {maximum:g} points. Give a number above 0.")
    points = {} if maximum is None else points_for(sheet, maximum) | dict(choices.points)
    listed_students = [student for student in students(table) if student.label]
    matching = match(sheet.rows, listed_students, choices.settled)
    lock = next((at for at, header in enumerate(table.header) if squashed(header) == "gradecanbechanged"), None)
    decimal_mark = book.decimal_mark

    def entry(essay: ScoreRow) -> Entry:
        student, score = matching.matched.get(essay.id), sheet.total(essay)
        if student is None:
            return Entry(essay, None, Outcome.DOUBTFUL if essay.id in matching.doubtful else Outcome.ABSENT)
        old = student.row.cells[column]
        if score is None:
            return Entry(essay, student, Outcome.NO_SCORE, old)
        new = f"{points[score]:.10g}" if points else score_text(sheet, score)
        new = new.replace(".", decimal_mark) if number_in(new) else inert(new)
        if lock is not None and squashed(student.row.cells[lock]) == "no":
            return Entry(essay, student, Outcome.LOCKED, old)
        outcome = _outcome(old, new, may_replace=choices.overwrite or row_scored_by(essay) == "teacher")
        return Entry(essay, student, outcome, old, new if outcome in (Outcome.FILLED, Outcome.REPLACED) else "")

    return FillPlan(book, sheet, column, maximum, points, listed_students, matching, list(map(entry, sheet.rows)))


def _column(book: Gradebook, name: str | None) -> int:
    table, fillable = book.table, fillable_columns(book)
    column = guess_score(table, None, []) if name is None else table.column(name, "score_column")
    # Reading may settle for a lone column of numbers; writing over one takes a header or the teacher's word.
    headed = column is not None and (table.role(column) is HeaderRole.SCORE or column == layout_of(table).own_grade)
    if column is None or column not in fillable or not (name or headed or layout_of(table).assignments):
        labels = listed(table.labels[at] for at in fillable)
        advice = f"Choose it from {labels}." if fillable else "Add a column headed “Grade”."
        raise ChoiceNeeded(f"{table.title}: the column for the grades is not clear. {advice}", "score_column")
    return column


def _outcome(old: str, new: str, may_replace: bool) -> Outcome:
    if squashed(old) in _EXCUSED:
        return Outcome.EXCUSED
    if is_no_grade(old):
        return Outcome.FILLED
    if (number_in(old) or old) == (number_in(new) or new):
        return Outcome.SAME
    return Outcome.REPLACED if may_replace else Outcome.KEPT
