import json

import pytest

from aes_desk.__main__ import main
from aes_desk.assignment.assignment import Assignment
from tests.assignment.helpers import sample_batch, sample_rows, snapshot
from tests.assignment.scoring.test_redrafts import MORE
from tests.cli.test_score import read, write

JOB = ["score", "second.csv", "--scale", "1-6", "--out", "scores.csv", "--no-encoder"]


@pytest.fixture(autouse=True)
def first(tmp_path, monkeypatch):
    """The second drafts are ungraded and in another order. One is unchanged, and one student has no first draft."""
    monkeypatch.chdir(tmp_path)
    rows = sample_rows("class")[:14]
    write(tmp_path / "first.csv", rows[:13])
    second = [row | {"essay": row["essay"] + MORE * bool(at), "score": ""} for at, row in enumerate(rows)]
    write(tmp_path / "second.csv", second[::-1])
    return rows


@pytest.mark.parametrize("without", ["id", "name"])
def test_an_earlier_draft_is_joined_by_id_or_name(first, tmp_path, capsys, without):
    write(tmp_path / "first.csv", [{name: row[name] for name in row if name != without} for row in first[:13]])
    assert main([*JOB, "--earlier-draft", "first.csv", "--json"]) == 0
    said, (newcomer, *rows) = capsys.readouterr(), read(tmp_path / "scores.csv")
    assert json.loads(said.out)["scored"] == 14 and f"scored afresh: “{first[13]['name']}”" in said.err
    assert [row["draft_1"] for row in rows[::-1]] == [row["score"] for row in first[:13]]
    assert all(int(row["draft_1"]) <= int(row["score"]) == int(row["draft_2"]) for row in rows)
    assert rows[-1]["score"] == first[0]["score"] and newcomer["score"] and not newcomer["draft_2"]


def test_a_project_gives_its_machine_scores_too_and_the_first_draft_can_count(first, tmp_path):
    with Assignment.create(tmp_path / "First") as project:
        project.essays.add(sample_batch("class", 8))
        project.scores.keep(snapshot(project, dict.fromkeys(project.essays.all(), 2)))
    assert main([*JOB, "--earlier-draft", "First.aesdesk", "--counts", "first"]) == 0
    found = [(row["score"], row["scored_by"]) for row in read(tmp_path / "scores.csv")[::-1]]
    assert found == [(row["score"], "teacher") for row in first[:8]] + [("2", "model")] * 6


def test_the_earlier_draft_may_have_a_grade_sheet_of_its_own(first, tmp_path):
    write(tmp_path / "first.csv", [{"id": row["id"], "essay": row["essay"]} for row in first])
    write(tmp_path / "grades.csv", [{"id": row["id"], "grade": row["score"]} for row in first])
    assert main([*JOB, "--earlier-draft", "first.csv", "--earlier-draft-grades", "grades.csv"]) == 0
    assert [row["draft_1"] for row in read(tmp_path / "scores.csv")[::-1]] == [row["score"] for row in first]


@pytest.mark.parametrize(
    ("changed", "options", "message"),
    [
        ({"score": ""}, ["--earlier-draft", "first.csv"], "first.csv: It has no grades"),
        ({"id": "", "name": ""}, ["--earlier-draft", "first.csv"], "first.csv: No id or name"),
        ({}, ["--earlier-draft-grades", "first.csv"], "no use without --earlier-draft"),
        ({}, ["--counts", "first"], "no use without earlier drafts"),
    ],
)
def test_what_cannot_be_joined_is_refused(first, tmp_path, capsys, changed, options, message):
    write(tmp_path / "first.csv", [row | changed for row in first])
    assert main([*JOB, *options]) == 1 and message in capsys.readouterr().err
