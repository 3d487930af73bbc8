"""One criterion's name, scale, weight and level descriptions."""

from PySide6.QtWidgets import QDoubleSpinBox, QFormLayout, QLineEdit, QWidget

from aes_desk.ui.widgets.layout import column, frame, row, scrolled
from aes_desk.ui.widgets.scale_editor import ScaleEditor
from aes_desk.ui.widgets.text import label, named, paragraph, shorten
from aes_desk.values.rubric import Criterion

_MOST_DESCRIBED_LEVELS = 21


class CriterionForm(QWidget):
    def __init__(self, index: int | None, criterion: Criterion) -> None:
        """`index` is the criterion's place in the stored rubric; None if it is new."""
        super().__init__()
        self.index = index
        self.name = named(QLineEdit(criterion.name), "Criterion name")
        self.weight = named(QDoubleSpinBox(minimum=0, maximum=1000, singleStep=0.5), "Weight in the total")
        self.weight.setValue(criterion.weight)
        self.weight.setFixedHeight(32)
        self.scale_editor = ScaleEditor(criterion.scale)
        # By the grade as written, so that a description stays with its level while the scale is edited.
        self._written = dict(
            zip(map(criterion.scale.format, criterion.scale.levels), criterion.descriptions, strict=False)
        )
        self.descriptions: dict[str, QLineEdit] = {}
        self._levels = QFormLayout()
        self._levels.setContentsMargins(0, 0, 6, 0)
        name, weight = column(label("Name", "strong"), self.name), column(label("Weight", "strong"), self.weight)
        self._identity = frame(column(row(name, weight, spacing=12, grow=name), 6))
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
        return Criterion(self.name.text().strip(), scale, self.weight.value(), texts if any(texts) else ())

    def _collect(self) -> None:
        self._written |= {grade: box.text().strip() for grade, box in self.descriptions.items()}

    def _list_levels(self) -> None:
        if (scale := self.scale_editor.scale()) is None:
            return
        self._collect()
        self.descriptions = {}
        while self._levels.rowCount():
            self._levels.removeRow(0)
        if len(scale.levels) > _MOST_DESCRIBED_LEVELS:
            self._levels.addRow(paragraph("This scale has too many levels to describe one by one.", "muted"))
            return
        for grade in map(scale.format, reversed(scale.levels)):
            self.descriptions[grade] = named(QLineEdit(self._written.get(grade, "")), f"What {grade} means")
            self._levels.addRow(label(shorten(grade, 16)), self.descriptions[grade])
