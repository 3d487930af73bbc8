"""The strip beside an essay that names the parts of its argument, and what is set aside."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from aes_desk.ui.theme.colours import colours
from aes_desk.values.marks import Mark, MarkKind, MarkStatus

WIDTH = 92
_FONT_PIXELS, _LINE = 11, 15
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop


class Margin(QWidget):
    clicked = Signal(object)
    """With the mark."""

    def __init__(self, parent: QWidget, reach: Callable[[Mark], tuple[int, int]]) -> None:
        """`reach` gives the top and the bottom of a mark's lines on screen."""
        super().__init__(parent)
        self._reach = reach
        self._marks: Sequence[Mark] = ()
        self._chosen: Mark | None = None
        self.setMouseTracking(True)

    def show_marks(self, marks: Sequence[Mark], chosen: Mark | None) -> None:
        self._marks, self._chosen = marks, chosen
        self.update()

    def labels(self) -> list[tuple[Mark, QRect]]:
        """Where two start on one line, the second label goes below the first."""
        placed: list[tuple[Mark, QRect]] = []
        for mark in self._marks:
            top = max(self._reach(mark)[0] + 3, placed[-1][1].bottom() + 1) if placed else self._reach(mark)[0] + 3
            lines = 2 if mark.kind is MarkKind.SET_ASIDE else 1
            placed.append((mark, QRect(0, top, WIDTH - 8, lines * _LINE)))
        return placed

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, font, labels = colours(), self.font(), self.labels()
        font.setPixelSize(_FONT_PIXELS)
        with QPainter(self) as painter:
            for number, (mark, area) in enumerate(labels):
                is_accepted = mark.status is MarkStatus.ACCEPTED
                ink = QColor(palette.accent if mark == self._chosen else palette.good if is_accepted else palette.muted)
                following = [each.top() - 4 for _, each in labels[number + 1 : number + 2]]
                bottom = max(min([self._reach(mark)[1], *following]), area.top() + _LINE - 3)
                style = Qt.PenStyle.SolidLine if is_accepted else Qt.PenStyle.DotLine
                painter.setPen(QPen(ink, 1.5 if is_accepted else 1, style))
                painter.drawLine(WIDTH - 2, area.top(), WIDTH - 2, bottom)
                painter.setPen(ink)
                painter.setFont(font)
                if mark.kind is MarkKind.ARGUMENT:
                    painter.drawText(area, _RIGHT, mark.label.capitalize())
                    continue
                painter.drawText(area, _RIGHT, "Not scored")
                painter.setPen(QColor(palette.accent))
                painter.drawText(area.adjusted(0, _LINE, 0, 0), _RIGHT, "Count it")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.setCursor(Qt.CursorShape.PointingHandCursor if self._at(event) else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (mark := self._at(event)):
            self.clicked.emit(mark)

    def _at(self, event: QMouseEvent) -> Mark | None:
        return next((mark for mark, area in self.labels() if area.contains(event.position().toPoint())), None)
