"""An essay's earlier drafts, and what its revision did with them."""

from collections.abc import Collection
from dataclasses import replace

from aes_desk.assignment.commenting.marks import decided
from aes_desk.assignment.intake.placing import given_grades
from aes_desk.assignment.scoring.concerns import concern_flag
from aes_desk.assignment.scoring.scores import Scores
from aes_desk.assignment.session import Operations
from aes_desk.feedback.revision.following import FollowUp, follow_up
from aes_desk.storage.state import in_use
from aes_desk.text.annotation import Annotation
from aes_desk.text.changes import Changes
from aes_desk.values.essays import Draft, DraftGrade
from aes_desk.values.rubric import Criterion
from aes_desk.values.score_sheet import CriterionScore, ScoreRow, ScoreSheet


class Revisions(Operations):
    def drafts(self, key: int) -> list[Draft]:
        """The earlier drafts of an essay, the first first."""
        drafts = self._state.drafts
        return [drafts[place] for place in sorted(place for place in drafts if place[0] == key)]

    def grades(self, key: int) -> tuple[DraftGrade, ...]:
        """The present text's, in the form in which a draft keeps its own."""
        return given_grades(self._state, key)

    def most_drafts(self, keys: Collection[int]) -> int:
        """How many earlier drafts the most revised of these essays has."""
        wanted = set(keys)
        return max((number for key, number in self._state.drafts if key in wanted), default=0)

    def sheet(self, number: int, keys: Collection[int]) -> ScoreSheet:
        """The grades of each essay's draft `number`, counted from 1, on the rubric by which they were given.

        That draft is the present text of a student who has not revised it.
        """
        state, scores, rows, rubrics = self._state, Scores(self._session), [], []
        present = tuple(Criterion(each.name, each.scale, each.weight) for each in in_use(state.criteria).values())
        for key in keys:
            if draft := state.drafts.get((key, number)):
                row = _draft_row(scores.row(key), draft)
                rows.append(replace(row, flags=concern_flag(state, key, draft.text) + row.flags))
                rubrics.append(draft.rubric)
            elif number == 1 or (key, number - 1) in state.drafts:
                rows.append(scores.row(key))
                rubrics.append(present)
        # A sheet has one rubric. Grades on today's go out with the latest drafts, so an earlier one comes first.
        graded_on = (rubric for rubric, row in zip(rubrics, rows, strict=True) if any(row.marks))
        criteria = next((rubric for rubric in graded_on if rubric != present), present)
        blank = (None,) * len(criteria)
        rows = [
            row if rubric == criteria else replace(row, marks=blank) for rubric, row in zip(rubrics, rows, strict=True)
        ]
        return ScoreSheet(criteria, tuple(rows))

    def changes(self, key: int, draft: int) -> Changes:
        """From the draft at this index to the present text."""
        return Changes(self.drafts(key)[draft].text, self._state.essays[key].text)

    def follow_up(self, key: int, draft: int, annotation: Annotation) -> list[FollowUp]:
        """`annotation` is the machine's, of the present text, without the teacher's decisions."""
        state = self._state
        return follow_up(
            self.drafts(key)[draft],
            self.changes(key, draft),
            decided(state, key, annotation),
            task=state.setup.task,
            wordings=state.wordings,
        )


def _draft_row(writer: ScoreRow, draft: Draft) -> ScoreRow:
    """A draft from version 2 has no rubric, and so gets no marks: its scale may not have been today's."""
    marks: dict[str, CriterionScore | None] = dict.fromkeys(criterion.name for criterion in draft.rubric)
    scales = {criterion.name: criterion.scale for criterion in draft.rubric}
    for given in draft.grades if draft.rubric else ():
        marks[given.criterion] = CriterionScore(scales[given.criterion].read(given.grade), given.scored_by)
    reviewed = draft.is_accepted or {mark and mark.scored_by for mark in marks.values()} == {"teacher"}
    return replace(
        writer,
        marks=tuple(marks.values()),
        flags=draft.flags,
        comment=draft.comment,
        reviewed=reviewed,
        is_penalty=draft.is_penalty,
    )
