"""One project's state, less everything of one student."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from aes_desk.assignment.cascade import settled
from aes_desk.assignment.people.attendance import attendance, identities
from aes_desk.exchange.students.answers import Recogniser
from aes_desk.exchange.students.matcher import match
from aes_desk.library.membership.rosters import recognised
from aes_desk.storage.state import ProjectState, StoredEssay, StoredSource, without
from aes_desk.values.enrolment import Enrolment
from aes_desk.values.identity import Answers, Identity


@dataclass(frozen=True)
class Subject:
    """A student, with all by which their traces are known."""

    student: Enrolment
    classmates: Sequence[Enrolment]
    """The students of their year, themselves included."""
    answers: Answers
    names: Sequence[Identity]
    """As the roster and each of their essays name them."""
    texts: Collection[str]
    """Their essays and drafts."""


def copies_of(subject: Subject, essays: Mapping[int, StoredEssay]) -> list[int]:
    """The essays that have one of the student's texts, unless they are a classmate's, who may have copied it."""
    same = [key for key, essay in essays.items() if essay.text in subject.texts]
    if not same:
        return []
    found = attendance(ProjectState(essays=essays), subject.classmates, subject.answers)
    others = {key for id, key in found.essays.items() if id != subject.student.id}
    return [key for key in same if key not in others]


def erased(state: ProjectState, subject: Subject, own: Mapping[int, Identity], copies: Collection[int]) -> ProjectState:
    """`own` has the student's essays in the class, each with how it names them; `copies` are keys in its sources."""
    after = state
    for key, writer in own.items():
        after = _without_writer(after, key, writer)
    sources = {key: _without_essays(source, copies) for key, source in state.sources.items()}
    after = replace(after, sources=state.sources if sources == state.sources else sources)
    after = replace(after, roster=_roster(state, subject), answers=_answers(state, subject, own.values()))
    return settled(state, after) if after != state else state


def _without_writer(state: ProjectState, key: int, writer: Identity) -> ProjectState:
    """A group's essay stays, as the other members'."""
    known, essay = state.authorship.get(key), state.essays[key]
    if not (known and known.members):
        return replace(state, essays=without(state.essays, key.__eq__))
    members = [member for member in known.members if member != replace(writer, place=member.place)]
    # The paths of a download name each member.
    known = replace(known, members=tuple(members), provenance=())
    if len(members) == len(state.authorship[key].members):
        first = members[0]
        essay = replace(essay, id=first.keys[0], name=first.name)
        known = replace(known, other_ids=first.keys[1:], members=tuple(members[1:]), imported_as=None)
    # So do the cells of a gradebook.
    exports = {**state.exports, key: replace(state.exports[key], cells=())} if key in state.exports else state.exports
    essays, authorship = {**state.essays, key: essay}, {**state.authorship, key: known}
    return replace(state, essays=essays, authorship=authorship, exports=exports)


def _without_essays(source: StoredSource, keys: Collection[int]) -> StoredSource:
    essays = without(source.essays, keys.__contains__)
    if essays is source.essays:
        return source
    return replace(source, essays=essays, grades=without(source.grades, lambda cell: cell[0] in keys))


def _roster(state: ProjectState, subject: Subject) -> Mapping[str, Enrolment]:
    known = recognised(list(state.roster.values()), subject.classmates)
    theirs = {each.identity for each in known if each.id == subject.student.id}
    ids = {each.id for each in known}
    return without(
        state.roster, lambda id: id == subject.student.id or (id not in ids and state.roster[id].identity in theirs)
    )


def _answers(state: ProjectState, subject: Subject, writers: Collection[Identity]) -> Mapping:
    """An answer goes if either side may be the student. At worst a question is asked again."""
    sides = list(dict.fromkeys(replace(side, place="") for answer in state.answers.values() for side in answer[:2]))
    index = subject.classmates.index(subject.student)
    fitting, named = match(sides, identities(subject.classmates)).fitting, Recogniser([*subject.names, *writers])
    theirs = {side for at, side in enumerate(sides) if index in fitting.get(at, ()) or named.find(side)}
    return without(state.answers, lambda at: any(replace(side, place="") in theirs for side in state.answers[at][:2]))
