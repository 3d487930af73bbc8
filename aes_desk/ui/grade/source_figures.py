"""ρ for each of several earlier prompts."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from aes_desk.ui.grade.figures import NO_FIGURE, figure_text, interval_text
from aes_desk.ui.widgets.layout import clear, column, row
from aes_desk.ui.widgets.text import OneLine, label, tooltip
from aes_desk.values.results import Assessment


class SourceFigures(QWidget):
    """Hidden with one source, whose ρ has a row of its own."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[tuple[str, str, str]] = []
        self._lines = column(spacing=2)
        self.setLayout(column(label("Likeness (ρ) of each earlier prompt", "strong"), self._lines, spacing=3))
        self.hide()

    def show_sources(self, titles: Sequence[str], assessment: Assessment | None) -> None:
        known = assessment.source_rhos if assessment and assessment.rho_is_known else ()
        rhos = known if len(known) == len(titles) else [None] * len(titles)
        rows = [
            (
                title or f"Earlier prompt {number}",
                *((interval_text(rho), figure_text(rho.value)) if rho else ("", NO_FIGURE)),
            )
            for number, (title, rho) in enumerate(zip(titles, rhos, strict=True), start=1)
        ]
        self.setVisible(len(titles) > 1)
        if rows != self.rows:
            self.rows = rows
            clear(self._lines)
            for title, interval, value in rows:
                name = OneLine(title)
                name.setToolTip(tooltip(f"{title}: 80% interval {interval}" if interval else title))
                self._lines.addLayout(row(name, label(interval, "caption"), label(value, "strong"), grow=name))
