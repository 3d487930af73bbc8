"""A separate grade sheet, and which of its rows belongs to which essay."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from aes_desk.exchange.importing.columns import key_columns, name_columns, students
from aes_desk.exchange.students.evidence import is_better_name
from aes_desk.exchange.students.matcher import is_named_for_group, match, writer_identity
from aes_desk.exchange.students.outcome import Matching
from aes_desk.exchange.systems.known import layout_of
from aes_desk.exchange.tables.choices import Choices
from aes_desk.exchange.tables.table import Student, Table, pick_sheet
from aes_desk.support.messages import counted, listed
from aes_desk.values.essays import Essay, Skipped
from aes_desk.values.identity import essay_identity


@dataclass(frozen=True)
class Join:
    table: Table
    essays: Sequence[Essay]
    students: list[Student]
    matching: Matching
    other_sheets: tuple[str, ...] = ()
    """Sheets of the same file on which some of the essays' writers also appear."""

    @cached_property
    def matched(self) -> dict[str, Student]:
        """By essay id."""
        return {self.essays[writer].id: self.students[at] for writer, at in self.matching.certain.items()}

    def named(self, essay: Essay) -> Essay:
        """With the sheet's ids, which the export can go by, and with its name if that says more."""
        if (student := self.matched.get(essay.id)) is None or (essay.name and is_named_for_group(essay)):
            return essay
        better = essay.name in student.keys or is_better_name(student.name, essay_identity(essay))
        name = student.name if better and student.name else essay.name
        keys = tuple(key for key in dict.fromkeys((*essay.other_ids, *student.keys)) if key not in ("", essay.id))
        return replace(essay, name=name, other_ids=keys)

    def skipped(self) -> list[Skipped]:
        reason = "This student is on the grade sheet, but no essay was matched to them."
        remedy = "If they handed one in, match it to them or import it."
        left = [self.students[at] for at in self.matching.without_essay]
        return [Skipped(f"{student.label} in {self.table.place(student.row)}", reason, remedy) for student in left]

    def warnings(self) -> list[str]:
        title, matching = self.table.title, self.matching
        found = list(self.table.warnings)
        if self.other_sheets:
            found.append(f"{title} was used. The same students are also in {listed(self.other_sheets)}.")
        found += [f"{title}: {doubt} Settle it, or make the ids or names agree." for doubt in matching.doubts()]
        if not matching.certain and not matching.proposed:
            found.append(
                f"No essay was matched to {title}. Check that it is this class's, or choose its column of ids."
            )
        elif absent := [self.essays[at].name or self.essays[at].id for at in matching.unmatched]:
            found.append(f"{title} has no row for {counted(len(absent), 'essay')}: {listed(absent)}.")
        return found


def join(essays: Sequence[Essay], tables: Sequence[Table], choices: Choices) -> Join:
    """Of several sheets, such as one for each class, the one that has most of these writers."""
    if choices.grades_sheet is not None:
        tables = [pick_sheet(tables, choices.grades_sheet, "grades_sheet")]
    joins = []
    for table in tables:
        bears_members_id = layout_of(table).group_bears_members_id
        writers = [writer_identity(essay, bears_members_id) for essay in essays]
        rows = [student for student in _students(table, choices.grades_key) if student.label]
        joins.append(Join(table, essays, rows, match(writers, [row.identity for row in rows], choices.answers)))
    best = max(joins, key=lambda each: (len(each.matching.certain), len(each.matching.proposed)))
    others = tuple(each.table.key for each in joins if each is not best and each.matching.certain)
    return replace(best, other_sheets=others)


def _students(table: Table, chosen: str | None) -> list[Student]:
    """A chosen column holds names or keys. Beside chosen keys, the sheet's names still have to agree."""
    if not chosen:
        return students(table)
    column, names = table.column(chosen, "grades_key"), name_columns(table)
    if column in names and column not in key_columns(table):
        return students(table, [], names)
    values = table.values(column)
    holds_names = 2 * sum(" " in value for value in values) > len(values)
    return students(table, [], [column]) if holds_names else students(table, [column], names)
