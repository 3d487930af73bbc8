"""Keeps an assignment's own roster in step with the library's."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from aes_desk.assignment.people.attendance import Attendance, identities
from aes_desk.exchange.students.matcher import match
from aes_desk.library.membership.namesakes import shares_key
from aes_desk.library.stage import was_handed_back
from aes_desk.storage.state import ProjectState
from aes_desk.values.identity import Enrolment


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
