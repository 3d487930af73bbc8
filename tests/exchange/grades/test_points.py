import pytest
from hypothesis import given
from hypothesis import strategies as st

from aes_desk.exchange.grades.points import parse_table, points_for, read_points
from aes_desk.exchange.grades.written import Written
from aes_desk.support.errors import DeskError
from aes_desk.values.rubric import OVERALL, Criterion
from aes_desk.values.scales import Scale
from tests.exchange.exporting.books import PEOPLE, blackboard, brightspace, canvas, moodle_export, worksheet
from tests.exchange.samples import BIKES, put, read, scores


def on(scale):
    return [Criterion(OVERALL, Scale.parse(scale))]


@pytest.mark.parametrize(
    ("scale", "table", "expected"),
    [
        ("1-6", "/60", [10, 20, 30, 40, 50, 60]),
        ("1-6", "4=85/100", [21.25, 42.5, 63.75, 85, 92.5, 100]),
        ("1-6", "1 = 50; 4 = 80; 6 = 95 / 100", [50, 60, 70, 80, 87.5, 95]),
        ("1-2/0.5", "1=7,5,1.5=8,5/10", [7.5, 8.5, 10]),
        ("F,D,C,B,A", "/100", [50, 65, 75, 85, 95]),
        ("F,D,C,B,A", "a=100/100", [52.63, 68.42, 78.95, 89.47, 100]),
        ("Low,Middle,High", "/30", [10, 20, 30]),
    ],
)
def test_scores_that_the_table_leaves_out_fall_between(scale, table, expected):
    assert list(points_for(on(scale), Scale.parse(scale).levels, parse_table(table, on(scale))).values()) == expected


def test_a_rubrics_total_has_points_too():
    criteria = (Criterion("Ideas", Scale(1, 4), 2), Criterion("Style", Scale(1, 4)))
    assert points_for(criteria, [9], parse_table("/100", criteria)) == {9: 75}
    assert points_for(criteria, [9], parse_table("6=70/100", criteria)) == {9: 85}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no pair"),
        ("85", "no pair"),
        ("7=100", "not on the scale"),
        ("4=80,4=85", "twice"),
        ("4=-1", "not a number"),
        ("/0", "above 0"),
    ],
)
def test_a_table_that_cannot_be_read_says_why(text, message):
    with pytest.raises(DeskError, match=message):
        parse_table(text, on("1-6"))


@given(st.sets(st.integers(0, 200), min_size=6, max_size=6))
def test_a_table_reads_its_own_points_back(halves):
    pairs = ",".join(f"{score}={half / 2}" for score, half in enumerate(sorted(halves), 1))
    table = parse_table(f"{pairs}/100", on("1-6"))
    cells = {score: Written(f"{worth}", "", 100) for score, worth in points_for(on("1-6"), range(1, 7), table).items()}
    assert all(typed.score == score for score, typed in read_points(cells, Scale(1, 6), table).items())


@pytest.fixture
def imported(tmp_path):
    def through(book, table=None, scale="1-6", **choices):
        essays = [["ID", "Name", "Essay"], *([key, f"{first} {last}", BIKES] for first, last, key in PEOPLE[:3])]
        choices = {"score_column": None if book[0][0] == "Identifier" else "Essay 2"} | choices
        points = table and parse_table(table, on(scale))
        return read(put(tmp_path, "a.csv", essays), put(tmp_path, "b.csv", book), scale, points_table=points, **choices)

    return through


TABLE = "1=10,2=12,3=15,4=17,5=19,6=20/20"


@pytest.mark.parametrize(
    ("book", "table", "expected"),
    [
        (canvas("17.50", "16", "EX"), TABLE, [4, 4, None]),
        (canvas("1", "21", "13"), TABLE, [1, 6, 2]),
        (canvas("0", "21", "13"), TABLE, [None, 6, 2]),
        (canvas("85", "61", "", maximum="100"), TABLE, [4, 2, None]),
        (canvas("85%", "100%", ""), TABLE, [4, 6, None]),
        (blackboard("85.00", "100", "Needs Grading(3)", display="Percentage"), TABLE, [4, 6, None]),
        (brightspace("17", "12", ""), TABLE, [4, 2, None]),
        (moodle_export("17.00", "12.00", "-"), TABLE, [4, 2, None]),
        (canvas("5", "6", "", maximum="10"), TABLE, [1, 2, None]),
        (canvas("B", "a", ""), "3=B,4=B,5=B,6=A", [4, 6, None]),
        (canvas("3", "4", "6"), TABLE, [3, 4, 6]),
        (canvas("3", "4", "6", maximum="6"), TABLE, [3, 4, 6]),
        (moodle_export("3", "4", "6"), TABLE, [3, 4, 6]),
    ],
)
def test_points_are_read_as_the_nearest_score_and_scores_as_they_are(imported, book, table, expected):
    assert scores(imported(book, table)) == expected


@pytest.mark.parametrize(
    ("book", "table", "choices", "message"),
    [
        (canvas("17", "", ""), None, {}, "with a points table"),
        (moodle_export("3", "4", "45"), TABLE, {}, "“45” is not on the scale"),
        (moodle_export("85", "70", ""), TABLE, {}, "cannot be out of 20"),
        (canvas("B", "C", ""), "4=B", {}, "no score for “C”"),
        (moodle_export("3", "4", ""), None, {"score_column": "Course total"}, "total for the course"),
        (brightspace("3", "4", ""), None, {"score_column": "Numerator"}, "total for the course"),
    ],
)
def test_grades_that_the_table_cannot_explain_are_refused(imported, book, table, choices, message):
    with pytest.raises(DeskError, match=message):
        imported(book, table, **choices)


def test_a_moodle_scale_is_read_whole_from_its_worksheet(imported):
    (column,) = imported(worksheet("Secure", "Beginning", ""), scale=None).columns
    assert (str(column.scale), column.grades) == ("Beginning,Developing,Secure", {"1": 2, "2": 0})


def test_a_rounded_grade_keeps_what_was_typed(imported):
    (column,) = imported(canvas("17.5", "12", ""), scale="0-20", round_grades=True).columns
    assert column.grades == {"1": 18, "2": 12}
    assert {essay: typed.text for essay, typed in column.typed.items()} == {"1": "17.5"}
