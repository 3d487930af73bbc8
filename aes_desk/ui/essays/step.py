"""The Essays step."""

from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractItemView

from aes_desk.assignment.sample import SAMPLE_NOTICE
from aes_desk.assignment.session import Change
from aes_desk.storage.state import Role
from aes_desk.support.phrases import counted, listed
from aes_desk.ui.common.deleting import ask_to_delete
from aes_desk.ui.common.open_project import OpenProject, Step
from aes_desk.ui.common.screen import Screen, page_header
from aes_desk.ui.essays.prompt_card import PromptCard
from aes_desk.ui.essays.rubric_dialog import RubricDialog
from aes_desk.ui.importing.dialog import ImportDialog
from aes_desk.ui.widgets.buttons import button, tool_button
from aes_desk.ui.widgets.dialogs import confirm
from aes_desk.ui.widgets.drops import Brought
from aes_desk.ui.widgets.layout import column, row
from aes_desk.ui.widgets.notices import Banner
from aes_desk.ui.widgets.scale_editor import describe_scale
from aes_desk.ui.widgets.text import OneLine
from aes_desk.values.rubric import Criterion

_MOST_NOTES = 3


class EssaysStep(Screen):
    def __init__(self, project: OpenProject) -> None:
        super().__init__(project)
        self.grade_button = button(
            "Start grading", lambda: project.step_wanted.emit(Step.GRADE), "primary", "arrow-right"
        )
        self.notice = Banner(tool_button("close", "Dismiss", lambda: self.notice.hide()))
        self.cards = {role: PromptCard(project, role) for role in (Role.CLASS, Role.SOURCE)}
        own, earlier = self.cards.values()
        self.rubric_button = button("Scale and rubric…", lambda: RubricDialog(self, project).open(), "quiet", "ruler")
        self.delete_button = button("Delete…", self._delete, "quiet", "trash-can-outline")
        self.remove_source_button = button("Remove all…", self._remove_source, "quiet", "trash-can-outline")
        own.add_tools(self.rubric_button, self.delete_button)
        earlier.add_tools(self.remove_source_button)
        own.table.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        own.table.selectionModel().selectionChanged.connect(self._enable_delete)
        cards = row(spacing=16)
        for role, card in self.cards.items():
            card.brought.connect(partial(self.bring, role))
            cards.addWidget(card, 1)
        subtitle = OneLine("Bring in the class. Everything stays on this computer, and is saved as you go.", "muted")
        header = page_header("Essays", subtitle, self.grade_button)
        self.setLayout(column(header, self.notice, cards, spacing=14, margin=22, grow=cards))
        QShortcut(QKeySequence.StandardKey.Paste, self).activated.connect(own.paste)
        if self.assignment.is_sample:
            self.notice.say(SAMPLE_NOTICE)

    def refresh(self, change: Change) -> None:
        rubric = self.assignment.rubric
        own, earlier = (len(self.assignment.essays.all(role)) for role in self.cards)
        own_summary = f"{counted(own, 'essay')} · {_describe(rubric.criteria)}"
        self.cards[Role.CLASS].refresh(own_summary if own else "The essays that you want graded.")
        self.cards[Role.SOURCE].refresh(
            f"{counted(earlier, 'essay')}, {rubric.source_graded():,} graded · {_describe(rubric.source_criteria)}"
            if earlier and rubric.source_criteria
            else "They give the machine a head start. It also works without them."
        )
        self.grade_button.setEnabled(own > 0)
        self.grade_button.setText("Continue grading" if self.assignment.grading.count() else "Start grading")
        self._enable_delete()

    def bring(self, role: Role, origin: Brought) -> None:
        criteria = self.assignment.rubric.criteria if role is Role.CLASS else self.assignment.rubric.source_criteria
        scale = criteria[0].scale if criteria and self.assignment.essays.all(role) else None
        dialog = ImportDialog(
            self.project.files, origin, needs_grades=role is Role.SOURCE, scale=scale, parent=self.window()
        )
        dialog.accepted.connect(lambda: self.project.attempt(lambda: self._add(role, dialog)))
        dialog.open()

    def _add(self, role: Role, dialog: ImportDialog) -> None:
        imported = self.assignment.essays.add(dialog.batch, role)
        self.project.inputs.extend(dialog.inputs)
        notes = list(imported.notes[:_MOST_NOTES])
        if len(imported.notes) > _MOST_NOTES:
            notes.append(f"And {len(imported.notes) - _MOST_NOTES:,} more.")
        if skipped := dialog.batch.skipped:
            notes.append(f"Not read: {listed(each.where for each in skipped)}.")
        self.notice.say("\n".join([imported.sentence, *notes]), "warning" if notes else "good")

    def _enable_delete(self) -> None:
        self.delete_button.setEnabled(self.cards[Role.CLASS].table.selectionModel().hasSelection())

    def _delete(self) -> None:
        card = self.cards[Role.CLASS]
        ranges = card.table.selectionModel().selection().toList()
        keys = [key for rows in ranges for key in card.model.keys[rows.top() : rows.bottom() + 1]]
        ask_to_delete(self, self.project, keys)

    def _remove_source(self) -> None:
        text = "The machine will then learn without them. Your class and your grades stay as they are."
        remove = partial(self.project.attempt, self.assignment.essays.clear_source, "Removed the earlier essays")
        confirm(self, "Remove the earlier essays?", text, "Remove", remove, "danger")


def _describe(criteria: tuple[Criterion, ...]) -> str:
    if len(criteria) == 1:
        return f"scale {describe_scale(criteria[0].scale)}"
    return f"{len(criteria)} criteria: {', '.join(criterion.name for criterion in criteria)}"
