"""Who belongs to a year and to each assignment, worked out from the files.

A name alone ties an essay to a student only in that student's own class. Elsewhere it may be a namesake's.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from aes_desk.assignment.people.sections import Attendance, identities
from aes_desk.exchange.students.evidence import has_name
from aes_desk.exchange.students.keys import is_file_name, parse_key
from aes_desk.exchange.students.matcher import match
from aes_desk.exchange.students.outcome import Doubt, Matching, Proposal, Recogniser
from aes_desk.library.stage import was_handed_back
from aes_desk.storage.state import ProjectState
from aes_desk.values.identity import Answers, Enrolment, Identity, section_names


@dataclass(frozen=True)
class _Class:
    students: frozenset[int]
    size: int
    """With the writers who are no known student."""
    perhaps: frozenset[int] = frozenset()
    """Those who only share a word with a writer's name."""
    is_section: bool = False

    def meets(self, other: "_Class") -> bool:
        """Most of the smaller is in the larger, since one assignment may be set for several classes."""
        shared = len(self.students & (other.students | other.perhaps if self.is_section else other.students))
        # One name in common with another assignment is no sign of one class.
        return (self.is_section or shared > 1) and 2 * shared > min(self.size, other.size)


class Classes:
    """Whom each student is known to write beside: the roster, and the writers of the assignments that they are in."""

    def __init__(self, students: Sequence[Enrolment], assignments: Iterable[Attendance] = ()) -> None:
        """`assignments` are matched with `students`. From them come the ties that rest on more than a name."""
        self._own: dict[int, set[_Class]] = defaultdict(set)
        self._namesakes: dict[int, set[_Class]] = defaultdict(set)
        """The classes in which someone else may bear the student's name."""
        self._sections: dict[str, _Class] = {}
        self._section_of = [student.section for student in students]
        for section in section_names(students):
            members = frozenset(at for at, student in enumerate(students) if student.section == section)
            self._sections[section] = _Class(members, len(members), is_section=True)
            for at in members:
                self._own[at].add(self._sections[section])
        alike = with_namesakes(students)
        for found in assignments:
            writers, answered = _writers(found.matching), _answered(found.matching)
            for writer, at in found.matching.certain.items():
                if _has_their_id(found, writer, at) or (writer in answered and students[at].id in alike):
                    self._join(at, writers)

    def checked(self, found: Attendance) -> Attendance:
        writers = _writers(found.matching)
        known = set[_Class]().union(*self._own.values(), *self._namesakes.values())
        meeting = {each for each in known if each.meets(writers)}
        # Whoever has since changed section was still of this class when it was set.
        were_here = {id for id, each in found.roster.items() if self._sections.get(each.section) in meeting}
        outsiders = {
            at
            for at, own in self._own.items()
            if not (own & meeting or found.students[at].id in were_here) or self._namesakes[at] & meeting
        }
        return _within_class(replace(found, outsiders=frozenset(outsiders)))

    def add(self, found: Attendance) -> Attendance:
        """Check the next assignment of the year, and learn from it."""
        writers, found = _writers(found.matching), self.checked(found)
        for at in found.matching.certain.values():
            self._join(at, writers)
        for proposal in found.matching.proposed.values():
            if proposal.reason is Doubt.OTHER_CLASS:
                self._namesakes[proposal.students[0]].add(writers)
        return found

    def _join(self, student: int, writers: _Class) -> None:
        """An assignment that was set for their section and for another does not put them in the other."""
        section = self._sections.get(self._section_of[student])
        if not (section and section.meets(writers)):
            self._own[student].add(writers)


def rematched(found: Attendance, answers: Answers) -> Matching:
    matching = match(found.matching.writers, found.matching.students, answers)
    return _within_class(replace(found, matching=matching)).matching


def with_namesakes(students: Sequence[Enrolment]) -> set[str]:
    """The ids of those who bear, or once bore, a name that another bears."""
    listed, ids = Recogniser(identities(students)), set[str]()
    for student in students:
        for name in (student.identity, *student.formerly):
            bearers = {student.id, *(students[at].id for at in listed.find(Identity(name.name)))}
            ids |= bearers if len(bearers) > 1 else set()
    return ids


def shares_key(one: Identity, other: Identity) -> bool:
    ours, theirs = ({parse_key(key).bare for key in person.keys if key} for person in (one, other))
    return bool(ours & theirs)


def _within_class(found: Attendance) -> Attendance:
    """A student of another class is only proposed, and of several namesakes the one in this class is taken."""
    matching, answered, listed = found.matching, _answered(found.matching), Recogniser(found.matching.students)
    certain, proposed = dict(matching.certain), dict(matching.proposed)
    for writer, at in matching.certain.items():
        if at in found.outsiders and writer not in answered and not _has_their_id(found, writer, at):
            proposed[writer] = Proposal((certain.pop(writer),), Doubt.OTHER_CLASS)
    wanted = Counter(at for proposal in matching.proposed.values() for at in proposal.students)
    for writer, proposal in matching.proposed.items():
        here = [at for at in proposal.students if at not in found.outsiders]
        are_namesakes = set(proposal.students) == set(listed.find(Identity(matching.writers[writer].name)))
        is_one_here = len(proposal.students) > len(here) == 1 and wanted[here[0]] == 1
        if proposal.reason is Doubt.SEVERAL_FIT and are_namesakes and is_one_here:
            certain[writer] = here[0]
            del proposed[writer]
    return replace(found, matching=replace(matching, certain=certain, proposed=proposed))


def _writers(matching: Matching) -> _Class:
    likely = (each.students[0] for each in matching.proposed.values() if each.reason is not Doubt.SHARED_WORD)
    students = frozenset((*matching.certain.values(), *likely))
    perhaps = frozenset(each.students[0] for each in matching.proposed.values())
    return _Class(students, max(len(students), sum(map(has_name, matching.writers))), perhaps - students)


def _answered(matching: Matching) -> Collection[int]:
    """The writers of whose very essay the teacher has said whose it is."""
    writers = Recogniser(matching.writers)
    return {at for (writer, _), yes in matching.answers.items() if yes and writer.place for at in writers.find(writer)}


def _has_their_id(found: Attendance, writer: int, student: int) -> bool:
    names = (found.students[student].identity, *found.students[student].formerly)
    return any(shares_key(found.matching.writers[writer], name) for name in names)


def is_someone(writer: Identity) -> bool:
    """An id alone may be a file's name or a row's number, which the next assignment gives to someone else."""
    return has_name(writer) or any("@" in key for key in writer.keys)


def as_student(writer: Identity) -> Enrolment:
    """With the same id each time, since such a student is not stored until the teacher gives them a section."""
    keys = tuple("" if is_file_name(key, writer.name) else key for key in writer.keys)
    identity = replace(writer, keys=keys, place="")
    return Enrolment(hashlib.sha256(repr(identity).encode(errors="replace")).hexdigest()[:16], identity)


def newcomers(found: Attendance) -> list[Enrolment]:
    """Without a roster, the essays are all that says who is in the class. With one, a stranger may be a nickname."""
    matching = found.matching
    if any(student.section for student in found.students):
        return []
    # Where nobody is known, but perhaps a namesake, this is another class, and a shared first name says nothing.
    is_other = len(matching.certain) < 2
    faint = [at for at, each in matching.proposed.items() if each.reason is Doubt.SHARED_WORD and is_other]
    writers = (matching.writers[at] for at in sorted([*matching.unmatched, *faint]))
    known = {student.id for student in found.students}
    bearers = Counter(map(as_student, filter(is_someone, writers)))
    # Two essays with one name are two students'.
    students = (replace(each, id=each.id + "+" * number) for each, count in bearers.items() for number in range(count))
    return [student for student in students if student.id not in known]


def questions(matching: Matching) -> list[int]:
    """The writers on whom the teacher has yet to give their word."""
    writers = Recogniser(matching.writers)
    said = [(at, same) for (writer, _), same in matching.answers.items() for at in writers.find(writer)]
    # A yes that no longer leads to anyone is no answer.
    answered = {at for at, same in said if not same} - {at for at, same in said if same}
    strangers = [at for at in matching.unmatched if at not in answered and is_someone(matching.writers[at])]
    return [*matching.proposed, *strangers]


def recognised(roster: Sequence[Enrolment], students: Sequence[Enrolment]) -> list[Enrolment]:
    """A project's roster under the ids of `students`, which differ if the library was lost or two were merged."""
    known = {student.id for student in students}
    strangers = [student for student in roster if student.id not in known]
    if not (strangers and students):
        return list(roster)
    certain = match(identities(strangers), identities(students)).certain
    pairs = [(strangers[at], students[other]) for at, other in certain.items()]
    # A few names in common with another class, or another year, are namesakes'.
    is_one_class = 2 * (len(roster) - len(strangers) + len(pairs)) > min(len(roster), len(students))
    ids = {old.id: new.id for old, new in pairs if is_one_class or shares_key(old.identity, new.identity)}
    for student in strangers:
        if owners := [other for other in students if student.identity in other.formerly]:
            ids[student.id] = owners[0].id
    return list({ids.get(each.id, each.id): replace(each, id=ids.get(each.id, each.id)) for each in roster}.values())


def roster_for(state: ProjectState, found: Attendance) -> list[Enrolment]:
    """Who was set the assignment, of the students that it was matched with, and in which section.

    Until its grades have gone out it follows the library: a section takes part if most of it is on the roster or has
    handed in. From then on it keeps the sections as they were, and gains only those who hand in.
    """
    held = {student.id: student for student in recognised(list(state.roster.values()), found.students)}
    present = held.keys() | found.essays.keys()
    if held and was_handed_back(state):
        listed = (student for student in found.students if student.id in present)
        return [replace(each, section=held.get(each.id, each).section) for each in listed]
    sizes = Counter(student.section for student in found.students)
    here = Counter(student.section for student in found.students if student.id in present)
    roster = []
    for student in found.students:
        if student.id in found.essays:
            roster.append(replace(student, section=student.section or held.get(student.id, student).section))
        elif 2 * here[student.section] > sizes[student.section]:
            roster.append(student)
    return roster


def with_strangers(students: Sequence[Enrolment], state: ProjectState) -> list[Enrolment]:
    """The students, and those whom only this project's roster knows."""
    known = {student.id for student in students}
    return [*students, *(each for each in recognised(list(state.roster.values()), students) if each.id not in known)]
