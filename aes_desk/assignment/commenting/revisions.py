"""An essay's earlier drafts, and what its revision did with them."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from aes_desk.assignment.commenting.marks import decided
from aes_desk.assignment.intake.placing import given_grades
from aes_desk.assignment.scoring.drafts import bare_rubric, counted_row, draft_row, earlier_drafts
from aes_desk.assignment.scoring.scores import Scores
from aes_desk.assignment.session import Operations
from aes_desk.feedback.revision.following import FollowUp, follow_up
from aes_desk.storage.state import without
from aes_desk.support.messages import Progress
from aes_desk.text.annotation import Annotation
from aes_desk.text.changes import Changes, Edit
from aes_desk.values.essays import Draft, DraftGrade, Task
from aes_desk.values.score_sheet import Counting, ScoreSheet


class Compared(NamedTuple):
    changes: Changes
    passages: list[Edit]
    words_removed: int
    words_added: int
    steps: list[FollowUp]


class Revisions(Operations):
    def drafts(self, key: int) -> list[Draft]:
        """The earlier drafts of an essay, the first first."""
        return earlier_drafts(self._state, key)

    @property
    def counting(self) -> Counting:
        return self._state.counting

    def count(self, counting: Counting) -> None:
        """Choose which draft's grade goes out."""
        if counting is not (state := self._state).counting:
            finished = without(state.finished, lambda key: (key, 1) in state.drafts)
            self._session.act("Choose which draft counts", replace(state, counting=counting, finished=finished))

    def grades(self, key: int) -> tuple[DraftGrade, ...]:
        """The present text's, in the form in which a draft keeps its own."""
        return given_grades(self._state, key)

    def most_drafts(self, keys: Collection[int]) -> int:
        """How many earlier drafts the most revised of these essays has."""
        wanted = set(keys)
        return max((number for key, number in self._state.drafts if key in wanted), default=0)

    def sheet(self, number: int, keys: Collection[int]) -> ScoreSheet:
        """The grades of each essay's draft `number`, counted from 1, on the rubric by which they were given.

        That draft is the present text of a student who has not revised it. 0 stands for the draft that counts.
        """
        state, scores, rows, rubrics = self._state, Scores(self._session), [], []
        if not number:
            sheet = scores.sheet(keys)
            return replace(sheet, rows=tuple(counted_row(state, *pair) for pair in zip(keys, sheet.rows, strict=True)))
        present = bare_rubric(state)
        for key in keys:
            if draft := state.drafts.get((key, number)):
                rows.append(draft_row(state, key, scores.row(key), draft))
                rubrics.append(draft.rubric)
            elif number == 1 or (key, number - 1) in state.drafts:
                rows.append(scores.row(key))
                rubrics.append(present)
        # A sheet has one rubric. Grades on today's go out with the latest drafts, so an earlier one comes first.
        graded_on = (rubric for rubric, row in zip(rubrics, rows, strict=True) if any(row.marks))
        criteria = next((rubric for rubric in graded_on if rubric != present), present)
        blank = (None,) * len(criteria)
        rows = [
            replace(row, marks=row.marks if rubric == criteria else blank, drafts=())
            for rubric, row in zip(rubrics, rows, strict=True)
        ]
        return ScoreSheet(criteria, tuple(rows))

    def changes(self, key: int, draft: int) -> Changes:
        """From the draft at this index to the present text. None can be seen where either is on paper."""
        old, new = self.drafts(key)[draft], self._state.essays[key]
        return Changes("", "") if old.pages or new.pages else Changes(old.text, new.text)

    def comparing(self, key: int, draft: int, annotation: Annotation | None) -> Callable[[Progress], Compared]:
        """For any process to call. `annotation` is the machine's, of the present text, without the decisions."""
        state, own = self._state, annotation and decided(self._state, key, annotation)
        return partial(
            _compare, self.drafts(key)[draft], self.changes(key, draft), own, state.setup.task, state.wordings
        )


def _compare(
    draft: Draft, changes: Changes, own: Annotation | None, task: Task, wordings: Mapping[str, str], progress: Progress
) -> Compared:
    steps = follow_up(draft, changes, own, task=task, wordings=wordings) if own else []
    return Compared(changes, changes.passages, changes.words_removed, changes.words_added, steps)
