"""What a good answer says, and the teacher's word on which answers say it."""

from collections.abc import Sequence
from dataclasses import replace

from aes_desk.assignment.session import Operations
from aes_desk.scoring.criteria import trait_of
from aes_desk.storage.state import WHOLE_TASK, ProjectState, in_use
from aes_desk.support.errors import InputError
from aes_desk.text.annotation import PointFinding, PointStatus
from aes_desk.text.key_points import distinct
from aes_desk.text.tokens import fold
from aes_desk.values.essays import KeyPoint, Task


class KeyPoints(Operations):
    """A `question` says whose points they are."""

    def task(self, question: int = WHOLE_TASK) -> Task:
        return task_of(self._state, question)

    def edit(self, rows: Sequence[tuple[str | None, KeyPoint]], sums_points: bool, question: int = WHOLE_TASK) -> None:
        """Each row has the text that its point had, or None for a new one, so that a reworded one keeps corrections."""
        state, rows = self._state, [(was, replace(point, text=fold(point.text))) for was, point in rows]
        points = distinct(point for _, point in rows)
        task = replace(self.task(question), key_points=points, sums_points=sums_points and bool(points))
        require_sum_to_fit(state, task, question)
        texts = {point.text for point in points}
        renamed = {text: text for text in texts} | {was: point.text for was, point in rows if point.text in texts}
        corrections = {
            (essay, on, renamed[text] if on == question else text): is_made
            for (essay, on, text), is_made in state.corrections.items()
            if on != question or text in renamed
        }
        self._session.act("Change key points", replace(with_task(state, question, task), corrections=corrections))

    def correct(
        self, key: int, point: str, is_made: bool, question: int = WHOLE_TASK, shown: Sequence[PointFinding] = ()
    ) -> None:
        """A score that is a sum of marks becomes that of the findings `shown`, so that the old is not accepted."""
        state = replace(self._state, corrections={**self._state.corrections, (key, question, point): is_made})
        if approved := state.remarks.get(key):
            # Praise must not outlive the point on which it rests, nor a call for a point that is made.
            kept = tuple(each for each in approved if each.label != point or each.is_strength == is_made)
            state = replace(state, remarks={**state.remarks, key: kept})
        self._session.act("Correct a key point", _summed(state, key, question, shown), key)


def _summed(state: ProjectState, key: int, question: int, shown: Sequence[PointFinding]) -> ProjectState:
    if not (shown and (snapshot := state.snapshot) and (task := task_of(state, question)).sums_points):
        return state
    pairs = zip(task.key_points, corrected(state, key, shown, question), strict=True)
    total, scores = sum(point.marks for point, found in pairs if found.earns_marks), dict(snapshot.scores)
    for on in criteria_of(state, question):
        if old := scores.get((key, on)):
            score = state.criteria[on].criterion.scale.snap(total)
            scores[key, on] = replace(old, score=score, low=min(old.low, score), high=max(old.high, score))
    return replace(state, snapshot=replace(snapshot, scores=scores))


def task_of(state: ProjectState, question: int) -> Task:
    return state.setup.task if question == WHOLE_TASK else state.setup.questions[question].task


def with_task(state: ProjectState, question: int, task: Task) -> ProjectState:
    setup = state.setup
    if question == WHOLE_TASK:
        return replace(state, setup=replace(setup, task=task))
    questions = {**setup.questions, question: replace(setup.questions[question], task=task)}
    return replace(state, setup=replace(setup, questions=questions))


def criteria_of(state: ProjectState, question: int) -> list[int]:
    """The keys of the criteria on which a question's points bear: not those for language or organisation."""
    rubric = in_use(state.criteria)
    on_content = [key for key, each in rubric.items() if trait_of(each).is_of_content]
    return [key for key in on_content if key not in state.setup.questions] if question == WHOLE_TASK else [question]


def require_sum_to_fit(state: ProjectState, task: Task, question: int = WHOLE_TASK) -> None:
    if not task.sums_points:
        return
    if not (keys := criteria_of(state, question)):
        raise InputError("The key points’ marks cannot be a score, as every criterion is for language or organisation.")
    for criterion in (state.criteria[key].criterion for key in keys):
        if problem := task.sum_problem(criterion.scale):
            raise InputError(f"{criterion.name}: {problem}" if len(in_use(state.criteria)) > 1 else problem)


def corrected(
    state: ProjectState, key: int, findings: Sequence[PointFinding], question: int = WHOLE_TASK
) -> tuple[PointFinding, ...]:
    """An essay's findings, with the corrections that the analysis has yet to catch up with."""

    def finding(point: KeyPoint, own: PointFinding) -> PointFinding:
        if (is_made := state.corrections.get((key, question, point.text))) is None:
            return own
        status = PointStatus.MADE if is_made else PointStatus.MISSING
        return PointFinding(status, float(is_made), own.place if is_made else None, is_teachers=True)

    return tuple(map(finding, task_of(state, question).key_points, findings))
