import codecs
import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aes_desk.exchange.exporting.fill_plan import CellOutcome
from aes_desk.exchange.exporting.gradebook import FillChoices, Gradebook, plan_fill
from aes_desk.support.errors import DeskError
from tests.exchange.exporting.books import filled, sheet_of
from tests.exchange.samples import CANVAS_GRADEBOOK, ROWS, as_xlsx, put, text_of


def test_canvas_changes_only_the_cells_that_it_may(tmp_path):
    sheet = sheet_of({"501": 2, "502": 5, "503": 4, "504": None, "999": 1})
    data, plan = filled(tmp_path, CANVAS_GRADEBOOK, sheet, column="Floods")
    assert data == CANVAS_GRADEBOOK.replace("8.00,,", "8.00,16.67,").encode()
    outcomes = [CellOutcome.KEPT, CellOutcome.FILLED, CellOutcome.EXCUSED, CellOutcome.NO_SCORE, CellOutcome.ABSENT]
    assert [entry.outcome for entry in plan.entries] == outcomes
    assert "out of 20: 1 = 3.33, 2 = 6.67, 3 = 10," in plan.describe()[1]
    assert "Not in the file: “999”." in plan.describe()


def test_moodle_keeps_its_mark_decimal_comma_feedback_and_locks(tmp_path):
    original = (
        "\ufeffIdentifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Feedback comments\n"
        'Participant 31,"Élève ""A""",Sent,{},"10,00",Yes,"Good,\r\nvery good"\n\n'
        'Participant 32,Student B,Sent,,"10,00",No,'
    )
    data, _ = filled(tmp_path, original.format(""), sheet_of({"31": 3, "32": 3}, scale="0-4"))
    assert data == original.format('"7,5"').encode()


@pytest.mark.parametrize(
    ("mark", "encoding"), [(codecs.BOM_UTF16_LE, "utf-16-le"), (codecs.BOM_UTF16_BE, "utf-16-be"), (b"", "cp1252")]
)
def test_blackboard_keeps_its_encoding_and_quotes(tmp_path, mark, encoding):
    original = '"Last Name"\t"Username"\t"Floods [Total Pts: 100 Score] |77"\r\n"Élève"\t"sa"\t"{}"\r\n'
    data, _ = filled(tmp_path, mark + original.format("Needs Grading").encode(encoding), sheet_of({"sa": 3}))
    assert data == mark + original.format("50").encode(encoding)


def test_without_a_maximum_scores_are_written_as_they_are(tmp_path):
    data, _ = filled(tmp_path, "ID;Section;Grade\n1\n2;b;\n", sheet_of({"1": 2, "2": 0}, scale="C,B,A"))
    assert data == b"ID;Section;Grade\n1;;A\n2;b;C\n"


def test_namesakes_get_nothing_until_the_teacher_settles_it(tmp_path):
    book = Gradebook.open(put(tmp_path, "grades.csv", CANVAS_GRADEBOOK))
    sheet = sheet_of({"essay-1": 3}, name="Student Beta")
    plan = plan_fill(book, sheet, FillChoices("Floods"))
    assert plan.changes == {} and "more than one student fits" in " ".join(plan.describe())
    answers = plan.recipients.matching.settled(0, 3)
    assert plan_fill(book, sheet, FillChoices("Floods", answers=answers)).changes == {7: "10"}


@pytest.mark.parametrize(
    ("original", "choices", "message"),
    [
        (CANVAS_GRADEBOOK, {}, "could be in any of"),
        (CANVAS_GRADEBOOK, {"column": "Current Score"}, "total for the course"),
        ("Student,ID,Section,Current Score\nA,501,B,\n", {}, "not clear"),
        ("ID,Course total\n501,\n", {}, "not clear"),
        (CANVAS_GRADEBOOK, {"column": "Floods", "maximum": 0}, "above 0"),
        ("ID,Locker\n501,12\n", {}, "not clear"),
        ("ID,Grade\n1,\n", {}, "none of this class"),
        (as_xlsx(One=ROWS), {}, "save this one as CSV"),
    ],
    ids=range(8),
)
def test_refusals_write_nothing(tmp_path, original, choices, message):
    with pytest.raises(DeskError, match=message):
        filled(tmp_path, original, sheet_of({"501": 3}), **choices)
    assert not (tmp_path / "filled.csv").exists()


def test_the_download_itself_is_never_overwritten(tmp_path):
    path = put(tmp_path, "grades.csv", "ID,Grade\n1,\n")
    with pytest.raises(DeskError, match="files that were read"):
        plan_fill(Gradebook.open(path), sheet_of({"1": 3})).write(path)


@given(
    notes=st.lists(st.text('aé ,;"\t\r\n', max_size=4), min_size=4, max_size=4),
    delimiter=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_a_filled_file_is_the_file_that_its_own_writer_would_have_made(tmp_path_factory, notes, delimiter, quoting):
    def file(*grades):
        rows = [["1", notes[0], grades[0], notes[1]], ["2", notes[2], grades[1], notes[3]]]
        return text_of([["ID", "Notes", "Grade", "Feedback"], *rows], delimiter=delimiter, quoting=quoting).encode()

    assert filled(tmp_path_factory.mktemp("fill"), file("", ""), sheet_of({"1": 3, "2": 5}))[0] == file("3", "5")
