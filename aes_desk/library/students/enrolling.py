"""Taking a roster from a gradebook's file: who is new, who changes section, and who is no longer listed."""

import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from aes_desk.assignment.people.attendance import identities
from aes_desk.exchange.importing.class_list import ListedStudent
from aes_desk.exchange.students.answers import Recogniser
from aes_desk.exchange.students.matcher import match
from aes_desk.exchange.students.outcome import Doubt, Matching, Proposal
from aes_desk.library.membership.namesakes import shares_key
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
