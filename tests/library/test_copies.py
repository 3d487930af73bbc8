"""Two files of one assignment, as a sync service or the teacher leaves them."""

import os
import shutil

import pytest

from aes_desk.assignment.assignment import Assignment
from aes_desk.library.carrying import usual_inheritance
from aes_desk.library.library import Library
from aes_desk.values.essays import Essay
from tests.assignment.helpers import batch
from tests.library.school import EVERYONE, text_by
from tests.library.students.test_removal import holding, remove


def titles(assignments):
    return [each.entry.title for each in assignments]


def grade(school, title, count):
    with school.open(title) as assignment:
        for key in list(assignment.essays.all())[:count]:
            assignment.grading.grade(key, 6)


@pytest.mark.parametrize("one_by_one", [False, True])
def test_the_graded_file_counts_and_not_its_later_ungraded_copy(school, private_home, one_by_one):
    copy = shutil.copy(school.set("One", graded=0), school.path("Old"))
    grade(school, "One", 4)
    os.utime(copy, (4e9, 4e9))
    shutil.rmtree(private_home)
    for path in [copy, school.path("One")] if one_by_one else [school.folder]:
        school.library.add([path])
    assert titles(school.year.assignments) == ["One"]
    school.open("Old").close()
    assert titles(school.year.assignments) == ["One"]


@pytest.mark.parametrize("name", ["One (Sam's conflicted copy 2026-11-03)", "One-LAPTOP-4F2", "One 2", "Copy of One"])
def test_a_conflict_copy_is_not_a_second_assignment(school, name):
    shutil.copy(school.set("One", graded=2), school.path(name))
    school.open(name).close()
    year = school.year
    assert school.essays_of("Mei Tanaka") == ["One"] and usual_inheritance(year).sources == [school.path("One")]
    assert titles(year.copies) == [name] and "“One”" in year.copies[0].copy_note


def test_the_teacher_is_told_of_grades_that_only_the_copy_has(school):
    shutil.copy(school.set("One", graded=0), school.path("One (1)"))
    grade(school, "One (1)", 1)
    with school.open("One") as one:
        for key in list(one.essays.all())[1:]:
            one.grading.grade(key, 2)
    assert "1 grade" in school.year.copies[0].copy_note


def test_a_copy_from_before_the_essays_or_of_an_archived_year_is_known(school):
    shutil.copy(school.set("One", []), school.path("One (conflict)"))
    with school.open("One") as one:
        one.essays.add(batch([Essay(id, name, text_by(name, "One")) for name, id in EVERYONE]))
    school.open("One (conflict)").close()
    assert titles(school.year.assignments) == ["One"]
    school.library.archive("2026")
    school.open(shutil.copy(school.path("One"), school.path("One (2)")).stem).close()
    assert not school.year.assignments and len(Library().year("2026").entries) == 3


def test_a_copy_that_is_given_other_essays_is_an_assignment_of_its_own(school):
    shutil.copy(school.set("One"), school.path("One again"))
    with school.open("One again") as other:
        other.essays.delete(list(other.essays.all()))
        other.essays.add(batch([Essay(id, name, text_by(name, "Two")) for name, id in EVERYONE]))
    assert school.essays_of("Mei Tanaka") == ["One", "One again"]


def test_two_copies_of_a_version_1_project_are_one_assignment(school, version_1):
    shutil.copy(version_1, school.path("version-1 (1)"))
    assert len(school.library.add([school.folder]).added) == 1


def test_a_student_is_removed_from_a_listed_copy_too(school, private_home):
    shutil.copy(school.set("One"), school.path("One (1)"))
    school.open("One (1)").close()
    assert not remove(school).left and not holding(school.folder, private_home)


def test_a_copy_gets_its_own_backups_on_a_drive_without_file_ids(school, no_file_ids):
    copy = shutil.copy(school.set("One"), school.path("Two"))
    with Assignment.open(school.path("One")) as one, Assignment.open(copy) as two:
        assert one.id != two.id
