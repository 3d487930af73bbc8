"""The current state, the one way to change it, and undo."""

from collections import deque
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, replace
from enum import Flag, auto

from aes_desk.assignment.cascade import same_counting, settled, with_concerns
from aes_desk.storage.state import ProjectState, in_use, without
from aes_desk.support.errors import ProjectError
from aes_desk.values.concerns import Concern
from aes_desk.values.marks import Mark, MarkKind

_UNDO_STEPS = 100


class Change(Flag):
    """What an action changed."""

    ESSAYS = auto()
    SOURCE = auto()
    SETUP = auto()
    RUBRIC = auto()
    GRADES = auto()
    """Also which set-aside passages count, and which key points the teacher has corrected."""
    SKIPS = auto()
    FEEDBACK = auto()
    SCORES = auto()
    STUDENTS = auto()
    EXPORTS = auto()
    RECORD = auto()
    """The reasons for grades, and second marking."""
    MODEL = ESSAYS | SOURCE | SETUP | RUBRIC | GRADES
    """Whatever the live figures depend on."""


_FIELDS = {
    Change.ESSAYS: ("essays",),
    Change.STUDENTS: ("authorship", "drafts", "unchecked", "answers", "roster"),
    Change.EXPORTS: ("points_table", "typed_grades", "exports", "finished", "counting"),
    Change.SOURCE: ("sources",),
    Change.SETUP: ("setup",),
    Change.RUBRIC: ("criteria",),
    Change.GRADES: ("grades", "corrections"),
    Change.SKIPS: ("skips",),
    Change.RECORD: ("reasons", "second_markings"),
    Change.FEEDBACK: ("comments", "marks", "corrections", "concerns", "remarks", "wordings", "comment_bank"),
    Change.SCORES: ("snapshot", "reviews", "unseen", "opened", "spot_checks", "concerns", "counting"),
}


@dataclass(frozen=True)
class UndoStep:
    label: str
    essay: int | None
    state: ProjectState
    """The state to which undoing or redoing this step leads."""
    is_large: bool = False
    """It was made on another thread, and may take as long to undo."""


class Session:
    """`save` is called before each new state becomes current, and may refuse unless it is told to keep that state."""

    def __init__(self, state: ProjectState, save: Callable[[ProjectState, str, bool], None] | None = None) -> None:
        self.state = state
        self.listeners: list[Callable[[Change], None]] = []
        self.past: deque[UndoStep] = deque(maxlen=_UNDO_STEPS)
        self.future: deque[UndoStep] = deque()
        self._save = save
        self.is_lent = self._is_borrowed = False

    def lend(self, other: "Session") -> None:
        """`other` carries on from here. Until `take_back`, this one keeps its state and refuses every change."""
        other.state, other.past, other.future = self.state, self.past.copy(), self.future.copy()
        self.is_lent = other._is_borrowed = True

    def take_back(self, other: "Session") -> None:
        old, self.is_lent = self.state, False
        self.state, self.past, self.future = other.state, other.past, other.future
        if self.state is not old:
            self._announce(old)

    def act(self, label: str, state: ProjectState, essay: int | None = None, *, join: bool = False) -> None:
        """Make one change.

        `join` is for typing. It extends the last step, if that has the same label and essay, and a disk that is full
        does not refuse it: a grade can be given again, but a comment would be lost.
        """
        if state == self.state:
            return
        old = self._become(settled(self.state, state), "", keep=join)
        joined = join and not self.future and self.past and (self.past[-1].label, self.past[-1].essay) == (label, essay)
        if not joined:
            self.past.append(UndoStep(label, essay, old, self._is_borrowed))
        self.future.clear()
        self._announce(old)

    def restore(self, state: ProjectState) -> None:
        """Return to a state that was whole in itself, input versions and all. Concerns stay as they now are."""
        now = replace(state, concerns=self.state.concerns)
        old = self._become(with_concerns(now, state.concerns), "restore")
        self.past.append(UndoStep("Restore backup", None, old))
        self.future.clear()
        self._announce(old)

    def start_from(self, state: ProjectState) -> None:
        """Make a change that is not the teacher's own, and so is no undo step."""
        if state != self.state:
            old = self._become(with_concerns(state, self.state.concerns), "", keep=True)
            self.past.clear()
            self.future.clear()
            self._announce(old)

    def amend(self, change: Callable[[ProjectState], ProjectState]) -> None:
        """Make a change that no undo takes back. A disk that is full does not refuse it."""
        old = self._become(change(self.state), "", keep=True)
        for steps in (self.past, self.future):
            for at, step in enumerate(list(steps)):
                steps[at] = replace(step, state=change(step.state))
        self._announce(old)

    def add_concerns(self, found: Iterable[Concern], checked: Container[tuple[int, str]]) -> None:
        """No undo step takes these away, and a disk that is full does not refuse them."""
        state, texts = with_concerns(self.state, found), self.state.unchecked
        left = without(texts, lambda place: (place[0], texts[place]) in checked)
        if state is not self.state or left is not texts:
            self._announce(self._become(replace(state, unchecked=left), "", keep=True))

    def undo(self) -> int | None:
        return self._travel(self.past, self.future, "undo")

    def redo(self) -> int | None:
        return self._travel(self.future, self.past, "redo")

    def _travel(self, ahead: deque[UndoStep], behind: deque[UndoStep], cause: str) -> int | None:
        if not ahead:
            return None
        old = self._become(with_concerns(ahead[-1].state, self.state.concerns), cause)
        step = ahead.pop()
        behind.append(replace(step, state=old))
        self._announce(old)
        return step.essay if step.essay in self.state.essays else None

    def _become(self, state: ProjectState, cause: str, keep: bool = False) -> ProjectState:
        if self.is_lent:
            raise ProjectError("Another change is still being saved. Try again.")
        old = self.state
        state = replace(state, last_key=max(state.last_key, old.last_key))
        if self._save:
            self._save(state, cause, keep)
        self.state = state
        return old

    def _announce(self, old: ProjectState) -> None:
        change = Change(0)
        for kind, names in _FIELDS.items():
            if any(getattr(old, name) is not getattr(self.state, name) for name in names):
                change |= kind
        if not same_counting(old, self.state):
            change |= Change.GRADES
        if old.marks is not self.state.marks and _on_quotations(old) != _on_quotations(self.state):
            change |= Change.SCORES
        for listener in list(self.listeners):
            listener(change)


def _on_quotations(state: ProjectState) -> list[Mark]:
    """The decisions by which a score's flag may lapse."""
    return [mark for marks in state.marks.values() for mark in marks if mark.kind is MarkKind.QUOTATION]


class Operations:
    """One group of the teacher's operations on a session."""

    def __init__(self, session: Session) -> None:
        self._session = session

    @property
    def _state(self) -> ProjectState:
        return self._session.state

    def _criterion_key(self, index: int) -> int:
        return list(in_use(self._state.criteria))[index]
