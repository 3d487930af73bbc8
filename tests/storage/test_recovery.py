"""What sync folders do to a project that is open."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from aes_desk.assignment.assignment import Assignment
from aes_desk.storage.backups import backups_of
from aes_desk.storage.database import read_project, read_state
from aes_desk.storage.state import Place
from aes_desk.support.errors import ProjectError
from aes_desk.support.folders import recovery_folder

posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file be deleted or replaced")


def regrade_elsewhere(path, older):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("UPDATE grades SET value = 6")


def swap(path, content):
    path.with_name("download").write_bytes(content)
    path.with_name("download").replace(path)


MISHAPS = [
    pytest.param(lambda path, older: path.unlink(), "deleted", marks=posix_only),
    pytest.param(lambda path, older: path.rename(path.with_name("Moved.aesdesk")), "moved", marks=posix_only),
    pytest.param(swap, "replaced", marks=posix_only),
    (lambda path, older: path.write_bytes(older), "replaced"),
    (lambda path, older: os.truncate(path, 0), "cut short"),
    (lambda path, older: os.truncate(path, 9000), "cut short"),
    (regrade_elsewhere, "changed from somewhere else"),
]


def content(path):
    return path.read_bytes() if path.exists() else None


@pytest.mark.parametrize(("mishap", "word"), MISHAPS)
@pytest.mark.parametrize("grades_on", [True, False])
def test_the_work_goes_on_in_a_whole_copy(path, mishap, word, grades_on):
    older = path.read_bytes()
    with Assignment.open(path) as assignment:
        first, second = list(assignment.essays.all())[1:3]
        assignment.grading.grade(first, 2)
        assignment.grading.grade(first, 3)
        mishap(path, older)
        left = content(path)
        assignment.file.save_place(Place("grade", second))
        if grades_on:
            assignment.grading.grade(second, 5)
    assert content(path) == left
    assert assignment.path.parent == path.parent and assignment.path.name.startswith("Year 9 (recovered ")
    message = assignment.file.take_recovery()
    assert word in message and str(assignment.path) in message and not assignment.file.take_recovery()
    with Assignment.open(assignment.path) as copy:
        assert copy.state == assignment.state and copy.grading.count() == 2 + grades_on
        assert [event.grade for event in copy.history.rows(first)] == ["2", "3"]
        assert copy.id == assignment.id and copy.place.essay == second and backups_of(copy.id)


@posix_only
def test_a_file_replaced_by_its_own_twin_is_still_the_project(path):
    with Assignment.open(path) as assignment:
        swap(path, path.read_bytes())
        assignment.grading.grade(list(assignment.essays.all())[1], 5)
        assert assignment.path == path and not assignment.file.take_recovery()
        assert read_state(path) == assignment.state


def test_the_version_from_elsewhere_opens_as_a_project_of_its_own(path):
    with Assignment.open(path) as assignment:
        regrade_elsewhere(path, None)
        assignment.file.secure()
        with Assignment.open(path) as other:
            assert other.id != assignment.id == read_project(assignment.path).id


@posix_only
def test_a_second_mishap_gets_a_second_copy(path):
    with Assignment.open(path) as assignment:
        for _ in range(2):
            os.truncate(assignment.path, 100)
            assignment.file.secure()
        assert assignment.path.name.count("recovered") == 1 and len(list(path.parent.iterdir())) == 3
        assert read_state(assignment.path) == assignment.state


@posix_only
def test_without_its_drive_the_copy_goes_to_the_users_folder(path):
    with Assignment.open(path) as assignment:
        shutil.rmtree(path.parent)
        assignment.grading.grade(list(assignment.essays.all())[1], 5)
        assert assignment.path.parent == recovery_folder() and read_state(assignment.path) == assignment.state


@posix_only
def test_with_nowhere_to_write_no_grade_is_shown_as_saved(path):
    recovery_folder().write_text("a file where the folder should be")
    with Assignment.open(path) as assignment:
        shutil.rmtree(path.parent)
        with pytest.raises(ProjectError, match=r"deleted.*no copy could be saved"):
            assignment.grading.grade(list(assignment.essays.all())[1], 5)
        assignment.file.secure()
        assert assignment.file.unsaved and assignment.grading.count() == 1
        path.parent.mkdir()
        assignment.file.secure()
        assert not assignment.file.unsaved and read_state(assignment.path) == assignment.state
