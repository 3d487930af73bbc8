"""Filling a year from a folder, putting it away, and bringing it back."""

from datetime import date
from functools import partial

from aes_desk.library.library import Joined
from aes_desk.library.years import usual_name
from aes_desk.support.phrases import counted
from aes_desk.ui.library.open_library import OpenLibrary
from aes_desk.ui.library.questions import TextQuestion
from aes_desk.ui.widgets import dialogs

_MOST_NOTES = 5


def add_folder(shared: OpenLibrary) -> None:
    def report(joined: Joined) -> None:
        shared.refresh()
        if joined.notes or not joined.added:
            notes = "\n\n".join(joined.notes[:_MOST_NOTES]) or "Everything in that folder was in the library already."
            dialogs.tell(shared.owner, f"Added {counted(len(joined.added), 'assignment')}", notes)

    if folder := dialogs.ask_folder(shared.owner, "Choose a folder of assignments"):
        work = partial(shared.library.add, [folder], shared.year)
        shared.wait_for("Looking for assignments", work, report, "Nothing was added")


def archive(shared: OpenLibrary) -> None:
    intro = (
        "Its assignments and students are put away under this name, and you start with an empty year. "
        "No file is moved or changed, and next year’s assignments can still learn from these."
    )
    dates = [entry.set_at.date() for entry in shared.catalogue[""].entries] or [date.today()]
    TextQuestion(shared, "Archive this year", intro, "Archive", shared.library.archive, usual_name(dates)).open()


def bring_back(shared: OpenLibrary) -> None:
    shared.attempt(partial(shared.library.bring_back, shared.year), "The year stays archived")
