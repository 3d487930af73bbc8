"""Two windows, each acting on the year as it last saw it, and commands beside them."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from aes_desk.library import files
from aes_desk.library.students import changing
from aes_desk.library.updating import mark_finished
from aes_desk.storage.database import connect, read_state
from aes_desk.support.errors import InputError
from tests.library.school import ROSTER
from tests.library.students.test_removal import ANA, holding, remove


def roster(school, year=""):
    return {each.name: each.section for each in school.library.year(year).students}


def test_a_rename_keeps_what_another_window_imported_and_moved(school):
    school.enrol(ROSTER[:3])
    seen, ana = school.year, school.student(ANA)
    school.enrol(ROSTER[3:])
    changing.move(school.library, school.year, {ana.id}, "Period 10")
    changing.rename(school.library, seen, ana, "Ana Reed")
    assert roster(school) == {"Ana Reed": "Period 10"} | {name: section for name, _, section in ROSTER[1:]}


@pytest.mark.parametrize("has_roster", [True, False])
def test_another_window_does_not_bring_back_a_removed_student(school, private_home, has_roster):
    if has_roster:
        school.enrol()
    school.set("One")
    seen, ana, mei = school.year, school.student(ANA), school.student("Mei Tanaka")
    remove(school)
    changing.move(school.library, seen, {mei.id}, "Period 3")
    assert ANA not in roster(school) and roster(school)["Mei Tanaka"] == "Period 3"
    with pytest.raises(InputError, match="another window"):
        changing.move(school.library, seen, {ana.id}, "Period 3")
    mark_finished(school.library, seen.assignments[0])
    assert not holding(school.folder, private_home) and read_state(school.path("One")).finished


def test_a_window_that_shows_last_year_leaves_the_new_roster_alone(school):
    school.enrol(ROSTER[:3])
    seen, ana = school.year, school.student(ANA)
    school.library.archive("2026")
    school.enrol(ROSTER[3:])
    with pytest.raises(InputError, match="another window"):
        changing.rename(school.library, seen, ana, "Ana Reed")
    assert [*roster(school, "2026"), *roster(school)] == [name for name, *_ in ROSTER]


def test_two_windows_import_a_section_each_but_not_the_same_one_twice(school):
    seen, first, again = school.year, school.change_for(ROSTER[:3]), school.change_for(ROSTER[3:])
    school.enrol(ROSTER[3:])
    changing.store(school.library, seen, first.students)
    with pytest.raises(InputError, match="another window"):
        changing.store(school.library, seen, again.students)
    assert sorted(each.name for each in school.year.students) == sorted(name for name, *_ in ROSTER)


def test_a_year_cannot_be_brought_back_twice(school):
    school.enrol()
    school.library.archive("2026")
    school.library.bring_back("2026")
    with pytest.raises(InputError, match="No year is archived"):
        school.library.bring_back("2026")


def test_changes_made_at_once_are_all_kept(school):
    school.enrol()
    seen = school.year
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda each: changing.move(school.library, seen, {each.id}, each.name), seen.students))
    assert roster(school) == {name: name for name, *_ in ROSTER}


def test_reading_an_assignment_keeps_the_lock_of_whoever_is_writing_it(school):
    path = school.set("One")
    intruder = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"
    writer = connect(path)
    writer.execute("BEGIN IMMEDIATE")
    files.read_assignment(path)
    said = subprocess.run([sys.executable, "-c", intruder, path], capture_output=True, text=True, check=False).stderr
    writer.close()
    assert "database is locked" in said
