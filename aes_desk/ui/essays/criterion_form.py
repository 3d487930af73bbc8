"""One criterion's name, scale, weight and level descriptions."""

from PySide6.QtWidgets import QDoubleSpinBox, QFormLayout, QLineEdit, QWidget

from aes_desk.ui.widgets.layout import column, frame, row, scrolled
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
        self._identity = frame(column(row(name, weight, spacing=12, grow=name), self.summary, 6))
        levels = scrolled(self._levels)
        scale_title, levels_title = label("Scale", "strong"), label("What each level means (optional)", "strong")
        self.setLayout(column(self._identity, scale_title, self.scale_editor, 6, levels_title, levels, grow=levels))
        self.scale_editor.changed.connect(self._list_levels)
        self._list_levels()

    def set_in_rubric(self, in_rubric: bool) -> None:
        self._identity.setVisible(in_rubric)

    def criterion(self) -> Criterion | None:
        if (scale := self.scale_editor.scale()) is None:
            return None
        self._collect()
        texts = tuple(self._written.get(scale.format(level), "") for level in scale.levels)
        name, summary = self.name.text().strip(), self.summary.text().strip()
        return Criterion(name, scale, self.weight.value(), texts if any(texts) else (), summary)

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
