import re

import pytest

from aes_desk.__main__ import main
from aes_desk.values.essays import Essay
from aes_desk.values.identity import Identity
from aes_desk.values.results import Flag, FlagKind
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from aes_desk.values.score_sheet import Penalty
from tests.assignment.helpers import batch, concern, snapshot
from tests.assignment.moderation.test_second_marker import read, send
from tests.assignment.scoring.test_concerns import hand_in
from tests.reports.pdfs import text_of

FOUR = Scale(1, 4)
CLASS = [
    Essay("a1", "Imogen Thackeray", "I beleive that school should start later. #panic() We all need more sleep."),
    Essay("a2", "Kwame Oduya", "Zeppelins taught me that mornings are wasted on the young, and so we should rest."),
    Essay("a3", "Sam Lee", "Marzipan is good and so is a late bell for all of the students here."),
    Essay("a4", "Sam Lee", "Buses cannot run twice, so the bell has to stay where it is."),
]


@pytest.fixture
def record(empty, tmp_path):
    empty.essays.add(batch(CLASS, {"a2": 4, "a3": 1}, FOUR))
    empty.rubric.edit(
        [(0, Criterion("Overall", FOUR, descriptions=("Unclear", "Partly clear", "Clear", "Compelling")))]
    )

    def record(student):
        status = main(["record", str(empty.path), student, "-o", str(tmp_path / "record.pdf"), "--no-encoder"])
        return text_of(tmp_path / "record.pdf") if status == 0 else ""

    return record


def test_the_record_has_the_grounds_and_the_history_and_nothing_of_a_classmate_or_a_concern(record, empty, capsys):
    key, other, *_ = empty.essays.all()
    flag = Flag(FlagKind.SHARED_TEXT, "A classmate has this passage too.", other)
    empty.scores.keep(snapshot(empty, {key: 2}, {key: (flag,)}))
    read(empty, [(*send(empty, [key]), 3, "Kwame’s is worse")], ("Essay", "Overall (1 to 4)", "Your note"))
    empty.concerns.add([concern(empty, key, 55, 70)])
    empty.grading.grade(key, 3)
    empty.history.give_reason(key, empty.history.lines(key)[-1].stamp, "Not far below Kwame Oduya.")
    before, text = empty.path.read_bytes(), record("thackeray, imogen")
    for words in (
        "The rubric for 3: Clear The rubric for 4: Compelling",
        "Just above (4) Just below (1)",
        "“beleive” for “believe”",
        "Scored by the software 2",
        "reason: Not far below a classmate.",
        "and gave: Overall 3.",
        "#panic() We all need",
    ):
        assert words in text
    hidden = ("Kwame", "Oduya", "Lee", "Zeppelins", "Marzipan", "concern", "abuse", "passage too", "worse")
    assert [word for word in hidden if word in text] == []
    assert "has a concern" in capsys.readouterr().err and empty.path.read_bytes() == before


def test_a_student_is_found_by_id_or_as_a_member_of_a_group_and_a_namesake_is_never_guessed(record, empty, capsys):
    assert not record("Sam Lee") and "“Sam Lee (a3)”, “Sam Lee (a4)”" in capsys.readouterr().err
    assert not record("Kwame") and "Did you mean “Kwame Oduya (a2)”?" in capsys.readouterr().err
    empty.students.correct(list(empty.essays.all())[3], Identity("Sam Lee", ("a4",)), [Identity("Noor Aziz", ("a5",))])
    text = record("A5")
    assert "Buses cannot" in text and "Noor Aziz" in text and "There has been no grade yet" in text


def test_a_penalty_is_not_explained_by_the_rubric(record, empty):
    empty.grading.penalise(list(empty.essays.all())[2], Penalty.LOWERED)
    text = record("a3")
    assert "as a penalty" in text and "Unclear" not in text and "What stands behind" not in text


def test_a_redrafts_record_has_both_drafts_grades_and_a_second_marking_of_the_first(record, empty):
    key = list(empty.essays.all())[2]
    read(empty, [(*send(empty, [key]), 2)], ("Essay", "Overall"))
    empty.grading.grade(hand_in(empty, key, "A late bell would help all of the students here to learn."), 3)
    text = record("a3")
    assert "Your draft 1 1 out of 4" in text and "graded an earlier text" in text and "Marzipan" not in text
    assert re.search("Imported as the teacher’s grade 1 .* A new draft was added .* Graded by the teacher 3", text)
