"""Reading loaded files under a user's choices. It is quick, so that it can be redone after each correction."""

import re
from dataclasses import dataclass, field, replace

from aes_desk.analysis.not_essays import not_an_essay_note, not_essays
from aes_desk.exchange.grades.points import are_points, fitting_table, read_points
from aes_desk.exchange.grades.record import exports_of
from aes_desk.exchange.grades.scale_guess import guess_scale
from aes_desk.exchange.grades.written import Number, Written, is_no_grade, number_in, read_grades
from aes_desk.exchange.importing import columns, questions
from aes_desk.exchange.importing.attempts import Attempts
from aes_desk.exchange.importing.columns import students
from aes_desk.exchange.importing.grade_sheet import Join, join
from aes_desk.exchange.importing.loading import Loaded
from aes_desk.exchange.importing.machine_scores import MachineScores
from aes_desk.exchange.importing.penalties import on_scale, penalties_in
from aes_desk.exchange.importing.questions import QuestionColumn
from aes_desk.exchange.importing.score_column import guess_score, named_column
from aes_desk.exchange.importing.submissions import Documents
from aes_desk.exchange.importing.table_essays import read_essays, rows_where
from aes_desk.exchange.systems.known import layout_of
from aes_desk.exchange.tables.choices import NO_COLUMN, ChoiceNeeded, Choices
from aes_desk.exchange.tables.table import Row, Table, pick_sheet
from aes_desk.languages.known import language_of
from aes_desk.support.errors import MAX_CRITERIA, InputError, LimitError
from aes_desk.support.messages import counted, listed, quoted
from aes_desk.text.quiz import without_headings
from aes_desk.values.essays import Essay, EssayBatch, GradeColumn, Skipped, prompt_of
from aes_desk.values.gradebook import TypedGrade
from aes_desk.values.rubric import OVERALL, Criterion
from aes_desk.values.scales import Scale
from aes_desk.values.score_sheet import Penalty

# What UTF-8, a Mac's apostrophes, Polish letters and other alphabets look like when read as Windows-1252.
_GARBLED = re.compile("â€|Ã[\xa0-\xbf]|[a-z][Õ³¹¿][a-z]|[\xc0-\xff]{4}|\ufffd")
_EXAMPLES = 4
_FEWEST_FOR_LANGUAGE = 5


@dataclass
class Preview:
    """As much as could be read before `problem`, if there is one."""

    used: Choices
    """The choices given, with our guesses in place of None as far as reading got."""
    essays: tuple[Essay, ...] = ()
    has_own_ids: bool = True
    language: str = ""
    columns: list[GradeColumn] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    table: Table | None = None
    """The sheet that holds the essays."""
    questions: list[QuestionColumn] = field(default_factory=list)
    """Its columns, if it is a quiz."""
    join: Join | None = None
    written: dict[str, Written] = field(default_factory=dict)
    """The overall grades as the file has them, by essay id."""
    scale_guessed: bool = False
    problem: InputError | None = None

    @property
    def grade_table(self) -> Table | None:
        return self.join.table if self.join else self.table

    def batch(self) -> EssayBatch:
        if self.problem:
            raise self.problem
        lists = tuple(self.columns), tuple(self.skipped), tuple(self.warnings)
        return EssayBatch(self.essays, *lists, self.has_own_ids, language=self.language)


def preview(
    loaded: Loaded,
    choices: Choices | None = None,
    grade_sheet: tuple[Table, ...] = (),
    needs_grades: bool = False,
    keeps_unread: bool = False,
) -> Preview:
    """With `keeps_unread`, a student with only a link or an unreadable file is kept, for the teacher to grade."""
    result = Preview(choices or Choices())
    try:
        rows = _read_table(result, loaded, keeps_unread) if isinstance(loaded, tuple) else {}
        if not isinstance(loaded, tuple):
            _take(result, loaded.batch if isinstance(loaded, Documents) else loaded)
        _check_texts(result)
        if len(texts := [without_headings(each.text) for each in result.essays if each.text]) >= _FEWEST_FOR_LANGUAGE:
            result.language = language_of(texts).code
        if keeps_unread and isinstance(loaded, Documents) and loaded.unread:
            result.essays += loaded.unread
            whose = listed(essay.name or essay.id for essay in loaded.unread)
            result.warnings.append(f"Kept without text, so that you can grade the original: {whose}.")
        if grade_sheet:
            _join(result, grade_sheet)
        if isinstance(loaded, EssayBatch) and not grade_sheet:
            _keep_columns(result, loaded)
        elif result.questions or (isinstance(loaded, EssayBatch) and any(each.question for each in loaded.columns)):
            _read_questions(result, rows)
        else:
            _read_columns(result, rows, loaded.assignment if isinstance(loaded, Documents) else "")
        if needs_grades and not any(column.grades for column in result.columns):
            raise InputError(
                "These essays came with no grades to learn from. Choose their column, or add a grade sheet."
            )
    except InputError as problem:
        result.problem = problem
    return result


def _take(result: Preview, batch: EssayBatch) -> None:
    result.essays, result.has_own_ids = batch.essays, batch.has_own_ids
    result.skipped += batch.skipped
    result.warnings += batch.warnings


def _read_table(result: Preview, tables: tuple[Table, ...], keeps_links: bool) -> dict[str, Row]:
    given = result.used
    with_essays = [table for table in tables if columns.essay_candidates(table)] if len(tables) > 1 else []
    whole = (with_essays or tables)[0] if given.sheet is None else pick_sheet(tables, given.sheet, "sheet")
    result.table, result.used = whole, replace(given, sheet=whole.key)
    result.warnings += whole.warnings
    reason, remedy = "Sheets are read one at a time, and this one seems to hold essays too.", "Import it next."
    result.skipped += [Skipped(table.title, reason, remedy) for table in with_essays if table is not whole]
    if not whole.rows:
        raise InputError(f"{whole.title} has a header and no essays. Add a row for each essay.")
    table = asked = rows_where(whole, given.where, result.warnings)
    result.questions = quiz = questions.question_columns(asked, given)
    if quiz:
        table = questions.as_one_column(asked, quiz)
        given = replace(given, essay_column=table.labels[-1])
        unread = {*questions.candidates(asked), *questions.other_columns(asked)} - {each.answers for each in quiz}
        if unread:
            left = listed(asked.labels[at] for at in sorted(unread))
            result.warnings.append(f"{table.title}: not read as questions, and so not in the total: {left}.")
    elif given.quiz is None and not given.essay_column and len(questions.candidates(table)) > 1:
        result.warnings.append(f"{table.title} has several questions. To grade them all, read it as a quiz (--quiz).")

    def chosen(name: str | None, choice: str) -> list[int] | None:
        return None if name is None else [table.column(name, choice)] if name != NO_COLUMN else []

    essay = (
        table.column(given.essay_column, "essay_column")
        if given.essay_column
        else columns.guess_essay(table, result.warnings)
    )
    keys, names = chosen(given.id_column, "id_column"), chosen(given.name_column, "name_column")
    guessed = [at for at in columns.key_columns(table) if at != essay] if keys is None else []
    keys = guessed[:1] if keys is None else keys
    # A second column of numbers may only count the responses, but an address says who wrote one.
    addresses = [at for at in guessed[1:] if any("@" in cell for cell in table.values(at))]
    names = [at for at in columns.name_columns(table) if at != essay] if names is None else names
    result.used = replace(
        result.used,
        essay_column=None if quiz else table.labels[essay],
        id_column="".join(table.labels[at] for at in keys),
        name_column=" + ".join(table.labels[at] for at in names),
    )
    attempts = Attempts(table, essay, given.date_order, result.skipped, result.warnings)
    batch, rows = read_essays(table, attempts.latest(students(table, keys + addresses, names)), essay, keeps_links)
    result.used = replace(result.used, date_order=attempts.order)
    if quiz:
        whole_rows = {row.number: row for row in asked.rows}
        rows = {own: whole_rows[row.number] for own, row in rows.items()}
        essays = (replace(each, text=questions.text_of(asked, rows[each.id], quiz)) for each in batch.essays)
        batch = replace(batch, essays=tuple(essays))
    _take(result, batch)
    return rows


def _join(result: Preview, grade_sheet: tuple[Table, ...]) -> None:
    numbered = result.table is not None and not result.has_own_ids
    named = any(essay.name for essay in result.essays)
    result.join = joined = join(result.essays, grade_sheet, result.used)
    result.essays = tuple(map(joined.named, result.essays))
    result.used = replace(result.used, grades_sheet=joined.table.key)
    result.skipped += joined.skipped()
    result.warnings += joined.warnings()
    if numbered and not named and joined.matched:
        result.warnings.append(
            f"The essays have no ids or names, so {joined.table.title} was matched by the order of their rows. "
            "Check that it has not changed."
        )


def _check_texts(result: Preview) -> None:
    if not result.essays:
        causes = [f"{skip.where}: {skip.reason} {skip.remedy}" for skip in result.skipped[:3]]
        others = [f"{len(result.skipped) - 3:,} more could not be read."] if len(result.skipped) > 3 else []
        raise InputError(" ".join(["No essay could be read.", *causes, *others]))
    if blank := [essay.name or essay.id for essay in result.essays if not essay.content]:
        result.warnings.append(f"{counted(len(blank), 'blank essay')} kept, with nothing to score: {listed(blank)}.")
    if paper := [essay.name or essay.id for essay in result.essays if essay.pages]:
        result.warnings.append(f"On paper, so the machine neither scores nor learns from the work of {listed(paper)}.")
    placeholders = not_essays(prompt_of(result.essays))
    for index, essay in enumerate(result.essays):
        if index in placeholders and essay.text:
            result.warnings.append(not_an_essay_note(essay.name or essay.id, placeholders[index]))
        if essay.notice and essay.content:
            result.warnings.append(f"{essay.name or essay.id}: {essay.notice}")
    if garbled := [
        e.name or e.id for e in result.essays if not (text := e.name + e.text).isascii() and _GARBLED.search(text)
    ]:
        result.warnings.append(f"Some letters look garbled in {listed(garbled)}. Save the original again as UTF-8.")


def _keep_columns(result: Preview, project: EssayBatch) -> None:
    """A project's grades come with their own scales."""
    result.columns = list(project.columns)
    if project.columns:
        first = project.columns[0]
        result.written = {essay: Written(first.scale.format(grade), essay) for essay, grade in first.grades.items()}
        if result.used.scale not in (None, first.scale):
            result.warnings.append(f"The project's own scale, {first.scale}, was used in place of {result.used.scale}.")
        result.used = replace(result.used, scale=first.scale)


def _read_columns(result: Preview, rows: dict[str, Row], assignment: str) -> None:
    given, table = result.used, result.grade_table
    if len(given.criteria) > MAX_CRITERIA:
        raise LimitError(f"A rubric can have at most {MAX_CRITERIA} criteria. Choose fewer columns.")
    if table is None and (given.score_column or given.criteria):
        raise ChoiceNeeded("Documents have no columns of grades. Add a grade sheet.", "grades")
    graded_rows = {essay: s.row for essay, s in result.join.matched.items()} if result.join else rows
    score = None if table is None else _score_column(result, table, assignment)
    penalties = {}
    if table:
        scales = {table.column(name, "criterion"): stated for name, stated in given.criteria.items()}
        penalties = _penalties(result, table, graded_rows, scales | ({} if score is None else {score: given.scale}))
        graded_rows, rows = on_scale(graded_rows, penalties), on_scale(rows, penalties)
    exports = exports_of({e.id: (e.content, e.id if result.has_own_ids else e.name) for e in result.essays if table})
    machine = MachineScores(exports, OVERALL, given.scale.high if given.scale and not given.points_table else None)
    if table and score is not None:
        result.written = machine.cells(table, score, graded_rows)
    if result.join and result.table and score is not None:
        _add_grades_beside_essays(result, result.table, rows, machine)
    scale = given.scale or guess_scale(result.written.values(), "scale")
    result.scale_guessed = given.scale is None and scale is not None
    result.used = replace(result.used, scale=scale)
    if scale and (score is not None or not given.criteria):
        _add_overall(result, scale)
        _leave_out(result, machine)
    for name, stated in given.criteria.items():
        assert table is not None
        column = table.column(name, "criterion")
        machine = MachineScores(exports, _criterion_name(table.labels[column]))
        cells = machine.cells(table, column, graded_rows)
        own = stated or guess_scale(cells.values(), "criterion") or scale
        if own is None:
            raise ChoiceNeeded(f"{table.title}: {quoted(name)} holds no grades. Give its scale.", "criterion")
        if not stated and scale and not own.labels and own.high == scale.high and all(map(scale.holds, own.levels)):
            own = scale
        result.used = replace(result.used, criteria={**result.used.criteria, name: own})
        _add_column(result, machine.criterion, cells, own, stated is None, "criterion")
        _leave_out(result, machine)
    result.columns = [replace(column, penalties=penalties) for column in result.columns]


def _read_questions(result: Preview, rows: dict[str, Row]) -> None:
    """Each question's grades, from the grade sheet where it has a column for them."""
    given, table, sheet = result.used, result.table, result.join
    if table is None:
        raise ChoiceNeeded("A quiz's project has its own grades. Leave out the grade sheet.", "grades")
    stated = {table.column(name, "question"): scale for name, scale in given.questions.items()}
    exports = exports_of({e.id: (e.content, e.id if result.has_own_ids else e.name) for e in result.essays})
    is_doubted = layout_of(table).zero_may_be_ungraded
    zeros = questions.doubtful_zeros(table, rows, result.questions) if is_doubted else set()
    if zeros:
        result.warnings.append(
            f"{table.title}: {counted(len(zeros), 'zero')} may mean “not graded”, so you will grade those."
        )
    scales: dict[str, Scale | None] = {}
    penalties, listed_rows = {}, {essay: student.row for essay, student in sheet.matched.items()} if sheet else {}
    if sheet:
        places = (questions.grades_in(sheet.table, n, each.question) for n, each in enumerate(result.questions, 1))
        penalties = _penalties(result, sheet.table, listed_rows, {at: None for at in places if at is not None})
        rows, listed_rows = on_scale(rows, penalties), on_scale(listed_rows, penalties)
    for number, column in enumerate(result.questions, 1):
        machine = MachineScores(exports, f"Question {number}")
        cells = {} if column.grades is None else machine.cells(table, column.grades, rows)
        cells = {e: replace(cell, text="") if (e, column.grades) in zeros else cell for e, cell in cells.items()}
        if sheet and (at := questions.grades_in(sheet.table, number, column.question)) is not None:
            listed_cells = machine.cells(sheet.table, at, listed_rows)
            cells |= {e: cell for e, cell in listed_cells.items() if e not in cells or not is_no_grade(cell.text)}
        elif sheet:
            result.warnings.append(
                f"{sheet.table.title} has no column “Question {number}”, so it gave no grades for it."
            )
        own = stated.get(column.answers) or questions.stated_scale(cells, column) or given.question_scale
        result.scale_guessed |= own is None
        scales[table.labels[column.answers]] = scale = own or questions.likely_scale(cells)
        result.used = replace(result.used, quiz=True, questions=scales)
        _add_column(result, machine.criterion, cells, scale, False, "question")
        _leave_out(result, machine)
        result.columns[-1] = replace(result.columns[-1], question=column.question, penalties=penalties)


def _penalties(
    result: Preview, table: Table, rows: dict[str, Row], scales: dict[int, Scale | None]
) -> dict[str, Penalty]:
    found = penalties_in(table, rows, scales)
    if zeros := [essay.name or essay.id for essay in result.essays if found.get(essay.id) is Penalty.ZERO]:
        result.warnings.append(f"Read as a zero, which the machine does not learn from: {listed(zeros)}.")
    return found


def _score_column(result: Preview, table: Table, assignment: str) -> int | None:
    name, score = result.used.score_column, None
    if name is None:
        essay = None if result.join else table.column(result.used.essay_column or "", "essay_column")
        criteria = [table.column(criterion, "criterion") for criterion in result.used.criteria]
        score = guess_score(table, essay, result.warnings, assignment, result.used.scale, criteria)
        is_missed = score is None and result.join and not result.used.criteria
        if is_missed and (totals := [table.labels[at] for at in sorted(layout_of(table).totals)]):
            cause = f"it has no column for the essay, and a course total is not its grade: {listed(totals)}"
            result.warnings.append(f"{table.title}: no grades were read, since {cause}.")
        elif is_missed and table.is_oneroster:
            result.warnings.append(f"{table.title} gave names and ids only: it has no column of essays’ grades.")
        elif is_missed:
            message = f"{table.title} has no column of grades. Head it “Grade”, or choose from {listed(table.labels)}."
            raise ChoiceNeeded(message, "score_column")
    elif name != NO_COLUMN:
        score = named_column(table, name, "score_column")
        if (layout := layout_of(table)).system and score in layout.totals:
            message = f"{quoted(table.labels[score])} is a total for the course, not the essay’s grade"
            raise ChoiceNeeded(f"{table.title}: {message}. Choose the essay’s own column.", "score_column")
    result.used = replace(result.used, score_column=NO_COLUMN if score is None else table.labels[score])
    return score


def _leave_out(result: Preview, machine: MachineScores) -> None:
    """Take the machine's scores out of the column that was read last."""
    result.columns[-1] = machine.left_out_of(result.columns[-1])
    if machine.criterion == OVERALL:
        result.written = {essay: cell for essay, cell in result.written.items() if essay not in machine.found}
    if whose := [essay.name or essay.id for essay in result.essays if essay.id in machine.found]:
        on = "" if machine.criterion == OVERALL else f" for {quoted(machine.criterion)}"
        result.warnings.append(
            f"{counted(len(whose), 'machine score')}{on} that AES Desk exported came back, "
            f"and will not count as graded by you: {listed(whose)}."
        )


def _add_grades_beside_essays(result: Preview, table: Table, rows: dict[str, Row], machine: MachineScores) -> None:
    """A grade in the essays' own table stands where the grade sheet has none."""
    essay = table.column(result.used.essay_column or "", "essay_column")
    try:
        score = guess_score(table, essay, [], scale=result.used.scale)
    except ChoiceNeeded:
        score = None
    cells = {} if score is None else machine.cells(table, score, rows)
    own = {essay: cell for essay, cell in cells.items() if not is_no_grade(cell.text)}
    from_sheet = {essay: cell for essay, cell in result.written.items() if not is_no_grade(cell.text)}
    if own:
        result.warnings.append(f"{table.title} holds grades too. They were used only where the grade sheet has none.")
    result.written |= own | from_sheet


def _add_overall(result: Preview, scale: Scale) -> None:
    cells = result.written
    table = None if result.scale_guessed else fitting_table(result.used.points_table, [Criterion(OVERALL, scale)])
    if table and are_points(cells.values(), scale, table):
        typed = read_points(cells, scale, table)
        result.columns.append(GradeColumn(OVERALL, scale, {e: each.score for e, each in typed.items()}, typed, table))
        examples = {f"{each.text} as {scale.format(each.score)}": each.score for each in typed.values()}
        shown = ", ".join(sorted(list(examples)[:_EXAMPLES], key=examples.__getitem__))
        result.warnings.append(f"{counted(len(typed), 'grade')} read through the points table, such as {shown}.")
        return
    _add_column(result, OVERALL, cells, scale, result.scale_guessed, "scale")
    column = result.columns[-1]
    # A rounded grade must not go back to the gradebook rounded.
    typed = {
        essay: TypedGrade(score, cells[essay].text, cells[essay].maximum or scale.high)
        for essay, score in column.grades.items()
        if not scale.labels and (number := number_in(cells[essay].text)) and _was_rounded(number, score, scale)
    }
    result.columns[-1] = replace(column, typed=typed)


def _was_rounded(number: Number, score: float, scale: Scale) -> bool:
    """Shares and thousands, which are read as something far from what they say, were not."""
    exact = number.value * scale.high / number.out_of if number.out_of else number.value
    return 1e-6 < abs(exact - score) <= scale.step / 2 and (bool(number.out_of) or exact > 1 or scale.high < 10)


def _add_column(
    result: Preview, name: str, cells: dict[str, Written], scale: Scale, guessed: bool, choice: str
) -> None:
    if any(column.criterion.casefold() == name.casefold() for column in result.columns):
        raise ChoiceNeeded(f"Two columns would both be the criterion {quoted(name)}. Choose one of them.", choice)
    grades, changes = read_grades(cells, scale, guessed or result.used.round_grades, choice)
    result.warnings += changes
    result.columns.append(GradeColumn(name, scale, grades))


def _criterion_name(label: str) -> str:
    name = re.sub(r"^trait[_ ]", "", label, flags=re.IGNORECASE).replace("_", " ").strip() or label
    return name[0].upper() + name[1:]
