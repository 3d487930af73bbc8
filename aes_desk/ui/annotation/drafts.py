"""A revision beside an earlier draft, and what became of the next steps that the draft was given."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QTextCharFormat
from PySide6.QtWidgets import QFrame, QWidget

from aes_desk.assignment.commenting.revisions import Compared, Revisions
from aes_desk.feedback.revision.following import FollowUp
from aes_desk.feedback.revision.uptake import Uptake
from aes_desk.jobs.worker import Reply, Worker
from aes_desk.support.messages import counted
from aes_desk.text.analysed import Extent
from aes_desk.ui.annotation.essay_view import EssayView
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.common.page_view import PageView
from aes_desk.ui.theme import colours
from aes_desk.ui.widgets.background import IncrementalWork
from aes_desk.ui.widgets.buttons import button, glyph
from aes_desk.ui.widgets.dialogs import Dialog
from aes_desk.ui.widgets.fields import Picker
from aes_desk.ui.widgets.layout import STRETCH, clear, column, row, rule, scrolled
from aes_desk.ui.widgets.text import OneLine, label, paragraph, shorten, tooltip
from aes_desk.values.essays import DraftGrade
from aes_desk.values.pages import Page, extent


class DraftSide(QFrame):
    """What was removed is struck through and what was added underlined, so that colour alone says nothing."""

    def __init__(self, is_earlier: bool, worker: Worker) -> None:
        super().__init__()
        self._is_earlier = is_earlier
        self.title, self.detail, self.view = OneLine(role="strong"), OneLine(role="muted"), EssayView()
        self.view.setAccessibleName("The earlier draft" if is_earlier else "The revision")
        self.setProperty("role", "card")
        heading = column(self.title, self.detail, spacing=2, margin=8)
        self.pages = PageView(worker, can_turn=False)
        shown = column(self.view, self.pages, spacing=0)
        self.setLayout(column(heading, rule(), shown, spacing=0, margin=4, grow=shown))

    def describe(self, title: str, detail: str) -> None:
        self.title.setText(title)
        self.detail.setText(detail)
        self.detail.setToolTip(tooltip(detail))

    def show_draft(self, text: str, size: int, pages: Sequence[Page]) -> None:
        self.pages.show_pages(pages)
        self.view.setVisible(not pages)
        self.view.show_text(text, size)

    def show_changes(self, changed: Sequence[Extent]) -> None:
        style, palette = QTextCharFormat(), colours()
        style.setBackground(QColor(palette.danger_soft if self._is_earlier else palette.good_soft))
        style.setForeground(QColor(palette.danger if self._is_earlier else palette.good))
        style.setFontStrikeOut(self._is_earlier)
        style.setFontUnderline(not self._is_earlier)
        self.view.show_styles((start, end, style) for start, end in changed)

    def go_to(self, place: Extent) -> None:
        """Select a stretch, and bring its start near the top."""
        self.view.select(*place)
        self.view.scroll_to(place.start)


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


_STEPS_WIDTH, _COMPARING = 290, "drafts"


class DraftsDialog(Dialog):
    def __init__(self, parent: QWidget, project: OpenProject, key: int, shows_machine: bool) -> None:
        """Without `shows_machine`, no machine score shows, not even an earlier draft's: it would anchor the teacher."""
        super().__init__(parent, f"{project.name(key)}: drafts")
        self._project, self._key, self._shows_machine = project, key, shows_machine
        self._revisions: Revisions = project.assignment.revisions
        self._count = len(self._revisions.drafts(key))
        self._change, self._showing = -1, IncrementalWork(self)
        self.earlier, self.later = DraftSide(True, project.files), DraftSide(False, project.files)
        self.steps = FollowUpList()
        self.steps.setFixedWidth(_STEPS_WIDTH)
        self.against = Picker("Compare with")
        self.against.chosen = self._count - 1
        self.against.offer([(f"Draft {at + 1}", at) for at in range(self._count) if self._count > 1], self._count - 1)
        self.against.setMinimumWidth(220)
        sides = row(spacing=10)
        for widget in (self.earlier, self.later, self.steps):
            sides.addWidget(widget, 1)
        self.body.addLayout(sides)
        self.next_button = button("Next change", self._next_change, "quiet", "chevron-down")
        self.buttons.insertWidget(0, self.next_button)
        self.buttons.insertWidget(1, self.against)
        self.add_button("Close", self.accept, "primary").setFocus()
        self.against.changed.connect(self._fill)
        self.steps.chosen.connect(self._find)
        project.marked.connect(self._marks_came)
        project.marks.want(key)
        self.finished.connect(lambda: project.files.cancel(_COMPARING))
        self.resize(1220, 660)
        self._fill()

    def _fill(self) -> None:
        project, key = self._project, self._key
        work = self._revisions.comparing(key, self.against.chosen, project.marks.annotations.get(key))
        reply = Reply(self._show_changes, lambda failure: self.problem.say(failure.message, "danger"))
        project.files.submit(_COMPARING, work, reply)
        self.next_button.setEnabled(False)
        self._describe()
        self._showing.start(self._show_texts())

    def _show_texts(self) -> Iterator[None]:
        project, key = self._project, self._key
        draft, size = self._revisions.drafts(key)[self.against.chosen], project.preferences.text_size - 2
        self.earlier.show_draft(project.shown_text(key, draft.text), size, draft.pages)
        yield
        self.later.show_draft(project.text(key), size, project.assignment.essays[key].pages)

    def _show_changes(self, changes: Compared) -> None:
        self._showing.finish()
        self._compared, self._change = changes, -1
        self.earlier.show_changes([edit.old for edit in changes.passages])
        self.later.show_changes([edit.new for edit in changes.passages])
        removed, added = counted(changes.words_removed, "word"), counted(changes.words_added, "word")
        self._describe(f"{removed} taken out", f"{added} put in")
        self.next_button.setEnabled(bool(changes.passages))
        self._list_steps()

    def _describe(self, removed: str = "comparing…", added: str = "comparing…") -> None:
        at = self.against.chosen
        draft, essay = self._revisions.drafts(self._key)[at], self._project.assignment.essays[self._key]
        if draft.pages or essay.pages:
            removed, added = extent(draft.text, draft.pages), extent(essay.text, essay.pages)
        self.earlier.describe(f"Draft {at + 1} · {removed}", self._grades(draft.grades))
        self.later.describe(f"Draft {self._count + 1} · {added}", self._grades(self._revisions.grades(self._key)))

    def _grades(self, grades: tuple[DraftGrade, ...]) -> str:
        shown = [each for each in grades if self._shows_machine or each.scored_by == "teacher"]
        if grades and not shown:
            return "Its machine score shows once you have graded this draft"
        named = len(grades) > 1
        by_whom = {
            whose: ", ".join(f"{each.criterion} " * named + each.grade for each in shown if each.scored_by == by)
            for by, whose in (("teacher", "You gave"), ("model", "Machine score:"))
        }
        return " · ".join(f"{whose} {given}" for whose, given in by_whom.items() if given) or "Not graded"

    def _list_steps(self) -> None:
        marks, at = self._project.marks, self.against.chosen
        comment = self._revisions.drafts(self._key)[at].comment
        if self._project.assignment.essays[self._key].pages:
            self.steps.present("The machine cannot follow them on paper.", (), comment)
        elif self._key not in marks.annotations:
            self.steps.present(marks.failure or "Reading the new draft…", (), comment)
        elif steps := self._compared.steps:
            self.steps.present("Going by the machine’s marks, which can be wrong.", steps, comment)
        else:
            self.steps.present(f"You approved none for draft {at + 1}.", (), comment)

    def _marks_came(self, key: int) -> None:
        if key == self._key:
            self._fill()

    def _next_change(self) -> None:
        self._change = (self._change + 1) % len(self._compared.passages)
        edit = self._compared.passages[self._change]
        self.earlier.go_to(edit.old)
        self.later.go_to(edit.new)

    def _find(self, step: FollowUp) -> None:
        if step.quoted:
            self.earlier.go_to(step.quoted)
        if place := step.sign.place or (step.quoted and self._compared.changes.counterpart(step.quoted)):
            self.later.go_to(place)
