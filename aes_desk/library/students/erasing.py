"""One project's state, less everything of one student."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cache, cached_property
from itertools import count
from typing import Any

from aes_desk.assignment.cascade import settled
from aes_desk.assignment.people.sections import attendance, identities
from aes_desk.exchange.students.matcher import match
from aes_desk.exchange.students.mentions import Likeness, Mention, NameFinder, replaced
from aes_desk.exchange.students.outcome import Recogniser
from aes_desk.languages.english.dictionary import is_word
from aes_desk.library.membership import Classes, recognised, with_namesakes
from aes_desk.storage.state import Authorship, ProjectState, StoredEssay, StoredSource, without
from aes_desk.values.concerns import Concern
from aes_desk.values.essays import Draft
from aes_desk.values.identity import Answers, Enrolment, Identity

_FEEDBACK = (
    "comments",
    "comment_bank",
    "wordings",
    "marks",
    "remarks",
    "drafts",
    "snapshot",
    "reasons",
    "second_markings",
)
_PROSE = ("comment", "note", "reason", "text", "quote")


@dataclass(frozen=True)
class Subject:
    """A student, with all by which their traces are known."""

    student: Enrolment
    year_id: str
    classmates: Sequence[Enrolment]
    """The students of their year, themselves included."""
    classes: Classes
    answers: Answers
    names: Sequence[Identity]
    """As the roster and each of their essays name them."""
    texts: Collection[str]
    """Their essays and drafts."""

    @cached_property
    def mentions(self) -> Callable[[str], list[Mention]]:
        """It remembers each text, since every backup has much the same comments."""
        return cache(NameFinder(each.name for each in self.names).find)

    @cached_property
    def has_namesake(self) -> bool:
        return self.student.id in with_namesakes(self.classmates)


def copies_of(subject: Subject, essays: Mapping[int, StoredEssay]) -> list[int]:
    """The essays that have one of the student's texts, unless they are a classmate's, who may have copied it."""
    same = [key for key, essay in essays.items() if essay.content in subject.texts]
    if not same:
        return []
    found = attendance(ProjectState(essays=essays), subject.classmates, subject.answers)
    others = {key for id, key in found.essays.items() if id != subject.student.id}
    return [key for key in same if key not in others]


def erased(
    state: ProjectState, subject: Subject, own: Mapping[int, Identity], copies: Collection[int], year_id: str | None
) -> ProjectState:
    """`own` has the student's essays in the class, each with how it names them; `copies` are keys in its sources.

    `year_id` is the project's, if that is known. In another year, whoever bears their name is someone else.
    """
    after, in_year = state, year_id in (None, subject.year_id)
    for key, writer in own.items():
        after = _without_writer(after, key, writer)
    sources = {key: _without_essays(source, copies) for key, source in state.sources.items()}
    after = replace(after, sources=state.sources if sources == state.sources else sources)
    if in_year:
        after = replace(after, roster=_roster(state, subject), answers=_answers(state, subject, own.values()))
        gone = state.essays.keys() - after.essays.keys()
        kept = (each for each in state.concerns if each.essay not in gone and not _is_their_orphan(each, subject))
        after = replace(after, concerns=tuple(kept))
    after = _NameEraser(after, subject, in_year).erased()
    return settled(state, after) if after != state else state


def words_left(state: ProjectState, subject: Subject) -> list[str]:
    """What may be their name in the task or the feedback, and was left because it may be someone else's."""
    found: list[str] = []

    def note(text: str) -> str:
        found.extend(text[m.start : m.end] for m in subject.mentions(text) if m.likeness is not Likeness.DOUBTFUL)
        return text

    _reworded((state.setup.task, state.setup.questions, *(getattr(state, name) for name in _FEEDBACK)), note)
    return list(dict.fromkeys(found))


class _NameEraser:
    """Takes the student's name out of what belongs to others, unless someone who stays bears it too."""

    def __init__(self, state: ProjectState, subject: Subject, in_year: bool) -> None:
        self._state, self._subject, self._in_year = state, subject, in_year
        members = (member for known in state.authorship.values() for member in known.members)
        self._others = {each.name for some in (state.essays.values(), state.roster.values(), members) for each in some}

    def erased(self) -> ProjectState:
        state = self._state
        changes = {name: _reworded(getattr(state, name), self._unnamed) for name in _FEEDBACK}
        changes["essays"] = self._essays(state.essays)
        changes["sources"] = {key: replace(s, essays=self._essays(s.essays)) for key, s in state.sources.items()}
        changes["authorship"] = {key: self._authorship(known) for key, known in state.authorship.items()}
        changes["exports"] = {
            key: replace(export, cells=tuple(cell for cell in export.cells if not self._is_theirs(cell.student)))
            for key, export in state.exports.items()
        }
        return replace(state, **{name: value for name, value in changes.items() if value != getattr(state, name)})

    @cached_property
    def _finder(self) -> NameFinder:
        return NameFinder([*self._others, *(each.name for each in self._subject.names)])

    def _mentions(self, text: str) -> Iterator[Mention]:
        """One word of a name counts only if it is in no dictionary and no essay, as “English” and “Juliet” are."""
        state = self._state
        for each in self._finder.find(text) if self._subject.mentions(text) else ():
            word = text[each.start : each.end]
            read = (state.setup.task.given, *(essay.text for essay in state.essays.values()))
            is_part = each.likeness is Likeness.PART and self._in_year
            is_part = is_part and not (is_word(word.title()) or any(word in other for other in read))
            if (is_part or each.likeness is Likeness.WHOLE) and not each.names & self._others:
                yield each

    def _unnamed(self, text: str) -> str:
        return replaced(text, self._mentions(text), "a classmate")

    def _is_theirs(self, label: str) -> bool:
        """Of an id, a name or a file's path."""
        is_key = self._in_year and label and label in self._subject.student.identity.keys
        return bool(is_key) or any(each.likeness is Likeness.WHOLE for each in self._mentions(label))

    def _essays(self, essays: Mapping[int, StoredEssay]) -> Mapping[int, StoredEssay]:
        """One that was given to someone else may still have their file's name for an id."""
        ids = {essay.id for essay in essays.values()}
        unused = (id for number in count(1) if (id := f"essay-{number}") not in ids)

        def is_misnamed(essay: StoredEssay) -> bool:
            named = essay.name and not self._subject.mentions(essay.name)
            return bool(named and self._subject.mentions(essay.id)) and self._is_theirs(essay.id)

        return {
            key: replace(e, id=next(unused), has_own_id=False) if is_misnamed(e) else e for key, e in essays.items()
        }

    def _authorship(self, known: Authorship) -> Authorship:
        signed = known.imported_as
        if signed and any(map(self._is_theirs, (signed.name, *signed.keys))):
            known = replace(known, imported_as=None, provenance=known.provenance if known.members else ())
        provenance = tuple(each for each in known.provenance if not self._is_theirs(each.file))
        return replace(known, provenance=provenance, group=self._unnamed(known.group))


def _reworded(value: Any, reword: Callable[[str], str]) -> Any:
    """`value` with all the prose in it reworded, however deep that lies, but for a draft's own text."""
    if isinstance(value, str):
        return reword(value)
    if isinstance(value, tuple):
        return tuple(_reworded(each, reword) for each in value)
    if isinstance(value, Mapping):
        return {key: _reworded(each, reword) for key, each in value.items()}
    if not is_dataclass(value) or isinstance(value, type):
        return value
    prose = ("comment",) if isinstance(value, Draft) else _PROSE
    parts = ((each.name, getattr(value, each.name)) for each in fields(value))
    within = {name: part for name, part in parts if name in prose or name in ("marks", "remarks", "flags")}
    return replace(value, **{name: _reworded(part, reword) for name, part in within.items()})


def _is_their_orphan(concern: Concern, subject: Subject) -> bool:
    """An unread concern outlasts its essay."""
    named = Recogniser(subject.names).find(Identity(concern.name)) and not subject.has_namesake
    is_theirs = named or concern.text in subject.texts or concern.id in subject.student.identity.keys
    return concern.essay is None and bool(is_theirs)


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
