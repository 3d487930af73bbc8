"""An essay's strengths and next steps: the card below its last line, and the dialogs that edit them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QFrame, QLayout, QPlainTextEdit, QWidget

from aes_desk.feedback.wording import criterion_for, topic_title, worded
from aes_desk.languages.known import LANGUAGES, TEMPLATES
from aes_desk.languages.templates import BLANK
from aes_desk.ui.annotation.grade_keys import letter_key
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets.buttons import button, glyph
from aes_desk.ui.widgets.dialogs import Dialog
from aes_desk.ui.widgets.layout import STRETCH, clear, column, restyle, row
from aes_desk.ui.widgets.text import OneLine, named, paragraph
from aes_desk.values.marks import Remark
from aes_desk.values.rubric import Criterion

_TOP = Qt.AlignmentFlag.AlignTop


class RemarksCard(QFrame):
    comment_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._shown: object = None
        self.title = OneLine(role="strong")
        self.edit_button = named(button("Edit…", role="quiet"), "Edit the feedback")
        self.approve_button = button("Approve", role="quiet")
        self._lines = column(spacing=7)
        top = row(self.title, self.edit_button, self.approve_button, spacing=0, grow=self.title)
        self.setLayout(column(top, self._lines, spacing=4))
        self.setContentsMargins(12, 6, 8, 12)
        self.setProperty("role", "remarks")
        self.setCursor(Qt.CursorShape.ArrowCursor)

    def show_remarks(
        self, remarks: Sequence[Remark], is_approved: bool, from_bank: Sequence[str], criteria: Sequence[Criterion]
    ) -> None:
        self.setVisible(bool(remarks or from_bank or is_approved))
        if (shown := (remarks, is_approved, from_bank, criteria)) == self._shown:
            return
        self._shown = shown
        restyle(self, "active", is_approved)
        self.title.setText("Approved for the student" if is_approved else "Draft feedback")
        key = letter_key(criteria[0].scale, "R")
        self.approve_button.setText(f"{'Withdraw' if is_approved else 'Approve'} ({key})")
        self.approve_button.setVisible(bool(remarks) or is_approved)
        self.edit_button.setVisible(bool(remarks))
        clear(self._lines)
        for remark in remarks:
            criterion = criterion_for(remark.topic, criteria)
            style = ("star-outline", "good") if remark.is_strength else ("arrow-right-circle-outline", "accent")
            self._add(_line(*style, f"{criterion}: {remark.text}" if criterion else remark.text))
        for comment in from_bank:
            line = _line("comment-bookmark-outline", "muted", f"You told a similar essay: {comment}")
            add = button("Add", partial(self.comment_chosen.emit, comment), "quiet")
            line.addWidget(named(add, f"Add the comment {comment}"))
            self._add(line)

    def _add(self, line: QLayout) -> None:
        self._lines.addLayout(line)
        # Qt would show them only at the next turn of the event loop, after the card has been measured.
        for place in range(line.count()):
            if (item := line.itemAt(place)) and (widget := item.widget()):
                widget.show()


def _line(icon: str, colour: str, text: str) -> QLayout:
    picture, words = glyph(icon, colour, 16), paragraph(text)
    line = row(picture, words, spacing=6, grow=words)
    line.setAlignment(picture, _TOP)
    return line


class RemarksDialog(Dialog):
    def __init__(self, parent: QWidget, project: OpenProject, key: int, remarks: Sequence[Remark]) -> None:
        super().__init__(parent, "Feedback", f"For {project.name(key)}. Untick what you would not say.", width=680)
        self._project, self._key = project, key
        self.rows = [
            (remark, QCheckBox(_title(remark.topic, remark.is_strength)), _box(remark.text, "Remark"))
            for remark in remarks
        ]
        for remark, keep, words in self.rows:
            keep.setChecked(True)
            keep.toggled.connect(words.setEnabled)
            reword = button("Reword for everyone…", partial(self._reword, remark, words), "quiet")
            reword.setAutoDefault(False)
            reword.setEnabled(remark.topic in TEMPLATES)
            self.body.addLayout(column(row(keep, STRETCH, reword), words, spacing=0))
        self.add_cancel_and("Approve", self._approve)

    def _reword(self, remark: Remark, words: QPlainTextEdit) -> None:
        assignment = self._project.assignment
        dialog = WordingDialog(self, self._project, remark.topic)
        before = worded(remark.topic, remark.quote, assignment.state.wordings)

        def follow() -> None:
            if words.toPlainText() == before:
                words.setPlainText(worded(remark.topic, remark.quote, assignment.state.wordings))

        dialog.finished.connect(follow)
        dialog.open()

    def _approve(self) -> None:
        project = self._project
        written = ((remark, words.toPlainText().strip()) for remark, keep, words in self.rows if keep.isChecked())
        remarks = [replace(remark, text=text) for remark, text in written if text]
        if project.attempt(lambda: project.assignment.remarks.approve({self._key: remarks}, project.marks.annotations)):
            self.accept()


class WordingDialog(Dialog):
    def __init__(self, parent: QWidget, project: OpenProject, topic: str = "") -> None:
        intro = (
            "Our wording varies a little between students. Yours replaces it for every essay, approved or not. "
            f"{BLANK} stands for each student’s own words. A remark that you rewrote for one student stays as it is."
        )
        super().__init__(parent, "Wording", intro, width=600)
        self._project, self._remarks = project, project.assignment.remarks
        self._typed: dict[str, str] = {}
        self.topics = named(QComboBox(), "Remark")
        for name in TEMPLATES:
            self.topics.addItem(_title(name, any(name in each.templates.strengths for each in LANGUAGES)), name)
        self.words = _box("", "Wording")
        self.body.addLayout(column(self.topics, self.words))
        self.buttons.insertWidget(0, self.add_button("Use our wording", self._reset, "quiet"))
        self.add_cancel_and("Save", self._save)
        self.topics.setCurrentIndex(max(0, self.topics.findData(topic)))
        self._show_topic()
        self.topics.currentIndexChanged.connect(self._show_topic)
        self.words.textChanged.connect(self._note)
        self.words.setFocus()

    def _show_topic(self) -> None:
        topic = self.topics.currentData()
        self.words.setPlainText(self._typed.get(topic, self._remarks.wording(topic)))

    def _note(self) -> None:
        self._typed[self.topics.currentData()] = self.words.toPlainText()

    def _reset(self) -> None:
        self.words.setPlainText(TEMPLATES[self.topics.currentData()].wording())

    def _save(self) -> None:
        for topic, wording in self._typed.items():
            if not self._project.attempt(partial(self._remarks.reword, topic, wording)):
                self.topics.setCurrentIndex(self.topics.findData(topic))
                return
        self.accept()


def _title(topic: str, is_strength: bool) -> str:
    return f"{'Strength' if is_strength else 'Next step'}: {topic_title(topic).lower()}"


class _Wrapped(QPlainTextEdit):
    """One paragraph, so Enter is left to the dialog."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.ignore()
        else:
            super().keyPressEvent(event)


def _box(text: str, name: str) -> QPlainTextEdit:
    box = named(_Wrapped(text), name)
    box.setTabChangesFocus(True)
    box.setFixedHeight(box.fontMetrics().lineSpacing() * 3 + 30)
    return box
