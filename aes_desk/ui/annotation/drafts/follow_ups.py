"""The next steps that an earlier draft was given, and what became of each."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from aes_desk.feedback.revision.following import FollowUp
from aes_desk.feedback.revision.uptake import Uptake
from aes_desk.ui.widgets.buttons import button, glyph
from aes_desk.ui.widgets.layout import STRETCH, clear, column, row, rule, scrolled
from aes_desk.ui.widgets.text import label, paragraph, shorten

_ICONS = {
    Uptake.TAKEN: ("check-circle-outline", "good"),
    Uptake.PARTLY: ("circle-half-full", "warning"),
    Uptake.NOT_TAKEN: ("close-circle-outline", "danger"),
    Uptake.UNCLEAR: ("help-circle-outline", "muted"),
}
_LONGEST_STEP = 200


class FollowUpList(QFrame):
    chosen = Signal(object)
    """With the `FollowUp` to find in the two drafts."""

    def __init__(self) -> None:
        super().__init__()
        self.intro, self._steps, self._comment = paragraph(role="muted"), column(spacing=6), column(spacing=4)
        self.setProperty("role", "card")
        words = column(label("Next steps", "strong"), self.intro, self._steps, self._comment, STRETCH, margin=12)
        self.setLayout(column(scrolled(words), margin=1))

    def present(self, intro: str, steps: Sequence[FollowUp], comment: str) -> None:
        self.intro.setText(intro)
        clear(self._steps)
        for step in steps:
            sign = step.sign
            find = button("Show", partial(self.chosen.emit, step), "quiet")
            find.setAutoDefault(False)
            self._steps.addWidget(rule())
            self._steps.addLayout(row(glyph(*_ICONS[sign.uptake], 18), label(sign.uptake, "strong"), STRETCH, find))
            self._steps.addWidget(paragraph(shorten(step.asked, _LONGEST_STEP)))
            self._steps.addWidget(paragraph(sign.reason, "muted"))
        clear(self._comment)
        for widget in (rule(), label("Your comment on it", "strong"), paragraph(comment)) if comment else ():
            self._comment.addWidget(widget)
