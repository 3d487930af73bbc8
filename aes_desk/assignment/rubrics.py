"""Edits of scales and criteria. None of them loses a grade."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from aes_desk.assignment.session import Operations
from aes_desk.storage.state import Cell, Grade, Origin, ProjectState, StoredCriterion, in_use
from aes_desk.support.errors import MAX_CRITERIA, InputError, LimitError
from aes_desk.support.messages import counted, listed, quoted
from aes_desk.values.essays import Draft
from aes_desk.values.rubric import OVERALL, Criterion
from aes_desk.values.scales import Scale


class GradesOffScale(InputError):
    """A new scale has no level for some grades. The caller may ask for them to be converted."""


class Rubric(Operations):
    @property
    def criteria(self) -> tuple[Criterion, ...]:
        return tuple(in_use(self._state.criteria).values())

    @property
    def known_scale(self) -> Scale | None:
        """None while it is only the one that every project starts with, which an import may replace."""
        state, scale = self._state, self.criteria[0].scale
        earlier = (in_use(source.criteria).values() for source in state.sources.values() if source.project)
        inherited = any(criterion.scale == scale for rubric in earlier for criterion in rubric)
        return scale if state.essays or inherited or state.criteria != ProjectState().criteria else None

    def scale_named(self, name: str) -> Scale | None:
        """For a column of grades, whose own guessed scale must not replace its criterion's."""
        return next((each.scale for each in self.criteria if _plain(each.name) == _plain(name)), None)

    def keep(self, names: Collection[str]) -> None:
        """Leave these criteria to the teacher, besides any that already are."""
        rubric, keys = in_use(self._state.criteria), {name: key_named(self._state.criteria, name) for name in names}
        if unknown := [name for name, key in keys.items() if key not in rubric]:
            known = ", ".join(quoted(criterion.name) for criterion in self.criteria)
            raise InputError(f"There is no criterion {listed(unknown)} to keep. The rubric has {known}.")
        kept = (replace(each, is_kept=True) if key in keys.values() else each for key, each in rubric.items())
        self.edit(list(enumerate(kept)))

    def succeeding(self, criteria: Sequence[Criterion]) -> list[tuple[int | None, Criterion]]:
        """Rows for `edit`. A lone grade carries on from a lone grade; otherwise `edit` goes by name."""
        is_lone = len(criteria) == len(self.criteria) == 1
        return [(0 if is_lone else None, criterion) for criterion in criteria]

    def grades_left_by(self, criteria: Sequence[Criterion]) -> str:
        """A warning, if a change to these criteria would leave grades out."""
        state, names = self._state, {_plain(criterion.name) for criterion in criteria}
        gone = {key: old.name for key, old in in_use(state.criteria).items() if _plain(old.name) not in names}
        graded = [on for (_, on), grade in state.grades.items() if on in gone and grade.turn]
        if not graded or len(criteria) == len(self.criteria) == 1:
            return ""
        return (
            f"Your {counted(len(graded), 'grade')} for {listed(gone[on] for on in dict.fromkeys(graded))} will not "
            "count under this rubric. Nothing is deleted: a criterion of the same name brings its grades back."
        )

    def edit(self, rows: Sequence[tuple[int | None, Criterion]], convert: bool = False) -> None:
        """Set the whole rubric. Each row has the criterion's present index, or None if it is new.

        Grades keep their written form on a new scale. With `convert`, they move in proportion instead.
        """
        _check([criterion for _, criterion in rows])
        state = self._state
        present, last_key, grades = list(in_use(state.criteria)), state.last_key, state.grades
        criteria = {key: replace(stored, position=None) for key, stored in state.criteria.items()}
        continued = {present[index] for index, _ in rows if index is not None}
        spare = {key: stored for key, stored in criteria.items() if key not in continued}
        for position, (index, criterion) in enumerate(rows):
            key = key_named(spare, criterion.name) if index is None else present[index]
            if key is None:
                key = last_key = last_key + 1
            else:
                grades = _rescaled(grades, key, criteria[key].criterion, criterion.scale, convert)
            criteria[key] = StoredCriterion(replace(criterion, name=criterion.name.strip()), position)
        names = {old.name: criteria[key].criterion.name for key, old in in_use(state.criteria).items()}
        drafts = {place: renamed(draft, names) for place, draft in state.drafts.items()}
        state = state if drafts == state.drafts else replace(state, drafts=drafts)
        self._session.act("Change rubric", replace(state, criteria=criteria, grades=grades, last_key=last_key))


def awaited(name: str, count: int) -> str:
    return f"{quoted(name)} is yours to grade. Until you do, {counted(count, 'essay')} will have no total."


def key_named(criteria: Mapping[int, StoredCriterion], name: str) -> int | None:
    """A criterion in use comes before one that was taken out."""
    named = [key for key, stored in criteria.items() if _plain(stored.criterion.name) == _plain(name)]
    return min(named, key=lambda key: (criteria[key].position is None, -key), default=None)


def source_keys(source: Mapping[int, StoredCriterion], name: str) -> list[int]:
    """What a criterion learns from: the source's of the same name, else its overall score, else all its criteria."""
    rubric = in_use(source)
    for key in (key_named(source, name), key_named(source, OVERALL)):
        if key is not None and key in rubric:
            return [key]
    return list(rubric)


def on_scale(criterion: Criterion, scale: Scale) -> Criterion:
    same_levels = len(scale.levels) == len(criterion.descriptions)
    return replace(criterion, scale=scale, descriptions=criterion.descriptions if same_levels else ())


def share_of(scale: Scale, value: float) -> float:
    """How far up the scale a grade lies, from 0 to 1."""
    return (value - scale.low) / (scale.high - scale.low)


def renamed(draft: Draft, names: Mapping[str, str]) -> Draft:
    """An earlier draft's grades find their criteria by name."""
    rubric = tuple(replace(each, name=names.get(each.name, each.name)) for each in draft.rubric)
    grades = tuple(replace(each, criterion=names.get(each.criterion, each.criterion)) for each in draft.grades)
    return replace(draft, rubric=rubric, grades=grades) if len({each.name for each in rubric}) == len(rubric) else draft


def _plain(name: str) -> str:
    return " ".join(name.replace("_", " ").casefold().split()).removeprefix("trait ")


def _check(criteria: Sequence[Criterion]) -> None:
    if not criteria:
        raise InputError("A rubric needs at least one criterion. Add one.")
    if len(criteria) > MAX_CRITERIA:
        raise LimitError(f"A rubric can have at most {MAX_CRITERIA} criteria. Remove some.")
    names = Counter(_plain(criterion.name) for criterion in criteria)
    for criterion in criteria:
        if not criterion.name.strip():
            raise InputError("A criterion has no name. Give it one.")
        if names[_plain(criterion.name)] > 1:
            raise InputError(f"Two criteria are called “{criterion.name}”. Give each its own name.")
        if not (math.isfinite(criterion.weight) and criterion.weight >= 0):
            raise InputError(f"The weight of “{criterion.name}” must be a number, 0 or more.")
        if len(criterion.descriptions) not in (0, len(criterion.scale.levels)):
            raise InputError(f"“{criterion.name}” needs one description for each level of its scale, or none.")
    if all(criterion.is_kept for criterion in criteria):
        raise InputError("With every criterion kept for you, the machine would have nothing to score. Leave it one.")
    if not any(criterion.weight for criterion in criteria):
        raise InputError("Every weight is 0, so there would be no total. Give at least one criterion a weight.")


def _rescaled(
    grades: Mapping[Cell, Grade], key: int, old: Criterion, scale: Scale, convert: bool
) -> Mapping[Cell, Grade]:
    own = {cell: grade for cell, grade in grades.items() if cell[1] == key and grade.turn}
    if scale == old.scale or not own:
        return grades
    levels: dict[float, float] = {}
    for value in {grade.value for grade in own.values()}:
        try:
            moved = scale.low + share_of(old.scale, value) * (scale.high - scale.low)
            levels[value] = scale.snap(moved) if convert else scale.read(old.scale.format(value))
        except InputError:
            continue
    if misfits := [grade.value for grade in own.values() if grade.value not in levels]:
        raise GradesOffScale(
            f"The scale {scale} has no level for {counted(len(misfits), 'grade')} on “{old.name}”, "
            f"such as {old.scale.format(misfits[0])}. Choose a scale that holds them, or convert the grades."
        )
    return {**grades} | {
        cell: Grade(
            levels[grade.value],
            Origin.CONVERTED if convert and not grade.origin.penalty else grade.origin,
            grade.turn,
        )
        for cell, grade in own.items()
    }
