import csv
import json
from pathlib import Path

import pytest

from aes_desk.__main__ import main
from tests.assignment.helpers import sample_rows
from tests.cli.test_score import write

RUBRIC = """Criterion,Weight,4,3,2,1
Row A,2,Refutes the other side,Answers an opposing view,Names an opposing view,One-sided
Flair,1,Dazzling,Lively,Plain,Dull
Conventions,1,Secure,A few slips,Many slips,Hard to read
"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rubric.csv").write_text(RUBRIC, encoding="utf-8")
    rows = []
    for at, row in enumerate(sample_rows("class")[:12]):
        grades = {"row a": 1 + at % 4, "Flair": 1 + at % 3, "Conventions": 4 - at % 4}
        given = {name: grade if at < 6 or (at, name) == (6, "Flair") else "" for name, grade in grades.items()}
        rows.append({"id": row["id"], "essay": row["essay"], **given})
    write(tmp_path / "class.csv", rows)


def score(*options):
    return main(["score", "class.csv", "--out", "scores.csv", "--no-encoder", "--json", *options])


def scores():
    with Path("scores.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_rubric_file_gives_the_columns_scales_weights_and_evidence(capsys):
    assert score("--rubric", "rubric.csv") == 0
    out, err = capsys.readouterr()
    criteria = json.loads(out)["criteria"]
    assert criteria["Row A"]["scored_from"] == "counterclaims and rebuttals"
    assert criteria["Flair"]["like_overall"] and "consider grading it yourself. See --keep." in err
    for row in scores():
        assert float(row["score"]) == 2 * float(row["Row A"]) + float(row["Flair"]) + float(row["Conventions"])


def test_a_kept_criterion_gets_no_machine_score_and_its_essay_no_total(capsys):
    columns = ("--criterion=row a", "--criterion=Flair", "--criterion=Conventions")
    assert score("--scale", "1-4", *columns, "--keep", "flair") == 0
    out, err = capsys.readouterr()
    flair = json.loads(out)["criteria"]["Flair"]
    assert (flair["kept"], flair["advice"], flair["graded"]) == (True, None, 7)
    assert "“Flair” is yours to grade. Until you do, 5 essays will have no total." in err
    found = [(bool(row["score"]), row["Flair_scored_by"], row["Conventions_scored_by"]) for row in scores()]
    assert found == [(True, "teacher", "teacher")] * 6 + [(True, "teacher", "model")] + [(False, "", "model")] * 5


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--rubric", "rubric.csv", "--keep", "Voice"], "There is no criterion “Voice” to keep"),
        (["--rubric", "rubric.csv", "--criterion", "id"], "rubric.csv has no criterion “id”"),
        (["--scale", "1-4", "--score-column", "Flair", "--keep", "Overall"], "nothing to score"),
    ],
)
def test_what_does_not_fit_is_named(capsys, options, message):
    assert score(*options) != 0
    assert message in capsys.readouterr().err
