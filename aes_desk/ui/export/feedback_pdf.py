"""Students' feedback sheets as one PDF. Qt allows this kind of painting off the main thread."""

from collections.abc import Sequence

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextDocument,
)

from aes_desk.support.progress import Progress
from aes_desk.ui.theme.colours import LIGHT
from aes_desk.ui.widgets.text import shorten

_MARGIN_MM = 20
_DOTS_PER_INCH = 96
_FOOTER_HEIGHT = 28
_FOOTER_PLACE = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom


def feedback_pdf(sheets: Sequence[str], paper: QPageSize.PageSizeId, progress: Progress) -> bytes:
    """Each sheet is an HTML document, and starts a new page."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(_DOTS_PER_INCH)
    writer.setPageSize(QPageSize(paper))
    writer.setPageMargins(QMarginsF(*[_MARGIN_MM] * 4), QPageLayout.Unit.Millimeter)
    with QPainter(writer) as painter:
        painter.setPen(QColor(LIGHT.muted))
        painter.setFont(QFont(painter.font().family(), 8))
        for number, sheet in enumerate(sheets):
            progress("Laying out the sheets", number, len(sheets))
            if number:
                writer.newPage()
            _print(sheet, writer, painter)
    return bytes(buffer.data().data())


def _print(html: str, writer: QPdfWriter, painter: QPainter) -> None:
    width, height = writer.width(), writer.height() - _FOOTER_HEIGHT
    document = QTextDocument()
    document.documentLayout().setPaintDevice(writer)
    document.setHtml(html)
    document.setPageSize(QSizeF(width, height))
    student = document.metaInformation(QTextDocument.MetaInformation.DocumentTitle)
    context = QAbstractTextDocumentLayout.PaintContext()
    # In dark mode the text would otherwise be pale on white paper.
    context.palette = QPalette(QColor("white"))
    for page in range(document.pageCount()):
        if page:
            writer.newPage()
        context.clip = QRectF(0, page * height, width, height)
        painter.save()
        painter.translate(0, -page * height)
        painter.setClipRect(context.clip)
        document.documentLayout().draw(painter, context)
        painter.restore()
        footer = f"{shorten(student, 60)} · page {page + 1} of {document.pageCount()}"
        painter.drawText(QRectF(0, height, width, _FOOTER_HEIGHT), _FOOTER_PLACE, footer)
