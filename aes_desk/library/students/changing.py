"""The teacher's own changes to the students of a year."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from aes_desk.assignment.intake.writers import held_answers
from aes_desk.assignment.people.attendance import identities
from aes_desk.assignment.people.students import with_answers
from aes_desk.exchange.students.answers import Recogniser
from aes_desk.exchange.students.matcher import match
from aes_desk.exchange.students.outcome import Doubt, Matching
from aes_desk.library.library import Library
from aes_desk.library.membership.namesakes import with_namesakes
from aes_desk.library.membership.newcomers import as_student, is_someone
from aes_desk.library.students.enrolling import renamed
from aes_desk.library.updating import amend
from aes_desk.library.year_index import IndexedAssignment, YearIndex, read_year
from aes_desk.support.errors import InputError
from aes_desk.values.identity import Enrolment, Identity

_LONGEST_FIELD = 200
OUT_OF_DATE = "The students or the year have been changed in another window. Go back to the library, and try again."


def store(library: Library, year: YearIndex, students: Iterable[Enrolment]) -> None:
    """Save how `students` differ from those of `year`, and nothing else: another window may have changed the rest.

    Those known only from their essays are left out while they are unchanged, so that they go when the essays do.
    """
    with library.editing() as catalogue:
        if (now := catalogue.get(year.year)) is None or now.id != year.year_id:
            raise InputError(OUT_OF_DATE)
        present = year.students if now.revision == year.revision else read_year(now).students
        everyone = _with_changes(present, year.students, students)
        needed = {student.id for student in now.students} | with_namesakes(everyone)
        derived = set() if any(each.section for each in everyone) else {s for s in present if s.id not in needed}
        catalogue[year.year] = now.with_students([student for student in everyone if student not in derived])


def _with_changes(
    present: Sequence[Enrolment], seen: Sequence[Enrolment], wanted: Iterable[Enrolment]
) -> list[Enrolment]:
    """Refuses a change to whatever was also changed elsewhere."""
    now, before, after = ({student.id: student for student in some} for some in (present, seen, wanted))
    added, arrived = ([each for each in some.values() if each.id not in before] for some in (after, now))
    if added and arrived and match(identities(added), identities(arrived)).fitting:
        raise InputError(OUT_OF_DATE)
    for id, old in before.items():
        if (new := after.get(id)) == old:
            continue
        changes = {name: value for name, value in vars(new or old).items() if not new or value != vars(old)[name]}
        if id not in now or any(vars(now[id])[name] not in (value, vars(old)[name]) for name, value in changes.items()):
            raise InputError(OUT_OF_DATE)
        if new:
            now[id] = replace(now[id], **changes)
        else:
            del now[id]
    return [*now.values(), *added]


def move(library: Library, year: YearIndex, ids: Collection[str], section: str) -> None:
    """An empty section takes them off the roster, and leaves their work."""
    section = _tidied(section)
    section = next((known for known in year.sections if known.casefold() == section.casefold()), section)
    store(library, year, (replace(each, section=section) if each.id in ids else each for each in year.students))


def rename(library: Library, year: YearIndex, student: Enrolment, name: str) -> None:
    if not (name := _tidied(name)):
        raise InputError("Give the student a name.")
    changed = renamed(student, replace(student.identity, name=name, surname=""))
    store(library, year, (changed if each.id == student.id else each for each in year.students))


def merge(library: Library, year: YearIndex, student: Enrolment, double: Enrolment) -> None:
    """Make one student of two. The first keeps their name."""
    for indexed in year.assignments:
        if {student.id, double.id} <= indexed.attendance.essays.keys():
            raise InputError(
                f"Both have an essay in “{indexed.entry.title}”. If they are one student, delete one of the two there."
            )
    formerly = dict.fromkeys((*student.formerly, *double.formerly, double.identity))
    merged = replace(student, section=student.section or double.section, formerly=tuple(formerly))
    store(library, year, (merged if each.id == student.id else each for each in year.students if each.id != double.id))


def strangers(matching: Matching) -> list[int]:
    return [at for at in matching.unmatched if is_someone(matching.writers[at])]


def settle(
    library: Library, year: YearIndex, indexed: IndexedAssignment, matching: Matching, add_strangers: bool
) -> None:
    """Keep the answers of `matching` in the assignment's file. Writers who are nobody known may become students."""
    if ((now := library.year(year.year)).id, now.revision) != (year.year_id, year.revision):
        raise InputError(OUT_OF_DATE)
    before, students, writers = indexed.attendance.matching, list(year.students), Recogniser(matching.writers)
    new = strangers(matching) if add_strangers else []
    # A no to a student would be a no to their new namesake too.
    given = {pair: same for pair, same in matching.answers.items() if not set(writers.find(pair[0])) & set(new)}
    students += [_unlike(as_student(matching.writers[at]), at, year) for at in new]
    listed = Recogniser(identities(students))
    alike = {*before.fitting, *(at for at, each in before.proposed.items() if each.reason is Doubt.OTHER_CLASS)}
    for place, at in enumerate(new, len(year.students)):
        given[writers.remembered(at, bound=at in alike), listed.remembered(place)] = True
    answers = {pair: same for pair, same in given.items() if before.answers.get(pair) != same}
    withdrawn = before.answers.keys() - given.keys()

    def kept(held: dict[tuple[Identity, Identity], bool]) -> dict[tuple[Identity, Identity], bool]:
        return {pair: same for pair, same in held.items() if pair not in withdrawn} | answers

    amend(library, indexed, lambda state: with_answers(state, kept(dict(held_answers(state)))))
    if new:
        store(library, year, students)


def _unlike(student: Enrolment, writer: int, year: YearIndex) -> Enrolment:
    """A namesake needs an id of their own."""
    return replace(student, id=f"{student.id}-{len(year.students)}-{writer}")


def _tidied(text: str) -> str:
    if len(text) > _LONGEST_FIELD:
        raise InputError(f"A name can have at most {_LONGEST_FIELD} characters.")
    return " ".join(text.split())
