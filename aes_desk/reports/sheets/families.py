"""Who is who in an assignment, so that each student's sheet can be made for them alone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from aes_desk.assignment.intake.writers import account_of, is_same_name, writers_of
from aes_desk.assignment.people.sections import attendance
from aes_desk.exchange.exporting.readers import Family
from aes_desk.exchange.students.mentions import NameFinder
from aes_desk.storage.state import Authorship, ProjectState
from aes_desk.values.identity import Enrolment


class Families:
    def __init__(self, state: ProjectState) -> None:
        self._state, self._students = state, NameFinder(every_name(state))
        self._on_roster: dict[int, list[str]] = defaultdict(list)
        for student, key in attendance(state, list(state.roster.values())).essays.items() if state.roster else ():
            self._on_roster[key] += names_of(state.roster[student])

    def of(self, key: int) -> Family:
        return family(self._state, key, self._students, self.own_names(key))

    def own_names(self, key: int) -> list[str]:
        own = [writer.name for writer in writers_of(self._state.essays[key], self._state.authorship.get(key))]
        # A name that was only spelt better is still the writer's.
        earlier = [
            name
            for name in _earlier_names(self._state.authorship.get(key, Authorship()))
            if any(is_same_name(name, each) for each in own)
        ]
        return [*own, *earlier, *self._on_roster[key]]


def family(state: ProjectState, key: int, students: NameFinder, own_names: Iterable[str]) -> Family:
    return Family(students, own_names, state.essays[key].text, "\n".join(task.given for task in state.setup.tasks))


def every_name(state: ProjectState) -> Iterator[str]:
    """Of everyone who has, had or was set an essay. A group's name is nobody's."""
    for key, essay in state.essays.items():
        known = state.authorship.get(key, Authorship())
        names = [*(writer.name for writer in writers_of(essay, known)), *_earlier_names(known)]
        yield from (name for name in names if name != known.group)
    for student in state.roster.values():
        yield from names_of(student)


def names_of(student: Enrolment) -> list[str]:
    return [each.name for each in (student.identity, *student.formerly)]


def _earlier_names(known: Authorship) -> list[str]:
    imported = [known.imported_as.name] if known.imported_as else []
    return [*imported, *(account_of(copy).name for copy in known.provenance)]
