"""Choosing what a criterion is scored from, or keeping it to grade oneself."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from aes_desk.assignment.rubrics import awaited
from aes_desk.scoring.criteria import EVIDENCE_CHOICES, scored_from
from aes_desk.support.messages import listed
from aes_desk.text.annotation import capitalised
from aes_desk.ui.common.open_project import OpenProject, Step
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.fields import NoWheelBox
from aes_desk.ui.widgets.notices import Banner, Note
from aes_desk.ui.widgets.text import named, no_mnemonic, shorten, tooltip
from aes_desk.values.rubric import Criterion
from aes_desk.values.score_sheet import ScoreSheet

KEPT = "Nothing: I grade it myself"
_AUTOMATIC, _KEPT = range(2)
_LONGEST_NAME = 22


class EvidenceBox(NoWheelBox):
    """Its first entry is what the criterion's name and descriptors suggest."""

    def __init__(self) -> None:
        super().__init__(minimumContentsLength=12, maxVisibleItems=len(EVIDENCE_CHOICES) + 2)
        named(self, "Scored from")
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.addItem("", "")
        self.addItem(KEPT)
        for value, title in EVIDENCE_CHOICES.items():
            self.addItem(capitalised(title), value)
        self.currentTextChanged.connect(lambda text: self.setToolTip(tooltip(text)))

    def show_criterion(self, criterion: Criterion) -> None:
        self.suggest_for(criterion)
        self.setCurrentIndex(_KEPT if criterion.is_kept else max(self.findData(criterion.evidence), _AUTOMATIC))

    def suggest_for(self, criterion: Criterion) -> None:
        self.setItemText(_AUTOMATIC, f"{capitalised(scored_from(replace(criterion, evidence='')))} (suggested)")

    def applied_to(self, criterion: Criterion) -> Criterion:
        return replace(criterion, evidence=self.currentData() or "", is_kept=self.currentIndex() == _KEPT)


def grade_down_the_class(project: OpenProject, name: str) -> None:
    project.step_wanted.emit(Step.GRADE)
    project.criterion_wanted.emit([criterion.name for criterion in project.assignment.rubric.criteria].index(name))


class KeepOffer(Note):
    """For the criteria that the machine cannot tell from the overall score, one at a time."""

    def __init__(self, project: OpenProject) -> None:
        self.keep_button = button("", self._keep)
        super().__init__(self.keep_button)
        self._project, self._names = project, list[str]()
        project.figures.changed.connect(self.refresh)

    def refresh(self) -> None:
        criteria = self._project.assignment.rubric.criteria
        assessed = zip(criteria, self._project.figures.assessments, strict=False)
        self._names = [criterion.name for criterion, assessment in assessed if assessment.is_like_overall]
        self.say(f"The machine cannot tell {listed(self._names)} from the overall score." * bool(self._names))
        self.keep_button.setVisible(sum(not criterion.is_kept for criterion in criteria) > 1)
        for name in self._names[:1]:
            self.keep_button.setText(f"Grade {_on_button(name)} myself")

    def _keep(self) -> None:
        project, name = self._project, self._names[0]
        if project.attempt(lambda: project.assignment.rubric.keep([name]), f"Kept for you: {name}"):
            grade_down_the_class(project, name)


class KeptBanner(Banner):
    """Says which totals wait for the teacher's own criteria."""

    def __init__(self, project: OpenProject) -> None:
        self.grade_button = button("", lambda: grade_down_the_class(project, self._name))
        super().__init__(self.grade_button)
        self._name = ""

    def show_sheet(self, sheet: ScoreSheet) -> None:
        self._name, count = next(iter(sheet.awaiting().items()), ("", 0))
        self.grade_button.setText(f"Grade {_on_button(self._name)}")
        self.say(awaited(self._name, count) if count else "", "warning")


def _on_button(name: str) -> str:
    return no_mnemonic(shorten(name, _LONGEST_NAME))
