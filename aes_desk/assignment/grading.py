"""Giving grades, and choosing which essay comes next."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from aes_desk.assignment.penalties import with_penalty
from aes_desk.assignment.scoring.spot_check import withdrawn
from aes_desk.assignment.session import Operations, Session
from aes_desk.storage.state import (
    Cell,
    Grade,
    Origin,
    ProjectState,
    cached_by,
    in_use,
    next_turn,
    on_paper,
    penalty_of,
    without,
)
from aes_desk.support.errors import InputError
from aes_desk.text.tokens import grading_order
from aes_desk.values.score_sheet import Penalty

_PENALTY_STEPS = {Penalty.LOWERED: "Mark as a penalty", Penalty.ZERO: "Give a zero", Penalty.MISSING: "Mark as missing"}


@cached_by(lambda state: (state.essays,))
def _in_order(state: ProjectState) -> list[int]:
    essays, keys = state.essays, list(state.essays)
    shuffled = (keys[at] for at in grading_order([essay.text for essay in essays.values()]))
    # Grades on paper teach the machine nothing, so they can wait until it has learnt.
    return sorted(shuffled, key=lambda key: bool(essays[key].pages))


class Grading(Operations):
    def grade(self, key: int, value: float, criterion: int = 0, blind: bool = False) -> None:
        """Give or change a grade, which overrides the machine's score. Only a `blind` one settles a spot check."""
        state, cell = self._state, (key, self._criterion_key(criterion))
        state = with_penalty(state, [key], None) if self.off_scale(key) else state
        scale = state.criteria[cell[1]].criterion.scale
        if not scale.holds(value):
            raise InputError(f"{value:g} is not on the scale {scale}.")
        value, old = scale.snap(value), state.grades.get(cell)
        if old and old.value == value:
            self._session.act("Grade", state, key)
            return
        checks, origin = state.spot_checks, Origin.GRADED
        if blind and cell in checks and checks[cell].teacher is None:
            checks, origin = {**checks, cell: replace(checks[cell], teacher=value)}, Origin.SPOT_CHECK
        elif not old and state.snapshot and cell in state.snapshot.scores:
            origin = Origin.OVERRIDE
        checks = checks if blind else withdrawn(checks, key)
        # The rest of a rubric is part of the same penalty. With one criterion, a new grade ends it.
        if any(each.origin is Origin.PENALTY for at, each in self._given(key).items() if at != cell):
            origin = Origin.PENALTY
        grades = {**state.grades, cell: Grade(value, origin, old.turn if old else next_turn(state.grades))}
        skips = without(state.skips, key.__eq__)
        self._session.act("Grade", replace(state, grades=grades, spot_checks=checks, skips=skips), key)

    def grade_group(self, keys: Sequence[int], value: float, criterion: int = 0) -> None:
        """One undo step. The grades share a turn, by which the scorer knows them for one judgement."""
        scratch, on, turn = Session(self._state), self._criterion_key(criterion), next_turn(self._state.grades)
        for key in keys:
            Grading(scratch).grade(key, value, criterion)
        state, new = scratch.state, scratch.state.grades.keys() - self._state.grades.keys()
        together = {(key, on): replace(state.grades[key, on], turn=turn) for key in keys if (key, on) in new}
        grades = {**state.grades, **together}
        self._session.act("Grade" if len(keys) == 1 else "Grade a group", replace(state, grades=grades), keys[0])

    def penalise(self, key: int, penalty: Penalty | None) -> None:
        """Say that an essay's grade is for something other than the writing, or with None that it is not."""
        if penalty is Penalty.LOWERED and not any(grade.turn for grade in self._given(key).values()):
            raise InputError("Give the grade first, then mark it as a penalty.")
        if penalty is not self.penalty(key):
            label = _PENALTY_STEPS[penalty] if penalty else "Lift a penalty"
            self._session.act(label, with_penalty(self._state, [key], penalty), key)

    def penalty(self, key: int) -> Penalty | None:
        return penalty_of(self._state, key)

    def off_scale(self, key: int) -> str:
        """A zero or "Missing", which stands in place of all the essay's grades."""
        return penalty.shown if (penalty := self.penalty(key)) else ""

    def clear(self, key: int, criterion: int = 0) -> None:
        if self.off_scale(key):
            self.penalise(key, None)
            return
        grades = without(self._state.grades, (key, self._criterion_key(criterion)).__eq__)
        self._session.act("Clear grade", replace(self._state, grades=grades), key)

    def skip(self, key: int) -> None:
        """Put an essay behind all the others. A graded one has nothing to come back for."""
        state = self._state
        if not self.is_graded(key):
            skips = {**state.skips, key: max(state.skips.values(), default=0) + 1}
            self._session.act("Skip", replace(state, skips=skips), key)

    def is_skipped(self, key: int) -> bool:
        return key in self._state.skips

    def grades(self, key: int) -> tuple[float | None, ...]:
        grades = (self._state.grades.get((key, criterion)) for criterion in in_use(self._state.criteria))
        return tuple(grade.value if grade and not grade.origin.off_scale else None for grade in grades)

    def is_graded(self, key: int) -> bool:
        """Whether the essay has a grade on every criterion."""
        return all((key, on) in self._state.grades for on in in_use(self._state.criteria))

    def graded(self, criterion: int | None = None) -> set[int]:
        """The essays that have a grade on this criterion, or on all of them."""
        rubric = in_use(self._state.criteria).keys() if criterion is None else {self._criterion_key(criterion)}
        counts = Counter(essay for essay, on in self._state.grades if on in rubric)
        return {essay for essay, count in counts.items() if count == len(rubric)}

    def count(self, criterion: int | None = None) -> int:
        return len(self.graded(criterion))

    def next_criterion(self, key: int) -> int | None:
        grades = self.grades(key)
        return None if self.is_graded(key) else grades.index(None)

    def order(self) -> list[int]:
        """Every essay, in an order that leaves the estimates unbiased."""
        return list(_in_order(self._state))

    def next_essay(
        self, after: int | None = None, among: Collection[int] | None = None, criterion: int | None = None
    ) -> int | None:
        """The first essay in order that still needs a grade, other than `after`; skipped ones come last."""
        done, skips = self.graded(criterion) | {after}, self._state.skips
        waiting = [key for key in self.order() if key not in done and (among is None or key in among)]
        # A teacher who has begun on the paper goes on with it.
        paper = on_paper(self._state)
        first = paper if after in paper else set()
        return min(waiting, key=lambda key: (skips.get(key, 0), key not in first), default=None)

    def examples(self, criterion: int = 0, besides: int | None = None) -> dict[float, int]:
        """For each level in use, from low to high, the graded essay of middle length."""
        state, by_level = self._state, dict[float, list[int]]()
        wanted = self._criterion_key(criterion)
        for (essay, on), grade in state.grades.items():
            if on == wanted and essay != besides and state.essays[essay].text and not grade.origin.penalty:
                by_level.setdefault(grade.value, []).append(essay)
        return {
            level: sorted(keys, key=lambda key: len(state.essays[key].text))[len(keys) // 2]
            for level, keys in sorted(by_level.items())
        }

    def _given(self, key: int) -> dict[Cell, Grade]:
        grades = self._state.grades
        return {(key, on): grades[key, on] for on in self._state.criteria if (key, on) in grades}
