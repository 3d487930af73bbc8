"""What the teacher must know of how an essay was read, and their say on whether it is an essay at all."""

from collections.abc import Mapping
from dataclasses import replace

from aes_desk.assignment.cascade import snapshot_without
from aes_desk.assignment.session import Operations
from aes_desk.storage.state import ProjectState, without
from aes_desk.text.not_essays import not_essays
from aes_desk.values.essays import prompt_of


class _NotEssays:
    """Finding them reads the whole class, so the last answer is kept until a text or the task changes."""

    _last: tuple[object, Mapping[int, str]] = (None, {})

    def __call__(self, state: ProjectState) -> Mapping[int, str]:
        """The cause for each, by key."""
        essays, task, passage = asked = state.essays, state.setup.task, state.setup.passage
        found_for, causes = self._last
        if found_for != asked:
            keys, by_index = list(essays), not_essays(prompt_of(essays.values(), task, passage))
            causes = {keys[index]: cause for index, cause in by_index.items()}
        self._last = asked, causes
        return causes


not_essays_of = _NotEssays()


class Readings(Operations):
    def not_essays(self) -> Mapping[int, str]:
        return not_essays_of(self._state)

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
