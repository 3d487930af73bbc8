"""Canvas's rubric CSV: a row for each criterion, with three columns for each of its ratings."""

from dataclasses import replace
from itertools import zip_longest

from aes_desk.exchange.documents.html.reader import html_text
from aes_desk.exchange.rubrics.points import in_heading
from aes_desk.exchange.rubrics.wording import one_line
from aes_desk.exchange.rubrics.written import Grid, Points, RubricSheet, WrittenCriterion, WrittenLevel
from aes_desk.exchange.tables.headers import squashed, words
from aes_desk.support.errors import InputError
from aes_desk.support.messages import quoted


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
