from aes_desk.values.essays import Essay, EssayBatch
from aes_desk.values.results import Flag, FlagKind
from tests.assignment.helpers import snapshot
from tests.assignment.test_quiz import QUIZ, quiz_batch
from tests.ui.teacher import cells
from tests.ui.usability import screen_faults


def opened(teacher, batch):
    teacher.open_class(batch, source=False)
    teacher.wait(lambda: not teacher.project.files.busy())
    return teacher.step.answers


def test_a_quiz_is_graded_by_question_a_group_to_a_key(teacher):
    answers, grading = opened(teacher, quiz_batch()), teacher.assignment.grading
    assert "2 students gave no answer" in teacher.sees() and not list(screen_faults(teacher.window))
    teacher.press("0")
    while len(answers.group.keys) < 10:
        teacher.press("Right")
    first, second, *rest = answers.group.keys
    teacher.press("Down", "X", "1")
    assert [grading.grades(key)[0] for key in (first, second, *rest)] == [1, None, *[1] * len(rest)]
    assert answers.group.keys == (second,)
    teacher.press("PgDown", "Ctrl+Z")
    assert (answers.criterion, grading.count(0), len(answers.group.keys)) == (0, 2, len(rest) + 1)
    while answers.criterion == 0:
        teacher.press("1")
    assert (grading.count(0), grading.count(1)) == (28, 0) and "iced water" in teacher.sees()


def test_review_opens_on_the_question_that_is_flagged(teacher):
    opened(teacher, quiz_batch())
    key, *_ = teacher.assignment.essays.all()
    flag = Flag(FlagKind.UNUSUAL, f"{teacher.assignment.rubric.criteria[1].name}: It is odd.")
    teacher.assignment.scores.keep(snapshot(teacher.assignment, {key: 1}, {key: (flag,)}))
    teacher.go("Score")
    teacher.step.start_review()
    assert teacher.step.review.pane.grade_bar.active == 1


def test_no_wording_is_graded_unseen(teacher):
    essays = tuple(Essay(str(n), "", "oxygen" + "!" * n) for n in range(20))
    answers = opened(teacher, EssayBatch(essays))
    teacher.click("Grade by answer")
    teacher.wait(lambda: answers.group)
    teacher.press("4")
    assert teacher.assignment.grading.count() == 0 and "Read these too" in teacher.sees()
    teacher.press("Space", "4")
    assert teacher.assignment.grading.count() == 20


def test_a_quiz_is_imported_with_the_questions_that_are_ticked(teacher):
    teacher.open_class(quiz_batch(), source=False)
    teacher.assignment.essays.delete(list(teacher.assignment.essays.all()))
    teacher.go("Essays")
    teacher.step.import_essays([QUIZ])
    controls = teacher.dialog.controls
    teacher.wait(lambda: controls.questions.rows)
    next(iter(controls.questions.rows.values()))[0].setChecked(False)
    teacher.finish_import()
    assert [text[:9] for text in cells(teacher.step.questions.table, 3)] == ["Why do dr", "Two bulbs"]
    assert "the total is out of 4" in teacher.sees()
