import shutil
import threading
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from aes_desk.assignment.assignment import Assignment
from aes_desk.storage import database, file
from aes_desk.storage.backups import backups_of, delete_backups, list_backups, worth_keeping
from aes_desk.storage.database import DamagedProject, read_state
from aes_desk.storage.file import restore_file
from aes_desk.support.folders import version_1_folders
from aes_desk.values.essays import Task


def test_a_backup_is_made_on_closing_but_only_after_a_change(path):
    Assignment.open(path).close()
    [backup] = list_backups(path)
    assert (backup.essays, backup.grades) == (60, 1)
    assert read_state(backup.path) == read_state(path)


def test_backups_are_made_during_work_and_thinned(path, monkeypatch):
    monkeypatch.setattr(file, "_SECONDS_BETWEEN_BACKUPS", -1)
    with Assignment.open(path) as assignment:
        for key in list(assignment.essays.all())[1:10]:
            assignment.grading.grade(key, 3)
            assignment.file.finish_backup()
        assert [backup.grades for backup in backups_of(assignment.id)][:6] == [10, 9, 8, 7, 6, 5]
        assert len(backups_of(assignment.id)) <= 7  # One more if midnight passed.
        delete_backups(assignment.id)
        assert backups_of(assignment.id) == []


def test_grading_goes_on_during_a_backup_and_closing_backs_up_the_rest(path, monkeypatch):
    gate, check = threading.Event(), database.check_whole
    with Assignment.open(path) as assignment:
        monkeypatch.setattr(file, "_SECONDS_BETWEEN_BACKUPS", -1)
        monkeypatch.setattr(database, "check_whole", lambda *given: gate.wait(20) and check(*given))
        for key in list(assignment.essays.all())[1:4]:
            assignment.grading.grade(key, 3)
        assert [backup.grades for backup in backups_of(assignment.id)] == [1]
        gate.set()
    assert list_backups(path)[0].grades == 4 and not assignment.file.backup_problem


def test_thinning_keeps_hours_then_days_then_months():
    now = datetime(2030, 12, 20, 18)
    kept = worth_keeping([now - timedelta(hours=hours) for hours in range(24 * 400)])
    assert len(kept) == 6 + 6 + 5
    assert {now, datetime(2030, 12, 14, 23), datetime(2030, 7, 31, 23)} <= kept


def test_restoring_can_be_undone_and_backs_up_what_it_replaces(path):
    with Assignment.open(path) as assignment:
        keys, original = list(assignment.essays.all()), assignment.state
        assignment.essays.delete(keys[:5])
        assignment.restore(backups_of(assignment.id)[0])
        assert read_state(path) == original and list(assignment.essays.all()) == keys
        assert backups_of(assignment.id)[0].essays == 55
        assignment.undo()
        assert len(assignment.essays.all()) == 55


def test_a_damaged_project_is_restored_and_kept_aside(path):
    wreck = path.read_bytes()[:9000]
    path.write_bytes(wreck)
    with pytest.raises(DamagedProject):
        Assignment.open(path)
    restore_file(path, *list_backups(path))
    with Assignment.open(path) as assignment:
        assert assignment.grading.count() == 1
    assert [aside.read_bytes() for aside in path.parent.glob("*damaged*")] == [wreck]


def test_a_backup_that_fails_is_reported_and_stops_nothing(tmp_path, private_home):
    (private_home / "backups").write_text("a file where the folder should be")
    with Assignment.create(tmp_path / "Class") as assignment:
        assignment.change_setup(task=Task("Write."))
    assert "No backup could be made" in assignment.file.backup_problem
    assert read_state(assignment.path).setup.task.text == "Write."


def test_backups_and_the_cache_follow_a_project_that_moves(path):
    with Assignment.open(path) as assignment:
        backups, cache = backups_of(assignment.id), assignment.cache_folder
    (path.parent / "Term 2").mkdir()
    moved = path.rename(path.parent / "Term 2" / "Renamed.aesdesk")
    assert list_backups(moved) == backups != []
    with Assignment.open(moved) as assignment:
        assert (backups_of(assignment.id), assignment.cache_folder) == (backups, cache)
    moved.write_bytes(b"")
    assert list_backups(moved) == backups
    with Assignment.create(path) as newcomer:
        assert backups_of(newcomer.id) == []


def test_a_copy_does_not_thin_the_backups_of_its_original(path):
    with Assignment.open(shutil.copy(path, path.with_name("Year 10.aesdesk"))) as copy:
        copy.essays.delete(list(copy.essays.all())[:5])
    assert [backup.essays for backup in list_backups(path)] == [60]
    assert [backup.essays for backup in list_backups(copy.path)] == [55, 60]


def test_backups_filed_by_path_are_adopted_and_restored(tmp_path):
    released = Path(__file__).parents[1] / "project" / "version-1.aesdesk"
    path = shutil.copy(released, tmp_path / "Old.aesdesk")
    old_backups, old_cache = version_1_folders(path)
    for folder in (old_backups, old_cache):
        folder.mkdir(parents=True)
        shutil.copy(released, folder / "2026-01-05 10.00.00.000000.aesdesk")
    assert len(list_backups(path)) == 1
    with Assignment.open(path) as assignment:
        oldest = backups_of(assignment.id)[-1]
    assert oldest.path.name.startswith("2026-01-05") and not old_backups.exists() and not old_cache.exists()
    path.write_bytes(b"")
    restore_file(path, oldest)
    with Assignment.open(path) as restored:
        assert restored.id == assignment.id and restored.state == assignment.state


def test_a_backup_brings_back_an_essay_with_its_history(path):
    with Assignment.open(path) as assignment:
        key = next(iter(assignment.essays.all()))
        history = assignment.history.rows(key)
        assignment.essays.delete([key])
    with Assignment.open(path) as assignment:
        assignment.restore(backups_of(assignment.id)[-1])
        assert assignment.history.rows(key) == history != []
