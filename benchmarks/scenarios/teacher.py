"""What the stages share: the class, and the things that a teacher does again and again.

A stage is a generator. It acts on the window, and yields what must be true before it goes on.
"""

import argparse
import csv
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from unittest.mock import patch

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from aes_desk.assignment.assignment import Assignment
from aes_desk.exchange.importing.loading import load
from aes_desk.exchange.importing.preview import preview
from aes_desk.ui.annotation.grade_keys import takes_one_key
from aes_desk.ui.common.open_project import OpenProject, Step
from aes_desk.ui.shell.window import MainWindow
from aes_desk.ui.widgets import dialogs
from aes_desk.values.rubric import Criterion

GRADES, LONG_ESSAY_WORDS = 10, 5000
Wait = Callable[[], object]
Stage = Iterator[Wait]


def after(seconds: float) -> Wait:
    end = time.perf_counter() + seconds
    return lambda: time.perf_counter() > end


def dialog() -> QWidget:
    return QApplication.activeModalWidget()


class Teacher:
    def __init__(self, window: MainWindow, folder: Path, arguments: argparse.Namespace) -> None:
        self.window, self.folder, self.arguments = window, folder, arguments
        self.path = folder / "Class.aesdesk"
        self.read_class(arguments.file)

    def read_class(self, file: Path) -> None:
        """The first essay is made long, and the third takes a passage from the second."""
        given = preview(load([file])).batch()
        [self.column], essays = given.columns[:1], given.essays[: self.arguments.essays]
        self.texts, later = [essay.text for essay in essays], iter(given.essays[self.arguments.essays :])
        while len(self.texts[0].split()) < LONG_ESSAY_WORDS:
            self.texts[0] += f"\n\n{next(later).text}"
        self.texts[2] += f"\n\n{self.texts[1][:600]}"
        self.grades = {str(number): self.column.grades[essay.id] for number, essay in enumerate(essays)}

    @property
    def project(self) -> OpenProject:
        return self.window.workspace.project

    @property
    def assignment(self) -> Assignment:
        return self.project.assignment

    def write(self, name: str, headers: Sequence[str], rows: Iterable[Sequence[str]]) -> Path:
        with (self.folder / name).open("w", encoding="utf-8", newline="") as file:
            numbered = ((number, f"Student {number}", *row) for number, row in enumerate(rows))
            csv.writer(file).writerows([("id", "name", *headers), *numbered])
        return self.folder / name

    def create(self, name: str) -> Stage:
        self.path = self.folder / f"{name}.aesdesk"
        self.path.unlink(missing_ok=True)
        with Assignment.create(self.path) as assignment:
            assignment.rubric.edit([(None, Criterion(self.column.criterion, self.column.scale))])
        yield from self.open()

    def open(self) -> Stage:
        self.window.open_project(self.path)
        yield lambda: self.window.workspace and self.assignment.path == self.path
        yield after(1)

    def go(self, step: Step) -> Stage:
        """By its button. Returns the step's screen."""
        workspace = self.window.workspace
        workspace.step_buttons[step].click()
        yield lambda: workspace.step is step
        yield after(0.05)
        return workspace.shown

    def idle(self) -> Stage:
        yield after(0.3)
        yield lambda: not (self.project.jobs.busy() or self.project.files.busy() or self.project.saving.busy())
        yield after(0.3)

    def marked(self) -> Stage:
        yield lambda: not self.project.marks.busy()

    def preview(self, file: Path) -> Stage:
        (yield from self.go(Step.ESSAYS)).import_essays([file])
        yield dialog().is_settled
        dialog().controls.confirm.setChecked(True)
        yield from self.idle()

    def give_grades(self, count: int = GRADES) -> Stage:
        step = yield from self.go(Step.GRADE)
        yield after(0.5)
        for _ in range(count):
            scale = self.assignment.rubric.criteria[0].scale
            typed = scale.format(self.grades[self.assignment.essays[step.pane.key].id])
            QTest.keyClicks(step.pane.essay.view, typed if takes_one_key(scale) else f"{typed}\r")
            yield after(0.4)

    def score(self) -> Stage:
        step = yield from self.go(Step.SCORE)
        yield from self.idle()
        step.score()
        yield from self.idle()
        if dialog():
            dialog().main_button.click()
            yield from self.idle()
        assert step.results.isVisible()
        return step

    def choose(self, path: Path, act: Callable[[], object]) -> Stage:
        """The system's file dialogs cannot be driven."""
        answers = {"ask_save_file": lambda *_, **__: path, "ask_open_file": lambda *_: path}
        with patch.multiple(dialogs, **answers, ask_open_files=lambda *_: [path]):
            act()
        yield from self.idle()
