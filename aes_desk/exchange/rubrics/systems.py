"""Canvas's rubric CSV: a row for each criterion, with three columns for each of its ratings.

Google Classroom's rubric sheet.
Under two fixed rows, each criterion has a row for its title and one for its description. Then come three rows from the
second column: points, the levels' names and their descriptors. Any but the title may be empty, and is then gone.
"""

import re
from dataclasses import replace
from itertools import groupby, zip_longest

from aes_desk.exchange.documents.html import html_text
from aes_desk.exchange.rubrics.written import (
    Grid,
    Points,
    RubricSheet,
    WrittenCriterion,
    WrittenLevel,
    in_heading,
    is_level_name,
    number,
    one_line,
)
from aes_desk.exchange.tables.headers import squashed, words
from aes_desk.support.errors import InputError
from aes_desk.support.messages import listed, quoted


def canvas_header(grid: Grid) -> int | None:
    return next(
        (at for at, row in enumerate(grid) if _having(row, "criterianame") and _having(row, "ratingname")), None
    )


def each_rubric(sheet: RubricSheet) -> list[RubricSheet]:
    """One file may hold a whole course's. Any other sheet comes back as it is."""
    if (start := canvas_header(sheet.grid)) is None or not (column := _having(sheet.grid[start], "rubricname")):
        return [sheet]
    header, name = sheet.grid[start], sheet.title
    rubrics: dict[tuple[str, ...], RubricSheet] = {}
    for cells in sheet.grid[start + 1 :]:
        if cells != header:
            name = cells[column[0]] or name
            rubrics.setdefault(tuple(words(name)), RubricSheet(name, [header])).grid.append(cells)
    return list(rubrics.values()) or [sheet]


def from_canvas(grid: Grid, start: int) -> list[WrittenCriterion]:
    header, found = grid[start], []
    for row in grid[start + 1 :]:
        names, descriptors, points, (criterion, *_), summary, has_ranges = (
            [row[at] for at in _having(header, title)]
            for title in (
                "ratingname", "ratingdescription", "ratingpoints", "criterianame", "criteriadescription", "enablerange"
            )
        )  # fmt: skip
        ratings = [each for each in zip_longest(names, points, descriptors, fillvalue="") if any(each)]
        if not ratings:
            continue
        levels = [WrittenLevel(name, _points(worth), _plain(text)) for name, worth, text in ratings]
        if not all(level.points for level in levels):
            raise InputError(f"A rating of {quoted(criterion)} has no number under “Rating Points”. Give it one.")
        if "".join(has_ranges).casefold() in ("true", "1"):
            levels = _as_ranges(levels)
        found.append(WrittenCriterion(criterion, levels, _plain("".join(summary))))
    return found


def _having(header: list[str], title: str) -> list[int]:
    return [at for at, cell in enumerate(header) if title in squashed(cell[:60])]


def _points(cell: str) -> Points | None:
    points, rest = in_heading(cell)
    return None if rest else points


def _plain(text: str) -> str:
    """Canvas keeps a description's line breaks as HTML."""
    return one_line(html_text(text) if "<br" in text or "</" in text else text)


def _as_ranges(levels: list[WrittenLevel]) -> list[WrittenLevel]:
    """A rating's points are the top of a range that reaches down to the next rating, or to 0."""
    tops = [level.points.high for level in levels if level.points]
    below = [max((other for other in tops if other < top), default=None) for top in tops]
    return [
        replace(level, points=Points(floor or 0, top, excludes_low=floor is not None))
        for level, top, floor in zip(levels, tops, below, strict=True)
    ]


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
