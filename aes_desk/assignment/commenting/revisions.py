"""An essay's earlier drafts, and what its revision did with them."""

from aes_desk.annotating.results import Annotation
from aes_desk.annotating.revision.following import FollowUp, follow_up
from aes_desk.assignment.commenting.marks import decided
from aes_desk.assignment.intake.drafts import given_grades
from aes_desk.assignment.session import Operations
from aes_desk.text.changes import Changes
from aes_desk.values.drafts import Draft, DraftGrade


class Revisions(Operations):
    def drafts(self, key: int) -> list[Draft]:
        """The earlier drafts of an essay, the first first."""
        drafts = self._state.drafts
        return [drafts[place] for place in sorted(place for place in drafts if place[0] == key)]

    def grades(self, key: int) -> tuple[DraftGrade, ...]:
        """The present text's, in the form in which a draft keeps its own."""
        return given_grades(self._state, key)

    def changes(self, key: int, draft: int) -> Changes:
        """From the draft at this index to the present text."""
        return Changes(self.drafts(key)[draft].text, self._state.essays[key].text)

    def follow_up(self, key: int, draft: int, annotation: Annotation) -> list[FollowUp]:
        """`annotation` is the machine's reading of the present text, without the teacher's decisions."""
        state = self._state
        return follow_up(
            self.drafts(key)[draft],
            self.changes(key, draft),
            decided(state, key, annotation),
            passage=state.setup.passage,
            task=state.setup.task,
            wordings=state.wordings,
        )
