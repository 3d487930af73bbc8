"""A name alone ties an essay to a student only in that student's own class. Elsewhere it may be a namesake's."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from aes_desk.assignment.people.attendance import Attendance, identities
from aes_desk.exchange.students.answers import Recogniser
from aes_desk.exchange.students.evidence import has_name
from aes_desk.exchange.students.keys import parse_key
from aes_desk.exchange.students.matcher import match
from aes_desk.exchange.students.outcome import Doubt, Matching, Proposal
from aes_desk.values.identity import Answers, Enrolment, Identity, section_names


@dataclass(frozen=True)
class _Class:
    students: frozenset[int]
    size: int
    """With the writers who are no known student."""
    fewest_shared: int = 1

    def meets(self, other: "_Class") -> bool:
        """Most of the smaller is in the larger, since one assignment may be set for several classes."""
        shared = len(self.students & other.students)
        return shared >= self.fewest_shared and 2 * shared > min(self.size, other.size)


class Classes:
    """Whom each student is known to write beside: the roster, and the writers of the assignments that they are in."""

    def __init__(self, students: Sequence[Enrolment], assignments: Iterable[Attendance] = ()) -> None:
        """`assignments` are matched with `students`. From them come the ties that rest on more than a name."""
        self._own: dict[int, set[_Class]] = defaultdict(set)
        self._namesakes: dict[int, set[_Class]] = defaultdict(set)
        """The classes in which someone else may bear the student's name."""
        sections = section_names(students)
        for some in (sections, *([section] for section in sections)):
            members = frozenset(at for at, student in enumerate(students) if student.section in some)
            for at in members:
                self._own[at].add(_Class(members, len(members)))
        alike = with_namesakes(students)
        for found in assignments:
            writers, answered = _writers(found.matching), _answered(found.matching)
            for writer, at in found.matching.certain.items():
                if _has_their_id(found, writer, at) or (writer in answered and students[at].id in alike):
                    self._own[at].add(writers)

    def checked(self, found: Attendance) -> Attendance:
        writers = _writers(found.matching)
        known = set[_Class]().union(*self._own.values(), *self._namesakes.values())
        meeting = {each for each in known if each.meets(writers)}
        outsiders = {at for at, own in self._own.items() if not own & meeting or self._namesakes[at] & meeting}
        return _within_class(replace(found, outsiders=frozenset(outsiders)))

    def add(self, found: Attendance) -> Attendance:
        """Check the next assignment of the year, and learn from it."""
        writers, found = _writers(found.matching), self.checked(found)
        for at in found.matching.certain.values():
            self._own[at].add(writers)
        for proposal in found.matching.proposed.values():
            if proposal.reason is Doubt.OTHER_CLASS:
                self._namesakes[proposal.students[0]].add(writers)
        return found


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
    """One name in common with another assignment is no sign of one class."""
    likely = (each.students[0] for each in matching.proposed.values() if each.reason is not Doubt.SHARED_WORD)
    students = frozenset((*matching.certain.values(), *likely))
    return _Class(students, max(len(students), sum(map(has_name, matching.writers))), 2)


def _answered(matching: Matching) -> Collection[int]:
    """The writers of whose very essay the teacher has said whose it is."""
    writers = Recogniser(matching.writers)
    return {at for (writer, _), yes in matching.answers.items() if yes and writer.place for at in writers.find(writer)}


def _has_their_id(found: Attendance, writer: int, student: int) -> bool:
    names = (found.students[student].identity, *found.students[student].formerly)
    return any(shares_key(found.matching.writers[writer], name) for name in names)
