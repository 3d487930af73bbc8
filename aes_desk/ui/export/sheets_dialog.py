"""Asks in what form the feedback sheets are wanted."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QCheckBox, QComboBox, QRadioButton, QWidget

from aes_desk.reports.sheets.approvals import unfinished
from aes_desk.reports.typesetting import PaperSize
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets.dialogs import Dialog
from aes_desk.ui.widgets.layout import STRETCH, row
from aes_desk.ui.widgets.text import label, named

_FORMS = {
    ".pdf": "One file to print",
    "": "A folder, with a file for each student",
    ".zip": "A zip to upload to Canvas, Moodle or Brightspace",
}
_PAPERS = {PaperSize.A4: "A4", PaperSize.LETTER: "Letter"}


def usual_paper() -> PaperSize:
    return PaperSize.for_locale(QLocale().name())


class SheetsDialog(Dialog):
    def __init__(
        self, parent: QWidget, project: OpenProject, keys: Sequence[int], save: Callable[[str, PaperSize, bool], object]
    ) -> None:
        """`save` gets the ending of the name (none for a folder), the paper, and whether both sides are printed."""
        intro = "Each student gets their essay, their score, and only the marks and comments that you have approved."
        super().__init__(parent, "Feedback sheets", intro, width=520)
        self._save = save
        self.forms = {ending: QRadioButton(text) for ending, text in _FORMS.items()}
        self.both_sides = QCheckBox("For printing on both sides: each student starts a new leaf")
        self.paper = named(QComboBox(), "Paper")
        self.paper.addItems(list(_PAPERS.values()))
        self.paper.setCurrentText(_PAPERS[usual_paper()])
        one_file, *others = self.forms.values()
        one_file.setChecked(True)
        one_file.toggled.connect(self.both_sides.setEnabled)
        self.both_sides.setChecked(True)
        self.body.addWidget(one_file)
        self.body.addLayout(row(24, self.both_sides))
        for each in others:
            self.body.addWidget(each)
        self.body.addLayout(row(label("Paper"), self.paper, STRETCH))
        self.problem.say("\n".join(unfinished(project.assignment.state, keys)), "warning")
        self.add_button("Cancel", self.reject)
        self.add_button("Save…", self._choose, "primary")

    def _choose(self) -> None:
        ending = next(ending for ending, each in self.forms.items() if each.isChecked())
        paper, both_sides = list(_PAPERS)[self.paper.currentIndex()], self.both_sides.isChecked()
        self.accept()
        self._save(ending, paper, both_sides)
