import pytest

from aes_desk.exchange.importing.loading import load
from aes_desk.exchange.importing.preview import preview
from aes_desk.exchange.tables.choices import Choices
from aes_desk.text.quiz import answers_in
from tests.exchange.samples import put

GAS, MELT = "Name the gas that plants give off", "Why does ice melt?"
WARM = "It takes in heat from the warm air around it."
TABLES = {
    "plain": [
        ["Name", f"Q1. {GAS}", "Q1 score (out of 1)", f"Q2. {MELT}", "Q2 score (out of 3)", "Total"],
        ["Ada Roe", "Oxygen", "1", WARM, "2", "3"],
        ["Ben Ito", "0", "0", "", "", ""],
    ],
    "scores first": [
        ["Name", "Q2 score (out of 3)", "Q1 score (out of 1)", f"Q1. {GAS}", f"Q2. {MELT}"],
        ["Ada Roe", "2", "1", "Oxygen", WARM],
        ["Ben Ito", "", "0", "0", ""],
    ],
    "worth in the header": [
        ["Name", f"{GAS} (1 mark)", "Score", f"{MELT} [3 marks]", "Score"],
        ["Ada Roe", "Oxygen", "1", WARM, "2"],
        ["Ben Ito", "0", "0", "", ""],
    ],
    "google": [
        ["Timestamp", "Total score", *(f"{q}{e}" for q in ("What is your name?", GAS, MELT) for e in ("", " [Score]"))],
        ["2026/03/02 9:14:07", "3 / 4", "Ada Roe", "-- / 0", "Oxygen", "1.00 / 1", WARM, "2.00 / 3"],
        ["2026/03/02 9:15:07", "0 / 4", "Ben Ito", "-- / 0", "0", "0.00 / 1", "", "-- / 3"],
    ],
    "canvas": [
        ["name", "id", "section", "attempt", f"71: {GAS}", "1.0", f"72: {MELT}", "3.0", "n correct", "score"],
        ["Ada Roe", "5", "8A", "1", "Oxygen", "1.0", WARM, "2.0", "1", "3.0"],
        ["Ben Ito", "6", "8A", "1", "0", "0.0", "", "", "0", "0.0"],
    ],
    "moodle": [
        [
            "Last name",
            "First name",
            "Grade/4.00",
            "Question 1",
            "Response 1",
            "Q. 1 /1.00",
            "Question 2",
            "Response 2",
            "Q. 2 /3.00",
        ],
        ["Roe", "Ada", "3.00", GAS, "Oxygen", "1.00", MELT, WARM, "2.00"],
        ["Ito", "Ben", "Not yet graded", GAS, "0", "0.00", MELT, "-", "-"],
    ],
}


def read(folder, rows, sheet=(), **choices):
    grades = load([put(folder, "grades.csv", sheet)]) if sheet else ()
    return preview(load([put(folder, "quiz.csv", rows)]), Choices(**choices), grades)


@pytest.mark.parametrize("rows", TABLES.values(), ids=TABLES)
def test_every_question_comes_with_its_text_scale_and_grades(tmp_path, rows):
    batch = read(tmp_path, rows, prefers_quiz=True).batch()
    assert [(each.name, answers_in(each.text)) for each in batch.essays] == [
        ("Ada Roe", ["Oxygen", WARM]),
        ("Ben Ito", ["0", ""]),
    ]
    assert [(each.question.task.text, str(each.scale), list(each.grades.values())) for each in batch.columns] == [
        (GAS, "0-1", [1, 0]),
        (MELT, "0-3", [2]),
    ]


def test_microsoft_forms_gives_no_maximum_so_the_scale_is_a_guess(tmp_path):
    rows = [
        [
            "ID",
            "Start time",
            "Completion time",
            "Email",
            "Total points",
            *(f"{s}{q}" for q in (GAS, MELT) for s in ("", "Points - ", "Feedback - ")),
        ],
        ["1", "3/2/26 9:00", "3/2/26 9:10", "ada@school.example", "3", "Oxygen", "1", "", WARM, "2", "Good"],
        ["2", "3/2/26 9:00", "3/2/26 9:11", "ben@school.example", "0", "Air", "", "", "Heat", "", ""],
    ]
    found = read(tmp_path, rows, prefers_quiz=True)
    assert [(each.id, each.name) for each in found.essays] == [("ada@school.example", ""), ("ben@school.example", "")]
    assert found.scale_guessed and [list(each.grades.values()) for each in found.columns] == [[1], [2]]


def test_one_column_is_still_read_where_it_was(tmp_path):
    for choices in ({}, {"essay_column": "G", "prefers_quiz": True}):
        batch = read(tmp_path, TABLES["canvas"], **choices).batch()
        assert [each.text for each in batch.essays] == [WARM, ""]


def test_two_drafts_are_asked_about_and_a_gradebook_is_no_quiz(tmp_path):
    assert "could be in any of" in str(read(tmp_path, [["id", "Draft", "Final"], ["1", WARM, WARM]]).problem)
    assert "no column of essays. Head it" in str(read(tmp_path, [["Name", "Q1", "Q2"], ["Ada Roe", "1", "2"]]).problem)


def test_a_score_after_the_last_question_alone_is_not_that_questions(tmp_path):
    rows = [["Name", "Q1", "Q2", "Capital city", "Score"], ["Ada Roe", "Oxygen", "42", "Lima", "2"]]
    batch = read(tmp_path, rows).batch()
    assert answers_in(batch.essays[0].text) == ["Oxygen", "42"] and not any(each.grades for each in batch.columns)
    assert "not in the total: “Capital city”" in batch.warnings[0]


def test_a_canvas_zero_is_believed_only_where_grading_has_begun(tmp_path):
    header, *_ = TABLES["canvas"]
    rows = [
        [f"S{n}", str(n), "8A", "1", WARM, one, WARM, two, "0", "0"] for n, (one, two) in enumerate(["10", "03", "00"])
    ]
    batch = read(tmp_path, [header, *rows]).batch()
    assert [each.grades for each in batch.columns] == [{"0": 1, "1": 0}, {"0": 0, "1": 3}]


def test_answers_to_different_versions_of_a_question_are_not_graded_together(tmp_path):
    header, first, second = TABLES["moodle"]
    rows = [header, first, [*second[:3], "Name a metal", *second[4:]]]
    assert "different versions" in str(read(tmp_path, rows, quiz=True).problem)
    assert read(tmp_path, rows, questions={"Response 2": None}).batch().columns[0].question.task.text == MELT


def test_a_grade_sheet_gives_each_questions_grades(tmp_path):
    rows = [["Name", GAS, MELT], ["Ada Roe", "Oxygen", "Heat"], ["Ben Ito", "Question\xa02", "Sun"]]
    batch = read(tmp_path, rows, [["Name", "Q2", "Q1"], ["Ben Ito", "1", "0"], ["Ada Roe", "2", "1"]]).batch()
    assert [list(each.grades.values()) for each in batch.columns] == [[1, 0], [2, 1]]
    assert answers_in(batch.essays[1].text) == ["Question 2", "Sun"]
