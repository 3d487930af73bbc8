"""Tells the teacher, above the essay, that its writer may need help."""

from collections.abc import Sequence

from PySide6.QtCore import Signal

from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.notices import Banner
from aes_desk.ui.widgets.text import shorten
from aes_desk.values.marks import Mark, MarkKind, MarkStatus

_ABOUT = {"self-harm": "self-harm", "abuse": "abuse", "threat": "a threat"}


class ConcernBanner(Banner):
    wanted = Signal(object)
    """With the mark to scroll to."""
    dismissed = Signal(object)
    """With the marks."""

    def __init__(self) -> None:
        show, dismiss = button("Show", role="quiet"), button("Dismiss", role="quiet")
        super().__init__(show, dismiss)
        self._concerns: list[Mark] = []
        show.setAccessibleName("Show the passage")
        dismiss.setAccessibleName("Dismiss the concern")
        show.clicked.connect(self._show_next)
        dismiss.clicked.connect(lambda: self.dismissed.emit(self._concerns))

    def show_concerns(self, text: str, marks: Sequence[Mark]) -> None:
        self._concerns = [m for m in marks if m.kind is MarkKind.CONCERN and m.status is not MarkStatus.REJECTED]
        if not self._concerns:
            self.say("")
            return
        first = self._concerns[0]
        about = " or ".join(dict.fromkeys(_ABOUT.get(mark.label, mark.label) for mark in self._concerns))
        self.say(
            f"“{shorten(text[first.start : first.end], 110)}” If you are worried, follow your school’s procedure. "
            "This check misses some, and the student does not see it.",
            "danger",
            f"Read this yourself: it may tell of {about}",
        )

    def _show_next(self) -> None:
        self.wanted.emit(self._concerns[0])
        self._concerns = [*self._concerns[1:], self._concerns[0]]
