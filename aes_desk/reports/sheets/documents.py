"""A sheet as a Word file, with its marks as comments, or as plain text: for a student who handed in one of those."""

import io
import re
from collections.abc import Iterator
from itertools import pairwise

import docx
from docx.enum.text import WD_COLOR_INDEX
from docx.oxml import OxmlElement
from docx.shared import Mm, Pt
from docx.text.paragraph import Paragraph as WordParagraph
from docx.text.run import Run

from aes_desk.reports.sheets.contents import MarginNote, Paragraph, Sheet
from aes_desk.reports.typesetting import PaperSize, runs_right_to_left

_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_MILLIMETRES = {PaperSize.A4: (210, 297), PaperSize.LETTER: (215.9, 279.4)}
_DRAFT = "DRAFT. The marks and comments here were made by software. No teacher has approved them."


def as_word(sheet: Sheet, paper: PaperSize) -> bytes:
    document = docx.Document()
    document.core_properties.author, document.core_properties.comments = "", ""
    page, normal = document.sections[0], document.styles["Normal"].font
    page.page_width, page.page_height = map(Mm, _MILLIMETRES[paper])
    normal.name, normal.size = "Calibri", Pt(11)
    for style, words in _opening(sheet):
        _add_run(_directed(document.add_paragraph(style=style), runs_right_to_left(words)), words)
    runs: list[tuple[int, int, Run]] = []
    paragraphs = sheet.paragraphs if sheet.has_essay else []
    notes = [note for paragraph in paragraphs for note in paragraph.notes]
    # A comment starts and ends between runs.
    edges = {edge for note in notes for edge in (note.start, note.end)}
    for paragraph in paragraphs:
        for style, words in _asked(paragraph):
            _add_run(_directed(document.add_paragraph(style=style), runs_right_to_left(words)), words)
        written, at = _directed(document.add_paragraph(), paragraph.is_rtl), paragraph.start
        for piece in paragraph.pieces:
            last = at + len(piece.text)
            for start, end in pairwise(sorted({at, last, *(edge for edge in edges if at < edge < last)})):
                run = _add_run(written, piece.text[start - at : end - at])
                run.underline = piece.is_slip or None
                run.font.highlight_color = WD_COLOR_INDEX.YELLOW if piece.is_highlighted else None
                runs.append((start, end, run))
            at = last
    for note in notes:
        own = [run for start, end, run in runs if start < note.end and note.start < end]
        own = own or [next((run for _, end, run in runs if end > note.start), runs[-1][2])]
        author = "AES Desk (draft)" if sheet.is_draft else "Your teacher"
        document.add_comment(own, _NOT_IN_XML.sub("", _said(note, quoting=False)), author=author, initials=None)
    output = io.BytesIO()
    document.save(output)
    return output.getvalue()


def as_text(sheet: Sheet) -> bytes:
    """With the mark by which a browser or Notepad knows UTF-8."""
    parts = [f"- {words}" if style == "List Bullet" else words for style, words in _opening(sheet)]
    for paragraph in sheet.paragraphs if sheet.has_essay else ():
        notes = (f"    * {_said(note, quoting=True)}" for note in paragraph.notes)
        parts += [words for _, words in _asked(paragraph)]
        parts += ["\n".join(["".join(piece.text for piece in paragraph.pieces), *notes])] * bool(paragraph.pieces)
    return ("\n\n".join(parts) + "\n").encode("utf-8-sig", "replace")


def _opening(sheet: Sheet) -> Iterator[tuple[str, str]]:
    """Each paragraph before the essay, with its style in Word."""
    yield from [("Intense Quote", _DRAFT)] * sheet.is_draft
    yield from (("Title", sheet.name), ("Subtitle", sheet.title))
    givers = {line.given_by for line in sheet.scores} - {""}
    for line in sheet.scores:
        yield "Heading 3", f"{f'{line.criterion} {line.weight}'.strip()}: {line.score}{line.out_of}"
        said = (line.meaning, line.next_level, line.given_by if len(givers) > 1 else "")
        yield from (("Normal", words) for words in said if words)
    yield from (("Quote", words) for words in givers if len(givers) == 1)
    for title, remarks in (("What you did well", sheet.strengths), ("Your next steps", sheet.next_steps)):
        yield from [("Heading 1", title)] * bool(remarks)
        yield from (("List Bullet", ": ".join(filter(None, (each.criterion, each.text)))) for each in remarks)
    yield from [("Heading 1", "Your teacher’s comment")] * bool(sheet.comment)
    yield from (("Normal", line.text) for line in sheet.comment)
    # Whoever handed in pictures in such a file has them still.
    if not sheet.has_essay or sheet.pages:
        yield from [("Heading 1", "Notes on your writing")] * bool(sheet.paragraphs)
        yield from (("List Bullet", _said(note, quoting=True)) for each in sheet.paragraphs for note in each.notes)
        return
    yield "Heading 1", "Your answers" if sheet.is_quiz else "Your writing"
    if not sheet.paragraphs:
        yield "Normal", "No text could be read from what was handed in."


def _asked(paragraph: Paragraph) -> list[tuple[str, str]]:
    parts = (("Heading 3", paragraph.heading), ("Quote", paragraph.question))
    return [part for part in parts if part[1]] + [("Normal", "(No answer)")] * (not paragraph.pieces)


def _said(note: MarginNote, quoting: bool) -> str:
    if note.suggestion:
        return f"{note.about} → {note.suggestion}{'. ' * bool(note.text)}{note.text}"
    return f"{note.about}: {note.text}" if quoting else note.text


def _directed(paragraph: WordParagraph, is_rtl: bool) -> WordParagraph:
    if is_rtl:
        paragraph._p.get_or_add_pPr().append(OxmlElement("w:bidi"))
    return paragraph


def _add_run(paragraph: WordParagraph, words: str) -> Run:
    run = paragraph.add_run(_NOT_IN_XML.sub("", words))
    run.font.rtl = runs_right_to_left(words) or None
    return run
