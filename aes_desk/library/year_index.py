"""A year as its files now have it. Nothing here is stored, so nothing can disagree with them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from aes_desk.analysis.aside.rules import essay_start
from aes_desk.assignment.exporting import exported
from aes_desk.assignment.intake.writers import held_answers
from aes_desk.assignment.people.sections import Absence, Attendance, absences, attendance, with_roster
from aes_desk.assignment.scoring.concerns import unread_concerns
from aes_desk.assignment.scoring.scores import Scores
from aes_desk.assignment.session import Session
from aes_desk.exchange.students.outcome import lasting
from aes_desk.library import files
from aes_desk.library.catalogue import CatalogueEntry, Year
from aes_desk.library.files import find_copies
from aes_desk.library.library import Library
from aes_desk.library.membership import Classes, newcomers, questions, roster_for, with_strangers
from aes_desk.library.stage import Standing, standing
from aes_desk.storage.database import StoredProject
from aes_desk.storage.state import ProjectState
from aes_desk.support.errors import DeskError
from aes_desk.support.messages import Progress, reported, silent
from aes_desk.text.quiz import preview_of
from aes_desk.values.identity import Answers, Enrolment, section_names


@dataclass(frozen=True)
class IndexedAssignment:
    """An assignment that could be read."""

    entry: CatalogueEntry
    state: ProjectState
    """Without its sources, and with the roster that it would get on being opened."""
    attendance: Attendance
    standing: Standing
    copy_note: str = ""
    """For a copy of another assignment, says which."""

    @property
    def unread_concerns(self) -> int:
        return len(unread_concerns(self.state))

    def opening(self, key: int) -> str:
        """An essay from below its heading, for a preview."""
        essay = self.state.essays[key]
        if self.state.setup.questions:
            return preview_of(essay.text)
        return essay.text[essay_start(essay.text, essay.name, self.state.setup.task) :].lstrip()

    @cached_property
    def final(self) -> set[int]:
        """The essays whose scores the teacher has given, accepted or exported."""
        state, rows = self.state, Scores(Session(self.state)).sheet().rows
        reviewed = (key for key, row in zip(state.essays, rows, strict=True) if row.reviewed)
        return {*reviewed, *state.finished, *exported(state)}

    @cached_property
    def absences(self) -> list[Absence]:
        return absences(self.state, self.attendance) if self.state.essays else []

    @cached_property
    def questions(self) -> list[int]:
        return questions(self.attendance.matching)


@dataclass(frozen=True)
class UnavailableFile:
    """An assignment that is missing or could not be read."""

    entry: CatalogueEntry
    problem: str
    is_gone: bool


@dataclass(frozen=True)
class YearIndex:
    year: str
    assignments: tuple[IndexedAssignment, ...]
    """The earliest first."""
    unavailable: tuple[UnavailableFile, ...]
    students: tuple[Enrolment, ...]
    answers: Answers
    """Those of all the assignments that hold for any."""
    copies: tuple[IndexedAssignment, ...]
    """Further files of those assignments. Nothing counts them."""
    classes: Classes
    year_id: str
    revision: int

    @property
    def files(self) -> tuple[IndexedAssignment, ...]:
        return self.assignments + self.copies

    @property
    def sections(self) -> list[str]:
        return section_names(self.students)

    def student(self, id: str) -> Enrolment | None:
        return next((student for student in self.students if student.id == id), None)

    def essays_of(self, student: Enrolment) -> list[str]:
        """The titles of the assignments that have one of theirs."""
        return [each.entry.title for each in self.assignments if student.id in each.attendance.essays]

    def by_name(self) -> list[Enrolment]:
        order = {section: at for at, section in enumerate(self.sections)}
        return sorted(self.students, key=lambda each: (order.get(each.section, len(order)), each.name.casefold()))


def index_year(library: Library, name: str = "", progress: Progress = silent) -> YearIndex:
    """Files that have moved nearby are followed first."""
    entries = library.year(name).entries
    for entry in entries:
        with suppress(DeskError, OSError):
            if not entry.path.exists() and (path := files.moved_to(entry, entries)):
                library.relocate(entry, path)
    return read_year(library.year(name), progress)


def index_years(library: Library, progress: Progress = silent) -> list[YearIndex]:
    return [index_year(library, name, progress) for name in library.catalogue()]


def with_unread_concerns(library: Library) -> list[CatalogueEntry]:
    """Of every year, since archiving one must not hide them."""
    projects = files.readable(entry for year in library.catalogue().values() for entry in year.entries)
    return [entry for entry, project in projects.items() if unread_concerns(project.state)]


def read_year(year: Year, progress: Progress = silent) -> YearIndex:
    projects, unavailable = _read(year, progress)
    copies = find_copies(projects)
    states = {entry: projects[entry].state for entry in sorted(projects, key=lambda e: e.set_at) if entry not in copies}
    answers = lasting({pair: same for state in states.values() for pair, same in held_answers(state).items()})
    students = list(year.students)
    # The latest assignment knows best which section someone is in.
    for state in reversed(states.values()):
        students = with_strangers(students, state)
    found = _matched(list(states.values()), students, answers, progress)
    everyone = tuple(found[0].students if found else students)
    classes = Classes(everyone, found)

    def indexed(entry: CatalogueEntry, matched: Attendance, copy_note: str = "") -> IndexedAssignment:
        state = with_roster(projects[entry].state, roster_for(projects[entry].state, matched))
        return IndexedAssignment(entry, state, matched, standing(state), copy_note)

    counted = tuple(indexed(entry, classes.add(matched)) for entry, matched in zip(states, found, strict=True))
    spare = tuple(
        indexed(entry, classes.checked(attendance(projects[entry].state, everyone, answers)), copy.note)
        for entry, copy in copies.items()
    )
    return YearIndex(year.name, counted, tuple(unavailable), everyone, answers, spare, classes, year.id, year.revision)


def _read(year: Year, progress: Progress) -> tuple[dict[CatalogueEntry, StoredProject], list[UnavailableFile]]:
    projects, unavailable = {}, []
    for entry in reported(year.entries, "Reading assignments", progress):
        try:
            project = files.read_assignment(entry.path)
            projects[replace(entry, id=project.id, set_at=project.state.set_at or entry.set_at)] = project
        except (DeskError, OSError) as error:
            found = UnavailableFile(entry, str(error), False)
            with suppress(OSError):
                if not entry.path.exists():
                    found = UnavailableFile(entry, f"It is no longer in “{entry.path.parent}”.", True)
            unavailable.append(found)
    return projects, unavailable


def _matched(
    states: Sequence[ProjectState], students: Sequence[Enrolment], answers: Answers, progress: Progress
) -> list[Attendance]:
    """Each assignment against every student of the year, those first met in a later one included."""
    first = []
    for state in reported(states, "Matching students", progress):
        first.append(attendance(state, students, answers))
        students = [*students, *newcomers(first[-1])]
    return [
        matched if len(matched.students) == len(students) else attendance(state, students, answers)
        for state, matched in zip(states, first, strict=True)
    ]
