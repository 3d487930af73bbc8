"""Two lines below the essay: its outline and slips, or the mark in hand with the buttons that decide it."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame, QMenu

from aes_desk.text.annotation import Outline, repeats
from aes_desk.ui.annotation.grades.hints import letter_key
from aes_desk.ui.annotation.marks.looks import title_of
from aes_desk.ui.widgets.buttons import button, tool_button
from aes_desk.ui.widgets.layout import column, restyle, row
from aes_desk.ui.widgets.text import OneLine, tooltip
from aes_desk.values.marks import Mark, MarkKind, MarkStatus
from aes_desk.values.scales import Scale

_HEIGHT = 44
_ACCEPTED = "Accepted: the student will see it."
_NOTES = {
    MarkKind.ARGUMENT: "Accept it to name this part on the student’s sheet.",
    MarkKind.SET_ASIDE: "The machine’s score leaves this passage out.",
}


class MarkBar(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.first, self.second = OneLine(role="caption"), OneLine(role="caption")
        self.next_button = button("Check", role="quiet")
        self.accept_button = button("Accept", role="quiet")
        self.reject_button = button("Reject", role="quiet")
        self.menu = QMenu(self)
        self._many = tool_button("check-all", "Accept many marks at once")
        self._many.setMenu(self.menu)
        words = column(self.first, self.second, spacing=1)
        words.setContentsMargins(0, 5, 4, 5)
        buttons = (self.next_button, self.accept_button, self.reject_button, self._many)
        self.setLayout(row(words, *buttons, spacing=0, grow=words))
        self.setContentsMargins(18, 0, 10, 0)
        self.setProperty("role", "legend")
        self.setFixedHeight(_HEIGHT)

    def say(self, text: str) -> None:
        self._show(text, "", "caption")
        for each in (self.next_button, self.accept_button, self.reject_button, self._many):
            each.hide()

    def summarise(self, text: str, marks: Sequence[Mark], outline: Outline | None, scale: Scale) -> None:
        groups = repeats(text, (mark for mark in marks if mark.status is not MarkStatus.REJECTED))
        slips = " · ".join(map(str, groups)) or "No language marks. The check misses many slips."
        if groups and "/" not in groups[0].title:
            slips = slips[0].upper() + slips[1:]
        self._show(*((str(outline), slips) if outline else (slips, "")), "caption")
        self.next_button.setText(f"Check marks ({letter_key(scale, 'J')})")
        self.next_button.setVisible(any(mark.status is not MarkStatus.REJECTED for mark in marks))
        self.accept_button.hide()
        self.reject_button.hide()
        self._many.show()

    def present(self, text: str, mark: Mark, scale: Scale) -> None:
        is_aside = mark.kind is MarkKind.SET_ASIDE
        is_accepted = mark.status is MarkStatus.ACCEPTED and not is_aside
        self._show(title_of(text, mark), _ACCEPTED if is_accepted else _NOTES.get(mark.kind, mark.note), "strong")
        self.accept_button.setText(f"{'Leave out' if is_aside else 'Accept'} ({letter_key(scale, 'Y')})")
        self.reject_button.setText(f"{'Count it' if is_aside else 'Reject'} ({letter_key(scale, 'X')})")
        self.next_button.hide()
        for each in (self.accept_button, self.reject_button, self._many):
            each.show()

    def _show(self, first: str, second: str, role: str) -> None:
        restyle(self.first, "role", role)
        self.first.setText(first)
        self.second.setText(second)
        self.second.setVisible(bool(second))
        self.setToolTip(tooltip(f"{first}\n{second}".strip()))
