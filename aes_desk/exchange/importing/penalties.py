"""Zeros, missing work and other penalties in a table of grades."""

import re
from collections.abc import Mapping

from aes_desk.exchange.grades.written import is_no_grade, number_in
from aes_desk.exchange.tables.table import Row, Table
from aes_desk.values.scales import Scale
from aes_desk.values.score_sheet import Penalty


def penalties_in(table: Table, rows: Mapping[str, Row], scales: Mapping[int, Scale | None]) -> dict[str, Penalty]:
    """By essay id. `scales` has each column of grades, with its scale if that was stated.

    Our own table of scores marks them among the flags. A row of zeros is one too, where a scale has no such level.
    """
    flags = [at for at, header in enumerate(table.header) if header.casefold() == "flags"]
    lacks_zero = any(scale and not _has_zero(scale) for scale in scales.values())
    found = {}
    for essay, row in rows.items():
        said = ";".join(row.cells[at] for at in flags).casefold()
        stated = re.split(r"\s*[;,]\s*", said.strip())
        given = [row.cells[at] for at in scales if not is_no_grade(row.cells[at])]
        # A grade that was typed beside the flag since it was written stands.
        if all(map(_is_zero, given)) and Penalty.MISSING in stated:
            found[essay] = Penalty.ZERO if given else Penalty.MISSING
        elif all(map(_is_zero, given)) and (Penalty.ZERO in stated or (lacks_zero and len(given) == len(scales))):
            found[essay] = Penalty.ZERO
        elif Penalty.LOWERED in said:
            found[essay] = Penalty.LOWERED
    return found


def on_scale(rows: Mapping[str, Row], penalties: Mapping[str, Penalty]) -> dict[str, Row]:
    """The rows whose cells are still to be read as grades."""
    return {essay: row for essay, row in rows.items() if not (essay in penalties and penalties[essay].shown)}


def _has_zero(scale: Scale) -> bool:
    return any(_is_zero(label) for label in scale.labels) if scale.labels else scale.low <= 0


def _is_zero(cell: str) -> bool:
    number = number_in(cell)
    return number is not None and number.value == 0
