"""What filling a gradebook would do to each cell, for the teacher to see before it is written."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from aes_desk.exchange.exporting.cells import DIFFERING, WRITTEN, CellOutcome
from aes_desk.exchange.exporting.conversion import Conversion
from aes_desk.exchange.exporting.gradebook_file import Gradebook
from aes_desk.exchange.exporting.recipients import Recipients
from aes_desk.exchange.files.atomic import write_whole
from aes_desk.exchange.students.student import Student
from aes_desk.support.errors import ExportError
from aes_desk.support.messages import counted, listed, quoted
from aes_desk.values.score_sheet import ScoreRow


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
