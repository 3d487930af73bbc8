import os

import pytest
from PySide6.QtWidgets import QLabel

from aes_desk.storage.database import read_state
from aes_desk.ui.shell.file_watch import RECOVERED_TITLE, UNSAVED_TITLE
from tests.assignment.helpers import batch, essays

COMMENT = " ".join(["Well argued."] * 700)


def set_room(teacher, pages):
    teacher.assignment.file._link.connection.execute(f"PRAGMA max_page_count = {pages}")


def status(teacher):
    return teacher.window.statusBar().findChild(QLabel).text()


@pytest.fixture
def small(teacher):
    teacher.open_class(batch(essays(4), {"s0": 2}), source=False)
    return teacher


@pytest.fixture
def full(small):
    """A comment has been typed that the disk has no room for."""
    set_room(small, 1)
    small.press("C")
    small.window.focusWidget().setPlainText(COMMENT)
    small.project.save_wanted.emit()
    assert UNSAVED_TITLE in small.sees() and "the disk is full" in small.sees()
    small.click("OK")
    return small


def test_a_grade_given_after_the_file_was_cut_short_is_in_the_copy(small):
    os.truncate(small.path, 5000)
    small.type("5")
    assert RECOVERED_TITLE in small.sees() and str(small.assignment.path) in small.sees()
    assert [grade.value for grade in read_state(small.assignment.path).grades.values()] == [2, 5]
    assert "recovered" in small.window.windowTitle() and small.window.preferences.recent[0] == small.assignment.path


def test_the_window_tells_of_a_lost_file_before_it_closes(small):
    os.truncate(small.path, 0)
    small.window.close()
    assert small.window.isVisible() and RECOVERED_TITLE in small.sees()
    assignment = small.assignment
    small.click("OK")
    assert not small.window.isVisible() and read_state(assignment.path) == assignment.state


def test_a_comment_on_a_full_disk_is_saved_once_there_is_room(full):
    assert "Not saved yet" in status(full)
    full.window.file_watch.check()
    assert full.dialog is None
    set_room(full, 100_000)
    full.window.file_watch.check()
    assert "Saved on this computer" in status(full) and list(read_state(full.path).comments.values()) == [COMMENT]


def test_a_project_with_an_unsaved_comment_does_not_close_until_it_has_a_home(full, tmp_path):
    full.menu("Close project")
    full.click("Keep open")
    assert full.window.workspace
    full.menu("Close project")
    elsewhere = full.will_choose(tmp_path / "Stick.aesdesk")
    full.click("Save on another drive")
    assert full.window.workspace is None and list(read_state(elsewhere).comments.values()) == [COMMENT]


def test_the_teacher_may_close_without_it(full):
    full.menu("Close project")
    full.click("Close without it")
    assert full.window.workspace is None
