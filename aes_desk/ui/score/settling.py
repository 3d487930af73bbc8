"""Stepping through second-marked essays: the colleague's blind grading, and the teacher's settling."""

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QGridLayout, QLineEdit

from aes_desk.assignment.session import Change
from aes_desk.ui.annotation.pane import Mode
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.score.review import EssaySequence
from aes_desk.ui.score.why import WhyPanel
from aes_desk.ui.widgets.layout import STRETCH, clear, column, frame, rule, scrolled
from aes_desk.ui.widgets.text import OneLine, label, named, paragraph, shorten, show_or_hide

_HOW_TO_SETTLE = "Type a grade to change yours, and press Enter to settle."


class SettlePage(EssaySequence):
    def __init__(self, project: OpenProject) -> None:
        why, grades, note = WhyPanel(project), QGridLayout(), paragraph(role="muted")
        reason = named(QLineEdit(placeholderText="Your reason, for the record (Ctrl+Shift+G)"), "Reason")
        top = column(grades, note, reason, paragraph(_HOW_TO_SETTLE, "caption"), margin=14)
        super().__init__(project, Mode.SETTLE, frame(column(top, rule(), why, spacing=0, grow=why)))
        self.why, self._grades, self._note_of_theirs, self.reason = why, grades, note, reason
        QShortcut(QKeySequence("Ctrl+Shift+G"), self).activated.connect(reason.setFocus)
        reason.returnPressed.connect(self.pane.accept)
        self.pane.settled.connect(self._settle)
        self.pane.grade_bar.activated.connect(self._show_grades)
        self.completed.connect(self.left)

    def describe(self, place: int) -> str:
        return f"Disagreement {place + 1:,} of {len(self.keys):,}, the widest first"

    def refresh(self, change: Change) -> None:
        super().refresh(change)
        if self.pane.key in self.keys:
            self._show_grades()

    def _visit(self, key: int) -> None:
        self.reason.clear()
        super()._visit(key)
        for each in self.assignment.second_marker.comparisons([key])[:1]:
            self.pane.grade_bar.activate(each.first_difference)

    def _show_grades(self) -> None:
        key, active = self.pane.key, self.pane.grade_bar.active
        comparisons = [each for each in self.assignment.second_marker.comparisons([key]) if each.is_current]
        clear(self._grades)
        for across, title in enumerate(["Now", *["Second marker"] * len(comparisons)], 1):
            self._grades.addWidget(label(title, "caption"), 0, across)
        for at, criterion in enumerate(self.assignment.rubric.criteria if comparisons else ()):
            grades = [comparisons[0].present[at], *(each.theirs[at] for each in comparisons)]
            role = "strong" if len(set(grades) - {None}) > 1 else "muted"
            self._grades.addWidget(OneLine(criterion.name, role), at + 1, 0)
            for across, grade in enumerate(grades, 1):
                self._grades.addWidget(
                    label("–" if grade is None else criterion.scale.format(grade), role), at + 1, across
                )
        self._grades.setColumnStretch(0, 1)
        self._grades.setHorizontalSpacing(18)
        notes = " ".join(f"“{shorten(each.marking.note, 400)}”" for each in comparisons if each.marking.note)
        show_or_hide(self._note_of_theirs, notes and f"Their note: {notes}")
        self.why.explain(key, active)

    def _settle(self) -> None:
        key, history = self.pane.key, self.assignment.history

        def settle() -> None:
            self.assignment.second_marker.settle(key)
            if self.reason.text().strip():
                history.give_reason(key, history.lines(key)[-1].stamp, self.reason.text())

        if self.project.attempt(settle, f"Settled: {self.project.name(key)}"):
            self.take_keyboard()
            self._advance()


_HOW_TO_MARK = "Grade each essay on its own merits. A comment goes only to the teacher who sent you this."


class BlindSamplePage(EssaySequence):
    """All that a second marker sees of the project that they were sent."""

    def __init__(self, project: OpenProject) -> None:
        count, rubric = paragraph(role="strong"), column(spacing=6)
        words = (label("Second marking", "heading"), paragraph(_HOW_TO_MARK, "muted"), count, rule(), rubric)
        super().__init__(project, Mode.BLIND, scrolled(column(*words, STRETCH, margin=16)))
        self._count, self._rubric = count, rubric
        self.back_button.hide()
        self.pane.grade_bar.activated.connect(self._show_rubric)
        self.completed.connect(self._resume)

    def describe(self, place: int) -> str:
        return f"Essay {place + 1:,} of {len(self.keys):,}"

    def refresh(self, change: Change) -> None:
        self.keys = list(self.assignment.essays.all())
        self.pane.setVisible(bool(self.keys))
        if self.pane.key in self.keys:
            self.pane.refresh(change)
        elif self.keys:
            self._visit(self.keys[0])
            self._resume()
        done, name = self.assignment.grading.count(), self.assignment.path.name
        finished = f"All are graded. Close AES Desk, and send “{name}” back."
        self._count.setText(finished if done == len(self.keys) else f"{done:,} of {len(self.keys):,} graded")

    def _resume(self) -> None:
        if waiting := [key for key in self.keys if not self.assignment.grading.is_graded(key)]:
            self._visit(waiting[0])

    def _show_rubric(self) -> None:
        criterion = self.assignment.rubric.criteria[self.pane.grade_bar.active]
        clear(self._rubric)
        lines = [criterion.summary, *(f"{band.grades}: {band.description}" for band in criterion.bands())]
        self._rubric.addWidget(paragraph(criterion.name, "strong"))
        for line in filter(None, [*lines, "Ctrl+T shows the task."]):
            self._rubric.addWidget(paragraph(line, "muted"))
