"""What becomes of one cell of a gradebook. A grade that we did not put there stays, unless the teacher says."""

from enum import StrEnum

from aes_desk.exchange.grades.written import is_excused, is_no_grade, is_same


class CellOutcome(StrEnum):
    FILLED = "filled in"
    REPLACED = "replaces the grade in the file"
    SAME = "already in the file"
    KEPT = "the file's own grade is kept"
    CHANGED = "changed since the last export"
    EMPTIED = "empty, though it was exported before"
    HANDED_IN_AGAIN = "awaits grading again since the last export"
    EXCUSED = "excused or not assigned"
    LOCKED = "locked in the file"
    HELD_BACK = "held back: flagged and not reviewed"
    NO_SCORE = "no score yet"
    DOUBTFUL = "not sure which student this is"
    ABSENT = "not in the file"


WRITTEN = (CellOutcome.FILLED, CellOutcome.REPLACED)
DIFFERING = (CellOutcome.KEPT, CellOutcome.CHANGED, CellOutcome.EMPTIED, CellOutcome.HANDED_IN_AGAIN)
"""Left alone unless the teacher ticks them."""


def outcome_of(old: str, new: str, exported: str | None, imported: str | None, in_letters: bool) -> CellOutcome:
    """`exported` is what we last wrote in the cell, and `imported` the teacher's grade as we once read it."""
    if is_same(old, new):
        return CellOutcome.SAME
    if is_excused(old):
        return CellOutcome.EXCUSED
    # Among words, Canvas's "incomplete" is a grade.
    if is_no_grade(old) and not (in_letters and old.casefold() == "incomplete"):
        if exported is None:
            return CellOutcome.FILLED
        return CellOutcome.HANDED_IN_AGAIN if old.endswith(")") else CellOutcome.EMPTIED
    if exported is not None:
        return CellOutcome.REPLACED if is_same(old, exported) else CellOutcome.CHANGED
    return CellOutcome.REPLACED if imported is not None and is_same(old, imported) else CellOutcome.KEPT
