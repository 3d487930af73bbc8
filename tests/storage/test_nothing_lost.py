import os
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from aes_desk.assignment.assignment import Assignment
from aes_desk.storage.database import DamagedProject, read_state
from aes_desk.support.crash_log import write_crash_log
from aes_desk.support.errors import ProjectError
from aes_desk.values.essays import Essay
from tests.assignment.helpers import batch, essays, snapshot


def execute(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(sql)


def assert_refused_and_untouched(path, message, error=ProjectError):
    before = path.read_bytes()
    for _ in range(2):  # The first refusal must let go of the lock.
        with pytest.raises(error, match=message):
            Assignment.open(path)
    assert path.read_bytes() == before


def test_a_project_opens_only_once_at_a_time(path):
    with Assignment.open(path):
        assert_refused_and_untouched(path.parent / ".." / path.parent.name / path.name, "already open")
    Assignment.open(path).close()


@pytest.mark.parametrize("kept", [50, 4096, 20_000, -4096, -10])
def test_a_truncated_file(path, kept):
    path.write_bytes(path.read_bytes()[:kept])
    assert_refused_and_untouched(path, "Year 9.aesdesk.*backup", DamagedProject)


@pytest.mark.parametrize("content", [b"", b"id,essay\n1,Some text\n" * 50])
def test_a_file_of_another_kind(path, content):
    path.write_bytes(content)
    assert_refused_and_untouched(path, "not an AES Desk project")


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("PRAGMA application_id = 7", "not an AES Desk project"),
        ("PRAGMA user_version = 99", "newer version"),
        ("UPDATE settings SET value = '{'", "damaged"),
        ("DROP TABLE skips", "damaged"),
    ],
)
def test_a_database_that_is_not_ours_to_read(path, sql, message):
    execute(path, sql)
    assert_refused_and_untouched(path, message)


def test_opening_makes_no_file_and_creating_replaces_none(path, tmp_path):
    with pytest.raises(ProjectError, match="There is no project"):
        Assignment.open(tmp_path / "Other.aesdesk")
    with pytest.raises(ProjectError, match="already exists"):
        Assignment.create(path)
    with pytest.raises(ProjectError, match="could not be created"):
        Assignment.create(tmp_path / "absent" / "New")
    assert list(tmp_path.iterdir()) == [path]


def test_a_read_only_file(path, monkeypatch):
    # Permissions do not stop the superuser, so SQLite is told to open the file as it would for anyone else.
    connect = sqlite3.connect
    monkeypatch.setattr(
        sqlite3, "connect", lambda at, **options: connect(f"{at.as_uri()}?mode=ro", uri=True, **options)
    )
    assert_refused_and_untouched(path, "read-only")


def test_a_full_disk_leaves_the_project_as_it_was_and_usable(path):
    with Assignment.open(path) as assignment:
        before = assignment.state
        assignment.file._link.connection.execute("PRAGMA max_page_count = 1")
        with pytest.raises(ProjectError, match="not saved: the disk is full"):
            assignment.essays.add(batch(essays(200), {"s1": 2}))
        assert assignment.state is before and assignment.undo_label is None and read_state(path) == before
        assignment.file._link.connection.execute("PRAGMA max_page_count = 100000")
        assert assignment.essays.add(batch(essays(200))).added == 140


def test_a_comment_typed_on_a_full_disk_waits_for_room(path):
    with Assignment.open(path) as assignment:
        key, comment = next(iter(assignment.essays.all())), " ".join(["Well argued."] * 700)
        assignment.file._link.connection.execute("PRAGMA max_page_count = 1")
        assignment.feedback.set_comment(key, comment)
        assert "the disk is full" in assignment.file.unsaved and assignment.state.comments[key] == comment
        with pytest.raises(ProjectError, match="the disk is full"):
            assignment.grading.grade(key, 1)
        assert assignment.state.comments[key] == comment and read_state(path).comments == {}
        assignment.file._link.connection.execute("PRAGMA max_page_count = 100000")
        assignment.file.secure()
        assert not assignment.file.unsaved and read_state(path) == assignment.state


def test_a_comment_that_never_found_room_goes_to_a_copy_on_closing(path):
    with Assignment.open(path) as assignment:
        assignment.file._link.connection.execute("PRAGMA max_page_count = 1")
        assignment.feedback.set_comment(next(iter(assignment.essays.all())), "Well argued. " * 700)
    assert assignment.path != path and read_state(assignment.path) == assignment.state


def test_a_broken_character_is_refused_and_blocks_nothing(path):
    with Assignment.open(path) as assignment:
        with pytest.raises(ProjectError, match="broken character"):
            assignment.feedback.set_comment(next(iter(assignment.essays.all())), "half an emoji \ud83d")
        assert not assignment.file.unsaved and assignment.state.comments == {}


def test_a_copy_of_an_open_project_holds_every_grade(path, tmp_path):
    with Assignment.open(path) as assignment:
        for key in list(assignment.essays.all())[:10]:
            assignment.grading.grade(key, 2)
        assert read_state(shutil.copy(path, tmp_path / "synced.aesdesk")) == assignment.state


def test_deleting_leaves_no_trace_of_the_student_in_the_file(tmp_path):
    chance = random.Random(3)
    rows = [Essay(f"id{n}~", f"name{n}~", f"text{n}~ " * chance.randint(5, 130)) for n in range(120)]
    with Assignment.create(tmp_path / "Class") as assignment:
        assignment.essays.add(batch(rows))
        assignment.sources.add(batch([Essay("a", "", "earlier~")], {"a": 1}))
        keys = list(assignment.essays.all())
        assignment.scores.keep(snapshot(assignment, dict.fromkeys(keys, 3)))
        for n in chance.sample(range(120), 60):
            assignment.grading.grade(keys[n], 2)
            assignment.feedback.set_comment(keys[n], f"comment{n}~ " * chance.randint(1, 60))
            assignment.feedback.highlight(keys[n], 0, 3, f"note{n}~")
        # So many deletions rearrange pages, which leaves copies that secure_delete alone would miss.
        for n in chance.sample(range(120), 100):
            assert f"text{n}~".encode() in assignment.path.read_bytes()
            assignment.essays.delete([keys[n]])
            content = assignment.path.read_bytes()
            assert not [part for part in ("id", "name", "text", "comment", "note") if f"{part}{n}~".encode() in content]
            assert assignment.history.rows(keys[n]) == []
        assignment.sources.remove(1)
        assert b"earlier~" not in assignment.path.read_bytes() and list(tmp_path.iterdir()) == [assignment.path]
        assignment.undo()
        assignment.undo()
        assert assignment.essays[keys[n]].text == rows[n].text and read_state(assignment.path) == assignment.state


def test_the_crash_log_has_the_code_and_none_of_the_data(tmp_path):
    try:
        try:
            (tmp_path / "Student 01.docx").read_text()
        except OSError as error:
            raise ValueError("My summer holiday") from error
    except ValueError as error:
        log = write_crash_log(error).read_text()
    assert "ValueError" in log and "FileNotFoundError" in log and "in test_the_crash_log" in log
    assert "Student" not in log and "holiday" not in log and os.sep not in log
