"""Changes that the library makes to an assignment that is not open."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from datetime import datetime

from aes_desk.assignment.people.sections import with_roster
from aes_desk.library.stage import as_finished
from aes_desk.library.survey import Filed
from aes_desk.storage.file import ProjectFile
from aes_desk.storage.state import ProjectState


def amend(filed: Filed, change: Callable[[ProjectState], ProjectState]) -> None:
    with closing(ProjectFile(filed.entry.path)) as file:
        state = with_roster(file.state, list(filed.state.roster.values()))
        file.save(change(replace(state, set_at=filed.entry.set_at)))


def mark_finished(filed: Filed, finished: bool = True) -> None:
    amend(filed, as_finished if finished else lambda state: replace(state, finished={}))


def set_date(filed: Filed, set_at: datetime) -> None:
    """The dates put the year in order."""
    amend(filed, lambda state: replace(state, set_at=set_at))
