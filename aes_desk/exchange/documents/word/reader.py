"""Word: the body as it prints with every tracked change accepted, without comments, notes or page headers.

Pictures and text boxes come as DrawingML (`drawing`) or as the older VML (`pict`).
"""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import unquote

from aes_desk.exchange.documents.extracted import (
    EMBEDDED_UNREAD,
    EQUATION_UNREAD,
    DocumentTable,
    ExtractedText,
    TableCell,
    span,
)
from aes_desk.exchange.documents.notation import equation, field_text, symbol_font
from aes_desk.exchange.documents.style import BLACK, WHITE, Rgb, TextStyle, hex_colour, points
from aes_desk.exchange.documents.word.styles import WordStyles, is_on, shaded, value
from aes_desk.exchange.files.content import Package

Embedded = Callable[[bytes, str], ExtractedText | None]
"""Reads a part from its bytes and name, if it can."""

# moveFrom is the old place of moved text, and rt the reading aid above a word.
_UNPRINTED = {"del", "moveFrom", "rt", "pPr", "rPr", "sdtPr", "tblPr", "trPr", "tcPr", "sectPr"}
_MARKS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_DIAGRAM_UNREAD = "The text of a diagram in it was not read."


@dataclass(frozen=True)
class _Context:
    """What an element inherits from those round it."""

    background: Rgb | None
    table_style: str | None = None
    paragraph: Any = None
    style: TextStyle = TextStyle()  # noqa: RUF009  It is frozen.
    off_the_page: bool = False


class WordReader:
    def __init__(self, package: Package, embedded: Embedded = lambda data, name: None) -> None:
        self._package, self._embedded, self._extracted = package, embedded, ExtractedText()
        main = _of_kind(_relations(package, ""), "officeDocument") or "word/document.xml"
        self._root, self._relations = package.xml(main), _relations(package, main)
        styles = _of_kind(self._relations, "styles")
        self._styles = WordStyles(package.xml(styles) if styles in package else None)
        self._in_code: list[bool] = []
        """For each open field, whether its instructions are still going on."""
        self._code = ""
        marks = [mark.get("fldCharType") for mark in self._root.iter("fldChar")]
        self._fields_close = marks.count("begin") == marks.count("end")
        self._handlers: dict[str, Callable[[Any, _Context], None]] = {
            "p": self._paragraph, "r": self._run, "t": self._text, "sym": self._symbol, "fldChar": self._field,
            "tbl": self._table, "tr": self._row, "tc": self._cell, "sdt": self._control,
            "drawing": self._drawing, "pict": self._drawing, "object": self._drawing, "txbxContent": self._text_box,
            "textpath": self._word_art, "AlternateContent": self._alternatives, "altChunk": self._chunk,
            "subDoc": self._chunk, "oMath": self._equation, "oMathPara": self._equation, "instrText": self._instruction,
        }  # fmt: skip

    def read(self) -> ExtractedText:
        paper = self._root.find("background")
        background: Rgb | None = WHITE if paper is None else hex_colour(paper.get("color")) or WHITE
        if self._root.xpath("background/* | //anchor[@behindDoc='1' or @behindDoc='true'][not(.//txbxContent//t)]"):
            background = None
        for body in self._root.findall("body") or [self._root]:
            self._children(body, _Context(background))
        return self._extracted

    def tables(self) -> list[DocumentTable]:
        """Those that hold no other, since a table round a table only lays out the page."""
        return [
            DocumentTable(
                [[self._table_cell(cell) for cell in row.iter("tc")] for row in table.xpath(".//tr[not(trPr/del)]")],
                "".join(table.xpath("preceding-sibling::*[.//t][1][self::p]//t/text()")),
            )
            for table in self._root.xpath("//tbl[not(.//tbl or ancestor::Fallback)]")
        ]

    def _table_cell(self, cell: Any) -> TableCell:
        self._extracted = ExtractedText()
        self._cell(cell, _Context(None))
        return TableCell(self._extracted.text, span(value(cell, "tcPr/gridSpan")))

    def _children(self, element: Any, context: _Context) -> None:
        for child in element:
            if child.tag in _MARKS:
                self._add(_MARKS[child.tag], context)
            elif child.tag not in _UNPRINTED:
                self._handlers.get(child.tag, self._children)(child, context)

    def _add(self, text: str, context: _Context) -> None:
        if not any(self._in_code):
            self._extracted.add(
                text, replace(context.style, transparent=True) if context.off_the_page else context.style
            )

    def _paragraph(self, paragraph: Any, context: _Context) -> None:
        direct = paragraph.find("pPr")
        properties, mark = self._styles.paragraph(direct), paragraph.find("pPr/rPr")
        background = shaded(properties.get("shd"), context.background)
        self._children(paragraph, replace(context, paragraph=direct, background=background))
        is_drop_cap = "framePr" in properties and properties["framePr"].get("dropCap") in ("drop", "margin")
        mark_is_gone = mark is not None and (
            bool(mark.xpath("del | moveFrom"))
            or self._styles.text_style(mark, direct, context.table_style, background).hidden
        )
        if not (is_drop_cap or mark_is_gone):
            self._extracted.end_paragraph()

    def _run(self, run: Any, context: _Context) -> None:
        # A note's mark may be typed, as text after the reference.
        if run.find("*[@customMarkFollows]") is None:
            direct = next(reversed(run.findall("rPr")), None)  # In an equation, the first is of the maths.
            style = self._styles.text_style(direct, context.paragraph, context.table_style, context.background)
            self._children(run, replace(context, style=style))

    def _text(self, text: Any, context: _Context) -> None:
        self._add((text.text or "").replace("\n", " "), context)

    def _symbol(self, symbol: Any, context: _Context) -> None:
        if len(code := symbol.get("char", "")) == 4:
            font, character = symbol_font(symbol.get("font", "")), chr(int(code, 16))
            self._add(character, replace(context, style=replace(context.style, symbol_font=font)))

    def _equation(self, maths: Any, context: _Context) -> None:
        def run_text(run: Any) -> str:
            return self._extracted.capture(lambda: self._run(run, context))

        text = equation(maths, run_text)
        self._extracted.add(f" {text} " if maths.tag == "oMathPara" else text)

    def _instruction(self, instruction: Any, context: _Context) -> None:
        self._code += instruction.text or ""

    def _field(self, mark: Any, context: _Context) -> None:
        kind, drawn, self._code = mark.get("fldCharType"), field_text(self._code), ""
        if kind == "begin" and self._fields_close:
            self._in_code.append(True)
        elif self._in_code:
            self._in_code.pop()
            self._add(drawn, context)
            self._in_code += [bool(drawn)] if kind == "separate" else []

    def _table(self, table: Any, context: _Context) -> None:
        name = value(table, "tblPr/tblStyle")
        background = None if self._styles.shades_cells(name) else shaded(table.find("tblPr/shd"), context.background)
        self._extracted.end_paragraph()
        self._children(table, replace(context, table_style=name, background=background))

    def _row(self, row: Any, context: _Context) -> None:
        if row.find("trPr/del") is None:
            self._children(row, context)

    def _cell(self, cell: Any, context: _Context) -> None:
        merge = cell.find("tcPr/vMerge")
        if cell.find("tcPr/cellDel") is None and (merge is None or merge.get("val") == "restart"):
            self._children(cell, replace(context, background=shaded(cell.find("tcPr/shd"), context.background)))
            self._extracted.end_paragraph()

    def _control(self, control: Any, context: _Context) -> None:
        """An empty one shows "Click here to enter text", and a table of contents only repeats the headings."""
        is_contents = value(control, "sdtPr/docPartObj/docPartGallery") == "Table of Contents"
        if not is_on(control.find("sdtPr/showingPlcHdr")) and not is_contents:
            self._children(control, context)

    def _alternatives(self, alternatives: Any, context: _Context) -> None:
        """The same thing for newer and older programs. An emoji or ink is text or a picture only in the last."""
        readable = [each for each in alternatives if each.xpath(".//t | .//blip | .//relIds | .//p")]
        for chosen in readable[:1] or alternatives[-1:]:
            self._children(chosen, context)

    def _drawing(self, drawing: Any, context: _Context) -> None:
        if context.style.hidden or _shape_is_hidden(drawing):
            return
        if drawing.xpath("OLEObject[starts-with(@ProgID, 'Equation')]"):
            self._extracted.unread.append(EQUATION_UNREAD)
        elif drawing.xpath("OLEObject | objectEmbed | control"):
            self._extracted.unread.append(EMBEDDED_UNREAD)
        elif drawing.find(".//relIds") is not None:
            self._extracted.unread.append(_DIAGRAM_UNREAD)
        elif drawing.xpath(".//blip | .//imagedata | .//contentPart") and drawing.find(".//txbxContent") is None:
            size = _shape_size(drawing)
            self._extracted.pictures.append(size[0] * size[1] if size else None)
        off_the_page = context.off_the_page or _shape_is_off_the_page(drawing)
        with self._extracted.box():
            self._children(drawing, replace(context, off_the_page=off_the_page))

    def _text_box(self, content: Any, context: _Context) -> None:
        inside = _Context(_shape_fill(content, context.background), off_the_page=context.off_the_page)
        with self._extracted.box():
            self._children(content, inside)

    def _word_art(self, path: Any, context: _Context) -> None:
        self._add(path.get("string", ""), context)

    def _chunk(self, chunk: Any, context: _Context) -> None:
        """A part in another format, which Word sets in the body when it opens the file."""
        _, name = self._relations.pop(chunk.get("id"), ("", ""))
        inner = self._embedded(self._package.read(name), name) if name in self._package else None
        if inner is None:
            self._extracted.unread.append(EMBEDDED_UNREAD)
        else:
            self._extracted.include(inner)


def _relations(package: Package, part: str) -> dict[str, tuple[str, str]]:
    """By id, the kind and the name of each part that this one refers to."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    return {
        relation.get("Id"): (
            relation.get("Type", "").rpartition("/")[2],
            posixpath.normpath(posixpath.join(folder, unquote(relation.get("Target", "")).replace("\\", "/"))),
        )
        for relation in (package.xml(listing) if listing in package else [])
    }


def _of_kind(relations: dict[str, tuple[str, str]], kind: str) -> str:
    return next((name for its_kind, name in relations.values() if its_kind == kind), "")


_EMU_IN_POINT = 12_700
_SCHEME = {"bg1": WHITE, "lt1": WHITE, "tx1": BLACK, "dk1": BLACK, "white": WHITE, "black": BLACK}
# Offsets count from the margin, the column or the paragraph, so only one this far out is surely off any page.
_PAGE_REACH = {"H": (-150, 1_000), "V": (-850, 1_250)}


def _shape_size(drawing: Any) -> tuple[float, float] | None:
    if (extent := drawing.find("*/extent")) is not None:
        return _emu(extent.get("cx")), _emu(extent.get("cy"))
    style = _vml_style(drawing)
    width, height = points(style.get("width")), points(style.get("height"))
    return (width, height) if width is not None and height is not None else None


def _shape_is_hidden(drawing: Any) -> bool:
    about = drawing.find("*/docPr")
    marked = about is not None and about.get("hidden") in ("1", "true")
    return marked or _vml_style(drawing).get("visibility") == "hidden"


def _shape_is_off_the_page(drawing: Any) -> bool:
    style = _vml_style(drawing)
    for axis, margin, length in zip("HV", ("margin-left", "margin-top"), _shape_size(drawing) or (0, 0), strict=True):
        offset = _emu(drawing.findtext(f"*/position{axis}/posOffset")) or points(style.get(margin)) or 0
        if offset + length < _PAGE_REACH[axis][0] or offset > _PAGE_REACH[axis][1]:
            return True
    return False


def _shape_fill(content: Any, behind: Rgb | None) -> Rgb | None:
    """The colour behind a text box's `txbxContent`."""
    shape = content.getparent().getparent()
    if shape.getparent().tag in ("wgp", "grpSp", "wpc", "group"):
        behind = None  # It may lie on another shape of its group.
    if content.getparent().tag == "textbox":
        if shape.get("filled") in ("f", "false"):
            return behind
        name = shape.get("fillcolor", "white").partition(" ")[0]
        return None if shape.find("fill") is not None else hex_colour(name) or _SCHEME.get(name)
    if shape.find("spPr/noFill") is not None:
        return behind
    colour = shape.find("spPr/solidFill/*")
    if colour is None or len(colour):  # A child shades or tints it.
        return None
    return hex_colour(colour.get("val")) or _SCHEME.get(colour.get("val"))


def _vml_style(drawing: Any) -> dict[str, str]:
    shape = drawing.find("*[@style]")
    return {} if shape is None else dict(re.findall(r"([\w-]+)\s*:\s*([^;]*)", shape.get("style")))


def _emu(written: str | None) -> float:
    return int(written) / _EMU_IN_POINT if written and re.fullmatch(r"-?\d+", written) else 0
