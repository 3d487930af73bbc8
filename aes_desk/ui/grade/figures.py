"""The three live figures, each with its interval."""

from PySide6.QtWidgets import QWidget

from aes_desk.ui.widgets.layout import column, row
from aes_desk.ui.widgets.meters import IntervalBar
from aes_desk.ui.widgets.text import OneLine, label, tooltip
from aes_desk.values.results import Estimate

NO_FIGURE = "–"
MEANINGS = {
    "Forecast agreement": (
        "How closely the machine is expected to match you on the essays you have not graded, as QWK: "
        "1 is perfect, 0 is chance, and two trained raters often reach about 0.75. The advice rests on this figure."
    ),
    "Agreement so far (QWK)": (
        "Each essay you graded is scored as if you had not, and the two are compared (cross-validated QWK). "
        "With few grades it jumps about, so watch its interval."
    ),
    "Prompt likeness (ρ)": (
        "How far what earned marks on the earlier essays also earns marks from you here. "
        "Near 1 they help a lot; near 0 the machine learns from your new grades alone."
    ),
}


def figure_text(value: float) -> str:
    # Adding zero turns -0.0 into 0.0.
    return f"{round(value, 2) + 0:.2f}".replace("-", "−")


def interval_text(estimate: Estimate) -> str:
    """Empty for an interval of no width, which would read as certainty."""
    return f"{figure_text(estimate.low)} to {figure_text(estimate.high)}" if estimate.low < estimate.high else ""


class FigureRow(QWidget):
    def __init__(self, title: str, series: str) -> None:
        super().__init__()
        self._title = title
        self.value = label(NO_FIGURE, "figure")
        self.interval = OneLine(role="caption")
        self._bar = IntervalBar(series)
        words = column(OneLine(title, "strong"), self.interval, spacing=0)
        self.setLayout(column(row(words, self.value, grow=words), self._bar, spacing=2))

    def show_estimate(self, estimate: Estimate | None, instead: str = "No estimate") -> None:
        if estimate is None:
            self.value.setText(NO_FIGURE)
            self.interval.setText(instead)
        else:
            self.value.setText(figure_text(estimate.value))
            interval = interval_text(estimate)
            self.interval.setText(f"80% interval {interval}" if interval else "No interval")
        self._bar.set_estimate(estimate)
        self.setToolTip(tooltip(MEANINGS[self._title]))
        self.setAccessibleName(f"{self._title}: {self.value.text()}. {self.interval.text()}")
