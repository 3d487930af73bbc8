import pickle
import sqlite3
from contextlib import closing
from dataclasses import replace

from aes_desk.assignment.assignment import Assignment
from aes_desk.assignment.intake.comparing import Decision, Verdict
from aes_desk.assignment.intake.importing import project_essays
from aes_desk.storage.backups import backups_of, delete_backups
from aes_desk.storage.database import read_state
from aes_desk.storage.file import create_file
from aes_desk.storage.pictures import pictures_in, read_picture
from aes_desk.values.essays import Essay
from aes_desk.values.pages import Page, Picture
from tests.assignment.helpers import batch

FRONT, BACK, OTHER = (word * 20_000 for word in (b"front", b"back", b"other"))


def paper(id, *pictures):
    return Essay(id, f"Writer {id.upper()}", "", pages=tuple(Page(Picture.of(data)) for data in pictures))


def project(folder):
    """Opened afresh, so that its pages are in the file alone."""
    with Assignment.create(folder / "Paper") as assignment:
        assignment.essays.add(batch([paper("a", FRONT, BACK), paper("b", OTHER)]))
    return Assignment.open(assignment.path)


def pictures(state):
    return list(map(read_picture, pictures_in(state)))


def stored(path):
    with closing(sqlite3.connect(path)) as connection:
        return {data for (data,) in connection.execute("SELECT data FROM pictures")}


def test_a_state_does_not_hold_its_pictures_but_can_read_them_in_another_process(tmp_path):
    with project(tmp_path) as assignment:
        assignment.essays.add(batch([paper("c", FRONT + BACK)]))
        sent = pickle.dumps(assignment.state)
        assert len(sent) < 10_000
        assert pictures(pickle.loads(sent)) == [FRONT, BACK, OTHER, FRONT + BACK]
    assert not any(
        each.data for state in (assignment.state, read_state(assignment.path)) for each in pictures_in(state)
    )


def test_deleted_pages_leave_the_file_and_undo_brings_them_back(tmp_path):
    with project(tmp_path) as assignment:
        assignment.essays.delete([min(assignment.essays.all())])
        assert b"frontfront" not in assignment.path.read_bytes()
        assignment.undo()
        assert stored(assignment.path) == {FRONT, BACK, OTHER}
        assignment.redo()
        assert stored(assignment.path) == {OTHER}


def test_a_backup_brings_its_pages_back(tmp_path):
    with project(tmp_path) as assignment:
        assignment.essays.delete(list(assignment.essays.all()))
        assignment.restore(backups_of(assignment.id)[-1])
        delete_backups(assignment.id)
        assert pictures(assignment.state) == [FRONT, BACK, OTHER]


def test_the_copy_of_a_file_that_was_cut_short_while_open_has_every_page(tmp_path):
    with project(tmp_path) as assignment:
        assignment.essays.add(batch([paper("c", FRONT + BACK)]))
        with assignment.path.open("r+b") as file:
            file.truncate(5000)
        assignment.grading.grade(min(assignment.essays.all()), 4)
        assert "recovered" in assignment.path.name
        assert stored(assignment.path) == {FRONT, BACK, OTHER, FRONT + BACK}


def test_a_redraft_keeps_the_pages_of_the_first_draft(tmp_path):
    with project(tmp_path) as assignment:
        key = min(assignment.essays.all())
        typed = batch([Essay("a", "Writer A", "Typed up at last."), paper("b", OTHER)])
        assert list(assignment.essays.clashes(typed)) == [0]
        assignment.essays.add(typed, {0: Decision(Verdict.REVISE, key)})
        assert assignment.essays.add(batch([paper("a", FRONT, BACK)])).added == 0
    [draft] = read_state(assignment.path).drafts.values()
    assert [read_picture(page.picture) for page in draft.pages] == [FRONT, BACK]


def test_another_project_takes_only_the_pages_of_its_own_essays(tmp_path):
    with project(tmp_path) as assignment:
        key = max(assignment.essays.all())
        create_file(tmp_path / "One.aesdesk", replace(assignment.state, essays={key: assignment.essays[key]}))
    assert stored(tmp_path / "One.aesdesk") == {OTHER}
    with Assignment.create(tmp_path / "Again") as again:
        again.essays.add(project_essays(assignment.path))
        assert stored(again.path) == {FRONT, BACK, OTHER}


def test_a_file_of_scans_is_rewritten_when_it_is_closed_and_not_at_each_deletion(tmp_path):
    with project(tmp_path) as assignment:
        size = assignment.path.stat().st_size
        assignment.essays.delete([min(assignment.essays.all())])
        assert assignment.path.stat().st_size == size and b"Writer A" not in assignment.path.read_bytes()
    assert assignment.path.stat().st_size < size - len(FRONT) and stored(assignment.path) == {OTHER}
