"""What follows from a change: which texts are no essays, which rows lose their subject, and which inputs are new."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import fields, replace

from aes_desk.analysis.not_essays import not_essays
from aes_desk.assignment.penalties import covered
from aes_desk.languages.known import aspects_of
from aes_desk.storage.state import (
    OF_ESSAYS,
    Cell,
    Grade,
    InputVersions,
    ProjectState,
    Snapshot,
    cached_by,
    in_use,
    kept_criteria,
    off_scale,
    on_paper,
    penalised,
    penalty_of,
    set_aside_decisions,
    successors,
    without,
)
from aes_desk.text.quiz import is_blank
from aes_desk.values.concerns import Concern, distinct
from aes_desk.values.essays import prompt_of
from aes_desk.values.marks import MarkStatus


@cached_by(lambda state: (state.essays, replace(state.setup.task, key_points=(), sums_points=False)))
def not_essays_of(state: ProjectState) -> Mapping[int, str]:
    """The cause for each, by key."""
    keys, by_index = list(state.essays), not_essays(prompt_of(state.essays.values(), state.setup.task))
    return {keys[index]: cause for index, cause in by_index.items()}


def gets_feedback(state: ProjectState, key: int) -> bool:
    """What is no essay, has a zero or counts as missing is neither praised nor retaught."""
    penalty = penalty_of(state, key)
    return key not in not_essays_of(state) and not (penalty and penalty.shown)


def settled(old: ProjectState, new: ProjectState) -> ProjectState:
    if new.essays is not old.essays and (gone := old.essays.keys() - new.essays.keys()):
        new = _without_essays(_following(new, successors(old, new)), gone)
    if old.essays and not new.essays and new.setup.language:
        new = replace(new, setup=replace(new.setup, language=""))
    if new.criteria is not old.criteria:
        new = replace(new, grades=covered(new.grades, new.criteria, off_scale(new.grades)))
    if new.criteria is not old.criteria or new.snapshot is not old.snapshot:
        new = _without_void_scores(old, new)
    if new.essays is not old.essays or new.setup != old.setup:
        new = _without_scores_of_not_essays(new)
    if new.finished and (new.grades is not old.grades or new.snapshot is not old.snapshot):
        # "Mark as exported" spoke of the scores as they then were.
        new = replace(new, finished=without(new.finished, lambda key: _scores(old, key) != _scores(new, key)))
    return replace(with_concerns(new), versions=_renewed(old, new))


def with_concerns(state: ProjectState, found: Iterable[Concern] = ()) -> ProjectState:
    """`state` with those of `found` that it lacks, and each concern beside its writer's present essay.

    One whose text has left the project stays only until it has been read.
    """
    if not (concerns := (*state.concerns, *found)):
        return state
    # A new text has a new key, but the same id and name.
    keys = {(essay.id, essay.name): key for key, essay in state.essays.items()}

    def placed(concern: Concern) -> Concern:
        key = concern.essay if concern.essay in state.essays else keys.get((concern.id, concern.name))
        writer = concern if key is None else state.essays[key]
        return replace(concern, essay=key, id=writer.id, name=writer.name)

    held: set[tuple[int | None, str]] = {(key, essay.text) for key, essay in state.essays.items()}
    held |= {(key, draft.text) for (key, _), draft in state.drafts.items()}
    kept = tuple(each for each in distinct(map(placed, concerns)) if each.is_unread or (each.essay, each.text) in held)
    return state if kept == state.concerns else replace(state, concerns=kept)


def snapshot_without(snapshot: Snapshot, essays: set[int]) -> Snapshot:
    flags = {
        essay: tuple(replace(flag, other_essay=None) if flag.other_essay in essays else flag for flag in flags)
        for essay, flags in snapshot.flags.items()
        if essay not in essays
    }
    scores = without(snapshot.scores, lambda cell: cell[0] in essays)
    return replace(snapshot, scores=scores, flags=flags, encoders=without(snapshot.encoders, essays.__contains__))


def without_scores(state: ProjectState, essays: set[int]) -> ProjectState:
    """As if these essays had come after the scoring."""
    return replace(
        state,
        snapshot=state.snapshot and snapshot_without(state.snapshot, essays),
        reviews=without(state.reviews, lambda essay: essay in essays),
        spot_checks=without(state.spot_checks, lambda cell: cell[0] in essays),
    )


def _scores(state: ProjectState, key: int) -> list[float | None]:
    machine = state.snapshot.scores if state.snapshot else {}
    cells = [(key, criterion) for criterion in sorted(in_use(state.criteria))]
    return [state.grades[c].value if c in state.grades else machine[c].score if c in machine else None for c in cells]


def _following(state: ProjectState, later: Mapping[int, int]) -> ProjectState:
    """An essay's record goes on under its new text's key."""
    if not later:
        return state
    reasons = {(later.get(key, key), stamp): text for (key, stamp), text in state.reasons.items()}
    markings = {
        (later.get(key, key), code): replace(each, of_earlier_text=True, is_settled=False) if key in later else each
        for (key, code), each in state.second_markings.items()
    }
    return replace(state, reasons=reasons, second_markings=markings)


def _without_essays(state: ProjectState, gone: set[int]) -> ProjectState:
    def names_one(key: int | tuple) -> bool:
        return (key[0] if isinstance(key, tuple) else key) in gone

    names = [field.name for field in fields(state) if field.metadata == OF_ESSAYS]
    kept: dict = {name: without(getattr(state, name), names_one) for name in names}
    snapshot = snapshot_without(state.snapshot, gone) if state.snapshot and state.essays else None
    return replace(state, snapshot=snapshot, **kept)


def _without_scores_of_not_essays(state: ProjectState) -> ProjectState:
    """The task, or late work, can show that a text which was scored is only the template."""
    if not (state.snapshot and (void := not_essays_of(state).keys() & {essay for essay, _ in state.snapshot.scores})):
        return state
    return without_scores(state, void)


def _without_void_scores(old: ProjectState, new: ProjectState) -> ProjectState:
    """Those on an old scale, and on a criterion that the teacher has kept, so that no total can hold one."""
    now = in_use(new.criteria)
    void = {key for key, was in in_use(old.criteria).items() if key not in now or now[key].scale != was.scale}
    if new.snapshot:
        void |= kept_criteria(new) & {on for _, on in new.snapshot.scores}
    if not (void and new.snapshot):
        return new
    scores = without(new.snapshot.scores, lambda cell: cell[1] in void)
    return replace(
        new,
        snapshot=replace(new.snapshot, scores=scores) if scores else None,
        spot_checks=without(new.spot_checks, lambda cell: cell[1] in void),
        reviews=new.reviews if scores else {},
    )


def _renewed(old: ProjectState, new: ProjectState) -> InputVersions:
    def version(name: str, same: bool) -> str:
        return str(getattr(old.versions, name)) if same else secrets.token_hex(8)

    # Tuples compare their items by identity first, which spares comparing what an action did not touch.
    same_grades = (_teaching(old), old.corrections) == (_teaching(new), new.corrections)
    return InputVersions(
        essays=version("essays", old.essays is new.essays or _unsigned(old, old) == _unsigned(new, old)),
        grades=version("grades", same_grades and same_counting(old, new)),
        setup=version("setup", _scoring_setup(old) == _scoring_setup(new)),
    )


def _teaching(state: ProjectState) -> Mapping[Cell, Grade]:
    """No score is moved by a penalty, or by the grade of a kept criterion or of work on paper."""
    kept, ignored = kept_criteria(state), penalised(state.grades) | on_paper(state)
    return without(state.grades, lambda cell: cell[1] in kept or cell[0] in ignored)


def same_counting(old: ProjectState, new: ProjectState) -> bool:
    """Whether the teacher has counted the same set-aside passages."""

    def counted(state: ProjectState) -> set:
        decided = set_aside_decisions(state).items()
        return {(key, mark) for key, marks in decided for mark in marks if mark.status is MarkStatus.REJECTED}

    return old.marks is new.marks or counted(old) == counted(new)


def _unsigned(state: ProjectState, old: ProjectState) -> dict:
    """Correcting whose an essay is does not put the scores out of date, nor does listing a student's as missing."""
    missing = {key for key in off_scale(state.grades).keys() - old.essays.keys() if is_blank(state.essays[key].text)}
    blank = {"id": "", "name": "", "has_own_id": True}
    return {key: vars(essay) | blank for key, essay in state.essays.items() if key not in missing and not essay.pages}


def _scoring_setup(state: ProjectState) -> tuple:
    """Weights and the order of criteria change no score, nor do descriptors that leave the evidence as it was."""
    rubric = {
        key: (each.name, each.scale, aspects_of(each), each.is_kept) for key, each in in_use(state.criteria).items()
    }
    return (state.setup, rubric, state.sources)
