import codecs
import csv

import openpyxl
import pytest

from aes_desk.exchange.exporting.scores import clipboard_text, write_scores
from aes_desk.support.errors import ExportError
from aes_desk.values.results import Flag, FlagKind
from aes_desk.values.rubric import OVERALL, Criterion
from aes_desk.values.scales import Scale
from aes_desk.values.score_sheet import CriterionScore, ScoreRow, ScoreSheet

FLAGS = (Flag(FlagKind.OFF_TOPIC, "It is about something else."), Flag(FlagKind.TOO_SHORT, "It has nine words."))
SHEET = ScoreSheet(
    (Criterion(OVERALL, Scale(-1, 5, 0.5)),),
    (
        ScoreRow("007", "Élève 01", (CriterionScore(4, "teacher"),), comment='Good, "clear"\nstart.', reviewed=True),
        ScoreRow("8", "=1+1", (CriterionScore(-0.5, "model", -1, 0.5),), FLAGS),
        ScoreRow("9", "", (None,)),
    ),
)


def exported(sheet, folder):
    write_scores(sheet, folder / "scores.csv")
    with (folder / "scores.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_csv_has_a_row_for_each_essay_and_no_live_formula(tmp_path):
    assert exported(SHEET, tmp_path) == [
        ["id", "name", "score", "scored_by", "low", "high", "flags", "reviewed", "comment"],
        ["007", "Élève 01", "4", "teacher", "", "", "", "yes", 'Good, "clear"\nstart.'],
        ["8", "'=1+1", "-0.5", "model", "-1", "0.5", "off topic; too short", "no", ""],
        ["9", "", "", "", "", "", "", "no", ""],
    ]
    assert (tmp_path / "scores.csv").read_bytes().startswith(codecs.BOM_UTF8)


def test_workbook_keeps_text_as_text_and_scores_as_numbers(tmp_path):
    write_scores(SHEET, tmp_path / "scores.XLSX")
    with (tmp_path / "scores.XLSX").open("rb") as file:
        sheet = openpyxl.load_workbook(file).active
    cells = [(sheet[place].value, sheet[place].data_type) for place in ("A2", "B3", "C3")]
    assert cells == [("007", "s"), ("=1+1", "s"), (-0.5, "n")]


def test_clipboard_has_one_line_for_each_essay():
    lines = clipboard_text(SHEET).splitlines()
    assert [line.split("\t")[:3] for line in lines[1:]] == [
        ["007", "Élève 01", "4"],
        ["8", "'=1+1", "-0.5"],
        ["9", "", ""],
    ]


def test_a_rubric_gives_a_total_and_columns_for_each_criterion(tmp_path):
    criteria = (Criterion("Ideas", Scale(1, 4), weight=2), Criterion("score", Scale.parse("C,B,A")))
    rows = (
        ScoreRow("1", "", (CriterionScore(3, "teacher"), CriterionScore(1, "model", 0, 2))),
        ScoreRow("2", "", (CriterionScore(3, "teacher"), None)),
    )
    header, whole, partial = exported(ScoreSheet(criteria, rows), tmp_path)
    row = dict(zip(header, whole, strict=True))
    assert (row["score"], row["scored_by"], row["Ideas"], row["Ideas_scored_by"]) == ("7", "model", "3", "teacher")
    assert (row["score (criterion)"], row["score (criterion)_low"]) == ("B", "C")
    assert partial[2:4] == ["", ""]


def test_a_name_that_promises_another_format_is_refused(tmp_path):
    with pytest.raises(ExportError, match=r"\.csv or \.xlsx"):
        write_scores(SHEET, tmp_path / "class.aesdesk")
