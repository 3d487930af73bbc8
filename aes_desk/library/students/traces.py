"""Finds a student in every assignment of every year, before anything is removed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from aes_desk.assignment.people.sections import Attendance, attendance, identities
from aes_desk.exchange.students.matcher import match
from aes_desk.exchange.students.outcome import Doubt, Matching
from aes_desk.library.library import Library
from aes_desk.library.membership import shares_key
from aes_desk.library.students.changing import OUT_OF_DATE
from aes_desk.library.students.erasing import Subject, copies_of
from aes_desk.library.year_index import IndexedAssignment, UnavailableFile, YearIndex, index_years
from aes_desk.storage.database import read_state
from aes_desk.storage.state import ProjectState
from aes_desk.support.errors import InputError
from aes_desk.support.messages import Progress, counted, quoted, reported, silent
from aes_desk.values.identity import Enrolment, Identity

OwnEssay = tuple[Path, int, Identity]
"""A project, an essay of its class, and how that essay names the student."""


@dataclass(frozen=True)
class Trace:
    """Something that goes with the student. One that is not `certain` goes only if the teacher says so."""

    description: str
    certain: bool
    own: Sequence[OwnEssay] = ()
    copies: Sequence[tuple[Path, int]] = ()
    """A project, and an essay of its sources."""
    subject: Subject | None = None
    """Where it is a student of some year."""


@dataclass(frozen=True)
class Traces:
    student: Trace
    others: list[Trace]
    files: dict[Path, str]
    """Every assignment that could be read, with the id of its year."""
    project_years: dict[str, str]
    """The id of each listed project's year, by the project's own."""
    unavailable: list[UnavailableFile]


def find_traces(library: Library, year: YearIndex, student: Enrolment, progress: Progress = silent) -> Traces:
    """`year` is read afresh, since another window may have changed it."""
    years = sorted(index_years(library, progress), key=lambda each: each.year_id != year.year_id)
    if years[0].year_id != year.year_id or not (present := years[0].student(student.id)):
        raise InputError(OUT_OF_DATE)
    year, student = years[0], present
    everything = [indexed for each in years for indexed in each.files]
    states = {f.entry.path: read_state(f.entry.path) for f in reported(everything, "Looking for their work", progress)}
    main = _as_student(year, student, states, certain=True)
    others = list(_doubtful_essays(year, student))
    for other in years[1:]:
        matching = match(identities([student]), identities(other.students))
        for at in _likely(matching, 0):
            same = at == matching.certain.get(0) and shares_key(student.identity, other.students[at].identity)
            others.append(_as_student(other, other.students[at], states, same))
    known = {copy for trace in (main, *others) for copy in trace.copies}
    others += _earlier_essays(states, year, student, known)
    files = {indexed.entry.path: each.year_id for each in years for indexed in each.files}
    ids = {
        listed.entry.id: each.year_id for each in years for some in (each.files, each.unavailable) for listed in some
    }
    return Traces(main, others, files, ids, [unavailable for each in years for unavailable in each.unavailable])


def _as_student(year: YearIndex, student: Enrolment, states: Mapping[Path, ProjectState], certain: bool) -> Trace:
    own = [_own(indexed, student.id) for indexed in year.files if student.id in indexed.attendance.essays]
    texts = {states[path].essays[key].content for path, key, _ in own}
    drafts = [d.content for path, key, _ in own for (essay, _), d in states[path].drafts.items() if essay == key]
    names = [student.identity, *student.formerly, *(replace(writer, place="") for *_, writer in own)]
    subject = Subject(
        student, year.year_id, year.students, year.classes, year.answers, names, (texts | set(drafts)) - {""}
    )
    copies = [
        (path, key)
        for path, state in states.items()
        for source in state.sources.values()
        for key in copies_of(subject, source.essays)
    ]
    parts = [counted(len(year.essays_of(student)), "essay")]
    parts += [counted(len(drafts), "earlier draft")] if drafts else []
    parts += [f"{len(copies):,} held as earlier essays in other assignments"] if copies else []
    where = f" in {year.year}" if year.year else ""
    return Trace(f"{student.identity.label}{where}: {', '.join(parts)}", certain, own, copies, subject)


def _own(indexed: IndexedAssignment, student: str) -> OwnEssay:
    writer = indexed.attendance.writer_of(student)
    assert writer
    return indexed.entry.path, indexed.attendance.essays[student], writer


def _doubtful_essays(year: YearIndex, student: Enrolment) -> Iterator[Trace]:
    for indexed in year.files:
        for at in _candidates(indexed.attendance, student):
            if at not in indexed.attendance.matching.certain:
                key, writer = indexed.attendance.keys[at], indexed.attendance.matching.writers[at]
                text = "on paper" if indexed.state.essays[key].pages else quoted(indexed.opening(key))
                yield Trace(
                    f"{writer.label} in {indexed.entry.title}: {text}", False, [(indexed.entry.path, key, writer)]
                )


def _earlier_essays(
    states: Mapping[Path, ProjectState], year: YearIndex, student: Enrolment, known: set[tuple[Path, int]]
) -> list[Trace]:
    """Those in a source that bear a name like theirs, with a text that no assignment has any more, or ever had."""
    found: dict[tuple[str, str], Trace] = {}
    for path, state in states.items():
        for source in state.sources.values():
            matched = attendance(ProjectState(essays=source.essays), year.students, year.answers)
            for at in _candidates(matched, student):
                key, writer = matched.keys[at], matched.matching.writers[at]
                if (path, key) not in known:
                    text = source.essays[key].text
                    sure = at in matched.matching.certain and shares_key(writer, student.identity)
                    said = f"{writer.label} among the earlier essays of {path.stem}: {quoted(text)}"
                    trace = found.setdefault((writer.label, text), Trace(said, sure))
                    found[writer.label, text] = replace(trace, copies=[*trace.copies, (path, key)])
    return list(found.values())


def _candidates(found: Attendance, student: Enrolment) -> list[int]:
    index = found.students.index(student)
    return [at for at in range(len(found.keys)) if index in _likely(found.matching, at)]


def _likely(matching: Matching, writer: int) -> Sequence[int]:
    if writer in matching.certain:
        return [matching.certain[writer]]
    proposal = matching.proposed.get(writer)
    return proposal.students if proposal and proposal.reason is not Doubt.SHARED_WORD else ()
