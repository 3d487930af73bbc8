"""PDF stores lines at places on a page: paragraphs are rebuilt from where the lines lie."""

import re
from bisect import bisect
from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median

from aes_desk.languages.english.lexicon import look_up
from aes_desk.text.normalise import ends_sentence

_USUALLY_HYPHENATED = {"self", "well", "non", "half", "long", "short", "high", "low", "full", "two", "twenty"}
_LONGEST_INTERRUPTION = 12


@dataclass(frozen=True)
class Line:
    text: str
    left: float
    right: float
    bottom: float
    height: float
    points: float
    page: int
    place: float
    """From 0 at the foot of the page to 1 at its head."""
    is_item: bool = False
    """A list's marker stood before it."""
    starts_note: bool = False
    """A raised number stood before it."""
    is_artifact: bool = False
    is_typed_in: bool = False
    """The whole text of a form field or a typed box, with its own line ends."""


def paragraphs(lines: list[Line]) -> str:
    if not lines:
        return ""
    margins = _margins(lines)
    lines = _uninterrupted(lines, margins)
    # The usual line spacing is that after a line that stops in mid-sentence.
    drops = [a.bottom - b.bottom for a, b in pairwise(lines) if a.page == b.page and _runs_on(a, b, margins[a])]
    spacing = sorted(drops)[len(drops) // 4] if drops else 1.3 * median(line.height for line in lines)
    vocabulary = set(re.findall(r"\w+(?:-\w+)*", " ".join(line.text for line in lines).casefold()))
    pieces = []
    for line, following in pairwise(lines):
        if re.search(r"[^\W\d]-$", line.text[-2:]):
            pieces.append(line.text[:-1] + _hyphen(line.text[:-1], following.text, vocabulary))
        elif _ends_paragraph(line, following, margins[line], spacing):
            pieces.append(line.text + "\n\n")
        else:
            pieces.append(line.text + ("" if re.search(r"\w[-/]$", line.text[-2:]) else " "))
    return "".join([*pieces, lines[-1].text])


def continues(line: Line, following: Line) -> bool:
    """Whether one sentence plainly goes on from the one to the other."""
    return not ends_sentence(line.text) and following.text[0].islower()


def _ends_paragraph(line: Line, following: Line, margin: float, spacing: float) -> bool:
    if line.is_typed_in or following.is_typed_in:
        return not (line.is_typed_in and following.is_typed_in and continues(line, following))
    drop = line.bottom - following.bottom if line.page == following.page else 0
    # A picture or a footnote can leave a gap in mid-sentence.
    spaced = drop > spacing + 0.25 * line.height and not (
        _runs_on(line, following, margin) and following.text[0].islower()
    )
    indented = following.left > line.left + line.height / 2 and ends_sentence(line.text)
    stops_short = _has_room(line, following, margin) and not continues(line, following)
    goes_back = (drop < 0 or following.page < line.page) and ends_sentence(line.text) and following.right <= margin
    ends_list = line.is_item and following.left < line.left - line.height and not following.text[0].islower()
    resized = abs(following.points - line.points) > 0.15 * line.points and ends_sentence(line.text)
    return spaced or indented or stops_short or goes_back or ends_list or resized or following.is_item


def _margins(lines: list[Line]) -> dict[Line, float]:
    """The right margin for each line: that of the text, or on a page of columns that of its own."""
    margins = dict.fromkeys(lines, max(line.right for line in lines))
    edges: dict[int, list[float]] = {}
    for _, group in groupby(lines, lambda line: line.page):
        page, found = list(group), defaultdict(list)
        for line in page:
            if any(other.right < line.left and abs(other.bottom - line.bottom) < line.height for other in page):
                found[round(line.left)].append(line.bottom)
        # The last page may hold only a first column.
        kept = {edge: [page[-1].bottom] for edge in edges if 2 * sum(line.right < edge for line in page) > len(page)}
        edges = {edge: heights for edge, heights in found.items() if len(heights) > 1} or kept
        for edge in sorted(edges, reverse=True):
            # A line across the gutter ends the columns.
            across = sorted(line.bottom for line in page if line.left < edge - line.height and edge <= line.right)
            bands = {bisect(across, height) for height in edges[edge]}
            column = [line for line in page if line.right < edge and bisect(across, line.bottom) in bands]
            margins |= dict.fromkeys(column, max((line.right for line in column), default=0))
    return margins


def _uninterrupted(lines: list[Line], margins: dict[Line, float]) -> list[Line]:
    """A box or a caption that was drawn in the middle of a sentence goes after the sentence's paragraph."""
    ordered: list[Line] = []
    waiting: list[Line] = []
    at = 0
    while at < len(lines):
        line, ahead = lines[at], lines[at + 1 : at + 2 + _LONGEST_INTERRUPTION]
        ordered.append(line)
        between = _interruption(line, ahead, margins[line])
        waiting += ahead[:between]
        at += 1 + between
        if not between and (not ahead or (ends_sentence(line.text) and _has_room(line, ahead[0], margins[line]))):
            ordered, waiting = ordered + waiting if waiting else ordered, []
    return ordered


def _interruption(line: Line, ahead: list[Line], margin: float) -> int:
    """How many of the lines ahead stand between this one and the rest of its sentence."""
    if not ahead or ahead[0].text[0].islower() or ahead[0].page != line.page or line.is_typed_in:
        return 0
    if 0 < line.bottom - ahead[0].bottom < 3 * line.height and abs(ahead[0].points - line.points) < 0.5:
        return 0
    for count, rest in enumerate(ahead[1:], 1):
        is_next = rest.page == line.page + 1 or 0 < line.bottom - rest.bottom < 2.5 * line.height
        if is_next or rest.page != line.page:
            alike = abs(rest.points - line.points) < 0.5 and not _has_room(line, rest, margin)
            # If the last of them could lead on to it just as well, they are the body.
            leads_on = not ends_sentence(ahead[count - 1].text) and not _has_room(ahead[count - 1], rest, margin)
            return count if is_next and alike and continues(line, rest) and not leads_on else 0
    return 0


def _runs_on(line: Line, following: Line, margin: float) -> bool:
    return line.bottom > following.bottom and not ends_sentence(line.text) and not _has_room(line, following, margin)


def _has_room(line: Line, following: Line, margin: float) -> bool:
    """Whether the next word would have fitted with room to spare."""
    letter = (following.right - following.left) / len(following.text)
    return line.right + letter * (1.3 * len(following.text.split()[0]) + 4) < margin


def _hyphen(before: str, after: str, vocabulary: set[str]) -> str:
    """The hyphen of a compound stays; one that only split a word goes."""
    head, tail = re.split(r"[^\w-]", before.casefold())[-1], re.split(r"\W", after.casefold())[0]
    if head + tail in vocabulary:
        return ""
    is_compound = f"{head}-{tail}" in vocabulary or head in _USUALLY_HYPHENATED or "-" in head
    return "-" if is_compound or not after[0].islower() or _are_two_words(head, tail) else ""


def _are_two_words(head: str, tail: str) -> bool:
    return (
        bool(head and tail) and not look_up(head + tail).is_known and look_up(head).is_known and look_up(tail).is_known
    )
