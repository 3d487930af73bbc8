"""The pages of work on paper, one under another, with zoom and rotation."""

import io
from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QHideEvent,
    QImage,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShortcut,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QWidget

from aes_desk.jobs.worker import Failure, Reply, Worker
from aes_desk.storage.pictures import read_picture
from aes_desk.support.messages import Progress
from aes_desk.ui.theme import colours
from aes_desk.ui.widgets.buttons import native_keys, tool_button
from aes_desk.ui.widgets.layout import column, row, rule
from aes_desk.ui.widgets.text import OneLine
from aes_desk.values.pages import Page

TURN_KEYS = "Ctrl+Shift+R"
_GAP = 10
_USUAL_SHAPE = 1.41
_ZOOM_STEP, _MOST_STEPS = 1.25, 6
_ZOOM_KEYS = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1, Qt.Key.Key_0: 0}


def _decoded(page: Page, width: int, progress: Progress) -> QImage:
    """On the worker's thread. Scaling it here keeps thin strokes, which a painter's own scaling would break up."""
    from PIL import Image

    image = Image.open(io.BytesIO(read_picture(page.picture)), formats=("JPEG",)).convert("RGB")
    image = image.rotate(-90 * page.turns, expand=True)
    image.thumbnail((width, image.height))
    return QImage(image.tobytes(), image.width, image.height, 3 * image.width, QImage.Format.Format_RGB888).copy()


class PageArea(QAbstractScrollArea):
    """Only the pages in sight and their neighbours are decoded and held."""

    moved = Signal()

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self._worker, self._kind = worker, f"page {id(self)}"
        self.pages: Sequence[Page] = ()
        self.ahead: Sequence[Page] = ()
        """Those that are likely to be shown next."""
        self.steps = 0
        self.images: dict[Page, tuple[int, QImage | str]] = {}
        """Each with the width that was asked for. Words stand for a picture that could not be read."""
        self._shapes: dict[Page, float] = {}
        self.setAccessibleName("Pages")
        self.setFrameShape(QFrame.Shape.NoFrame)
        # A bar that came and went would change the width that it depends on.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        for bar in (self.verticalScrollBar(), self.horizontalScrollBar()):
            bar.setSingleStep(30)
            bar.valueChanged.connect(self.moved)

    def show_pages(self, pages: Sequence[Page]) -> None:
        """It stays on a page that has only been turned."""
        if pages == self.pages:
            return
        is_turned = [page.picture for page in pages] == [page.picture for page in self.pages]
        at, self.pages = self.current if is_turned else 0, pages
        self._lay_out()
        self.verticalScrollBar().setValue(self._places()[at].top() - _GAP if pages else 0)

    @property
    def current(self) -> int:
        """The page at a line that moves down the view as it scrolls, so that the first and last can be reached."""
        bar = self.verticalScrollBar()
        line = bar.value() + self.viewport().height() * bar.value() / max(bar.maximum(), 1)
        return max((at for at, place in enumerate(self._places()) if place.top() <= line), default=0)

    def zoom(self, steps: int) -> None:
        """0 fits the pages to the width again."""
        bars = self.verticalScrollBar(), self.horizontalScrollBar()
        middles = [(bar.value() + bar.pageStep() / 2) / max(bar.maximum() + bar.pageStep(), 1) for bar in bars]
        was_at_top = bars[0].value() == 0
        self.steps = max(-_MOST_STEPS, min(self.steps + steps, _MOST_STEPS)) if steps else 0
        self._lay_out()
        for bar, middle in list(zip(bars, middles, strict=True))[was_at_top:]:
            bar.setValue(round(middle * (bar.maximum() + bar.pageStep()) - bar.pageStep() / 2))

    def scroll_by(self, pages: float) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + round(pages * bar.pageStep()))

    def take_zoom_key(self, event: QEvent) -> bool:
        """The keys that size typed text zoom a page."""
        if event.type() not in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress) or not isinstance(event, QKeyEvent):
            return False
        steps = _ZOOM_KEYS.get(Qt.Key(event.key())) if event.modifiers() & Qt.KeyboardModifier.ControlModifier else None
        if steps is not None:
            event.accept()
            if event.type() == QEvent.Type.KeyPress:
                self.zoom(steps)
        return steps is not None

    def event(self, event: QEvent) -> bool:
        return self.take_zoom_key(event) or super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier and event.angleDelta().y():
            self.zoom(1 if event.angleDelta().y() > 0 else -1)
        else:
            super().wheelEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def hideEvent(self, event: QHideEvent) -> None:
        self._worker.cancel(self._kind)

    def paintEvent(self, event: QPaintEvent) -> None:
        view, palette, in_sight = self.viewport(), colours(), []
        with QPainter(view) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillRect(view.rect(), QColor(palette.hover))
            painter.setPen(QColor(palette.muted))
            for at, place in enumerate(self._places()):
                place.translate(-self.horizontalScrollBar().value(), -self.verticalScrollBar().value())
                if not place.intersects(view.rect()):
                    continue
                in_sight.append(at)
                _, image = self.images.get(self.pages[at], (0, ""))
                if isinstance(image, QImage):
                    painter.drawImage(place, image)
                else:
                    painter.fillRect(place, QColor(palette.surface))
                    flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                    painter.drawText(place.intersected(view.rect()), flags, image)
        if in_sight:
            near = self.pages[max(in_sight[0] - 1, 0) : in_sight[-1] + 2]
            self._fetch([*(self.pages[at] for at in in_sight), *near, *self.ahead])

    @property
    def _width(self) -> int:
        return max(round((self.viewport().width() - 2 * _GAP) * _ZOOM_STEP**self.steps), 1)

    def _places(self) -> list[QRect]:
        width = self._width
        heights = [round(width * self._shapes.get(page, _USUAL_SHAPE)) for page in self.pages]
        tops = accumulate((height + _GAP for height in heights), initial=_GAP)
        left = max(_GAP, (self.viewport().width() - width) // 2)
        return [QRect(left, top, width, height) for top, height in zip(tops, heights, strict=False)]

    def _lay_out(self) -> None:
        view, bottom = self.viewport(), max((place.bottom() for place in self._places()), default=0)
        for bar, whole, shown in (
            (self.verticalScrollBar(), bottom + _GAP, view.height()),
            (self.horizontalScrollBar(), self._width + 2 * _GAP, view.width()),
        ):
            bar.setPageStep(shown)
            bar.setRange(0, max(whole - shown, 0))
        view.update()
        self.moved.emit()

    def _fetch(self, wanted: Sequence[Page]) -> None:
        """One at a time: each arrival repaints, which asks for the next."""
        self.images = {page: held for page, held in self.images.items() if page in wanted}
        width = round(self._width * self.devicePixelRatioF())
        page = next((page for page in wanted if self.images.get(page, (0, ""))[0] != width), None)
        if page and not self._worker.busy(self._kind):
            arrived = partial(self._arrived, page, width)
            self._worker.run(self._kind, partial(_decoded, page, width), Reply(arrived, arrived))

    def _arrived(self, page: Page, width: int, image: QImage | Failure) -> None:
        self.images[page] = width, image.message if isinstance(image, Failure) else image
        if isinstance(image, QImage):
            self._shapes.setdefault(page, image.height() / image.width())
        self._lay_out()


class PageView(QWidget):
    turned = Signal(int)
    """With the index of the page that is to be turned."""

    def __init__(self, worker: Worker, can_turn: bool = True) -> None:
        super().__init__()
        self.area = area = PageArea(worker)
        self.caption = OneLine(role="caption")
        self.turn_button = tool_button("rotate-right", f"Turn the page ({native_keys(TURN_KEYS)})", self._turn)
        self.zoom_buttons = [
            tool_button(icon, f"{name} ({native_keys(keys)})", partial(area.zoom, steps))
            for icon, name, keys, steps in (
                ("magnify-minus-outline", "Zoom out", "Ctrl+-", -1),
                ("magnify-plus-outline", "Zoom in", "Ctrl++", 1),
                ("arrow-expand-horizontal", "Fit to the width", "Ctrl+0", 0),
            )
        ]
        tools = row(self.caption, *self.zoom_buttons, self.turn_button, spacing=2, grow=self.caption)
        tools.setContentsMargins(16, 2, 10, 2)
        self.setLayout(column(area, rule(), tools, spacing=0, grow=area))
        self.setFocusProxy(area)
        self.turn_button.setVisible(can_turn)
        if can_turn:
            QShortcut(QKeySequence(TURN_KEYS), self).activated.connect(self._turn)
        area.moved.connect(self._describe)

    def show_pages(self, pages: Sequence[Page]) -> None:
        """It hides itself if there are none."""
        self.area.show_pages(pages)
        self.setVisible(bool(pages))

    def _turn(self) -> None:
        self.turned.emit(self.area.current)

    def _describe(self) -> None:
        count = len(self.area.pages)
        self.caption.setText(f"Page {self.area.current + 1} of {count}" if count > 1 else "")
