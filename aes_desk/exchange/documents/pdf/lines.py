"""The lines of text that can be seen on a PDF page."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import pairwise
from statistics import median

from aes_desk.exchange.documents.pdf.characters import Span
from aes_desk.exchange.documents.pdf.furniture import MARGIN
from aes_desk.exchange.documents.pdf.layout import (
    Row,
    is_apart,
    joined,
    reading_order,
    script_level,
    straightened,
    upright,
    usual_span,
)
from aes_desk.exchange.documents.pdf.paragraphs import Line
from aes_desk.exchange.documents.pdf.visibility import PageVisibility, Visibility, holds
from aes_desk.languages.english.lexicon import look_up

_BULLET = re.compile("[•◦▪▫■□●○‣⁃·➢➤►✓❖\ue000-\uf8ff\U000f0000-\U000ffffd]")
_MARKER = re.compile(r"[-–*§oØ→⇨★☑]|\(?(?:\d{1,2}(?:\.\d{1,2})*|[a-zA-Z]|[ivxIVX]{2,4})[.)]")
_NOTE_MARK = re.compile(r"[\d,*†‡]{1,5}|[ivx]{1,4}")
# What a power can follow: a number that is no year, a variable, a unit or a sum in brackets.
_BASE = re.compile(
    r"(?:\d(?<!\b[12]\d{3})|(?<![^\W\d])(?:[^\W\d]{1,2}(?<!\b(?:[iao][tsnfr]|[dgnst]o|[bhmw]e|u[sp]|[bm]y))"
    r"|sin|cos|tan|\w*(?:met(?:re|er)|mile|inche|yard|unit)s?|feet)|(?<![a-z]{3})(?<!\d\d)\))$"
)
_MOST_SKEW_DEGREES = 15
_DROP_CAP_SIZE = 1.8


@dataclass
class PageText:
    lines: list[Line] = field(default_factory=list)
    turned: list[list[Line]] = field(default_factory=list)
    """The lines that run each other way, as in a box on its side."""
    unseen: str = ""
    is_recognised: bool = False


def page_text(spans: list[Span], visibility: PageVisibility, number: int) -> PageText:
    page, seen, follows_gap = PageText(), list[Span](), False
    for span in spans:
        # Some programs draw a line again, out of sight, on the next page; so what is off the page is not counted.
        if holds(visibility.bounds, span.box):
            verdict = visibility.of(span.index, span.text, span.box)
            page.is_recognised |= verdict is Visibility.RECOGNISED
            if verdict is Visibility.INVISIBLE:
                page.unseen += " " * span.starts_word + span.text
            else:
                seen.append(replace(span, starts_word=True) if follows_gap else span)
            follows_gap = verdict is Visibility.INVISIBLE

    def lines(angle: int) -> list[Line]:
        along = [span for span in seen if abs((span.angle - angle + 180) % 360 - 180) <= _MOST_SKEW_DEGREES]
        bounds = upright(visibility.bounds, angle)
        rows = reading_order(straightened(along, angle), [upright(bar, angle) for bar in visibility.bars], bounds)
        _join_drop_caps(rows)
        # Text recognition gives each word a size and a height of its own.
        found = (_line(row, number, bounds[1], bounds[3], has_scripts=not page.is_recognised) for row in rows)
        return [line for line in found if line.text]

    if seen:
        # Most text sets the page's way up. A watermark runs aslant, and a stamp lies along the edge.
        [(angle, _)] = Counter(span.angle for span in seen).most_common(1)
        if abs(skew := (angle + 45) % 90 - 45) <= _MOST_SKEW_DEGREES:
            angle -= skew
        page.lines, *turned = (lines(angle + turn) for turn in (0, 90, 180, 270))
        page.turned = [[line for line in each if MARGIN < line.place < 1 - MARGIN] for each in turned]
    return page


def _join_drop_caps(rows: list[Row]) -> None:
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


def _line(row: Row, number: int, foot: float, head: float, has_scripts: bool) -> Line:
    body = usual_span(row)
    height = max(body.box[3] - body.box[1], 1)

    def is_note_mark(at: int) -> bool:
        if not (script_level(row[at], body) > 0 and _NOTE_MARK.fullmatch(row[at].text)):
            return False
        after = row[at + 1 : at + 2]
        is_prefix = (
            after and not is_apart(row[at], after[0]) and re.match(r"[/⁄]|[A-Z][a-z]?\b(?<![AI])", after[0].text)
        )
        goes_on = any(
            script_level(each, body) > 0 and not _NOTE_MARK.fullmatch(each.text)
            for each in row[max(at - 1, 0) : at + 2]
        )
        is_power = at and (_BASE.search(joined(row[max(at - 3, 0) : at])) or script_level(row[at - 1], body) < 0)
        return not (is_prefix or goes_on or is_power)

    is_item = _starts_with_marker(row)
    kept = [span for at, span in enumerate(row) if at >= is_item and not (has_scripts and is_note_mark(at))]
    if len(kept) > 1 and _is_drop_cap(kept[0], kept[1]):
        kept[:2] = [replace(kept[1], text=kept[0].text + kept[1].text)]
    return Line(
        joined(kept, has_scripts) if kept else "",
        left=min(span.box[0] for span in row[is_item:] or row),
        right=max(span.box[2] for span in row),
        bottom=body.box[1],
        height=height,
        points=body.points,
        page=number,
        place=(body.box[1] + height / 2 - foot) / max(head - foot, 1),
        is_item=is_item,
        starts_note=is_note_mark(0),
        is_artifact=all(span.is_artifact for span in row),
    )


def _starts_with_marker(row: Row) -> bool:
    """A bullet, or a list's number, which a tab parts from its item."""
    if _BULLET.fullmatch(row[0].text):
        return True
    gaps = [b.box[0] - a.box[2] for a, b in pairwise(row) if b.starts_word]
    if len(row) < 2 or not row[1].starts_word or not _MARKER.fullmatch(row[0].text):
        return False
    return gaps[0] > max(0.55 * row[1].points, 2.2 * median(gaps[1:] or [0.3 * row[1].points]))


def _is_drop_cap(first: Span, following: Span) -> bool:
    if not (len(first.text.lstrip("\"'“‘")) == 1 and first.points > _DROP_CAP_SIZE * following.points):
        return False
    rest = re.sub(r"\W.*", "", following.text.lower())
    if first.text[-1] not in "AI" or not rest:
        return True
    # "A" and "I" are words themselves: "A dog", but "After".
    return look_up(first.text[-1].lower() + rest).is_known or not look_up(rest).is_known
