"""The column of a gradebook that is to be filled: which it is, and how it wants its grades written."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from aes_desk.exchange.exporting.gradebook_file import Gradebook
from aes_desk.exchange.grades.scale_guess import label_scale
from aes_desk.exchange.grades.written import is_no_grade, number_in
from aes_desk.exchange.importing.columns import key_columns, name_columns
from aes_desk.exchange.importing.roster import grade_cells, students
from aes_desk.exchange.importing.score_column import guess_score, named_column
from aes_desk.exchange.systems.layout import Display, GradeItem
from aes_desk.exchange.tables.choices import ChoiceNeeded
from aes_desk.exchange.tables.headers import HeaderRole, squashed
from aes_desk.support.errors import InputError
from aes_desk.support.messages import listed, quoted


@dataclass(frozen=True)
class BookColumn:
    index: int
    title: str
    """The same in every download."""
    maximum: float | None
    display: Display
    labels: tuple[str, ...]
    """The only grades that it takes, from low to high, if the file says."""
    seen: tuple[str, ...]
    """The grades that it holds."""

    @property
    def percent_sign(self) -> str:
        """As its own cells have it, which may be not at all."""
        return re.sub(r"[^\s%]", "", self.seen[0]) if self.seen else "%"


def fillable_columns(book: Gradebook) -> list[int]:
    table, layout = book.table, book.layout
    if layout.assignments:
        return list(layout.items)
    # In a teacher's own sheet a total is only our guess, which they may overrule.
    totals = layout.totals if layout.system else ()
    taken = {*key_columns(table), *name_columns(table), *table.having(HeaderRole.MAXIMUM), *totals}
    return [at for at in range(len(table.header)) if at not in taken] if layout.own_grade is None else [*layout.items]


def find_column(book: Gradebook, name: str | None, maximum: float | None, titles: Sequence[str] = ()) -> BookColumn:
    """Without a `name`, a column with one of the `titles` is taken before any is guessed."""
    if maximum is not None and not (math.isfinite(maximum) and maximum > 0):
        raise InputError(f"An assignment cannot be out of {maximum:g} points. Give a number above 0.")
    index = _index(book, name, titles)
    if remedy := book.layout.not_uploaded.get(index):
        message = f"{book.layout.system} cannot import the column {quoted(book.table.labels[index])}. {remedy}"
        raise ChoiceNeeded(f"{book.table.title}: {message}", "score_column")
    item = book.layout.items.get(index)
    # Canvas has a row of notes, such as "Manual Posting", that is no student's.
    rows = {student.row.number for student in students(book.table) if student.label}
    cells = [cell for number, cell in grade_cells(book.table, index).items() if number in rows]
    stated = item.maximum if item else next((cell.maximum for cell in cells if cell.maximum), None)
    seen = tuple(dict.fromkeys(cell.text for cell in cells if not is_no_grade(cell.text)))
    display = _display(item, seen, stated)
    return BookColumn(index, _title(book, index), maximum or stated, display, item.labels if item else (), seen)


def _title(book: Gradebook, index: int) -> str:
    return book.layout.assignments.get(index) or book.table.labels[index]


def _index(book: Gradebook, name: str | None, titles: Sequence[str]) -> int:
    table, layout, fillable = book.table, book.layout, fillable_columns(book)
    for title in filter(None, map(squashed, titles)) if name is None else ():
        if len(same := [at for at in fillable if squashed(_title(book, at)) == title]) == 1:
            return same[0]
    column = guess_score(table, None, []) if name is None else named_column(table, name, "score_column")
    # Reading may settle for a lone column of numbers; writing over one takes a header or the teacher's word.
    if column in fillable and (name or column in layout.items or table.role(column) is HeaderRole.SCORE):
        return column
    cause = "the column for the grades is not clear"
    if column in layout.totals:
        cause = f"{quoted(table.labels[column])} is a total for the course, not the essay’s grade"
    labels = listed(table.labels[at] for at in fillable)
    advice = f"Choose from {labels}." if fillable else "Add a column headed “Grade”."
    raise ChoiceNeeded(f"{table.title}: {cause}. {advice}", "score_column")


def _display(item: GradeItem | None, seen: Sequence[str], maximum: float | None) -> Display:
    """Canvas shows it only in the cells, and Moodle's export heads a scale's labels as it does points."""
    if item and item.display and (item.maximum or item.display is not Display.POINTS):
        return item.display
    if 2 * sum(cell.endswith("%") for cell in seen) > len(seen):
        return Display.PERCENTAGES
    words = [cell for cell in seen if number_in(cell) is None]
    # Where the file states a maximum, or is the teacher's own, a word may as well be a note such as "see me".
    is_known = label_scale(words) or {word.casefold() for word in words} == {"complete"}
    are_grades = (maximum and is_known) or (item and (len(words) > 1 or not maximum))
    return Display.LETTERS if are_grades and 2 * len(words) > len(seen) else Display.POINTS
