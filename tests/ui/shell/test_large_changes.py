"""Opening, closing and large changes happen on another thread. Nothing may be lost or raced."""

import threading

import pytest
from PySide6.QtWidgets import QApplication

from aes_desk.assignment.assignment import Assignment
from aes_desk.jobs.worker import Reply
from aes_desk.storage import tables
from aes_desk.storage.database import read_state
from aes_desk.storage.file import ProjectFile
from aes_desk.support.errors import ProjectError
from tests.assignment.helpers import batch, essays


class Gate:
    """Holds each call of a function until it is opened. The main thread must make none."""

    def __init__(self, monkeypatch, owner, name):
        self.reached, self._opened, real = threading.Event(), threading.Event(), getattr(owner, name)
        self.open = self._opened.set

        def held(*arguments):
            assert self._opened.is_set() or threading.current_thread() is not threading.main_thread()
            self.reached.set()
            assert self._opened.wait(60)
            return real(*arguments)

        monkeypatch.setattr(owner, name, held)


@pytest.fixture
def importing(teacher, monkeypatch):
    """Two essays are here, one of them graded, and two more are on their way to the disk."""
    teacher.open_class(batch(essays(2)), source=False)
    teacher.type("4")
    teacher.go("Essays")
    teacher.settle()
    step, project, gate = teacher.step, teacher.project, Gate(monkeypatch, tables, "save")
    step._add(batch(essays(4)), [], {})
    teacher.wait(gate.reached.is_set)
    yield project, gate
    gate.open()


def test_an_import_shows_only_once_it_is_on_disk_and_nothing_else_changes_meanwhile(teacher, importing):
    project, gate = importing
    assignment, replies, worked = project.assignment, [], threading.Event()
    project.files.run("other", lambda _: worked.set(), Reply(replies.append, replies.append))
    teacher.wait(worked.is_set)
    teacher.window.file_watch.check()
    with pytest.raises(ProjectError, match="still being saved"):
        assignment.grading.grade(min(assignment.essays.all()), 1)
    QApplication.activeModalWidget().close()
    QApplication.processEvents()
    assert QApplication.activeModalWidget() and len(assignment.essays.all()) == 2 and not replies
    gate.open()
    teacher.wait(lambda: replies)
    assert "Added 2 essays" in teacher.sees() and read_state(teacher.path) == assignment.state
    teacher.press("Ctrl+Z")
    assert (len(assignment.essays.all()), assignment.grading.count()) == (2, 1)
    teacher.press("Ctrl+Z")
    assert assignment.grading.count() == 0
    teacher.press("Ctrl+Y", "Ctrl+Y")
    assert (len(assignment.essays.all()), assignment.grading.count()) == (4, 1)
    assert read_state(teacher.path) == assignment.state


def test_quitting_waits_for_an_import(teacher, importing):
    importing[1].open()
    teacher.window.close()
    with Assignment.open(teacher.path) as again:
        assert (len(again.essays.all()), again.grading.count()) == (4, 1)


def test_an_import_that_fails_leaves_the_project_as_it_was_and_in_use(teacher, monkeypatch):
    def refuse(*_):
        raise ProjectError("The disk is full.")

    teacher.open_class(batch(essays(2)), source=False)
    teacher.go("Essays")
    with monkeypatch.context() as patch:
        patch.setattr(tables, "save", refuse)
        teacher.step._add(batch(essays(4)), [], {})
        assert "The disk is full." in teacher.sees()
    teacher.click("OK")
    teacher.go("Grade")
    teacher.type("4")
    assert (len((state := read_state(teacher.path)).essays), len(state.grades)) == (2, 1)


def test_a_cancelled_change_saves_nothing(teacher):
    def endless(own, progress):
        while True:
            progress("Drafting", 1, 2)

    teacher.open_class(batch(essays(2)), source=False)
    teacher.project.attempt_large("Approving", endless, pytest.fail)
    QApplication.activeModalWidget().reject()
    assert not teacher.dialog and not teacher.assignment.undo_label and not teacher.assignment.is_lent


def test_a_closing_project_is_kept_from_a_second_window_and_opens_again_whole(teacher, monkeypatch):
    teacher.open_class(batch(essays(2)), source=False)
    teacher.type("4cWell argued")
    gate = Gate(monkeypatch, ProjectFile, "close")
    teacher.window.close_project()
    teacher.wait(gate.reached.is_set)
    assert list(read_state(teacher.path).comments.values()) == ["Well argued"]
    with pytest.raises(ProjectError, match="already open"):
        Assignment.open(teacher.path)
    gate.open()
    teacher.window.open_project(teacher.path)
    teacher.window.open_project(teacher.path)
    assert teacher.assignment.grading.count() == 1 and not teacher.dialog and teacher.step.pane.isVisible()


def test_quitting_while_a_project_opens_frees_it(teacher, monkeypatch):
    Assignment.create(teacher.path).close()
    gate = Gate(monkeypatch, tables, "load")
    teacher.window.open_project(teacher.path)
    teacher.wait(gate.reached.is_set)
    assert teacher.window.workspace is None
    gate.open()
    teacher.window.close()
    with Assignment.open(teacher.path) as again:
        assert again.state.set_at


def test_a_grade_given_while_another_project_opens_is_kept(teacher, monkeypatch):
    teacher.open_class(batch(essays(2)), source=False)
    Assignment.create(other := teacher.folder / "Other.aesdesk").close()
    pane, gate = teacher.step.pane, Gate(monkeypatch, tables, "load")
    teacher.window.open_project(other)
    teacher.wait(gate.reached.is_set)
    pane.grade_bar.graded.emit(0, 5)
    gate.open()
    assert teacher.assignment.path == other and len(read_state(teacher.path).grades) == 1
