"""Text typed onto a PDF page, into a form's field or a box of its own. It is no part of the page's content."""

import ctypes
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from pypdfium2 import raw

from aes_desk.exchange.documents.pdf.visibility import Box, area, holds
from aes_desk.exchange.documents.style import BLACK, WHITE, Rgb, TextStyle

_NOT_SHOWN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_NUMBER = r"(\d*\.?\d+)\s+"
_FEWEST_STROKES_OF_WRITING = 20


@dataclass(frozen=True)
class TypedBox:
    text: str
    box: Box
    style: TextStyle
    field: str
    """One field can be shown in several places. Empty for a box that is no field."""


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
