import csv
import json

import pytest

from aes_desk.__main__ import main
from tests.assignment.helpers import sample_rows
from tests.exchange.exporting.books import PEOPLE, canvas
from tests.exchange.samples import BIKES, CHESS, RIVER, put

READ = ["class.csv", "--grades", "book.csv", "--score-column", "Essay 2", "--scale", "1-6"]
FILL = ["--out", "scores.csv", "--gradebook", "book.csv", "--gradebook-out", "up.csv", "--gradebook-column", "Essay 2"]
TABLE = "1=10,2=12,3=15,4=17,5=19,6=20"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    texts = (RIVER, BIKES, CHESS, f"{CHESS} {BIKES}")
    put(tmp_path, "class.csv", [["id", "essay"], *([key, text] for (*_, key), text in zip(PEOPLE, texts, strict=True))])
    put(tmp_path, "book.csv", canvas("19.25", "12.50", "16.00", ""))


def test_points_train_the_scale_and_only_the_new_grade_goes_back(tmp_path):
    assert main(["score", *READ, *FILL, "--points-table", TABLE, "--gradebook-narrow"]) == 0
    scores = [row["score"] for row in csv.DictReader((tmp_path / "scores.csv").read_text("utf-8").splitlines())]
    assert scores[:3] == ["5", "2", "4"]
    worth = dict(pair.split("=") for pair in TABLE.split(","))
    assert (tmp_path / "up.csv").read_text().splitlines()[2:] == [f'"Vega, Di",4,di,A,{worth[scores[3]]}']


def test_inspect_reads_through_the_table(capsys):
    assert main(["inspect", *READ, "--points-table", "/20", "--json"]) == 0
    assert [essay["score"] for essay in json.loads(capsys.readouterr().out)["essays"]] == [6, 4, 5, None]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "with a points table"),
        (["--points-table", "85"], "--points-table: “85” is no pair"),
        (["--points-table", "4=85"], "out of 20"),
    ],
)
def test_a_missing_or_wrong_table_writes_nothing(tmp_path, capsys, options, message):
    assert main(["score", *READ, *FILL, *options]) == 1
    assert message in capsys.readouterr().err and not (tmp_path / "up.csv").exists()


@pytest.mark.parametrize(
    ("options", "written"),
    [
        ([], ["2"]),
        (["--gradebook-replace"], ["1", "2"]),
        (["--gradebook-replace-all"], ["1", "2", "3"]),
        (["--gradebook-include-flagged"], ["2", "4"]),
        (["--no-gradebook-narrow"], ["1", "2", "3", "4"]),
    ],
)
def test_what_the_window_holds_back_needs_an_option(tmp_path, options, written):
    rows, graded = sample_rows("class"), sample_rows("class")[4:14]
    essays = [["1", rows[0]["essay"], "4"], ["2", rows[1]["essay"], ""], ["3", rows[2]["essay"], ""]]
    essays += [["4", graded[0]["essay"], ""], *([row["id"], row["essay"], row["score"]] for row in graded)]
    put(tmp_path, "class.csv", [["id", "essay", "score"], *essays])
    put(tmp_path, "book.csv", canvas("0.00", "", "0.00", ""))
    assert main(["score", "class.csv", "--scale", "1-6", *FILL, *options]) == 0
    filled = {row["ID"]: row for row in csv.DictReader((tmp_path / "up.csv").read_text().splitlines()) if row["ID"]}
    assert list(filled) == written
    if options == ["--no-gradebook-narrow"]:
        assert [filled[key]["Essay 2 (456)"] for key in "134"] == ["0.00", "0.00", ""]
    assert ("Current Score" in filled["2"]) == (options == ["--no-gradebook-narrow"])
