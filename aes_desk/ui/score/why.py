"""Why an essay has its score."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from aes_desk.assignment.appeals.reasons import UNCLEAR, influences, neighbours, observations, rubric_words
from aes_desk.jobs.worker import Failure, Reply
from aes_desk.storage.state import in_use
from aes_desk.ui.annotation.essay_view import example_button, show_shared
from aes_desk.ui.common.history import HistoryDialog
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.export.exports import Exports
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.layout import STRETCH, Item, clear, column, row, rule, scrolled
from aes_desk.ui.widgets.notices import Note
from aes_desk.ui.widgets.text import label, paragraph, show_or_hide
from aes_desk.values.results import Explanation, Flag, FlagKind

_NOTHING_FOUND = "Nothing that it can point to, so judge this by your own reading."


class WhyPanel(QWidget):
    def __init__(self, project: OpenProject) -> None:
        super().__init__()
        self._project, self._assignment = project, project.assignment
        self._key, self._criterion, self._on = -1, 0, 0
        self._versions = self._assignment.state.versions
        self._flags, self._rubric, self._evidence, self._neighbours = (column(spacing=5) for _ in range(4))
        self._title = paragraph(role="heading")
        self.note, self.influences = paragraph(role="caption"), paragraph(role="caption")
        parts = (self._flags, self._title, self.note, self._rubric, self._evidence, self._neighbours, self.influences)
        exports = Exports(self, project)
        exports.written.connect(lambda path: project.said.emit(f"Saved “{path.name}”"))
        history = button("History", lambda: HistoryDialog(self, project, self._key), "quiet", "history")
        record = button("Record for an appeal…", lambda: exports.record(self._key), "quiet")
        content = scrolled(column(*parts, STRETCH, margin=14))
        self.setLayout(column(content, rule(), row(history, STRETCH, record, spacing=0, margin=4), spacing=0))
        self._due = QTimer(self, singleShot=True, interval=0)
        self._due.timeout.connect(self._fill)
        project.marked.connect(self._marked)

    def explain(self, key: int, criterion: int) -> None:
        """Once the essay has been painted, and once however often it is asked meanwhile."""
        self._key, self._criterion = key, criterion
        self._project.jobs.cancel("explain")
        self._due.start()

    def _fill(self) -> None:
        assignment, key, criterion = self._assignment, self._key, self._criterion
        if key not in assignment.essays.all() or criterion >= len(assignment.rubric.criteria):
            return
        self._versions = assignment.state.versions
        self._on, asked = list(in_use(assignment.state.criteria).items())[criterion]
        scored = assignment.scores.row(key)
        mark = None if scored.is_penalty else scored.marks[criterion]
        about = f" for {asked.name}" if len(scored.marks) > 1 else ""
        self._title.setText(f"Why {asked.scale.format(mark.score) if mark else 'this score'}{about}")
        for part in (self._flags, self._rubric, self._neighbours):
            clear(part)
        for flag in scored.flags:
            self._add_flag(flag)
        self._show_evidence()
        show_or_hide(self.influences, "")
        if mark is None:
            penalty = "Your grade is a penalty. It says nothing of the writing, and the machine learns nothing from it."
            is_yours = asked.is_kept or assignment.essays[key].pages
            waiting = "This is left for you to grade." if is_yours else "There is no score yet. You can give a grade."
            show_or_hide(self.note, penalty if scored.is_penalty else waiting)
            return
        second = (each.theirs[criterion] for each in assignment.second_marker.comparisons([key]) if each.is_current)
        notes = [f"A second marker gave {asked.scale.format(grade)}." for grade in second if grade is not None]
        whose = "Your grade." if mark.scored_by == "teacher" else "The machine’s score."
        show_or_hide(self.note, " ".join([whose, *notes]))
        for grades, words in rubric_words(asked, mark.score):
            self._rubric.addWidget(paragraph(f"Your rubric for {grades}: {words}"))
        self._neighbours.addLayout(column(*self._graded_beside(mark.score), spacing=5))
        if mark.scored_by == "model":
            self._project.jobs.explain(key, criterion, Reply(self._show_influences, self._failed))

    def _add_flag(self, flag: Flag) -> None:
        note = Note()
        self._flags.addWidget(note)
        note.say(flag.reason, "danger" if flag.kind is FlagKind.CONCERN else "warning", f"Flag: {flag.kind.label}")
        if flag.other_essay is not None and flag.other_essay in self._assignment.essays.all():
            side_by_side = partial(show_shared, self, self._project, self._key, flag.other_essay, self._criterion)
            self._flags.addWidget(button("Compare the two essays", side_by_side, "quiet", "compare-horizontal"))

    def _marked(self, key: int) -> None:
        if key == self._key and key in self._assignment.essays.all() and self._on in self._assignment.state.criteria:
            self._show_evidence()

    def _show_evidence(self) -> None:
        project, key = self._project, self._key
        clear(self._evidence)
        if not self._assignment.essays[key].text.strip() or key in self._assignment.essays.not_essays():
            return
        lines: list[Item] = [6, label("What the machine found in it", "strong")]
        if key not in project.marks.annotations:
            lines.append(paragraph(project.marks.failure or "Reading it…", "muted"))
        else:
            found = observations(
                self._assignment.state, key, self._on, project.marks.annotations[key], project.text(key)
            )
            for each in (each for each in found if each.verdict != UNCLEAR):
                examples = (paragraph(example, "caption") for example in each.examples)
                verdict = each.verdict[:1].lower() + each.verdict[1:]
                lines.append(column(paragraph(f"{each.topic.rstrip('.')}: {verdict}"), *examples, spacing=1))
            lines += [paragraph(_NOTHING_FOUND, "muted")] * all(each.verdict == UNCLEAR for each in found)
        self._evidence.addLayout(column(*lines, spacing=5))

    def _graded_beside(self, score: float) -> Iterator[Item]:
        state, key = self._assignment.state, self._key
        for at, each in enumerate(neighbours(state, key, self._on, score)):
            yield from () if at else (6, label("Beside essays that you graded", "strong"))
            grade = state.criteria[self._on].criterion.scale.format(each.grade)
            yield label(each.relation, "caption")
            yield example_button(self, self._project, key, each.essay, self._criterion, grade)

    def _show_influences(self, explanation: Explanation) -> None:
        # Otherwise the project has moved on, and the screen will ask again when it is next shown.
        if self._versions == self._assignment.state.versions:
            late = " This is from your latest grades, so rescore to be sure." * bool(
                self._assignment.scores.out_of_date
            )
            said = influences(explanation, self._assignment.rubric.criteria[self._criterion])
            show_or_hide(self.influences, said + late)

    def _failed(self, failure: Failure) -> None:
        show_or_hide(self.influences, failure.message)
