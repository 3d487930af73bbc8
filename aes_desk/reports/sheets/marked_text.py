"""An essay as its writer gets it back: their own words untouched, with the notes in the margin."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from aes_desk.reports.typesetting import runs_right_to_left
from aes_desk.support.messages import quoted
from aes_desk.text.annotation import TITLES, stretches
from aes_desk.values.marks import Mark, MarkKind

_SAID_BY_ITS_SUGGESTION = ("spelling", "capital")
_OPENING_WORDS = 5


@dataclass(frozen=True)
class StyledWords:
    text: str
    is_highlighted: bool
    is_slip: bool


@dataclass(frozen=True)
class MarginNote:
    about: str
    suggestion: str
    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Paragraph:
    pieces: list[StyledWords]
    notes: list[MarginNote]
    is_rtl: bool
    start: int


def marked_paragraphs(text: str, marks: Sequence[Mark]) -> list[Paragraph]:
    """Marks may overlap and cross paragraphs, so the text is cut wherever one starts or ends."""
    drawn = [mark for mark in marks if mark.kind is not MarkKind.ARGUMENT]
    waiting = sorted([*drawn, *stretches(text, marks)], key=lambda mark: mark.start)
    explained: set[str] = set()
    paragraphs = []
    for line in re.finditer(r"[^\n]*\S[^\n]*", text):
        here = [mark for mark in drawn if mark.overlaps(*line.span())]
        edges = (edge for mark in here for edge in (mark.start, mark.end) if line.start() < edge < line.end())
        pieces = []
        for start, end in pairwise(sorted({*line.span(), *edges})):
            kinds = {mark.kind for mark in here if mark.overlaps(start, end)}
            pieces.append(StyledWords(text[start:end], MarkKind.HIGHLIGHT in kinds, MarkKind.LANGUAGE in kinds))
        notes = [_note(text, mark, explained) for mark in waiting if mark.start < line.end()]
        waiting = waiting[len(notes) :]
        paragraphs.append(Paragraph(pieces, _once_each(filter(None, notes)), runs_right_to_left(line[0]), line.start()))
    return paragraphs


def _once_each(notes: Iterable[MarginNote]) -> list[MarginNote]:
    """A correction that recurs in a paragraph is written beside it once."""
    kept: dict[tuple[str, str], MarginNote] = {}
    for note in notes:
        kept.setdefault((note.about, note.suggestion or note.text), note)
    return list(kept.values())


def _note(text: str, mark: Mark, explained: set[str]) -> MarginNote | None:
    """A rule is explained once on a sheet; `explained` gathers those that have been."""
    words = text[mark.start : mark.end].split()
    opening = quoted(" ".join(words[:_OPENING_WORDS]) + ("…" if len(words) > _OPENING_WORDS else ""))
    note = partial(MarginNote, start=mark.start, end=mark.end)
    if mark.kind is MarkKind.ARGUMENT:
        return note(opening, "", f"Your {mark.label}")
    if mark.kind is MarkKind.HIGHLIGHT:
        return note(opening, "", mark.note) if mark.note else None
    if mark.suggestion and len(words) <= _OPENING_WORDS:
        is_plain = mark.label in _SAID_BY_ITS_SUGGESTION or mark.note in explained
        explained.add(mark.note)
        return note(" ".join(words), mark.suggestion, "" if is_plain else mark.note)
    return note(opening, "", mark.note or f"Check {TITLES.get(mark.label, mark.label)}.")
