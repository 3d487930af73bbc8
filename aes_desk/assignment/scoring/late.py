"""Scoring some essays alone, so that no score already given moves."""

from dataclasses import replace

from aes_desk.storage.state import ProjectState, Snapshot, without
from aes_desk.values.results import FlagKind


def uncovered(state: ProjectState, snapshot: Snapshot) -> list[int]:
    """The essays of which the snapshot says nothing, or only that they are none, which the teacher has since denied."""
    scored = {essay for essay, _ in snapshot.scores}

    def is_unscorable(key: int) -> bool:
        kinds = {flag.kind for flag in snapshot.flags.get(key, ())}
        return bool(kinds) and not (state.essays[key].confirmed and FlagKind.NOT_AN_ESSAY in kinds)

    return [key for key in state.essays if key not in scored and not is_unscorable(key)]


def merged(state: ProjectState, new: Snapshot, only: set[int]) -> Snapshot:
    """The stored snapshot with the new one's word on some essays. The rest is as much out of date as it was."""
    old = state.snapshot or replace(new, scores={}, flags={}, encoders={})
    scores = {
        **without(old.scores, lambda cell: cell[0] in only),
        **without(new.scores, lambda cell: cell[0] not in only),
    }
    flags = {**without(old.flags, only.__contains__), **without(new.flags, lambda key: key not in only)}
    encoders = {**without(old.encoders, only.__contains__), **without(new.encoders, lambda key: key not in only)}
    dated = new if only >= {essay for essay, _ in scores} else old
    result = replace(dated, scores=scores, flags=flags, encoders=encoders)
    is_whole = set(uncovered(state, result)) <= set(uncovered(state, new))
    return replace(result, versions=replace(result.versions, essays=new.versions.essays if is_whole else "partial"))
