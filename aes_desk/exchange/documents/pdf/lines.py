"""The lines of text that can be seen on a PDF page."""

import ctypes
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from math import atan2, cos, degrees, radians, sin
from statistics import median
from typing import Any

from pypdfium2 import raw

from aes_desk.exchange.documents.pdf.furniture import MARGIN
from aes_desk.exchange.documents.pdf.paragraphs import LINE_HYPHENS, Line
from aes_desk.exchange.documents.pdf.visibility import Box, PageVisibility, Visibility, holds
from aes_desk.exchange.files.content import join_surrogates

_WORD = re.compile(rf"[^\s{LINE_HYPHENS}]+[{LINE_HYPHENS}]?")
_NO_LETTER = re.compile("[\0\x01\x03-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_BULLET = re.compile("[•◦▪▫■□●○‣⁃·➢➤►✓❖\ue000-\uf8ff]")
_MARKER = re.compile(r"[-–*§oØ]|\(?(?:\d{1,2}(?:\.\d{1,2})*|[a-zA-Z]|[ivxIVX]{2,4})[.)]")
_NOTE_MARK = re.compile(r"[\d,*†‡]{1,5}|[ivx]{1,4}")
_BASE = re.compile(r"(?:\d|\b(?:[b-zB-HJ-Z]|[ckm]m|ft|mi|mc))$")
_MOST_SKEW_DEGREES = 15
_DROP_CAP_SIZE = 1.8


@dataclass(frozen=True)
class _Piece:
    """A word, or the part of one that is drawn alike."""

    text: str
    box: Box
    points: float
    angle: int
    starts_word: bool
    is_artifact: bool


@dataclass
class PageText:
    lines: list[Line] = field(default_factory=list)
    turned: list[list[Line]] = field(default_factory=list)
    """The lines that run each other way, as in a box on its side."""
    unseen: str = ""
    is_recognised: bool = False
    is_garbled: bool = False
    """Its fonts do not say which letters they draw."""


def page_text(text_page: Any, visibility: PageVisibility, number: int) -> PageText:
    # One string position for each of PDFium's characters, which its own text function does not promise.
    text = "".join(chr(min(raw.FPDFText_GetUnicode(text_page, at), 0x10FFFF)) for at in range(text_page.count_chars()))
    if len(_NO_LETTER.findall(text)) > max(20, len(text) / 10):
        return PageText(is_garbled=True)
    page, seen = PageText(), []
    for piece, character in _pieces(text, text_page, visibility):
        # Some programs draw a line again, out of sight, on the next page; so what is off the page is not counted.
        if holds(visibility.bounds, piece.box):
            verdict = visibility.of(character, piece.text, piece.box)
            page.is_recognised |= verdict is Visibility.RECOGNISED
            if verdict is not Visibility.INVISIBLE:
                seen.append(piece)
            else:
                page.unseen += " " * piece.starts_word + piece.text
                seen.append(replace(piece, text=""))
    if pieces := _spaced(seen):
        # Most text sets the page's way up. A watermark runs aslant, and a stamp lies along the edge.
        [(angle, _)] = Counter(piece.angle for piece in pieces).most_common(1)
        page.lines, *turned = (_lines(pieces, angle + turn, visibility.bounds, number) for turn in (0, 90, 180, 270))
        page.turned = [[line for line in lines if MARGIN < line.place < 1 - MARGIN] for lines in turned]
    return page


def _pieces(text: str, text_page: Any, visibility: PageVisibility) -> Iterator[tuple[_Piece, int]]:
    def drawn_by(character: int) -> int | None:
        return ctypes.cast(raw.FPDFText_GetTextObject(text_page, character), ctypes.c_void_p).value

    # Word by word, since PDFium misses some line ends, and some programs put one after every word.
    for word in _WORD.finditer(text):
        for _, run in groupby(range(*word.span()), drawn_by):
            characters = list(run)
            first, last = characters[0], characters[-1]
            a, b = (text_page.get_charbox(character, loose=True) for character in (first, last))
            box = min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])
            matrix = raw.FS_MATRIX()
            raw.FPDFText_GetMatrix(text_page, first, matrix)
            angle = round(degrees(atan2(matrix.b, matrix.a))) % 360
            is_artifact = _is_artifact(raw.FPDFText_GetTextObject(text_page, first))
            yield (
                _Piece(
                    text[first : last + 1], box, visibility.points(first), angle, first == word.start(), is_artifact
                ),
                first,
            )


def _is_artifact(drawn: Any) -> bool:
    """A tagged PDF marks what is no part of the document's content."""
    for index in range(raw.FPDFPageObj_CountMarks(drawn)):
        name, length = (raw.FPDF_WCHAR * 16)(), ctypes.c_ulong()
        raw.FPDFPageObjMark_GetName(raw.FPDFPageObj_GetMark(drawn, index), name, ctypes.sizeof(name), length)
        if bytes(name).decode("utf-16-le", "replace").rstrip("\0") == "Artifact":
            return True
    return False


def _spaced(pieces: list[_Piece]) -> list[_Piece]:
    """Without the emptied pieces, each of which leaves a gap."""
    after = [False, *(not piece.text for piece in pieces)]
    return [replace(p, starts_word=True) if gap else p for p, gap in zip(pieces, after, strict=False) if p.text]


def _lines(pieces: list[_Piece], angle: int, bounds: Box, number: int) -> list[Line]:
    rows: list[list[_Piece]] = []
    for piece in pieces:
        if abs((piece.angle - angle + 180) % 360 - 180) <= _MOST_SKEW_DEGREES:
            piece = replace(piece, box=_upright(piece.box, angle))
            if rows and _is_beside(rows[-1], piece):
                rows[-1].append(piece)
            else:
                rows.append([piece])
    _, foot, _, head = _upright(bounds, angle)
    _join_drop_caps(rows)
    return [line for row in rows if (line := _line(row, number, foot, head)).text]


def _join_drop_caps(rows: list[list[_Piece]]) -> None:
    """A drop cap has a frame of its own, which may be drawn long before or after its word."""
    for lone in [row for row in rows if len(row) == 1 and len(row[0].text) <= 2]:
        [cap] = lone
        _, bottom, right, top = cap.box
        beside = [
            row
            for row in rows
            if row and row is not lone and cap.points > _DROP_CAP_SIZE * row[0].points
            if abs(row[0].box[0] - right) < 4 * row[0].points and bottom < row[0].box[1] < top
        ]
        if beside:
            max(beside, key=lambda row: (row[0].text[0].islower(), row[0].box[1])).insert(0, lone.pop())
    rows[:] = filter(None, rows)


def _upright(box: Box, angle: int) -> Box:
    c, s = cos(radians(angle)), sin(radians(angle))
    xs, ys = zip(*((x * c + y * s, y * c - x * s) for x in box[::2] for y in box[1::2]), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _is_beside(row: list[_Piece], piece: _Piece) -> bool:
    last = max(row[-2:], key=lambda each: each.points) if len(row) > 2 else row[-1]
    shared = min(last.box[3], piece.box[3]) - max(last.box[1], piece.box[1])
    return shared > min(last.box[3] - last.box[1], piece.box[3] - piece.box[1]) * 0.4 or last.box[1] == piece.box[1]


def _line(row: list[_Piece], number: int, foot: float, head: float) -> Line:
    usual = sorted((piece for piece in row for _ in piece.text), key=lambda piece: piece.points)
    body = usual[len(usual) // 2]
    height = max(body.box[3] - body.box[1], 1)

    def is_note_mark(piece: _Piece, before: str) -> bool:
        raised = piece.points < 0.85 * body.points and piece.box[1] > body.box[1] + 0.15 * height
        is_power = _BASE.search(before) is not None
        return raised and not is_power and _NOTE_MARK.fullmatch(piece.text) is not None

    is_item = _starts_with_marker(row)
    text, kept = "", row[is_item:]
    for at, piece in enumerate(kept):
        if not is_note_mark(piece, text):
            joins = at == 1 and _is_drop_cap(kept[0], piece)
            text += " " * (piece.starts_word and not joins) + piece.text
    return Line(
        join_surrogates(_NO_LETTER.sub("", text)).strip(),
        left=min(piece.box[0] for piece in kept or row),
        right=max(piece.box[2] for piece in row),
        bottom=body.box[1],
        height=height,
        points=body.points,
        page=number,
        place=(body.box[1] + height / 2 - foot) / max(head - foot, 1),
        is_item=is_item,
        starts_note=is_note_mark(row[0], ""),
        is_artifact=all(piece.is_artifact for piece in row),
    )


def _starts_with_marker(row: list[_Piece]) -> bool:
    """A bullet, or a list's number, which a tab parts from its item."""
    if _BULLET.fullmatch(row[0].text):
        return True
    gaps = [b.box[0] - a.box[2] for a, b in pairwise(row) if b.starts_word]
    if len(row) < 2 or not row[1].starts_word or not _MARKER.fullmatch(row[0].text):
        return False
    return gaps[0] > max(0.55 * row[1].points, 2.2 * median(gaps[1:] or [0.3 * row[1].points]))


def _is_drop_cap(first: _Piece, following: _Piece) -> bool:
    if not (len(first.text.lstrip("\"'“‘")) == 1 and first.points > _DROP_CAP_SIZE * following.points):
        return False
    rest = re.sub(r"\W.*", "", following.text.lower())
    if first.text[-1] not in "AI" or not rest:
        return True
    from aes_desk.text.lexicon import look_up

    # "A" and "I" are words themselves: "A dog", but "After".
    return not look_up(first.text[-1].lower() + rest).misspelt or look_up(rest).misspelt
