"""How soon the window appears, and how long the main thread stalls while a teacher works.

    python benchmarks/window.py SOURCE.csv CLASS.csv [--essays 150] [--method desk]

Both files have `essay` and `score` columns. A class larger than its file repeats the file's essays.
A stall is the gap between two ticks of a 2 ms timer, so it includes time lost to other programs. The next two
columns leave those out: the most processor time used in one gap by the main thread, and by all the threads of
the window's process.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest

from aes_desk.assignment.assignment import Assignment
from aes_desk.exchange.importing.loading import load
from aes_desk.exchange.importing.preview import preview
from aes_desk.support.folders import models_folder
from aes_desk.ui.annotation.grade_keys import takes_one_key
from aes_desk.ui.common.open_project import Step
from aes_desk.ui.shell.app import start
from aes_desk.ui.shell.window import MainWindow
from aes_desk.values.essays import Essay, EssayBatch, GradeColumn

GRADES = 50
STARTS = 5
FIRST_WINDOW = "from aes_desk.ui.shell.app import start; app, window = start(None, False); app.processEvents()"
BARE_WINDOW = "from PySide6.QtWidgets import *; app = QApplication([]); w = QLabel('a'); w.show(); app.processEvents()"
Wait = Callable[[], bool]


def seconds_to_run(code: str) -> float:
    def once() -> float:
        started = time.perf_counter()
        subprocess.run([sys.executable, "-c", f"{code}; import os; os._exit(0)"], check=True)
        return time.perf_counter() - started

    return median(once() for _ in range(STARTS))


def make_project(path: Path, arguments: argparse.Namespace) -> dict[str, float]:
    """Returns the class's true grades by id."""
    source, given = (preview(load([file])).batch() for file in (arguments.source, arguments.target))
    column = given.columns[0]
    rows = {str(number): given.essays[number % len(given.essays)] for number in range(arguments.essays)}
    essays = tuple(Essay(id, f"Student {id}", essay.text) for id, essay in rows.items())
    with Assignment.create(path) as assignment:
        assignment.sources.add(source)
        assignment.essays.add(EssayBatch(essays, (GradeColumn(column.criterion, column.scale, {}),)))
        assignment.change_setup(method=arguments.method)
    return {id: column.grades[essay.id] for id, essay in rows.items()}


def clocks() -> tuple[float, ...]:
    return time.perf_counter(), time.thread_time(), time.process_time()


def after(seconds: float) -> Wait:
    end = time.perf_counter() + seconds
    return lambda: time.perf_counter() > end


def job(window: MainWindow, path: Path, grades: dict[str, float]) -> Iterator[str | Wait]:
    """Yields the name of each stage, and what to wait for before going on."""
    yield after(0.5)
    yield "opening the project"
    window.open_project(path)
    workspace, project = window.workspace, window.workspace.project
    scale = project.assignment.rubric.criteria[0].scale

    def idle() -> bool:
        return not project.jobs.busy()

    def give_grades(count: int) -> Iterator[Wait]:
        for _ in range(count):
            typed = scale.format(grades[project.assignment.essays[pane.key].id]) + (
                "" if takes_one_key(scale) else "\r"
            )
            QTest.keyClicks(pane.essay.view, typed)
            yield after(0.4)

    yield lambda: project.figures.updating
    yield "first visit to Grade"
    pane = workspace.go(Step.GRADE).pane
    yield after(0.5)
    yield "grading during the analysis"
    yield from give_grades(10)
    yield lambda: project.figures.live is not None
    yield "grading while the encoder reads"
    yield from give_grades(10)
    yield idle
    yield "grading with live figures"
    yield from give_grades(GRADES - 20)
    yield idle
    yield "scoring"
    score = workspace.go(Step.SCORE)
    yield after(0.3)
    score.score()
    yield idle
    yield after(0.5)
    yield "sorting the scores"
    score.results.table.sortByColumn(1, Qt.SortOrder.DescendingOrder)
    yield after(0.3)
    yield "reviewing"
    score.start_review()
    for _ in range(10):
        yield after(0.3)
        QTest.keyClick(score.review.pane.essay.view, Qt.Key.Key_Return)
    yield after(0.3)


def measure_stalls(path: Path, grades: dict[str, float]) -> dict[str, list[tuple[float, ...]]]:
    app, window = start(None, False)
    sys.excepthook = lambda *error: (sys.__excepthook__(*error), app.exit(1))
    window.resize(1280, 720)
    steps, gaps = job(window, path, grades), defaultdict(list)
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("source", type=Path)
    parser.add_argument("target", type=Path, metavar="class")
    parser.add_argument("--essays", type=int, default=150)
    parser.add_argument("--method", default="desk")
    arguments = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        # A new home would have no encoder.
        os.environ |= {"AES_DESK_MODELS": str(models_folder()), "AES_DESK_HOME": home}
        ours, bare = seconds_to_run(FIRST_WINDOW), seconds_to_run(BARE_WINDOW)
        print(f"First window: {ours:.2f} s, {ours / bare:.1f} times a bare Qt window's {bare:.2f} s")
        path = Path(home, "Benchmark.aesdesk")
        print(f"{'Longest, in ms':34}{'stall':>14}{'main thread':>14}{'all threads':>14}")
        for stage, gaps in measure_stalls(path, make_project(path, arguments)).items():
            print(f"{stage:34}" + "".join(f"{1000 * max(clock):14.0f}" for clock in zip(*gaps, strict=True)))


if __name__ == "__main__":
    main()
