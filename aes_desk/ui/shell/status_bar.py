"""What was just saved, and anything unusual about the open project."""

from PySide6.QtWidgets import QStatusBar

from aes_desk.models.loading import all_installed
from aes_desk.scoring.methods import DEFAULT_METHOD, METHODS
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets.text import label

_MESSAGE_MS = 8000


class StatusBar(QStatusBar):
    def __init__(self) -> None:
        super().__init__()
        self._state = label(role="caption")
        self._state.setContentsMargins(0, 0, 10, 0)
        self.addPermanentWidget(self._state)
        self.setSizeGripEnabled(False)

    def say(self, text: str) -> None:
        self.showMessage(f"  {text}", _MESSAGE_MS)

    def describe(self, project: OpenProject | None) -> None:
        self.setVisible(project is not None)
        if project is None:
            self.clearMessage()
            return
        assignment = project.assignment
        notes = (
            "Backups are failing: see File › Backups" if assignment.backup_problem else "",
            _encoder_note(project),
            "Sample: model-written essays, model-labelled grades" if assignment.is_sample else "",
            "Names hidden" if project.preferences.hide_names else "",
            f"Method: {METHODS[assignment.setup.method].title}" if assignment.setup.method != DEFAULT_METHOD else "",
            "Not saved yet: keep this project open" if assignment.unsaved else "Saved on this computer as you go",
        )
        self._state.setText("   ·   ".join(filter(None, notes)))


def _encoder_note(project: OpenProject) -> str:
    reading = project.jobs.reading
    if report := reading.report:
        share = f": {report.done:,} of {report.total:,}" if report.total > 1 else ""
        return f"The figures may change when the encoder is done. {report.stage}{share}"
    if reading.failure:
        return "The encoder stopped: see Help › Install the encoder"
    return "" if all_installed() else "No encoder: see Help › Install the encoder"
