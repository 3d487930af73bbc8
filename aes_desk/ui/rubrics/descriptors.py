"""What each level means, for the criterion that is being graded."""

from PySide6.QtWidgets import QWidget

from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.rubrics.grid import show_rubric
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.layout import STRETCH, clear, column, frame, restyle, row, scrolled
from aes_desk.ui.widgets.text import paragraph
from aes_desk.values.rubric import Band, Criterion


class Descriptors(QWidget):
    """The level that the teacher gave stands out. The machine's never does."""

    def __init__(self, project: OpenProject) -> None:
        super().__init__()
        self._assignment = project.assignment
        self._criterion: Criterion | None = None
        self.levels: dict[Band, QWidget] = {}
        self.name, self.summary = paragraph(role="heading"), paragraph(role="muted")
        self._rows = column(spacing=2)
        self.whole_button = button("Whole rubric", self._show_whole, "quiet", "table-large")
        words = column(self.name, self.summary, spacing=4, margin=6)
        self._area = scrolled(column(words, self._rows, STRETCH, spacing=2, margin=8))
        self.setLayout(column(self._area, row(self.whole_button, STRETCH, margin=4), spacing=0))

    def follow(self, key: int, criterion: int) -> None:
        criteria = self._assignment.rubric.criteria
        if criteria[criterion] != self._criterion:
            self._fill(criteria[criterion])
        self.whole_button.setVisible(len(criteria) > 1)
        grade = self._assignment.grading.grades(key)[criterion]
        for band, level in self.levels.items():
            restyle(level, "active", grade is not None and band.low <= grade <= band.high)

    def _fill(self, criterion: Criterion) -> None:
        self._criterion, self.levels = criterion, {}
        self.name.setText(criterion.name)
        self.summary.setText(criterion.summary if criterion.is_described else "Its levels have no descriptors.")
        self.summary.setVisible(bool(self.summary.text()))
        clear(self._rows)
        for band in criterion.bands():
            words = column(paragraph(band.grades, "strong"), paragraph(band.description), spacing=1, margin=6)
            self.levels[band] = frame(words, "criterion")
            self._rows.addWidget(self.levels[band])
        self._area.verticalScrollBar().setValue(0)

    def _show_whole(self) -> None:
        show_rubric(self, self._assignment.rubric.criteria)
