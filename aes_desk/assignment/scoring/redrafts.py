"""Scoring a class in which some essays are redrafts.

A redraft's score is its earlier grade plus the change that is expected. The other essays go to the class model as
ever, which also learns from the redrafts whose earlier drafts the teacher graded.
"""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from itertools import count
from math import sqrt
from statistics import fmean
from typing import TYPE_CHECKING

from aes_desk.assignment.scoring.analysis import Analysis, ClassModels
from aes_desk.assignment.scoring.starts import EarlierGrade, earlier_grades, falls, start_of
from aes_desk.scoring.agreement.advice import cautioned, missing_grades
from aes_desk.scoring.interface import GradeSet
from aes_desk.storage.state import Grade, Origin, ProjectState, Snapshot, next_turn, penalised, question_of
from aes_desk.support.messages import Progress, counted, silent
from aes_desk.values.results import Advice, Assessment, Explanation, Flag, FlagKind, Surprise

if TYPE_CHECKING:
    from aes_desk.scoring.fitted import Fitted
    from aes_desk.scoring.redrafts.change import Change
    from aes_desk.scoring.redrafts.revision import Revision

_REWRITTEN = Flag(FlagKind.UNUSUAL, "Its score starts from the earlier draft’s, but little of that draft is left.")


def analysis_of(state: ProjectState, models: ClassModels) -> Analysis:
    return (RedraftAnalysis if state.drafts else Analysis)(state, models)


class RedraftAnalysis(Analysis):
    def score(self, progress: Progress) -> Snapshot:
        change, afresh = self._everything
        snapshot = afresh.score(progress)
        own = {(self._keys[at], self._rubric[on][0]): change.machine_score(at, on) for at, on in self._starts}
        scores, flags = {**snapshot.scores, **own}, dict(snapshot.flags)
        rewritten = {self._keys[at] for (at, _), (_, revision) in self._starts.items() if revision.is_rewritten}
        flags |= {key: (*flags.get(key, ()), _REWRITTEN) for key in rewritten}
        flags |= {key: (flag, *flags.get(key, ())) for key, flag in falls(self.state, scores)}
        return replace(snapshot, scores=scores, flags=flags)

    def assess(self, grade_set: GradeSet, progress: Progress) -> Assessment:
        return self._checked(grade_set, progress)[0]

    def explain(self, essay: int, criterion: int) -> Explanation:
        (change, afresh), cell = self._everything, (self._indices[essay], criterion)
        found, on = afresh.explain(essay, criterion), self._rubric[criterion]
        if cell not in self._starts:
            return found
        grade, revision = self._starts[cell]
        expected, level = float(change.expected[cell]), float(change.levels[cell])
        parts = {"The usual change after revising": expected - grade.value} if revision.amount else {}
        if on[1].scale.snap(expected) != level:
            parts, expected = parts | {"Rounding, to keep the total right": level - expected}, level
        start = f"{'Your grade' if grade.by_teacher else 'The machine’s score'} of draft {grade.draft}"
        return replace(found, prediction=expected, typical=grade.value, contributions=parts, start=start)

    def surprises(self, criterion: int) -> list[Surprise]:
        if not any(on == criterion for _, on in self._starts):
            return super().surprises(criterion)
        _, fitted, keys = self._checked(self.grade_set(criterion), silent)
        return [replace(found, essay=keys[found.essay]) for found in fitted.surprises()] if fitted else []

    @cached_property
    def _starts(self) -> dict[tuple[int, int], tuple[EarlierGrade, "Revision"]]:
        """By the indices of the essay and the criterion. One word can turn a short answer or a key point round."""
        found, task = {}, self.state.setup.task
        earlier = {at: earlier_grades(self.state, key) for at, key in enumerate(self._keys)}
        for index, (on, criterion) in enumerate(self._rubric):
            analysis = self._models[question_of(self.state, on)].analysis
            is_summed = task.sums_points and task.key_points and self.grade_set(index).trait.is_of_content
            may_change = not (self.state.setup.questions or analysis.is_brief or is_summed)
            for at, essay in enumerate(() if criterion.is_kept else analysis.essays):
                if start := start_of(essay, earlier[at].get(on, []), criterion.scale, may_change):
                    found[at, index] = start
        return found

    @cached_property
    def _everything(self) -> tuple["Change", Analysis]:
        return self._fit(())

    def _fit(self, withheld: Collection[int]) -> tuple["Change", Analysis]:
        """The model of change, and the class with the teacher's earlier grades carried forward by it."""
        import numpy as np

        from aes_desk.scoring.redrafts.change import Change, Redrafts

        grades = {cell: grade for cell, grade in self.state.grades.items() if cell[0] not in withheld}
        penalties, turns = penalised(self.state.grades), count(next_turn(grades))
        table = np.full((4, len(self._keys), len(self._rubric)), np.nan)
        for (at, on), (earlier, revision) in self._starts.items():
            given = None if self._keys[at] in penalties else grades.get((self._keys[at], self._rubric[on][0]))
            new = given.value if given else np.nan
            table[:, at, on] = earlier.value, earlier.by_teacher, revision.amount, new
        criteria = [criterion for _, criterion in self._rubric]
        change = Change(Redrafts(criteria, table[0], table[1] == 1, np.nan_to_num(table[2])), table[3])
        for (at, on), (earlier, _) in self._starts.items():
            if earlier.by_teacher:
                carried = Grade(float(change.levels[at, on]), Origin.CONVERTED, next(turns))
                grades.setdefault((self._keys[at], self._rubric[on][0]), carried)
        return change, Analysis(replace(self.state, grades=grades), self._models)

    def _checked(self, grade_set: GradeSet, progress: Progress) -> tuple[Assessment, "Fitted | None", list[int]]:
        """The figures for the scores that `score` would give with these grades, their fit, and its essays' keys."""
        from aes_desk.scoring.fitted import Fitted
        from aes_desk.scoring.redrafts.change import RedraftFit

        index = [criterion.name for _, criterion in self._rubric].index(grade_set.criterion)
        if not (started := {at: start for (at, on), (start, _) in self._starts.items() if on == index}):
            return super().assess(grade_set, progress), None, []
        withheld = {self._keys[at] for at in self.grade_set(index).grades if at not in grade_set.grades}
        change, afresh = self._fit(withheld) if withheld else self._everything
        carried = afresh.grade_set(index)
        plain, model = afresh.assess(carried, progress), self._model(grade_set)
        known = {at: (change.levels[at, index], change.error[at, index]) for at in started}
        rest = [at for at, essay in enumerate(model.analysis.essays) if essay.own and at not in started]
        if rest and not plain.can_score:
            return replace(plain, graded=len(grade_set.grades)), None, []
        if rest and (held_out := plain.held_out):
            error = sqrt(fmean((level - carried.grades[self._indices[key]]) ** 2 for key, level in held_out.items()))
            scores = model.score(carried, progress)
            known |= {at: (held_out.get(self._keys[at], each.score), error) for at in rest if (each := scores[at])}
        keys, places = [self._keys[at] for at in known], {at: place for place, at in enumerate(known)}
        earned = places.keys() - grade_set.penalties
        given = {places[at]: grade for at, grade in grade_set.grades.items() if at in earned}
        about = _described(list(started.values()))
        if needed := missing_grades(given.values()):
            waiting = Assessment(len(grade_set.grades), Advice.NEEDS_GRADES, f"{needed} {about}", can_score=True)
            return replace(waiting, rho_note=plain.rho_note if plain.rho is None else ""), None, []
        own = replace(grade_set, grades=given, penalties=frozenset())
        fitted = Fitted(RedraftFit(list(known.values()), own, plain), own)
        found = fitted.assessment(len(grade_set.penalties & places.keys()))
        found = replace(
            found,
            graded=len(grade_set.grades),
            sentence=f"{found.sentence} {about}",
            rho_note=plain.rho_note,
            held_out={keys[place]: level for place, level in (found.held_out or {}).items()},
        )
        return cautioned(found, plain.caution) if plain.caution else found, fitted, keys


def _described(starts: list[EarlierGrade]) -> str:
    own = sum(each.by_teacher for each in starts)
    counts = {"your grade": own, "the machine’s score": len(starts) - own}
    these = f"{counted(len(starts), 'redraft')} {'starts' if len(starts) == 1 else 'start'} from"
    if not all(counts.values()):
        return f"{these} {max(counts, key=counts.__getitem__)} of the earlier draft."
    return f"{these} the earlier draft: {' and '.join(f'{number:,} from {what}' for what, number in counts.items())}."
