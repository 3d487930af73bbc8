"""An essay with marks on it, a margin beside it and the feedback below its last line."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QResizeEvent, QTextCharFormat
from PySide6.QtWidgets import QTextEdit, QToolTip, QWidget

from aes_desk.ui.annotation.marks import margin
from aes_desk.ui.annotation.marks.looks import chosen_look, copied_look, look_of, title_of
from aes_desk.ui.annotation.reading.essay_view import PADDING, EssayView
from aes_desk.ui.widgets.text import tooltip
from aes_desk.values.marks import Mark, MarkKind, MarkStatus

# The later is drawn over the earlier.
_LAYERS = (MarkKind.ARGUMENT, MarkKind.SET_ASIDE, MarkKind.CONCERN, MarkKind.HIGHLIGHT, MarkKind.LANGUAGE)
_IN_MARGIN = (MarkKind.ARGUMENT, MarkKind.SET_ASIDE)


class MarkedView(EssayView):
    clicked = Signal(object)
    """With the mark under the pointer, or None."""

    def __init__(self, footer: QWidget) -> None:
        self._marks: Sequence[Mark] = ()
        self._copied: Sequence[tuple[int, int]] = ()
        self._chosen: Mark | None = None
        self._footer = footer
        super().__init__()
        self.margin = margin.Margin(self, self._reach)
        self.margin.hide()
        footer.setParent(self.viewport())
        self.verticalScrollBar().valueChanged.connect(self.margin.update)
        self.document().documentLayout().documentSizeChanged.connect(self._place_footer)

    def show_marks(self, marks: Sequence[Mark], chosen: Mark | None, copied: Sequence[tuple[int, int]]) -> None:
        """`copied` are the stretches that come from the task or the reading."""
        self._marks = [mark for mark in marks if mark.status is not MarkStatus.REJECTED]
        self._chosen, self._copied = chosen, copied
        looks = [(*place, copied_look()) for place in copied]
        for mark in sorted(self._marks, key=lambda mark: _LAYERS.index(mark.kind)):
            looks += [(mark.start, mark.end, look)] if (look := look_of(mark)) is not None else []
            looks += [(mark.start, mark.end, chosen_look(mark))] if mark == chosen else []
        self.setExtraSelections([self._selection(*each) for each in looks])
        self.margin.show_marks([mark for mark in self._marks if mark.kind in _IN_MARGIN], chosen)

    def show_margin(self, shown: bool) -> None:
        self.margin.setVisible(shown)
        self.set_gutter(margin.WIDTH - PADDING // 2 if shown else 0)
        self._place_margin()

    def fit_footer(self) -> None:
        """Call when the footer's contents have changed."""
        width = self.viewport().width() - 2 * PADDING
        height = 0 if self._footer.isHidden() else self._footer.heightForWidth(width)
        self._footer.resize(width, height)
        root = self.document().rootFrame()
        room = root.frameFormat()
        if room.bottomMargin() != (wanted := PADDING + (height and height + PADDING)):
            room.setBottomMargin(wanted)
            root.setFrameFormat(room)
        self._place_footer()

    def reveal(self, mark: Mark) -> None:
        top, bottom = self._reach(mark)
        if top < 0 or bottom > self.viewport().height():
            bar = self.verticalScrollBar()
            bar.setValue(bar.value() + top - self.viewport().height() // 4)

    def reveal_footer(self) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(min(bar.maximum(), bar.value() + self._footer.y() - PADDING))

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self._place_footer()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if not self.textCursor().hasSelection():
            under = (mark for mark in self._under(event.position().toPoint()) if mark.kind is not MarkKind.HIGHLIGHT)
            self.clicked.emit(next(under, None))

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        notes = [f"{title_of(self.text, mark)}\n{mark.note}".strip() for mark in self._under(event.pos())]
        if any(start <= self.position_at(event.pos()) < end for start, end in self._copied):
            notes.append("Copied from the task or passage")
        QToolTip.showText(event.globalPos(), tooltip("\n".join(notes)), self)
        return True

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.text:
            self.show_marks(self._marks, self._chosen, self._copied)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_margin()
        self.fit_footer()

    def _under(self, point: QPoint) -> list[Mark]:
        """The shortest first."""
        at = self.position_at(point)
        drawn = (mark for mark in self._marks if mark.kind is not MarkKind.ARGUMENT and mark.start <= at <= mark.end)
        return sorted(drawn, key=lambda mark: mark.end - mark.start)

    def _reach(self, mark: Mark) -> tuple[int, int]:
        first, last = (self.cursorRect(self.cursor_over(at, at)) for at in (mark.start, mark.end - 1))
        return first.top(), last.bottom()

    def _place_margin(self) -> None:
        area = self.viewport().geometry()
        self.margin.setGeometry(area.left() + PADDING // 2 - margin.WIDTH, area.top(), margin.WIDTH, area.height())

    def _place_footer(self) -> None:
        bottom = round(self.document().size().height()) - self.verticalScrollBar().value()
        self._footer.move(PADDING, bottom - PADDING - self._footer.height())

    def _selection(self, start: int, end: int, look: QTextCharFormat) -> QTextEdit.ExtraSelection:
        selection = QTextEdit.ExtraSelection()
        selection.cursor, selection.format = self.cursor_over(start, end), look
        return selection
