"""A document's table, as its rows of cells."""

from typing import NamedTuple


class TableCell(NamedTuple):
    text: str
    columns: int = 1
    rows: int = 1


class DocumentTable(NamedTuple):
    rows: list[list[TableCell]]
    caption: str
    """The paragraph or heading before it."""


_LONGEST_SPAN = 64


def span(written: object) -> int:
    text = str(written or "")
    return min(max(int(text), 1), _LONGEST_SPAN) if text.isdecimal() and len(text) < 9 else 1


def laid_out(table: DocumentTable) -> list[list[str]]:
    """A merged cell's text stands in its first place, and its other places are empty."""
    # Word gives spans to the cells of a table whose rows merely have their borders in different places.
    is_even = len({len(cells) for cells in table.rows if len(cells) > 1}) == 1
    covered: set[tuple[int, int]] = set()
    grid = []
    for down, cells in enumerate(table.rows):
        texts: list[str] = []
        for cell in cells:
            while (down, len(texts)) in covered:
                texts.append("")
            width = 1 if is_even else cell.columns
            covered.update((down + row, len(texts) + column) for row in range(1, cell.rows) for column in range(width))
            texts += [cell.text, *[""] * (width - 1)]
        grid.append(texts)
    return grid
