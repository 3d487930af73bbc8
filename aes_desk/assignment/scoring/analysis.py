"""Puts a project's state to the scorer, and its answers back in terms of essay keys."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

from aes_desk.assignment.key_points import criteria_of
from aes_desk.assignment.rubrics import share_of, source_keys
from aes_desk.assignment.scoring.concerns import found_in
from aes_desk.models.cache import Cache
from aes_desk.models.loading import NO_MODELS, Models, model_names
from aes_desk.scoring.interface import GradeSet, Options, SourceGrades
from aes_desk.scoring.methods import DEFAULT_METHOD
from aes_desk.storage.state import (
    Cell,
    ProjectState,
    Snapshot,
    StoredSource,
    class_prompt,
    earlier_texts,
    in_use,
    penalised,
)
from aes_desk.support.errors import ScoringError
from aes_desk.support.messages import Progress, reported
from aes_desk.values.essays import KeyPoint, Prompt, prompt_of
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
        score_parts: list[ScoreParts | None] = []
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
            # Criteria share their scores by reading and by length, but for level and spread.
            score_parts = score_parts or self._model.score_parts(grade_set)
        rubric = dict(self._rubric)
        earned = {essay for essay, on in self.state.grades if on in rubric} - penalised(self.state.grades)
        graded = sorted(self._indices[essay] for essay in earned)
        flags = {
            essay: tuple(replace(flag, other_essay=self._key(flag.other_essay)) for flag in raised)
            for essay, raised in zip(self._keys, self._model.flags(graded, progress, score_parts), strict=True)
            if raised
        }
        state = self.state
        essays = self.essays
        drafts = [(key, essays[key].earlier_draft(text)) for key, text in earlier_texts(state)]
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

    def suggested_points(self, question: int) -> tuple[KeyPoint, ...]:
        """From the essays that the teacher graded, by their mean over the criteria that are about content."""
        from aes_desk.analysis.key_points import suggested_points

        state, shares = self.state, dict[int, list[float]]()
        criteria, penalties = criteria_of(state, question), penalised(state.grades)
        for (essay, on), grade in state.grades.items():
            if on in criteria and essay not in penalties:
                share = share_of(state.criteria[on].criterion.scale, grade.value)
                shares.setdefault(self._indices[essay], []).append(share)
        return suggested_points(self._model.analysis.essays, {at: fmean(each) for at, each in shares.items()})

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


# The papers' methods take seconds for a point, so they get fewer.
_SPARSE = (5, 10, 15, 20, 30, 50, 75, 100, 200, 500, 1000)
_DENSE = (*range(2, 30), *range(30, 50, 2), *range(50, 100, 5), 100, 125, 150, 200, 300, 500, 1000)


class Curve:
    """Assessments of one criterion's first grades. A point is kept until one of its own grades changes."""

    def __init__(self) -> None:
        self._grade_set: GradeSet | None = None
        self._points: dict[int, Assessment] = {}
        self._counts: list[int] = []

    def latest(self, analysis: Analysis, criterion: int, progress: Progress) -> Assessment:
        """Follow the project's grades, and assess all of them."""
        grade_set = analysis.grade_set(criterion)
        shared = _shared_start(self._grade_set, grade_set) if self._grade_set else -1
        graded = len(grade_set.grades)
        counts = _DENSE if analysis.state.setup.method == DEFAULT_METHOD else _SPARSE
        self._grade_set, self._counts = grade_set, [*(count for count in counts if count < graded), graded]
        self._points = {count: point for count, point in self._points.items() if count <= shared}
        return self._point(analysis, graded, progress)

    def extend(self, analysis: Analysis, progress: Progress) -> None:
        """Add the latest of the missing points."""
        missing = set(self._counts) - set(self._points)
        progress("Drawing the curve", len(self._counts) - len(missing), len(self._counts))
        self._point(analysis, max(missing), progress)

    def whole(self, analysis: Analysis, criterion: int, progress: Progress) -> tuple[Assessment, ...]:
        self.latest(analysis, criterion, progress)
        while not self.complete:
            self.extend(analysis, progress)
        return self.points

    @property
    def complete(self) -> bool:
        return all(count in self._points for count in self._counts)

    @property
    def points(self) -> tuple[Assessment, ...]:
        return tuple(self._points[count] for count in self._counts if count in self._points)

    def _point(self, analysis: Analysis, count: int, progress: Progress) -> Assessment:
        if count not in self._points and self._grade_set:
            first = dict(islice(self._grade_set.grades.items(), count))
            self._points[count] = analysis.assess(replace(self._grade_set, grades=first), progress)
        return self._points[count]


def _shared_start(old: GradeSet, new: GradeSet) -> int:
    """How many grades the two have in common from the start; -1 if they differ in anything else."""
    if replace(old, grades={}) != replace(new, grades={}):
        return -1
    pairs = list(zip(old.grades.items(), new.grades.items(), strict=False))
    return next((count for count, (before, after) in enumerate(pairs) if before != after), len(pairs))
