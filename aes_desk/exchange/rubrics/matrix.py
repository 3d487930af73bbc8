"""A rubric with a row for each criterion, and its levels side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from aes_desk.exchange.rubrics.written import (
    Grid,
    Heading,
    WrittenCriterion,
    WrittenLevel,
    criterion_named,
    direction_of_names,
    direction_of_points,
    heading_of,
    in_descriptor,
    in_heading,
    in_name,
    is_blank,
    is_level_name,
    is_short,
    is_total,
    level_described,
    one_line,
    rank_of,
    weight_in,
)
from aes_desk.support.messages import listed, quoted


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


@dataclass
class _Entry:
    """A criterion, with the cells of its row and of the nameless rows under it."""

    criterion: WrittenCriterion
    header: LevelHeader
    cells: dict[int, str] = field(default_factory=dict)

    def add(self, cells: Sequence[str], columns: Sequence[int]) -> None:
        for at in columns:
            if cells[at]:
                self.cells[at] = f"{self.cells.get(at, '')}\n{cells[at]}".strip()


def under_header(grid: Grid, start: int, notes: list[str]) -> list[WrittenCriterion]:
    top, body = _whole_header(grid, start)
    header = LevelHeader.of(top)
    if len(header.levels) < 2:
        return []
    entries = [_Entry(criterion_named(top[0]), header)] if header.others.get(0, True) is None and top[0] else []
    for cells in body:
        repeats = all(cells[at] == grid[start][at] for at in header.levels)
        if heading_of(cells[0]) is Heading.NAME and names_levels(cells):
            header = header if repeats else LevelHeader.of(cells)
            continue
        cells = _with_spans_joined(cells, top, header)
        criterion = _criterion(cells, header)
        if criterion.name or not entries:
            entries.append(_Entry(criterion, header))
        if not repeats:
            entries[-1].add(cells, list(header.levels))
    if unread := [top[at] for at in header.headed(None) if top[at] and at > min(header.levels)]:
        notes.append(f"Left out, for want of points: {listed(unread)}.")
    entries = [entry for entry in entries if not is_total(entry.criterion.name)]
    described = [entry for entry in entries if entry.cells]
    if described and (bare := [entry.criterion.name for entry in entries if not entry.cells and entry.criterion.name]):
        notes.append(f"Left out, for want of descriptors: {listed(bare)}.")
    # A sheet to circle numbers on has no descriptors at all.
    return [replace(entry.criterion, levels=_levels(entry, notes)) for entry in described or entries]


def without_header(grid: Grid, notes: list[str]) -> list[WrittenCriterion]:
    """Where each descriptor has its own points. Nothing, if they do not."""
    entries: list[_Entry] = []
    for cells in grid:
        is_about_last = entries and not entries[-1].cells and not any(cells[1:]) and not is_short(cells[0])
        if is_about_last:
            entries[-1].criterion.summary = one_line(cells[0])
        elif cells[0] or not entries:
            entries.append(_Entry(criterion_named(cells[0]), LevelHeader({}, {})))
        entries[-1].add(cells, range(1, len(cells)))
    found, left_out = [], []
    for entry in entries:
        levels = [level_described(*in_descriptor(cell)) for _, cell in sorted(entry.cells.items())]
        if any(level.descriptor or level.name for level in levels):
            # A bare number beside them is the row's maximum.
            levels = [level for level in levels if level.descriptor or level.name]
        if len(levels) > 1 and all(level.points for level in levels):
            found.append(replace(entry.criterion, levels=levels))
        elif not (heading_of(entry.criterion.name) or is_total(entry.criterion.name)) and (found or entry.cells):
            left_out.append(entry.criterion.name)
    if len(found) == 1 and not any(level.descriptor for level in found[0].levels):
        return []
    if found and left_out:
        notes.append(f"Left out, for want of points at each level: {listed(left_out)}.")
    return found


def _whole_header(grid: Grid, start: int) -> tuple[list[str], Grid]:
    top, body = grid[start], grid[start + 1 :]
    if is_level(top[0]) and not top[-1] and body and all(cells[-1] for cells in body):
        top = ["", *top[:-1]]  # The empty corner was lost in copying.
    if start and adds_to(top, grid[start - 1]):
        return joined(grid[start - 1], top), body
    return (joined(top, body[0]), body[1:]) if len(body) > 1 and adds_to(top, body[0]) else (top, body)


def _with_spans_joined(cells: Sequence[str], top: Sequence[str], header: LevelHeader) -> list[str]:
    """A level's heading may span two columns, as over a descriptor and its points."""
    found, owner, spans = list(cells), None, not top[min(header.levels) + 1]
    for at, heading in enumerate(top):
        if at in header.levels or heading:
            owner = at if at in header.levels else None
        elif owner is not None and (spans or owner < max(header.levels)):
            found[owner] = f"{found[owner]}\n{cells[at]}".strip()
    return found


def _criterion(cells: Sequence[str], header: LevelHeader) -> WrittenCriterion:
    unheaded = [
        at for at in header.headed(None, Heading.LEVEL, Heading.SCORE, Heading.POINTS) if at < min(header.levels)
    ]
    texts = [at for at in header.headed(Heading.NAME) or unheaded if any(map(str.isalpha, cells[at]))]
    # Of "Content" and "Thesis" the second is the criterion; of "Thesis" and a question about it, the first.
    name = next((at for at in reversed(texts) if is_short(cells[at].partition("\n")[0])), texts[0] if texts else None)
    criterion = criterion_named("" if name is None else cells[name])
    beside = [
        at for at in sorted({*texts, *header.headed(None)}) if name is not None and name < at < min(header.levels)
    ]
    about = [cells[at] for at in (*beside, *header.headed(Heading.DESCRIPTION)) if any(map(str.isalpha, cells[at]))]
    criterion.summary = one_line("\n".join([criterion.summary, *about]))
    for at in header.headed(Heading.WEIGHT):
        criterion.weight = weight_in(cells[at]) if cells[at] else criterion.weight
    for at in header.headed(Heading.POINTS, Heading.SCORE):
        # A filled-in score is one student's, and only "/ 20" says what it is out of.
        if at and (header.others[at] is Heading.POINTS or "/" in cells[at]):
            points = in_heading(cells[at].rpartition("/")[2])[0]
            criterion.maximum = points.high if points else criterion.maximum
    return criterion


def _levels(entry: _Entry, notes: list[str]) -> list[WrittenLevel]:
    header = entry.header
    filled = {at: cell for at, cell in sorted(entry.cells.items()) if not is_blank(cell)}
    has_points = all(level.points for level in header.levels.values())
    own = {at: in_descriptor(cell, plainly=has_points) for at, cell in filled.items()}
    points = [each for each, _ in own.values()]
    runs = direction_of_points(points) if all(points) else 0
    if runs and runs == (header.direction or runs):
        return [WrittenLevel(header.levels[at].name, each, one_line(rest)) for at, (each, rest) in own.items()]
    columns = list(header.levels)[:: header.direction or 1]
    while has_points and header.direction and len(filled) > 1 and columns[-1] not in filled:
        columns.pop()
    if len(columns) < len(header.levels):
        notes.append(
            f"{quoted(entry.criterion.name)} has no descriptor for the top level, so its scale ends below that."
        )
    return [replace(header.levels[at], descriptor=one_line(filled.get(at, ""))) for at in sorted(columns)]
