import csv
import socket
import subprocess
import sys
import threading

import pytest

from aes_desk.assignment.assignment import Assignment
from aes_desk.jobs.worker import Reply
from aes_desk.scoring.class_model import ClassModel
from aes_desk.support.folders import RESOURCES
from aes_desk.values.essays import Essay
from tests.assignment.helpers import batch, sample_rows
from tests.ui.teacher import PATIENCE_MS, SAMPLE_GRADES, cells


@pytest.fixture
def network_attempts(monkeypatch):
    attempts = []

    def refuse(*arguments, **options):
        attempts.append(arguments)
        raise OSError("no network in this test")

    for name in ("connect", "connect_ex", "sendto"):
        monkeypatch.setattr(socket.socket, name, refuse)
    for name in ("getaddrinfo", "gethostbyname"):
        monkeypatch.setattr(socket, name, refuse)
    return attempts


def ungraded_class(folder):
    path = folder / "class.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, ["id", "name", "essay"], extrasaction="ignore")
        writer.writeheader()
        writer.writerows(sample_rows("class"))
    return path


def test_the_whole_job_through_the_widgets_with_no_network(teacher, network_attempts):
    teacher.will_choose(teacher.path)
    teacher.click("New assignment")
    earlier = RESOURCES / "sample/earlier.csv"
    for card, path in ((teacher.step.own, ungraded_class(teacher.folder)), (teacher.step.earlier, earlier)):
        teacher.will_choose(path)
        card.files_button.click()
        teacher.finish_import()
        assert card.model.rowCount() == 30
    teacher.step.own.task.task.setFocus()
    teacher.type("Should students help clean the school?")
    teacher.click("Start grading")
    assert teacher.assignment.setup.task.text == "Should students help clean the school?"

    teacher.grade_as_labelled(12)
    teacher.settle()
    live = teacher.step.live
    assessment = teacher.project.figures.assessments[0]
    assert assessment.graded == 12
    for shown, estimate in (
        (live.rho, assessment.rho),
        (live.qwk, assessment.cv_qwk),
        (live.forecast, assessment.expected_qwk),
    ):
        assert float(shown.value.text()) == pytest.approx(estimate.value, abs=0.005)
        assert f"{estimate.high:.2f}" in shown.interval.text()
    assert live.advice.text().split(". ")[-1] == assessment.sentence.split(". ")[-1]
    teacher.wait(lambda: not live.chart.image.isNull())

    teacher.score()
    scorers = cells(teacher.step.results.table, 3)
    assert (scorers.count("You"), scorers.count("Machine")) == (12, 18)
    teacher.click("Review")
    overridden = teacher.assignment.essays[teacher.step.review.pane.key].id
    teacher.type("6")

    with teacher.export("Save as CSV", "scores.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["id"]: row for row in csv.DictReader(file)}
    assert list(rows) == list(SAMPLE_GRADES)
    assert (rows[overridden]["score"], rows.pop(overridden)["scored_by"]) == ("6", "teacher")
    graded = {id: row["score"] for id, row in rows.items() if row["scored_by"] == "teacher"}
    assert len(graded) == 12
    assert graded.items() <= SAMPLE_GRADES.items()
    assert all(row["low"] <= row["score"] <= row["high"] for id, row in rows.items() if id not in graded)
    for button, name in (("Save the report", "report.pdf"), ("Save the sheets", "feedback.pdf")):
        assert teacher.export(button, name).read_bytes().startswith(b"%PDF")
    assert network_attempts == []
    assert "PySide6.QtNetwork" not in sys.modules


def test_fifty_fast_grades_then_closing_mid_fit_loses_nothing(teacher, monkeypatch):
    fitting, assess = threading.Event(), ClassModel.assess

    def last_fit_never_ends(model, grade_set, progress):
        while len(grade_set.grades) == 50:
            fitting.set()
            progress("Fitting", 0, 1)
        return assess(model, grade_set, progress)

    monkeypatch.setattr(ClassModel, "assess", last_fit_never_ends)
    rows = sample_rows("class") + sample_rows("earlier")
    teacher.open_class(batch([Essay(str(n), "", row["essay"]) for n, row in enumerate(rows)]))
    given = {}
    for number in range(50):
        given[teacher.step.pane.key] = (number % 6 + 1,)
        teacher.type(str(number % 6 + 1))
    assert fitting.wait(PATIENCE_MS / 1000)
    teacher.window.close()
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("aes-desk")]
    with Assignment.open(teacher.path) as assignment:
        assert {key: assignment.grading.grades(key) for key in assignment.grading.graded()} == given
    assert len(given) == 50


def test_figures_that_lag_a_grade_are_marked_as_updating(teacher):
    teacher.open_class(graded=10)
    teacher.settle()
    live, gate = teacher.step.live, threading.Event()
    assert live.status.text() == "Based on 10 grades"
    teacher.project.jobs.run("hold", lambda progress: gate.wait(), Reply(bool, pytest.fail))
    try:
        teacher.grade_as_labelled(2)
        assert live.status.text().startswith("Updating")
        assert not live.forecast.isEnabled()
    finally:
        gate.set()
    teacher.settle()
    assert live.status.text() == "Based on 12 grades"
    assert live.forecast.isEnabled()


def test_reopening_returns_to_the_same_step_and_essay(grading):
    grading.type("34")
    grading.press("Right")
    key = grading.step.pane.key
    grading.type("cHalf-written")
    grading.relaunch()
    assert grading.step.pane.key == key
    assert grading.step.pane.comment.text.toPlainText() == "Half-written"
    assert "2 of 30 graded" in grading.sees()


def test_a_project_opens_by_itself_and_can_be_closed_while_it_does(grading):
    grading.relaunch()
    grading.window.close_project()
    grading.click(grading.path.stem)
    grading.wait(lambda: grading.project.figures.live)
    assert "0 of 30 graded" in grading.sees()


def test_the_sample_says_what_it_is(teacher):
    teacher.open_sample()
    assert "model-written" in teacher.sees()
    assert len(cells(teacher.step.own.table, 0)) == 30


def test_the_window_appears_before_the_heavy_libraries_load():
    script = (
        "import sys; from aes_desk.ui.shell.app import start; app, window = start(None, False); app.processEvents();"
    )
    script += "print(window.isVisible(), *sys.modules)"
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert printed[0] == "True"
    heavy = {"numpy", "scipy", "sklearn", "nltk", "gensim", "matplotlib", "bs4", "pypdfium2", "tinycss2", "lxml"}
    assert not heavy.intersection(printed)
