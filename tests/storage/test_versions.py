"""`version-1.aesdesk` is never made again: it stands for the files that users of the first release have."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from aes_desk.assignment.assignment import Assignment
from aes_desk.storage import schema
from aes_desk.storage.backups import list_backups
from aes_desk.storage.database import read_state
from aes_desk.storage.state import Place, Setup
from aes_desk.values.essays import Task
from aes_desk.values.marks import highlight
from aes_desk.values.results import Flag, FlagKind
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from aes_desk.values.score_sheet import CriterionScore

REBUILD_ESSAYS = """
CREATE TABLE wider (key INTEGER PRIMARY KEY, id, name, text, has_own_id, notice, confirmed, pages, extra DEFAULT 1);
INSERT INTO wider (key, id, name, text, has_own_id, notice, confirmed, pages) SELECT * FROM essays;
DROP TABLE essays;
ALTER TABLE wider RENAME TO essays
"""


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(Path(__file__).parents[1] / "project" / "version-1.aesdesk", tmp_path))


def layout(path):
    with closing(sqlite3.connect(path)) as connection:
        return schema.version(connection), connection.execute("SELECT sql FROM sqlite_master ORDER BY name").fetchall()


def test_a_version_1_project_opens_with_everything_in_it(old):
    with Assignment.open(old) as assignment:
        first, second, third, fourth = assignment.essays.all()
        assert assignment.rubric.criteria == (
            Criterion("Ideas", Scale(1, 5, 0.5), 2),
            Criterion("Style", Scale.parse("Low,High"), 1, ("Flat", "Vivid")),
        )
        assert assignment.setup == Setup(Task("Task", "Passage"), "boswe", Path("vectors.txt"))
        assert (assignment.essays[first].name, assignment.essays[first].text) == (
            "Student 01",
            "First 🙂 essay.\n\nשלום",
        )
        assert [event.grade for event in assignment.history.rows(first)] == ["2", "4.5", "High"]
        assert (assignment.feedback.comment(first), assignment.feedback.bank) == ("Well done.", ("Check spelling.",))
        assert assignment.feedback.highlights(first) == [highlight(6, 7, "Why?")]
        assert assignment.scores.row(second).marks == (
            CriterionScore(3, "model", 2, 4),
            CriterionScore(1, "model", 0, 1),
        )
        assert assignment.scores.row(second).flags == (Flag(FlagKind.NEAR_DUPLICATE, "Alike.", third),)
        assert (
            assignment.scores.row(second).reviewed
            and assignment.grading.is_skipped(third)
            and assignment.scores.out_of_date
        )
        assert assignment.spot_check.result().pairs == ((fourth, 2.5, 3),)
        [source] = assignment.sources.all().values()
        assert (source.task.text, source.task.passage, len(source.essays), len(source.grades)) == (
            "Old task",
            "Old passage",
            2,
            2,
        )
        assert [stored.criterion.scale for stored in source.criteria.values()] == [Scale(2, 12)]
        assert assignment.place == Place("grade", third, 1)


def test_an_old_file_ends_up_with_the_layout_of_a_new_one(old, tmp_path):
    Assignment.open(old).close()
    Assignment.create(tmp_path / "new").close()
    assert layout(old) == layout(tmp_path / "new.aesdesk")


def test_a_migration_backs_up_first_and_keeps_every_row(old, monkeypatch):
    contents, state = old.read_bytes(), read_state(old)
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, REBUILD_ESSAYS])
    assert read_state(old) == state and old.read_bytes() == contents
    with Assignment.open(old) as assignment:
        assert assignment.state == state and len(assignment.history.rows(min(state.essays))) == 3
    assert layout(old)[0] == schema.newest_version()
    assert layout(list_backups(old)[-1].path)[0] == 1


@pytest.mark.parametrize("script", ["DELETE FROM grades; not sql", "DELETE FROM essays"])
def test_a_migration_that_fails_changes_nothing(old, monkeypatch, script):
    contents = old.read_bytes()
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, script])
    with pytest.raises(sqlite3.Error):
        Assignment.open(old)
    assert old.read_bytes() == contents


def test_a_flag_of_version_1_loses_its_unkind_name(old):
    with closing(sqlite3.connect(old)) as connection, connection:
        stored = '[["word_salad", "Its words do not seem to form sentences.", null]]'
        connection.execute("UPDATE flags SET flags = ?", [stored])
    [flag] = {flag for flags in read_state(old).snapshot.flags.values() for flag in flags}
    assert flag.kind is FlagKind.WORD_ORDER and flag.reason.startswith("The machine is not used to")
