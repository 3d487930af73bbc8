"""PDF, which stores lines at places on a page: paragraphs are rebuilt from where the lines lie."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import Any

from aes_desk.exchange.files.content import Oversized, Unreadable, join_surrogates
from aes_desk.support.limits import MAX_ESSAY_CHARACTERS, MAX_PDF_PAGES
from aes_desk.text.normalise import ends_sentence

# PDFium puts one of these, with no line end, in place of a hyphen that ends a line.
_LINE_HYPHENS = "\x02\ufffe"
_WORD = re.compile(rf"[^\s{_LINE_HYPHENS}]+[{_LINE_HYPHENS}]?")
_PAGE_NUMBER = re.compile(r"(?:page |[^\W\d]+ |- ?)?\d{1,3}(?: ?(?:of|/) ?\d+| ?-)?", re.IGNORECASE)
_MARGIN = 0.09
_USUALLY_HYPHENATED = {"self", "well", "non", "half", "long", "short", "high", "low", "full", "two", "twenty"}


@dataclass
class _Line:
    text: str
    left: float
    right: float
    bottom: float
    height: float
    page: int
    in_margin: bool


def pdf_text(data: bytes, where: str) -> tuple[str, list[int]]:
    """The text, and the numbers of the pages that are only pictures."""
    import pypdfium2 as pdfium

    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise Unreadable(where, "It is locked with a password.", "Ask for a copy without one.") from error
        raise
    lines: list[_Line] = []
    scanned = []
    with document:
        if len(document) > MAX_PDF_PAGES:
            raise Oversized(where, f"{MAX_PDF_PAGES} pages", "Ask for the essay alone.")
        characters = 0
        for number, page in enumerate(document, 1):
            text_page = page.get_textpage()
            characters += text_page.count_chars()
            if characters > 2 * MAX_ESSAY_CHARACTERS:
                raise Oversized(where, f"{MAX_ESSAY_CHARACTERS:,} characters", "Ask for the essay alone.")
            found = _page_lines(text_page, number, *page.get_bbox()[1::2])
            pictures = page.get_objects(filter=[pdfium.raw.FPDF_PAGEOBJ_IMAGE])
            # A scanning app may add a line of its own, such as its name.
            if len(found) < 2 and any(_covers(picture, page) or not found for picture in pictures):
                scanned.append(number)
            else:
                lines += found
    return _paragraphs(_without_page_furniture(lines)), scanned


def _covers(picture: Any, page: Any) -> bool:
    left, bottom, right, top = picture.get_bounds()
    return bool((right - left) * (top - bottom) > page.get_width() * page.get_height() / 2)


def _page_lines(text_page: Any, page: int, foot: float, head: float) -> list[_Line]:
    from pypdfium2.raw import FPDFText_GetUnicode

    # One string position for each of PDFium's characters, which its own text function does not promise.
    text = "".join(chr(min(FPDFText_GetUnicode(text_page, at), 0x10FFFF)) for at in range(text_page.count_chars()))
    lines: list[_Line] = []
    # Word by word, since PDFium misses some line ends, and some programs put one after every word.
    for word in _WORD.finditer(text):
        left, bottom, _, top = text_page.get_charbox(word.start(), loose=True)
        right = text_page.get_charbox(word.end() - 1, loose=True)[2]
        letters, place = join_surrogates(word[0]), ((bottom + top) / 2 - foot) / max(head - foot, 1)
        if not 0 < place < 1:
            continue  # Some programs draw a line again, out of sight, on the next page.
        if lines and abs(lines[-1].bottom - bottom) < lines[-1].height / 2:
            lines[-1].text += f" {letters}"
            lines[-1].right = max(lines[-1].right, right)
        else:
            in_margin = not _MARGIN < place < 1 - _MARGIN
            lines.append(_Line(letters, left, right, bottom, max(top - bottom, 1), page, in_margin))
    return lines


def _without_page_furniture(lines: list[_Line]) -> list[_Line]:
    """Page numbers, and headers and footers that recur."""

    def pattern(line: _Line) -> str:
        return re.sub(r"\d+", "0", line.text)

    seen = Counter(pattern(line) for line in lines if line.in_margin)
    return [
        line
        for line in lines
        if not (line.in_margin and (seen[pattern(line)] > 1 or _PAGE_NUMBER.fullmatch(line.text)))
    ]


def _paragraphs(lines: list[_Line]) -> str:
    if not lines:
        return ""
    margin = max(line.right for line in lines)
    # The usual line spacing is that after a line that stops in mid-sentence.
    drops = [a.bottom - b.bottom for a, b in pairwise(lines) if a.page == b.page and _runs_on(a, b, margin)]
    spacing = sorted(drops)[len(drops) // 4] if drops else 1.3 * median(line.height for line in lines)
    vocabulary = set(re.findall(r"\w+(?:-\w+)*", " ".join(line.text for line in lines).casefold()))
    pieces = []
    for line, following in pairwise(lines):
        if line.text[-1] in _LINE_HYPHENS:
            pieces.append(line.text[:-1] + _hyphen(line.text[:-1], following.text, vocabulary))
            continue
        spaced = line.page == following.page and line.bottom - following.bottom > spacing + 0.25 * line.height
        # A picture or a footnote can leave a gap in mid-sentence.
        spaced = spaced and not (_runs_on(line, following, margin) and following.text[0].islower())
        indented = following.left > line.left + line.height / 2 and ends_sentence(line.text)
        stops_short = _has_room(line, following, margin) and (
            ends_sentence(line.text) or not following.text[0].islower()
        )
        joint = "" if re.search(r"\w[-/]$", line.text[-2:]) else " "
        pieces.append(line.text + ("\n\n" if spaced or indented or stops_short else joint))
    return "".join([*pieces, lines[-1].text])


def _runs_on(line: _Line, following: _Line, margin: float) -> bool:
    return line.bottom > following.bottom and not ends_sentence(line.text) and not _has_room(line, following, margin)


def _has_room(line: _Line, following: _Line, margin: float) -> bool:
    """Whether the next word would have fitted with room to spare."""
    letter = (following.right - following.left) / len(following.text)
    return line.right + letter * (1.3 * len(following.text.split()[0]) + 4) < margin


def _hyphen(before: str, after: str, vocabulary: set[str]) -> str:
    """The hyphen of a compound stays; one that only split a word goes."""
    head, tail = re.split(r"[^\w-]", before.casefold())[-1], re.split(r"\W", after.casefold())[0]
    if head + tail in vocabulary:
        return ""
    return (
        "-"
        if f"{head}-{tail}" in vocabulary or head in _USUALLY_HYPHENATED or "-" in head or not after[0].islower()
        else ""
    )
