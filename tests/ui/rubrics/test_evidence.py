import csv
from dataclasses import replace

from aes_desk.jobs.scoring_service import Live
from aes_desk.ui.rubrics.editor import RubricDialog
from aes_desk.ui.rubrics.evidence import KEPT
from aes_desk.values.results import Advice, Assessment, Estimate
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from tests.assignment.helpers import batch, essays, snapshot
from tests.ui.teacher import cells

FOUR = Scale(1, 4)
RUBRIC = [Criterion("Conventions", FOUR), Criterion("Flair", FOUR), Criterion("Counterclaim", FOUR)]


def choose(box, text):
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())


def test_the_choice_is_shown_follows_the_name_and_can_be_changed(teacher):
    teacher.open_class(batch(essays(3)), criteria=RUBRIC, source=False)
    dialog = RubricDialog(teacher.window, teacher.project)
    dialog.open()
    first, second, third = dialog.forms
    assert second.evidence.currentText() == "The essay as a whole (suggested)"
    second.name.setText("Thesis")
    assert second.evidence.currentText() == "The stated position (suggested)"
    choose(first.evidence, "Vocabulary")
    choose(third.evidence, KEPT)
    teacher.click("Save")
    chosen = [(each.evidence, each.is_kept) for each in teacher.assignment.rubric.criteria]
    assert chosen == [("words", False), ("", False), ("", True)]

    box = teacher.step.descriptors.evidence
    assert box.currentText() == "Vocabulary"
    choose(box, "Slips in grammar")
    assert teacher.assignment.rubric.criteria[0].evidence == "grammar"
    teacher.press("Ctrl+Z")
    assert box.currentText() == "Vocabulary"


def test_a_kept_criterion_is_graded_down_the_class_by_keyboard_and_totals_wait_for_it(teacher):
    teacher.open_class(
        batch(essays(4)), criteria=[RUBRIC[0], replace(RUBRIC[1], is_kept=True), RUBRIC[2]], source=False
    )
    assignment = teacher.assignment
    order = assignment.grading.order()
    assignment.scores.keep(snapshot(assignment, dict.fromkeys(order, 2)))
    teacher.go("Export")
    assert "“Flair” is yours to grade. Until you do, 4 essays will have no total." in teacher.sees()
    teacher.click("Grade Flair")
    teacher.type("41s3")
    assert [assignment.grading.grades(key) for key in order] == [(None, g, None) for g in (4, 1, None, 3)]
    assert cells(teacher.step.list.view, 1) == ["4", "1", "skip", "3"]
    assert (teacher.step.list.count.text(), teacher.step.pane.key) == ("3 of 4 graded", order[2])
    with teacher.export("Save as CSV…", "scores.csv").open(encoding="utf-8-sig") as file:
        assert sorted(row["score"] for row in csv.DictReader(file)) == ["", "5", "7", "8"]


def test_completing_an_essay_down_the_class_moves_on_by_one(teacher):
    teacher.open_class(batch(essays(3)), criteria=RUBRIC[:2], source=False)
    for criterion in RUBRIC[:2]:
        choose(teacher.step.list.scope, f"Only {criterion.name}")
        teacher.type("123")
    grading = teacher.assignment.grading
    assert grading.count() == 3 and sorted(grading.grades(key)[1] for key in grading.order()) == [1, 2, 3]


def test_the_machine_offers_to_leave_what_it_cannot_tell_from_the_overall_score(teacher):
    teacher.open_class(criteria=RUBRIC, source=False)
    teacher.type("123" + "321" + "442" + "214" + "331" + "143")
    teacher.go("Score")
    teacher.settle()
    assert "The machine cannot tell “Flair” from the overall score." in teacher.sees()
    teacher.click("Grade Flair myself")
    assert teacher.assignment.rubric.criteria[1].is_kept
    assert (teacher.step.list.scope.currentText(), teacher.step.pane.grade_bar.active) == ("Only Flair", 1)


def test_with_a_kept_criterion_the_panel_and_the_table_still_say_where_things_stand(teacher):
    teacher.open_class(batch(essays(4)), criteria=[*RUBRIC[:2], replace(RUBRIC[2], is_kept=True)], source=False)
    assignment, live = teacher.assignment, teacher.step.live
    teacher.type("123" + "2")
    teacher.step.tabs.setCurrentWidget(live)
    teacher.settle()
    assert teacher.project.figures.weakest == 1 and live.chart.isVisible()
    live.rubric.table.selectRow(2)
    teacher.settle()
    assert not live.chart.isVisible()
    assignment.scores.keep(snapshot(assignment, dict.fromkeys(assignment.essays.all(), 2)))
    assignment.scores.accept(assignment.grading.order()[1])
    teacher.go("Score")
    assert sorted(cells(teacher.step.results.table, 2)) == ["Both, accepted", "Machine", "Machine", "You"]


def test_of_criteria_with_the_same_advice_the_worst_forecast_speaks_for_all(teacher):
    teacher.open_class(batch(essays(4)), source=False)
    figures = teacher.project.figures
    forecasts = (Estimate(value, value - 0.2, value + 0.2) for value in (0.72, 0.55, 0.6))
    assessments = tuple(
        Assessment(graded, Advice.READY, "", expected_qwk=each)
        for graded, each in zip((10, 20, 15), forecasts, strict=True)
    )
    figures.live = Live(assessments, 0, (), True)
    assert figures.weakest == 1
