"""What the teacher must know of how an essay was read, and their say on whether it is an essay at all."""

from collections.abc import Mapping
from dataclasses import replace

from aes_desk.assignment.cascade import without_scores
from aes_desk.assignment.not_essays import not_essays_of
from aes_desk.assignment.session import Operations


class Readings(Operations):
    def not_essays(self) -> Mapping[int, str]:
        return not_essays_of(self._state)

    def confirm(self, key: int, is_essay: bool = True) -> None:
        """Have the text scored like any other, or take that back. Either way its old score and flags are void."""
        essays = {**self._state.essays, key: replace(self._state.essays[key], confirmed=is_essay)}
        changed = without_scores(replace(self._state, essays=essays), {key})
        self._session.act("Count as an essay" if is_essay else "Leave unscored", changed, key)
