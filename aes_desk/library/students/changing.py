"""The teacher's own changes to the students of a year."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from aes_desk.assignment.intake.writers import held_answers
from aes_desk.assignment.people.attendance import identities
from aes_desk.assignment.people.students import with_answers
from aes_desk.exchange.students.answers import Recogniser
from aes_desk.exchange.students.outcome import Matching
from aes_desk.library.amending import amend
from aes_desk.library.library import Library
from aes_desk.library.membership.newcomers import as_student, is_someone
from aes_desk.library.students.enrolling import renamed
from aes_desk.library.survey import Filed, Survey
from aes_desk.support.errors import InputError
from aes_desk.values.enrolment import Enrolment
from aes_desk.values.identity import Identity

_LONGEST_FIELD = 200


def store(library: Library, year: Survey, students: Iterable[Enrolment]) -> None:
    """Those known only from their essays are left out while they are unchanged, so that they go when the essays do."""
    stored = {student.id for student in library.year(year.year).students}
    derived = {student for student in year.students if student.id not in stored and not student.section}
    everyone = list(students)
    has_roster = any(student.section for student in everyone)
    library.set_students(year.year, [student for student in everyone if has_roster or student not in derived])


def move(library: Library, year: Survey, ids: Collection[str], section: str) -> None:
    """An empty section takes them off the roster, and leaves their work."""
    section = _tidied(section)
    section = next((known for known in year.sections if known.casefold() == section.casefold()), section)
    store(library, year, (replace(each, section=section) if each.id in ids else each for each in year.students))


def rename(library: Library, year: Survey, student: Enrolment, name: str) -> None:
    if not (name := _tidied(name)):
        raise InputError("Give the student a name.")
    changed = renamed(student, replace(student.identity, name=name, surname=""))
    store(library, year, (changed if each.id == student.id else each for each in year.students))


def merge(library: Library, year: Survey, student: Enrolment, double: Enrolment) -> None:
    """Make one student of two. The first keeps their name."""
    for filed in year.assignments:
        if {student.id, double.id} <= filed.attendance.essays.keys():
            raise InputError(
                f"Both have an essay in “{filed.entry.title}”. If they are one student, delete one of the two there."
            )
    formerly = dict.fromkeys((*student.formerly, *double.formerly, double.identity))
    merged = replace(student, section=student.section or double.section, formerly=tuple(formerly))
    store(library, year, (merged if each.id == student.id else each for each in year.students if each.id != double.id))


def strangers(matching: Matching) -> list[int]:
    return [at for at in matching.unmatched if is_someone(matching.writers[at])]


def settle(library: Library, year: Survey, filed: Filed, matching: Matching, add_strangers: bool) -> None:
    """Keep the answers of `matching` in the assignment's file. Writers who are nobody known may become students."""
    before = filed.attendance.matching.answers
    answers = {pair: same for pair, same in matching.answers.items() if before.get(pair) != same}
    students, writers = list(year.students), Recogniser(matching.writers)
    new = strangers(matching) if add_strangers else []
    students += [_unlike(as_student(matching.writers[at]), at, year) for at in new]
    listed = Recogniser(identities(students))
    for place, at in enumerate(new, len(year.students)):
        answers[writers.remembered(at, bound=at in matching.fitting), listed.remembered(place)] = True
    withdrawn = before.keys() - matching.answers.keys()

    def kept(held: dict[tuple[Identity, Identity], bool]) -> dict[tuple[Identity, Identity], bool]:
        return {pair: same for pair, same in held.items() if pair not in withdrawn} | answers

    amend(filed, lambda state: with_answers(state, kept(dict(held_answers(state)))))
    if new:
        store(library, year, students)


def _unlike(student: Enrolment, writer: int, year: Survey) -> Enrolment:
    """A namesake needs an id of their own."""
    return replace(student, id=f"{student.id}-{len(year.students)}-{writer}")


def _tidied(text: str) -> str:
    if len(text) > _LONGEST_FIELD:
        raise InputError(f"A name can have at most {_LONGEST_FIELD} characters.")
    return " ".join(text.split())
