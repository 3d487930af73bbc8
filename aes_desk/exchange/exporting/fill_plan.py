"""What filling a gradebook would do: which rows get each essay's grade, and what becomes of each cell.

The teacher sees it before it is written. A grade that we did not put there stays, unless the teacher says.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from aes_desk.exchange.exporting.grade_column import Conversion
from aes_desk.exchange.exporting.gradebook_file import Gradebook
from aes_desk.exchange.files.atomic import write_whole
from aes_desk.exchange.grades.written import is_excused, is_no_grade, is_same
from aes_desk.exchange.importing.columns import students
from aes_desk.exchange.students.matcher import match, members, writer_identity
from aes_desk.exchange.students.names import run_together
from aes_desk.exchange.students.outcome import Matching
from aes_desk.exchange.tables.table import Student
from aes_desk.support.errors import ExportError
from aes_desk.support.messages import counted, listed, quoted
from aes_desk.values.identity import Answers
from aes_desk.values.score_sheet import ScoreRow


class CellOutcome(StrEnum):
    """In the order in which they are shown: what needs a decision, then what is not written, then what is."""

    KEPT = "the file's own grade is kept"
    CHANGED = "changed since the last export"
    EMPTIED = "empty, though it was exported before"
    HANDED_IN_AGAIN = "awaits grading again since the last export"
    DOUBTFUL = "not sure which student this is"
    HELD_BACK = "held back: flagged and not reviewed"
    NO_ZERO = "the column's scale has no zero, so enter it yourself"
    MISSING = "missing, and left as it is"
    ABSENT = "not in the file"
    LOCKED = "locked in the file"
    EXCUSED = "excused or not assigned"
    NO_SCORE = "no score yet"
    REPLACED = "replaces the grade in the file"
    FILLED = "filled in"
    SAME = "already in the file"


WRITTEN = (CellOutcome.FILLED, CellOutcome.REPLACED)
DIFFERING = (CellOutcome.KEPT, CellOutcome.CHANGED, CellOutcome.EMPTIED, CellOutcome.HANDED_IN_AGAIN)
"""Left alone unless the teacher ticks them."""


def outcome_of(old: str, new: str, exported: str | None, imported: str | None, in_letters: bool) -> CellOutcome:
    """`exported` is what we last wrote in the cell, and `imported` the teacher's grade as we once read it."""
    if is_same(old, new):
        return CellOutcome.SAME
    if is_excused(old):
        return CellOutcome.EXCUSED
    # Among words, Canvas's "incomplete" is a grade.
    if is_no_grade(old) and not (in_letters and old.casefold() == "incomplete"):
        if exported is None:
            return CellOutcome.FILLED
        return CellOutcome.HANDED_IN_AGAIN if old.endswith(")") else CellOutcome.EMPTIED
    if exported is not None:
        return CellOutcome.REPLACED if is_same(old, exported) else CellOutcome.CHANGED
    return CellOutcome.REPLACED if imported is not None and is_same(old, imported) else CellOutcome.KEPT


@dataclass(frozen=True)
class Recipients:
    students: list[Student]
    matching: Matching
    by_writer: dict[int, list[Student]]
    """The writer's own row if it is certain, and then their group's."""
    notes: list[str]

    @property
    def without_essay(self) -> list[Student]:
        """Those to whom no essay points, even doubtfully."""
        served = {student.row.number for own in self.by_writer.values() for student in own}
        served.update(self.students[each.students[0]].row.number for each in self.matching.proposed.values())
        return [student for student in self.students if student.row.number not in served]


def recipients(book: Gradebook, rows: Sequence[ScoreRow], answers: Answers) -> Recipients:
    listed = [student for student in students(book.table) if student.label]
    writers = [writer_identity(row, book.layout.group_bears_members_id) for row in rows]
    matching = match(writers, [student.identity for student in listed], answers)
    by_writer = {writer: [listed[at]] for writer, at in matching.certain.items()}
    found = members(matching, rows, _listed_groups(book, listed, rows))
    for at, writer in found.writers.items():
        by_writer.setdefault(writer, []).append(listed[at])
    return Recipients(listed, matching, by_writer, found.notes())


def _listed_groups(book: Gradebook, listed: Sequence[Student], rows: Sequence[ScoreRow]) -> list[str]:
    """From the column that names most of the class's groups, since a system may head it with any category's name."""
    groups = {run_together(row.group) for row in rows if row.group}
    if not groups:
        return [""] * len(listed)

    def named(cell: str) -> str:
        own = [part for part in (cell, *cell.split(",")) if run_together(part[:200]) in groups]
        return own[0] if len(own) == 1 or own[:1] == [cell] else ""

    columns = [at for at in range(len(book.table.header)) if at not in book.layout.items]
    found = sorted(([named(each.row.cells[at]) for each in listed] for at in columns), key=lambda c: c.count(""))
    # Two sets of groups may both have a "Group 1". Only where they agree is a student's group known.
    sets = [column for column in found if any(column)] or [[""] * len(listed)]
    return [own[0] if len(set(own)) == 1 else "" for own in zip(*sets, strict=True)]


@dataclass(frozen=True)
class PlannedCell:
    essay: ScoreRow
    student: Student | None
    outcome: CellOutcome
    old: str = ""
    new: str = ""
    """Our grade, whether or not it is written."""
    ticked: bool = False
    was_ours: bool = False
    """It holds our grade already."""

    @property
    def is_written(self) -> bool:
        return self.outcome in WRITTEN or self.ticked

    @property
    def who(self) -> str:
        return (self.student and self.student.name) or self.essay.name or self.essay.id


@dataclass(frozen=True)
class FillPlan:
    book: Gradebook
    conversion: Conversion
    recipients: Recipients
    entries: list[PlannedCell]
    notes: list[str]
    """What else the teacher should know."""
    narrow: bool

    @property
    def changes(self) -> dict[int, str]:
        """By row number."""
        return {entry.student.row.number: entry.new for entry in self.entries if entry.student and entry.is_written}

    def having(self, *outcomes: CellOutcome) -> list[PlannedCell]:
        return [entry for entry in self.entries if entry.outcome in outcomes]

    def describe(self) -> list[str]:
        """Everyone who gets no grade is named, however many there are."""
        table = self.book.table
        label = quoted(table.labels[self.conversion.column.index])
        lines = [f"{table.file}: {counted(len(self.changes), 'grade')} for {label}.", *self.conversion.describe()]
        for outcome in CellOutcome:
            entries = [entry for entry in self.having(outcome) if not entry.ticked]
            if entries and outcome not in (CellOutcome.FILLED, CellOutcome.SAME):
                lines.append(f"{outcome.capitalize()}: {', '.join(map(_described, entries))}.")
        if ticked := [entry for entry in self.entries if entry.ticked]:
            lines.append(f"Replaced, as you asked: {', '.join(map(_described, ticked))}.")
        if self.having(CellOutcome.DOUBTFUL):
            lines += self.recipients.matching.doubts()
        if others := self.recipients.without_essay:
            lines.append(f"In the file, with no essay, and left alone: {listed(other.label for other in others)}.")
        return [*lines, *self.notes, *filter(None, [self.book.layout.upload_note])]

    def write(self, target: Path, inputs: Iterable[Path] = ()) -> None:
        book, column = self.book, self.conversion.column.index
        if not self.recipients.by_writer and self.having(CellOutcome.DOUBTFUL):
            raise ExportError(f"No essay is certainly matched to a student in {book.path.name}. Settle the matches.")
        if not self.recipients.by_writer:
            raise ExportError(f"{book.path.name} lists none of this class's students. Choose this class's file.")
        write_whole(target, book.filled(column, self.changes, self.narrow), [book.path, *inputs])


def _described(entry: PlannedCell) -> str:
    if entry.outcome is CellOutcome.REPLACED or entry.ticked:
        return f"{quoted(entry.who)} ({quoted(entry.old)} becomes {entry.new})"
    if entry.outcome in DIFFERING and entry.old:
        return f"{quoted(entry.who)} ({quoted(entry.old)}, not {entry.new})"
    return quoted(entry.who)
