import pytest

from aes_desk.support.errors import InputError
from aes_desk.values.scales import Scale
from tests.exchange.samples import BIKES, CHESS, put, read, reading, scores

NAMES = ("Student A", "Student B")


@pytest.fixture
def table(tmp_path):
    """Reads a class of two, given as a header and two cells for each column."""

    def read_columns(columns, **choices):
        return read(put(tmp_path, "class.csv", [list(columns), *zip(*columns.values(), strict=True)]), **choices)

    return read_columns


@pytest.mark.parametrize(
    "columns",
    [
        {"Student #": (11, 12), "Student's name": NAMES},
        {"Candidate No.": (11, 12), "Candidate": NAMES},
        {"Student": (11, 12), "Title": ("Bikes", "Chess"), "Name": NAMES},
        {"ID": ('="11"', '="12"'), "fname": ("Student", "Student"), "lname": "AB"},
        {"ID": (11, 12), "First and last name": NAMES},
    ],
)
def test_ids_and_names_under_other_headers(table, columns):
    assert [row[:2] for row in reading(table(columns | {"Essay": (BIKES, CHESS)}))] == [
        ("11", NAMES[0]),
        ("12", NAMES[1]),
    ]


def test_a_name_in_two_longer_headers(table):
    batch = table({"Pupil's family name": "AB", "Pupil's first name": ("Uno", "Dos"), "Essay": (BIKES, CHESS)})
    assert [essay.name for essay in batch.essays] == ["Uno A", "Dos B"]


def test_a_question_may_hold_a_word_that_heads_other_columns(table):
    batch = table({"Name": NAMES, "Describe a time you lost": (BIKES, CHESS), "Marker's comments": (CHESS * 3, BIKES)})
    assert [essay.text for essay in batch.essays] == [BIKES, CHESS]


@pytest.mark.parametrize("columns", [{"Grade": (5, 6), "Score": ("", "")}, {"Total words": (5, 6)}])
def test_a_school_year_or_a_word_count_is_not_the_grade(table, columns):
    assert scores(table({"Essay": (BIKES, CHESS)} | columns, scale="1-6")) == [None, None]


@pytest.mark.parametrize("columns", [{"Grade": (5, 6), "Essay score": (3, 4)}, {"Essay 2": (3, 4), "Total": (5, 6)}])
def test_the_user_chooses_between_grades_and_a_year_or_a_total(table, columns):
    with pytest.raises(InputError, match="grades could be in any of"):
        table({"Text": (BIKES, CHESS)} | columns, scale="1-6")


def test_a_rival_to_a_possible_school_year_is_named(table):
    assert "not “Level”" in table({"Essay": (BIKES, CHESS), "Grade": (5, 6), "Level": (3, 4)}).warnings[0]


def test_lettered_groups_are_not_taken_for_letter_grades(table):
    assert scores(table({"Essay": (BIKES, CHESS), "Group": "AB"}, scale="F,D,C,B,A")) == [None, None]


@pytest.mark.parametrize("header", ["Outcome", "Final grade"])
def test_the_scales_own_labels_show_the_column(table, header):
    assert scores(table({"Essay": (BIKES, CHESS), header: ("high", "")}, scale="Low,Mid,High")) == [2, None]


@pytest.mark.parametrize(
    "others", [{}, {"Total": (7, 5)}, {"score": (7, 5), "Voice score_scored_by": ("teacher", "teacher")}]
)
def test_neither_a_criterion_nor_their_total_is_taken_for_the_overall_score(table, others):
    criteria = {"Ideas score": (3, 2), "Voice score": (4, 3)}
    batch = table({"Essay": (BIKES, CHESS)} | criteria | others, scale="1-4", criteria=dict.fromkeys(criteria))
    assert [(column.criterion, tuple(column.grades.values())) for column in batch.columns] == list(criteria.items())


def test_a_grade_sheet_may_hold_criteria_alone(table, tmp_path):
    sheet = put(tmp_path, "grades.csv", "ID,Ideas,Voice\n2,3,4\n")
    criteria = dict.fromkeys(["Ideas", "Voice"], Scale(1, 4))
    batch = table({"ID": (1, 2), "Essay": (BIKES, CHESS)}, grades=sheet, criteria=criteria)
    assert [column.grades for column in batch.columns] == [{"2": 3}, {"2": 4}]


def test_a_grade_sheet_of_letters_without_a_header_keeps_its_first_student(table, tmp_path):
    sheet = put(tmp_path, "grades.csv", "Student A,B\nStudent B,C\n")
    assert scores(table({"Name": NAMES, "Essay": (BIKES, CHESS)}, grades=sheet)) == [3, 2]


EXPORT = "id,name,score,scored_by\nessay-1,Student B,2,teacher\nessay-2,Student A,5,teacher\n"


def test_our_export_is_matched_by_name_where_its_ids_only_number_the_rows(table, tmp_path):
    assert scores(table({"Name": NAMES, "Essay": (BIKES, CHESS)}, grades=put(tmp_path, "scores.csv", EXPORT))) == [5, 2]


def test_a_match_by_row_order_alone_is_pointed_out(table, tmp_path):
    batch = table({"Essay": (BIKES, CHESS)}, grades=put(tmp_path, "scores.csv", EXPORT))
    assert "order of their rows" in batch.warnings[0]


def test_a_link_in_a_cell_is_listed_and_not_scored(table):
    batch = table({"Name": NAMES, "Essay": (BIKES, "https://example.org/essay")})
    assert ([essay.text for essay in batch.essays], len(batch.skipped)) == ([BIKES], 1)
    assert batch.skipped[0].where == "Student B in class.csv, row 3" and "link" in batch.skipped[0].reason


@pytest.mark.parametrize("label", ["", "Avg:", "Class average score"])
def test_a_last_row_of_figures_is_no_student(table, label):
    assert scores(table({"Name": (NAMES[0], label), "Essay": (BIKES, ""), "Score": (4, 3.5)}, scale="1-6")) == [4]


@pytest.mark.parametrize(("name", "encoding"), [("Ученик", "cp1251"), ("Mały", "cp1250")])
def test_letters_from_another_code_page_are_pointed_out(tmp_path, name, encoding):
    batch = read(put(tmp_path, "class.csv", f'Name,Essay\n{name},"{CHESS}"'.encode(encoding)))
    assert "garbled" in batch.warnings[-1]


@pytest.mark.parametrize("mark", ["\u200b", "\uf0b7"])
def test_valid_utf_8_is_never_read_as_anything_else(table, mark):
    assert table({"Essay": (f"{mark} {BIKES}", CHESS)}).essays[0].text == BIKES


@pytest.mark.parametrize("total", ["Total", "Final Grade", "Overall", "Current Score", "Weighted Total"])
def test_a_mark_books_total_gives_way_to_the_essays_own_column(table, tmp_path, total):
    sheet = put(tmp_path, "grades.csv", f"ID,Essay 2,{total}\n1,3,6\n2,,5\n")
    batch = table({"ID": (1, 2), "Essay": (BIKES, CHESS)}, grades=sheet, scale="1-6")
    assert scores(batch) == [3, None]
    assert any(f"not “{total}”" in warning for warning in batch.warnings)


def test_a_gradebook_of_only_a_course_total_gives_no_grades_and_says_why(table, tmp_path):
    sheet = put(tmp_path, "grades.csv", "ID number,Course total (Real)\n1,6\n2,5\n")
    batch = table({"ID": (1, 2), "Essay": (BIKES, CHESS)}, grades=sheet, scale="1-6")
    assert scores(batch) == [None, None]
    assert any("a course total is not its grade" in warning for warning in batch.warnings)


@pytest.mark.parametrize(
    "when",
    [
        {"Submitted At": ("Nov 2, 2026 9:15 AM", "Oct 5, 2026 8:05 PM")},
        {"Sygnatura czasowa": ("2026-10-13 09:15:00", "2026-10-09 20:05:00")},
        {"Timestamp": ("2026/11/01 1:10:00 AM EST", "2026/11/01 1:50:00 AM EDT")},
        {"Date": ("2026-10-05", "2026-10-05"), "Time": ("21:00", "9:00")},
    ],
)
def test_a_timestamp_under_any_header_orders_attempts_and_is_no_name(table, when):
    batch = table(when | {"Email": ("a@school.example",) * 2, "Essay": (BIKES, CHESS)})
    assert [(essay.name, essay.text) for essay in batch.essays] == [("", BIKES)]


def test_a_later_note_does_not_take_back_an_essay(table):
    when = ("2026-10-06 09:00", "2026-10-05 09:00")
    batch = table({"Timestamp": when, "Email": ("a@school.example",) * 2, "Essay": ("see attached", CHESS)})
    assert [essay.text for essay in batch.essays] == [CHESS]


@pytest.mark.parametrize("units", [("-", "", "-"), ("(number)", "(text)", "(points)")])
def test_a_row_of_units_is_no_student(tmp_path, units):
    batch = read(put(tmp_path, "class.csv", [("ID", "Essay", "Score"), units, (1, BIKES, 3), (2, CHESS, 4)]))
    assert ([essay.id for essay in batch.essays], batch.skipped) == (["1", "2"], ())


def test_beside_a_total_the_user_chooses_between_two_essays_though_one_is_empty(table, tmp_path):
    sheet = put(tmp_path, "grades.csv", "ID,Essay 1,Essay 2,Overall\n1,3,,6\n2,4,,5\n")
    with pytest.raises(InputError, match="any of “Essay 1”, “Essay 2”"):
        table({"ID": (1, 2), "Essay": (BIKES, CHESS)}, grades=sheet, scale="1-6")


def test_a_column_that_numbers_the_essays_is_not_their_grade(table, tmp_path):
    sheet = put(tmp_path, "grades.csv", "ID,Essay,Overall\n1,1,6\n2,2,5\n")
    assert scores(table({"ID": (1, 2), "Essay": (BIKES, CHESS)}, grades=sheet, scale="1-6")) == [6, 5]
