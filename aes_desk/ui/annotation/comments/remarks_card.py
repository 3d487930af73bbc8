"""The strengths and next steps, below the essay's last line, where a teacher would write them."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLayout

from aes_desk.feedback.wording import criterion_for
from aes_desk.ui.annotation.grades.hints import letter_key
from aes_desk.ui.widgets.buttons import button, glyph
from aes_desk.ui.widgets.layout import clear, column, restyle, row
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
            look = ("star-outline", "good") if remark.is_strength else ("arrow-right-circle-outline", "accent")
            self._add(_line(*look, f"{criterion}: {remark.text}" if criterion else remark.text))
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
