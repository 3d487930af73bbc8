"""Essays that may tell of a child who needs help, and whether the teacher has read them."""

from aes_desk.storage.state import Origin, ProjectState
from aes_desk.values.marks import MarkKind, MarkStatus
from aes_desk.values.results import Flag, FlagKind


def standing_flags(state: ProjectState, key: int) -> tuple[Flag, ...]:
    """An essay's flags, less a concern that the teacher has dismissed."""
    flags = state.snapshot.flags.get(key, ()) if state.snapshot else ()
    decided = ((mark.kind, mark.status) for mark in state.marks.get(key, ()))
    if flags and (MarkKind.CONCERN, MarkStatus.REJECTED) in decided:
        return tuple(flag for flag in flags if flag.kind is not FlagKind.CONCERN)
    return flags


def concerns(state: ProjectState) -> list[int]:
    flagged = sorted(state.snapshot.flags) if state.snapshot else ()
    return [key for key in flagged if any(flag.kind is FlagKind.CONCERN for flag in standing_flags(state, key))]


def unread_concerns(state: ProjectState) -> list[int]:
    """A grade from before the scoring is no proof of reading: it may have been imported, or be a zero for lateness."""

    def is_overridden(key: int) -> bool:
        return any((grade := state.grades.get((key, on))) and grade.origin is Origin.OVERRIDE for on in state.criteria)

    return [key for key in concerns(state) if key not in state.reviews and not is_overridden(key)]
