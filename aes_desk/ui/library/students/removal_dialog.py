"""Removing a student from everything."""

from functools import partial

from PySide6.QtWidgets import QCheckBox

from aes_desk.library.students.removal import Removed, remove_student
from aes_desk.library.students.traces import Traces, find_traces
from aes_desk.support.messages import counted
from aes_desk.ui.library.open_library import OpenLibrary
from aes_desk.ui.widgets.checklist import Checklist
from aes_desk.ui.widgets.dialogs import Dialog, tell
from aes_desk.ui.widgets.text import label, paragraph
from aes_desk.values.identity import Enrolment

_WHAT_GOES = (
    "Their essays, drafts, grades and feedback are erased from every assignment, with their place on each roster. "
    "Where you named them to someone else, it will read “a classmate”. The earlier backups of those assignments and of "
    "the library are deleted, and so is the cache. Nobody else’s score changes."
)
_WHAT_STAYS = "Files that you exported or imported are not touched, nor is their name inside someone else’s essay."
_FAILURE = "The student was not removed"


def ask_to_remove(shared: OpenLibrary, student: Enrolment) -> None:
    if year := shared.index:
        work = partial(find_traces, shared.library, year, student)
        shared.wait_for(
            "Looking for their work", work, lambda found: RemovalDialog(shared, student, found).open(), _FAILURE
        )


class RemovalDialog(Dialog):
    def __init__(self, shared: OpenLibrary, student: Enrolment, traces: Traces) -> None:
        super().__init__(shared.owner, f"Remove {student.name} from everything?", _WHAT_GOES, 680)
        self._shared, self._traces = shared, traces
        self.body.addWidget(paragraph(traces.student.description, "strong"))
        texts = {at: trace.description for at, trace in enumerate(traces.others)}
        self.others = Checklist("Also theirs", texts, [at for at in texts if traces.others[at].certain])
        if texts:
            self.body.addWidget(label("These may be theirs too. Tick those that are:"))
            self.body.addWidget(self.others)
        self.body.addWidget(paragraph(_WHAT_STAYS, "muted"))
        self.understood = QCheckBox("I understand that this cannot be undone")
        self.body.addWidget(self.understood)
        if traces.unavailable:
            unread = counted(len(traces.unavailable), "assignment")
            self.problem.say(f"{unread} could not be read, and will keep whatever is there.", "warning")
        self.add_button("Cancel", self.reject)
        remove = self.add_button("Remove", self._remove, "danger")
        remove.setEnabled(False)
        self.understood.toggled.connect(remove.setEnabled)

    def _remove(self) -> None:
        shared, traces = self._shared, self._traces

        def report(removed: Removed) -> None:
            shared.refresh()
            done = f"{counted(len(removed.changed), 'assignment')} changed, and backups and the cache are cleared."
            tell(
                shared.owner,
                "Removed, but for these" if removed.left else "Removed",
                "\n\n".join([done, *removed.left[:6]]),
            )

        work = partial(remove_student, shared.library, traces, [traces.others[at] for at in self.others.ticked()])
        self.accept()
        shared.wait_for("Removing", work, report, _FAILURE)
