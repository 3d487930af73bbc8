"""Which columns of a table are a quiz's questions, and which hold their grades."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import median

from aes_desk.exchange.grades.scale_guess import guess_scale, looks_graded
from aes_desk.exchange.grades.written import Written, is_no_grade, number_in, stated_maximum
from aes_desk.exchange.importing.columns import essay_candidates, guess_essay
from aes_desk.exchange.systems.known import layout_of
from aes_desk.exchange.tables.cells import cell_text
from aes_desk.exchange.tables.choices import ChoiceNeeded, Choices
from aes_desk.exchange.tables.headers import HeaderRole, exact_role, words
from aes_desk.exchange.tables.table import Row, Table, is_prose
from aes_desk.support.errors import MAX_CRITERIA, MAX_ESSAY_CHARACTERS, LimitError
from aes_desk.support.messages import quoted
from aes_desk.text.key_points import points_of
from aes_desk.text.quiz import quiz_text
from aes_desk.values.essays import Question, Task
from aes_desk.values.scales import Scale

USUAL_SCALE = Scale(0, 2)

_NUMBERED = re.compile(
    r"(?:(?:q|question|answer|response)[ _#]*(\d+[a-z]?)(?![^\W_])|(\d+[a-z]?)[.):](?!\d))[ .):-]*", re.I
)
_WORTH = re.compile(r"\s*[(\[](?:out of |/ ?)?(\d+(?:\.\d+)?) ?(?:marks?|points?|pts?)?[)\]]$", re.IGNORECASE)
_ABOUT_THE_STUDENT = re.compile(
    r"\byour (?:\w+ )?(?:name|surname|e-?mail|id|number|class|period|section|teacher)\b\W*(?:address|here)?\W*$"
    r"|\b(?:class|period|section|group) are you in\b|^(?:first|last|full) (?:and \w+ )?name\b",
    re.IGNORECASE,
)
_FEWEST_ASKING_WORDS, _ESSAY_WORDS = 4, 40


@dataclass(frozen=True)
class QuestionColumn:
    answers: int
    grades: int | None
    question: Question
    maximum: float | None = None
    """As its header states it."""


def question_columns(table: Table, choices: Choices) -> list[QuestionColumn]:
    """Those of the quiz that the table is taken for; none if it is taken for essays."""
    found = candidates(table)
    if choices.questions:
        chosen = sorted({table.column(name, "question") for name in choices.questions})
    elif choices.quiz:
        chosen = sorted({*found} if len(found) > 1 else {*found, *essay_candidates(table)})
    else:
        chosen = list(found) if choices.quiz is None and _is_quiz(table, found, choices) else []
    if choices.quiz and not chosen:
        raise ChoiceNeeded(f"{table.title} has no column that looks like a question. Choose them.", "question")
    if len(chosen) > MAX_CRITERIA:
        raise ChoiceNeeded(f"A quiz can have at most {MAX_CRITERIA} questions. Choose those to grade here.", "question")
    return [_described(table, at, found.get(at)) for at in chosen]


def candidates(table: Table) -> dict[int, int | None]:
    """The columns that are headed like questions, each with that of its grades."""
    if known := layout_of(table).questions:
        return {at: grades for at, grades in known.items() if not _is_personal(table, at) and _counts(table, grades)}
    found: dict[int, int | None] = {}
    # A column of scores may stand before its question.
    is_score = [table.role(at) is HeaderRole.SCORE and _holds_grades(table, at) for at in range(len(table.header))]
    for at, header in sorted(enumerate(table.header), key=lambda column: is_score[column[0]]):
        about = [other for other in found if _is_about(header, table.header[other])]
        if about and _holds_grades(table, at):
            found[about[-1]] = at if found[about[-1]] is None else found[about[-1]]
        elif not (about and table.role(at) is HeaderRole.OTHER) and _asks(table, at):
            found[at] = None
    found = dict(sorted(found.items()))
    # A bare "Score" after the last question alone would be that of the whole quiz.
    beside = {at: at + 1 for at in found if at + 1 in table.having(HeaderRole.SCORE) and at + 1 not in found}
    if len(beside) == len(found) and all(_holds_grades(table, at) for at in beside.values()):
        return {at: beside[at] if grades is None else grades for at, grades in found.items()}
    return found


def other_columns(table: Table) -> list[int]:
    """Those that may hold answers too, though their headers do not say so."""
    found, prose = candidates(table), essay_candidates(table)
    unknown = [] if layout_of(table).system else [at for at in range(1, len(table.header)) if table.role(at) is None]
    texts = (at for at in unknown if not (_holds_grades(table, at) or _is_personal(table, at)))
    return sorted({*texts, *([] if layout_of(table).questions else prose)} - {*found, *found.values()})


def grades_in(sheet: Table, number: int, question: Question) -> int | None:
    """A grade sheet's column for a question, which is headed with its words or its number."""
    headed = (
        at
        for at, label in enumerate(sheet.header)
        if _is_about(label, question.header) or _is_about(label, f"Q{number}")
    )
    return next((at for at in headed if _holds_grades(sheet, at)), None)


def as_one_column(table: Table, columns: Sequence[QuestionColumn]) -> Table:
    """With the answers joined in a last column, and no question left to be taken for a name or a date."""
    asked = {each.answers for each in columns} | set(candidates(table))

    def joined(cells: Sequence[str], last: str) -> tuple[str, ...]:
        return (*("" if at in asked else cell for at, cell in enumerate(cells)), last)

    rows = (Row(row.number, joined(row.cells, " ".join(_answers(row, columns)).strip())) for row in table.rows)
    return replace(table, header=joined(table.header, "Essay"), rows=tuple(rows), points=())


def text_of(table: Table, row: Row, columns: Sequence[QuestionColumn]) -> str:
    if len(text := quiz_text(_answers(row, columns, layout_of(table).essay_text))) > MAX_ESSAY_CHARACTERS:
        raise LimitError(f"{table.place(row)}: the answers are past the limit of {MAX_ESSAY_CHARACTERS:,} characters.")
    return text


def stated_scale(cells: Mapping[str, Written], column: QuestionColumn) -> Scale | None:
    """None unless the file says what the question is worth."""
    blank = Written("", column.question.header, column.maximum)
    stated = [*cells.values(), blank]
    return guess_scale(stated, "question") if any(map(stated_maximum, stated)) else None


def likely_scale(cells: Mapping[str, Written]) -> Scale:
    top = max((number.value for cell in cells.values() if (number := number_in(cell.text))), default=0)
    bounded = [replace(cell, maximum=max(-(-top // 1), 1)) for cell in cells.values() if not is_no_grade(cell.text)]
    return guess_scale(bounded, "question") or USUAL_SCALE


def doubtful_zeros(table: Table, rows: Mapping[str, Row], columns: Sequence[QuestionColumn]) -> set[tuple[str, int]]:
    """By essay and column, the zeros that may only mean "not graded yet".

    Teachers grade by question or by student, so a zero is believed only where both have some other grade.
    """
    cells = {
        (essay, each.grades): bool(row.cells[each.grades].strip("0.,"))
        for essay, row in rows.items()
        for each in columns
        if each.grades is not None and row.cells[each.grades] and row.cells[each.answers]
    }
    by_hand = {each.grades for each in columns if any(map(is_prose, table.values(each.answers)))}
    begun = {column for (_, column), is_given in cells.items() if is_given}
    read = {essay for (essay, column), is_given in cells.items() if is_given and column in by_hand}
    return {(essay, at) for essay, at in cells if at not in begun or (at in by_hand and essay not in read)}


def _is_quiz(table: Table, found: Mapping[int, int | None], choices: Choices) -> bool:
    is_gradebook = not layout_of(table).questions and all(_holds_grades(table, at) for at in found)
    if len(found) < 2 or is_gradebook or choices.essay_column or choices.score_column or choices.criteria:
        return False
    try:
        best = guess_essay(table, [])
    except ChoiceNeeded:
        return set(essay_candidates(table)) <= set(found)
    is_essay = median(len(cell.split()) for cell in table.values(best) or [""]) >= _ESSAY_WORDS
    is_scored = sum(grades is not None for grades in found.values()) > 1
    return choices.prefers_quiz and best in found and (is_scored or not is_essay)


def _described(table: Table, at: int, grades: int | None) -> QuestionColumn:
    header = " ".join(cell_text(table.header[at]).split()) or table.labels[at]
    text, right = _NUMBERED.sub("", header, 1) if _NUMBERED.match(header) else header, ""
    if not text:
        # Moodle gives the question and its right answer beside each response.
        text, right = (_beside(table, f"{title} {_number(header)}") for title in ("question", "right answer"))
    maximum = float(worth[1]) if (worth := _WORTH.search(header)) else None
    text = _WORTH.sub("", text)
    question = Question(text or header, Task(text, key_points=points_of(right)))
    return QuestionColumn(at, grades, question, maximum)


def _beside(table: Table, header: str) -> str:
    """What every student has under this header, if it is not that of their answers."""
    is_known = bool(layout_of(table).questions)
    for at in (at for at, label in enumerate(table.labels) if is_known and label.casefold() == header):
        if len(values := {cell_text(cell) for cell in table.values(at)} - {"-"}) > 1:
            raise ChoiceNeeded(
                f"{table.title}: students were set different versions, as {quoted(table.labels[at])} shows, so their "
                "answers cannot be graded together. Leave that question out, or take the rows of one version.",
                "question",
            )
        return "".join(values)
    return ""


def _answers(row: Row, columns: Sequence[QuestionColumn], essay_text: Callable[[str], str] = str) -> list[str]:
    return [cell_text(row.cells[each.answers], essay_text) for each in columns]


def _number(header: str) -> str:
    return (match[1] or match[2]).lower() if (match := _NUMBERED.match(header)) else ""


def _is_about(header: str, question: str) -> bool:
    """Such as "Q1 score" or "Points 1" for "Q1", and "Feedback - Why?" for "Why?"."""
    own, number = words(header[:400]), _number(question)
    is_numbered = bool(number) and (_number(header) == number or (len(own) == 2 and own[1] == number))
    return is_numbered or (len(question) > 3 and not number and question.casefold() in header.casefold())


def _asks(table: Table, at: int) -> bool:
    header = table.header[at]
    if _NUMBERED.match(header) or header.endswith("?"):
        return not _is_personal(table, at)
    is_remark = words(header[:40])[:1] in (["feedback"], ["comment"], ["comments"], ["teacher"])
    is_figure = table.role(at) is not None and _holds_grades(table, at)
    return len(header.split()) >= _FEWEST_ASKING_WORDS and not (is_remark or is_figure or _is_personal(table, at))


def _is_personal(table: Table, at: int) -> bool:
    """A form asks for a name as it asks "Name two gases"."""
    header = table.header[at][:200]
    roles = (HeaderRole.ID, HeaderRole.NAME, HeaderRole.FIRST_NAME, HeaderRole.LAST_NAME)
    is_label = table.role(at) in roles and len(header.split()) < _FEWEST_ASKING_WORDS and not header.startswith("Name ")
    return is_label or exact_role(header) not in (None, HeaderRole.ESSAY) or bool(_ABOUT_THE_STUDENT.search(header))


def _counts(table: Table, grades: int | None) -> bool:
    """False for a question that is worth no points."""
    cells = [] if grades is None else [table.header[grades], *table.values(grades)[:1]]
    return not (cells and (re.fullmatch(r"0[.,0]*", cells[0]) or re.search(r"/ ?0[.,0]*$", cells[-1])))


def _holds_grades(table: Table, at: int) -> bool:
    values = table.values(at)
    return looks_graded(values) or (all(map(is_no_grade, values)) and table.role(at) is not HeaderRole.OTHER)
