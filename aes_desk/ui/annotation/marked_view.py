"""An essay with its marks, their margin, and the feedback below its last line.

Lines and words differ as well as colours, so colour alone carries no meaning.
"""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, QRect, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent, QTextCharFormat
from PySide6.QtWidgets import QToolTip, QWidget

from aes_desk.languages.citing import NOT_IN_PASSAGE
from aes_desk.text.annotation import TITLES
from aes_desk.ui.annotation.essay_view import PADDING, EssayView, shared_format
from aes_desk.ui.theme import colours
from aes_desk.ui.widgets.text import shorten, tooltip
from aes_desk.values.marks import Mark, MarkKind, MarkStatus

_Underline = QTextCharFormat.UnderlineStyle
_SET_ASIDE = {
    "heading": "a heading",
    "references": "a list of sources",
    "task": "copied from the task",
    "repeated": "repeated from earlier",
    "off-topic": "off the topic",
}
_TITLES = {
    MarkKind.HIGHLIGHT: "Your highlight",
    MarkKind.CONCERN: "A concern",
    MarkKind.SHARED: "Shared with a classmate",
}
_MARGIN_LABELS = (MarkKind.ARGUMENT, MarkKind.POINT)
_MARGIN_LINKS = {MarkKind.SET_ASIDE: ("Not scored", "Count it"), MarkKind.SHARED: ("Shared", "Compare")}


def format_of(mark: Mark) -> QTextCharFormat | None:
    """The teacher's marks are filled, the machine's underlined: wavy until they are accepted."""
    style, palette = QTextCharFormat(), colours()
    if mark.status is MarkStatus.REJECTED or mark.kind in _MARGIN_LABELS:
        return None
    if mark.kind is MarkKind.SHARED:
        return shared_format()
    if mark.kind is MarkKind.QUOTATION:
        is_lost = mark.label == NOT_IN_PASSAGE
        style.setUnderlineStyle(_Underline.DashUnderline if is_lost else _Underline.SingleUnderline)
        style.setUnderlineColor(QColor(palette.danger if is_lost else palette.accent))
        if is_lost:
            style.setForeground(QColor(palette.danger))
    elif mark.kind is MarkKind.LANGUAGE:
        is_accepted = mark.status is MarkStatus.ACCEPTED
        style.setUnderlineStyle(_Underline.SingleUnderline if is_accepted else _Underline.WaveUnderline)
        style.setUnderlineColor(QColor(palette.good if is_accepted else palette.danger))
        if is_accepted:
            style.setForeground(QColor(palette.good))
    elif mark.kind is MarkKind.SET_ASIDE:
        style.setForeground(QColor(palette.muted))
        style.setBackground(QColor(palette.hover))
    else:
        style.setBackground(QColor(palette.danger_soft if mark.kind is MarkKind.CONCERN else palette.marker))
    return style


def _look(mark: Mark) -> tuple[MarkKind, MarkStatus, str]:
    """Marks that are alike in this share a format."""
    return mark.kind, mark.status, mark.label


def chosen_format(mark: Mark) -> QTextCharFormat:
    """Its own format as well, since a selection with a background hides those beneath it."""
    style, tint = format_of(mark) or QTextCharFormat(), QColor(colours().accent)
    tint.setAlphaF(0.25)
    style.setBackground(tint)
    return style


def copied_format() -> QTextCharFormat:
    style = QTextCharFormat()
    style.setUnderlineStyle(_Underline.DotLine)
    style.setUnderlineColor(QColor(colours().muted))
    return style


def title_of(text: str, mark: Mark) -> str:
    if mark.kind is MarkKind.LANGUAGE:
        words = shorten(text[mark.start : mark.end], 40)
        return f"{words} → {mark.suggestion}" if mark.suggestion else TITLES.get(mark.label, mark.label).capitalize()
    if mark.kind is MarkKind.SET_ASIDE:
        return f"Not scored: {_SET_ASIDE.get(mark.label, mark.label)}"
    if mark.kind is MarkKind.QUOTATION:
        return f"A quotation {'that is not in' if mark.label == NOT_IN_PASSAGE else 'from'} the passage"
    return _TITLES.get(mark.kind, mark.label.capitalize())


_MARGIN_WIDTH = 92
_FONT_PIXELS, _LINE, _NEAR = 11, 15, 120
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop


class Margin(QWidget):
    clicked = Signal(object)
    """With the mark."""

    def __init__(self, view: "MarkedView") -> None:
        super().__init__(view)
        self._view, self._reach = view, view.reach
        self._marks: Sequence[Mark] = ()
        self._chosen: Mark | None = None
        self.setMouseTracking(True)

    def show_marks(self, marks: Sequence[Mark], chosen: Mark | None) -> None:
        self._marks, self._chosen = marks, chosen
        self.update()

    def labels(self) -> list[tuple[Mark, QRect]]:
        """Those in or near sight. Where two start on one line, the second label goes below the first."""
        placed: list[tuple[Mark, QRect]] = []
        first, last = (self._view.position_at(QPoint(0, y)) for y in (-_NEAR, self.height() + _NEAR))
        for mark in (mark for mark in self._marks if first <= mark.end and mark.start <= last):
            top = self._reach(mark)[0] + 3
            top = max(top, placed[-1][1].bottom() + 1) if placed else top
            lines = 2 if mark.kind in _MARGIN_LINKS else 1
            placed.append((mark, QRect(0, top, _MARGIN_WIDTH - 8, lines * _LINE)))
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
                painter.drawLine(_MARGIN_WIDTH - 2, area.top(), _MARGIN_WIDTH - 2, bottom)
                painter.setPen(ink)
                painter.setFont(font)
                if mark.kind in _MARGIN_LABELS:
                    painter.drawText(area, _RIGHT, mark.label.capitalize())
                    continue
                title, link = _MARGIN_LINKS[mark.kind]
                painter.drawText(area, _RIGHT, title)
                painter.setPen(QColor(palette.accent))
                painter.drawText(area.adjusted(0, _LINE, 0, 0), _RIGHT, link)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.setCursor(Qt.CursorShape.PointingHandCursor if self._at(event) else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (mark := self._at(event)):
            self.clicked.emit(mark)

    def _at(self, event: QMouseEvent) -> Mark | None:
        return next((mark for mark, area in self.labels() if area.contains(event.position().toPoint())), None)


# The later is drawn over the earlier.
_LAYERS = (
    *_MARGIN_LABELS,
    MarkKind.SHARED,
    MarkKind.QUOTATION,
    MarkKind.SET_ASIDE,
    MarkKind.CONCERN,
    MarkKind.HIGHLIGHT,
    MarkKind.LANGUAGE,
)
_IN_MARGIN = (*_MARGIN_LABELS, *_MARGIN_LINKS)


class MarkedView(EssayView):
    clicked = Signal(object)
    """With the mark under the pointer, or None."""

    def __init__(self, footer: QWidget) -> None:
        self._marks: Sequence[Mark] = ()
        self._copied: Sequence[tuple[int, int]] = ()
        self._chosen: Mark | None = None
        self._footer, self._height = footer, 0
        super().__init__()
        self.margin = Margin(self)
        self.margin.hide()
        footer.setParent(self.viewport())
        self.verticalScrollBar().valueChanged.connect(self.margin.update)
        self.document().documentLayout().documentSizeChanged.connect(self._grew)

    def show_marks(self, marks: Sequence[Mark], chosen: Mark | None, copied: Sequence[tuple[int, int]]) -> None:
        """`copied` are the stretches that come from the task or the reading."""
        self._marks = [mark for mark in marks if mark.status is not MarkStatus.REJECTED]
        self._chosen, self._copied = chosen, copied
        styles = [(*place, copied_format()) for place in copied]
        formats = {look: format_of(mark) for look, mark in {_look(mark): mark for mark in self._marks}.items()}
        for mark in sorted(self._marks, key=lambda mark: _LAYERS.index(mark.kind)):
            styles += [(mark.start, mark.end, style)] if (style := formats[_look(mark)]) is not None else []
            styles += [(mark.start, mark.end, chosen_format(mark))] if mark == chosen else []
        self.show_styles(styles)
        self.margin.show_marks([mark for mark in self._marks if mark.kind in _IN_MARGIN], chosen)

    def show_margin(self, shown: bool) -> None:
        self.margin.setVisible(shown)
        self.set_gutter(_MARGIN_WIDTH - PADDING // 2 if shown else 0)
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
        top, bottom = self.reach(mark)
        if top < 0 or bottom > self.viewport().height():
            self.scroll_to(mark.start)

    def reveal_footer(self) -> None:
        self.finish_layout()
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

    def reach(self, mark: Mark) -> tuple[int, int]:
        """The top and the bottom of its lines on screen."""
        first, last = (self.cursorRect(self.cursor_over(at, at)) for at in (mark.start, mark.end - 1))
        return first.top(), last.bottom()

    def _place_margin(self) -> None:
        area = self.viewport().geometry()
        self.margin.setGeometry(area.left() + PADDING // 2 - _MARGIN_WIDTH, area.top(), _MARGIN_WIDTH, area.height())

    def _grew(self, size: QSizeF) -> None:
        """Asking for the size would lay out the whole essay, which Qt does bit by bit."""
        self._height = round(size.height())
        self._place_footer()

    def _place_footer(self) -> None:
        bottom = self._height - self.verticalScrollBar().value()
        self._footer.move(PADDING, bottom - PADDING - self._footer.height())
