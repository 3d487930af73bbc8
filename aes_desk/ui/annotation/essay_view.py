"""An essay set in type, and the dialogs that show another essay or the task beside it."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from itertools import islice, pairwise

from PySide6.QtCore import QMargins, QPoint, Qt, QTextBoundaryFinder
from PySide6.QtGui import QColor, QFont, QResizeEvent, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit, QWidget

from aes_desk.support.messages import counted
from aes_desk.text.quiz import heading_places
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.theme import colours
from aes_desk.ui.widgets.buttons import entry_button
from aes_desk.ui.widgets.dialogs import Dialog
from aes_desk.ui.widgets.layout import card, column, row, rule
from aes_desk.ui.widgets.text import OneLine, shorten

_ESSAY_FONTS = ["Charter", "Georgia", "Noto Serif", "DejaVu Serif", "serif"]
_LINE_HEIGHT_PERCENT, _BLANK_LINE_PERCENT = 125, 60
_PROPORTIONAL = QTextBlockFormat.LineHeightTypes.ProportionalHeight.value
_MOST_GAPS_NARROWED = 200
_MEASURE_EMS = 38
_CHARACTERS_NEAR = 2000
PADDING = 18
Style = tuple[int, int, QTextCharFormat]
"""From a start to an end."""


class EssayView(QTextEdit):
    """Its methods count code points, as Python does; Qt's positions count UTF-16 units."""

    def __init__(self) -> None:
        super().__init__()
        self.text, self._size = "", 0
        self._gutter = 0
        self._wide: list[int] = []
        """Where the characters of two units are."""
        self.styles: list[Style] = []
        self._drawn = range(0)
        self.setProperty("role", "essay")
        self.setAccessibleName("Essay")
        self.setPlaceholderText("This essay is empty.")
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setTabChangesFocus(True)
        flag = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flag.TextSelectableByMouse | flag.TextSelectableByKeyboard)
        self.setCursorWidth(0)
        self.document().setDocumentMargin(PADDING)
        # A bar that came and went would have each essay laid out twice. With nothing to scroll it is not drawn.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        bar = self.verticalScrollBar()
        bar.setEnabled(False)
        bar.rangeChanged.connect(lambda _, most: bar.setEnabled(most > 0))
        bar.valueChanged.connect(self._draw_styles)

    def show_text(self, text: str, size: int) -> None:
        if (text, size) == (self.text, self._size):
            return
        self.text, self._size = text, size
        self._wide = [each.start() for each in re.finditer("[\U00010000-\U0010ffff]", text)]
        self.show_styles(())
        self.clear()
        letters = QTextCharFormat()
        letters.setFontFamilies(_ESSAY_FONTS)
        letters.setProperty(QTextCharFormat.Property.FontPixelSize, size)
        lines = QTextBlockFormat()
        lines.setLineHeight(_LINE_HEIGHT_PERCENT, _PROPORTIONAL)
        cursor = self.textCursor()
        cursor.setBlockFormat(lines)
        cursor.beginEditBlock()
        cursor.insertText(text, letters)
        # Left at the end, the view's own cursor would have the whole text laid out at once.
        self.select(0, 0)
        lines.setLineHeight(_BLANK_LINE_PERCENT, _PROPORTIONAL)
        for gap in islice(re.finditer("\n\n", text), _MOST_GAPS_NARROWED):
            self.cursor_over(gap.end() - 1, gap.end() - 1).setBlockFormat(lines)
        letters.setFontWeight(QFont.Weight.Bold)
        for heading in heading_places(text):
            self.cursor_over(*heading).setCharFormat(letters)
        cursor.endEditBlock()
        self._fit_measure()
        self.rewind()

    def show_styles(self, styles: Iterable[Style]) -> None:
        """The later over the earlier."""
        self.styles, self._drawn = list(styles), range(0)
        self._draw_styles()

    def rewind(self) -> None:
        self.moveCursor(QTextCursor.MoveOperation.Start)
        self.verticalScrollBar().setValue(0)

    def selected(self) -> tuple[int, int]:
        cursor = self.textCursor()
        return self._from_qt(cursor.selectionStart()), self._from_qt(cursor.selectionEnd())

    def select(self, start: int, end: int) -> None:
        self.setTextCursor(self.cursor_over(start, end))

    def select_sentence(self, forward: bool) -> None:
        """The sentence after or before the selection, so that highlighting needs no mouse."""
        start, end = self.selected()
        finder = QTextBoundaryFinder(QTextBoundaryFinder.BoundaryType.Sentence, self.text)
        bounds = [0, *(self._from_qt(position) for position in iter(finder.toNextBoundary, -1))]
        pieces = ((first, self.text[first:last].rstrip()) for first, last in pairwise(bounds))
        sentences = [(first, first + len(words)) for first, words in pieces if words]
        ahead = [s for s in sentences if s[1] > end] if forward else [s for s in reversed(sentences) if s[0] < start]
        if ahead:
            self.select(*ahead[0])

    def scroll_to(self, position: int) -> None:
        """Bring it near the top."""
        self.finish_layout()
        bar, top = self.verticalScrollBar(), self.cursorRect(self.cursor_over(position, position)).top()
        bar.setValue(bar.value() + top - self.viewport().height() // 4)

    def finish_layout(self) -> None:
        """Qt lays out a long text bit by bit, and till it is done only guesses how far that can be scrolled."""
        layout = self.document().documentLayout()
        layout.documentSizeChanged.emit(layout.documentSize())

    def scroll_by(self, pages: float) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + round(pages * bar.pageStep()))

    def position_at(self, point: QPoint) -> int:
        return self._from_qt(self.cursorForPosition(point).position())

    def set_gutter(self, width: int) -> None:
        """Keep at least this much free on the left."""
        self._gutter = width
        self._fit_measure()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_measure()
        super().resizeEvent(event)
        self._draw_styles()

    def _draw_styles(self) -> None:
        """Only those in or near sight, as Qt lays out the text as far as the last."""
        first, last = (self.position_at(QPoint(0, y)) for y in (0, self.viewport().height())) if self.styles else (0, 0)
        if first - _CHARACTERS_NEAR // 2 in self._drawn and last + _CHARACTERS_NEAR // 2 in self._drawn:
            return
        self._drawn = near = range(first - _CHARACTERS_NEAR, last + _CHARACTERS_NEAR)
        selections = []
        for start, end, style in self.styles:
            if start < near.stop and near.start < end:
                selection = QTextEdit.ExtraSelection()
                selection.cursor, selection.format = self.cursor_over(start, min(end, near.stop)), style
                selections.append(selection)
        self.setExtraSelections(selections)

    def _fit_measure(self) -> None:
        side = max(4, (self.width() - _MEASURE_EMS * self._size) // 2) if self._size else 4
        margins = QMargins(max(side, self._gutter), 0, max(4, min(side, 2 * side - self._gutter)), 0)
        if margins != self.viewportMargins():
            self.setViewportMargins(margins)

    def cursor_over(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(self._to_qt(start))
        cursor.setPosition(self._to_qt(end), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _to_qt(self, position: int) -> int:
        return min(position, len(self.text)) + bisect_left(self._wide, position)

    def _from_qt(self, position: int) -> int:
        return len(self.text.encode("utf-16-le")[: 2 * position].decode("utf-16-le", "ignore"))


def shared_format() -> QTextCharFormat:
    style = QTextCharFormat()
    style.setBackground(QColor(colours().warning_soft))
    style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DashUnderline)
    style.setUnderlineColor(QColor(colours().warning))
    return style


class SideBySide(Dialog):
    """Shows the teacher's grades only, so that it cannot anchor them."""

    def __init__(
        self, parent: QWidget, project: OpenProject, keys: tuple[int, int], criterion: int, intro: str
    ) -> None:
        super().__init__(parent, "Side by side", intro)
        self._project, self._keys, self.views = project, keys, (EssayView(), EssayView())
        criteria, sides = project.assignment.rubric.criteria, row(spacing=12)
        scale, on = criteria[criterion].scale, f" for {criteria[criterion].name}" if len(criteria) > 1 else ""
        for key, view in zip(keys, self.views, strict=True):
            grade, text = project.assignment.grading.grades(key)[criterion], project.text(key)
            verdict = "Not graded by you" if grade is None else f"You gave {scale.format(grade)}{on}"
            sections = [name for name, own in project.assignment.sections.essays.items() if key in own]
            details = (*sections, verdict, counted(len(text.split()), "word"))
            view.setAccessibleName(project.name(key))
            view.show_text(text, project.preferences.text_size - 1)
            detail = OneLine(" · ".join(filter(None, details)), "muted")
            heading = column(OneLine(project.name(key), "heading"), detail, spacing=2, margin=10)
            sides.addWidget(card(heading, rule(), view, spacing=0, margin=6, grow=view), 1)
        self.body.addLayout(sides, 1)
        self.open_to_read(1100, 620)

    def mark_shared(self) -> None:
        """Now, or as soon as the class has been analysed."""
        if any(view.styles for view in self.views):
            return
        for view, places in zip(self.views, self._project.marks.shared_words(*self._keys) or (), strict=False):
            view.show_styles((*place, shared_format()) for place in places)
            view.scroll_to(places[0].start if places else 0)


def compare(parent: QWidget, project: OpenProject, key: int, other: int, criterion: int = 0) -> None:
    SideBySide(parent, project, (key, other), criterion, "")


def show_shared(parent: QWidget, project: OpenProject, key: int, other: int, criterion: int = 0) -> None:
    intro = (
        "The marked words are in both essays. This cannot show who wrote them first, or whether both took them from "
        "elsewhere. If you handed them out, add them to the task."
    )
    dialog = SideBySide(parent, project, (key, other), criterion, intro)
    project.marked.connect(dialog.mark_shared)
    project.marks.want(key)
    dialog.mark_shared()


def show_task(parent: QWidget, project: OpenProject) -> None:
    setup = project.assignment.setup
    dialog = Dialog(parent, "The task")
    view = EssayView()
    criteria = project.assignment.state.criteria
    parts = [f"{criteria[key].criterion.name}\n{each.task.given}".strip() for key, each in setup.questions.items()]
    text = "\n\n".join(parts or (setup.task.text, setup.task.passage)).strip()
    text = text or "No task has been given. Paste it on the Essays step."
    view.show_text(text, project.preferences.text_size)
    dialog.body.addWidget(card(view, margin=6))
    dialog.open_to_read(700, 520)


def example_button(parent: QWidget, project: OpenProject, key: int, other: int, criterion: int, grade: str) -> QWidget:
    """Opens the graded essay `other` beside the essay at hand."""
    quiz = project.assignment.quiz
    opening = shorten(
        project.shown_text(other, quiz.answers(criterion)[other]) if quiz.is_quiz else project.opening(other), 60
    )
    return entry_button(project.name(other), opening, lambda: compare(parent, project, key, other, criterion), grade)
