"""Which student of a roster wrote each essay, and who has handed in none."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from aes_desk.assignment.intake.writers import held_answers, held_writers
from aes_desk.exchange.students.answers import Recogniser
from aes_desk.exchange.students.matcher import match
from aes_desk.exchange.students.outcome import Matching
from aes_desk.storage.state import ProjectState
from aes_desk.values.identity import Answers, Enrolment, Identity


@dataclass(frozen=True)
class Attendance:
    students: Sequence[Enrolment]
    keys: Sequence[int]
    """The essay of each of the matching's writers. The members of a group share one."""
    matching: Matching
    outsiders: frozenset[int] = frozenset()
    """The students who are known to be of another class than these writers."""

    @cached_property
    def essays(self) -> dict[str, int]:
        """By student id, for the certain matches alone."""
        return {self.students[at].id: self.keys[writer] for writer, at in self.matching.certain.items()}

    @cached_property
    def unsure(self) -> set[str]:
        """The students for whom an essay is proposed."""
        return {self.students[at].id for proposal in self.matching.proposed.values() for at in proposal.students}

    def writer_of(self, student: str) -> Identity | None:
        found = (writer for writer, at in self.matching.certain.items() if self.students[at].id == student)
        return next((self.matching.writers[writer] for writer in found), None)


def attendance(state: ProjectState, students: Sequence[Enrolment], answers: Answers | None = None) -> Attendance:
    """`answers` come from elsewhere; the project's own outrank them."""
    held = held_writers(state)
    writers = [replace(each.identity, place=each.identity.keys[0] or state.essays[each.key].id) for each in held]
    listed = identities(students)
    known = _under_present_names({**(answers or {}), **held_answers(state)}, students, listed)
    return Attendance(students, [each.key for each in held], match(writers, listed, known))


def identities(students: Iterable[Enrolment]) -> list[Identity]:
    """With the section as the place, which tells namesakes apart."""
    seen: Counter[tuple[str, str]] = Counter()
    found = []
    for student in students:
        place = student.section or "no section"
        seen[student.identity.label, place] += 1
        count = seen[student.identity.label, place]
        found.append(replace(student.identity, place=place if count == 1 else f"{place} ({count})"))
    return found


def _under_present_names(answers: Answers, students: Sequence[Enrolment], listed: Sequence[Identity]) -> Answers:
    """A former name stands for its student, in essays and in answers, unless it is also someone else's."""
    former = [(at, name) for at, student in enumerate(students) for name in student.formerly]
    if not former:
        return answers
    fitting = match([name for _, name in former], listed).fitting
    former = [(at, name) for index, (at, name) in enumerate(former) if set(fitting.get(index, ())) <= {at}]
    before, now = Recogniser([name for _, name in former]), Recogniser(listed)
    renamed = {(name, now.remembered(at)): True for at, name in former}
    for (writer, student), same in answers.items():
        found = [] if now.find(student) else before.find(student)
        renamed[writer, now.remembered(former[found[0]][0]) if len(found) == 1 else student] = same
    return renamed
