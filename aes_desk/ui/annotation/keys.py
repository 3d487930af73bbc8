"""The keys that work while the essay, or a list beside it, has the keyboard."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from PySide6.QtCore import QEvent, QObject, Qt, SignalInstance
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from aes_desk.ui.annotation.comments import CommentBox
from aes_desk.ui.annotation.grade_bar import GradeBar
from aes_desk.ui.annotation.marked_essay import MarkedEssay
from aes_desk.values.marks import MarkStatus

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
_LINE, _PAGE = 0.2, 0.85


class KeyedPane(Protocol):
    essay: MarkedEssay
    comment: CommentBox
    grade_bar: GradeBar

    @property
    def moved(self) -> SignalInstance: ...
    @property
    def skipped(self) -> SignalInstance: ...
    def take_keyboard(self) -> None: ...
    def accept(self) -> None: ...


class PaneKeys(QObject):
    def __init__(self, parent: QWidget, pane: KeyedPane) -> None:
        super().__init__(parent)
        self._pane = pane
        # The pane itself gets the keys that its buttons and boxes leave unused.
        for widget in (parent, pane.essay.view):
            self.watch(widget)

    def watch(self, widget: QWidget) -> None:
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        pane = self._pane
        if event.modifiers() & (_Modifier.ControlModifier | _Modifier.AltModifier | _Modifier.MetaModifier):
            return False
        if event.key() == _Key.Key_Escape and watched is pane.essay.view:
            pane.essay.mark_review.choose(None)
        if watched is self.parent():
            # Passed on by a button or a box. Its Enter may have just given a grade, and must not accept the next essay.
            if event.key() == _Key.Key_Escape or event.text().isalnum():
                pane.take_keyboard()
            if not event.text().isalnum():
                return event.key() == _Key.Key_Escape
        return pane.grade_bar.take_key(event) or self._command(
            event, in_list=watched not in (self.parent(), pane.essay.view)
        )

    def _command(self, event: QKeyEvent, in_list: bool) -> bool:
        pane, key = self._pane, event.key()
        shift = bool(event.modifiers() & _Modifier.ShiftModifier)
        forward = key in (_Key.Key_Down, _Key.Key_Right, _Key.Key_PageDown) or (key == _Key.Key_Space and not shift)
        direction = 1 if forward else -1
        if key in (_Key.Key_Left, _Key.Key_Right) and not shift:
            pane.moved.emit(direction)
        elif key in (_Key.Key_Up, _Key.Key_Down) and not in_list:
            if shift:
                pane.essay.view.select_sentence(forward)
            elif len(pane.grade_bar.rows) > 1:
                pane.grade_bar.activate(pane.grade_bar.active + direction)
            else:
                pane.essay.view.scroll_by(direction * _LINE)
        elif key in (_Key.Key_Space, _Key.Key_PageDown, _Key.Key_PageUp):
            pane.essay.view.scroll_by(direction * _PAGE)
        elif key in (_Key.Key_J, _Key.Key_K):
            pane.essay.mark_review.step(1 if key == _Key.Key_J else -1)
        elif event.isAutoRepeat():
            return False
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            pane.take_keyboard()
            pane.accept()
        elif command := self._letters(shift).get(key):
            command()
        else:
            return False
        return True

    def _letters(self, shift: bool) -> dict[int, Callable[[], object]]:
        pane, essay = self._pane, self._pane.essay
        return {
            _Key.Key_S: pane.skipped.emit,
            _Key.Key_C: pane.comment.text.setFocus,
            _Key.Key_H: essay.highlight_selection,
            _Key.Key_Y: essay.mark_review.accept_all
            if shift
            else partial(essay.mark_review.decide, MarkStatus.ACCEPTED),
            _Key.Key_X: partial(essay.mark_review.decide, MarkStatus.REJECTED),
            _Key.Key_R: essay.edit_remarks if shift else essay.toggle_approval,
        }
