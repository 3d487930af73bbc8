"""An essay set for reading, with the teacher's highlights and the machine's marks."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise

from PySide6.QtCore import QEvent, Qt, QTextBoundaryFinder
from PySide6.QtGui import QColor, QHelpEvent, QResizeEvent, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit, QToolTip

from aes_desk.ui.theme.colours import colours
from aes_desk.ui.widgets.text import tooltip
from aes_desk.values.marks import Mark
from aes_desk.values.results import Span, SpanKind

_READING_FONTS = ["Charter", "Georgia", "Noto Serif", "DejaVu Serif", "serif"]
_LINE_HEIGHT_PERCENT, _BLANK_LINE_PERCENT = 125, 60
_PROPORTIONAL = QTextBlockFormat.LineHeightTypes.ProportionalHeight.value
_MOST_GAPS_NARROWED = 200
_MEASURE_EMS = 38
_Underline = QTextCharFormat.UnderlineStyle
# A line of its own for each kind, so that colour alone carries no meaning.
_MARKS = {
    SpanKind.SPELLING: ("Possible misspelling", _Underline.WaveUnderline, "danger"),
    SpanKind.REPEATED: ("Repeated from earlier in the essay", _Underline.DotLine, "warning"),
    SpanKind.COPIED: ("Copied from the task or passage", _Underline.DashUnderline, "accent"),
}


class EssayView(QTextEdit):
    """Its methods count code points, as Python does; Qt's positions count UTF-16 units."""

    def __init__(self) -> None:
        super().__init__()
        self._text, self._size = "", 0
        self._highlights: Sequence[Mark] = ()
        self._spans: Sequence[Span] = ()
        self.setProperty("role", "essay")
        self.setAccessibleName("Essay")
        self.setPlaceholderText("This essay is empty.")
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setTabChangesFocus(True)
        flag = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flag.TextSelectableByMouse | flag.TextSelectableByKeyboard)
        self.setCursorWidth(0)
        self.document().setDocumentMargin(18)

    def show_text(self, text: str, size: int) -> None:
        if (text, size) == (self._text, self._size):
            return
        self._text, self._size = text, size
        self.show_marks((), ())
        self.clear()
        letters = QTextCharFormat()
        letters.setFontFamilies(_READING_FONTS)
        letters.setProperty(QTextCharFormat.Property.FontPixelSize, size)
        lines = QTextBlockFormat()
        lines.setLineHeight(_LINE_HEIGHT_PERCENT, _PROPORTIONAL)
        cursor = self.textCursor()
        cursor.setBlockFormat(lines)
        cursor.beginEditBlock()
        cursor.insertText(text, letters)
        lines.setLineHeight(_BLANK_LINE_PERCENT, _PROPORTIONAL)
        for gap in islice(re.finditer("\n\n", text), _MOST_GAPS_NARROWED):
            self._cursor(gap.end() - 1, gap.end() - 1).setBlockFormat(lines)
        cursor.endEditBlock()
        self._fit_measure()
        self.rewind()

    def rewind(self) -> None:
        self.moveCursor(QTextCursor.MoveOperation.Start)
        self.verticalScrollBar().setValue(0)

    def show_marks(self, highlights: Sequence[Mark], spans: Sequence[Span]) -> None:
        self._highlights, self._spans = highlights, spans
        selections = []
        for span in spans:
            _, underline, colour = _MARKS[span.kind]
            look = QTextCharFormat()
            look.setUnderlineStyle(underline)
            look.setUnderlineColor(QColor(getattr(colours(), colour)))
            if span.kind is not SpanKind.SPELLING:
                look.setBackground(QColor(getattr(colours(), f"{colour}_soft")))
            selections.append(self._selection(span.start, span.end, look))
        for highlight in highlights:
            look = QTextCharFormat()
            look.setBackground(QColor(colours().marker))
            selections.append(self._selection(highlight.start, highlight.end, look))
        self.setExtraSelections(selections)

    def selected(self) -> tuple[int, int]:
        cursor = self.textCursor()
        return self._from_qt(cursor.selectionStart()), self._from_qt(cursor.selectionEnd())

    def select(self, start: int, end: int) -> None:
        self.setTextCursor(self._cursor(start, end))

    def select_sentence(self, forward: bool) -> None:
        """The sentence after or before the selection, so that highlighting needs no mouse."""
        start, end = self.selected()
        finder = QTextBoundaryFinder(QTextBoundaryFinder.BoundaryType.Sentence, self._text)
        bounds = [0, *(self._from_qt(position) for position in iter(finder.toNextBoundary, -1))]
        pieces = ((first, self._text[first:last].rstrip()) for first, last in pairwise(bounds))
        sentences = [(first, first + len(words)) for first, words in pieces if words]
        ahead = [s for s in sentences if s[1] > end] if forward else [s for s in reversed(sentences) if s[0] < start]
        if ahead:
            self.select(*ahead[0])

    def scroll_by(self, pages: float) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + round(pages * bar.pageStep()))

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        at = self._from_qt(self.cursorForPosition(event.pos()).position())
        notes = [each.note for each in self._highlights if each.start <= at < each.end and each.note]
        notes += [_MARKS[span.kind][0] for span in self._spans if span.start <= at < span.end]
        QToolTip.showText(event.globalPos(), tooltip("\n".join(notes)), self)
        return True

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self.show_marks(self._highlights, self._spans)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_measure()
        super().resizeEvent(event)

    def _fit_measure(self) -> None:
        side = max(4, (self.width() - _MEASURE_EMS * self._size) // 2) if self._size else 4
        if side != self.viewportMargins().left():
            self.setViewportMargins(side, 0, side, 0)

    def _selection(self, start: int, end: int, look: QTextCharFormat) -> QTextEdit.ExtraSelection:
        selection = QTextEdit.ExtraSelection()
        selection.cursor, selection.format = self._cursor(start, end), look
        return selection

    def _cursor(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(self._to_qt(start))
        cursor.setPosition(self._to_qt(end), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _to_qt(self, position: int) -> int:
        return len(self._text[:position].encode("utf-16-le")) // 2

    def _from_qt(self, position: int) -> int:
        return len(self._text.encode("utf-16-le")[: 2 * position].decode("utf-16-le", "ignore"))
