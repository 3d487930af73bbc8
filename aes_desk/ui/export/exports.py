"""Asks where each export goes, and writes it off the main thread."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale, QObject, Signal
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QRadioButton, QWidget

from aes_desk.assignment.exporting import recording, scores_of, sheet_of
from aes_desk.exchange.exporting.ownership import Owner
from aes_desk.exchange.exporting.scores import clipboard_text, write_scores
from aes_desk.exchange.files.atomic import check_target
from aes_desk.reports.reteach import ReteachPages, save_reteach_pages
from aes_desk.reports.sheets.approvals import unfinished
from aes_desk.reports.sheets.contents import SheetParts
from aes_desk.reports.typesetting import PaperSize
from aes_desk.support.messages import Progress
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.export.gradebook_dialog import GRADEBOOK_FILTER, GradebookDialog
from aes_desk.ui.widgets import dialogs
from aes_desk.ui.widgets.background import ProgressDialog
from aes_desk.ui.widgets.dialogs import Dialog
from aes_desk.ui.widgets.layout import STRETCH, row, rule
from aes_desk.ui.widgets.text import at_most, label, named
from aes_desk.values.score_sheet import ScoreSheet

_FORMS = {
    ".pdf": "One file to print",
    "": "A folder, with a file for each student",
    ".zip": "A zip to upload to Canvas, Moodle or Brightspace",
}
_PAPERS = {PaperSize.A4: "A4", PaperSize.LETTER: "Letter"}


def usual_paper() -> PaperSize:
    return PaperSize.for_locale(QLocale().name())


class SheetsDialog(Dialog):
    def __init__(self, parent: QWidget, project: OpenProject, keys: Sequence[int]) -> None:
        intro = "A sheet has only the marks and comments that you have approved."
        super().__init__(parent, "Feedback sheets", intro, width=520)
        self.essay, self.score = QCheckBox("The essay"), QCheckBox("The score")
        self.forms = {ending: QRadioButton(text) for ending, text in _FORMS.items()}
        self.both_sides = QCheckBox("For printing on both sides: each student starts a new leaf")
        self.paper = named(QComboBox(), "Paper")
        self.paper.addItems(list(_PAPERS.values()))
        self.paper.setCurrentText(_PAPERS[usual_paper()])
        one_file, *others = self.forms.values()
        for ticked in (one_file, self.essay, self.score):
            ticked.setChecked(True)
        one_file.toggled.connect(self.both_sides.setEnabled)
        self.both_sides.setChecked(len(keys) > 1)
        self.body.addLayout(row(label("Include"), self.essay, self.score, STRETCH, spacing=16))
        self.body.addWidget(rule())
        self.body.addWidget(one_file)
        self.body.addLayout(row(24, self.both_sides))
        for each in others:
            self.body.addWidget(each)
        self.body.addLayout(row(label("Paper"), self.paper, STRETCH))
        self.problem.say("\n".join(unfinished(project.assignment.state, keys)), "warning")
        self.add_cancel_and("Save…", self.accept)


_FAILURE = "Nothing was exported"
_MOST_NOTES = 6


class Exports(QObject):
    written = Signal(object)
    """With the file's `Path`."""
    copied = Signal()

    def __init__(self, owner: QWidget, project: OpenProject, keys: Callable[[], list[int]] | None = None) -> None:
        """`keys` gives the essays to export, if not all."""
        super().__init__(owner)
        self._keys = keys or (lambda: list(project.assignment.essays.all()))
        self.draft = 0
        """Whose scores go to a spreadsheet or a gradebook: an earlier draft's, counted from 1, or 0 for the latest."""
        self._owner, self._project, self._assignment = owner, project, project.assignment
        # The sample lives in a hidden folder, where nobody would look for their scores.
        self._folder = dialogs.documents_folder() if self._assignment.is_sample else self._assignment.path.parent
        self.written.connect(self._record_owner)

    def spreadsheet(self, suffix: str, kind: str) -> None:
        if target := self._ask(f"draft {self.draft} scores{suffix}" if self.draft else f"scores{suffix}", kind):
            sheet, inputs = self._sheet(), tuple(self._project.inputs)
            record = partial(self._assignment.exporting.record, scores_of(self._assignment.state, self._keys()))
            state, keys, draft = self._assignment.state, self._keys(), self.draft

            def write(progress: Progress) -> None:
                with recording(state, keys, draft=draft):
                    write_scores(sheet, target, inputs)

            def written() -> None:
                self._assignment.history.note_export(state, keys, "to a spreadsheet", draft)
                if not draft:
                    record()

            self._write(target, write, written)

    def copy(self) -> None:
        def put() -> None:
            with recording(self._assignment.state, self._keys(), draft=self.draft):
                QApplication.clipboard().setText(clipboard_text(self._sheet()))
            self._assignment.history.note_export(self._assignment.state, self._keys(), "to the clipboard", self.draft)
            self.copied.emit()

        self._project.attempt(put, failure=_FAILURE)

    def gradebook(self) -> None:
        if path := dialogs.ask_open_file(self._owner, "Choose the grade file that you downloaded", GRADEBOOK_FILTER):
            self._project.attempt(lambda: self._fill_gradebook(path), failure=_FAILURE)

    def report(self) -> None:
        if target := self._ask("report.pdf", "PDF"):
            dialog = ProgressDialog(
                self._owner, "Writing the class report", lambda: self._project.jobs.cancel("report")
            )
            self._project.jobs.report(target, dialog.reply(self.written.emit, _FAILURE), usual_paper())

    def feedback(self, keys: list[int] | None = None) -> None:
        self._project.save_wanted.emit()
        dialog = SheetsDialog(self._owner, self._project, keys := keys or self._keys())
        dialog.accepted.connect(lambda: self._sheets(keys, dialog))
        dialog.open()

    def one_sheet(self, key: int) -> None:
        self.feedback([key])

    def record(self, key: int) -> None:
        """One student's, for an appeal."""
        from aes_desk.reports.record import RecordOrder

        assignment, jobs, name = self._assignment, self._project.jobs, re.sub(r"\W+", " ", self._project.name(key))
        if target := self._ask(f"record of {name.strip()}.pdf", "PDF"):
            assignment.spot_check.withdraw(key)
            owner = Owner.of_project(assignment.id)
            order = RecordOrder(key, assignment.title, assignment.history.rows(key), owner, target, usual_paper())
            dialog = ProgressDialog(self._owner, "Writing the record", lambda: jobs.cancel("record"))
            jobs.record(order, dialog.reply(partial(self._finish, target, None), _FAILURE))

    def reteaching(self, pages: ReteachPages) -> None:
        if target := self._ask("what to reteach.pdf", "PDF"):
            paper, inputs = usual_paper(), tuple(self._project.inputs)
            self._write(target, lambda progress: save_reteach_pages(pages, paper, target, inputs))

    def _sheets(self, keys: list[int], dialog: SheetsDialog) -> None:
        ending = next(ending for ending, each in dialog.forms.items() if each.isChecked())
        paper, both_sides = list(_PAPERS)[dialog.paper.currentIndex()], dialog.both_sides.isChecked()
        parts = SheetParts(dialog.essay.isChecked(), dialog.score.isChecked())
        if ending:
            target = self._ask(f"feedback{ending}", ending.lstrip(".").upper())
        else:
            target = dialogs.ask_folder(self._owner, "Choose a folder for the sheets")
        if target is None:
            return
        # Here, so that the window starts without the typesetter.
        from aes_desk.reports.sheets.saving import SheetOrder, check_destination, save_sheets

        assignment, inputs = self._assignment, tuple(self._project.inputs)
        concerns, owner = self._project.marks.concerns(), Owner.of_project(assignment.id)
        order = SheetOrder(
            assignment.state, assignment.title, keys, paper, both_sides, concerns, parts=parts, owner=owner
        )
        state = assignment.state

        def write(progress: Progress) -> Sequence[str]:
            # A score may be typed into a gradebook from its sheet. The record is not held for the long work.
            with recording(state, keys if parts.score else ()):
                check_destination(target, inputs)
            return save_sheets(order, target, inputs, progress)

        note = partial(assignment.history.note_sheets, state, keys)
        self._write(target, write, note if parts.score else None)

    def _fill_gradebook(self, path: Path) -> None:
        assignment = self._assignment

        def remember(result: int) -> None:
            assignment.students.remember(dialog.answers)
            if result and dialog.plan:
                assignment.exporting.take_points_table(dialog.points_table)
                assignment.history.note_gradebook(dialog.plan, self.draft)
                if not self.draft:
                    assignment.exporting.record_gradebook(dialog.plan)
                self.written.emit(dialog.written)

        dialog = GradebookDialog(assignment, self._keys(), path, self._project.inputs, self._owner.window(), self.draft)
        dialog.finished.connect(lambda result: self._project.attempt(partial(remember, result)))
        dialog.open()

    def _sheet(self) -> ScoreSheet:
        return sheet_of(self._assignment.state, self._keys(), self.draft)

    def _ask(self, ending: str, kind: str) -> Path | None:
        self._project.save_wanted.emit()
        section = re.sub(r"\W+", " ", self._assignment.sections.chosen)
        name = " ".join(f"{self._assignment.title} {section} {ending}".split())
        target = dialogs.ask_save_file(self._owner, "Export", self._folder / name, kind)
        if target and self._project.attempt(partial(self._check, target), failure=_FAILURE):
            self._folder = target.parent
            return target
        return None

    def _check(self, target: Path) -> None:
        check_target(target, self._project.inputs)
        Owner.of_project(self._assignment.id).check(target)

    def _record_owner(self, target: Path) -> None:
        Owner.of_project(self._assignment.id).record(target)

    def _write(
        self, target: Path, work: Callable[[Progress], Sequence[str] | None], record: Callable[[], None] | None = None
    ) -> None:
        """`work` may return notes for the teacher."""
        files = self._project.files
        dialog = ProgressDialog(self._owner, "Exporting", lambda: files.cancel("export"))
        files.run("export", work, dialog.reply(partial(self._finish, target, record), _FAILURE))

    def _finish(self, target: Path, record: Callable[[], None] | None, notes: Sequence[str] | None) -> None:
        if record:
            self._project.attempt(record)
        self.written.emit(target)
        if notes:
            dialogs.tell(self._owner, "Saved. Before you hand it out", "\n\n".join(at_most(notes, _MOST_NOTES)))
