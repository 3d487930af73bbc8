"""Argument marks are made a sentence at a time, and read a stretch at a time."""

from collections.abc import Iterable
from dataclasses import replace

from aes_desk.values.marks import Mark, MarkKind


def runs(text: str, marks: Iterable[Mark]) -> list[list[Mark]]:
    """The argument marks in runs of neighbours within a paragraph that share a label and a status."""
    found: list[list[Mark]] = []
    for mark in sorted((mark for mark in marks if mark.kind is MarkKind.ARGUMENT), key=lambda mark: mark.start):
        last = found[-1][-1] if found else None
        if (
            last
            and (last.label, last.status) == (mark.label, mark.status)
            and not text[last.end : mark.start].strip(" ")
        ):
            found[-1].append(mark)
        else:
            found.append([mark])
    return found


def stretches(text: str, marks: Iterable[Mark]) -> list[Mark]:
    """One mark for each run."""
    return [replace(run[0], end=run[-1].end) for run in runs(text, marks)]
