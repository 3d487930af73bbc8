"""What can be done to a student: moving, renaming, merging, removing, and saving their pages and growth."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QCheckBox

from aes_desk.library.requests import growth_table, student_pages
from aes_desk.library.students import changing
from aes_desk.library.students.removal import Removed, remove_student
from aes_desk.library.students.traces import Traces, find_traces
from aes_desk.support.errors import InputError
from aes_desk.support.messages import counted
from aes_desk.ui.export.exports import usual_paper
from aes_desk.ui.library.open_library import OpenLibrary, Question, TextQuestion
from aes_desk.ui.widgets import dialogs
from aes_desk.ui.widgets.dialogs import Dialog, tell
from aes_desk.ui.widgets.fields import Checklist, Picker
from aes_desk.ui.widgets.text import label, paragraph
from aes_desk.values.identity import Enrolment


def move(shared: OpenLibrary, *students: Enrolment) -> None:
    if year := shared.index:
        who = students[0].name if len(students) == 1 else counted(len(students), "student")
        intro = (
            "Choose a section or type a new one; leave it empty for someone who has left. Their essays go with them. "
            "An assignment whose grades you have exported keeps the section that they were in."
        )
        change = partial(changing.move, shared.library, year, {student.id for student in students})
        TextQuestion(
            shared, f"Move {who} to a section", intro, "Move", change, students[0].section, year.sections
        ).open()


def rename(shared: OpenLibrary, student: Enrolment) -> None:
    if year := shared.index:
        intro = "Essays that bear the old name stay theirs."
        change = partial(changing.rename, shared.library, year, student)
        TextQuestion(shared, "Change the name", intro, "Change", change, student.name).open()


def merge(shared: OpenLibrary, student: Enrolment) -> None:
    if not (year := shared.index):
        return

    def change() -> None:
        if picker.chosen is None:
            raise InputError("Choose the other name under which they are listed.")
        changing.merge(shared.library, year, student, picker.chosen)

    picker, others = Picker("Also listed as"), (each for each in year.by_name() if each.id != student.id)
    picker.offer([(" · ".join(filter(None, (each.identity.label, each.section))), each) for each in others], None)
    intro = f"If one student is listed twice, the two become one, as {student.name}, with the essays of both."
    Question(shared, "Listed twice?", intro, "Make them one", picker, change).open()


def save_pages(shared: OpenLibrary, *students: Enrolment) -> None:
    _save(shared, students, "Writing over the year.pdf", "PDF", partial(student_pages, usual_paper()))


def save_growth(shared: OpenLibrary, *students: Enrolment) -> None:
    _save(shared, students, "Growth.csv", "CSV file", growth_table)


def _save(
    shared: OpenLibrary, students: Sequence[Enrolment], name: str, kind: str, write: Callable[..., list[str]]
) -> None:
    year = shared.index
    if not (year and (target := dialogs.ask_save_file(shared.owner, "Save", dialogs.documents_folder() / name, kind))):
        return

    def done(notes: list[str]) -> None:
        shared.changed.emit()
        left_out = [f"“{each.entry.title}” is left out. {each.problem}" for each in year.unavailable]
        text = "\n\n".join([f"“{target.name}” is in the folder “{target.parent.name}”.", *left_out, *notes])
        dialog = Dialog(shared.owner, "Saved", text)
        dialog.add_button("Open the folder", lambda: dialogs.show_folder(target.parent))
        dialog.add_button("OK", dialog.accept, "primary")
        dialog.open()

    shared.wait_for("Saving", partial(write, year, students, target), done, "Nothing was saved", heavy=True)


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
        remove = self.add_cancel_and("Remove", self._remove, "danger")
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
