"""A separate grade sheet, and which of its rows belongs to which essay."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from aes_desk.exchange.importing.roster import students
from aes_desk.exchange.students.matching import Matching, Writer, match
from aes_desk.exchange.students.student import Student
from aes_desk.exchange.tables.choices import Choices
from aes_desk.exchange.tables.table import Table, pick_sheet
from aes_desk.support.phrases import counted, listed, quoted
from aes_desk.values.essays import Essay, Skipped


@dataclass(frozen=True)
class Join:
    table: Table
    students: list[Student]
    matching: Matching
    other_sheets: tuple[str, ...] = ()
    """Sheets of the same file on which some of the essays' writers also appear."""

    def named(self, essay: Essay) -> Essay:
        """With the sheet's name where it has none, only an id, or only the "onestudent" of a Canvas file."""
        student = self.matching.matched.get(essay.id)
        if student is None or student.name in ("", essay.id):
            return essay
        run_together = essay.name.isalpha() and essay.name.islower() and essay.name != essay.id
        is_id = essay.name.isdigit() or essay.name in student.keys
        return replace(essay, name=student.name) if run_together or is_id or not essay.name else essay

    def skipped(self) -> list[Skipped]:
        reason = "This student is on the grade sheet, but no essay was matched to them."
        remedy = "If they handed one in, match it to them or import it."
        return [
            Skipped(f"{student.label} in {self.table.place(student.row)}", reason, remedy)
            for student in self.matching.without_essay(self.students)
        ]

    def warnings(self, writers: Sequence[Writer]) -> list[str]:
        title, matching = self.table.title, self.matching
        found = list(self.table.warnings)
        if self.other_sheets:
            found.append(f"{title} was used. The same students are also in {listed(self.other_sheets)}.")
        absent = []
        for writer in writers:
            if candidates := matching.doubtful.get(writer.id):
                rows = listed(f"{student.label}, row {student.row.number}" for student in candidates)
                found.append(
                    f"{quoted(writer.name or writer.id)} was not matched: in {title} it may be {rows}. "
                    "Settle it, or make the ids or names agree."
                )
            elif writer.id not in matching.matched:
                absent.append(writer.name or writer.id)
        if not matching.matched and not matching.doubtful:
            found.append(
                f"No essay was matched to {title}. Check that it is this class's, or choose its column of ids."
            )
        elif absent:
            found.append(f"{title} has no row for {counted(len(absent), 'essay')}: {listed(absent)}.")
        return found


def join(writers: Sequence[Writer], tables: Sequence[Table], choices: Choices, by_id: bool) -> Join:
    """Of several sheets, such as one for each class, the one that has most of these writers."""
    if choices.grades_sheet is not None:
        tables = [pick_sheet(tables, choices.grades_sheet, "grades_sheet")]
    joins = []
    for table in tables:
        key = [table.column(choices.grades_key, "grades_key")] if choices.grades_key else None
        listed_students = [student for student in students(table, key, key) if student.label]
        joins.append(Join(table, listed_students, match(writers, listed_students, choices.settled, by_id)))
    best = max(joins, key=lambda each: len(each.matching.matched))
    others = tuple(each.table.key for each in joins if each is not best and each.matching.matched)
    return replace(best, other_sheets=others)
