"""Saving students' pages and their growth."""

from collections.abc import Callable, Sequence
from functools import partial

from aes_desk.library.requests import growth_table, student_pages
from aes_desk.ui.export.sheets_dialog import usual_paper
from aes_desk.ui.library.open_library import OpenLibrary
from aes_desk.ui.widgets import dialogs
from aes_desk.values.enrolment import Enrolment


def pages(shared: OpenLibrary, students: Sequence[Enrolment]) -> None:
    _save(shared, students, "Writing over the year.pdf", "PDF", partial(student_pages, usual_paper()))


def growth(shared: OpenLibrary, students: Sequence[Enrolment]) -> None:
    _save(shared, students, "Growth.csv", "CSV file", growth_table)


def _save(
    shared: OpenLibrary, students: Sequence[Enrolment], name: str, kind: str, write: Callable[..., list[str]]
) -> None:
    year = shared.survey
    if not (year and (target := dialogs.ask_save_file(shared.owner, "Save", dialogs.documents_folder() / name, kind))):
        return

    def done(notes: list[str]) -> None:
        shared.changed.emit()
        left_out = [f"“{each.entry.title}” is left out. {each.problem}" for each in year.astray]
        text = "\n\n".join([f"“{target.name}” is in the folder “{target.parent.name}”.", *left_out, *notes])
        dialog = dialogs.Dialog(shared.owner, "Saved", text)
        dialog.add_button("Open the folder", lambda: dialogs.show_folder(target.parent))
        dialog.add_button("OK", dialog.accept, "primary")
        dialog.open()

    shared.wait_for("Saving", partial(write, year, students, target), done, "Nothing was saved", heavy=True)
