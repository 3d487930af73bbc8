"""What the teacher must know of how an essay was read, and their say on whether it is an essay at all."""

from collections.abc import Mapping
from dataclasses import replace

from aes_desk.assignment.cascade import snapshot_without
from aes_desk.assignment.session import Operations, Session
from aes_desk.storage.state import StoredEssay, without
from aes_desk.text.not_essays import not_essays
from aes_desk.values.essays import prompt_of


class Readings(Operations):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._found_for: tuple[Mapping[int, StoredEssay], str, str] | None = None
        self._causes: dict[int, str] = {}

    def not_essays(self) -> Mapping[int, str]:
        """The cause for each, by key."""
        essays, setup = self._state.essays, self._state.setup
        if self._found_for != (asked := (essays, setup.task, setup.passage)):
            keys, causes = list(essays), not_essays(prompt_of(essays.values(), setup.task, setup.passage))
            self._found_for, self._causes = asked, {keys[index]: cause for index, cause in causes.items()}
        return self._causes

    def confirm(self, key: int, is_essay: bool = True) -> None:
        """Have the text scored like any other, or take that back. Either way its old score and flags are void."""
        state = self._state
        changed = replace(
            state,
            essays={**state.essays, key: replace(state.essays[key], confirmed=is_essay)},
            snapshot=state.snapshot and snapshot_without(state.snapshot, {key}),
            reviews=without(state.reviews, lambda essay: essay == key),
            spot_checks=without(state.spot_checks, lambda cell: cell[0] == key),
        )
        self._session.act("Count as an essay" if is_essay else "Leave unscored", changed, key)
