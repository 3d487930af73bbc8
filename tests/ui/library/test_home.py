import shutil
from pathlib import Path

import pytest

from aes_desk.storage.database import read_state
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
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
    teacher.step.bring("Name\tEssay\nMei Tanaka\tSchool should start later, because we are all too tired to learn.\n")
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
