"""Which of a project's texts are no essays."""

from collections.abc import Mapping

from aes_desk.analysis.not_essays import not_essays
from aes_desk.storage.state import ProjectState
from aes_desk.values.essays import prompt_of


class _NotEssays:
    """Finding them reads the whole class, so the last answer is kept until a text or the task changes."""

    _last: tuple[object, Mapping[int, str]] = (None, {})

    def __call__(self, state: ProjectState) -> Mapping[int, str]:
        """The cause for each, by key."""
        essays, task = asked = state.essays, state.setup.task
        found_for, causes = self._last
        if found_for != asked:
            keys, by_index = list(essays), not_essays(prompt_of(essays.values(), task))
            causes = {keys[index]: cause for index, cause in by_index.items()}
        self._last = asked, causes
        return causes


not_essays_of = _NotEssays()
