"""A student's essays on the absolute measure, and whether they show a change."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFrame

from aes_desk.jobs.worker import Failure, Reply
from aes_desk.library.students.portfolio import Portfolio
from aes_desk.reports.plots.growth import draw_growth
from aes_desk.ui.library.open_library import OpenLibrary
from aes_desk.ui.widgets.chart import Chart
from aes_desk.ui.widgets.layout import column
from aes_desk.ui.widgets.progress import ProgressStrip
from aes_desk.ui.widgets.text import label, paragraph

if TYPE_CHECKING:
    from aes_desk.library.growth.year import Growth

_CAPTION = (
    "The machine’s reading of each essay on one fixed scale, whatever grade it got. A bar shows how far off it may be. "
    "Short tasks read low, so compare a student with themselves, not with 0."
)


class GrowthCard(QFrame):
    def __init__(self, shared: OpenLibrary) -> None:
        super().__init__()
        self._shared = shared
        self.sentence = paragraph()
        self.chart = Chart(shared.charts, "The student’s essays on the absolute measure")
        self.chart.setFixedHeight(190)
        self._strip = ProgressStrip()
        self._strip.cancelled.connect(self._stop)
        meaning = paragraph(_CAPTION, "caption")
        self.setProperty("role", "card")
        self.setLayout(column(label("Growth", "heading"), self._strip, self.sentence, self.chart, meaning, margin=14))

    def present(self, found: Portfolio) -> None:
        self.sentence.clear()
        self.chart.clear()
        self._strip.start("Reading the year’s essays")
        self._shared.measure(Reply(partial(self._show, found), self._fail, self._strip.report))

    def _show(self, found: Portfolio, growth: "Growth") -> None:
        self._strip.hide()
        points = growth.points(found)
        self.sentence.setText(f"{growth.sentence(found.student.id)} {growth.figures(found.student.id)}".strip())
        self.chart.plot(lambda axes, colours: draw_growth(axes, points, colours))

    def _fail(self, failure: Failure) -> None:
        self._strip.hide()
        self.sentence.setText(failure.message)

    def _stop(self) -> None:
        self._shared.pause()
        self._fail(Failure("Stopped. Open this page again to go on from here."))
