"""Asks how large a blind sample is to be, and in which form, and writes it."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QRadioButton, QSpinBox, QWidget

from aes_desk.assignment.moderation.samples import USUAL_SIZE, BlindSample, drawn, sendable
from aes_desk.storage.state import SUFFIX
from aes_desk.support.errors import DeskError
from aes_desk.support.messages import Progress, counted, listed
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.export.exports import usual_paper
from aes_desk.ui.widgets import dialogs
from aes_desk.ui.widgets.background import ProgressDialog
from aes_desk.ui.widgets.dialogs import Dialog
from aes_desk.ui.widgets.layout import STRETCH, row
from aes_desk.ui.widgets.text import label, named, paragraph

_INTRO = (
    "Your colleague gets the task, the rubric and the essays, with no names, grades, scores or comments. "
    "The essays are drawn at random, first from those that you graded. None has a concern or a penalty."
)
_FORMS = {
    ".xlsx": ("Excel workbook", "A sheet of grades to fill in, and a PDF of the essays"),
    SUFFIX: ("AES Desk project", "A project, for a colleague who has AES Desk"),
}


class SendDialog(Dialog):
    def __init__(self, parent: QWidget, project: OpenProject, including: int | None = None) -> None:
        """`including` is an essay that must be among them, such as one under appeal."""
        super().__init__(parent, "Send a blind sample", _INTRO, width=540)
        self._owner, self._project, self._including = parent, project, including
        state = project.assignment.state
        keys = sendable(state, project.assignment.sections.in_view())
        self.count = named(QSpinBox(minimum=1, maximum=max(len(keys), 1), value=USUAL_SIZE), "How many essays")
        own = "" if including is None else f", one of them by {project.name(including)}"
        self.body.addLayout(row(self.count, label(f"essays{own}"), STRETCH))
        self.forms = {ending: QRadioButton(text) for ending, (_, text) in _FORMS.items()}
        for each in self.forms.values():
            self.body.addWidget(each)
        self.forms[".xlsx"].setChecked(True)
        if any(state.essays[key].pages for key in keys):
            self.body.addWidget(paragraph("A name or a grade that is written on a scanned page cannot be hidden."))
        self.add_cancel_and("Save…", self._choose)

    def _choose(self) -> None:
        assignment = self._project.assignment
        try:
            keys = drawn(assignment.state, assignment.sections.in_view(), self.count.value(), self._including)
        except DeskError as error:
            self.problem.say(str(error), "danger")
            return
        ending = next(ending for ending, each in self.forms.items() if each.isChecked())
        folder = dialogs.documents_folder() if assignment.is_sample else assignment.path.parent
        suggested = folder / f"{assignment.title} second marking{ending}"
        if target := dialogs.ask_save_file(self, "Save the sample", suggested, _FORMS[ending][0], may_replace=False):
            self._write(keys, target)

    def _write(self, keys: list[int], target: Path) -> None:
        # Here, so that the window starts without the typesetter.
        from aes_desk.reports.blind_sample import blind_sample, files_of, save_sample

        project, paper = self._project, usual_paper()
        state, title = project.assignment.state, project.assignment.title

        def write(progress: Progress) -> tuple[BlindSample, Sequence[str]]:
            sample = blind_sample(state, keys)
            return sample, save_sample(sample, title, target, paper)

        def done(outcome: tuple[BlindSample, Sequence[str]]) -> None:
            sample, notes = outcome
            project.assignment.second_marker.note_sent(sample)
            self.accept()
            send = f"Send your colleague {listed(each.name for each in files_of(target))}."
            back = f"When “{target.name}” comes back, choose Project › Second marker, and Read their grades."
            dialogs.tell(self._owner, f"Saved {counted(len(keys), 'essay')}", "\n\n".join([send, back, *notes]))

        progress = ProgressDialog(self, "Writing the sample", lambda: project.files.cancel("export"))
        project.files.run("export", write, progress.reply(done, "The sample was not saved"))
