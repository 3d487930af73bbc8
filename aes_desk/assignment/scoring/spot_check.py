"""Grading a few random machine-scored essays blind, to measure agreement directly."""

import math
import random
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from statistics import NormalDist

from aes_desk.assignment.session import Operations
from aes_desk.storage.state import Cell, ProjectState, SpotCheck, in_use, kept_criteria, penalised, without
from aes_desk.support.errors import ScoringError
from aes_desk.support.messages import counted
from aes_desk.values.results import Estimate

_Z_80 = NormalDist().inv_cdf(0.9)
_TOLERANCE = 1e-9


@dataclass(frozen=True)
class Agreement:
    essays: int
    exact: Estimate
    adjacent: Estimate
    """The share within one level."""
    sentence: str
    pairs: tuple[tuple[int, float, float], ...]
    """Each essay with the teacher's grade and the machine's score."""


class SpotChecks(Operations):
    """`among` narrows each operation to some essays, such as a section's."""

    def start(self, count: int = 5, among: Collection[int] | None = None) -> list[int]:
        """Draw essays that the teacher has not graded, accepted or opened; a check in progress just goes on."""
        state = self._state
        if pending := self.pending(among):
            return pending
        scores = state.snapshot.scores if state.snapshot else {}
        kept = kept_criteria(state)
        seen = {essay for essay, on in (*state.grades, *state.spot_checks) if on not in kept} | {
            *state.reviews,
            *state.opened,
        }
        unseen = sorted({cell[0] for cell in scores if _is_among(cell, among)} - seen)
        if not unseen:
            raise ScoringError("A spot check needs machine-scored essays that you have not graded or opened.")
        cells = [
            (essay, key) for essay in random.sample(unseen, min(count, len(unseen))) for key in in_use(state.criteria)
        ]
        checks = {**state.spot_checks} | {cell: SpotCheck(scores[cell]) for cell in cells if cell in scores}
        self._session.act("Start spot check", replace(state, spot_checks=checks))
        return self.pending(among)

    def pending(self, among: Collection[int] | None = None) -> list[int]:
        state = self._state
        waiting = (cell for cell, check in state.spot_checks.items() if check.teacher is None)
        return sorted({cell[0] for cell in waiting if cell not in state.grades and _is_among(cell, among)})

    def withdraw(self, key: int) -> None:
        """For an essay that the teacher is shown beside its machine score. No undo can make it unseen again."""
        now = datetime.now(UTC)

        def seen(state: ProjectState) -> ProjectState:
            if key not in state.essays:
                return state
            return replace(state, opened={key: now, **state.opened}, spot_checks=withdrawn(state.spot_checks, key))

        if key not in self._state.opened:
            self._session.amend(seen)

    def stop(self, among: Collection[int] | None = None) -> None:
        checks = self._state.spot_checks
        done = without(checks, lambda cell: checks[cell].teacher is None and _is_among(cell, among))
        self._session.act("Stop spot check", replace(self._state, spot_checks=done))

    def result(self, criterion: int = 0, among: Collection[int] | None = None) -> Agreement | None:
        """Over every spot check so far. A grade changed after the machine's score was shown counts as first given."""
        key, penalties = self._criterion_key(criterion), penalised(self._state.grades)
        done = [
            (essay, check.teacher, check.machine)
            for (essay, on), check in self._state.spot_checks.items()
            if on == key and check.teacher is not None and essay not in penalties and _is_among((essay, on), among)
        ]
        if not done:
            return None
        scale = self._state.criteria[key].criterion.scale
        gaps = [machine.score - teacher for _, teacher, machine in done]
        exact, adjacent = (sum(abs(gap) <= distance + _TOLERANCE for gap in gaps) for distance in (0, scale.step))
        same, near = (share_with_interval(hits, len(done)) for hits in (exact, adjacent))
        told, how = (same, "the same as yours") if scale.is_coarse else (near, "within one level")
        also = "" if scale.is_coarse else f", and came within one level on {adjacent} of {len(done)}"
        sentence = (
            f"The machine matched your blind grade on {exact} of {counted(len(done), 'essay')}{also}. "
            f"Of the scores that you had not looked at, that suggests {told.low:.0%} to {told.high:.0%} are {how}."
        )
        return Agreement(
            essays=len(done),
            exact=same,
            adjacent=near,
            sentence=sentence,
            pairs=tuple((essay, teacher, machine.score) for essay, teacher, machine in done),
        )


def _is_among(cell: Cell, essays: Collection[int] | None) -> bool:
    return essays is None or cell[0] in essays


def withdrawn(checks: Mapping[Cell, SpotCheck], essay: int) -> Mapping[Cell, SpotCheck]:
    """The checks less those that wait for an essay which can no longer be graded blind."""
    return without(checks, lambda cell: cell[0] == essay and checks[cell].teacher is None)


def share_with_interval(hits: int, count: int) -> Estimate:
    """A proportion with Wilson's 80% score interval, which stays honest at 0 of 5 and 5 of 5."""
    share, pull = hits / count, _Z_80**2 / count
    centre = (share + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull)
    return Estimate(share, max(0.0, min(share, centre - reach)), min(1.0, max(share, centre + reach)))
