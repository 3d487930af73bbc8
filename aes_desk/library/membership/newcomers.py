"""Writers whom no student fits: they become students, or the teacher is asked."""

import hashlib
from collections import Counter
from dataclasses import replace

from aes_desk.assignment.people.attendance import Attendance
from aes_desk.exchange.students.answers import Recogniser
from aes_desk.exchange.students.evidence import has_name
from aes_desk.exchange.students.keys import is_file_name
from aes_desk.exchange.students.outcome import Doubt, Matching
from aes_desk.values.identity import Enrolment, Identity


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
