"""A small school year, worked through the library's own calls."""

from aes_desk.assignment.assignment import Assignment
from aes_desk.exchange.importing.class_list import ListedStudent
from aes_desk.library.carrying import create_assignment, usual_inheritance
from aes_desk.library.library import Library
from aes_desk.library.students.changing import in_sections, roster_change, store
from aes_desk.library.updating import welcome
from aes_desk.library.year_index import index_year
from aes_desk.values.essays import Essay
from aes_desk.values.identity import Identity
from tests.assignment.helpers import batch

ROSTER = [
    ("Ana Quillfeather", "7101", "Period 2"),
    ("Robert Hale", "7102", "Period 2"),
    ("Chidi Okafor", "7103", "Period 2"),
    ("Mei Tanaka", "7104", "Period 10"),
    ("Omar Haddad", "7105", "Period 10"),
    ("Freya Lindqvist", "7106", "Period 10"),
]
EVERYONE = [(name, id) for name, id, _ in ROSTER]


def text_by(name, title):
    """It holds a word that is this writer's alone."""
    return f"An essay for {title}, with the word zz{name.split()[-1].lower()[::-1]} in it, and enough others besides."


def listed_students(rows):
    return [ListedStudent(Identity(name, (id,) if id else ()), (section,)) for name, id, section in rows]


class School:
    def __init__(self, folder):
        self.folder, self.library = folder, Library()
        folder.mkdir(exist_ok=True)

    @property
    def year(self):
        return index_year(self.library)

    def student(self, name):
        [found] = [student for student in self.year.students if student.name == name]
        return found

    def indexed(self, title):
        return next(indexed for indexed in self.year.assignments if indexed.entry.title == title)

    def change_for(self, rows, answers=None):
        year = self.year
        return roster_change(year.students, in_sections(listed_students(rows), "", year.sections), answers)

    def enrol(self, rows=ROSTER):
        change = self.change_for(rows)
        assert not change.matching.proposed
        store(self.library, self.year, change.students)
        return change

    def path(self, title):
        return self.folder / f"{title}.aesdesk"

    def open(self, title):
        assignment = Assignment.open(self.path(title))
        welcome(self.library, assignment, self.year)
        return assignment

    def set(self, title, writers=EVERYONE, graded=None):
        """The first `graded` essays, by default all, get a grade."""
        year = self.year
        create_assignment(self.path(title), year, usual_inheritance(year))
        essays = [Essay(id or f"essay-{n}", name, text_by(name, title)) for n, (name, id) in enumerate(writers, 1)]
        with self.open(title) as assignment:
            if essays:
                assignment.essays.add(batch(essays, {e.id: 1 + n % 6 for n, e in enumerate(essays[:graded])}))
        return self.path(title)

    def export(self, title):
        with self.open(title) as assignment:
            sheet = assignment.scores.sheet()
            assignment.exporting.record(dict(zip(assignment.essays.all(), map(sheet.total, sheet.rows), strict=True)))

    def essays_of(self, name):
        student = self.student(name)
        return [indexed.entry.title for indexed in self.year.assignments if student.id in indexed.attendance.essays]
