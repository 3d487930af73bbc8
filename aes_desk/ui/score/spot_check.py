"""Grading a few machine-scored essays blind."""

from PySide6.QtWidgets import QWidget

from aes_desk.ui.annotation.pane import Mode
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.score.walk import Walk
from aes_desk.ui.widgets.buttons import button, glyph
from aes_desk.ui.widgets.dialogs import Dialog
from aes_desk.ui.widgets.layout import STRETCH, column, frame
from aes_desk.ui.widgets.tables import TextTable, table_view
from aes_desk.ui.widgets.text import label, paragraph

_HOW = (
    "These essays were drawn at random, and their machine scores are hidden. Grade them as you normally would; "
    "at the end you will see how well the two of you agree.\n\nYour grades are kept, and replace the machine’s."
)


class SpotCheckPage(Walk):
    def __init__(self, project: OpenProject) -> None:
        stop = button("Stop the spot check", lambda: self._stop())
        words = (label("Spot check", "heading"), paragraph(_HOW, "muted"))
        side = frame(column(glyph("eye-off-outline", "accent", 32), *words, STRETCH, stop, margin=16))
        super().__init__(project, Mode.BLIND, side)
        self.completed.connect(self._finish)

    def describe(self, place: int) -> str:
        return f"Spot check: essay {place + 1} of {len(self.keys)}"

    def _stop(self) -> None:
        if self.project.attempt(lambda: self.assignment.spot_check.stop(self.keys)):
            self._finish()

    def _finish(self) -> None:
        pending = self.assignment.spot_check.pending(self.keys)
        if pending and self.pane.key not in pending:
            self.begin(self.keys, pending[0])
            return
        self.left.emit()
        if self.assignment.spot_check.result(among=self.assignment.sections.in_view()) and not pending:
            _show_agreement(self.window(), self.project)


def _show_agreement(parent: QWidget, project: OpenProject) -> None:
    criteria = project.assignment.rubric.criteria
    results = [
        (criterion, result)
        for index, criterion in enumerate(criteria)
        if (result := project.assignment.spot_check.result(index, project.assignment.sections.in_view()))
    ]
    if len(criteria) == 1:
        result, write = results[0][1], criteria[0].scale.format
        intro, headers = result.sentence, ["Student", "You", "Machine"]
        rows = [[project.name(key), write(teacher), write(machine)] for key, teacher, machine in result.pairs]
    else:
        intro = "How often the machine matched you on each criterion. A few essays give only a rough idea."
        headers = ["Criterion", "Same grade (80% interval)", "Within one level"]
        rows = [
            [
                criterion.name,
                *(
                    f"{share.value:.0%} ({share.low:.0%} to {share.high:.0%})"
                    for share in (result.exact, result.adjacent)
                ),
            ]
            for criterion, result in results
        ]
    dialog = Dialog(parent, "Spot check result", intro, width=600)
    table = table_view(TextTable(headers, rows), "Your grades and the machine’s")
    table.setColumnWidth(0, 180)
    table.setColumnWidth(1, 190)
    table.setMinimumHeight(245)
    dialog.body.addWidget(table)
    dialog.add_button("Close", dialog.accept, "primary")
    dialog.open()
