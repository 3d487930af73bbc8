"""How soon the window appears, and how long the main thread stalls while a teacher works. Fails if that is too long.

The file has `essay` and `score` columns. The class is its first essays, and one of 5,000 words made of later ones.
A stall is the gap between two ticks of a 2 ms timer, so it includes time lost to other programs. The next column
leaves that out: the most processor time that the main thread used in one gap. The last is the stage's whole time.
"""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from statistics import median
from unittest.mock import patch

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from aes_desk.assignment.assignment import Assignment
from aes_desk.exchange.importing.loading import load
from aes_desk.exchange.importing.preview import preview
from aes_desk.support.folders import models_folder
from aes_desk.ui.annotation.grade_keys import takes_one_key
from aes_desk.ui.common.open_project import Step
from aes_desk.ui.shell.app import start
from aes_desk.ui.shell.window import MainWindow
from aes_desk.ui.widgets import dialogs
from aes_desk.values.essays import KeyPoint
from aes_desk.values.marks import MarkStatus
from aes_desk.values.rubric import Criterion

LONGEST_STALL = 0.05
GRADES, STARTS, LONG_ESSAY_WORDS = 10, 3, 5000
POINTS = ("It helps other people.", "It takes time from schoolwork.", "It teaches responsibility.")
FIRST_WINDOW = "from aes_desk.ui.shell.app import start; app, window = start(None, False); app.processEvents()"
BARE_WINDOW = "from PySide6.QtWidgets import *; app = QApplication([]); w = QLabel('a'); w.show(); app.processEvents()"
Wait = Callable[[], object]


def seconds_to_run(code: str) -> float:
    def once() -> float:
        started = time.perf_counter()
        subprocess.run([sys.executable, "-c", f"{code}; import os; os._exit(0)"], check=True)
        return time.perf_counter() - started

    return median(once() for _ in range(STARTS))


def make_class(folder: Path, arguments: argparse.Namespace) -> dict[str, float]:
    """An empty project and a file to import into it. Returns the true grades by id."""
    given = preview(load([arguments.file])).batch()
    [column], essays = given.columns[:1], given.essays[: arguments.essays]
    texts, later = [essay.text for essay in essays], iter(given.essays[arguments.essays :])
    while len(texts[0].split()) < LONG_ESSAY_WORDS:
        texts[0] += f"\n\n{next(later).text}"
    with (folder / "class.csv").open("w", encoding="utf-8", newline="") as file:
        rows = ((number, f"Student {number}", text) for number, text in enumerate(texts))
        csv.writer(file).writerows([("id", "name", "essay"), *rows])
    with Assignment.create(folder / "Class.aesdesk") as assignment:
        assignment.rubric.edit([(None, Criterion(column.criterion, column.scale))])
    return {str(number): column.grades[essay.id] for number, essay in enumerate(essays)}


def clocks() -> tuple[float, float]:
    return time.perf_counter(), time.thread_time()


def after(seconds: float) -> Wait:
    end = time.perf_counter() + seconds
    return lambda: time.perf_counter() > end


def job(window: MainWindow, folder: Path, grades: dict[str, float]) -> Iterator[str | Wait]:
    """Yields the name of each stage, and what to wait for before going on."""

    def idle() -> Iterator[Wait]:
        yield after(0.3)
        yield lambda: not (project.jobs.busy() or project.files.busy())
        yield after(0.3)

    def give_grades() -> Iterator[Wait]:
        for _ in range(GRADES):
            scale = project.assignment.rubric.criteria[0].scale
            typed = scale.format(grades[project.assignment.essays[step.pane.key].id])
            QTest.keyClicks(step.pane.essay.view, typed if takes_one_key(scale) else f"{typed}\r")
            yield after(0.4)

    window.open_project(folder / "Class.aesdesk")
    workspace, project = window.workspace, window.workspace.project
    yield after(1)
    yield "previewing an import"
    workspace.essays().import_essays([folder / "class.csv"])
    dialog = QApplication.activeModalWidget()
    yield dialog.is_settled
    dialog.controls.confirm.setChecked(True)
    yield from idle()
    yield "saving the import"
    dialog.import_button.click()
    yield lambda: project.assignment.essays.all()
    yield after(0.5)
    yield "grading during the analysis"
    step = workspace.go(Step.GRADE)
    yield after(0.5)
    yield from give_grades()
    yield from idle()
    yield "grading with live figures"
    yield from give_grades()
    yield "marking the class"
    yield lambda: not project.marks.busy()
    yield "the long essay"
    step.show_essay(min(project.assignment.essays.all()))
    yield from idle()
    yield "scoring"
    step = workspace.go(Step.SCORE)
    yield from idle()
    step.score()
    yield from idle()
    step.results.table.sortByColumn(1, Qt.SortOrder.DescendingOrder)
    yield after(0.3)
    yield "reviewing"
    step.start_review()
    for _ in range(5):
        yield after(0.3)
        QTest.keyClick(step.review.pane.essay.view, Qt.Key.Key_Return)
    yield "adding key points"
    task = project.assignment.setup.task
    project.assignment.change_setup(task=replace(task, key_points=tuple(map(KeyPoint, POINTS))))
    yield from idle()
    yield lambda: not project.marks.busy()
    yield "drafting remarks"
    step = workspace.go(Step.FEEDBACK)
    yield from idle()
    step.comments.view.scrollToBottom()
    yield from idle()
    for concern in project.assignment.concerns.unread():
        project.assignment.concerns.decide(concern, MarkStatus.REJECTED)
        yield after(0.1)
    yield after(0.3)
    yield "approving all remarks"
    step.comments.view.selectAll()
    yield after(0.3)
    step.comments.approve_button.click()
    yield lambda: project.assignment.state.remarks
    yield from idle()
    yield "what to reteach"
    step.tabs.setCurrentWidget(step.reteach)
    yield from idle()
    yield "exporting"
    step = workspace.go(Step.EXPORT)
    yield from idle()
    with patch.object(dialogs, "ask_save_file", return_value=folder / "scores.csv"):
        step.csv_button.click()
    yield from idle()
    yield "closing the project"
    window.close_project()
    yield after(0.3)
    yield lambda: not window.home.shared.worker.busy()
    yield "opening the project"
    window.open_project(folder / "Class.aesdesk")
    yield lambda: window.workspace
    project = window.workspace.project
    yield lambda: project.figures.live


def measure_stalls(folder: Path, grades: dict[str, float]) -> dict[str, list[tuple[float, ...]]]:
    app, window = start(None, False)
    sys.excepthook = lambda *error: (sys.__excepthook__(*error), app.exit(1))
    window.resize(1280, 720)
    steps, gaps = job(window, folder, grades), defaultdict(list)
    stage, ready, last = "", after(0), clocks()

    def tick() -> None:
        nonlocal stage, ready, last
        now = clocks()
        gaps[stage].append(tuple(new - old for new, old in zip(now, last, strict=True)))
        last = now
        if ready():
            match next(steps, None):
                case None:
                    app.exit(0)
                case str(name):
                    stage = name
                case wait:
                    ready = wait

    timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    status = app.exec()
    window.close()
    if status:
        sys.exit(status)
    return {stage: times for stage, times in gaps.items() if stage}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--essays", type=int, default=300)
    arguments = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        # A new home would have no encoder.
        os.environ |= {"AES_DESK_MODELS": str(models_folder()), "AES_DESK_HOME": home}
        ours, bare = seconds_to_run(FIRST_WINDOW), seconds_to_run(BARE_WINDOW)
        print(f"First window: {ours:.2f} s, {ours / bare:.1f} times a bare Qt window's {bare:.2f} s")
        stages = measure_stalls(Path(home), make_class(Path(home), arguments))
    print(f"{'':30}{'stall, ms':>12}{'main thread':>12}{'seconds':>12}")
    for stage, gaps in stages.items():
        clock, thread = zip(*gaps, strict=True)
        print(f"{stage:30}{1000 * max(clock):12.0f}{1000 * max(thread):12.0f}{sum(clock):12.1f}")
    return int(max(clock for gaps in stages.values() for clock, _ in gaps) > LONGEST_STALL)


if __name__ == "__main__":
    sys.exit(main())
