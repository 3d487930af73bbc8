"""The shortcut sheet and the About box."""

from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from aes_desk import __version__
from aes_desk.ui.widgets.buttons import native_keys
from aes_desk.ui.widgets.dialogs import Dialog, tell
from aes_desk.ui.widgets.layout import STRETCH, column, row
from aes_desk.ui.widgets.text import label

_SHORTCUTS = {
    "Grading": (
        (("4",), "Give that grade"),
        (("3.5", "Enter"), "Half points and long scales"),
        (("←", "→"), "Previous or next essay"),
        (("↑", "↓"), "Scroll; in a rubric, change criterion"),
        (("Space",), "Scroll a page"),
        (("S", "Ctrl+K"), "Skip"),
        (("Ctrl+Backspace",), "Clear the grade"),
        (("Enter",), "In review, accept the machine’s score"),
        (("Ctrl+T",), "Show the task"),
        (("Ctrl+U",), "Show the rubric"),
        (("Ctrl+D",), "Compare with the earlier draft"),
    ),
    "Feedback": (
        (("C", "Ctrl+E"), "Write a comment"),
        (("Esc",), "Back to the essay"),
        (("Ctrl+B",), "Comment bank"),
        (("Shift+↓", "Shift+↑"), "Select a sentence"),
        (("H", "Ctrl+L"), "Highlight the selection"),
        (("J", "Ctrl+J"), "Next mark"),
        (("K", "Ctrl+Shift+J"), "Previous mark"),
        (("Y", "Ctrl+]"), "Accept the mark"),
        (("X", "Ctrl+["), "Reject it, or count the passage"),
        (("Shift+Y",), "Accept the essay’s language marks"),
        (("R", "Ctrl+R"), "Approve the draft feedback"),
        (("Shift+R",), "Edit the draft feedback"),
    ),
    "Key points": (
        (("M", "Ctrl+Shift+M"), "The point is made"),
        (("N", "Ctrl+Shift+N"), "It is not made"),
        (("P", "Ctrl+Shift+P"), "Next point"),
    ),
    "Anywhere": (
        (("Ctrl+1", "Ctrl+5"), "Go to steps 1 to 5"),
        (("Ctrl+Z", "Ctrl+Shift+Z"), "Undo, redo"),
        (("Ctrl+F",), "Search"),
        (("Ctrl++", "Ctrl+-"), "Larger or smaller text"),
        (("Ctrl+Shift+H",), "Hide names"),
    ),
}
_ABOUT = (
    "Learns your grading from a few essays and scores the rest, without a network.\n\n"
    "Its methods build on Phandi, Chai and Ng (2015) and on Cozma, Butnaru and Ionescu (2018).\n\n"
    "Free software under the MIT licence. It uses Qt under the LGPL, and Material Design Icons."
)


def show_shortcuts(parent: QWidget) -> None:
    intro = "If a grade on your scale begins with one of these letters, that letter grades; use the second key shown."
    dialog = Dialog(parent, "Keyboard shortcuts", intro, width=800)
    grading, feedback, points, anywhere = (_section(title) for title in _SHORTCUTS)
    dialog.body.addLayout(
        row(column(grading, anywhere, spacing=16), column(feedback, points, STRETCH, spacing=16), spacing=36)
    )
    dialog.add_button("Close", dialog.accept, "primary")
    dialog.open()


def show_about(parent: QWidget) -> None:
    tell(parent, f"AES Desk {__version__}", _ABOUT)


def _section(title: str) -> QLayout:
    grid = QGridLayout()
    grid.setSpacing(9)
    grid.addWidget(label(title, "heading"), 0, 0, 1, 2)
    grid.setColumnStretch(0, 1)
    for place, (keys, meaning) in enumerate(_SHORTCUTS[title], 1):
        grid.addWidget(label(meaning), place, 0)
        grid.addLayout(row(STRETCH, *(label(native_keys(key), "key") for key in keys), spacing=4), place, 1)
    return grid
