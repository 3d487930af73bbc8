"""The Essays step."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractItemView, QFormLayout, QLineEdit, QWidget

from aes_desk.assignment.assignment import Assignment
from aes_desk.assignment.intake.comparing import Clash, Decision
from aes_desk.assignment.intake.importing import Imported
from aes_desk.assignment.session import Change
from aes_desk.storage.state import in_use
from aes_desk.support.folders import SAMPLE_NOTICE
from aes_desk.support.messages import Progress, counted, listed
from aes_desk.ui.common.dialogs import ask_to_delete
from aes_desk.ui.common.open_project import OpenProject, Step
from aes_desk.ui.common.page_view import PageView
from aes_desk.ui.common.screen import Screen, page_header
from aes_desk.ui.essays.language import LanguageChoice
from aes_desk.ui.essays.prompt_card import ClassTable, PromptCard, SourceCard, TaskBox, Wording, describe_rubric
from aes_desk.ui.essays.questions import QuestionsCard
from aes_desk.ui.importing.clashes_dialog import ClashesDialog
from aes_desk.ui.importing.dialog import FILE_FILTER, ImportDialog, ImportInput
from aes_desk.ui.importing.pile import PileDialog, split_files
from aes_desk.ui.rubrics.editor import RubricDialog
from aes_desk.ui.rubrics.key_points import KeyPointsDialog
from aes_desk.ui.widgets.buttons import add_action, button, tool_button
from aes_desk.ui.widgets.dialogs import Dialog, ask_open_files
from aes_desk.ui.widgets.layout import STRETCH, column, row, scrolled
from aes_desk.ui.widgets.notices import Banner
from aes_desk.ui.widgets.text import OneLine, at_most, label, named, paragraph, shorten
from aes_desk.values.essays import EssayBatch
from aes_desk.values.identity import Answers, Identity

_MOST_NOTES = 3
_IMPORTING = "Importing"
_WORDING = Wording(
    "This class",
    "Drop the essays to be graded here",
    "A spreadsheet, a zip from your learning system,\ndocuments, scans or photographs.",
    "Add late essays",
    "tray-arrow-down",
    "primary",
)


class EssaysStep(Screen):
    def __init__(self, project: OpenProject) -> None:
        super().__init__(project)
        self.grade_button = button(
            "Start grading", lambda: project.step_wanted.emit(Step.GRADE), "primary", "arrow-right"
        )
        self.notice = Banner(tool_button("close", "Dismiss", lambda: self.notice.say("")))
        hint = "Paste the question you set. It helps to spot essays that are off topic or copy it."
        task = TaskBox(project, "", hint, lambda task: self.assignment.change_setup(task=task))
        self.points_button = button("", lambda: KeyPointsDialog(self, project).open(), "quiet", "format-list-checks")
        self._points = OneLine(role="caption")
        task.rows.addLayout(row(self.points_button, self._points, grow=self._points))
        own = self.own = PromptCard(_WORDING, ClassTable(project), task)
        self.language = LanguageChoice(self, project)
        own.heading.addWidget(self.language.note)
        self.earlier, self.questions = SourceCard(project), QuestionsCard(project)
        self.rubric_button = button("Scale and rubric…", lambda: RubricDialog(self, project).open(), "quiet", "ruler")
        self.delete_button = button("Delete…", self._delete, "quiet", "trash-can-outline")
        self.correct_button = tool_button("account-edit-outline", "Correct the name or id…", self._correct)
        self.pages_button = tool_button("content-cut", "Give the selected pages to students…", self._give_selected)
        self.give_button = button("Give out the pages…", lambda: self._give(self.assignment.paper.unclaimed()))
        self.unclaimed = Banner(self.give_button)
        own.add_tools(self.rubric_button, self.pages_button, self.correct_button, self.delete_button)
        self.split_button = button("Split a scanned pile…", self._split_files, "quiet", "content-cut")
        own.other_ways.insertWidget(1, self.split_button)
        self._split_action = add_action(own.add_menu, self.split_button.text(), self._split_files, icon="content-cut")
        own.table.doubleClicked.connect(self._correct)
        own.table.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        own.table.selectionModel().selectionChanged.connect(self._enable_tools)
        cards = row(spacing=16)
        own.chosen.connect(self.import_essays)
        self.earlier.chosen.connect(self.import_source)
        self.earlier.extension_wanted.connect(self._extend_source)
        for card in (own, self.earlier, self.questions):
            cards.addWidget(card, 4 if card is self.earlier else 5)
        subtitle = OneLine("Everything stays on this computer.", "muted")
        header = page_header("Essays", subtitle, self.language.box, self.grade_button)
        self.setLayout(column(header, self.notice, self.unclaimed, cards, spacing=14, margin=22, grow=cards))
        QShortcut(QKeySequence.StandardKey.Paste, self).activated.connect(own.paste)
        if self.assignment.is_sample:
            self.notice.say(SAMPLE_NOTICE)

    def refresh(self, change: Change) -> None:
        keys, setup = self.assignment.sections.narrowed(self.assignment.essays.all()), self.assignment.setup
        own = len(keys)
        summary = f"{counted(own, 'essay')} · {describe_rubric(self.assignment.rubric.criteria)}"
        summary = f"The answers of {counted(own, 'student')}" if setup.questions else summary
        self.own.show_essays(keys, summary if own else "The essays that you want graded.")
        self.own.task.load(setup.task)
        self.language.refresh()
        points = setup.task.key_points
        self.points_button.setText(f"{counted(len(points), 'key point')}…" if points else "Add key points…")
        self._points.setText(" · ".join(each.text for each in points) or "What a good answer says, or a model answer.")
        is_quiz = self.assignment.quiz.is_quiz
        for widget in (self.earlier, self.own.task, self.points_button, self._points):
            widget.setVisible(not is_quiz)
        self.questions.setVisible(is_quiz)
        self._split_action.setVisible(not is_quiz)
        (self.questions if is_quiz else self.earlier).refresh()
        piles = listed(map(self.project.name, self.assignment.paper.unclaimed()))
        self.unclaimed.say(piles and f"Say whose pages these are: {piles}.", "warning")
        self.grade_button.setEnabled(own > 0)
        self.grade_button.setText("Continue grading" if self.assignment.grading.count() else "Start grading")
        self._enable_tools()

    def import_essays(self, origin: ImportInput) -> None:
        quiz = self.assignment.quiz.is_quiz if self.assignment.essays.all() else None
        scale, answers = self.assignment.rubric.known_scale, self.assignment.students.answers
        dialog = ImportDialog(
            self.project.files,
            origin,
            needs_grades=False,
            scale=scale,
            answers=answers,
            quiz=quiz,
            parent=self.window(),
        )
        dialog.controls.points_table = self.assignment.exporting.points_table

        def edit_rubric() -> None:
            editor = RubricDialog(dialog, self.project)
            editor.accepted.connect(lambda: dialog.controls.follow(self.assignment.rubric))
            editor.open()

        dialog.controls.follow(self.assignment.rubric)
        dialog.controls.rubric_button.clicked.connect(edit_rubric)
        dialog.accepted.connect(lambda: self._add(dialog.batch, dialog.inputs, dialog.answers))
        dialog.open()

    def import_source(self, origin: ImportInput, into: int | None = None) -> None:
        criteria = [] if into is None else list(in_use(self.assignment.sources.all()[into].criteria).values())
        scale = criteria[0].scale if criteria else None
        dialog = ImportDialog(self.project.files, origin, needs_grades=True, scale=scale, parent=self.window())
        dialog.controls.points_table = self.assignment.exporting.points_table
        dialog.accepted.connect(lambda: self._add_source(dialog.batch, dialog.inputs, into))
        dialog.open()

    def _extend_source(self) -> None:
        if paths := ask_open_files(self, "Choose essays", FILE_FILTER):
            self.import_source(paths, self.earlier.key)

    def _add(self, batch: EssayBatch, inputs: list[Path], answers: Answers) -> None:
        def add(decisions: Mapping[int, Decision]) -> None:
            self.project.attempt_large(_IMPORTING, lambda own, _: own.essays.add(batch, decisions, answers), report)

        def compare(own: Assignment, progress: Progress) -> Imported | dict[int, Clash]:
            return own.essays.clashes(batch) or own.essays.add(batch, {}, answers)

        def ask(clashes: dict[int, Clash]) -> None:
            question = ClashesDialog(self.window(), self.assignment.state, clashes, self.project.files)
            question.accepted.connect(lambda: add(question.decisions))
            question.open()

        report = partial(self._report, batch, inputs)
        self.project.attempt_large(_IMPORTING, compare, lambda it: report(it) if isinstance(it, Imported) else ask(it))

    def _add_source(self, batch: EssayBatch, inputs: list[Path], into: int | None) -> None:
        def added(imported: Imported) -> None:
            self._report(batch, inputs, imported)
            changed = (key for key, source in self.assignment.sources.all().items() if source is not before.get(key))
            self.earlier.show_source(next(changed, self.earlier.key))

        before = self.assignment.sources.all()
        self.project.attempt_large(_IMPORTING, lambda own, _: own.sources.add(batch, inputs, into), added)

    def _report(self, batch: EssayBatch, inputs: list[Path], imported: Imported) -> None:
        self.project.inputs.extend(inputs)
        notes = at_most(imported.notes, _MOST_NOTES)
        if skipped := batch.skipped:
            notes.append(f"Not read: {listed(each.where for each in skipped)}.")
        self.notice.reply("\n".join([imported.sentence, *notes]), "warning" if notes else "good")
        if self.unclaimed.text() and not notes:
            self.unclaimed.reply(self.unclaimed.text(), "warning")

    def _split_files(self) -> None:
        split_files(self.window(), self.project, self.notice.reply)

    def _give_selected(self) -> None:
        self._give(self._selected())

    def _give(self, keys: list[int]) -> None:
        PileDialog(self.window(), self.project, self.assignment.paper.pile_of(keys), self.notice.reply).open()

    def _enable_tools(self) -> None:
        essays = self.assignment.essays.all()
        self.pages_button.setVisible(any(essays[key].pages for key in self._selected() if key in essays))
        self.delete_button.setEnabled(self.own.table.selectionModel().hasSelection())
        self.correct_button.setEnabled(len(self._selected()) == 1)

    def _selected(self) -> list[int]:
        return self.own.model.selected_in(self.own.table)

    def _correct(self) -> None:
        for key in self._selected()[:1]:
            StudentDialog(self.window(), self.project, key).open()

    def _delete(self) -> None:
        ask_to_delete(self, self.project, self._selected())


_INTRO = "The gradebook is matched on these. The essay keeps its grade, score and comments."
_GROUP = "If a group wrote it, each member gets its grade. To take a member off, empty their line."


class StudentDialog(Dialog):
    def __init__(self, parent: QWidget, project: OpenProject, key: int) -> None:
        super().__init__(parent, "Whose essay is this?", _INTRO, width=560)
        self._students, self._key = project.assignment.students, key
        essay, known = project.assignment.essays[key], self._students.authorship(key)
        self.name = named(QLineEdit(essay.name), "Name")
        self.id = named(QLineEdit(essay.id), "ID")
        self.other_ids = named(QLineEdit(", ".join(known.other_ids), placeholderText="Logins, addresses"), "Other IDs")
        fields = QFormLayout()
        for field in (self.name, self.id, self.other_ids):
            fields.addRow(label(field.accessibleName(), "muted"), field)
        self.members: list[tuple[QLineEdit, QLineEdit, Identity]] = []
        self._lines = column(spacing=6)
        self._list = scrolled(column(self._lines, STRETCH))
        self._list.hide()
        self.member_button = button("Add a group member", lambda: self._add_line(Identity(keys=("",))), "quiet", "plus")
        self.member_button.setAutoDefault(False)
        pages = PageView(project.files, can_turn=False)
        pages.setMinimumHeight(260)
        self.body.addWidget(pages)
        pages.show_pages(essay.pages)
        pages.area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        begins = paragraph(f"It begins: {shorten(essay.text, 150) or '(blank)'}" * (not essay.pages), "caption")
        self.body.addLayout(column(begins, fields, self._list, row(self.member_button, STRETCH), spacing=10))
        self.body.addWidget(paragraph(_GROUP, "caption"))
        for member in known.members:
            self._add_line(member)
        self.save_button = self.add_cancel_and("Save", self._save)
        self.name.setFocus()

    def _add_line(self, member: Identity) -> None:
        name = named(QLineEdit(member.name, placeholderText="Member’s name"), "Member’s name")
        key = named(QLineEdit(member.keys[0], placeholderText="ID, if you know it"), "Member’s ID")
        self.members.append((name, key, member))
        self._lines.addLayout(row(name, key))
        self._list.setFixedHeight(min(len(self.members), 4) * (name.sizeHint().height() + 14))
        self._list.show()
        name.setFocus()

    def _save(self) -> None:
        writer = Identity(self.name.text(), (self.id.text(), *self.other_ids.text().split(",")))
        members = [
            Identity(name.text(), (key.text(), *(was.keys[1:] if name.text() == was.name else ())))
            for name, key, was in self.members
        ]
        self.attempt(lambda: self._students.correct(self._key, writer, members))
