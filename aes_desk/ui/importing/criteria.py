"""The columns that can be ticked as rubric criteria, each with its scale."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from aes_desk.ui.widgets.layout import clear, column, row
from aes_desk.ui.widgets.text import label, named, no_mnemonic, paragraph, shorten
from aes_desk.values.scales import Scale


class CriteriaList(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.rows: dict[str, tuple[QCheckBox, QLineEdit]] = {}
        self._list = column(spacing=4)
        hint = paragraph("Optional. Tick any column that is part of a rubric, and check its scale.", "caption")
        self.setLayout(column(label("Rubric criteria", "strong"), hint, self._list, spacing=4))
        self.hide()

    def chosen(self) -> dict[str, Scale | None]:
        """None where the scale is still our guess. Raises `InputError` for one that is mistyped."""
        return {
            name: Scale.parse(scale.text()) if scale.isModified() and scale.text().strip() else None
            for name, (tick, scale) in self.rows.items()
            if tick.isChecked()
        }

    def offer(self, names: Sequence[str], scales: Mapping[str, Scale | None]) -> None:
        names = [*names, *(name for name in scales if name not in names)]
        if set(names) != set(self.rows):
            typed = {name: scale.text() for name, (_, scale) in self.rows.items() if scale.isModified()}
            clear(self._list)
            self.rows = {name: self._add(name, name in scales, typed.get(name, "")) for name in names}
        for name, (_, scale) in self.rows.items():
            if not scale.isModified():
                scale.setText(str(scales.get(name) or ""))
        self.setVisible(bool(names))

    def _add(self, name: str, ticked: bool, typed: str) -> tuple[QCheckBox, QLineEdit]:
        tick, scale = QCheckBox(no_mnemonic(shorten(name, 24))), named(QLineEdit(typed), f"Scale of {name}")
        self._list.addLayout(row(tick, scale, grow=tick))
        tick.setChecked(ticked)
        scale.setProperty("role", "small")
        scale.setFixedWidth(96)
        scale.setModified(bool(typed))
        scale.setVisible(ticked)
        tick.toggled.connect(scale.setVisible)
        tick.toggled.connect(self.changed)
        scale.textEdited.connect(self.changed)
        return tick, scale
