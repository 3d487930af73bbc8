"""Page numbers, headers, footers and footnotes, which a PDF does not tell from the essay."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from aes_desk.exchange.documents.pdf.paragraphs import Line, continues
from aes_desk.text.normalise import ends_sentence

_PAGE_NUMBER = re.compile(r"(?:page |[^\W\d]+ |- ?)?\d{1,3}(?: ?(?:of|/) ?\d+| ?-)?", re.IGNORECASE)
_NOTE_START = re.compile(r"\[?\d{1,3}\b|\d{1,3}[A-Z]|[*†‡¹²³⁴⁵⁶⁷⁸⁹]")
# As shares of the page's height: where the body seldom is, and where a header or a footer may still be.
MARGIN = 0.09
_EDGE = 0.15
_SMALLER = 0.93
_LONGEST_HEADER_WORDS = 15


def without_furniture(lines: list[Line]) -> list[Line]:
    sizes = Counter(round(line.points, 1) for line in lines for _ in line.text)
    for find in (_marked, _recurring):
        lines = _less(lines, set(find(lines)))
    if not lines:
        return lines
    [(usual, _)] = sizes.most_common(1)
    lines = _less(lines, set(_running_heads(_pages(lines), usual)))
    return _less(lines, {line for page in _pages(lines) for line in _footnotes(page, usual)})


def _less(lines: list[Line], unwanted: set[Line]) -> list[Line]:
    return [line for line in lines if line not in unwanted]


def _pages(lines: list[Line]) -> list[list[Line]]:
    """The lines of each page that has any, from its head down."""
    ordered = sorted(lines, key=lambda line: (line.page, -line.bottom))
    return [list(page) for _, page in groupby(ordered, lambda line: line.page)]


def _within(line: Line, share: float) -> bool:
    return not share < line.place < 1 - share


def _marked(lines: list[Line]) -> Iterator[Line]:
    for page in _pages(lines):
        # Some programs mark everything as an artifact.
        is_tagged = any(not line.is_artifact for line in page)
        for line in page:
            is_last = line is page[-1] and len(page) > 1 and line.text.isdecimal()
            is_number = _PAGE_NUMBER.fullmatch(line.text) and _within(line, _EDGE if is_last else MARGIN)
            if is_number or (is_tagged and line.is_artifact and _within(line, _EDGE)):
                yield line


def _recurring(lines: list[Line]) -> Iterator[Line]:
    def pattern(line: Line) -> tuple[str, int]:
        # Further in than the margin, it must also recur at the same height.
        return re.sub(r"\d+", "0", line.text), 0 if _within(line, MARGIN) else round(line.bottom)

    edges = [line for page in _pages(lines) for line in {*page[:3], *page[-3:]} if _within(line, _EDGE)]
    pages = Counter(key for key, _ in {(pattern(line), line.page) for line in edges})
    for line in edges:
        if pages[pattern(line)] > 1 and (_within(line, MARGIN) or not ends_sentence(line.text)):
            yield line


def _running_heads(pages: list[list[Line]], usual: float) -> Iterator[Line]:
    """Those that stand only once, as on the second of two pages. They lie in the margin, apart from the body."""

    def stands_apart(line: Line, body: Line, further: Line, cuts_sentence: bool) -> bool:
        if not _within(line, MARGIN) or line.points > 1.05 * usual or len(line.text.split()) > _LONGEST_HEADER_WORDS:
            return False
        gap, spacing = abs(line.bottom - body.bottom), abs(body.bottom - further.bottom) or body.height
        is_short = line.right - line.left < 0.7 * (body.right - body.left) or line.points < _SMALLER * usual
        return (gap > 2.2 * spacing and not ends_sentence(line.text)) or (
            cuts_sentence and (is_short or gap > 2 * spacing)
        )

    for at, page in enumerate(pages):
        if len(page) < 2:
            continue
        above = [line for line in pages[at - 1] if line.points > _SMALLER * usual] if at else []
        cut = any(continues(line, page[1]) for line in above[-1:]) and not page[0].text[0].islower()
        if stands_apart(page[0], page[1], page[min(2, len(page) - 1)], cut) and (at or page[0].place > 0.94):
            yield page[0]
        below = [line for line in pages[at + 1][:2] if not _within(line, MARGIN)] if at + 1 < len(pages) else []
        cut = any(continues(page[-2], line) for line in below[:1]) and not page[-1].text[0].islower()
        if stands_apart(page[-1], page[-2], page[max(-3, -len(page))], cut):
            yield page[-1]


def _footnotes(page: list[Line], usual: float) -> list[Line]:
    """The last lines of a column from the first that starts with a note's mark, if they are smaller than the essay."""

    def is_under(low: Line, high: Line) -> bool:
        return low.bottom < high.bottom and low.left < high.right and high.left < low.right

    body = [line for line in page if line.points >= _SMALLER * usual and not line.starts_note]
    last = [line for line in page[1:] if line not in body and not any(is_under(other, line) for other in body)]
    starts = [line for line in last if line.starts_note or (_NOTE_START.match(line.text) and line.place < 0.5)]
    starts += [line for line in last if line.text[0].islower() and line.place < _EDGE]  # The rest of a long note.
    return [line for line in last if line in starts or any(is_under(line, start) for start in starts)]
