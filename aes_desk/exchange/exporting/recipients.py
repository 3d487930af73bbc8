"""Which rows of a gradebook get each essay's grade."""

from collections.abc import Sequence
from dataclasses import dataclass

from aes_desk.exchange.exporting.gradebook_file import Gradebook
from aes_desk.exchange.importing.roster import students
from aes_desk.exchange.students.groups import members, writer_identity
from aes_desk.exchange.students.matcher import match
from aes_desk.exchange.students.names import name_words
from aes_desk.exchange.students.outcome import Matching
from aes_desk.exchange.students.student import Student
from aes_desk.values.identity import Answers
from aes_desk.values.score_sheet import ScoreRow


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
    groups = {"".join(name_words(row.group)) for row in rows if row.group}
    if not groups:
        return [""] * len(listed)

    def named(cell: str) -> str:
        own = [part for part in (cell, *cell.split(",")) if "".join(name_words(part[:200])) in groups]
        return own[0] if len(own) == 1 or own[:1] == [cell] else ""

    columns = [at for at in range(len(book.table.header)) if at not in book.layout.items]
    found = sorted(([named(each.row.cells[at]) for each in listed] for at in columns), key=lambda c: c.count(""))
    # Two sets of groups may both have a "Group 1". Only where they agree is a student's group known.
    sets = [column for column in found if any(column)] or [[""] * len(listed)]
    return [own[0] if len(set(own)) == 1 else "" for own in zip(*sets, strict=True)]
