"""A matplotlib chart as a widget."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from aes_desk.desk.worker import Reply, Worker
from aes_desk.plots.colours import ChartColours
from aes_desk.ui.bridge import Bridge
from aes_desk.ui.theme.colours import colours

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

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
            self._worker.run("charts", lambda progress: _figure(100, 100, 1).clear(), Reply(self._done, self._done))

    def close(self) -> None:
        self._worker.close()

    def _done(self, outcome: object) -> None:
        self.is_loaded = True
        self.loaded.emit()


class Chart(QWidget):
    """Draws once changes pause, so that fast grading never waits for it."""

    def __init__(self, library: ChartLibrary, name: str) -> None:
        super().__init__()
        self._library = library
        self._drawing: Drawing | None = None
        self.image = QImage()
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._draw)
        library.loaded.connect(self._pause.start)
        self.setAccessibleName(name)
        self.setMinimumSize(160, 140)

    def plot(self, drawing: Drawing) -> None:
        self._drawing = drawing
        self._pause.start()

    def event(self, event: QEvent) -> bool:
        if event.type() in _REDRAW_ON:
            self._pause.start()
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self.image)

    def _draw(self) -> None:
        if self._drawing is None or not self.isVisible():
            return
        if not self._library.is_loaded:
            self._library.load()
            return
        figure = _figure(self.width(), self.height(), self.devicePixelRatioF())
        self._drawing(figure.axes[0], colours().chart)
        pixels, (width, height) = figure.canvas.print_to_buffer()  # type: ignore[attr-defined]
        self.image = QImage(pixels, width, height, QImage.Format.Format_RGBA8888).copy()
        self.image.setDevicePixelRatio(self.devicePixelRatioF())
        self.update()


def _figure(width: int, height: int, density: float) -> "Figure":
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    figure = Figure((width / _DPI, height / _DPI), _DPI * density, facecolor="none")
    FigureCanvasAgg(figure)
    # Fixed margins, as a layout engine would draw everything twice.
    plot_width, plot_height = width - _LEFT - _RIGHT, height - _TOP - _BOTTOM
    figure.add_axes((_LEFT / width, _BOTTOM / height, plot_width / width, plot_height / height))
    return figure
