"""Puts a project's state to the scorer, and its answers back in terms of essay keys."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property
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
    WHOLE_TASK,
    Cell,
    ProjectState,
    Snapshot,
    StoredSource,
    class_prompt,
    class_prompts,
    earlier_texts,
    in_use,
    kept_criteria,
    off_scale,
    on_paper,
    penalised,
    question_of,
    without,
)
from aes_desk.support.errors import ScoringError
from aes_desk.support.messages import Progress, counted, reported
from aes_desk.values.essays import KeyPoint, Prompt, prompt_of
from aes_desk.values.results import Advice, Assessment, Explanation, Flag, FlagKind, MachineScore, ScoreParts, Surprise
from aes_desk.values.rubric import OVERALL
from aes_desk.values.scales import Scale

if TYPE_CHECKING:
    from aes_desk.analysis.quiz import Submission
    from aes_desk.scoring.class_model import ClassModel

_ALL_CRITERIA = Scale(0, 100)
"""The scale of the mean that stands in for the overall score of a source that has only a rubric."""
_LIKE_OVERALL = "The machine cannot tell this criterion from the overall score, so consider grading it yourself."
_ALL_GRADED = "You have graded every answer."
_ALL_ON_PAPER = "Grade these by hand. All this work is on paper, which the machine cannot read."

ClassModels = Mapping[int, "ClassModel"]
"""By question."""


@dataclass(frozen=True)
class ScoringInput:
    """What the slow analysis depends on. Grades are no part of it."""

    keys: tuple[int, ...]
    prompts: Mapping[int, Prompt]
    """By question."""
    sources: tuple[Prompt, ...]
    method: str
    vectors: Path | None
    has_rubric: bool = field(default=False, compare=False)
    """Its criteria may need the essays' marks. Those are found when needed, so the analysis holds either way."""

    @classmethod
    def of(cls, state: ProjectState) -> "ScoringInput":
        sources = tuple(prompt_of(source.essays.values(), source.task) for source in teaching(state))
        prompts = dict(class_prompts(state))
        if WHOLE_TASK not in prompts and any(key not in prompts for key in in_use(state.criteria)):
            prompts[WHOLE_TASK] = class_prompt(state)
        has_rubric = len(in_use(state.criteria)) > 1 and not state.setup.questions
        return cls(tuple(state.essays), prompts, sources, state.setup.method, state.setup.vectors, has_rubric)

    def analyse(self, cache: Cache, progress: Progress, models: Models = NO_MODELS) -> ClassModels:
        from aes_desk.scoring.class_model import ClassModel

        if not self.keys:
            raise ScoringError("There are no essays in the class yet. Import them first.")
        rest = (self.sources, self.method, Options(self.vectors, cache, models), progress)
        return {question: ClassModel(prompt, *rest) for question, prompt in self.prompts.items()}


class Analysis:
    """One state with the models of its texts."""

    def __init__(self, state: ProjectState, models: ClassModels) -> None:
        self.state, self._models = state, models
        self._rubric = list(in_use(state.criteria).items())
        self._keys = list(state.essays)
        self._indices = {key: index for index, key in enumerate(self._keys)}
        self._paper = on_paper(state)
        self._due = state.essays.keys() - off_scale(state.grades).keys() - self._paper
        """The essays whose grades the machine is given: not a zero, missing work or work on paper."""

    @property
    def criteria(self) -> range:
        return range(len(self._rubric))

    @property
    def essays(self) -> dict[int, "Submission"]:
        from aes_desk.analysis.quiz import submissions

        texts, questions = [essay.text for essay in self.state.essays.values()], self.state.setup.questions
        classes = [self._models[question].analysis for question in questions or [WHOLE_TASK]]
        return dict(zip(self._keys, submissions(texts, classes, bool(questions)), strict=True))

    def grade_set(self, criterion: int) -> GradeSet:
        if criterion not in self._together:
            return self._alone(criterion)
        others = tuple(each for other, each in self._together.items() if other != criterion)
        return replace(self._together[criterion], others=others)

    @cached_property
    def _together(self) -> dict[int, GradeSet]:
        """The criteria that are learned together: not a quiz's questions, nor those that the teacher has kept."""
        apart = {*self.state.setup.questions, *kept_criteria(self.state)}
        return {index: self._alone(index) for index, (key, _) in enumerate(self._rubric) if key not in apart}

    def _alone(self, criterion: int) -> GradeSet:
        key, graded_on = self._rubric[criterion]
        own = {essay: grade for (essay, on), grade in self.state.grades.items() if on == key and essay in self._due}
        grades = {self._indices[essay]: grade.value for essay, grade in own.items()}
        sources = tuple(_source_grades(source, graded_on.name) for source in teaching(self.state))
        # A group is one judgement. Its twins would flatter the cross-validation, as no ungraded answer has one.
        given = sorted(own.items())
        judged = {(grade.turn, grade.value): essay for essay, grade in reversed(given)}.values()
        ignored = (penalised(self.state.grades) & self._due) | (own.keys() - set(judged))
        penalties = frozenset(self._indices[essay] for essay in ignored)
        return GradeSet(graded_on.scale, grades, sources, graded_on.name, penalties, graded_on)

    def assess(self, grade_set: GradeSet, progress: Progress) -> Assessment:
        if self._paper and not self._due:
            return Assessment(0, Advice.NEEDS_GRADES, _ALL_ON_PAPER)
        if grade_set.described and grade_set.described.is_kept:
            [key] = (key for key, criterion in self._rubric if criterion.name == grade_set.criterion)
            left = (
                len(self._due) - len(grade_set.grades) + sum((at, key) not in self.state.grades for at in self._paper)
            )
            rest = f"You have {counted(left, 'essay')} to go." if left else "Every essay has your grade."
            return Assessment(len(grade_set.grades), Advice.READY, f"You grade this yourself. {rest}", can_score=True)
        assessment = self._model(grade_set).assess(grade_set, progress)
        ignored = {self._keys[index] for index in grade_set.penalties if index in grade_set.grades}
        if ignored - penalised(self.state.grades):
            assessment = replace(assessment, sentence=f"{assessment.sentence} A group counts as one grade.")
        is_part = len(self._rubric) > 1 and grade_set.criterion != OVERALL and not self.state.setup.questions
        is_open = assessment.expected_qwk and len(grade_set.grades) < len(self._due)
        if is_part and is_open and self._model(grade_set).is_like_overall(grade_set):
            assessment = replace(assessment, is_like_overall=True, sentence=f"{assessment.sentence} {_LIKE_OVERALL}")
        if self.state.setup.questions and len(grade_set.grades) == len(self._due):
            # Everyone may have got one question right, which must not hold up the others.
            assessment = replace(assessment, advice=Advice.READY, sentence=_ALL_GRADED, can_score=True)
        held_out = assessment.held_out and {self._keys[index]: level for index, level in assessment.held_out.items()}
        return replace(assessment, held_out=held_out)

    def score(self, progress: Progress) -> Snapshot:
        scores: dict[Cell, MachineScore] = {}
        score_parts: dict[int, list[ScoreParts | None]] = {}
        for index, (key, criterion) in enumerate(self._rubric):
            progress("Scoring", index, len(self._rubric))
            if criterion.is_kept:
                continue
            grade_set = self.grade_set(index)
            try:
                machine = self._model(grade_set).score(grade_set, progress)
            except ScoringError as error:
                # What is graded in full needs no model, however few or alike its grades.
                if len(grade_set.grades) == len(self._due):
                    continue
                raise ScoringError(f"{criterion.name}: {error}" if len(self._rubric) > 1 else str(error)) from error
            machine = self._following_twins(machine, grade_set)
            scores |= {(essay, key): score for essay, score in zip(self._keys, machine, strict=True) if score}
            # Criteria share their scores by quality and by length, but for level and spread.
            if not score_parts.get(question := question_of(self.state, key)):
                score_parts[question] = self._model(grade_set).score_parts(grade_set)
        state, flags, essays = self.state, self._flags(score_parts, progress), self.essays
        drafts = [(key, essays[key].earlier_draft(text)) for key, text in earlier_texts(state)]
        found = tuple(
            concern
            for key, essay in reported([*essays.items(), *drafts], "Looking for concerns", progress)
            for concern in found_in(state, key, essay.text, essay.concerns)
        )
        encoders = dict.fromkeys(state.essays, model_names(next(iter(self._models.values())).models))
        return Snapshot(datetime.now(UTC), state.setup.method, state.versions, scores, flags, encoders, found)

    def explain(self, essay: int, criterion: int) -> Explanation:
        grade_set = self.grade_set(criterion)
        return self._model(grade_set).explain(grade_set, self._indices[essay])

    def surprises(self, criterion: int) -> list[Surprise]:
        grade_set = self.grade_set(criterion)
        return [replace(found, essay=self._keys[found.essay]) for found in self._model(grade_set).surprises(grade_set)]

    def suggested_points(self, question: int) -> tuple[KeyPoint, ...]:
        """From the essays that the teacher graded, by their mean over the criteria that are about content."""
        from aes_desk.analysis.key_points import suggested_points

        state, shares = self.state, dict[int, list[float]]()
        criteria, penalties = criteria_of(state, question), penalised(state.grades)
        for (essay, on), grade in state.grades.items():
            if on in criteria and essay not in penalties:
                share = share_of(state.criteria[on].criterion.scale, grade.value)
                shares.setdefault(self._indices[essay], []).append(share)
        essays = self._models[question].analysis.essays
        return suggested_points(essays, {at: fmean(each) for at, each in shares.items()})

    def _following_twins(self, machine: list[MachineScore | None], grade_set: GradeSet) -> list[MachineScore | None]:
        """A short answer that says the same as some that the teacher gave one grade gets that grade."""
        from aes_desk.analysis.grouping import answer_groups

        analysis, penalties = self._model(grade_set).analysis, penalised(self.state.grades)
        groups = answer_groups(analysis.texts, analysis.task.text, analysis.language.code) if analysis.is_brief else ()
        for group in groups:
            given = {grade_set.grades[at] for at in group if at in grade_set.grades and self._keys[at] not in penalties}
            for at in group if len(given) == 1 else ():
                if (own := machine[at]) and at not in grade_set.grades and own.score not in given:
                    [grade] = given
                    machine[at] = replace(own, score=grade, low=min(own.low, grade), high=max(own.high, grade))
        return machine

    def _model(self, grade_set: GradeSet) -> "ClassModel":
        key = next(key for key, criterion in self._rubric if criterion.name == grade_set.criterion)
        return self._models[question_of(self.state, key)]

    def _flags(
        self, score_parts: Mapping[int, list[ScoreParts | None]], progress: Progress
    ) -> dict[int, tuple[Flag, ...]]:
        """An answer's flag names its question. Once the answer is graded, only what it shares is still to be seen."""
        state, rubric, flags = self.state, dict(self._rubric), dict[int, tuple[Flag, ...]]()
        scored = rubric.keys() - kept_criteria(state)
        for question in (
            [key for key in rubric if key in state.setup.questions] if state.setup.questions else [WHOLE_TASK]
        ):
            given = {essay for essay, on in state.grades if on == question or (question == WHOLE_TASK and on in scored)}
            graded = sorted(self._indices[essay] for essay in given - penalised(state.grades))
            raised = self._models[question].flags(graded, progress, score_parts.get(question, ()))
            about = f"{rubric[question].name}: " if question in rubric else ""
            for essay, flag in ((essay, flag) for essay, own in zip(self._keys, raised, strict=True) for flag in own):
                if not about or essay not in given or flag.kind in (FlagKind.SHARED_TEXT, FlagKind.NEAR_DUPLICATE):
                    named = replace(flag, reason=about + flag.reason, other_essay=self._key(flag.other_essay))
                    flags[essay] = (*flags.get(essay, ()), named)
        return dict(without(flags, self._paper.__contains__))

    def _key(self, index: int | None) -> int | None:
        return None if index is None else self._keys[index]


def teaching(state: ProjectState) -> list[StoredSource]:
    """The sources that the model is given, in the order of an assessment's figures for them. A quiz has none."""
    return [source for source in state.sources.values() if source.grades and not state.setup.questions]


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
    """Assessments of one criterion's first grades. A point is kept until one of its essays' grades changes."""

    def __init__(self) -> None:
        self._grade_set: GradeSet | None = None
        self._points: dict[int, Assessment] = {}
        self._counts: list[int] = []

    def latest(self, analysis: Analysis, criterion: int, progress: Progress) -> Assessment:
        """Follow the project's grades, and assess all of them."""
        grade_set = analysis.grade_set(criterion)
        old, graded = self._grade_set or grade_set, len(grade_set.grades)
        counts = _DENSE if analysis.state.setup.method == DEFAULT_METHOD else _SPARSE
        self._grade_set, self._counts = grade_set, [*(count for count in counts if count < graded), graded]
        self._points = {
            count: point for count, point in self._points.items() if _first(old, count) == _first(grade_set, count)
        }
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
            self._points[count] = analysis.assess(_first(self._grade_set, count), progress)
        return self._points[count]


def _first(grade_set: GradeSet, count: int) -> GradeSet:
    """As it stood when only so many essays were graded."""
    if count >= len(grade_set.grades):
        return grade_set
    first = dict(islice(grade_set.grades.items(), count))
    others = (replace(each, grades=without(each.grades, lambda at: at not in first)) for each in grade_set.others)
    return replace(grade_set, grades=first, others=tuple(others))
