"""The teacher's manual, read from the bundled docs with no network."""

import re
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QPainter, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QWidget

from aes_desk.support.folders import DOCS
from aes_desk.ui.widgets.dialogs import Dialog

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
    dialog.add_button("Close", dialog.accept, "primary")
    dialog.resize(dialog.minimumWidth(), 660)
    pages.setSource(QUrl.fromLocalFile(CONTENTS))
    dialog.open()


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
