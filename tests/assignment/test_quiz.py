import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from aes_desk.assignment.assignment import Assignment
from aes_desk.assignment.quiz import find_groups
from aes_desk.assignment.scoring.analysis import Analysis, ScoringInput
from aes_desk.exchange.importing.loading import load
from aes_desk.exchange.importing.preview import preview
from aes_desk.exchange.students.mentions import NameFinder
from aes_desk.exchange.tables.choices import Choices
from aes_desk.models.cache import NO_CACHE
from aes_desk.reports.reteach import reteaching
from aes_desk.reports.sheets.contents import sheet_for
from aes_desk.reports.sheets.documents import as_text
from aes_desk.reports.sheets.families import family
from aes_desk.support.errors import InputError
from aes_desk.support.folders import RESOURCES
from aes_desk.support.messages import silent
from aes_desk.text.quiz import answers_in
from aes_desk.values.essays import KeyPoint
from aes_desk.values.marks import MarkKind
from aes_desk.values.results import FlagKind
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from tests.assignment.helpers import sample_batch, sample_rows
from tests.exchange.samples import put
from tests.storage.test_version_2 import PROJECTS

QUIZ = RESOURCES / "sample" / "quiz.csv"
POINT = "The circuit is broken, so no current can flow."


def quiz_batch(graded=0, path=QUIZ):
    batch = preview(load([path]), Choices(quiz=True)).batch()
    columns = (replace(each, grades=dict(list(each.grades.items())[:graded])) for each in batch.columns)
    return replace(batch, columns=tuple(columns))


@pytest.fixture
def quiz(tmp_path):
    with Assignment.create(tmp_path / "Quiz") as assignment:
        assignment.essays.add(quiz_batch(12))
        assignment.key_points.edit([(None, KeyPoint(POINT))], False, assignment.quiz.question(2))
        yield assignment


def analysed(assignment):
    return Analysis(assignment.state, ScoringInput.of(assignment.state).analyse(NO_CACHE, silent))


def key_of(assignment, number):
    return list(assignment.essays.all())[number - 1]


def test_a_quiz_is_stored_whole(quiz):
    state = quiz.state
    quiz.close()
    with Assignment.open(quiz.path) as again:
        assert again.state == state and list(again.setup.questions) == list(state.setup.questions)


def test_each_answer_has_its_own_score_flags_and_marks(quiz):
    analysis = analysed(quiz)
    quiz.scores.keep(analysis.score(silent))
    sheet = quiz.scores.sheet()
    assert sheet.total(sheet.rows[0]) == 5 and sheet.total(sheet.rows[13]) is not None
    assert [flag.reason[:11] for flag in sheet.rows[16].flags] == ["Question 1:", "Question 2:"]
    assert not sheet.rows[10].flags, "its non-answers have their grades"
    paper = analysis.essays[key_of(quiz, 12)]
    [point] = [paper.text[mark.start : mark.end] for mark in paper.annotation.marks if mark.kind is MarkKind.POINT]
    assert point == answers_in(paper.text)[2]


def test_an_answer_like_none_that_was_graded_is_held_for_review(quiz):
    flags = analysed(quiz).score(silent).flags
    held = {key for key, own in flags.items() for flag in own if flag.reason.startswith("Question 1: It has no term")}
    assert {answers_in(quiz.essays[key].text)[0] for key in held} == {"Nitrogen", "CO2"}


def test_an_answer_gets_the_grade_of_its_graded_twin(quiz):
    quiz.grading.grade(key_of(quiz, 8), 2, 2)
    quiz.scores.keep(analysed(quiz).score(silent))
    assert answers_in(quiz.essays[key_of(quiz, 20)].text)[2] == "nothing"
    assert quiz.scores.machine(key_of(quiz, 20), 2).score == 2


def test_a_group_is_one_undo_step_and_one_judgement(quiz):
    before, everyone = quiz.state, quiz.essays.all()
    groups = quiz.quiz.groups(find_groups(before)[0], 0, everyone, ())
    group = max((each for each in groups if each.grade is None), key=lambda each: len(each.keys))
    quiz.grading.grade_group(group.keys, 1)
    assert len(group.keys) > 5 and {quiz.grading.grades(key)[0] for key in group.keys} == {1}
    grade_set = Analysis(quiz.state, {}).grade_set(0)
    assert len(grade_set.grades) - len(grade_set.penalties) == 13
    quiz.undo()
    assert quiz.state == before


def test_a_question_that_everyone_got_right_holds_up_no_other(quiz):
    quiz.grading.grade_group(list(quiz.essays.all()), 1)
    analysis = analysed(quiz)
    assert analysis.assess(analysis.grade_set(0), silent).can_score and analysis.score(silent).scores


def test_a_criterion_for_the_whole_quiz_is_scored_beside_the_questions(quiz):
    quiz.rubric.edit([*list(enumerate(quiz.rubric.criteria))[1:], (None, Criterion("Spelling", Scale(0, 2)))])
    for number in range(1, 7):
        quiz.grading.grade(key_of(quiz, number), number % 3, 2)
    quiz.scores.keep(analysed(quiz).score(silent))
    assert None not in quiz.scores.row(key_of(quiz, 14)).marks


def test_late_answers_join_their_questions_in_any_order(quiz, tmp_path):
    asked = [question.header for question in quiz.setup.questions.values()]
    rows = [["id", "name", *reversed(asked)], ["L1", "Late Lee", "three", "two", "one"]]
    criteria = quiz.rubric.criteria
    quiz.essays.add(quiz_batch(path=put(tmp_path, "late.csv", rows)))
    assert answers_in(quiz.essays[key_of(quiz, 29)].text) == ["one", "two", "three"]
    assert quiz.rubric.criteria == criteria
    for other in (sample_batch("class", 0), quiz_batch(path=put(tmp_path, "less.csv", [row[:4] for row in rows]))):
        with pytest.raises(InputError, match=r"holds a quiz|lacks"):
            quiz.essays.add(other)


def test_an_emptied_quiz_can_take_essays(quiz):
    quiz.essays.delete(list(quiz.essays.all()))
    quiz.essays.add(sample_batch("class", 3))
    assert not quiz.quiz.is_quiz and [each.name for each in quiz.rubric.criteria] == ["Overall"]


def test_a_sheet_has_each_question_answer_and_score_and_no_key_point(quiz):
    key = key_of(quiz, 11)
    text = as_text(sheet_for(quiz.state, key, "Quiz", family(quiz.state, key, NameFinder([]), []))).decode()
    assert "Question 1: 0 out of 1\n\nWhich gas do plants give off during photosynthesis?\n\nI don't know" in text
    assert "iced water?\n\n(No answer)" in text and "Total: 0 out of 5" in text and "current" not in text


def test_a_remark_names_its_question_and_gives_no_point_away_in_bulk(quiz):
    marked = {key: each.annotation for key, each in analysed(quiz).essays.items()}
    [step] = quiz.remarks.draft(key := key_of(quiz, 4), marked[key])
    assert step.text.startswith("Question 3: ") and "no current" in step.text
    [need] = reteaching(quiz.state, marked).points
    assert need.title == f"Question 3: {POINT}" and key in need.essays
    quiz.grading.grade(key_of(quiz, 12), 1, 2)
    quiz.remarks.approve_drafts(marked)
    assert quiz.remarks.approved(key) is None and quiz.remarks.approved(key_of(quiz, 12))


def test_a_stored_quiz_opens_with_its_questions_and_answers(tmp_path):
    """`version-3-quiz.aesdesk` is never made again."""
    with Assignment.open(Path(shutil.copy(PROJECTS / "version-3-quiz.aesdesk", tmp_path))) as stored:
        assert [task.key_points for task in stored.setup.tasks] == [(), (), (KeyPoint(POINT),)]
        assert stored.setup.tasks[0].text == "Which gas do plants give off during photosynthesis?"
        assert list(stored.quiz.answers(1).values())[1] == "Condensation"
        assert stored.grading.grades(key_of(stored, 2)) == (1, 1, 1)


def test_a_copied_long_answer_is_flagged_and_alike_short_ones_are_not(tmp_path):
    long = [row["essay"] for row in sample_rows("class")[:6]]
    rows = [[f"S{n}", "Oxygen" if n % 3 else "Cheese", n % 3 and 1, text] for n, text in enumerate([*long, long[1]])]
    path = put(tmp_path, "mixed.csv", [["id", "Q1", "Q1 score", "Q2"], *([*map(str, row)] for row in rows)])
    with Assignment.create(tmp_path / "Mixed") as mixed:
        mixed.essays.add(quiz_batch(4, path))
        for number in (1, 3, 4):
            mixed.grading.grade(key_of(mixed, number), number % 3, 1)
        flags = analysed(mixed).score(silent).flags
        copied = {key for key, own in flags.items() if any(flag.kind is FlagKind.NEAR_DUPLICATE for flag in own)}
        assert copied == {key_of(mixed, 2), key_of(mixed, 7)}
        assert all(flag.reason.startswith("Question 2: ") for own in flags.values() for flag in own)
