from dataclasses import replace

import pytest

from aes_desk.exchange.exporting.fill_plan import CellOutcome
from aes_desk.support.errors import InputError
from aes_desk.values.results import Flag, FlagKind
from tests.exchange.exporting.books import after, blackboard, brightspace, canvas, filled, planned, sheet_of
from tests.exchange.samples import text_of

ESSAY = {"column": "Essay 2"}


@pytest.mark.parametrize(
    "cell", ["EX", "ex", "EXC", "Excused", "N/A", "n/a", "Exempt(12.00)", "EX - ill", "Not assigned"]
)
@pytest.mark.parametrize("book", [canvas, blackboard, brightspace])
def test_nothing_overwrites_an_excused_cell(tmp_path, book, cell):
    options = {"ticked": range(9), "exported": {("Essay 2", "1"): "10"}}
    plan = planned(tmp_path, book(cell, ""), sheet_of({"1": 6, "2": 3}, by="teacher"), **ESSAY, **options)
    assert after(plan) == [cell, "10"]
    assert plan.entries[0].outcome is CellOutcome.EXCUSED


@pytest.mark.parametrize("status", ["Needs Grading", "Needs Grading(12.00)", "In Progress", "In Progress (3.00)"])
def test_a_blackboard_status_is_no_grade(tmp_path, status):
    assert after(planned(tmp_path, blackboard(status), sheet_of({"1": 3}))) == ["10"]


@pytest.mark.parametrize("by", ["teacher", "model"])
@pytest.mark.parametrize(
    ("cell", "exported", "outcome"),
    [
        ("10.00", "10", CellOutcome.REPLACED),
        ("13.33000", "13.33", CellOutcome.REPLACED),
        ("11.00", "10", CellOutcome.CHANGED),
        ("10.01", "10", CellOutcome.CHANGED),
        ("0.00", "10", CellOutcome.CHANGED),
        ("", "10", CellOutcome.EMPTIED),
        ("Needs Grading(10.00)", "10", CellOutcome.HANDED_IN_AGAIN),
        ("10.00", None, CellOutcome.KEPT),
        ("20,00", "10", CellOutcome.SAME),
    ],
)
def test_only_our_own_last_grade_is_replaced_without_a_tick(tmp_path, by, cell, exported, outcome):
    book, sheet = blackboard(cell), sheet_of({"1": 6}, by=by)
    record = {("Essay 2", "1"): exported} if exported else {("Essay 1", "1"): "10"}
    plan = planned(tmp_path, book, sheet, exported=record)
    assert plan.entries[0].outcome is outcome
    assert after(plan) == ["20" if outcome is CellOutcome.REPLACED else cell]
    assert after(planned(tmp_path, book, sheet, exported=record, ticked={2})) == [
        cell if outcome is CellOutcome.SAME else "20"
    ]


def test_a_later_change_in_the_gradebook_is_named(tmp_path):
    record = {("Essay 2", "2"): "10", ("Essay 2", "3"): "10"}
    plan = planned(tmp_path, blackboard("10", "10", "11"), sheet_of(dict.fromkeys("123", 6)), exported=record)
    assert after(plan) == ["10", "20", "11"]
    assert "Changed since the last export: “Cy Lund” (“11”, not 20)." in plan.describe()


@pytest.mark.parametrize("kind", list(FlagKind))
def test_a_flagged_score_waits_for_review_and_no_flag_enters_the_file(tmp_path, kind):
    sheet = sheet_of({"1": 3, "2": 3, "3": 3})
    ana, ben, cy = sheet.rows
    flags = (Flag(kind, "A reason."),)
    sheet = replace(sheet, rows=(replace(ana, flags=flags), replace(ben, flags=flags, reviewed=True), cy))
    assert after(planned(tmp_path, blackboard("", "", ""), sheet)) == ["", "10", "10"]
    assert (
        filled(tmp_path, blackboard("", "", ""), sheet, hold_back_flagged=False)[0]
        == text_of(blackboard("10", "10", "10")).encode()
    )


def test_a_narrow_canvas_file_has_only_the_cells_that_change(tmp_path):
    data, _ = filled(tmp_path, canvas("", "EX", "", "17.00"), sheet_of({"1": 3, "2": 3, "4": 3}), **ESSAY, narrow=True)
    assert data.decode().splitlines() == [
        "Student,ID,SIS Login ID,Section,Essay 2 (456)",
        "    Points Possible,,,,20.00",
        '"Costa, Ana",1,ana,A,10',
    ]


def test_a_narrow_brightspace_file_keeps_its_marks_and_its_last_column(tmp_path):
    original = "\ufeff" + text_of(brightspace("", ""), delimiter=";")
    data, _ = filled(tmp_path, original, sheet_of({"2": 4}), **ESSAY, narrow=True)
    assert data.decode().splitlines() == [
        "\ufeffOrgDefinedId;Username;Essay 2 Points Grade <Numeric MaxPoints:20 Weight:10>;End-of-Line Indicator",
        "#2;#Ben;13,33;#",
    ]


def test_a_subset_leaves_the_other_essays_cells(tmp_path):
    assert after(planned(tmp_path, blackboard("", ""), sheet_of({"1": 3, "2": 6}), only={"2"})) == ["", "20"]


def test_a_grade_that_went_to_the_wrong_student_is_pointed_out(tmp_path):
    plan = planned(tmp_path, blackboard("10.00", ""), sheet_of({"2": 3}), exported={("Essay 2", "1"): "10"})
    assert "An earlier export gave a grade to “Ana Costa (1)”" in plan.describe()[-1]


def test_an_unknown_word_among_points_is_left_for_the_teacher(tmp_path):
    plan = planned(tmp_path, canvas("Medical", ""), sheet_of({"1": 3, "2": 3}, by="teacher"), **ESSAY)
    assert after(plan) == ["Medical", "10"]


@pytest.mark.parametrize(
    "header",
    [
        "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),Last modified (grade),Comments",
        "ID,Name,Status,Bewertung,Bestwertung,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Kommentar",
        "Identificatie,Naam,Status,Cijfer,Maximum,Laatst gewijzigd (inzending),Laatst gewijzigd (beoordeling),Reactie",
        "标识,全名,状态,成绩,最高成绩,最后修改（作业）,最后修改（成绩）,评语",
    ],
)
def test_a_moodle_worksheet_goes_back_without_its_comments_and_before_the_zip(tmp_path, header):
    rows = [
        "Participant 1,Ana Costa,Submitted,,6.00,Monday,Friday,Good.",
        "Participant 2,Ben Okoye,Submitted,,6.00,-,-,",
    ]
    plan = planned(tmp_path, "\n".join([header, *rows]), sheet_of({"1": 3}))
    plan.write(tmp_path / "up.csv")
    names = header.split(",")
    expected = [f"{names[0]},{names[3]},{names[6]}", "Participant 1,3,Friday"]
    assert (tmp_path / "up.csv").read_text("utf-8").splitlines() == expected
    assert plan.describe()[-1].startswith("Upload this worksheet before any zip of feedback files")


@pytest.mark.parametrize(
    ("book", "remedy"),
    [
        ("ID number,Assignment: Essay 2 (Percentage),Course total (Percentage)\n1,-,70.00 %", "Real"),
        ("ID number,Assignment: Essay 2 (Letter),Course total (Letter)\n1,-,B", "Real"),
        ("OrgDefinedId,Essay 2 Scheme Symbol,End-of-Line Indicator\n#1,,#", "Points grade"),
    ],
)
def test_a_column_that_its_system_cannot_import_is_refused(tmp_path, book, remedy):
    with pytest.raises(InputError, match=f"cannot import.*{remedy}"):
        planned(tmp_path, book, sheet_of({"1": 3}), **ESSAY)


def test_our_narrow_worksheet_is_still_known_as_moodles(tmp_path):
    book = "Identifier,Grade,Last modified (grade)\nParticipant 1,,-"
    assert after(planned(tmp_path, book, sheet_of({"1": 4}))) == ["4"]
