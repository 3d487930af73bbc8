"""Accepting or overriding machine scores, beside the reasons for them."""

from aes_desk.assignment.session import Change
from aes_desk.ui.annotation.pane import Mode
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.score.walk import Walk
from aes_desk.ui.score.why import WhyPanel


class Review(Walk):
    def __init__(self, project: OpenProject) -> None:
        why = WhyPanel(project)
        super().__init__(project, Mode.REVIEW, why)
        self.why = why
        self._flagged: int | None = None
        """How many flagged essays head the queue; None when stepping through the table instead."""
        self.pane.grade_bar.activated.connect(self._explain)
        self.completed.connect(self.left)

    def begin_queue(self, keys: list[int]) -> None:
        self._flagged = next(
            (place for place, key in enumerate(keys) if not self.assignment.scores.row(key).flags), len(keys)
        )
        self.begin(keys, keys[0])

    def begin_browsing(self, keys: list[int], first: int) -> None:
        self._flagged = None
        self.begin(keys, first)

    def describe(self, place: int) -> str:
        if self._flagged is None:
            return f"Essay {place + 1:,} of {len(self.keys):,}"
        if place < self._flagged:
            return f"Flagged essay {place + 1:,} of {self._flagged:,}"
        rest = f"{place + 1 - self._flagged:,} of {len(self.keys) - self._flagged:,}"
        return f"Least certain first: {rest}. Stop whenever you like."

    def refresh(self, change: Change) -> None:
        super().refresh(change)
        if change & (Change.MODEL | Change.SCORES) and self.pane.key in self.keys:
            self._explain()

    def _visit(self, key: int) -> None:
        if key in self.assignment.spot_check.pending():
            self.project.attempt(lambda: self.assignment.spot_check.withdraw(key), "This essay has left the spot check")
        super()._visit(key)

    def _explain(self) -> None:
        self.why.explain(self.pane.key, self.pane.grade_bar.active)
