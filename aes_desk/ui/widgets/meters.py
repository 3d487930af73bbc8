"""Small painted bars that stand beside a printed figure."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from aes_desk.ui.theme.colours import colours
from aes_desk.values.results import Estimate


class IntervalBar(QWidget):
    """An estimate as a dot on its interval, on a track from 0 to 1."""

    def __init__(self, series: str) -> None:
        """`series` is the field of `ChartColours` in which the curve draws the same figure."""
        super().__init__()
        self._series = series
        self._estimate: Estimate | None = None
        self.setFixedHeight(10)

    def set_estimate(self, estimate: Estimate | None) -> None:
        self._estimate = estimate
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            _prepare(painter, colours().border)
            painter.drawRoundedRect(QRectF(0, 3, self.width(), 4), 2, 2)
            if (estimate := self._estimate) is None:
                return
            low, value, high = (
                5 + (self.width() - 10) * min(max(x, 0), 1) for x in (estimate.low, estimate.value, estimate.high)
            )
            colour = QColor(getattr(colours().chart, self._series) if self.isEnabled() else colours().disabled)
            painter.setBrush(colour)
            painter.drawEllipse(QPointF(value, 5), 5, 5)
            colour.setAlphaF(0.45)
            painter.setBrush(colour)
            painter.drawRoundedRect(QRectF(low, 2, high - low, 6), 3, 3)


class SignedBar(QWidget):
    """A share from -1 to 1, drawn left or right of the middle."""

    def __init__(self, share: float) -> None:
        super().__init__()
        self._share = share
        self.setFixedSize(64, 14)

    def paintEvent(self, event: QPaintEvent) -> None:
        middle = self.width() / 2
        with QPainter(self) as painter:
            _prepare(painter, colours().chart.second if self._share > 0 else colours().chart.third)
            painter.drawRoundedRect(QRectF(middle, 3, self._share * middle, 8).normalized(), 2, 2)
            painter.fillRect(QRectF(middle - 0.5, 0, 1, self.height()), QColor(colours().outline))


def _prepare(painter: QPainter, colour: str) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
