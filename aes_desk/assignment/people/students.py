"""Whose each essay is: correcting that, answering the matcher, and hiding it while the essay is read."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from aes_desk.assignment.intake.writers import as_shared, held_answers, is_same_name, signature, writers_of
from aes_desk.assignment.session import Operations
from aes_desk.exchange.students.names import name_words
from aes_desk.exchange.students.outcome import Recogniser
from aes_desk.storage.state import Authorship, ProjectState, without
from aes_desk.support.errors import InputError
from aes_desk.support.messages import listed, quoted
from aes_desk.text.tokens import NAME_WORD, name_in_heading
from aes_desk.values.identity import Answers, Identity, essay_identity

_LONGEST_FIELD = 200


class Students(Operations):
    @property
    def answers(self) -> Answers:
        return held_answers(self._state)

    def remember(self, answers: Answers) -> None:
        """Keep these in place of the project's answers."""
        self._session.act("Settle matches", with_answers(self._state, answers), join=True)

    def authorship(self, key: int) -> Authorship:
        return self._state.authorship.get(key, Authorship())

    def identity(self, key: int) -> Identity:
        return essay_identity(self._state.essays[key], self.authorship(key).other_ids)

    def correct(self, key: int, writer: Identity, members: Sequence[Identity] = ()) -> None:
        """Say who wrote an essay, alone or with `members`. A first key is an id. Grades and scores stay."""
        state, essay, known = self._state, self._state.essays[key], self.authorship(key)
        writer, *others = map(_tidied, (writer, *members))
        others = [each for each in others if each.name or each.keys[0]]
        # Without an id, a name is what the exports can go by.
        people = [replace(each, keys=(each.keys[0] or each.name, *each.keys[1:])) for each in (writer, *others)]
        self._check_ids(key, people)
        own_id = essay.has_own_id if people[0].keys[0] == essay.id else bool(writer.keys[0])
        corrected = replace(essay, id=people[0].keys[0], name=writer.name, has_own_id=own_id)
        signed = known.imported_as or (signature(essay, essay.has_own_id) if corrected != essay else None)
        ids, names = {each.keys[0] for each in people}, {each.name for each in people}
        if known.group and any(each.keys[0] not in ids and each.name not in names for each in writers_of(essay, known)):
            # Whoever is taken off here is still in the system's group, so the group no longer stands for its members.
            known = replace(as_shared(known), group=known.group if writer.name == known.group else "")
        known = replace(known, other_ids=writer.keys[1:], members=tuple(people[1:]), imported_as=signed)
        if corrected != essay or known != self.authorship(key):
            state = without_answers_on(state, [key]) if corrected != essay else state
            state = replace(state, essays={**state.essays, key: corrected}, authorship={**state.authorship, key: known})
            before = {each.keys[0]: each.name for each in writers_of(essay, self.authorship(key))}
            if not all(each.keys[0] in before and _is_alike(each.name, before[each.keys[0]]) for each in people):
                state = _still_to_export(state, key)
            self._session.act("Correct student", state, key)

    def _check_ids(self, key: int, people: Sequence[Identity]) -> None:
        owners = {essay.id: essay.name for other, essay in self._state.essays.items() if other != key}
        for other, known in self._state.authorship.items():
            owners |= {member.keys[0]: member.name for member in known.members if other != key}
        for person in people:
            if not (own := person.keys[0]):
                raise InputError("Give the student a name or an id.")
            if own in owners:
                raise InputError(f"{quoted(own)} is already the id of {quoted(owners[own] or own)}. Change it first.")
            owners[own] = person.name


def essay_of(state: ProjectState, student: str) -> int:
    """The essay of the one writer who has this id, or else this whole name."""
    writers = [
        (key, each) for key, essay in state.essays.items() for each in writers_of(essay, state.authorship.get(key))
    ]
    found = [pair for pair in writers if student.strip().casefold() in map(str.casefold, filter(None, pair[1].keys))]
    found = found or [
        pair for pair in writers if pair[1].name and sorted(name_words(pair[1].name)) == sorted(name_words(student))
    ]
    if len({key for key, _ in found}) > 1:
        raise InputError(f"{quoted(student)} fits {listed(each.label for _, each in found)}. Give the id of one.")
    if not found:
        alike = [each.label for _, each in writers if set(name_words(each.name)) & set(name_words(student))]
        hint = f"Did you mean {listed(alike)}?" if alike else "Give an id or a whole name."
        raise InputError(f"This assignment has no work by {quoted(student)}. {hint}")
    return found[0][0]


def with_answers(state: ProjectState, answers: Answers) -> ProjectState:
    rows = {at: (*pair, same) for at, (pair, same) in enumerate(answers.items())}
    return state if list(rows.values()) == list(state.answers.values()) else replace(state, answers=rows)


def without_answers_on(state: ProjectState, keys: Collection[int]) -> ProjectState:
    """Answers hold names, so they must not outlast the essays that they are about."""
    people = []
    for key in keys & state.essays.keys():
        known = state.authorship.get(key, Authorship())
        people += [essay_identity(state.essays[key], known.other_ids), *known.members]
    gone = Recogniser(people)
    return replace(state, answers=without(state.answers, lambda at: any(map(gone.find, state.answers[at][:2]))))


def _is_alike(name: str, other: str) -> bool:
    return name == other or is_same_name(name, other)


def _still_to_export(state: ProjectState, key: int) -> ProjectState:
    """The grade went to someone else, whose cell of the gradebook still holds it."""
    exports = {at: replace(each, of_earlier_text=True) if at == key else each for at, each in state.exports.items()}
    return replace(state, exports=exports, finished=without(state.finished, lambda at: at == key))


def _tidied(person: Identity) -> Identity:
    name, own, *others = (" ".join(text.split()) for text in (person.name, *(person.keys or ("",))))
    if any(len(text) > _LONGEST_FIELD for text in (name, own, *others)):
        raise InputError(f"A name or an id can have at most {_LONGEST_FIELD} characters.")
    return Identity(name, (own, *filter(None, others)))


_MASK = "•"
_NAME_FIELD = re.compile(r"^(?:student name|student|name) ?: *(.{1,60})$", re.IGNORECASE | re.MULTILINE)
_SHORT_LINE = re.compile(r"^.{1,120}$", re.MULTILINE)


def masked(text: str, name: str) -> str:
    """Covers the name in a heading or signature letter for letter, so that highlights stay where they are."""

    def cover_field(field: re.Match[str]) -> str:
        return field[0].removesuffix(field[1]) + _MASK * len(field[1])

    def cover_name(line: re.Match[str]) -> str:
        found = name_in_heading(line[0], name)
        return NAME_WORD.sub(lambda word: _MASK * len(word[0]) if word[0].casefold() in found else word[0], line[0])

    return _SHORT_LINE.sub(cover_name, _NAME_FIELD.sub(cover_field, text))
