import zipfile

import pytest

from aes_desk.__main__ import main
from aes_desk.assignment.assignment import Assignment
from aes_desk.languages.english.language import English
from aes_desk.values.essays import Essay
from aes_desk.values.marks import MarkStatus
from tests.assignment.helpers import batch, sample_rows
from tests.cli.test_score import write
from tests.exchange.samples import zipped
from tests.feedback.marked import AGREEMENT, CONCERN, ESSAY
from tests.reports.pdfs import pages, text_of

ROWS = [
    {"id": str(100 + at), "name": f"Pupil {'ABCDEFGH'[at]}ee", "essay": row["essay"], "score": str(2 + at % 3)}
    for at, row in enumerate(sample_rows("class")[:6])
] + [{"id": "200", "name": "Ann Lee", "essay": ESSAY, "score": ""}]


@pytest.fixture(autouse=True)
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "class.csv", ROWS)


def score(essays, *options):
    return main(["score", essays, "--scale", "1-6", "--out", "scores.csv", *options])


def test_a_table_gets_drafts_that_say_so_on_every_page(tmp_path, capsys):
    assert score("class.csv", "--feedback", "sheets") == 0
    assert "Wrote 7 draft sheets" in capsys.readouterr().err
    for row in ROWS:
        printed = pages(tmp_path / "sheets" / f"{row['name']} - class draft feedback.pdf")
        assert all("DRAFT" in page for page in printed)
        assert [other["name"] for other in ROWS if other["name"] in " ".join(printed)] == [row["name"]]
    assert "thier → their" in printed[0] and "Your next steps" in printed[0] and "not checked by" in printed[0]


@pytest.mark.parametrize("without", [["essay"], ["score"], ["essay", "score"]])
def test_a_sheet_can_leave_out_the_essay_or_the_score(tmp_path, without):
    assert score("class.csv", "--feedback", "sheets", *(f"--feedback-without={part}" for part in without)) == 0
    printed = text_of(tmp_path / "sheets" / "Ann Lee - class draft feedback.pdf")
    assert "thier → their" in printed and "Your next steps" in printed
    assert ("lose patience too" in printed, "out of 6" in printed) == ("essay" not in without, "score" not in without)


def test_a_concern_is_told_to_the_teacher_and_leaves_no_trace_on_the_sheet(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(English, "concerns", lambda self, text, *_: (CONCERN,) * (text == ESSAY))
    assert score("class.csv", "--feedback", "sheets") == 0
    assert "Think before a sheet goes home for “Ann Lee”" in capsys.readouterr().err
    printed = text_of(tmp_path / "sheets" / "Ann Lee - class draft feedback.pdf")
    assert "my brother" in printed
    assert not any(words in printed for words in ("oncern", "abuse", "Private", "→", "What you did well"))


@pytest.mark.parametrize("regraded", [False, True])
def test_a_project_gets_only_what_was_approved(tmp_path, regraded):
    with Assignment.create(tmp_path / "Sleep.aesdesk") as assignment:
        assignment.essays.add(batch([Essay(row["id"], row["name"], row["essay"]) for row in ROWS]))
        *graded, last = assignment.essays.all()
        for key, row in zip(graded, ROWS, strict=False):
            assignment.grading.grade(key, float(row["score"]))
        assignment.marks.decide({last: [AGREEMENT]}, MarkStatus.ACCEPTED)
        assignment.feedback.set_comment(last, "Wide awake.")
    write(tmp_path / "grades.csv", [{"id": row["id"], "score": str(1 + at)} for at, row in enumerate(ROWS[:6])])
    assert score("Sleep.aesdesk", "--feedback", "all.pdf", *(["--grades", "grades.csv"] if regraded else [])) == 0
    printed = text_of(tmp_path / "all.pdf")
    assert "is → are" in printed and "Wide awake." in printed
    assert not any(words in printed for words in ("DRAFT", "→ their", "Your next steps"))


def test_a_canvas_download_goes_back_under_its_own_numbers(tmp_path):
    names = ["".join(reversed(row["name"].lower().split())) for row in ROWS]
    files = {f"{name}_{row['id']}_9{row['id']}_essay.txt": row["essay"] for name, row in zip(names, ROWS, strict=True)}
    (tmp_path / "download.zip").write_bytes(zipped(files))
    assert score("download.zip", "--grades", "class.csv", "--feedback", "back.ZIP") == 0
    with zipfile.ZipFile(tmp_path / "back.ZIP") as archive:
        assert set(archive.namelist()) == {name.replace("essay.txt", "Draft feedback.txt") for name in files}


def test_a_class_replaces_its_own_files_and_no_other_classes(tmp_path, capsys):
    (tmp_path / "9b").mkdir()
    others = [row | {"essay": each["essay"]} for row, each in zip(ROWS[:6], sample_rows("class")[6:], strict=False)]
    write(tmp_path / "9b" / "class.csv", others)
    write(tmp_path / "class (1).csv", [row | {"score": "5"} for row in ROWS[:1]] + ROWS[1:6])
    assert score("class.csv", "--feedback", "sheets", "--report", "report.pdf") == 0
    first = {file: file.read_bytes() for file in (*tmp_path.glob("**/*.pdf"), tmp_path / "scores.csv")}
    assert score("9b/class.csv") == score("9b/class.csv", "--out", "9b.csv", "--report", "report.pdf") == 1
    assert capsys.readouterr().err.count("written for another assignment") == 2
    assert score("9b/class.csv", "--out", "9b.csv", "--feedback", "sheets") == 0
    assert {file: file.read_bytes() for file in first} == first and len(list(tmp_path.glob("sheets/*"))) == 13
    assert score("class (1).csv", "--feedback", "sheets") == 0
    assert (tmp_path / "scores.csv").read_bytes() != first[tmp_path / "scores.csv"]
    assert len(list(tmp_path.glob("sheets/*"))) == 12


@pytest.mark.parametrize(
    ("essays", "target", "cause"),
    [
        ("class.csv", "class.csv", "is a file"),
        ("class.csv", "scores.csv", "name the same file"),
        ("class.csv", "no/such/sheets", "does not exist"),
        ("essays", "essays/sheets", "read as essays"),
        ("essays.zip", "essays.zip", "would be lost"),
    ],
)
def test_a_bad_destination_is_refused_before_any_work(tmp_path, capsys, essays, target, cause):
    (tmp_path / "essays").mkdir()
    (tmp_path / "essays.zip").write_bytes(zipped({"ann.txt": ESSAY}))
    assert score(essays, "--feedback", target) == 1
    assert cause in capsys.readouterr().err and not (tmp_path / "scores.csv").exists()
