import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QPushButton

from aes_desk.storage.database import read_state
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from tests.assignment.helpers import concern
from tests.library.school import School
from tests.ui.teacher import cells, click_row


@pytest.fixture
def school(teacher):
    school = School(teacher.folder / "English")
    school.enrol()
    school.set("Essay 1")
    return school


def look_again(teacher):
    teacher.window.close_project()
    teacher.settle()
    return teacher.window.home.page


@pytest.mark.parametrize("scale", ["0-20", "1-6"])
def test_the_inherited_scale_outlasts_the_import_and_is_not_asked_about(teacher, school, scale):
    rubric = (Criterion("Argument", Scale.parse(scale)),)
    with school.open("Essay 1") as first:
        first.rubric.edit([(0, rubric[0])])
    look_again(teacher)
    teacher.click("New assignment")
    teacher.settle()
    teacher.press("Return")
    teacher.wait(lambda: teacher.window.workspace)
    teacher.step.import_essays(
        "Name\tEssay\nMei Tanaka\tSchool should start later, because we are all too tired to learn.\n"
    )
    teacher.wait(teacher.dialog.import_button.isEnabled)
    teacher.press("Return")
    assert (teacher.assignment.rubric.criteria, len(teacher.assignment.essays.all())) == (rubric, 1)


def test_a_missing_assignment_is_found_with_a_click(teacher, school):
    (far := teacher.folder / "a" / "b" / "c").mkdir(parents=True)
    moved = school.path("Essay 1").rename(far / "Essay 1.aesdesk")
    look_again(teacher)
    assert "Missing" in teacher.sees()
    teacher.will_choose(moved)
    teacher.click("Essay 1")
    teacher.settle()
    assert "Missing" not in teacher.sees() and "6 essays" in teacher.sees()


def test_a_student_is_moved_to_a_section_that_begins_like_another(teacher, school):
    students = look_again(teacher).students
    click_row(students.table, 0)
    teacher.click("Move…")
    teacher.type("Period 1\n")
    teacher.settle()
    assert (cells(students.table, 0)[0], cells(students.table, 1)[0]) == ("Ana Quillfeather", "Period 1")


def test_the_recent_projects_of_a_version_without_a_library_join_it(teacher):
    old = Path(shutil.copy(Path(__file__).parents[2] / "project" / "version-1.aesdesk", teacher.path))
    grades = read_state(old).grades
    teacher.window.preferences.add_recent(old)
    teacher.relaunch()
    assert teacher.assignment.state.grades == grades


def test_the_sample_stays_out_of_the_teachers_own_library(teacher):
    teacher.open_sample()
    page = look_again(teacher)
    assert "model-written" in teacher.sees() and len(cells(page.students.table, 0)) == 30
    teacher.click("Leave the sample")
    assert teacher.window.home.start_page.isVisible()


def test_an_unread_concern_is_in_sight_even_once_its_year_is_archived(teacher, school):
    with school.open("Essay 1") as first:
        first.concerns.add([concern(first, next(iter(first.essays.all())))])
    look_again(teacher)
    assert "1 unread concern" in teacher.sees()
    school.library.archive("2026")
    look_again(teacher)
    assert "not read in “Essay 1”" in teacher.sees()
    teacher.click("Read them")
    assert teacher.assignment.title == "Essay 1"


def test_a_restored_library_is_reported_until_the_teacher_has_seen_it(teacher, school):
    (school.library.folder / "library.sqlite").write_bytes(b"cut short")
    for _ in range(2):
        page = look_again(teacher)
        assert "was damaged" in teacher.sees() and len(cells(page.students.table, 0)) == 6
    teacher.click("OK")
    teacher.settle()
    assert "was damaged" not in teacher.sees()


def test_opening_a_conflict_copy_says_what_it_is(teacher, school):
    teacher.window.open_project(shutil.copy(school.path("Essay 1"), school.path("Essay 1-LAPTOP")))
    assert "A copy of “Essay 1”" in teacher.sees()
    teacher.press("Return")
    page = look_again(teacher)
    assert page.summary.text().startswith("1 assignment") and set(cells(page.students.table, 2)) == {"1 of 1"}


def test_a_window_catches_up_with_another_when_it_comes_to_the_front(teacher, school):
    students = look_again(teacher).students
    school.enrol([("Uma Rao", "7401", "Year 11")])
    QApplication.sendEvent(teacher.window, QEvent(QEvent.Type.WindowActivate))
    teacher.settle()
    assert "Uma Rao" in cells(students.table, 0)


def test_a_namesake_in_another_class_becomes_a_student_of_their_own(teacher):
    school = School(teacher.folder / "English")
    school.set("Year 9", [(name, "") for name in ("Mei Tanaka", "Pia Lund", "Gus Moreau")])
    school.set("Year 11", [(name, "") for name in ("Mei Tanaka", "Uma Rao", "Kit Lowe")])
    teacher.window.home.shared.refresh()
    students = look_again(teacher).students
    teacher.click("Say whose")
    matches = teacher.dialog.matches
    assert cells(matches.view, 2)[0] == "Year 9"
    matches._answer(None)
    teacher.click("Save")
    teacher.settle()
    assert {"Mei Tanaka (Year 9)", "Mei Tanaka (Year 11)"} < set(cells(students.table, 0))


def test_a_long_list_of_assignments_is_whole_and_in_order_however_often_it_is_read(teacher, school):
    titles = [f"Essay {number}" for number in range(1, 9)]
    for title in titles[1:]:
        school.set(title)
    page = look_again(teacher)
    for _ in range(2):
        teacher.window.home.shared.changed.emit()

    def listed():
        names = (each.accessibleName() for each in page.findChildren(QPushButton) if each.isVisible())
        return [name for name in names if name in titles]

    teacher.wait(lambda: len(listed()) >= len(titles))
    assert listed() == titles[::-1]
