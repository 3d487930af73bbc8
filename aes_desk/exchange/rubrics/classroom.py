"""Google Classroom's rubric sheet.

Under two fixed rows, each criterion has a row for its title and one for its description. Then come three rows from the
second column: points, the levels' names and their descriptors. Any but the title may be empty, and is then gone.
"""

import re
from itertools import groupby

from aes_desk.exchange.rubrics.points import number
from aes_desk.exchange.rubrics.wording import is_level_name, one_line
from aes_desk.exchange.rubrics.written import Grid, Points, WrittenCriterion, WrittenLevel
from aes_desk.support.errors import InputError
from aes_desk.support.messages import listed

_VERSION = re.compile(r"v\d+\.\d+-s")
_POINTS = re.compile(r"(?:\d{1,4}(?:[.,]\d+)?)?")


def from_classroom(grid: Grid, notes: list[str]) -> list[WrittenCriterion]:
    """Nothing for any other sheet. Copied without its fixed rows, it is known only if it has every row of levels."""
    start = next((at + 1 for at, cells in enumerate(grid) if any(map(_VERSION.fullmatch, cells))), 0)
    body = grid[start:]
    if not body or not body[0][0] or any(cells[0] and any(cells[1:]) for cells in body):
        if start:
            raise InputError("This rubric from Google Classroom has been rearranged or added to. Export it again.")
        return []
    runs = [list(rows) for _, rows in groupby(body, lambda cells: bool(cells[0]))]
    blocks = list(zip(runs[::2], runs[1::2], strict=False))
    if not start and not all(len(head) < 3 and len(rows) == 3 and _are_points(rows[0]) for head, rows in blocks):
        return []
    found, bare = [], [cells[0] for cells in runs[-1] if cells[0]]
    for head, rows in blocks:
        title, *about = (cells[0] for cells in head[-2:])
        bare += [cells[0] for cells in head[:-2]]
        found.append(WrittenCriterion(one_line(title), _levels(rows), one_line("".join(about))))
    if found and bare:
        notes.append(f"Left out, for want of levels: {listed(bare)}.")
    return found


def _are_points(cells: list[str]) -> bool:
    return all(map(_POINTS.fullmatch, cells))


def _levels(rows: Grid) -> list[WrittenLevel]:
    empty = [""] * len(rows[0])
    points, texts = (rows[0], rows[1:]) if _are_points(rows[0]) else (empty, rows)
    names, *descriptors = texts if texts[1:] or (texts and all(map(is_level_name, texts[0]))) else [empty, *texts]
    columns = [cells for cells in zip(points, names, *descriptors, strict=True) if any(cells)]
    levels = []
    for worth, name, *text in columns:
        # A criterion with one level is worth up to its points.
        span = Points(number(worth) if len(columns) > 1 else 0, number(worth)) if worth else None
        levels.append(WrittenLevel(one_line(name), span, one_line("\n".join(text))))
    return levels
