"""PDF: the text that can be seen on its pages, without page furniture or footnotes.

Text typed onto a page, into a form's field or a box of its own, is no part of the page's content, and is read apart.
"""

import ctypes
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate, compress
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from aes_desk.exchange.documents.extracted import EMBEDDED_UNREAD, ExtractedText
from aes_desk.exchange.documents.pdf.characters import PageCharacters, UnmappedGlyphs
from aes_desk.exchange.documents.pdf.furniture import without_furniture
from aes_desk.exchange.documents.pdf.lines import page_text
from aes_desk.exchange.documents.pdf.paragraphs import Line, paragraphs
from aes_desk.exchange.documents.pdf.visibility import Box, PageVisibility, area, holds
from aes_desk.exchange.documents.style import BLACK, WHITE, Rgb, TextStyle
from aes_desk.exchange.files.content import Oversized, Unreadable, check_pixels
from aes_desk.support.errors import MAX_ESSAY_CHARACTERS, MAX_PDF_PAGES
from aes_desk.text.normalise import tidy

_PICTURE = "{} a picture, so the essay may be incomplete."
_GARBLED = "{} in a font whose letters cannot be read, so the essay may be incomplete."
_BY_HAND = "{} written on by hand, and that writing was not read."
_RECOGNISED = "{} a scan read by text recognition, which makes mistakes of its own."
_DOUBTFUL = "Its font does not say which letters some shapes stand for, so a few words may be misread."
_FEWEST_DRAWN_LETTERS = 100


@contextmanager
def opened_pdf(data: bytes, where: str, most_pages: int = MAX_PDF_PAGES) -> Iterator[Any]:
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Unreadable(where, "It is locked with a password.", "Ask for a copy without one.") from error
        raise
    with document:
        if len(document) > most_pages:
            raise Oversized(where, f"{most_pages} pages", "Ask for the essay alone, or scan a pile in parts.")
        for page in document:
            with closing(page):
                for picture in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]):
                    check_pixels(picture.get_px_size(), where)
        yield document


def read_pdf(data: bytes, where: str) -> ExtractedText:
    with opened_pdf(data, where) as document:
        # Before any page is drawn, which is the slow part.
        if any(total > 2 * MAX_ESSAY_CHARACTERS for total in accumulate(map(_characters, document))):
            raise Oversized(where, f"{MAX_ESSAY_CHARACTERS:,} characters", "Ask for the essay alone.")
        return _PdfReader(document).read()


def _characters(page: Any) -> int:
    with closing(page):
        return int(page.get_textpage().count_chars())


@dataclass(frozen=True)
class TypedBox:
    text: str
    box: Box
    style: TextStyle
    field: str
    """One field can be shown in several places. Empty for a box that is no field."""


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
        if form == raw.FORMTYPE_ACRO_FORM:
            document.init_forms()
        if form == raw.FORMTYPE_XFA_FULL or document.count_attachments():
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
        has = (is_picture, characters.is_garbled, is_written_on, found.is_recognised)
        for trouble in compress((_PICTURE, _GARBLED, _BY_HAND, _RECOGNISED), has):
            self._troubles[trouble].append(number)

    def _place(self, typed: TypedBox, number: int, lines: list[Line]) -> None:
        """Puts it before the first line that lies below its first line."""
        if typed.style.blends_in or typed.style.is_tiny:
            self._extracted.add(typed.text, typed.style)
        elif text := tidy(re.sub("\r\n?", "\n", typed.text)):
            left, size = typed.box[0], typed.style.points
            bottom = typed.box[3] - 2 * size
            below = (at for at, line in enumerate(lines) if (line.page, -line.bottom) > (number, -bottom))
            typed_in = Line(text, left, left, bottom, size, size, number, 0.5, is_typed_in=True)
            lines.insert(next(below, len(lines)), typed_in)


def _is_drawn(page: Any) -> bool:
    """Handwriting from a tablet, or letters turned into outlines."""
    paths = page.get_objects(filter=[raw.FPDF_PAGEOBJ_PATH])
    return sum(raw.FPDFPath_CountSegments(path) for path in paths) > 10 * _FEWEST_DRAWN_LETTERS


_NOT_SHOWN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_NUMBER = r"(\d*\.?\d+)\s+"
_FEWEST_STROKES_OF_WRITING = 20


def annotations(page: Any, form: Any) -> tuple[list[TypedBox], bool]:
    """The typed boxes from the top down, and whether the page has been written on by hand."""
    boxes, strokes = [], 0
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        try:
            if not raw.FPDFAnnot_GetFlags(annotation) & _NOT_SHOWN:
                strokes += raw.FPDFAnnot_GetInkListCount(annotation)
                boxes.append(_typed(annotation, form))
        finally:
            raw.FPDFPage_CloseAnnot(annotation)
    shown = [typed for typed in boxes if typed.text.strip() and area(typed.box) and holds(page.get_bbox(), typed.box)]
    return sorted(shown, key=lambda typed: (-round(typed.box[3]), typed.box[0])), strokes >= _FEWEST_STROKES_OF_WRITING


def _typed(annotation: Any, form: Any) -> TypedBox:
    def entry(key: bytes) -> str:
        return _string(partial(raw.FPDFAnnot_GetStringValue, annotation, key))

    kind, text, field = raw.FPDFAnnot_GetSubtype(annotation), "", ""
    if kind == raw.FPDF_ANNOT_FREETEXT:
        text = entry(b"Contents")
    elif kind == raw.FPDF_ANNOT_WIDGET:
        field_type = raw.FPDFAnnot_GetFormFieldType(form, annotation) if form else -1
        if field_type == raw.FPDF_FORMFIELD_TEXTFIELD:
            text = _string(partial(raw.FPDFAnnot_GetFormFieldValue, form, annotation))
            field = _string(partial(raw.FPDFAnnot_GetFormFieldName, form, annotation))
        elif field_type < 0 and entry(b"FT") == "Tx":  # Joining PDFs can lose the form and keep its fields.
            text = entry(b"V")
    rect = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(annotation, rect)
    (left, right), (bottom, top) = sorted((rect.left, rect.right)), sorted((rect.bottom, rect.top))
    # A box's colour, and a field's MK, may put something other than paper behind the text.
    has_background = any(raw.FPDFAnnot_HasKey(annotation, key) for key in (b"MK", b"C", b"IC"))
    return TypedBox(
        text, (left, bottom, right, top), _text_style(entry(b"DA"), None if has_background else WHITE), field
    )


def _text_style(appearance: str, background: Rgb | None) -> TextStyle:
    """From operators such as "/Helv 12 Tf 0 g". Size 0 fits the text to its box."""
    size = re.search(rf"{_NUMBER}Tf", appearance)
    fill = re.search(rf"{_NUMBER * 3}rg\b", appearance) or re.search(rf"{_NUMBER}g\b", appearance)
    red, green, blue = [round(255 * float(level)) for level in (fill.groups() * 3)[:3]] if fill else BLACK
    return TextStyle((red, green, blue), background, float(size[1]) or 12 if size else 12)


def _string(get: Callable[[Any, int], int]) -> str:
    """PDFium gives a string's length when asked without a buffer."""
    buffer = (raw.FPDF_WCHAR * (get(None, 0) // 2 + 1))()
    get(buffer, ctypes.sizeof(buffer))
    return bytes(buffer).decode("utf-16-le", "replace").rstrip("\0")
