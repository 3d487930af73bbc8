"""Remake docs/images from the bundled sample: python scripts/screenshots.py"""

import csv
import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from aes_desk.support.folders import RESOURCES, models_folder
from aes_desk.text.annotation import Annotation
from aes_desk.ui.annotation.essay_view import compare
from aes_desk.ui.common.open_project import Step
from aes_desk.ui.rubrics.editor import RubricDialog
from aes_desk.ui.shell.window import MainWindow
from aes_desk.values.marks import MarkKind
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
GRADED = 14
CHART_MS = 3000


def pause(milliseconds: int) -> None:
    """Not QTest.qWait, which keeps the interpreter lock from the workers."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def shoot(window: MainWindow, name: str) -> None:
    """The window, or the dialog in front of it, which is then closed."""
    project = window.workspace.project if window.workspace else None
    while any(worker.busy() for worker in ((project.jobs, project.marks) if project else (window.home.shared.worker,))):
        pause(50)
    pause(CHART_MS)
    window.statusBar().clearMessage()
    dialog = QApplication.activeModalWidget()
    (dialog or window).grab().save(str(IMAGES / f"{name}.png"), quality=0)
    if dialog:
        dialog.reject()


def slips(annotation: Annotation) -> tuple[bool, int]:
    return annotation.outline is not None, sum(mark.kind is MarkKind.LANGUAGE for mark in annotation.marks)


def library_tour(window: MainWindow) -> None:
    window.open_sample()
    shoot(window, "library")
    window.home.page.students.opened.emit(window.home.shared.index.by_name()[0].id)
    shoot(window, "student")


def quiz_tour(window: MainWindow, path: Path) -> None:
    window.open_project(path)
    window.opening.finish()
    answers = window.workspace.go(Step.GRADE).answers
    while not answers.group:
        pause(50)
    QTest.keyClicks(answers.members, "0")
    QTest.keyClick(answers.members, Qt.Key.Key_Right)
    shoot(window, "quiz")


def tour(window: MainWindow) -> None:
    library_tour(window)
    *_, quiz, essay = (each.entry.path for each in window.home.shared.index.assignments)
    quiz_tour(window, quiz)
    window.open_project(essay)
    window.opening.finish()
    workspace = window.workspace
    project, assignment = workspace.project, workspace.project.assignment
    shoot(window, "essays")

    with (RESOURCES / "sample" / "class.csv").open(encoding="utf-8-sig", newline="") as file:
        labels = {row["id"]: float(row["score"]) for row in csv.DictReader(file)}
    for key in assignment.grading.order()[:GRADED]:
        assignment.grading.grade(key, labels[assignment.essays[key].id])
    grade = workspace.go(Step.GRADE)
    grade.show_essay(
        max(assignment.grading.order()[GRADED : GRADED + 3], key=lambda key: labels[assignment.essays[key].id])
    )
    key, view = grade.pane.key, grade.pane.essay.view
    for _ in range(2):
        view.select_sentence(forward=True)
    assignment.feedback.highlight(key, *view.selected(), "A vivid opening.")
    view.rewind()
    shoot(window, "grade")

    grade.show_essay(max(project.marks.annotations, key=lambda each: slips(project.marks.annotations[each])))
    grade.pane.essay.mark_review.step(1)
    shoot(window, "marks")
    grade.show_essay(key)

    assignment.feedback.add_to_bank("Support each reason with an example.")
    assignment.feedback.add_to_bank("You answer the other side’s best argument. Well done.")
    grade.pane.comment.open_bank()
    shoot(window, "comment-bank")
    compare(window, project, key, assignment.grading.examples()[4])
    shoot(window, "side-by-side")

    score = workspace.go(Step.SCORE)
    score.score()
    shoot(window, "score")
    score.start_review()
    shoot(window, "review")
    score.review.back_button.click()
    workspace.go(Step.EXPORT)
    shoot(window, "export")
    workspace.go(Step.FEEDBACK)
    shoot(window, "feedback")

    workspace.go(Step.SCORE)
    score.results.spot_button.click()
    for key in assignment.spot_check.pending():
        QTest.keyClicks(score.spot_check.pane.essay.view, f"{labels[assignment.essays[key].id]:g}")
    shoot(window, "spot-check")

    levels = (
        "No clear claim.",
        "A claim with little support.",
        "Reasons support the claim.",
        "Answers the other side.",
    )
    criteria = [
        Criterion("Ideas", Scale(1, 4), 2, levels),
        Criterion("Organisation", Scale(1, 4)),
        Criterion("Language", Scale(1, 4)),
    ]
    assignment.rubric.edit([(None, criterion) for criterion in criteria])
    RubricDialog(window, project).open()
    shoot(window, "rubric")
    for key in assignment.grading.order()[:GRADED]:
        for criterion in range(len(criteria)):
            assignment.grading.grade(key, Scale(1, 4).snap(0.4 + 0.6 * labels[assignment.essays[key].id]), criterion)
    window.choose_appearance("dark")
    workspace.go(Step.GRADE)
    grade.tabs.setCurrentWidget(grade.examples)
    shoot(window, "rubric-grading")


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    # The private home would hide the installed encoder.
    os.environ["AES_DESK_MODELS"] = str(models_folder())
    with tempfile.TemporaryDirectory() as home:
        os.environ["AES_DESK_HOME"] = home
        app = QApplication([])
        window = MainWindow()
        window.choose_appearance("light")
        window.resize(1280, 720)
        window.show()
        try:
            tour(window)
        finally:
            window.close()
            app.quit()


if __name__ == "__main__":
    main()
