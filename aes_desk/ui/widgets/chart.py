"""Figures as pictures: a matplotlib chart, and the small bars that stand beside a printed figure."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from aes_desk.jobs.worker import Reply, Worker
from aes_desk.reports.plots import ChartColours
from aes_desk.support.messages import Progress
from aes_desk.ui.theme import colours
from aes_desk.ui.widgets.background import Bridge, IncrementalWork
from aes_desk.values.results import Estimate

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Drawing = Callable[["Axes", ChartColours], None]
_PAUSE_MS = 120
_DPI = 96
_LEFT, _RIGHT, _TOP, _BOTTOM = 32, 10, 22, 34
_REDRAW_ON = (QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.PaletteChange, QEvent.Type.DevicePixelRatioChange)


class ChartLibrary(QObject):
    """Imports matplotlib on a thread: that takes most of a second, and far longer when it first lists the fonts."""

    loaded = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.is_loaded = False
        self._worker = Worker(Bridge(self).post)

    def load(self) -> None:
        if not self.is_loaded and not self._worker.busy():
            # After a failure too: drawing then raises it on the main thread, where the error dialog shows it.
            self._worker.run("charts", _import_matplotlib, Reply(self._done, self._done))

    def close(self) -> None:
        self._worker.close()

    def _done(self, outcome: object) -> None:
        self.is_loaded = True
        self.loaded.emit()


class Chart(QWidget):
    """Draws once changes pause, and a piece at a time: a whole chart would hold up the keyboard for 150 ms."""

    def __init__(self, library: ChartLibrary, name: str) -> None:
        super().__init__()
        self._library = library
        self._drawing: Drawing | None = None
        self._pieces = IncrementalWork(self)
        self.image = QImage()
        library.loaded.connect(self._start)
        self.setAccessibleName(name)
        self.setMinimumSize(160, 130)

    def plot(self, drawing: Drawing) -> None:
        self._drawing = drawing
        self._start()

    def clear(self) -> None:
        self._drawing, self.image = None, QImage()
        self._pieces.stop()
        self.update()

    def event(self, event: QEvent) -> bool:
        if event.type() in _REDRAW_ON:
            self._start()
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self.image)

    def _start(self) -> None:
        if self.isVisible():
            self._library.load()
            if self._drawing and self._library.is_loaded:
                self._pieces.start(self._draw(self._drawing), _PAUSE_MS)

    def _draw(self, drawing: Drawing) -> Iterator[None]:
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from matplotlib.figure import Figure

        width, height, density = self.width(), self.height(), self.devicePixelRatioF()
        figure = Figure((width / _DPI, height / _DPI), _DPI * density)
        # Fixed margins, as a layout engine would draw everything twice.
        plot_width, plot_height = width - _LEFT - _RIGHT, height - _TOP - _BOTTOM
        axes = figure.add_axes((_LEFT / width, _BOTTOM / height, plot_width / width, plot_height / height))
        yield
        drawing(axes, colours().chart)
        renderer = FigureCanvasAgg(figure).get_renderer()
        for artist in sorted(axes.get_children(), key=lambda artist: artist.get_zorder()):
            yield
            artist.draw(renderer)
        pixels = renderer.buffer_rgba()
        self.image = QImage(pixels.tobytes(), pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGBA8888).copy()
        self.image.setDevicePixelRatio(density)
        self.update()


def _import_matplotlib(progress: Progress) -> None:
    import matplotlib.backends.backend_agg
    import matplotlib.figure
    import matplotlib.font_manager

    matplotlib.font_manager.findfont(matplotlib.font_manager.FontProperties())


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
