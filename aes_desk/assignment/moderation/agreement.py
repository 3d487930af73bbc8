"""How well the teacher, a second marker and the machine agree. It needs numpy, so it is imported on use."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import stdtrit

from aes_desk.assignment.moderation.second_marker import Comparison, Grades
from aes_desk.assignment.scoring.spot_check import share_with_interval
from aes_desk.scoring.agreement.advice import FEWEST_GRADES
from aes_desk.scoring.agreement.metrics import bootstrap_qwk
from aes_desk.storage.state import ProjectState, Snapshot, in_use, without
from aes_desk.support.errors import ScoringError
from aes_desk.support.messages import counted
from aes_desk.values.results import Estimate
from aes_desk.values.rubric import Criterion, weighted_total

_MOST_FITS = 10
_TOLERANCE = 1e-9


def unseen_scores(state: ProjectState, score: Callable[[ProjectState], Snapshot]) -> dict[int, Grades]:
    """The machine's scores of the second-marked essays, each from a fit that had none of that essay's grades."""
    keys = sorted({key for (key, _), each in state.second_markings.items() if each.returned_at})
    graded = [key for key in keys if any((key, on) in state.grades for on in state.criteria)]
    folds = [graded[at::_MOST_FITS] for at in range(_MOST_FITS)] + [[key for key in keys if key not in graded]]
    found = {}
    for fold in filter(None, folds):
        # Answers that were graded as a group share a turn, and would give one another's grade away.
        turns = {(on, grade.turn) for (key, on), grade in state.grades.items() if key in fold}
        withheld = {cell for cell, grade in state.grades.items() if (cell[1], grade.turn) in turns}
        try:
            scores = score(replace(state, grades=without(state.grades, withheld.__contains__))).scores
        except ScoringError:
            continue
        for key in fold:
            found[key] = tuple(each.score if (each := scores.get((key, on))) else None for on in in_use(state.criteria))
    return found


@dataclass(frozen=True)
class PairAgreement:
    """Each interval is an 80% one."""

    pair: str
    essays: int
    exact: Estimate | None = None
    adjacent: Estimate | None = None
    qwk: Estimate | None = None
    difference: Estimate | None = None
    """How far the second of the pair lies above the first, on average."""


def agreements(
    comparisons: Sequence[Comparison], machine: Mapping[int, Grades], criteria: Sequence[Criterion], at: int | None
) -> list[PairAgreement]:
    """On the criterion at this index, or on the total. The machine's totals leave out what the teacher has kept."""
    every = list(range(len(criteria))) if at is None else [at]
    scored = [on for on in every if at is not None or not criteria[on].is_kept]

    def total(grades: Grades, places: Sequence[int]) -> float | None:
        given = [grade for on, grade in enumerate(grades) if on in places and grade is not None]
        if not given or len(given) < len(places):
            return None
        return weighted_total([criteria[on] for on in places], given) if at is None else given[0]

    def pair(name: str, first: Sequence[Grades], second: Sequence[Grades], places: Sequence[int]) -> PairAgreement:
        return _agreement(name, [total(each, places) for each in first], [total(each, places) for each in second], step)

    step = max(each.weight * each.scale.step for each in criteria) if at is None else criteria[at].scale.step
    teachers, theirs = [each.teachers for each in comparisons], [each.theirs for each in comparisons]
    scores = [() if each.marking.of_earlier_text else machine.get(each.essay, ()) for each in comparisons]
    return [
        pair("You and the second marker", teachers, theirs, every),
        pair("You and the machine", teachers, scores, scored),
        pair("Second marker and machine", theirs, scores, scored),
    ]


def _agreement(name: str, first: Sequence[float | None], second: Sequence[float | None], step: float) -> PairAgreement:
    if not (pairs := [pair for pair in zip(first, second, strict=True) if None not in pair]):
        return PairAgreement(name, 0)
    one, other = np.array(pairs, dtype=float).T
    gaps, count = other - one, len(pairs)
    exact, adjacent = (share_with_interval(int(np.sum(abs(gaps) <= most + _TOLERANCE)), count) for most in (0, step))
    if count < FEWEST_GRADES:
        return PairAgreement(name, count, exact, adjacent)
    mean, reach = float(gaps.mean()), float(stdtrit(count - 1, 0.9) * gaps.std(ddof=1) / np.sqrt(count))
    difference = Estimate(mean, mean - reach, mean + reach)
    return PairAgreement(name, count, exact, adjacent, bootstrap_qwk(one, other), difference)


def verdict(markers: PairAgreement, what: str = "grade") -> str:
    """Of the teacher and the second marker, in plain words."""
    if not (markers.exact and markers.adjacent):
        return "You had graded none of these essays when they came back, so the two of you cannot be compared."
    same, near = (round(share.value * markers.essays) for share in (markers.exact, markers.adjacent))
    essays = counted(markers.essays, "essay")
    sentence = f"You gave the same {what} on {same} of {essays}, and were within one level on {near}."
    if (difference := markers.difference) is None:
        return f"{sentence} That is too few to say more."
    if difference.low <= 0 <= difference.high:
        return f"{sentence} Neither of you is clearly stricter."
    return f"{sentence} The second marker seems {'more generous' if difference.value > 0 else 'stricter'} than you."
