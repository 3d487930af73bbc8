"""The Help menu's windows: the bundled manual, the shortcut sheet and the About box."""

import re
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QPainter, QTextDocument
from PySide6.QtWidgets import QGridLayout, QLayout, QTextBrowser, QWidget

from aes_desk import __version__
from aes_desk.support.folders import DOCS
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
        (("Shift+Z", "Ctrl+Shift+O"), "Give a zero"),
        (("Shift+M", "Ctrl+Shift+X"), "Mark as missing"),
        (("Ctrl+Backspace",), "Clear the grade"),
        (("Enter",), "In review, accept the machine’s score"),
        (("Ctrl+T",), "Show the task"),
        (("Ctrl+U",), "Show the rubric"),
        (("Ctrl+G",), "Grade history and reasons"),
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
    dialog.open_to_read()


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


CONTENTS = DOCS / "manual" / "README.md"
_PICTURE_WIDTH = 860
_STYLE = "body { font-size: 15px } h2 { margin-top: 26px } li { margin-top: 4px } th { text-align: left }"
_TABLE = '<table border="1" cellpadding="6" style="border-collapse: collapse; border-color: gray; margin-top: 10px">'


def show_manual(parent: QWidget) -> None:
    """It is not modal, so that the teacher can follow the steps with the manual open."""
    if dialog := next((each for each in parent.findChildren(Dialog, "manual") if each.isVisible()), None):
        dialog.raise_()
        dialog.activateWindow()
        return
    dialog, pages = Dialog(parent, "Manual", width=_PICTURE_WIDTH + 120), _Pages()
    dialog.setObjectName("manual")
    dialog.setWindowModality(Qt.WindowModality.NonModal)
    dialog.heading.hide()
    dialog.body.addWidget(pages)
    back = dialog.add_button("Back", pages.backward)
    back.setEnabled(False)
    pages.backwardAvailable.connect(back.setEnabled)
    dialog.add_button("Contents", pages.home)
    pages.setSource(QUrl.fromLocalFile(CONTENTS))
    dialog.open_to_read(dialog.minimumWidth(), 660)


def page_html(path: Path) -> str:
    """Qt's own Markdown gives a heading no anchor, so a link to a section would lead to the top of its page."""
    from markdown_it import MarkdownIt

    def anchored(heading: re.Match[str]) -> str:
        name = re.sub(r"<.*?>|[^\w -]", "", heading[2]).lower().replace(" ", "-")
        return f'{heading[1]}<a name="{name}">{heading[2]}</a>'

    html = MarkdownIt("js-default").render(path.read_text(encoding="utf-8")).replace("<table>", _TABLE)
    return "<body>" + re.sub(r"(<h\d>)(.*)(?=</h\d>)", anchored, html) + "</body>"


class _Pages(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Manual")
        self.document().setDefaultStyleSheet(_STYLE)
        self.document().setDocumentMargin(16)

    def doSetSource(self, name: QUrl | str, type: QTextDocument.ResourceType | None = None) -> None:
        super().doSetSource(name, QTextDocument.ResourceType.HtmlResource)

    def loadResource(self, type: int, name: QUrl | str) -> object:
        path = Path(self.source().resolved(name).toLocalFile())
        if type != QTextDocument.ResourceType.ImageResource.value:
            return page_html(path)
        # Left to itself, Qt shows a picture at full size or shrinks it coarsely.
        picture, density = QImage(path), self.devicePixelRatioF()
        width = round(min(picture.width(), _PICTURE_WIDTH) * density)
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        with QPainter(picture) as painter:
            painter.setPen(Qt.GlobalColor.gray)
            painter.drawRect(picture.rect().adjusted(0, 0, -1, -1))
        picture.setDevicePixelRatio(density)
        return picture
