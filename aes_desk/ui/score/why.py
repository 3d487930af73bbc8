"""Why an essay got its score."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget

from aes_desk.jobs.worker import Failure, Reply
from aes_desk.ui.annotation.essay_view import example_button, show_shared
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.chart import SignedBar
from aes_desk.ui.widgets.layout import STRETCH, Item, clear, column, row, rule, scrolled
from aes_desk.ui.widgets.notices import Note
from aes_desk.ui.widgets.text import label, paragraph, shorten, show_or_hide
from aes_desk.values.results import Explanation, Flag, FlagKind
from aes_desk.values.scales import Scale


class WhyPanel(QWidget):
    def __init__(self, project: OpenProject) -> None:
        super().__init__()
        self._project, self._assignment = project, project.assignment
        self._key, self._criterion = -1, 0
        self.explanation: Explanation | None = None
        self._stamps = self._assignment.state.versions
        self._flags = column(spacing=6)
        self._title = paragraph(role="heading")
        self.note = paragraph(role="caption")
        self._reasons = column(spacing=5)
        content = column(self._flags, self._title, self.note, self._reasons, STRETCH, margin=14)
        self.setLayout(column(scrolled(content), 6, spacing=0))

    def explain(self, key: int, criterion: int) -> None:
        self._key, self._criterion, self.explanation = key, criterion, None
        self._stamps = self._assignment.state.versions
        criteria = self._assignment.rubric.criteria
        self._title.setText(f"Why this score for {criteria[criterion].name}" if len(criteria) > 1 else "Why this score")
        clear(self._flags)
        for flag in self._assignment.scores.row(key).flags:
            self._add_flag(flag)
        clear(self._reasons)
        if self._assignment.essays[key].text.strip() and key not in self._assignment.essays.not_essays():
            show_or_hide(self.note, "Working it out…")
            self._project.jobs.explain(key, criterion, Reply(self._show, self._failed))
        else:
            self._project.jobs.cancel("explain")
            show_or_hide(
                self.note, "There is no essay here, so there is no machine score. You can give it a grade yourself."
            )

    def _add_flag(self, flag: Flag) -> None:
        note = Note()
        self._flags.addWidget(note)
        note.say(flag.reason, "danger" if flag.kind is FlagKind.CONCERN else "warning", f"Flag: {flag.kind.label}")
        if flag.other_essay is not None and flag.other_essay in self._assignment.essays.all():
            side_by_side = partial(show_shared, self, self._project, self._key, flag.other_essay, self._criterion)
            self._flags.addWidget(button("Compare the two essays", side_by_side, "quiet", "compare-horizontal"))

    def _show(self, explanation: Explanation) -> None:
        if self._stamps != self._assignment.state.versions:
            # The project has moved on, and the screen will ask again when it is next shown.
            return
        self.explanation = explanation
        scale = self._assignment.rubric.criteria[self._criterion].scale
        if self._assignment.grading.is_penalty(self._key):
            show_or_hide(self.note, "Your grade stands. It is a penalty, so the machine has learned nothing from it.")
        elif self._assignment.grading.grades(self._key)[self._criterion] is not None:
            show_or_hide(self.note, "Your grade stands. This is the machine’s own view.")
        elif self._assignment.scores.out_of_date:
            show_or_hide(
                self.note, "Worked out from your latest grades, so it may differ from the score until you rescore."
            )
        else:
            show_or_hide(self.note, "")
        shares = sorted(explanation.contributions.items(), key=lambda share: -abs(share[1]))
        largest = max([scale.step / 2, *(abs(points) for _, points in shares)])
        lines: list[Item] = [
            _line("A typical essay in this class", _points(scale, explanation.typical), "muted"),
            *(_line(name, _signed(points), bar=SignedBar(points / largest)) for name, points in shares),
            rule(),
            _line("Before rounding", _points(scale, explanation.prediction), "strong"),
            4,
            *([paragraph(_counting(scale), "caption")] if scale.labels else []),
            paragraph(f"The machine places it above {explanation.percentile:.0f}% of the class."),
        ]
        self._reasons.addLayout(column(*lines, *self._similar(explanation, scale), spacing=5))

    def _similar(self, explanation: Explanation, scale: Scale) -> list[Item]:
        entries: list[Item] = []
        for other in explanation.similar:
            if (grade := self._assignment.grading.grades(other)[self._criterion]) is not None:
                given = scale.format(grade)
                entries.append(example_button(self, self._project, self._key, other, self._criterion, given))
        return [8, label("Most like these, which you graded", "strong"), *entries] if entries else []

    def _failed(self, failure: Failure) -> None:
        show_or_hide(self.note, failure.message)


def _points(scale: Scale, value: float) -> str:
    return f"{value:.2f} ({shorten(scale.format(value), 12)})" if scale.labels else f"{value:.2f}"


def _counting(scale: Scale) -> str:
    return f"Counting {scale.labels[0]} as {scale.low:g} and {scale.labels[-1]} as {scale.high:g}."


def _signed(points: float) -> str:
    return f"{points:+.2f}" if round(points, 2) else "0.00"


def _line(name: str, figure: str, role: str = "", bar: SignedBar | None = None) -> QLayout:
    words, number = paragraph(name, role), label(figure.replace("-", "−"), role)
    number.setMinimumWidth(40)
    number.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    return row(words, *([bar] if bar else []), number, spacing=4, grow=words)
