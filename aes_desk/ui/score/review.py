"""Stepping through scored essays: to accept or override their scores, or to grade them blind."""

from collections.abc import Iterator

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QWidget

from aes_desk.assignment.session import Change
from aes_desk.ui.annotation.pane import AnnotationPane, Mode
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.common.screen import Screen, remembered_splitter
from aes_desk.ui.score.why import WhyPanel
from aes_desk.ui.widgets.buttons import button, glyph
from aes_desk.ui.widgets.dialogs import Dialog
from aes_desk.ui.widgets.layout import STRETCH, card, column, frame, row
from aes_desk.ui.widgets.tables import TextTable, table_view
from aes_desk.ui.widgets.text import OneLine, label, paragraph


class EssaySequence(Screen):
    left = Signal()
    completed = Signal()
    entered = Signal()
    """It has an essay to show."""

    def __init__(self, project: OpenProject, mode: Mode, side: QWidget) -> None:
        super().__init__(project)
        self.keys: list[int] = []
        self._mode = mode
        self.pane = AnnotationPane(project, mode)
        self.position = OneLine(role="strong")
        self.back_button = button("All scores", self.left.emit, "quiet", "arrow-left")
        side_card = card(side, margin=0)
        side_card.setMinimumWidth(300)
        splitter = remembered_splitter(project, "review", (self.pane, 800), (side_card, 360))
        top = row(self.back_button, self.position, spacing=14, grow=self.position)
        self.setLayout(column(top, splitter, spacing=6, margin=10, grow=splitter))
        self.pane.finished.connect(self._advance)
        self.pane.skipped.connect(self._advance)
        self.pane.moved.connect(self._move)
        project.revisited.connect(self._revisit)

    def begin(self, keys: list[int], first: int) -> None:
        self.keys = keys
        self._visit(first)

    def prepare(self, size: QSize) -> Iterator[None]:
        if not self.keys and (essays := self.assignment.essays.all()):
            self.pane.show_essay(max(essays))
            yield
        yield from self._paint_unseen(size)

    def take_keyboard(self) -> None:
        self.pane.take_keyboard()

    def describe(self, place: int) -> str:
        raise NotImplementedError

    def refresh(self, change: Change) -> None:
        if change & Change.ESSAYS:
            self.keys = [key for key in self.keys if key in self.assignment.essays.all()]
        if self.pane.key in self.keys:
            self.pane.refresh(change)
        else:
            self.left.emit()

    def _visit(self, key: int) -> None:
        self.pane.show_essay(key)
        # It is up to date, and need not catch up when it is shown.
        self._missed = Change(0)
        self.entered.emit()
        if self._mode is not Mode.BLIND:
            self.assignment.spot_check.withdraw(key)
        self.position.setText(self.describe(self.keys.index(key)))

    def _advance(self) -> None:
        if self.pane.key == self.keys[-1]:
            self.completed.emit()
        else:
            self._move(1)

    def _move(self, step: int) -> None:
        place = self.keys.index(self.pane.key) + step
        if 0 <= place < len(self.keys):
            self._visit(self.keys[place])

    def _revisit(self, key: int) -> None:
        if self.isVisible() and key in self.keys:
            self._visit(key)


class Review(EssaySequence):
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
        return f"Least certain first: {rest}"

    def refresh(self, change: Change) -> None:
        super().refresh(change)
        if change & (Change.MODEL | Change.SCORES) and self.pane.key in self.keys:
            self._explain()

    def _visit(self, key: int) -> None:
        super()._visit(key)
        if (question := self.assignment.quiz.flagged(key)) is not None:
            self.pane.grade_bar.activate(question)
        self._explain()

    def _explain(self) -> None:
        self.why.explain(self.pane.key, self.pane.grade_bar.active)


_HOW = (
    "These essays were drawn at random, and their machine scores are hidden. Grade them as you normally would; "
    "at the end you will see how well the two of you agree.\n\nYour grades are kept, and replace the machine’s."
)


class SpotCheckPage(EssaySequence):
    def __init__(self, project: OpenProject) -> None:
        stop = button("Stop the spot check", lambda: self._stop())
        words = (label("Spot check", "heading"), paragraph(_HOW, "muted"))
        side = frame(column(glyph("eye-off-outline", "accent", 32), *words, STRETCH, stop, margin=16))
        super().__init__(project, Mode.BLIND, side)
        self.completed.connect(self._finish)

    def describe(self, place: int) -> str:
        return f"Spot check: essay {place + 1} of {len(self.keys)}"

    def _stop(self) -> None:
        if self.project.attempt(lambda: self.assignment.spot_check.stop(self.keys)):
            self._finish()

    def _finish(self) -> None:
        pending = self.assignment.spot_check.pending(self.keys)
        if pending and self.pane.key not in pending:
            self.begin(self.keys, pending[0])
            return
        self.left.emit()
        if self.assignment.spot_check.result(among=self.assignment.sections.in_view()) and not pending:
            _show_agreement(self.window(), self.project)


def _show_agreement(parent: QWidget, project: OpenProject) -> None:
    criteria = project.assignment.rubric.criteria
    results = [
        (criterion, result)
        for index, criterion in enumerate(criteria)
        if (result := project.assignment.spot_check.result(index, project.assignment.sections.in_view()))
    ]
    if len(criteria) == 1:
        result, write = results[0][1], criteria[0].scale.format
        intro, headers = result.sentence, ["Student", "You", "Machine"]
        rows = [[project.name(key), write(teacher), write(machine)] for key, teacher, machine in result.pairs]
    else:
        intro = "How often the machine matched you on each criterion. A few essays give only a rough idea."
        headers = ["Criterion", "Same grade (80% interval)", "Within one level"]
        rows = [
            [
                criterion.name,
                *(
                    f"{share.value:.0%} ({share.low:.0%} to {share.high:.0%})"
                    for share in (result.exact, result.adjacent)
                ),
            ]
            for criterion, result in results
        ]
    dialog = Dialog(parent, "Spot check result", intro, width=600)
    table = table_view(TextTable(headers, rows), "Your grades and the machine’s", [180, 190])
    table.setMinimumHeight(245)
    dialog.body.addWidget(table)
    dialog.open_to_read()
