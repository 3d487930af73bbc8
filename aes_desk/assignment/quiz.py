"""A quiz's questions, and grading short answers a group at a time."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from aes_desk.analysis.not_essays import are_short
from aes_desk.assignment.grading import Grading
from aes_desk.assignment.key_points import task_of, with_task
from aes_desk.assignment.scoring.concerns import standing_flags
from aes_desk.assignment.session import Operations
from aes_desk.languages.known import is_no_answer
from aes_desk.storage.state import WHOLE_TASK, ProjectState, cached_by, in_use, off_scale, question_of
from aes_desk.support.messages import Progress, reported, silent
from aes_desk.text.annotation import Annotation, PointFinding
from aes_desk.text.quiz import answer_places, answers_in, in_place, without_headings
from aes_desk.text.tokens import grading_order
from aes_desk.values.essays import Task

Groups = Sequence[Sequence[int]]
"""Of essays' keys."""


@dataclass(frozen=True)
class AnswerGroup:
    keys: tuple[int, ...]
    """One of each wording comes first."""
    grade: float | None
    is_no_answer: bool


@cached_by(lambda state: (state.essays,))
def _are_short(state: ProjectState) -> bool:
    return are_short(essay.text for essay in state.essays.values())


class Quiz(Operations):
    """A class of short answers to one task is graded as a quiz's question is."""

    @property
    def is_quiz(self) -> bool:
        return bool(self._state.setup.questions)

    @property
    def can_group(self) -> bool:
        return self.is_quiz or _are_short(self._state)

    def question(self, criterion: int) -> int:
        """From the criterion's index."""
        return question_of(self._state, self._criterion_key(criterion))

    def answers(self, criterion: int) -> Mapping[int, str]:
        return answers_to(self._state, self._criterion_key(criterion))

    def flagged(self, key: int) -> int | None:
        """The index of the first question that a flag of this student's names."""
        reasons = [flag.reason for flag in standing_flags(self._state, key)]
        names = (f"{each.name}: " for each in in_use(self._state.criteria).values())
        return next((at for at, name in enumerate(names) if any(each.startswith(name) for each in reasons)), None)

    def change_task(self, question: int, task: Task) -> None:
        """Edits that follow one another are one undo step."""
        label = f"Change {self._state.criteria[question].criterion.name}"
        self._session.act(label, with_task(self._state, question, task), join=True)

    def zero_unanswered(self) -> None:
        """The lowest grade, for each blank and "I don't know" that has none."""
        for at, (on, criterion) in enumerate(in_use(self._state.criteria).items()):
            answers, essays = answers_to(self._state, on), self._state.essays
            keys = [key for key in answers if is_no_answer(answers[key]) and not essays[key].notice]
            if keys := [key for key in keys if (key, on) not in self._state.grades]:
                Grading(self._session).grade_group(keys, criterion.scale.low, at)

    def groups(
        self, found: Groups, criterion: int, among: Collection[int], apart: Collection[int]
    ) -> list[AnswerGroup]:
        """`found` as it stands now: parted where grades differ, and with each of `apart` by itself."""
        state, on, groups = self._state, self._criterion_key(criterion), []
        answers, among = answers_to(state, on), set(among) - off_scale(state.grades).keys()
        # A file that could not be read is no blank.
        apart = {*apart, *(key for key, essay in state.essays.items() if essay.notice)}
        for group in found:
            parts = defaultdict(list)
            for key in (key for key in group if key in among):
                grade = state.grades.get((key, on))
                parts[grade.value if grade else None, key if key in apart else None].append(key)
            for (value, _), keys in sorted(parts.items(), key=lambda part: part[0][1] is not None):
                first = set({answers[key]: key for key in reversed(keys)}.values())
                keys.sort(key=lambda key: key not in first)
                groups.append(
                    AnswerGroup(tuple(keys), value, is_no_answer(answers[keys[0]]) and not state.essays[keys[0]].notice)
                )
        return groups


def answers_to(state: ProjectState, criterion: int) -> Mapping[int, str]:
    """By the essay's key, what is graded under the criterion with this key."""
    return _answers(state)[question_of(state, criterion)]


@cached_by(lambda state: (state.essays, list(state.essays), list(state.setup.questions)))
def _answers(state: ProjectState) -> Mapping[int, Mapping[int, str]]:
    """By question, and then by essay."""
    found = {WHOLE_TASK: {key: without_headings(essay.text).strip() for key, essay in state.essays.items()}}
    parts = {key: answers_in(essay.text) for key, essay in state.essays.items() if state.setup.questions}
    return found | {on: {key: own[at] for key, own in parts.items()} for at, on in enumerate(state.setup.questions)}


def findings_on(state: ProjectState, annotation: Annotation, question: int) -> tuple[PointFinding, ...] | None:
    """On this question's key points. None where they were not looked for, as it has no answer."""
    own = dict(zip(state.setup.questions, annotation.answers, strict=False)).get(question)
    return own.points or None if own else annotation.points


def marked_answers(state: ProjectState, key: int, annotation: Annotation) -> list[tuple[str, str, Annotation, Task]]:
    """For each question of the rubric, its name, and the answer's text, annotation and task."""
    text, rubric, found = state.essays[key].text, in_use(state.criteria), []
    for number, ((on, question), own) in enumerate(
        zip(state.setup.questions.items(), annotation.answers, strict=False)
    ):
        marks = tuple(mark for mark in annotation.marks if mark.overlaps(*answer_places(text)[number]))
        found += (
            [(rubric[on].name, in_place(text, number), replace(own, marks=marks), question.task)]
            if on in rubric
            else []
        )
    return found


def find_groups(state: ProjectState, progress: Progress = silent) -> list[Groups]:
    """For each criterion. Non-answers come first, and the rest in an order that leaves the estimates unbiased."""
    from aes_desk.analysis.grouping import answer_groups

    found: list[Groups] = []
    for criterion in reported(in_use(state.criteria), "Grouping the answers", progress):
        answers = answers_to(state, criterion)
        keys, texts = list(answers), list(answers.values())
        order = sorted(grading_order(texts), key=lambda at: not is_no_answer(texts[at]))
        question = task_of(state, question_of(state, criterion)).text
        groups = answer_groups([texts[at] for at in order], question, state.setup.language)
        found.append([[keys[order[at]] for at in group] for group in groups])
    return found
