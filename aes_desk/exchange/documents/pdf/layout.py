"""The rows that a page's words make, in the order in which they are read."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby, pairwise
from math import atan2, cos, degrees, radians, sin
from statistics import median

from aes_desk.exchange.documents.notation import fraction, scripted
from aes_desk.exchange.documents.pdf.characters import Span
from aes_desk.exchange.documents.pdf.furniture import MARGIN
from aes_desk.exchange.documents.pdf.visibility import Box
from aes_desk.text.normalise import ends_sentence

Row = list[Span]

_LEAST_TILT_DEGREES = 0.1
_NARROWEST_GUTTER_EMS = 0.8
_FEWEST_COLUMN_ROWS = 2
_BALLOON = re.compile(r"Comment(?:ed)? \[\w+\]:")


def upright(box: Box, angle: float) -> Box:
    xs, ys = zip(*(_turned(x, y, angle) for x in box[::2] for y in box[1::2]), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _turned(x: float, y: float, angle: float) -> tuple[float, float]:
    c, s = cos(radians(angle)), sin(radians(angle))
    return x * c + y * s, y * c - x * s


def straightened(spans: list[Span], angle: int) -> list[Span]:
    """Turned upright, and with the tilt of a scan taken out, which only the places of its words may show."""

    def moved(span: Span, tilt: float) -> Span:
        (left, _, right, _), (_, bottom, _, top) = upright(span.box, angle), upright(span.first_box, angle)
        (x, y), (u, v) = _turned(*span.origin, angle), _turned(*span.origin, angle + tilt)
        return replace(span, box=(left + u - x, bottom + v - y, right + u - x, top + v - y), origin=(u, v))

    in_file_order = sorted(spans, key=lambda span: span.order)
    origins = [_turned(*span.origin, angle) for span in in_file_order]
    steps = [degrees(atan2(v - y, u - x)) for (x, y), (u, v) in pairwise(origins)]
    steps = [step for step in steps if abs(step) < 15]
    if len(steps) < 5 or median(map(abs, steps)) < _LEAST_TILT_DEGREES:
        return [moved(span, 0) for span in spans]
    # PDFium takes tilted lines for one and sorts their words from left to right, so its order and spaces are no use.
    tilt = median(steps)
    level, before = [moved(span, tilt) for span in in_file_order], {b.index: a.index for a, b in pairwise(spans)}
    return level[:1] + [
        b if before.get(b.index) == a.index else replace(b, starts_word=len(a.text + b.text) > 2 or is_apart(a, b))
        for a, b in pairwise(level)
    ]


def is_apart(before: Span, after: Span) -> bool:
    return not -1 < (after.box[0] - before.box[2]) / max(before.points, after.points) < 0.12


def reading_order(spans: list[Span], bars: list[Box], bounds: Box) -> list[Row]:
    margin = MARGIN * (bounds[3] - bounds[1])
    spans = _without_balloons(spans)
    numbers = _line_numbers({span for span in spans if bounds[1] + margin < span.origin[1] < bounds[3] - margin}, spans)
    return _down_columns(_rows(_with_fractions([span for span in spans if span not in numbers], bars)))


def _rows(spans: Iterable[Span]) -> list[Row]:
    rows: list[Row] = []
    for span in spans:
        if rows and _is_beside(rows[-1], span):
            rows[-1].append(span)
        else:
            rows.append([span])
    return rows


def _is_beside(row: Row, span: Span) -> bool:
    last = max(row[-2:], key=lambda each: each.points) if len(row) > 2 else row[-1]
    shared = min(last.box[3], span.box[3]) - max(last.box[1], span.box[1])
    return shared > min(last.box[3] - last.box[1], span.box[3] - span.box[1]) * 0.4 or last.box[1] == span.box[1]


def _without_balloons(spans: list[Span]) -> list[Span]:
    """Word prints comments in a strip of their own, to the right of the text."""
    edge = min((a.box[0] - 1 for a, b in pairwise(spans) if _BALLOON.match(f"{a.text} {b.text}")), default=None)
    if edge is None or sum(span.box[0] < edge < span.box[2] for span in spans):
        return spans
    return [span for span in spans if span.box[0] < edge] or spans


def _line_numbers(body: set[Span], spans: list[Span]) -> set[Span]:
    """Numbers that count the lines, one under another in a strip that holds nothing else."""
    found: set[Span] = set()
    tried: set[Span] = set()
    numbers = [span for span in spans if re.fullmatch("[1-9][0-9]{0,3}", span.text)]
    words = [span for span in body if not span.text.isdecimal()]
    for one in [number for number in numbers if words and number in body]:
        left, right = one.box[0] - 0.6 * one.points, one.box[2] + 0.6 * one.points
        if one in tried or any(word.box[0] < right and left < word.box[2] for word in words):
            continue
        strip = sorted((n for n in numbers if n.box[0] < right and left < n.box[2]), key=lambda n: -n.origin[1])
        tried.update(strip)
        steps = {int(b.text) - int(a.text) for a, b in pairwise(n for n in strip if n in body)}
        step, drops = max(steps, default=1), [a.origin[1] - b.origin[1] for a, b in pairwise(strip)]
        counts_lines = len(steps) <= 1 and step > 0 and all(drop > 0.9 * step * one.points for drop in drops)
        # Anywhere but to the left of everything, they may be a table's.
        beside_prose = len(strip) > 1 and len(words) > 5 * step * len(strip)
        if counts_lines and int(one.text) < 1500 and (beside_prose or all(right < word.box[0] for word in words)):
            found.update(strip)
    return found


def _with_fractions(spans: list[Span], bars: list[Box]) -> list[Span]:
    """What is drawn just over and then just under a rule of its own width."""
    for left, y, right, _ in bars:
        inside = [
            left - 1 < s.box[0] and s.box[2] < right + 2 and -1.3 < (s.origin[1] - y) / s.points < 1 for s in spans
        ]
        if not (count := sum(inside)) > 1 or not all(inside[(at := inside.index(True)) : at + count]):
            continue
        parts = spans[at : at + count]
        above, below = [s for s in parts if s.origin[1] > y], [s for s in parts if s.origin[1] <= y]
        size = max(part.points for part in parts)
        # An underlined word also has a rule, but one that lies under the baseline of its neighbours.
        beside = [
            s for s in spans[max(at - 1, 0) : at + count + 1] if s not in parts and 0 < y - s.origin[1] < size / 2
        ]
        is_tight = right - left < max(s.box[2] for s in parts) - min(s.box[0] for s in parts) + size / 2
        is_maths = beside or not any(re.search(r"[^\W\d]{3}", part.text) for part in parts)
        if above and below and is_tight and is_maths and _is_centred(above, below, size):
            size, base = (beside[0].points, beside[0].origin[1]) if beside else (size, y - size / 4)
            box = (left, base - size / 4, right, base + 0.9 * size)
            whole = replace(parts[0], text=fraction(joined(above), joined(below)), box=box, origin=(left, base))
            pair = [replace(whole, points=size, starts_word=True), *spans[at + count : at + count + 1]]
            pair[1:] = [replace(after, starts_word=is_apart(pair[0], after)) for after in pair[1:]]
            spans = spans[:at] + pair + spans[at + count + 1 :]
    return spans


def _is_centred(above: Row, below: Row, size: float) -> bool:
    return abs(above[0].box[0] + above[-1].box[2] - below[0].box[0] - below[-1].box[2]) < size / 2


def usual_span(row: Row) -> Span:
    """One of the size that most of the row has. In a few characters, the powers may outnumber the rest."""
    by_size = sorted((span for span in row for _ in span.text), key=lambda span: span.points)
    return by_size[len(by_size) // 2 if len(by_size) > 8 else -1]


def script_level(span: Span, usual: Span) -> int:
    rise, is_small = (span.origin[1] - usual.origin[1]) / usual.points, span.points < 0.9 * usual.points
    return (rise > (0.15 if is_small else 0.3) and span.points <= usual.points) - (is_small and rise < -0.07)


def joined(row: Row, has_scripts: bool = True) -> str:
    text, usual = "", usual_span(row)
    levels = [script_level(span, usual) * has_scripts for span in row]
    for level, group in groupby(range(len(row)), levels.__getitem__):
        stretch = ""
        for at in group:
            # PDFium takes a step up or down for the end of a line.
            is_step = at and level != levels[at - 1]
            stretch += " " * (is_apart(row[at - 1], row[at]) if is_step else row[at].starts_word) + row[at].text
        text += scripted(stretch, level, text) if level else stretch
    return text.strip()


def _down_columns(rows: list[Row]) -> list[Row]:
    """Columns that the file stores a line of each at a time. Those that it stores whole are in order already."""
    starts = Counter(
        round(span.box[0])
        for row in rows
        for before, span in zip([None, *row], row, strict=False)
        if before is None or span.box[0] - before.box[2] > _NARROWEST_GUTTER_EMS * span.points
    )
    for edge in sorted(x for x in starts if starts[x - 1] + starts[x] + starts[x + 1] >= _FEWEST_COLUMN_ROWS):
        ordered: list[Row] = []
        for block in _blocks(rows, edge):
            spans = [span for row in block for span in row]
            sides = [span.box[2] > edge for span in spans]
            left, right = (_rows(s for s, at in zip(spans, sides, strict=True) if at is side) for side in (False, True))
            crossings = sum(a < b for a, b in pairwise(sides))
            are_columns = crossings >= _FEWEST_COLUMN_ROWS and _is_prose(left) and (len(left) > 7 or _is_prose(right))
            ordered += left + right if are_columns else block
        rows = ordered
    return rows


def _blocks(rows: list[Row], edge: int) -> list[list[Row]]:
    """Runs of rows that leave a gutter before the edge. Any other row, or a deep gap, ends a run."""
    is_clear = [not any(s.box[0] < edge - 2 and s.box[2] > edge - 0.7 * s.points for s in row) for row in rows]
    blocks = [rows[:1]]
    for at, (above, row) in enumerate(pairwise(rows)):
        if not (
            is_clear[at] and is_clear[at + 1] and -1.5 < (above[0].origin[1] - row[0].origin[1]) / row[0].points < 5
        ):
            blocks.append([])
        blocks[-1].append(row)
    return blocks


def _is_prose(rows: list[Row]) -> bool:
    """In a table each row starts afresh, and in a column most sentences run on to the next."""
    runs_on = sum(not ends_sentence(a[-1].text) and b[0].text[0].islower() for a, b in pairwise(rows))
    has_stops = any(ends_sentence(span.text) for row in rows for span in row)
    return has_stops and median(map(len, rows)) >= 3 and 3 * runs_on >= len(rows) - 1
