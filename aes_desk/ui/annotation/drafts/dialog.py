"""A revision beside an earlier draft."""

from PySide6.QtWidgets import QWidget

from aes_desk.assignment.commenting.revisions import Revisions
from aes_desk.feedback.revision.following import FollowUp
from aes_desk.support.messages import counted
from aes_desk.text.changes import Changes
from aes_desk.ui.annotation.drafts.follow_ups import FollowUpList
from aes_desk.ui.annotation.drafts.sides import DraftSide
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.dialogs import Dialog
from aes_desk.ui.widgets.fields import Picker
from aes_desk.ui.widgets.layout import row
from aes_desk.values.essays import DraftGrade

_STEPS_WIDTH = 290


class DraftsDialog(Dialog):
    def __init__(self, parent: QWidget, project: OpenProject, key: int, shows_machine: bool) -> None:
        """Without `shows_machine`, no machine score shows, not even an earlier draft's: it would anchor the teacher."""
        super().__init__(parent, f"{project.name(key)}: drafts")
        self._project, self._key, self._shows_machine = project, key, shows_machine
        self._revisions: Revisions = project.assignment.revisions
        self._count = len(self._revisions.drafts(key))
        self._change = -1
        self.earlier, self.later, self.steps = DraftSide(is_earlier=True), DraftSide(is_earlier=False), FollowUpList()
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
        self.resize(1220, 660)
        self._fill()

    def _fill(self) -> None:
        project, at = self._project, self.against.chosen
        draft, size = self._revisions.drafts(self._key)[at], project.preferences.text_size - 2
        self._changes: Changes = self._revisions.changes(self._key, at)
        changes, self._change = self._changes, -1
        old = project.shown_text(self._key, draft.text)
        self.earlier.show_draft(old, size, [edit.old for edit in changes.passages])
        self.later.show_draft(project.text(self._key), size, [edit.new for edit in changes.passages])
        removed, added = counted(changes.words_removed, "word"), counted(changes.words_added, "word")
        self.earlier.describe(f"Draft {at + 1} · {removed} taken out", self._grades(draft.grades))
        self.later.describe(
            f"Draft {self._count + 1} · {added} put in", self._grades(self._revisions.grades(self._key))
        )
        self.next_button.setEnabled(bool(changes.passages))
        self._list_steps()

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
        if self._key not in marks.annotations:
            self.steps.present(marks.failure or "Reading the new draft…", (), comment)
        elif steps := self._revisions.follow_up(self._key, at, marks.annotations[self._key]):
            self.steps.present("Going by the machine’s marks, which can be wrong.", steps, comment)
        else:
            self.steps.present(f"You approved none for draft {at + 1}.", (), comment)

    def _marks_came(self, key: int) -> None:
        if key == self._key:
            self._list_steps()

    def _next_change(self) -> None:
        self._change = (self._change + 1) % len(self._changes.passages)
        edit = self._changes.passages[self._change]
        self.earlier.go_to(edit.old)
        self.later.go_to(edit.new)

    def _find(self, step: FollowUp) -> None:
        if step.quoted:
            self.earlier.go_to(step.quoted)
        if place := step.sign.place or (step.quoted and self._changes.counterpart(step.quoted)):
            self.later.go_to(place)
