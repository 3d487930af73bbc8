"""A year as its files now have it. Nothing here is stored, so nothing can disagree with them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from aes_desk.assignment.exporting import exported
from aes_desk.assignment.intake.writers import held_answers
from aes_desk.assignment.people.attendance import Attendance, attendance
from aes_desk.assignment.people.sections import Absence, absences, with_roster
from aes_desk.assignment.scoring.scores import Scores
from aes_desk.assignment.session import Session
from aes_desk.exchange.students.answers import lasting
from aes_desk.library import files
from aes_desk.library.catalogue import CatalogueEntry, Year
from aes_desk.library.library import Library
from aes_desk.library.membership.newcomers import newcomers, questions
from aes_desk.library.membership.rosters import roster_for, with_strangers
from aes_desk.library.stage import Standing, standing
from aes_desk.storage.state import ProjectState
from aes_desk.support.errors import DeskError
from aes_desk.support.progress import Progress, reported, silent
from aes_desk.text.aside.rules import essay_start
from aes_desk.values.enrolment import Enrolment, section_names
from aes_desk.values.identity import Answers


@dataclass(frozen=True)
class Filed:
    """An assignment that could be read."""

    entry: CatalogueEntry
    state: ProjectState
    """Without its sources, and with the roster that it would get on being opened."""
    attendance: Attendance
    standing: Standing

    def opening(self, key: int) -> str:
        """An essay from below its heading, for a preview."""
        essay = self.state.essays[key]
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
class Astray:
    """An assignment that could not."""

    entry: CatalogueEntry
    problem: str
    is_gone: bool


@dataclass(frozen=True)
class Survey:
    year: str
    assignments: tuple[Filed, ...]
    """The earliest first."""
    astray: tuple[Astray, ...]
    students: tuple[Enrolment, ...]
    answers: Answers
    """Those of all the assignments that hold for any."""

    @property
    def sections(self) -> list[str]:
        return section_names(self.students)

    def student(self, id: str) -> Enrolment | None:
        return next((student for student in self.students if student.id == id), None)

    def by_name(self) -> list[Enrolment]:
        order = {section: at for at, section in enumerate(self.sections)}
        return sorted(self.students, key=lambda each: (order.get(each.section, len(order)), each.name.casefold()))


def survey(library: Library, name: str = "", progress: Progress = silent) -> Survey:
    year = library.year(name)
    found = list(_read(library, year, progress))
    states = dict(sorted((each for each in found if isinstance(each, tuple)), key=lambda each: each[0].set_at))
    answers = lasting({pair: same for state in states.values() for pair, same in held_answers(state).items()})
    students = list(year.students)
    # The latest assignment knows best which section someone is in.
    for state in reversed(states.values()):
        students = with_strangers(students, state)
    assignments = []
    for entry, state, matched in _matched(states, students, answers, progress):
        state = with_roster(state, roster_for(state, matched))
        assignments.append(Filed(entry, state, matched, standing(state)))
    everyone = tuple(assignments[0].attendance.students if assignments else students)
    return Survey(
        name, tuple(assignments), tuple(each for each in found if isinstance(each, Astray)), everyone, answers
    )


def _read(library: Library, year: Year, progress: Progress) -> Iterator[tuple[CatalogueEntry, ProjectState] | Astray]:
    for entry in reported(year.entries, "Reading assignments", progress):
        try:
            if not entry.path.exists() and (path := files.moved_to(entry, year.entries)):
                library.relocate(entry, path)
                entry = replace(entry, path=path)
            project = files.read_assignment(entry.path)
            yield replace(entry, id=project.id, set_at=project.state.set_at or entry.set_at), project.state
        except (DeskError, OSError) as error:
            gone = not isinstance(error, OSError) and not entry.path.exists()
            yield Astray(entry, f"It is no longer in “{entry.path.parent}”." if gone else str(error), gone)


def _matched(
    states: dict[CatalogueEntry, ProjectState], students: Sequence[Enrolment], answers: Answers, progress: Progress
) -> Iterator[tuple[CatalogueEntry, ProjectState, Attendance]]:
    """Each assignment against every student of the year, those first met in a later one included."""
    first = []
    for state in reported(states.values(), "Matching students", progress):
        first.append(attendance(state, students, answers))
        students = [*students, *newcomers(first[-1])]
    for (entry, state), matched in zip(states.items(), first, strict=True):
        yield entry, state, matched if len(matched.students) == len(students) else attendance(state, students, answers)
