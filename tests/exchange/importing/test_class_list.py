import pytest

from aes_desk.exchange.importing.class_list import read_class_list
from aes_desk.support.errors import InputError
from tests.exchange.exporting.books import brightspace, canvas
from tests.exchange.samples import as_xlsx, put


def sections(folder, content):
    return [(each.identity.name, each.sections) for each in read_class_list(put(folder, "list.csv", content))]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("English 9 - P1 and English 9 - P3", ("English 9 - P1", "English 9 - P3")),
        ("Set A, Set B, and Lab", ("Set A", "Set B", "Lab")),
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
