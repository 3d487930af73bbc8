"""Changes to the students of a year: those that an imported roster brings, and the teacher's own."""

import secrets
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from aes_desk.assignment.intake.writers import held_answers
from aes_desk.assignment.people.sections import identities
from aes_desk.assignment.people.students import with_answers
from aes_desk.exchange.importing.class_list import ListedStudent
from aes_desk.exchange.students.matcher import match
from aes_desk.exchange.students.outcome import Doubt, Matching, Proposal, Recogniser
from aes_desk.library.library import Library
from aes_desk.library.membership import as_student, is_someone, shares_key, with_namesakes
from aes_desk.library.updating import amend
from aes_desk.library.year_index import IndexedAssignment, YearIndex, read_year
from aes_desk.support.errors import InputError
from aes_desk.support.messages import counted, listed
from aes_desk.values.identity import Answers, Enrolment, Identity, section_names

_ONLY_ALIKE = (Doubt.SHARED_WORD, Doubt.SIMILAR_NAME, Doubt.PART_OF_NAME)


@dataclass(frozen=True)
class RosterChange:
    matching: Matching
    """Of the file's rows with the students known so far. Nothing should be stored while it has a proposal."""
    students: tuple[Enrolment, ...]
    """Everyone, as they would then be."""
    added: tuple[Enrolment, ...]
    moved: tuple[Enrolment, ...]
    left: tuple[Enrolment, ...]
    rows: Sequence[tuple[Identity, str]]
    """The matching's writers, with their sections."""
    doubles: Sequence[Identity]
    """Rows that were passed over, as the teacher has made them one student with another row."""

    @property
    def sentences(self) -> list[str]:
        rows, sure = len(self.matching.writers), len(self.matching.certain)
        ours = [self.students[at] for at in self.matching.certain.values()]
        sections = section_names([*ours, *self.added])
        said = [f"{counted(rows, 'student')} in {listed(sections) or 'all'}: {len(self.added):,} new, {sure:,} known."]
        said += [f"Changing section: {listed(f'{s.name} to {s.section}' for s in self.moved)}."] if self.moved else []
        gone = f"No longer listed: {listed(each.name for each in self.left)}. Their essays and grades stay."
        said += [gone] if self.left else []
        twice = f"Listed twice, and kept as one as you chose: {listed(each.label for each in self.doubles)}."
        return [*said, twice] if self.doubles else said


def in_sections(rows: Sequence[ListedStudent], otherwise: str, known: Sequence[str]) -> list[tuple[Identity, str]]:
    """Each with one section, spelled as the library spells it. Of several, the smallest is their own class."""
    sizes = Counter(section for row in rows for section in row.sections)
    spellings = {section.casefold(): section for section in known}
    chosen = (" ".join(min(row.sections, key=sizes.__getitem__, default=otherwise).split()) for row in rows)
    return [(row.identity, spellings.setdefault(each.casefold(), each)) for row, each in zip(rows, chosen, strict=True)]


def roster_change(
    students: Sequence[Enrolment], rows: Sequence[tuple[Identity, str]], answers: Answers | None = None
) -> RosterChange:
    """`rows` are each person in the file with their section. Sections that it does not name stay as they are."""
    sections = {section for _, section in rows} - {""}
    doubles = _doubles(students, rows)
    twice, rows = [rows[at][0] for at in doubles], [row for at, row in enumerate(rows) if at not in doubles]
    matching = _matching(students, rows, answers or {})
    unsure = {at for proposal in matching.proposed.values() for at in proposal.students}
    row_of = {at: rows[row] for row, at in matching.certain.items()}
    after, moved, left = [], [], []
    for at, student in enumerate(students):
        if at in row_of:
            person, placed = row_of[at][0], replace(student, section=row_of[at][1])
            after.append(placed if _was_theirs(person, student) else renamed(placed, person))
            moved += after[-1:] if student.section not in ("", after[-1].section) else []
        elif student.section in sections and at not in unsure:
            after.append(replace(student, section=""))
            left.append(student)
        else:
            after.append(student)
    added = [Enrolment(secrets.token_hex(8), replace(rows[at][0], place=""), rows[at][1]) for at in matching.unmatched]
    return RosterChange(matching, (*after, *added), tuple(added), tuple(moved), tuple(left), rows, twice)


def renamed(student: Enrolment, identity: Identity) -> Enrolment:
    """The earlier essays still bear the old name, so it is kept."""
    new, old = replace(identity, place=""), student.identity
    formerly = dict.fromkeys(each for each in (*student.formerly, old) if each != new)
    return replace(student, identity=new, formerly=tuple(formerly))


def _was_theirs(person: Identity, student: Enrolment) -> bool:
    """Whether the row gives a name that the teacher has changed, or made one with the student's."""
    if replace(person, place="") in student.formerly:
        return True
    return not shares_key(person, student.identity) and any(
        person.name == name.name and shares_key(person, name) for name in student.formerly
    )


def _doubles(students: Sequence[Enrolment], rows: Sequence[tuple[Identity, str]]) -> list[int]:
    """Of the rows of a student who is listed twice, all but the one with their present name and section."""
    found = []
    for student in filter(lambda each: each.formerly, students):
        former = [at for at, (person, _) in enumerate(rows) if _was_theirs(person, student)]
        present = [
            at
            for at, (person, _) in enumerate(rows)
            if replace(person, place="") == student.identity or shares_key(person, student.identity)
        ]
        own = sorted({*former, *present}, key=lambda at: (at not in present, rows[at][1] != student.section, at))
        found += [at for at in own[1:] if at in former and not _is_anothers(rows[at][0], student, students)]
    return found


def _is_anothers(person: Identity, student: Enrolment, students: Sequence[Enrolment]) -> bool:
    return bool(Recogniser([each.identity for each in students if each != student]).find(replace(person, place="")))


def _matching(students: Sequence[Enrolment], rows: Sequence[tuple[Identity, str]], answers: Answers) -> Matching:
    """Two rosters give official names, so a likeness means less than on an essay, and a namesake more."""
    people = [person for person, _ in rows]
    known = identities(students)
    for at, student in enumerate(students):
        for person in people if student.formerly else ():
            if _was_theirs(person, student) and not _is_anothers(person, student, students):
                known[at] = replace(person, place=known[at].place)
    matching = match(people, known, answers)
    answered = {at for writer, _ in answers for at in Recogniser(people).find(writer)}
    certain, proposed = dict(matching.certain), {}
    for row, proposal in matching.proposed.items():
        faint = _ONLY_ALIKE if any(people[row].keys) else _ONLY_ALIKE[:1]
        rostered = all(students[at].section and (students[at].school_id or len(faint) == 1) for at in proposal.students)
        if not (proposal.reason in faint and rostered):
            proposed[row] = proposal
    for row, at in matching.certain.items():
        moves = students[at].section not in ("", rows[row][1])
        if moves and row not in answered and not shares_key(people[row], students[at].identity):
            proposed[row] = Proposal((certain.pop(row),), Doubt.OTHER_SECTION)
    return replace(matching, certain=certain, proposed=proposed)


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
