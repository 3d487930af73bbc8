"""A whole rubric at a glance."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLayout, QWidget

from aes_desk.ui.widgets.dialogs import Dialog
from aes_desk.ui.widgets.layout import STRETCH, clear, column, frame, row, rule, scrolled
from aes_desk.ui.widgets.scale_editor import describe_scale
from aes_desk.ui.widgets.text import label, paragraph
from aes_desk.values.rubric import Band, Criterion

_NAME_WIDTH, _GRADES_WIDTH = 170, 64
_MOST_ACROSS = 6


class RubricGrid(QWidget):
    """A row for each criterion, with its best level first."""

    def __init__(self) -> None:
        super().__init__()
        self._rows = column(spacing=10)
        self.setLayout(column(frame(column(scrolled(column(self._rows, STRETCH, margin=14)), margin=1), "card")))

    def show_rubric(self, criteria: Sequence[Criterion]) -> None:
        clear(self._rows)
        for at, criterion in enumerate(criteria):
            if at:
                self._rows.addWidget(rule())
            bands = criterion.bands()
            levels = _across(bands) if len(criteria) > 1 and len(bands) <= _MOST_ACROSS else _down(bands)
            self._rows.addLayout(row(_about(criterion), levels, spacing=16, grow=levels))


def show_rubric(parent: QWidget, criteria: Sequence[Criterion]) -> None:
    dialog, grid = Dialog(parent, "The rubric"), RubricGrid()
    grid.show_rubric(criteria)
    dialog.body.addWidget(grid)
    dialog.open_to_read(1100, 640)


def _about(criterion: Criterion) -> QWidget:
    weight = "" if criterion.weight == 1 else f" · weight {criterion.weight:.3g}"
    words = [paragraph(criterion.name, "strong"), paragraph(describe_scale(criterion.scale) + weight, "caption")]
    words += [paragraph(criterion.summary, "muted")] if criterion.summary else []
    about = frame(column(*words, STRETCH, spacing=2))
    about.setFixedWidth(_NAME_WIDTH)
    return about


def _across(bands: Sequence[Band]) -> QLayout:
    levels = row(spacing=14)
    for band in bands:
        levels.addLayout(column(label(band.grades, "strong"), paragraph(band.description), STRETCH, spacing=2), 1)
    return levels if bands else row(STRETCH)


def _down(bands: Sequence[Band]) -> QLayout:
    levels = column(spacing=8)
    for band in bands:
        grades, description = paragraph(band.grades, "strong"), paragraph(band.description)
        grades.setFixedWidth(
            max(_GRADES_WIDTH, *(grades.fontMetrics().horizontalAdvance(b.grades) + 16 for b in bands))
        )
        levels.addLayout(row(grades, description, grow=description))
    return levels
