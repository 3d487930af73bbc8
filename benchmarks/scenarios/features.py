"""The other features: first on the same class, and then on a quiz, a scanned pile and a class in another language."""

import csv
import textwrap
from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import cycle, islice

import openpyxl
from PIL import Image, ImageDraw
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from aes_desk.assignment.intake.comparing import Verdict
from aes_desk.ui.common.open_project import Step
from aes_desk.values.essays import KeyPoint
from aes_desk.values.rubric import Criterion
from benchmarks.scenarios.essays import closing_the_project, saving_the_import
from benchmarks.scenarios.teacher import GRADES, Stage, Teacher, after, dialog

CRITERIA, QUESTIONS = ("Ideas", "Organisation", "Style", "Conventions"), 4
_Key = Qt.Key


def _show(teacher: Teacher, student: str) -> Stage:
    step = yield from teacher.go(Step.GRADE)
    step.show_essay(next(key for key, essay in teacher.assignment.essays.all().items() if essay.id == student))
    yield from teacher.idle()
    return step.pane


def _close_dialog() -> Stage:
    yield after(0.3)
    dialog().accept()
    yield after(0.3)


def _choose_entry(pane: object, text: str) -> None:
    next(action for action in pane.actions() if action.text().startswith(text)).trigger()


def checking_quotations(teacher: Teacher) -> Stage:
    passage = teacher.arguments.passage.read_text("utf-8") if teacher.arguments.passage else teacher.texts[3]
    yield from _show(teacher, "0")
    teacher.assignment.change_setup(task=replace(teacher.assignment.setup.task, passage=passage))
    yield from teacher.idle()
    yield from teacher.marked()


def comparing_shared_passages(teacher: Teacher) -> Stage:
    pane = yield from _show(teacher, "2")
    pane.essay.compare_shared()
    yield from _close_dialog()


def history_and_record(teacher: Teacher) -> Stage:
    pane = yield from _show(teacher, "0")
    _choose_entry(pane, "Grade history")
    yield after(0.3)
    dialog().reason.setText("Read again on appeal.")
    yield from _close_dialog()
    yield from teacher.choose(teacher.folder / "record.pdf", lambda: _choose_entry(pane, "Save the record"))


def sending_a_blind_sample(teacher: Teacher) -> Stage:
    for old in teacher.folder.glob("sample*.*"):
        old.unlink()
    (yield from teacher.go(Step.SCORE)).show_second_marker()
    yield after(0.3)
    dialog().buttons.itemAt(0).widget().click()
    yield after(0.3)
    yield from teacher.choose(teacher.folder / "sample.xlsx", dialog().main_button.click)
    yield from _close_dialog()
    yield from _close_dialog()


def _a_colleagues_grades(teacher: Teacher) -> Stage:
    book = openpyxl.load_workbook(teacher.folder / "sample.xlsx")
    for row, grade in zip(range(2, len(teacher.assignment.state.second_markings) + 2), teacher.grades.values()):  # noqa: B905
        book.active[f"C{row}"] = grade
    book.save(teacher.folder / "sample.xlsx")
    yield after(0)


def settling_with_a_second_marker(teacher: Teacher) -> Stage:
    step = yield from teacher.go(Step.SCORE)
    step.show_second_marker()
    yield after(0.3)
    yield from teacher.choose(teacher.folder / "sample.xlsx", dialog().buttons.itemAt(1).widget().click)
    dialog().settle_button.click()
    for _ in range(3):
        yield after(0.4)
        QTest.keyClick(step.settling.pane.essay.view, _Key.Key_Return)
    yield after(0.3)
    step.settling.back_button.click()
    yield after(0.3)


def four_criteria(teacher: Teacher) -> Stage:
    yield from teacher.go(Step.GRADE)
    rubric = [Criterion(name, teacher.column.scale) for name in CRITERIA]
    teacher.assignment.rubric.edit(list(zip([0, None, None, None], rubric, strict=True)))
    yield from teacher.idle()
    yield from teacher.give_grades(len(CRITERIA) * GRADES // 2)
    yield from teacher.score()


def _redrafts(teacher: Teacher) -> Stage:
    """Each loses its opening words and gains a classmate's last."""
    texts = teacher.texts
    teacher.write("redrafts.csv", ["essay"], ([f"{text[40:]} {texts[at - 1][-80:]}"] for at, text in enumerate(texts)))
    yield after(0)


def importing_redrafts(teacher: Teacher) -> Stage:
    yield from teacher.preview(teacher.folder / "redrafts.csv")
    dialog().import_button.click()
    yield lambda: hasattr(dialog(), "choices")
    for button in (dialog().choices[Verdict.REVISE], dialog().all_button, dialog().import_button):
        yield after(0.3)
        button.click()
    yield lambda: teacher.assignment.state.drafts
    yield from teacher.idle()


def comparing_drafts(teacher: Teacher) -> Stage:
    pane = yield from _show(teacher, "0")
    yield from teacher.marked()
    pane.header.drafts_button.click()
    yield from teacher.idle()
    dialog().next_button.click()
    yield from _close_dialog()


def scoring_redrafts(teacher: Teacher) -> Stage:
    yield from teacher.score()


@cache
def _questions(teacher: Teacher) -> dict[tuple[str, str], list[str]]:
    """The answers, by question and model answer."""
    questions = defaultdict(list)
    with teacher.arguments.answers.open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            questions[row["question"], row["reference"]].append(row["essay"])
    return dict(islice(questions.items(), QUESTIONS))


def _a_quiz(teacher: Teacher) -> Stage:
    """Where a question has fewer answers than there are students, they are given again."""
    asked = _questions(teacher)
    rows = islice(zip(*map(cycle, asked.values()), strict=True), teacher.arguments.essays)
    teacher.write("quiz.csv", [question for question, _ in asked], rows)
    yield from teacher.create("Quiz")


def importing_a_quiz(teacher: Teacher) -> Stage:
    yield from teacher.preview(teacher.folder / "quiz.csv")
    yield from saving_the_import(teacher)
    assert teacher.assignment.quiz.is_quiz
    yield from teacher.idle()


def grading_by_answer(teacher: Teacher) -> Stage:
    answers = (yield from teacher.go(Step.GRADE)).answers
    yield lambda: answers.group
    for question in range(QUESTIONS):
        yield after(0.2)
        answers.show_question(question)
        for grade in islice(cycle("1212"), GRADES):
            yield after(0.2)
            QTest.keyClicks(answers.members, grade)
    yield from teacher.idle()


def key_points_of_a_quiz(teacher: Teacher) -> Stage:
    assignment = teacher.assignment
    yield from teacher.go(Step.GRADE)
    for question, (_, reference) in zip(assignment.setup.questions, _questions(teacher), strict=True):
        assignment.key_points.edit([(None, KeyPoint(line)) for line in reference.splitlines()], False, question)
        yield after(0.3)
    yield from teacher.idle()
    yield from teacher.marked()


def scoring_a_quiz(teacher: Teacher) -> Stage:
    yield from teacher.score()


def _a_pile(teacher: Teacher) -> Stage:
    """A page for each student, at 150 dots to the inch."""

    def page(text: str) -> Image.Image:
        image = Image.new("L", (1240, 1754), 245)
        ImageDraw.Draw(image).text((90, 90), textwrap.fill(text[:2500], 70), font_size=30)
        return image

    if not (pile := teacher.folder / f"pile of {len(teacher.texts)}.pdf").exists():
        page(teacher.texts[0]).save(pile, save_all=True, append_images=map(page, teacher.texts[1:]), resolution=150)
    yield from teacher.create("Paper")


def giving_out_a_pile(teacher: Teacher) -> Stage:
    step = yield from teacher.go(Step.ESSAYS)
    yield from teacher.choose(teacher.folder / f"pile of {len(teacher.texts)}.pdf", step.split_button.click)
    for number in range(len(teacher.texts)):
        dialog().name.setText(f"Student {number:03}")
        yield after(0.02)
        QTest.keyClick(dialog().name, _Key.Key_Return)
        yield after(0.02)
    dialog().save_button.click()
    yield lambda: len(teacher.assignment.essays.all()) == len(teacher.texts)
    yield from teacher.idle()


def grading_scans(teacher: Teacher) -> Stage:
    pages = (yield from teacher.go(Step.GRADE)).pane.essay.pages
    for _ in range(GRADES):
        yield after(0.3)
        pages.turn_button.click()
        yield after(0.2)
        QTest.keyClicks(pages.area, "3")
    yield from teacher.idle()


def reopening_scans(teacher: Teacher) -> Stage:
    yield from closing_the_project(teacher)
    yield from teacher.open()


def _another_language(teacher: Teacher) -> Stage:
    teacher.read_class(teacher.arguments.language)
    teacher.write("language.csv", ["essay"], zip(teacher.texts))
    yield from teacher.create("Language")


def a_class_in_another_language(teacher: Teacher) -> Stage:
    yield from teacher.preview(teacher.folder / "language.csv")
    yield from saving_the_import(teacher)
    yield from teacher.give_grades()
    yield from teacher.score()


STAGES = (
    checking_quotations,
    comparing_shared_passages,
    history_and_record,
    sending_a_blind_sample,
    _a_colleagues_grades,
    settling_with_a_second_marker,
    four_criteria,
    _redrafts,
    importing_redrafts,
    comparing_drafts,
    scoring_redrafts,
    _a_pile,
    giving_out_a_pile,
    grading_scans,
    reopening_scans,
)
QUIZ = (_a_quiz, importing_a_quiz, grading_by_answer, key_points_of_a_quiz, scoring_a_quiz)
LANGUAGE = (_another_language, a_class_in_another_language)
