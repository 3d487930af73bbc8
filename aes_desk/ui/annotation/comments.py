"""The comment on an essay, and the bank of comments to reuse."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from aes_desk.support.messages import counted
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets.buttons import button, native_keys, tool_button
from aes_desk.ui.widgets.dialogs import Dialog
from aes_desk.ui.widgets.fields import AutosavedText
from aes_desk.ui.widgets.layout import row
from aes_desk.ui.widgets.text import named


class CommentBox(QWidget):
    bank_closed = Signal()

    def __init__(self, project: OpenProject) -> None:
        super().__init__()
        self._project = project
        self._key: int | None = None
        self.text = AutosavedText("Comment", "Comment for the student (optional)", self._save)
        self._fit_height()
        self.text.textChanged.connect(self._fit_height)
        self.bank_button = tool_button(
            "comment-bookmark-outline", f"Comment bank ({native_keys('Ctrl+B')})", self.open_bank
        )
        self.setLayout(row(self.text, self.bank_button, spacing=4))
        project.save_wanted.connect(self.text.flush)

    def show_comment(self, key: int) -> None:
        if key != self._key:
            self.text.flush()
            self.text.discard()
            self._key = key
        self.text.load(self._project.assignment.feedback.comment(key))

    def open_bank(self) -> None:
        self.text.flush()
        if self._key is not None:
            dialog = BankDialog(self, self._project, [self._key])
            dialog.finished.connect(self.bank_closed)
            dialog.open()

    def _save(self, text: str) -> None:
        key, assignment = self._key, self._project.assignment
        if key is not None and key in assignment.essays.all():
            self._project.attempt(lambda: assignment.feedback.set_comment(key, text))

    def _fit_height(self) -> None:
        text = self.text.toPlainText()
        is_long = "\n" in text or self.text.fontMetrics().horizontalAdvance(text) > self.text.width() - 40
        self.text.setFixedHeight(self.text.fontMetrics().lineSpacing() * (3 if is_long else 1) + 20)


class BankDialog(Dialog):
    def __init__(self, parent: QWidget, project: OpenProject, keys: Sequence[int]) -> None:
        intro = "Keep the comments that you write often, and add one to an essay with Enter."
        super().__init__(parent, "Comment bank", intro, width=560)
        self._project, self._feedback, self._keys = project, project.assignment.feedback, keys
        self.saved = named(QListWidget(), "Saved comments")
        self.saved.setWordWrap(True)
        self.saved.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.saved.itemDoubleClicked.connect(self._insert)
        comment = self._feedback.comment(keys[0]) if len(keys) == 1 else ""
        self.new = named(QLineEdit("" if comment in self._feedback.bank else " ".join(comment.split())), "New comment")
        self.new.setPlaceholderText("Write a comment to keep")
        self.keep_button = button("Save to the bank", self._keep, icon="plus")
        self.body.addWidget(self.saved)
        self.body.addLayout(row(self.new, self.keep_button))
        self.remove_button = self.add_button("Remove from the bank", self._remove, "quiet")
        self.buttons.insertWidget(0, self.remove_button)
        self.add_button("Close", self.reject)
        whom = "this essay" if len(keys) == 1 else counted(len(keys), "essay")
        self.insert_button = self.add_button(f"Add to {whom}", self._insert, "primary")
        self.new.textChanged.connect(self._enable)
        self._list(0)
        (self.saved if self.saved.count() else self.new).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.focusWidget() is self.new and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._keep()
        else:
            super().keyPressEvent(event)

    def _list(self, current: int) -> None:
        self.saved.clear()
        self.saved.addItems(list(self._feedback.bank))
        self.saved.setCurrentRow(min(current, self.saved.count() - 1))
        self._enable()

    def _enable(self) -> None:
        self.keep_button.setEnabled(bool(self.new.text().strip()))
        for widget in (self.insert_button, self.remove_button):
            widget.setEnabled(self.saved.count() > 0)

    def _keep(self) -> None:
        if self.new.text().strip() and self._project.attempt(lambda: self._feedback.add_to_bank(self.new.text())):
            self.new.clear()
            self._list(len(self._feedback.bank))
            self.saved.setFocus()

    def _remove(self) -> None:
        self._project.attempt(lambda: self._feedback.remove_from_bank(self.saved.currentItem().text()))
        self._list(self.saved.currentRow())

    def _insert(self) -> None:
        if self._project.attempt(lambda: self._feedback.insert_from_bank(self._keys, self.saved.currentItem().text())):
            self.accept()
