"""Asking for a student's section, name or double, and saving students' pages and growth."""

from collections.abc import Callable, Sequence
from functools import partial

from aes_desk.library.requests import growth_table, student_pages
from aes_desk.library.students import changing
from aes_desk.support.errors import InputError
from aes_desk.support.messages import counted
from aes_desk.ui.export.sheets_dialog import usual_paper
from aes_desk.ui.library.open_library import OpenLibrary
from aes_desk.ui.library.questions import Question, TextQuestion
from aes_desk.ui.widgets import dialogs
from aes_desk.ui.widgets.fields import Picker
from aes_desk.values.identity import Enrolment


def move(shared: OpenLibrary, students: Sequence[Enrolment]) -> None:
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


def save_pages(shared: OpenLibrary, students: Sequence[Enrolment]) -> None:
    _save(shared, students, "Writing over the year.pdf", "PDF", partial(student_pages, usual_paper()))


def save_growth(shared: OpenLibrary, students: Sequence[Enrolment]) -> None:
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
        dialog = dialogs.Dialog(shared.owner, "Saved", text)
        dialog.add_button("Open the folder", lambda: dialogs.show_folder(target.parent))
        dialog.add_button("OK", dialog.accept, "primary")
        dialog.open()

    shared.wait_for("Saving", partial(write, year, students, target), done, "Nothing was saved", heavy=True)
