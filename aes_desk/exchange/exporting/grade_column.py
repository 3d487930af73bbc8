"""The column of a gradebook that is to be filled: which it is, and how a score becomes the grade that it wants."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from aes_desk.exchange.exporting.gradebook_file import Gradebook
from aes_desk.exchange.exporting.scores import inert
from aes_desk.exchange.grades.points import blank_table, check_table, out_of, points_for, score_text, top_score
from aes_desk.exchange.grades.scale_guess import label_scale
from aes_desk.exchange.grades.written import is_no_grade, is_same, number_in, plain
from aes_desk.exchange.importing.columns import grade_cells, key_columns, name_columns, students
from aes_desk.exchange.importing.score_column import guess_score, named_column
from aes_desk.exchange.systems.system import Display, GradeItem
from aes_desk.exchange.tables.choices import ChoiceNeeded
from aes_desk.exchange.tables.headers import HeaderRole, squashed
from aes_desk.support.errors import InputError
from aes_desk.support.messages import listed, quoted
from aes_desk.values.gradebook import PointsTable, TypedGrade
from aes_desk.values.score_sheet import ScoreSheet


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
    takes_points: bool = True
    """It reads a bare number as points, though it may show letters."""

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
    labels = item.labels if item else ()
    takes_points = not labels and (
        display is not Display.LETTERS or book.layout.letters_take_points or not book.layout.system
    )
    return BookColumn(index, _title(book, index), maximum or stated, display, labels, seen, takes_points)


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


@dataclass(frozen=True)
class Conversion:
    sheet: ScoreSheet
    column: BookColumn
    table: PointsTable
    """Out of the column's maximum. Without one, scores are written as they are."""
    decimal_mark: str = "."

    @classmethod
    def of(cls, sheet: ScoreSheet, column: BookColumn, table: PointsTable | None, decimal_mark: str) -> "Conversion":
        table = table or blank_table(sheet.criteria)
        maximum = column.maximum or table.maximum or max(table.points.values(), default=None)
        maximum = maximum or (100 if column.display is Display.PERCENTAGES else None)
        return cls(sheet, column, out_of(table, maximum) if maximum else table, decimal_mark)

    @property
    def in_letters(self) -> bool:
        return self.column.display is Display.LETTERS or bool(self.table.labels and not self._holds_numbers)

    @property
    def out_of(self) -> float:
        """What the numbers that are written are out of."""
        return self._top or top_score(self.sheet.criteria)

    @property
    def scores(self) -> list[float]:
        """Every level, or under a rubric every total that was given."""
        if len(self.sheet.criteria) == 1:
            return list(self.sheet.criteria[0].scale.levels)
        return sorted({*self._given, *self.table.points, *self.table.labels})

    def check(self) -> None:
        if not self.in_letters:
            check_table(self.table, self.sheet.criteria)
            self._check_maximum()
            return
        column, letters = self.column, self.texts()
        if missing := [score_text(self.sheet.criteria, score) for score in self._given if score not in letters]:
            kind = f"the scale {listed(column.labels)}" if column.labels else "letters or words, not points"
            raise ChoiceNeeded(
                f"{quoted(column.title)} holds {kind}. Say in the points table what to write for {listed(missing)}.",
                "points_table",
            )
        if column.labels and (foreign := [text for text in letters.values() if text not in column.labels]):
            message = f"{quoted(column.title)} does not take {listed(foreign)}. Its scale is {listed(column.labels)}."
            raise ChoiceNeeded(message, "points_table")

    def texts(self) -> Mapping[float, str]:
        """By score. One whose letter is not known is absent."""
        if self.in_letters:
            return self._letters()
        if self.table.maximum is None:
            return {score: score_text(self.sheet.criteria, score) for score in self.scores}
        points = points_for(self.sheet.criteria, self.scores, out_of(self.table, self._top))
        return {score: f"{worth:.10g}{self._sign}" for score, worth in points.items()}

    @property
    def zero(self) -> str | None:
        """None where the column takes only a scale's labels, and none of them is 0. The lowest may be worth more."""
        if self.column.takes_points:
            return f"0{self._sign}"
        return next((label for label in (*self.column.labels, *self.column.seen) if is_same(label, "0")), None)

    def as_typed(self, typed: TypedGrade) -> str | None:
        """The teacher's own text where the column can take it, or else the same share; None for another kind."""
        number = number_in(typed.text)
        if number is None or self.in_letters:
            fits = number is None and self.in_letters and typed.text in (self.column.labels or (typed.text,))
            return typed.text if fits else None
        if self.table.maximum is None:
            return typed.text
        top = number.out_of or typed.maximum
        if top == self._top and (typed.text.endswith("%") if self._sign else not number.out_of):
            return typed.text
        return f"{round(number.value / top * self._top, 2):.10g}{self._sign}" if top else None

    def in_cell(self, text: str) -> str:
        if self.in_letters or number_in(text) is None:
            return inert(text)
        return (
            text if text in self.column.seen else plain(text).translate({44: self.decimal_mark, 46: self.decimal_mark})
        )

    def describe(self) -> list[str]:
        if self.table.maximum is None and not self.in_letters:
            return ["The file gives no maximum, so scores are written as they are."]
        unit = "letters" if self.in_letters else f"points, out of {self._top:g}"
        unit = "percentages" if self.column.display is Display.PERCENTAGES else unit
        pairs = (f"{score_text(self.sheet.criteria, score)} = {text}" for score, text in self.texts().items())
        return [f"Score to {unit}: {', '.join(pairs)}."]

    def _check_maximum(self) -> None:
        """A 4 among grades such as 85 would be read as 4 in 100."""
        numbers = [number.value for cell in self.column.seen if (number := number_in(cell))]
        if self.table.maximum is None and 2 * sum(value > self.out_of for value in numbers) > len(numbers):
            raise ChoiceNeeded(
                f"{quoted(self.column.title)} holds grades such as {max(numbers):g}, which are not on your scale. "
                "Say how many points the assignment is out of.",
                "gradebook_points",
            )

    @property
    def _given(self) -> list[float]:
        return sorted(
            {total for row in self.sheet.rows if any(row.marks) and (total := self.sheet.total(row)) is not None}
        )

    @property
    def _holds_numbers(self) -> bool:
        return bool(self.table.points) or any(map(number_in, self.column.seen))

    @property
    def _top(self) -> float:
        return 100 if self.column.display is Display.PERCENTAGES else self.table.maximum or 0

    @property
    def _sign(self) -> str:
        return self.column.percent_sign if self.column.display is Display.PERCENTAGES else ""

    def _letters(self) -> dict[float, str]:
        """The teacher's, or else our own labels where they are the column's, or its scale level by level."""
        column, criteria = self.column, self.sheet.criteria
        spelling = {plain(label).casefold(): label for label in column.labels or column.seen}
        letters = {score: score_text(criteria, score) for score in self.scores} if len(criteria) == 1 else {}
        ours = {plain(text).casefold() for text in letters.values()}
        labelled = bool(letters and criteria[0].scale.labels)
        if column.labels and ours.isdisjoint(spelling) and len(letters) == len(column.labels):
            letters = dict(zip(letters, column.labels, strict=True))
        elif column.labels:
            letters = letters if ours == spelling.keys() or (labelled and ours < spelling.keys()) else {}
        elif not (labelled and (spelling.keys() <= ours or label_scale([*ours, *spelling]))):
            letters = {}
        letters |= self.table.labels
        return {score: spelling.get(plain(text).casefold(), text) for score, text in sorted(letters.items())}
