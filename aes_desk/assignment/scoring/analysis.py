"""Puts a project's state to the scorer, and its answers back in terms of essay keys."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

from aes_desk.assignment.rubrics import share_of, source_keys
from aes_desk.assignment.scoring.concerns import found_in
from aes_desk.models.cache import Cache
from aes_desk.models.loading import NO_MODELS, Models, model_names
from aes_desk.scoring.interface import GradeSet, Options, SourceGrades
from aes_desk.storage.state import (
    Cell,
    ProjectState,
    Snapshot,
    StoredSource,
    class_prompt,
    in_use,
    penalised,
)
from aes_desk.support.errors import ScoringError
from aes_desk.support.messages import Progress, reported
from aes_desk.values.essays import Prompt, prompt_of
from aes_desk.values.results import Assessment, Explanation, MachineScore, ScoreParts, Surprise
from aes_desk.values.scales import Scale

if TYPE_CHECKING:
    from aes_desk.analysis.essay import EssayAnalysis
    from aes_desk.scoring.class_model import ClassModel

_ALL_CRITERIA = Scale(0, 100)
"""The scale of the mean that stands in for the overall score of a source that has only a rubric."""


@dataclass(frozen=True)
class ScoringInput:
    """What the slow analysis depends on. Grades are no part of it."""

    keys: tuple[int, ...]
    prompt: Prompt
    sources: tuple[Prompt, ...]
    method: str
    vectors: Path | None

    @classmethod
    def of(cls, state: ProjectState) -> "ScoringInput":
        sources = tuple(prompt_of(source.essays.values(), source.task) for source in teaching(state))
        return cls(tuple(state.essays), class_prompt(state), sources, state.setup.method, state.setup.vectors)

    def analyse(self, cache: Cache, progress: Progress, models: Models = NO_MODELS) -> "ClassModel":
        from aes_desk.scoring.class_model import ClassModel

        if not self.keys:
            raise ScoringError("There are no essays in the class yet. Import them first.")
        return ClassModel(self.prompt, self.sources, self.method, Options(self.vectors, cache, models), progress)


class Analysis:
    """One state with the model of its texts."""

    def __init__(self, state: ProjectState, model: "ClassModel") -> None:
        self.state, self._model = state, model
        self._rubric = list(in_use(state.criteria).items())
        self._keys = list(state.essays)
        self._indices = {key: index for index, key in enumerate(self._keys)}

    @property
    def criteria(self) -> range:
        return range(len(self._rubric))

    @property
    def essays(self) -> dict[int, "EssayAnalysis"]:
        return dict(zip(self._keys, self._model.analysis.essays, strict=True))

    def grade_set(self, criterion: int) -> GradeSet:
        key, graded_on = self._rubric[criterion]
        grades = {self._indices[essay]: grade.value for (essay, on), grade in self.state.grades.items() if on == key}
        sources = tuple(_source_grades(source, graded_on.name) for source in teaching(self.state))
        penalties = frozenset(self._indices[essay] for essay in penalised(self.state.grades))
        return GradeSet(graded_on.scale, grades, sources, graded_on.name, penalties)

    def assess(self, grade_set: GradeSet, progress: Progress) -> Assessment:
        assessment = self._model.assess(grade_set, progress)
        held_out = assessment.held_out and {self._keys[index]: level for index, level in assessment.held_out.items()}
        return replace(assessment, held_out=held_out)

    def score(self, progress: Progress) -> Snapshot:
        scores: dict[Cell, MachineScore] = {}
        views: list[ScoreParts | None] = []
        for index, (key, criterion) in enumerate(self._rubric):
            progress("Scoring", index, len(self._rubric))
            grade_set = self.grade_set(index)
            try:
                machine = self._model.score(grade_set, progress)
            except ScoringError as error:
                # What is graded in full needs no model, however few or alike its grades.
                if len(grade_set.grades) == len(self._keys):
                    continue
                raise ScoringError(f"{criterion.name}: {error}" if len(self._rubric) > 1 else str(error)) from error
            scores |= {(essay, key): score for essay, score in zip(self._keys, machine, strict=True) if score}
            # Criteria share their views of reading and length, but for level and spread.
            views = views or self._model.views(grade_set)
        rubric = dict(self._rubric)
        earned = {essay for essay, on in self.state.grades if on in rubric} - penalised(self.state.grades)
        graded = sorted(self._indices[essay] for essay in earned)
        flags = {
            essay: tuple(replace(flag, other_essay=self._key(flag.other_essay)) for flag in raised)
            for essay, raised in zip(self._keys, self._model.flags(graded, progress, views), strict=True)
            if raised
        }
        state = self.state
        essays = self.essays
        drafts = [(key, essays[key].earlier_draft(draft.text)) for (key, _), draft in state.drafts.items()]
        found = tuple(
            concern
            for key, essay in reported([*essays.items(), *drafts], "Looking for concerns", progress)
            for concern in found_in(state, key, essay.text, essay.concerns)
        )
        encoders = dict.fromkeys(state.essays, model_names(self._model.models))
        return Snapshot(datetime.now(UTC), state.setup.method, state.versions, scores, flags, encoders, found)

    def explain(self, essay: int, criterion: int) -> Explanation:
        explanation = self._model.explain(self.grade_set(criterion), self._indices[essay])
        return replace(explanation, similar=tuple(self._keys[index] for index in explanation.similar))

    def surprises(self, criterion: int) -> list[Surprise]:
        return [
            replace(found, essay=self._keys[found.essay]) for found in self._model.surprises(self.grade_set(criterion))
        ]

    def _key(self, index: int | None) -> int | None:
        return None if index is None else self._keys[index]


def teaching(state: ProjectState) -> list[StoredSource]:
    """The sources that the model is given, in the order of an assessment's figures for them."""
    return [source for source in state.sources.values() if source.grades]


def _source_grades(source: StoredSource, name: str) -> SourceGrades:
    scales = {key: source.criteria[key].criterion.scale for key in source_keys(source.criteria, name)}
    grades, penalties = {}, penalised(source.grades)
    for index, essay in enumerate(source.essays):
        if essay in penalties:
            continue
        given = {key: grade.value for key in scales if (grade := source.grades.get((essay, key)))}
        if len(scales) > 1 and given:
            share = fmean(share_of(scales[key], value) for key, value in given.items())
            grades[index] = _ALL_CRITERIA.snap(share * _ALL_CRITERIA.high)
        elif given:
            [grades[index]] = given.values()
    return SourceGrades(next(iter(scales.values())) if len(scales) == 1 else _ALL_CRITERIA, grades)
