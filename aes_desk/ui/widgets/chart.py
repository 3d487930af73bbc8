"""Figures as pictures: a matplotlib chart, and the small bars that stand beside a printed figure."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from aes_desk.jobs.worker import Failure, Reply, Worker
from aes_desk.reports.plots import rendered
from aes_desk.ui.theme import colours
from aes_desk.values.results import Estimate

_PAUSE_MS = 120
_REDRAW_ON = (QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.PaletteChange, QEvent.Type.DevicePixelRatioChange)


class Chart(QWidget):
    """Drawn in the worker's process, once changes pause. Here, matplotlib would hold up the keyboard."""

    def __init__(self, worker: Worker, name: str) -> None:
        super().__init__()
        self._worker, self._kind = worker, f"chart {id(self)}"
        self._drawing: Callable[..., None] | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._draw)
        self.destroyed.connect(partial(_forget, worker, self._kind))
        self.image, self.problem = QImage(), ""
        self.setAccessibleName(name)
        self.setMinimumSize(160, 130)

    def plot(self, drawing: Callable[..., None]) -> None:
        """`drawing` takes the axes and `colours`, and must be picklable."""
        self._drawing = drawing
        self._pause.start()

    def clear(self) -> None:
        self._drawing, self.image = None, QImage()
        self._worker.cancel(self._kind)
        self.update()

    def event(self, event: QEvent) -> bool:
        if event.type() in _REDRAW_ON:
            self._pause.start()
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self.image)
            painter.drawText(self.rect(), Qt.TextFlag.TextWordWrap, self.problem)

    def _draw(self) -> None:
        if self._drawing and self.isVisible():
            drawing, density = partial(self._drawing, colours=colours().chart), self.devicePixelRatioF()
            work = partial(rendered, drawing, self.width(), self.height(), density)
            self._worker.submit(self._kind, work, Reply(partial(self._show, density), self._fail))

    def _show(self, density: float, picture: tuple[bytes, int, int]) -> None:
        self.image, self.problem = QImage(*picture, QImage.Format.Format_RGBA8888).copy(), ""
        self.image.setDevicePixelRatio(density)
        self.update()

    def _fail(self, failure: Failure) -> None:
        self.image, self.problem = QImage(), failure.message
        self.update()


def _forget(worker: Worker, kind: str, *_: object) -> None:
    worker.cancel(kind)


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


def _prepare(painter: QPainter, colour: str) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
