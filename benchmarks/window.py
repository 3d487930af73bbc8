"""How soon the window appears, and how long the main thread stalls while a teacher works. Fails if that is too long.

The file has `essay` and `score` columns. The class is its first essays, and one of 5,000 words made of later ones.
A stall is the gap between two ticks of a 2 ms timer, so it includes time lost to other programs. The next column
leaves that out: the most processor time that the main thread used in one gap. The last is the stage's whole time.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from PySide6.QtCore import Qt, QTimer

from aes_desk.support.folders import models_folder
from aes_desk.ui.common.open_project import Step
from aes_desk.ui.shell.app import start
from benchmarks.scenarios import essays, features
from benchmarks.scenarios.teacher import Stage, Teacher, Wait, after

LONGEST_STALL, STARTS = 0.05, 3
FIRST_WINDOW = "from aes_desk.ui.shell.app import start; app, window = start(None, False); app.processEvents()"
BARE_WINDOW = "from PySide6.QtWidgets import *; app = QApplication([]); w = QLabel('a'); w.show(); app.processEvents()"


def seconds_to_run(code: str) -> float:
    def once() -> float:
        started = time.perf_counter()
        subprocess.run([sys.executable, "-c", f"{code}; import os; os._exit(0)"], check=True)
        return time.perf_counter() - started

    return median(once() for _ in range(STARTS))


def clocks() -> tuple[float, float]:
    return time.perf_counter(), time.thread_time()


def chosen(arguments: argparse.Namespace) -> list[Callable[[Teacher], Stage]]:
    """Those whose names start with an underscore only prepare, and are not timed."""
    stages = [*essays.STAGES, *features.STAGES * arguments.features]
    stages += [*features.QUIZ * bool(arguments.answers), *features.LANGUAGE * bool(arguments.language)]
    names = [stage.__name__ for stage in stages]
    return stages[names.index(arguments.first or names[0]) : names.index(arguments.last or names[-1]) + 1]


def job(teacher: Teacher) -> Iterator[str | Wait]:
    """Yields the name of each stage, and what to wait for before going on."""
    for at, stage in enumerate(chosen(teacher.arguments)):
        saved = teacher.folder / "before" / stage.__name__
        if at == 0 and saved.is_dir() and not stage.__name__.startswith("_a_"):
            teacher.path = Path(shutil.copy(next(saved.iterdir()), teacher.folder))
            yield from teacher.open()
            yield from teacher.go(Step.GRADE)
            yield from teacher.idle()
            yield from teacher.marked()
        elif teacher.arguments.keep and teacher.path.exists():
            shutil.rmtree(saved, ignore_errors=True)
            saved.mkdir(parents=True)
            shutil.copy(teacher.path, saved)
        yield stage.__name__
        yield from stage(teacher)
        yield "_"


def measure_stalls(folder: Path, arguments: argparse.Namespace) -> dict[str, list[tuple[float, ...]]]:
    app, window = start(None, False)
    sys.excepthook = lambda *error: (sys.__excepthook__(*error), app.exit(1))
    window.resize(1280, 720)
    steps, gaps = job(Teacher(window, folder, arguments)), defaultdict(list)
    stage, ready, last = "_", after(0), clocks()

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
                    stage, last = name, clocks()
                case wait:
                    ready = wait

    timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    status = app.exec()
    window.close()
    if status:
        sys.exit(status)
    return {stage.replace("_", " "): times for stage, times in gaps.items() if not stage.startswith("_")}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--essays", type=int, default=300)
    parser.add_argument("--features", action="store_true", help="go on to quotations, redrafts, scans and the rest")
    parser.add_argument("--passage", type=Path, help="what the class read; otherwise one of its essays")
    parser.add_argument("--answers", type=Path, help="a quiz: `question`, `reference` and `essay` columns")
    parser.add_argument("--language", type=Path, help="essays and scores in another language")
    parser.add_argument("--keep", type=Path, help="a folder for the cache, and the project as each stage found it")
    parser.add_argument("--first", help="the stage to start at, such as the_long_essay, after a whole run with --keep")
    parser.add_argument("--last", help="the stage to end with")
    arguments = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as temporary:
        home = (arguments.keep or Path(temporary)).resolve()
        home.mkdir(exist_ok=True)
        # A new home would have no encoder.
        os.environ |= {"AES_DESK_MODELS": str(models_folder()), "AES_DESK_HOME": str(home)}
        if not arguments.first:
            ours, bare = seconds_to_run(FIRST_WINDOW), seconds_to_run(BARE_WINDOW)
            print(f"First window: {ours:.2f} s, {ours / bare:.1f} times a bare Qt window's {bare:.2f} s")
        stages = measure_stalls(home, arguments)
    print(f"{'':30}{'stall, ms':>12}{'main thread':>12}{'seconds':>12}")
    for stage, gaps in stages.items():
        clock, thread = zip(*gaps, strict=True)
        print(f"{stage:30}{1000 * max(clock):12.0f}{1000 * max(thread):12.0f}{sum(clock):12.1f}")
    return int(max(clock for gaps in stages.values() for clock, _ in gaps) > LONGEST_STALL)


if __name__ == "__main__":
    sys.exit(main())
