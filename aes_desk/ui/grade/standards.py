"""The teacher's standards: what each level means, an example of each, and the grades that stand out."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from aes_desk.jobs.worker import Failure, Reply
from aes_desk.ui.annotation.essay_view import example_button
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.rubrics.evidence import EvidenceBox
from aes_desk.ui.rubrics.grid import show_rubric
from aes_desk.ui.widgets.buttons import button, entry_button
from aes_desk.ui.widgets.layout import STRETCH, clear, column, frame, restyle, row, scrolled
from aes_desk.ui.widgets.text import label, paragraph, show_or_hide
from aes_desk.values.results import Surprise
from aes_desk.values.rubric import Band, Criterion


class Descriptors(QWidget):
    """The level that the teacher gave stands out. The machine's never does."""

    evidence_chosen = Signal()

    def __init__(self, project: OpenProject) -> None:
        super().__init__()
        self._project, self._assignment = project, project.assignment
        self._criterion: Criterion | None = None
        self.levels: dict[Band, QWidget] = {}
        self.name, self.summary = paragraph(role="heading"), paragraph(role="muted")
        self._rows = column(spacing=2)
        self.whole_button = button("Whole rubric", self._show_whole, "quiet", "table-large")
        words = column(self.name, self.summary, spacing=4, margin=6)
        self._area = scrolled(column(words, self._rows, STRETCH, spacing=2, margin=8))
        self.evidence = EvidenceBox()
        self.evidence.activated.connect(self._choose_evidence)
        self._scored_from = frame(column(label("Scored from", "strong"), self.evidence, spacing=2))
        self._scored_from.setContentsMargins(14, 4, 14, 0)
        self.setLayout(column(self._area, self._scored_from, row(self.whole_button, STRETCH, margin=4), spacing=0))

    def follow(self, key: int, criterion: int) -> None:
        criteria = self._assignment.rubric.criteria
        if criteria[criterion] != self._criterion:
            self._fill(criteria[criterion])
        self.whole_button.setVisible(len(criteria) > 1)
        self._scored_from.setVisible(len(criteria) > 1 and not self._assignment.quiz.is_quiz)
        grade = self._assignment.grading.grades(key)[criterion]
        for band, level in self.levels.items():
            restyle(level, "active", grade is not None and band.low <= grade <= band.high)

    def _fill(self, criterion: Criterion) -> None:
        self._criterion, self.levels = criterion, {}
        self.name.setText(criterion.name)
        self.evidence.show_criterion(criterion)
        show_or_hide(self.summary, criterion.summary if criterion.is_described else "Its levels have no descriptors.")
        clear(self._rows)
        for band in criterion.bands():
            words = column(paragraph(band.grades, "strong"), paragraph(band.description), spacing=1, margin=6)
            self.levels[band] = frame(words, "criterion")
            self._rows.addWidget(self.levels[band])
        self._area.verticalScrollBar().setValue(0)

    def _choose_evidence(self) -> None:
        rubric, shown = self._assignment.rubric, self._criterion
        edited = [self.evidence.applied_to(each) if each == shown else each for each in rubric.criteria]
        if shown and not self._project.attempt(lambda: rubric.edit(list(enumerate(edited)))):
            self.evidence.show_criterion(shown)
        self.evidence_chosen.emit()

    def _show_whole(self) -> None:
        show_rubric(self, self._assignment.rubric.criteria)


class _Tab(QWidget):
    """A list about the essay and criterion at hand, filled only while it is visible."""

    def __init__(self, project: OpenProject) -> None:
        super().__init__()
        self._project, self._assignment = project, project.assignment
        self._key, self._criterion = 0, 0
        self.intro = paragraph(role="muted")
        self._entries = column(spacing=6)
        self.setLayout(column(scrolled(column(self.intro, self._entries, STRETCH, spacing=10, margin=14)), 8))

    def follow(self, key: int, criterion: int) -> None:
        self._key, self._criterion = key, criterion
        if self.isVisible():
            self._fill()

    def showEvent(self, event: QShowEvent) -> None:
        if self._key in self._assignment.essays.all() and self._criterion < len(self._assignment.rubric.criteria):
            self._fill()

    def _fill(self) -> None:
        raise NotImplementedError

    def _about(self) -> str:
        criteria = self._assignment.rubric.criteria
        return f" for {criteria[self._criterion].name}" if len(criteria) > 1 else ""


class Examples(_Tab):
    def _fill(self) -> None:
        criterion = self._assignment.rubric.criteria[self._criterion]
        examples = self._assignment.grading.examples(self._criterion, besides=self._key)
        self.intro.setText(
            f"One essay for each grade you have given{self._about()}. Open one to compare it with this essay."
            if examples
            else f"As you grade, an example of each level{self._about()} will appear here."
        )
        clear(self._entries)
        for level in reversed(criterion.scale.levels):
            grade = criterion.scale.format(level)
            if (example := examples.get(level)) is not None:
                self._entries.addWidget(example_button(self, self._project, self._key, example, self._criterion, grade))


class Consistency(_Tab):
    chosen = Signal(int)

    def _fill(self) -> None:
        clear(self._entries)
        self.intro.setText("Comparing your grades with one another…")
        self._project.jobs.surprises(self._criterion, Reply(self._show, self._failed))

    def _show(self, surprises: list[Surprise]) -> None:
        if not self.isVisible():
            return
        scale = self._assignment.rubric.criteria[self._criterion].scale
        if surprises:
            self.intro.setText(
                f"These grades{self._about()} are not what your other grades suggest. "
                "You may well be right: you can judge what the machine cannot. "
                "If one is a penalty, such as a zero for lateness, mark it as one beside the grade."
            )
        elif self._project.figures.can_score:
            self.intro.setText(f"None of your grades{self._about()} stands out from the others.")
        else:
            self.intro.setText("After a few more grades, any that stand out from the others will appear here.")
        for each in surprises:
            detail = f"Your other grades suggest {scale.format(scale.snap(each.expected))}"
            visit = partial(self.chosen.emit, each.essay)
            self._entries.addWidget(
                entry_button(self._project.name(each.essay), detail, visit, scale.format(each.grade))
            )

    def _failed(self, failure: Failure) -> None:
        self.intro.setText(failure.message)
