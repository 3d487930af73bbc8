import pytest

from aes_desk.exchange.exporting.ownership import Owner
from aes_desk.support.errors import ExportError
from tests.assignment.helpers import batch, essays

EXPORTS = {
    "scores.csv": "Save as CSV",
    "scores.xlsx": "Save for Excel",
    "report.pdf": "Save the report",
    "feedback.pdf": "Save the sheets",
}
ANOTHER = Owner.of_project("another")


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_replaces_its_own_file_and_not_another_assignments(teacher, name):
    teacher.open_class(batch(essays(2), {"s0": 5}), source=False)
    target = teacher.export(EXPORTS[name], name)
    with pytest.raises(ExportError, match="another assignment"):
        ANOTHER.check(target)
    target.write_bytes(b"earlier")
    assert teacher.export(EXPORTS[name], name).read_bytes() != b"earlier"
    target.write_bytes(b"theirs")
    ANOTHER.record(target)
    assert teacher.export(EXPORTS[name], name).read_bytes() == b"theirs"
    assert "written for another assignment" in teacher.sees()


def test_a_filled_gradebook_does_not_replace_another_assignments(teacher):
    teacher.open_class(batch(essays(2), {"s0": 6, "s1": 3}), source=False)
    book, filled = teacher.folder / "gradebook.csv", teacher.folder / "filled.csv"
    book.write_text("Student,ID,Section,Essay (456)\n    Points Possible,,,6\nStudent 00,s0,A,\nStudent 01,s1,A,\n")
    with ANOTHER.writing(filled):
        filled.write_text("theirs")
    teacher.export("Choose the grade file", book.name)
    teacher.will_choose(filled)
    teacher.click("Save 2 grades")
    assert filled.read_text() == "theirs" and "written for another assignment" in teacher.sees()
