"""The library's own file: its migration, its backups, and what becomes of it when damaged."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import astuple
from pathlib import Path

import pytest

from aes_desk.__main__ import main
from aes_desk.library.students.changing import rename
from aes_desk.support.errors import ProjectError
from tests.library.school import ROSTER
from tests.library.students.test_removal import holding, remove

RELEASED = Path(__file__).with_name("version-1.json").read_bytes()
"""Written by the last version that kept the library as JSON."""


def with_json(library, content):
    library.folder.mkdir(parents=True, exist_ok=True)
    (library.folder / "library.json").write_bytes(content)


def as_json(library):
    years = [
        {
            "name": year.name,
            "assignments": [(each.path.as_posix(), each.id, each.set_at.isoformat()) for each in year.entries],
            "students": list(map(astuple, year.students)),
        }
        for year in library.catalogue().values()
    ]
    return json.dumps({"format": 1, "years": years}).encode()


def kept(library):
    return [path.read_bytes() for path in library.folder.glob("*damaged*")]


def change(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(statement)


def test_the_released_library_migrates_whole_and_once(school):
    with_json(school.library, RELEASED)
    assert as_json(school.library) == RELEASED and not school.library.notices()
    assert [path.read_bytes() for path in school.library.folder.glob("*.json")] == [RELEASED]
    school.library.archive("2026–27")
    assert not school.year.students and len(school.library.year("2026–27").students) == 4


def test_a_json_library_without_its_last_byte_is_kept_reported_and_read(school, capsys):
    with_json(school.library, RELEASED[:-1])
    assert main(["library", "students", "--year", "2025–26"]) == 0
    assert "damaged" in capsys.readouterr().err and as_json(school.library) == RELEASED
    school.library.archive("2026–27")
    assert kept(school.library) == [RELEASED[:-1]] and "(damaged " in school.library.notices()[0]


@pytest.mark.parametrize("content", [b"", b"\0" * 900, b"[]", RELEASED[:200], RELEASED[:-200]])
def test_a_whole_json_library_that_is_put_back_mends_a_damaged_one(school, content):
    with_json(school.library, content)
    assert len(school.library.notices()) == 1 and kept(school.library) == [content]
    with_json(school.library, RELEASED)
    assert as_json(school.library) == RELEASED


MISHAPS = {
    "last byte": lambda path: path.write_bytes(path.read_bytes()[:-1]),
    "emptied": lambda path: path.write_bytes(b""),
    "overwritten": lambda path: path.write_bytes(b"x" * 9000),
    "inside a value": lambda path: change(path, "UPDATE students SET enrolment = '['"),
    "deleted": Path.unlink,
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_damaged_library_is_kept_and_restored_with_its_last_change(school, mishap):
    library, path = school.library, school.library.folder / "library.sqlite"
    school.enrol()
    library.archive("2025")
    school.enrol(ROSTER[:2])
    rename(library, school.year, school.student("Robert Hale"), "Bo Hale")
    before = library.catalogue()
    MISHAPS[mishap](path)
    wreck = [path.read_bytes()] if path.exists() else []
    assert library.catalogue() == before
    library.archive("2026")
    [notice] = library.notices()
    assert "backup" in notice and kept(library) == wreck
    library.dismiss_notices()
    assert not library.notices()


def test_a_damaged_backup_gives_way_to_the_one_before(school):
    school.enrol()
    before = school.library.catalogue()
    school.library.archive("2025")
    for path in (school.library.folder / "library.sqlite", max((school.library.folder / "backups").iterdir())):
        path.write_bytes(b"cut short")
    assert school.library.catalogue() == before


def test_with_no_backup_the_library_starts_from_the_projects(school):
    school.enrol()
    school.set("One")
    shutil.rmtree(school.library.folder / "backups")
    (school.library.folder / "library.sqlite").write_bytes(b"cut short")
    assert school.essays_of("Mei Tanaka") == ["One"] and kept(school.library) == [b"cut short"]
    assert "no backup" in school.library.notices()[0]


def test_a_newer_library_is_left_alone(school):
    school.set("One")
    change(path := school.library.folder / "library.sqlite", "PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(ProjectError, match="newer version"):
        school.library.add([school.folder])
    assert path.read_bytes() == before and not kept(school.library)


def test_a_backup_that_fails_is_reported_and_stops_nothing(school):
    school.library.folder.mkdir()
    (school.library.folder / "backups").write_text("a file where the folder should be")
    school.enrol()
    assert len(school.year.students) == 6 and "No backup" in school.library.notices()[0]


def test_a_removed_student_is_in_no_copy_of_the_library(school, private_home):
    with_json(school.library, RELEASED)
    before = len(school.year.students)
    MISHAPS["last byte"](school.library.folder / "library.sqlite")
    remove(school)
    assert not holding(private_home)
    MISHAPS["emptied"](school.library.folder / "library.sqlite")
    assert len(school.year.students) == before - 1


def test_two_years_namesakes_stay_apart_when_the_whole_library_is_lost(school):
    for title, others in (("Old", ["Uma Rao", "Kit Lowe"]), ("New", ["Pia Lund", "Gus Moreau"])):
        school.enrol([(name, "", "Period 2") for name in ("Mei Tanaka", *others)])
        school.set(title, [(name, "") for name in ("Mei Tanaka", *others)])
        school.library.archive(title)
    shutil.rmtree(school.library.folder)
    assert len(school.year.students) == 6 and len(school.indexed("Old").questions) == 1
