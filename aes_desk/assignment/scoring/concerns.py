"""Passages that may tell of a child who needs help. Each stands until the teacher has read it."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from aes_desk.assignment.session import Operations
from aes_desk.storage.state import ProjectState, in_use
from aes_desk.support.errors import ScoringError
from aes_desk.support.messages import counted
from aes_desk.values.concerns import Concern
from aes_desk.values.marks import Mark, MarkKind, MarkStatus
from aes_desk.values.results import Flag, FlagKind

_FLAG = Flag(FlagKind.CONCERN, "A passage may tell of self-harm, abuse or a threat. Please read this essay yourself.")
_ON_PAPER = Flag(FlagKind.ON_PAPER, "It is on paper, which the machine cannot read. Grade it yourself.")


class Concerns(Operations):
    def all(self) -> tuple[Concern, ...]:
        return self._state.concerns

    def unread(self) -> list[Concern]:
        return unread_concerns(self._state)

    def add(self, found: Iterable[Concern], checked: Container[tuple[int, str]] = ()) -> None:
        """Those that are new. Finding them is none of the teacher's doing, and so no undo step.

        `checked` has the essay's key and the text of whatever was searched, so that a replaced text can go.
        """
        self._session.add_concerns(found, checked)

    def decide(self, concern: Concern, status: MarkStatus) -> None:
        """The only way in which a concern comes to be read: one at a time. Rejecting it dismisses it too."""
        concerns = tuple(each.decided(status) if each == concern else each for each in self.all())
        label = "Dismiss a concern" if status is MarkStatus.REJECTED else "Read a concern"
        self._session.act(label, replace(self._state, concerns=concerns), concern.essay)

    def require_read(self) -> None:
        """Before anything is accepted for many essays at once."""
        if unread := self.unread():
            raise ScoringError(
                f"{counted(len(unread), 'passage')} may tell of a child who needs help. "
                "Read each first, under Concerns in the side bar."
            )


def unread_concerns(state: ProjectState) -> list[Concern]:
    """Of every section and draft, and of essays that have been replaced or removed."""
    return [concern for concern in state.concerns if concern.is_unread]


def concerns(state: ProjectState) -> list[int]:
    """The essays whose present text has a concern that the teacher has not dismissed."""
    keys = {concern.essay for concern in state.concerns if concern.essay is not None}
    return sorted(key for key in keys if concern_flag(state, key, state.essays[key].text))


def found_in(state: ProjectState, key: int, text: str, marks: Iterable[Mark]) -> list[Concern]:
    """The concerns among the marks on any draft of an essay."""
    essay = state.essays[key]
    return [Concern(key, essay.id, essay.name, text, mark) for mark in marks if mark.kind is MarkKind.CONCERN]


def concern_marks(state: ProjectState, key: int) -> list[Mark]:
    """The known passages of an essay's present text, with the teacher's decisions."""
    return [each.mark for each in _in_text(state, key, state.essays[key].text) if each.mark.label]


def concern_flag(state: ProjectState, key: int, text: str) -> tuple[Flag, ...]:
    return (_FLAG,) if any(not each.is_dismissed for each in _in_text(state, key, text)) else ()


def standing_flags(state: ProjectState, key: int) -> tuple[Flag, ...]:
    """A scored essay's flags. That for a concern is not stored with them: it follows from the concerns themselves."""
    if state.essays[key].pages:
        return () if all((key, on) in state.grades for on in in_use(state.criteria)) else (_ON_PAPER,)
    if (snapshot := state.snapshot) is None:
        return ()
    flags = snapshot.flags.get(key, ())
    is_scored = flags or any((key, on) in snapshot.scores for on in state.criteria)
    flags = tuple(flag for flag in flags if not _has_lapsed(flag, state.marks.get(key, ())))
    return concern_flag(state, key, state.essays[key].text) + flags if is_scored else ()


def _has_lapsed(flag: Flag, decided: Sequence[Mark]) -> bool:
    rejected = [mark for mark in decided if mark.status is MarkStatus.REJECTED]
    return bool(flag.places) and all(
        any(mark.stands_for(Mark(MarkKind.QUOTATION, "", *place)) for mark in rejected) for place in flag.places
    )


def _in_text(state: ProjectState, key: int, text: str) -> list[Concern]:
    return [concern for concern in state.concerns if concern.essay == key and concern.text == text]
