"""Editing the class's scale, and for those who want one, a rubric."""

from collections.abc import Sequence

from PySide6.QtWidgets import QDoubleSpinBox, QFormLayout, QLineEdit, QListWidget, QStackedWidget, QWidget

from aes_desk.assignment.rubrics import GradesOffScale
from aes_desk.support.errors import MAX_CRITERIA, DeskError
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.rubrics.evidence import EvidenceBox
from aes_desk.ui.rubrics.importing import RubricImporter
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.dialogs import Dialog, confirm
from aes_desk.ui.widgets.layout import STRETCH, column, frame, row, scrolled
from aes_desk.ui.widgets.scale_editor import ScaleEditor
from aes_desk.ui.widgets.text import label, named, paragraph, shorten
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale

_MOST_DESCRIBED_LEVELS = 21


class CriterionForm(QWidget):
    def __init__(self, index: int | None, criterion: Criterion) -> None:
        """`index` is the criterion's place in the stored rubric; None if it is new."""
        super().__init__()
        self.index = index
        self.name = named(QLineEdit(criterion.name), "Criterion name")
        self.weight = named(QDoubleSpinBox(minimum=0, maximum=1000, singleStep=0.5), "Weight in the total")
        self.weight.setDecimals(2 if criterion.weight == round(criterion.weight, 2) else 8)
        self.weight.setValue(criterion.weight)
        self.weight.setFixedHeight(32)
        self.summary = _box(criterion.summary, "What it is about")
        self.summary.setPlaceholderText("What it is about (optional)")
        self.scale_editor = ScaleEditor(criterion.scale)
        # By the grade as written, so that a description stays with its level while the scale is edited.
        self._written = dict(
            zip(map(criterion.scale.format, criterion.scale.levels), criterion.descriptions, strict=False)
        )
        self.descriptions: dict[str, QLineEdit] = {}
        self._covered: dict[str, list[str]] = {}
        """The grades that each box describes."""
        self._levels = QFormLayout()
        self._levels.setContentsMargins(0, 0, 6, 0)
        name, weight = column(label("Name", "strong"), self.name), column(label("Weight", "strong"), self.weight)
        self.evidence = EvidenceBox()
        self.evidence.show_criterion(criterion)
        scored_from = row(label("Scored from", "strong"), self.evidence, spacing=12, grow=self.evidence)
        self._identity = frame(column(row(name, weight, spacing=12, grow=name), self.summary, scored_from, 6))
        levels = scrolled(self._levels)
        scale_title, levels_title = label("Scale", "strong"), label("What each level means (optional)", "strong")
        self.setLayout(column(self._identity, scale_title, self.scale_editor, 6, levels_title, levels, grow=levels))
        self.scale_editor.changed.connect(self._list_levels)
        for box in (self.name, self.summary):
            box.textChanged.connect(self._suggest_evidence)
        self._list_levels()

    def set_in_rubric(self, in_rubric: bool) -> None:
        self._identity.setVisible(in_rubric)

    def criterion(self) -> Criterion | None:
        if (scale := self.scale_editor.scale()) is None:
            return None
        self._collect()
        texts = tuple(self._written.get(scale.format(level), "") for level in scale.levels)
        name, summary = self.name.text().strip(), self.summary.text().strip()
        criterion = Criterion(name, scale, self.weight.value(), texts if any(texts) else (), summary)
        return criterion if self._identity.isHidden() else self.evidence.applied_to(criterion)

    def _suggest_evidence(self) -> None:
        if criterion := self.criterion():
            self.evidence.suggest_for(criterion)

    def _collect(self) -> None:
        self._written |= {
            grade: box.text().strip() for title, box in self.descriptions.items() for grade in self._covered[title]
        }

    def _list_levels(self) -> None:
        if (scale := self.scale_editor.scale()) is None:
            return
        self._collect()
        self.descriptions = {}
        while self._levels.rowCount():
            self._levels.removeRow(0)
        self._covered = self._boxes_for(scale)
        if not self._covered:
            self._levels.addRow(paragraph("This scale has too many levels to describe one by one.", "muted"))
        for title, grades in self._covered.items():
            self.descriptions[title] = _box(self._written.get(grades[0], ""), f"What {title} means")
            self.descriptions[title].textEdited.connect(self._suggest_evidence)
            self._levels.addRow(label(shorten(title, 16)), self.descriptions[title])

    def _boxes_for(self, scale: Scale) -> dict[str, list[str]]:
        """One for each level, or on a long scale for each range that has a description."""
        if len(scale.levels) <= _MOST_DESCRIBED_LEVELS:
            return {grade: [grade] for grade in map(scale.format, reversed(scale.levels))}
        texts = tuple(self._written.get(scale.format(level), "") for level in scale.levels)
        return {
            band.grades: [scale.format(level) for level in scale.levels if band.low <= level <= band.high]
            for band in Criterion("", scale, descriptions=texts).bands()
        }


def _box(text: str, name: str) -> QLineEdit:
    box = named(QLineEdit(text), name)
    box.setCursorPosition(0)
    return box


class RubricDialog(Dialog):
    def __init__(self, parent: QWidget, project: OpenProject) -> None:
        intro = "One overall grade is quickest. Or add criteria: the total is then the sum of weight × score."
        super().__init__(parent, "Scale and rubric", intro, width=760)
        self._rubric = project.assignment.rubric
        self.forms: list[CriterionForm] = []
        self.list = named(QListWidget(), "Criteria")
        self._stack = QStackedWidget()
        self.add_criterion_button = button("Add a criterion", self._add_blank, "quiet", "plus")
        self.remove_button = button("Remove", self._remove, "quiet", "minus")
        suggested = project.assignment.sources.suggested_rubric()
        offer = "Use the earlier essays’ criteria"
        self.suggested_button = button(offer, lambda: self._use(suggested), "quiet", "history")
        self._importer = RubricImporter(self, project.files)
        self._importer.chosen.connect(self._use)
        self.finished.connect(self._importer.cancel)
        self.import_button = button("Import a rubric", role="quiet", icon="table-arrow-down")
        self.import_button.setMenu(self._importer.menu)
        self.list.setFixedWidth(190)
        self.body.addLayout(row(self.import_button, self.suggested_button, STRETCH))
        self.body.addLayout(row(self.list, self._stack, spacing=16, grow=self._stack), 1)
        for place, widget in enumerate((self.add_criterion_button, self.remove_button)):
            self.buttons.insertWidget(place, widget)
        self.add_cancel_and("Save", self._save)
        self.suggested_button.setVisible(bool(suggested) and len(self._rubric.criteria) == 1)
        self.list.currentRowChanged.connect(self._stack.setCurrentIndex)
        for index, criterion in enumerate(self._rubric.criteria):
            self._add(index, criterion)
        self.list.setCurrentRow(0)
        (self.list if len(self.forms) > 1 else self.forms[0].scale_editor.kind).setFocus()
        self.resize(960, 650)

    def _add(self, index: int | None, criterion: Criterion) -> None:
        form = CriterionForm(index, criterion)
        form.name.textChanged.connect(self._renamed)
        self.forms.append(form)
        self._stack.addWidget(form)
        self.list.addItem(criterion.name)
        self._count_changed()

    def _add_blank(self) -> None:
        scale = self.forms[-1].scale_editor.scale() or self._rubric.criteria[0].scale
        self._add(None, Criterion(f"Criterion {len(self.forms) + 1}", scale))
        self.list.setCurrentRow(len(self.forms) - 1)
        self.forms[-1].name.setFocus()
        self.forms[-1].name.selectAll()

    def _remove(self) -> None:
        place = self.list.currentRow()
        form = self.forms.pop(place)
        self.list.takeItem(place)
        self._stack.removeWidget(form)
        self._stack.setCurrentIndex(self.list.currentRow())
        form.deleteLater()
        self._count_changed()

    def _use(self, criteria: Sequence[Criterion]) -> None:
        """In place of those that are listed."""
        old = len(self.forms)
        for index, criterion in self._rubric.succeeding(criteria):
            self._add(index, criterion)
        for _ in range(old):
            self.list.setCurrentRow(0)
            self._remove()
        self.suggested_button.hide()
        self.problem.say(self._rubric.grades_left_by(criteria), "warning")

    def _renamed(self) -> None:
        for place, form in enumerate(self.forms):
            self.list.item(place).setText(form.name.text())

    def _count_changed(self) -> None:
        is_rubric = len(self.forms) > 1
        self.list.setVisible(is_rubric)
        self.remove_button.setVisible(is_rubric)
        self.add_criterion_button.setEnabled(len(self.forms) < MAX_CRITERIA)
        for form in self.forms:
            form.set_in_rubric(is_rubric)

    def _save(self, convert: bool = False) -> None:
        rows = []
        for place, form in enumerate(self.forms):
            if (criterion := form.criterion()) is None:
                self.list.setCurrentRow(place)
                self.problem.say("Correct this scale first.", "danger")
                return
            rows.append((form.index, criterion))
        try:
            self._rubric.edit(rows, convert=convert)
        except GradesOffScale as error:
            confirm(self, "Convert your grades?", str(error), "Convert", lambda: self._save(convert=True))
        except DeskError as error:
            self.problem.say(str(error), "danger")
        else:
            self.accept()
