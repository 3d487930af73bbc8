"""PDF: the text that can be seen on its pages, without page furniture or footnotes."""

import re
from collections import defaultdict
from contextlib import closing
from dataclasses import replace
from itertools import accumulate
from typing import Any

import pypdfium2 as pdfium

from aes_desk.exchange.documents.extracted import EMBEDDED_UNREAD, ExtractedText
from aes_desk.exchange.documents.pdf.annotations import TypedBox, annotations
from aes_desk.exchange.documents.pdf.characters import PageCharacters, UnmappedGlyphs
from aes_desk.exchange.documents.pdf.furniture import without_furniture
from aes_desk.exchange.documents.pdf.lines import page_text
from aes_desk.exchange.documents.pdf.paragraphs import Line, paragraphs
from aes_desk.exchange.documents.pdf.visibility import PageVisibility, area
from aes_desk.exchange.documents.style import TextStyle
from aes_desk.exchange.files.content import Oversized, Unreadable
from aes_desk.support.errors import MAX_ESSAY_CHARACTERS, MAX_PDF_PAGES
from aes_desk.text.normalise import tidy

_PICTURE = "{} a picture, so the essay may be incomplete."
_GARBLED = "{} in a font whose letters cannot be read, so the essay may be incomplete."
_BY_HAND = "{} written on by hand, and that writing was not read."
_RECOGNISED = "{} a scan read by text recognition, which makes mistakes of its own."
_DOUBTFUL = "Its font does not say which letters some shapes stand for, so a few words may be misread."
_FEWEST_DRAWN_LETTERS = 100


def read_pdf(data: bytes, where: str) -> ExtractedText:
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise Unreadable(where, "It is locked with a password.", "Ask for a copy without one.") from error
        raise
    with document:
        if len(document) > MAX_PDF_PAGES:
            raise Oversized(where, f"{MAX_PDF_PAGES} pages", "Ask for the essay alone.")
        # Before any page is drawn, which is the slow part.
        if any(total > 2 * MAX_ESSAY_CHARACTERS for total in accumulate(map(_characters, document))):
            raise Oversized(where, f"{MAX_ESSAY_CHARACTERS:,} characters", "Ask for the essay alone.")
        return _PdfReader(document).read()


def _characters(page: Any) -> int:
    with closing(page):
        return int(page.get_textpage().count_chars())


class _PdfReader:
    def __init__(self, document: Any) -> None:
        self._document, self._extracted = document, ExtractedText()
        self._lines: list[Line] = []
        self._boxes: dict[object, tuple[int, TypedBox]] = {}
        self._troubles: dict[str, list[int]] = defaultdict(list)
        self._turned: list[list[Line]] = []
        self._unmapped = UnmappedGlyphs()

    def read(self) -> ExtractedText:
        document, extracted = self._document, self._extracted
        form = document.get_formtype()
        if form == pdfium.raw.FORMTYPE_ACRO_FORM:
            document.init_forms()
        if form == pdfium.raw.FORMTYPE_XFA_FULL or document.count_attachments():
            extracted.unread.append(EMBEDDED_UNREAD)
        for number, page in enumerate(document, 1):
            self._page(page, number)
        flows = [self._lines, *self._turned]
        letters, in_doubt = self._unmapped.restored(" ".join(line.text for flow in flows for line in flow))
        lines, *turned = ([replace(line, text=line.text.translate(letters)) for line in flow] for flow in flows)
        extracted.unread += [_DOUBTFUL] * in_doubt
        lines = without_furniture(lines)
        for number, typed in self._boxes.values():
            self._place(typed, number, lines)
        extracted.add("\n\n".join(map(paragraphs, [lines, *turned])))
        for trouble, pages in self._troubles.items():
            subject = f"Page {pages[0]} is" if len(pages) == 1 else f"Each of pages {', '.join(map(str, pages))} is"
            extracted.unread.append(trouble.format(subject))
        return extracted

    def _page(self, page: Any, number: int) -> None:
        text_page = page.get_textpage()
        visibility = PageVisibility(page, text_page)
        characters = PageCharacters(page, text_page, visibility)
        found = page_text([] if characters.is_garbled else list(characters.spans(self._unmapped)), visibility, number)
        boxes, is_written_on = annotations(page, self._document.formenv)
        for typed in boxes:
            self._boxes.setdefault(typed.field or (number, typed), (number, typed))
        self._extracted.add(found.unseen, TextStyle(transparent=True))
        pictures = [area(picture) for picture in visibility.pictures]
        is_covered = any(picture > area(visibility.bounds) / 2 for picture in pictures)
        # A scanning app may add a line of its own, such as its name.
        is_scan = len(found.lines) < 2 and is_covered and not found.is_recognised
        is_picture = not boxes and (is_scan or (not found.lines and bool(pictures or _is_drawn(page))))
        if not is_picture:
            self._lines += found.lines
            self._turned += found.turned
        if not (found.is_recognised or boxes):
            self._extracted.pictures += [None] if is_picture else pictures
        troubles = {_PICTURE: is_picture, _GARBLED: characters.is_garbled, _BY_HAND: is_written_on}
        for trouble, has in (troubles | {_RECOGNISED: found.is_recognised}).items():
            if has:
                self._troubles[trouble].append(number)

    def _place(self, typed: TypedBox, number: int, lines: list[Line]) -> None:
        """Puts it before the first line that lies below its first line."""
        if typed.style.blends_in or typed.style.is_tiny:
            self._extracted.add(typed.text, typed.style)
        elif text := tidy(re.sub("\r\n?", "\n", typed.text)):
            left, _, _, top = typed.box
            bottom = top - 2 * typed.style.points
            below = (at for at, line in enumerate(lines) if (line.page, -line.bottom) > (number, -bottom))
            typed_in = Line(
                text, left, left, bottom, typed.style.points, typed.style.points, number, 0.5, is_typed_in=True
            )
            lines.insert(next(below, len(lines)), typed_in)


def _is_drawn(page: Any) -> bool:
    """Handwriting from a tablet, or letters turned into outlines."""
    paths = page.get_objects(filter=[pdfium.raw.FPDF_PAGEOBJ_PATH])
    return sum(pdfium.raw.FPDFPath_CountSegments(path) for path in paths) > 10 * _FEWEST_DRAWN_LETTERS
