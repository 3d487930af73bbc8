import pytest

from aes_desk.support.errors import InputError
from tests.exchange.samples import BIKES, CHESS, as_xlsx, put, read, scores


@pytest.fixture
def graded(tmp_path):
    def read_with(*grades, header="Score", **choices):
        rows = [["ID", "Essay", header], *([number, CHESS, grade] for number, grade in enumerate(grades))]
        return read(put(tmp_path, "class.csv", rows), **choices)

    return read_with


@pytest.mark.parametrize(
    ("written", "scale", "grade"),
    [
        ("3,5", "1-5/0.5", 3.5),
        ("3½", "1-5/0.5", 3.5),
        ("\u3000４.00 ", "1-6", 4),
        ("4 / 6", "1-6", 4),
        ("17 out of 20", "0-20", 17),
        ("17 pts", "0-20", 17),
        ("17 marks", "0-20", 17),
        ("3 1/2", "1-5/0.5", 3.5),
        ("Level 4", "1-6", 4),
        ("2 - Marginal", "1-6", 2),
        ("1,000.00", "0-1000", 1000),
        ("3.000", "1-6", 3),
        ("B +", "C,B,B+,A", 2),
        ("1.7E+01", "0-20", 17),
        ("85 %", "0-100", 85),
        ("b+", "C,B,B+,A", 2),
        ("A−", "B,A-,A", 1),
        ("0", "0-3", 0),
        ("Incomplete", "Incomplete,Complete", 0),
    ],
)
def test_grades_as_people_write_them(graded, written, scale, grade):
    batch = graded(written, scale=scale)
    assert (scores(batch), batch.warnings) == ([grade], ())


@pytest.mark.parametrize("written", ["EX", "-", "—", "n/a", "Needs Grading", "-- / 6", "absent", " "])
def test_no_grade_is_not_zero(graded, written):
    assert scores(graded(written, "3", scale="0-6")) == [None, 3]


@pytest.mark.parametrize(
    ("written", "scale", "grade"), [("17/20", "0-100", 85), ("85%", "0-20", 17), ("4/5", "0-10", 8)]
)
def test_a_share_of_another_total_is_converted_aloud(graded, written, scale, grade):
    batch = graded(written, scale=scale)
    assert scores(batch) == [grade]
    assert f"“{written}” was read as {grade}" in batch.warnings[0]


@pytest.mark.parametrize(
    ("written", "scale"),
    [
        ("4/20", "1-6"),
        ("5%", "1-6"),
        ("17/20", "0-6"),
        ("3.5", "1-6"),
        ("B", "1-6"),
        ("2", "C,B,A"),
        ("3-4", "1-6"),
        ("★★", "1-3"),
        ("3-mai", "1-6"),
        ("4/0", "0-6"),
    ],
)
def test_a_grade_that_does_not_fit_the_scale_is_refused(graded, written, scale):
    with pytest.raises(InputError, match=f"row 2.*“{written}”"):
        graded(written, scale=scale)


def test_a_thousands_mark_on_a_long_scale_is_not_a_decimal(graded):
    assert scores(graded("1.000", "1,000", "960", scale="0-1000")) == [1000, 1000, 960]


def test_rounding_is_asked_for_and_reported(graded):
    batch = graded("66.67", scale="0-100", round_grades=True)
    assert scores(batch) == [67]
    assert "rounded" in batch.warnings[0]


def test_a_column_out_of_another_total_is_pointed_out(graded):
    assert "the file says out of 10" in graded("4", header="Grade /10", scale="1-6").warnings[0]


@pytest.mark.parametrize(
    ("first", "scale", "expected"),
    [(0.85, "0-100", [85, 100]), (1, "0-100", [100, 100]), (0.85, "0-20", [17, 20]), (0.5, "0-20/0.5", [0.5, 1])],
)
def test_percentages_that_a_workbook_stores_as_fractions(tmp_path, first, scale, expected):
    path = put(tmp_path, "class.xlsx", as_xlsx(One=[["Essay", "Score"], [CHESS, first], [BIKES, 1]]))
    assert scores(read(path, scale=scale)) == expected


@pytest.mark.parametrize(("name", "cell"), [("class.csv", "#DIV/0!"), ("class.xlsx", "#REF!"), ("class.xlsx", "=1+2")])
def test_a_formula_without_a_result_is_no_grade_and_is_pointed_out(tmp_path, name, cell):
    rows = [["Essay", "Score"], [CHESS, cell], [BIKES, 3]]
    batch = read(put(tmp_path, name, rows if name.endswith("csv") else as_xlsx(One=rows)), scale="1-6")
    assert scores(batch) == [None, 3]
    assert "error" in batch.warnings[0]


@pytest.mark.parametrize(
    ("grades", "scale"),
    [
        (["3", "4"], "1-4"),
        (["2", "4.5"], "1-5/0.5"),
        (["0", "6"], "0-6"),
        (["17/20", "8/10", "12/20"], "0-20"),
        (["5/7.5"], "0-7.5/0.5"),
        (["85%", "70%"], "0-100"),
        (["72", "91"], "0-100"),
        (["B", "a"], "F,D,C,B,A"),
        (["B+", "C"], "F,D-,D,D+,C-,C,C+,B-,B,B+,A-,A,A+"),
        ([str(2 + number % 11) for number in range(120)], "2-12"),
    ],
)
def test_the_guessed_scale(graded, grades, scale):
    assert str(graded(*grades).columns[0].scale) == scale


@pytest.mark.parametrize(("grades", "message"), [(["Red", "Amber"], "order of the grades"), (["3", "four"], "row 3")])
def test_no_scale_is_guessed_for_unknown_words(graded, grades, message):
    with pytest.raises(InputError, match=message):
        graded(*grades)
