import pytest

from aes_desk.exchange.importing.class_list import read_class_list
from aes_desk.support.errors import InputError
from tests.exchange.exporting.books import brightspace, canvas
from tests.exchange.samples import BIKES, CHESS, as_xlsx, put, read, scores


def sections(folder, content):
    return [(each.identity.name, each.sections) for each in read_class_list(put(folder, "list.csv", content))]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("English 9 - P1 and English 9 - P3", ("English 9 - P1", "English 9 - P3")),
        ("Set A, Set B, and Experiment", ("Set A", "Set B", "Experiment")),
        ("Language and Literature, Honors", ("Language and Literature, Honors",)),
        ("Years 9 and 10", ("Years 9 and 10",)),
    ],
)
def test_canvas_sections_without_its_test_student(tmp_path, cell, expected):
    book = canvas("")
    book[-1][3] = cell
    book.append(["Student, Test", "99", "f00d", cell, "", "", ""])
    assert sections(tmp_path, book) == [("Costa, Ana", expected)]


def test_brightspace_ids_lose_their_mark(tmp_path):
    (ana,) = read_class_list(put(tmp_path, "list.csv", brightspace("")))
    assert (ana.identity.name, ana.identity.keys, ana.sections) == ("Ana Costa", ("1", "Ana"), ())


@pytest.mark.parametrize("header", ["Section", "CLASS", "Period"])
def test_a_plain_list_keeps_namesakes(tmp_path, header):
    rows = [["Name", header], ["Sam Lee", "1"], ["Sam Lee", "3"]]
    assert sections(tmp_path, rows) == [("Sam Lee", ("1",)), ("Sam Lee", ("3",))]


def test_a_workbook_with_a_sheet_for_each_section(tmp_path):
    book = as_xlsx(
        North=[["ID", "Name"], ["1", "Ana Costa"]], South=[["ID", "Name"], ["1", "Ana Costa"], ["2", "Cy Lund"]]
    )
    assert sections(tmp_path, book) == [("Ana Costa", ("North", "South")), ("Cy Lund", ("South",))]


def test_a_file_without_students_is_refused(tmp_path):
    with pytest.raises(InputError, match="lists no students"):
        sections(tmp_path, [["Name", "Section"]])


def people(folder, content, notes=None):
    return [each.identity.label for each in read_class_list(put(folder, "list.csv", content), notes)]


@pytest.mark.parametrize("header", ["No.", "Nr", "Number", "Sl. No", "Roll no", "Row #"])
@pytest.mark.parametrize("numbers", [("1", "2"), ("02", "01"), ("31.", "33.0")])
def test_a_column_that_counts_the_rows_holds_no_ids(tmp_path, header, numbers):
    rows = [[header, "Name", "Student ID"], [numbers[0], "Ana Costa", "s71"], [numbers[1], "Cy Lund", "s72"]]
    assert people(tmp_path, rows) == ["Ana Costa (s71)", "Cy Lund (s72)"]
    assert people(tmp_path, [row[:2] for row in rows]) == ["Ana Costa", "Cy Lund"]


@pytest.mark.parametrize(("header", "key"), [("No.", "58210"), ("Student number", "101"), ("ID", "1")])
def test_a_school_s_own_number_is_an_id(tmp_path, header, key):
    assert people(tmp_path, [[header, "Name"], [key, "Ana Costa"]]) == [f"Ana Costa ({key})"]


USERS = [
    line.split(",")
    for line in (
        "sourcedId,status,role,username,givenName,familyName,identifier,phone,grades",
        "a9,active,parent,acosta2,Ana,Costa,901,5550101,",
        "a1,active,student,acosta,Ana,Costa,71,5550101,10",
        "a0,tobedeleted,student,clund0,Cy,Lund,60,5550102,10",
        "a2,,student,clund,Cy,Lund,72,5550102,11",
        "a8,active,aide,jbell,Jo,Bell,902,5550103,",
    )
]


def test_oneroster_gives_its_current_students(tmp_path):
    notes = []
    assert people(tmp_path, USERS, notes) == ["Ana Costa (71)", "Cy Lund (72)"]
    assert len(notes) == 1 and "3 rows" in notes[0]


def test_oneroster_without_roles_says_that_it_may_list_staff(tmp_path):
    notes = []
    assert len(people(tmp_path, [row[:2] + row[3:] for row in USERS], notes)) == 4
    assert "staff" in notes[-1]


def test_any_list_leaves_its_staff_out_but_no_essay(tmp_path):
    rows = [["Name", "Role"], ["Ana Costa", "Learner"], ["Jo Bell", "Instructor"], ["Al Ray", "TA"]]
    assert people(tmp_path, rows) == ["Ana Costa"]
    debate = [["Name", "Role", "Essay"], ["Ana Costa", "Student", BIKES], ["Cy Lund", "Parent", CHESS]]
    assert len(read(put(tmp_path, "debate.csv", debate)).essays) == 2


@pytest.mark.parametrize(("column", "expected"), [([], [None, None]), (["Essay score", "", "3", "", "5", ""], [3, 5])])
def test_oneroster_as_a_grade_sheet_gives_no_school_year_or_namesake(tmp_path, column, expected):
    put(tmp_path, "essays/Ana Costa.txt", BIKES), put(tmp_path, "essays/Cy Lund.txt", CHESS)
    users = put(tmp_path, "users.csv", [row + column[at : at + 1] for at, row in enumerate(USERS)])
    assert scores(read(tmp_path / "essays", users, "1-12")) == expected
