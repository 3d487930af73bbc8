from aes_desk.values.essays import Essay
from tests.assignment.helpers import batch
from tests.ui.teacher import cells


def test_a_placeholder_shows_its_cause_and_can_be_overruled(teacher):
    teacher.open_class(batch([Essay("1", "Ann Lee", "See attached.")]), source=False)
    assert "It only says that the essay is somewhere else." in teacher.sees()
    teacher.click("It is an essay")
    assert "Not an essay" not in teacher.sees()
    assert not teacher.assignment.essays.not_essays()
    teacher.press("Ctrl+Z")
    assert "Not an essay" in teacher.sees()


def test_an_essay_says_what_of_its_file_was_not_read(teacher):
    essay = Essay("1", "Ann Lee", "Walls keep the river out.", notice="Page 2 is a picture.")
    teacher.open_class(batch([essay]), source=False)
    assert "Page 2 is a picture." in teacher.sees()
    assert not teacher.step.pane.not_essay_banner.button.isVisible()


def test_nothing_is_said_of_the_language_of_what_is_no_essay(teacher):
    teacher.open_class(batch([Essay("1", "Ann Lee", "See attached.")]), source=False)
    teacher.wait_for_marks()
    assert teacher.step.pane.essay.bar.first.text() == "There is no essay here to mark."
    teacher.go("Feedback")
    assert cells(teacher.step.comments.view, 1) == ["Not an essay"]
