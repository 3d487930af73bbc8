"""The row that names a rubric's levels."""

from collections.abc import Sequence
from dataclasses import dataclass

from aes_desk.exchange.rubrics.points import direction_of_points, in_heading, in_name
from aes_desk.exchange.rubrics.vocabulary import Heading, direction_of_names, heading_of, rank_of
from aes_desk.exchange.rubrics.wording import is_level_name, is_short, one_line
from aes_desk.exchange.rubrics.written import Grid, WrittenLevel


@dataclass(frozen=True)
class LevelHeader:
    levels: dict[int, WrittenLevel]
    """By column."""
    others: dict[int, Heading | None]

    @classmethod
    def of(cls, cells: Sequence[str]) -> "LevelHeader":
        levels = {at: _level(cell) for at, cell in enumerate(cells) if cell and not heading_of(cell)}
        if not is_level(cells[0]):
            levels.pop(0, None)
        if 2 * sum(bool(level.points) for level in levels.values()) > len(levels):
            levels = {at: level for at, level in levels.items() if level.points}
        return cls(levels, {at: heading_of(cell) for at, cell in enumerate(cells) if at not in levels})

    @property
    def direction(self) -> int:
        levels = self.levels.values()
        by_points = direction_of_points([level.points for level in levels])
        return by_points or direction_of_names([level.name for level in levels])

    def headed(self, *headings: Heading | None) -> list[int]:
        return [at for at, heading in self.others.items() if heading in headings]


def is_level(cell: str) -> bool:
    """A first cell such as "Thesis (20 points)" has points too, but is a criterion."""
    points, name = in_heading(cell)
    known = rank_of(name) is not None and is_short(name)
    return known or bool(points and (not name or (is_short(name) and in_name(cell)[0] == cell)))


def names_levels(cells: Sequence[str]) -> bool:
    """By their points or in the usual words, and in order."""
    header = LevelHeader.of(cells)
    points = {level.points for level in header.levels.values()}
    if header.headed(Heading.NAME) and None not in points and len(points) == len(header.levels) > 1:
        return True
    if heading_of(cells[0]) in (Heading.ASIDE, Heading.WEIGHT) or (0 in header.levels and header.headed(None)[1:]):
        return False
    if is_criterion(cells):
        return False
    known = [level for level in header.levels.values() if level.points or rank_of(level.name) is not None]
    named = [at for at in header.levels if is_short(cells[at].partition("\n")[0]) and len(cells[at].split()) < 20]
    return 2 * len(known) >= len(named) == len(header.levels) > 1 and bool(header.direction)


def plainness(cells: Sequence[str]) -> tuple[float, bool]:
    """The share of a header's levels that are only points or a usual name, and whether it leaves a corner."""
    levels = LevelHeader.of(cells).levels
    names = [level.name for level in levels.values()]
    plain = sum(not name or (rank_of(name) is not None and is_level_name(name)) for name in names)
    return plain / len(names), 0 not in levels


def is_criterion(cells: Sequence[str]) -> bool:
    """As "Thesis" is, beside "Strong thesis" and "Weak thesis"."""
    return (
        bool(cells[0])
        and not heading_of(cells[0])
        and not is_level(cells[0])
        and any(cells[0].casefold() in cell.casefold() for cell in cells[1:])
    )


def find_levels(grid: Grid) -> int | None:
    """The row that names levels. Only titles and a row that adds to it may come before."""
    for at, cells in enumerate(grid):
        if names_levels(cells):
            above = [row for row in grid[:at] if sum(map(bool, row[1:])) >= len(LevelHeader.of(cells).levels)]
            fields = all(":" in "".join(row) and all(map(is_short, row)) for row in above)
            return at if fields or (above == [grid[at - 1]] and adds_to(cells, grid[at - 1])) else None
    return None


def find_own_words(grid: Grid) -> int | None:
    """The first full row, if it could name levels in words of the teacher's own."""
    widths = [sum(map(bool, cells[1:])) for cells in grid]
    at = widths.index(max(widths))
    has_body = any(not is_short(cell) for cells in grid[at + 1 :] for cell in cells[1:]) or heading_of(grid[at][0])
    could_be = len(LevelHeader.of(grid[at]).levels) > 1 and all(map(is_short, grid[at])) and not is_criterion(grid[at])
    return at if could_be and has_body else None


def adds_to(header: Sequence[str], cells: Sequence[str]) -> bool:
    """A level's name and its points often have a row each."""
    levels = LevelHeader.of(header).levels
    corners = [heading_of(row[0]) for row in (header, cells)]
    has_no_name = all(corner or not row[0] or 0 in levels for corner, row in zip(corners, (header, cells), strict=True))
    fills = all(cells[at] and is_short(cells[at]) for at in levels)
    return has_no_name and fills and Heading.DESCRIPTION not in corners


def joined(upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    return [
        one if heading_of(one) else other if heading_of(other) else f"{one}\n{other}".strip()
        for one, other in zip(upper, lower, strict=True)
    ]


def _level(cell: str) -> WrittenLevel:
    points, name = in_heading(cell)
    return WrittenLevel(" ".join(one_line(line) for line in name.splitlines()), points)
