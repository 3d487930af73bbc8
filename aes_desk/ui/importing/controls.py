"""The guesses that a teacher can correct: sheet, columns, rows and scale."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from aes_desk.assignment.rubrics import Rubric
from aes_desk.exchange.grades.written import BetweenLevels, OffScale, Written
from aes_desk.exchange.importing import columns, questions
from aes_desk.exchange.importing.loading import Loaded
from aes_desk.exchange.importing.preview import Preview
from aes_desk.exchange.tables.choices import NO_COLUMN, ChoiceNeeded, Choices
from aes_desk.exchange.tables.table import Table
from aes_desk.exchange.tables.timestamps import DateOrder
from aes_desk.support.errors import InputError
from aes_desk.ui.common.points_editor import PointsDialog
from aes_desk.ui.widgets.buttons import button, tool_button
from aes_desk.ui.widgets.fields import Picker
from aes_desk.ui.widgets.layout import STRETCH, clear, column, frame, row
from aes_desk.ui.widgets.scale_editor import ScaleEditor
from aes_desk.ui.widgets.text import OneLine, label, named, no_mnemonic, paragraph, shorten, tooltip
from aes_desk.values.essays import EssayBatch
from aes_desk.values.gradebook import PointsTable
from aes_desk.values.identity import Answers
from aes_desk.values.scales import Scale


class CriteriaList(QWidget):
    changed = Signal()

    def __init__(self, title: str, hint: str) -> None:
        super().__init__()
        self.rows: dict[str, tuple[QCheckBox, QLineEdit]] = {}
        self._list = column(spacing=4)
        self.setLayout(column(label(title, "strong"), paragraph(hint, "caption"), self._list, spacing=4))
        self.hide()

    def chosen(self) -> dict[str, Scale | None]:
        """None where the scale is still our guess. Raises `InputError` for one that is mistyped."""
        return {
            name: Scale.parse(scale.text()) if scale.isModified() and scale.text().strip() else None
            for name, (tick, scale) in self.rows.items()
            if tick.isChecked()
        }

    def offer(self, names: Sequence[str], scales: Mapping[str, Scale | None]) -> None:
        names = [*names, *(name for name in scales if name not in names)]
        if set(names) != set(self.rows):
            typed = {name: scale.text() for name, (_, scale) in self.rows.items() if scale.isModified()}
            clear(self._list)
            self.rows = {name: self._add(name, name in scales, typed.get(name, "")) for name in names}
        for name, (_, scale) in self.rows.items():
            if not scale.isModified():
                scale.setText(str(scales.get(name) or ""))
        self.setVisible(bool(names))

    def _add(self, name: str, ticked: bool, typed: str) -> tuple[QCheckBox, QLineEdit]:
        tick, scale = QCheckBox(no_mnemonic(shorten(name, 30))), named(QLineEdit(typed), f"Scale of {name}")
        self._list.addLayout(row(tick, scale, grow=tick))
        tick.setChecked(ticked)
        tick.setToolTip(tooltip(name))
        scale.setProperty("role", "small")
        scale.setFixedWidth(96)
        scale.setModified(bool(typed))
        scale.setVisible(ticked)
        tick.toggled.connect(scale.setVisible)
        tick.toggled.connect(self.changed)
        scale.textEdited.connect(self.changed)
        return tick, scale


_GRADE_SHEET_USES = "Or drop one here. It brings in the grades you have already given, and students’ full names."
_CRITERIA_HINT = "Optional. Tick any column that is part of a rubric, and check its scale."
_DATE_ORDERS = [
    ("Day first: 31/12/26", DateOrder.DAY_FIRST),
    ("Month first: 12/31/26", DateOrder.MONTH_FIRST),
    ("Year first: 26/12/31", DateOrder.YEAR_FIRST),
]


@dataclass(frozen=True)
class PreviewOptions:
    """A preview with the alternatives to offer beside it. Finding them is work for the worker too."""

    preview: Preview
    splits: list[tuple[str, str]]
    criteria: list[str]
    questions: list[str]

    @property
    def is_quiz(self) -> bool:
        problem = self.preview.problem
        return bool(self.preview.questions) or (isinstance(problem, ChoiceNeeded) and problem.choice == "question")

    @classmethod
    def of(cls, preview: Preview) -> "PreviewOptions":
        graded = preview.grade_table
        criteria = [graded.labels[at] for at in columns.grade_columns(graded)] if graded else []
        table = preview.table
        splits = columns.splits(table) if table else []
        asked = sorted({*questions.candidates(table), *questions.other_columns(table)}) if table else []
        names = [table.labels[at] for at in asked] if table else []
        splits = [split for split in splits if not (preview.questions and split[0] in names)]
        return cls(preview, splits, [name for name in criteria if name != preview.used.score_column], names)


class Controls(QWidget):
    changed = Signal()

    def __init__(self, scale: Scale | None, quiz: bool | None) -> None:
        """`quiz` says whether the import must be one, where that is not the teacher's to choose."""
        super().__init__()
        self._quiz, self._may_choose_quiz = quiz, quiz is None
        self.quiz = QCheckBox("A quiz, with a column for each question")
        self.questions = CriteriaList("Questions", "Tick those to grade, and check the scale of each.")
        self.sheet, self.essay, self.id, self.name, self.rows = map(Picker, ("Sheet", "Essay", "ID", "Name", "Rows"))
        self.grades_sheet, self.grades_key, self.score = map(Picker, ("Sheet", "Match on", "Grade"))
        self.dates = Picker("Dates")
        self.add_grades = button("Add a grade sheet…", icon="table-plus")
        self._grade_sheet_hint = paragraph(_GRADE_SHEET_USES, "caption")
        self.remove_grades = tool_button("close", "Remove the grade sheet")
        self._grades_name = OneLine()
        self._grades_file = frame(row(self._grades_name, self.remove_grades, grow=self._grades_name))
        self.scale = ScaleEditor(scale)
        self._scale_note = paragraph(role="caption")
        self.rubric_button = button("", icon="ruler")
        self._rubric: Rubric | None = None
        self._needs_scale = True
        self.confirm = QCheckBox("This is the scale I grade on")
        self.confirm.setChecked(scale is not None)
        self._scale_known = scale is not None
        self.rounding = QCheckBox("Round grades to the nearest level")
        self.points_table: PointsTable | None = None
        self._written: list[Written] = []
        self.points_button = button("Read the grades as points…", self._ask_for_points)
        self.criteria = CriteriaList("Rubric criteria", _CRITERIA_HINT)
        pickers = (self.sheet, self.essay, self.id, self.name, self.rows, self.dates)
        self._columns = frame(column(label("Columns", "strong"), *pickers, 4, spacing=6))
        grades = (
            self._grades_file,
            self.grades_sheet,
            self.grades_key,
            self.score,
            self.add_grades,
            self._grade_sheet_hint,
        )
        self._grades = frame(column(label("Grades", "strong"), *grades, 4, spacing=6))
        self._one_scale = frame(column(label("Scale", "strong"), self.scale, spacing=6))
        scale_fields = column(
            self.quiz,
            self.questions,
            self._one_scale,
            self._scale_note,
            self.confirm,
            self.rubric_button,
            self.rounding,
            self.points_button,
            spacing=6,
        )
        self.setLayout(column(scale_fields, 4, self._columns, self._grades, self.criteria, STRETCH))

        self.sheet.changed.connect(self._forget_essay_columns)
        self.grades_sheet.changed.connect(self._forget_grade_columns)
        self.scale.changed.connect(self._scale_edited)
        for field in (*pickers, self.grades_sheet, self.grades_key, self.score, self.criteria, self.questions):
            field.changed.connect(self.changed)
        self.quiz.clicked.connect(self._choose_quiz)
        self.confirm.toggled.connect(self.changed)
        self.rounding.toggled.connect(self.changed)

    @property
    def is_confirmed(self) -> bool:
        return self.confirm.isChecked() or not self._needs_scale

    def follow(self, rubric: Rubric) -> None:
        """Offer the class's rubric, or take it up once it has been edited."""
        if self._rubric:
            # Grades in the file keep a scale of their own beside a rubric.
            self._scale_known = len(rubric.criteria) == 1
            self.scale.set_scale(rubric.criteria[0].scale)
            self.confirm.setChecked(self._scale_known)
        self._rubric = rubric
        self.changed.emit()

    def choices(self, answers: Answers) -> Choices:
        """Raises `InputError` while a scale is half typed."""
        scale = self.scale.scale()
        if scale is None:
            raise InputError("Finish the scale to go on.")
        is_quiz, asked = self.quiz.isChecked(), self.questions.chosen()
        if is_quiz and self.questions.rows and not asked:
            raise InputError("Tick a question to go on.")
        return Choices(
            quiz=self._quiz,
            questions=asked if is_quiz else {},
            prefers_quiz=True,
            sheet=self.sheet.chosen,
            id_column=self.id.chosen,
            name_column=self.name.chosen,
            essay_column=self.essay.chosen,
            where=self.rows.chosen,
            score_column=self.score.chosen,
            scale=scale if self.confirm.isChecked() else None,
            criteria={
                name: typed or (self._rubric.scale_named(name) if self._rubric else None)
                for name, typed in self.criteria.chosen().items()
            },
            round_grades=self.rounding.isChecked(),
            points_table=self.points_table,
            grades_sheet=self.grades_sheet.chosen,
            grades_key=self.grades_key.chosen or None,
            date_order=self.dates.chosen,
            answers=answers,
        )

    def present(self, options: PreviewOptions, loaded: Loaded, grade_sheet: Sequence[Table]) -> None:
        preview, used, is_project = options.preview, options.preview.used, isinstance(loaded, EssayBatch)
        self._columns.setVisible(isinstance(loaded, tuple))
        self.sheet.offer(_sheets(loaded if isinstance(loaded, tuple) else ()), used.sheet)
        self.essay.offer(_columns(preview.table), used.essay_column)
        self.id.offer(_columns(preview.table, "None"), used.id_column)
        names = _columns(preview.table, "None")
        if used.name_column and used.name_column not in (value for _, value in names):
            names.insert(0, (used.name_column, None))  # First and last name together, which only a guess gives.
        self.name.offer(names, None if names and names[0][1] is None else used.name_column)
        splits = [(f"{shorten(name, 24)}: {value or '(blank)'}", (name, value)) for name, value in options.splits]
        self.rows.offer([("All", None), *splits] if splits else [], used.where)
        self.dates.offer(_DATE_ORDERS if used.date_order else [], used.date_order)

        self._grades.setVisible(not is_project)
        self.add_grades.setVisible(not grade_sheet)
        self._grade_sheet_hint.setVisible(not (grade_sheet or used.score_column))
        self._grades_file.setVisible(bool(grade_sheet))
        self._grades_name.setText(f"From {grade_sheet[0].file}" if grade_sheet else "")
        self.grades_sheet.offer(_sheets(grade_sheet), used.grades_sheet)
        self.grades_key.offer(
            _columns(preview.join.table if preview.join else None, "ID, then name"), used.grades_key or NO_COLUMN
        )
        self.score.offer(_columns(preview.grade_table, "None"), used.score_column)
        self.criteria.offer(options.criteria, used.criteria)
        self._present_scale(preview, is_project)
        self._present_quiz(options)

    def _present_quiz(self, options: PreviewOptions) -> None:
        is_quiz, preview = options.is_quiz, options.preview
        if is_quiz and not self.questions.rows:
            self.confirm.setChecked(not (preview.scale_guessed and self._may_choose_quiz))
        self.quiz.setChecked(is_quiz)
        self.quiz.setVisible(self._may_choose_quiz and (is_quiz or len(options.questions) > 1))
        self.questions.offer(options.questions if is_quiz else (), preview.used.questions)
        self._needs_scale |= is_quiz
        self.confirm.setText("These are the scales I grade on" if is_quiz else "This is the scale I grade on")
        if is_quiz:
            self.confirm.setVisible(preview.scale_guessed or not self.confirm.isChecked())
            for widget in (
                self._one_scale,
                self._scale_note,
                self.rubric_button,
                self.essay,
                self.score,
                self.criteria,
                self.points_button,
            ):
                widget.hide()

    def _choose_quiz(self, is_quiz: bool) -> None:
        self._quiz = is_quiz
        self.confirm.setChecked(self._scale_known)
        self.changed.emit()

    def _present_scale(self, preview: Preview, is_project: bool) -> None:
        if preview.used.scale and (is_project or not self.confirm.isChecked()):
            self.scale.set_scale(preview.used.scale)
        self.scale.setEnabled(not is_project)
        count = len(self._rubric.criteria) if self._rubric else 0
        self.rubric_button.setVisible(count > 0 and not is_project)
        self.rubric_button.setText(f"Your rubric has {count} criteria…" if count > 1 else "Use a rubric…")
        self._needs_scale = count < 2 or bool(preview.written)
        self._one_scale.setVisible(self._needs_scale)
        asking = self._needs_scale and not (is_project or self._scale_known)
        self.confirm.setVisible(asking)
        self._scale_note.setVisible(asking)
        guess = "A guess from the file. Is it the whole scale, from the lowest possible grade to the highest?"
        self._scale_note.setText(guess if preview.scale_guessed else "From the lowest possible grade to the highest.")
        self.rounding.setVisible(self.rounding.isChecked() or isinstance(preview.problem, BetweenLevels))
        self._written = list(preview.written.values())
        by_table = any(column.points_table for column in preview.columns)
        problem = preview.problem
        may_help = isinstance(problem, ChoiceNeeded) and (
            isinstance(problem, OffScale) or problem.choice == "points_table"
        )
        # Grades of 5 and 6 out of 10 lie on the scale 1-6, and are points all the same.
        differs = preview.used.scale and any(
            cell.maximum not in (None, preview.used.scale.high) for cell in self._written
        )
        self.points_button.setVisible(not is_project and bool(by_table or may_help or differs))
        self.points_button.setText("Change the points table…" if by_table else "Read the grades as points…")
        if preview.scale_guessed and preview.written:
            self._scale_note.setText(f"{guess} If these are points, enter the scale that you score on.")
        if is_project:
            self.confirm.setChecked(True)

    def _ask_for_points(self) -> None:
        def use() -> None:
            self.points_table = dialog.editor.table
            self._scale_edited()

        if scale := self.scale.scale():
            dialog = PointsDialog(scale, self.points_table, self._written, self)
            dialog.accepted.connect(use)
            dialog.open()

    def forget_grade_sheet(self) -> None:
        self.grades_sheet.chosen = None
        self._forget_grade_columns()

    def _forget_grade_columns(self) -> None:
        self.score.chosen = self.grades_key.chosen = None
        self.criteria.offer((), {})

    def _forget_essay_columns(self) -> None:
        self.questions.offer((), {})
        self.essay.chosen = self.id.chosen = self.name.chosen = self.rows.chosen = None
        if self._grades_file.isHidden():
            self._forget_grade_columns()

    def _scale_edited(self) -> None:
        self.confirm.setChecked(True)
        self.changed.emit()


def _sheets(tables: Sequence[Table]) -> list[tuple[str, str]]:
    one_file = len({table.file for table in tables}) == 1
    return [(table.sheet if one_file else table.key, table.key) for table in tables] if len(tables) > 1 else []


def _columns(table: Table | None, nothing: str = "") -> list[tuple[str, str | None]]:
    if table is None:
        return []
    return [*([(nothing, NO_COLUMN)] if nothing else []), *((name, name) for name in table.labels)]
