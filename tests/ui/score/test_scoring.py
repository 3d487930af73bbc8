import re
import threading

import pytest
from PySide6.QtCore import Qt

from aes_desk.assignment.appeals.reasons import neighbours
from aes_desk.assignment.session import Change
from aes_desk.jobs.worker import Reply
from aes_desk.ui.annotation.essay_view import EssayView
from aes_desk.values.essays import Essay, EssayBatch, GradeColumn
from aes_desk.values.scales import Scale
from tests.assignment.helpers import sample_rows
from tests.ui.teacher import cells, click_row


def test_scoring_can_be_cancelled(teacher):
    teacher.open_class(graded=12)
    teacher.go("Score")
    teacher.settle()
    gate = threading.Event()
    teacher.project.jobs.run("hold", lambda progress: gate.wait(), Reply(bool, pytest.fail))
    try:
        teacher.click("Score the rest")
        teacher.click("Cancel")
    finally:
        gate.set()
    teacher.settle()
    assert (teacher.assignment.scores.snapshot, teacher.dialog) == (None, None)


def test_the_table_sorts_and_filters(scored):
    results = scored.step.results
    results.table.sortByColumn(1, Qt.SortOrder.DescendingOrder)
    scores = cells(results.table, 1)
    assert scores == sorted(scores, reverse=True)
    assert scores[0] != scores[-1]
    results.search.filter.setCurrentText("Flagged")
    assert "Student 13" in cells(results.table, 0)
    assert all(cells(results.table, 4))


def test_review_goes_by_keyboard_through_the_queue(scored):
    queue = scored.assignment.scores.review_queue()
    flags = scored.assignment.scores.row(queue[0]).flags
    scored.click("Review")
    assert flags[0].reason in scored.sees()
    scored.press("Return", "2", "S")
    accepted, overridden, skipped = (scored.assignment.scores.row(key) for key in queue[:3])
    assert (accepted.reviewed, accepted.marks[0].scored_by) == (True, "model")
    assert (overridden.marks[0].score, overridden.marks[0].scored_by) == (2, "teacher")
    assert not skipped.reviewed
    assert scored.step.review.pane.key == queue[3]
    scored.settle()
    assert scored.project.figures.assessments[0].graded == 13


def test_rescoring_shows_the_changes_before_making_them(scored):
    before = scored.assignment.scores.snapshot
    for key in scored.assignment.grading.graded():
        scored.assignment.grading.grade(key, max(1, scored.assignment.grading.grades(key)[0] - 2))
    assert "Your grades have changed" in scored.sees()
    for answer in ("Keep the old scores", "Use the new scores"):
        assert scored.assignment.scores.snapshot == before
        scored.click("Rescore")
        scored.settle()
        promised = {name: new for name, _, _, new, _ in scored.dialog.model.rows}
        scored.click(answer)
    table = scored.step.results.table
    assert promised
    assert promised.items() <= dict(zip(cells(table, 0), cells(table, 1), strict=True)).items()
    assert "Your grades have changed" not in scored.sees()


def test_a_spot_check_is_blind_and_ends_with_the_agreement(scored):
    scored.click("Spot check")
    pane = scored.step.spot_check.pane
    for _ in range(5):
        assert "Machine score" not in scored.sees()
        scored.type(f"{scored.assignment.scores.machine(pane.key).score:g}")
    assert "matched your blind grade on 5 of 5" in scored.sees()


def test_why_has_no_coefficient_and_opens_the_graded_essay_just_above(scored):
    click_row(scored.step.results.table, 20, double=True)
    scored.settle()
    scored.wait_for_marks()
    key, seen = scored.step.review.pane.key, scored.sees()
    assert "The machine started from a typical essay" in seen and "Length: " in seen and "Possible slips: " in seen
    assert not re.search(r"\d\.\d\d", seen)
    above = neighbours(scored.assignment.state, key, 0, scored.assignment.scores.machine(key).score)[0].essay
    scored.click(scored.project.name(above))
    texts = [view.toPlainText() for view in scored.dialog.findChildren(EssayView)]
    assert texts == [scored.assignment.essays[each].text for each in (key, above)]


def test_each_criterion_has_its_own_figures_and_column(teacher):
    rows = sample_rows("class")
    ideas = {row["id"]: float(row["score"]) for row in rows[:12]}
    columns = (
        GradeColumn("Ideas", Scale(1, 6), ideas),
        GradeColumn("Brevity", Scale(0, 10), {id: 7 - grade for id, grade in ideas.items()}),
    )
    teacher.open_class(EssayBatch(tuple(Essay(row["id"], row["name"], row["essay"]) for row in rows), columns))
    teacher.settle()
    live = teacher.step.live
    assert cells(live.rubric.table, 0) == ["Ideas", "Brevity"]
    rhos = cells(live.rubric.table, 3)
    click_row(live.rubric.table, 1)
    teacher.settle()
    assert rhos[0] != rhos[1]
    assert "Brevity · Based on" in teacher.sees()
    assert f"{teacher.project.figures.assessments[1].rho.high:.2f}" in live.rubric.intervals.text()
    teacher.relaunch()
    assert teacher.step.live.rubric.table.currentIndex().row() == 1
    teacher.score()
    table = teacher.step.results.table
    assert table.model().headers == ("Student", "Total", "Scored by", "Flags", "Ideas", "Brevity")
    for total, first, second in zip(*(cells(table, column) for column in (1, 4, 5)), strict=True):
        assert float(total) == float(first) + float(second)


def test_another_method_is_chosen_from_the_menu_and_says_it_has_no_rho(teacher):
    teacher.open_class(graded=12)
    teacher.menu("Scoring method")
    teacher.dialog.method.setCurrentText("HISK (Cozma 2018)")
    teacher.click("Use this method")
    teacher.settle()
    live = teacher.step.live
    assert live.rho.value.text() == "–"
    assert "ρ" in live.rho_note.text()
    assert float(live.qwk.value.text()) > 0
    assert "Method: HISK" in teacher.sees()


def test_a_bad_vector_file_is_named_and_grading_goes_on(teacher):
    teacher.open_class(graded=12)
    teacher.will_choose(teacher.folder / "vectors.txt").write_text("not vectors at all")
    teacher.menu("Scoring method")
    teacher.dialog.method.setCurrentText("BOSWE (Cozma 2018)")
    teacher.click("Choose a file")
    teacher.click("Use this method")
    teacher.settle()
    assert "vectors.txt" in teacher.step.live.advice.text()
    teacher.type("4")
    assert teacher.assignment.grading.count() == 13


def test_review_steps_over_an_essay_deleted_on_another_step(scored):
    queue = scored.assignment.scores.review_queue()
    scored.click("Review")
    scored.go("Essays")
    scored.assignment.essays.delete([queue[1]])
    scored.go("Score")
    scored.press("Right")
    assert scored.step.review.pane.key == queue[2]


def test_no_name_score_or_range_is_cut_short_at_any_width(scored):
    results, table = scored.step.results, scored.step.results.table
    results.search.filter.setCurrentText("With feedback")
    results.note(Change.GRADES)
    assert not results.model.keys
    results.search.filter.setCurrentIndex(0)
    for width in (1500, 1100):
        scored.window.resize(width, 720)
        scored.settle()
        assert all(table.columnWidth(column) >= table.sizeHintForColumn(column) for column in range(4))
        assert table.horizontalHeader().length() == table.viewport().width()
