import pytest

from aes_desk.exchange.grades.points import parse_table
from aes_desk.support.errors import DeskError
from aes_desk.values.gradebook import TypedGrade
from tests.exchange.exporting.books import (
    after,
    blackboard,
    brightspace,
    canvas,
    moodle_export,
    planned,
    sheet_of,
    worksheet,
)


@pytest.fixture
def second_cell(tmp_path):
    def fill(book, score, scale="1-6", table=None, **choices):
        sheet = sheet_of({"2": score}, scale, by="teacher")
        column = None if book[0][0] == "Identifier" else "Essay 2"
        points = table and parse_table(table, sheet.criteria)
        return after(planned(tmp_path, book, sheet, column=column, points=points, **choices))[1]

    return fill


@pytest.mark.parametrize(
    ("book", "table", "expected"),
    [
        (canvas("85%", ""), None, "66.67%"),
        (canvas("85.5 %", ""), None, "66.67 %"),
        (canvas("85%", "", maximum=""), None, "66.67%"),
        (blackboard("", "", display="Percentage"), None, "66.67%"),
        (blackboard("85.00", "", display="Percentage"), None, "66.67"),
        (canvas("85%", ""), "4=17", "85%"),
        (canvas("", ""), "4=17", "17"),
        (canvas("", ""), "4=85/100", "17"),
        (canvas("", "", maximum="1,000.00"), "4=85/100", "850"),
        (moodle_export("-", "-"), "4=85/100", "85"),
        (moodle_export("-", "-"), None, "4"),
        (canvas("A-", ""), "4=B+", "B+"),
        (canvas("", ""), "4=B+", "B+"),
        (blackboard("", "", display="Letter"), "4=B", "B"),
        (worksheet("", ""), "4=secure", "Secure"),
        (canvas("A", ""), "4==1+1", None),
    ],
)
def test_a_column_is_filled_as_it_is_shown(second_cell, book, table, expected):
    if expected is None:
        with pytest.raises(DeskError, match="no pair"):
            second_cell(book, 4, table=table)
    else:
        assert second_cell(book, 4, table=table) == expected


@pytest.mark.parametrize(
    ("book", "scale", "expected"),
    [
        (canvas("A-", ""), "F,D,C,B,A", "D"),
        (canvas("", ""), "F,D,C,B,A", "13"),
        (blackboard("", "", display="Letter"), "F,D,C,B,A", "D"),
        (worksheet("", ""), "beginning,developing,secure", "Developing"),
        (worksheet("", "", scale="Secure\nBeginning\nDeveloping"), "Beginning,Developing,Secure", "Developing"),
        (worksheet("", ""), "1-3", "Beginning"),
        (worksheet("", "", scale="1\n2\n3"), "1-3", "1"),
    ],
)
def test_labels_go_into_a_column_of_labels(second_cell, book, scale, expected):
    assert second_cell(book, 1, scale) == expected


@pytest.mark.parametrize(
    ("book", "scale", "table", "message"),
    [
        (canvas("B+", ""), "1-6", None, "holds letters or words.*what to write for “1”"),
        (canvas("complete", ""), "1-6", None, "holds letters or words"),
        (canvas("B+", ""), "Low,High", None, "holds letters or words"),
        (moodle_export("Secure", "-"), "1-6", None, "holds letters or words"),
        (blackboard("", "", display="Letter"), "1-6", "2=D", "what to write for “1”"),
        (worksheet("", ""), "1-6", None, "holds the scale “Beginning”"),
        (worksheet("", "", scale="1\n2\n3\n4"), "0-3", None, "holds the scale"),
        (worksheet("", ""), "1-6", "1=Good", "does not take “Good”"),
        (moodle_export("85.00", "-"), "1-6", None, "such as 85.*out of"),
        (canvas("", ""), "1-6", "4=85", "4 is worth 85, but the assignment is out of 20"),
        (canvas("", ""), "1-6", "4=17,5=16", "5 is worth 16, which is less than 4’s 17"),
    ],
)
def test_no_grade_is_guessed(second_cell, book, scale, table, message):
    with pytest.raises(DeskError, match=message):
        second_cell(book, 1, scale, table)


@pytest.mark.parametrize(
    ("book", "typed", "expected"),
    [
        (canvas("", ""), TypedGrade(4, "17.50", 20), "17.50"),
        (canvas("", "17.50"), TypedGrade(4, "17.50", 20), "17.50"),
        (canvas("", "18.00"), TypedGrade(4, "17.50", 20), "18.00"),
        (canvas("", "17.50"), TypedGrade(5, "17.50", 20), "13.33"),
        (canvas("", "", maximum="100"), TypedGrade(4, "17.50", 20), "87.5"),
        (canvas("17.50", "", maximum="100"), TypedGrade(4, "17.50", 20), "87.5"),
        (canvas("", ""), TypedGrade(4, "17,5/20", 20), "17.5"),
        (canvas("9%", ""), TypedGrade(4, "17.50", 20), "87.5%"),
        (canvas("9%", ""), TypedGrade(4, "87%", 100), "87%"),
        (canvas("", ""), TypedGrade(4, "B+"), "13.33"),
    ],
)
def test_a_grade_goes_back_as_it_was_typed_until_it_is_regraded(second_cell, book, typed, expected):
    assert second_cell(book, 4, typed={"2": typed}) == expected


@pytest.mark.parametrize("book", [canvas("", ""), blackboard("", ""), brightspace("", ""), worksheet("", "")])
@pytest.mark.parametrize("change", ["upper", "lower", "reversed"])
def test_a_download_that_was_tidied_is_filled_the_same(tmp_path, book, change):
    sheet, column = sheet_of({"2": 2}, "1-3"), None if book[0][0] == "Identifier" else "Essay 2"
    expected = after(planned(tmp_path, book, sheet, column=column))
    tidied = [row[::-1] for row in book] if change == "reversed" else [[*map(getattr(str, change), book[0])], *book[1:]]
    assert after(planned(tmp_path, tidied, sheet, column=column)) == expected
    assert expected[1] in ("13.33", "Developing")


def test_a_brightspace_column_of_symbols_takes_no_points(second_cell):
    book = [
        [cell.replace("Points Grade <Numeric", "Grade Symbol <SelectBox") for cell in row]
        for row in brightspace("", "")
    ]
    with pytest.raises(DeskError, match="letters or words"):
        second_cell(book, 4)
