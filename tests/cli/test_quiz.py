import csv
import json

import pytest

from aes_desk.__main__ import main
from tests.assignment.test_quiz import QUIZ
from tests.exchange.samples import put

POINTS = str(QUIZ.with_name("quiz-points.txt"))


def read(path):
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


@pytest.fixture
def partly_graded(tmp_path):
    rows = read(QUIZ)
    for row in rows[11:]:
        row[3::2] = "", "", ""
    return str(put(tmp_path, "quiz.csv", rows))


def test_a_quiz_gets_a_total_in_the_gradebook(partly_graded, tmp_path):
    book = [["Student", "ID", "SIS Login ID", "Section", "Quiz (7)"], ["Points Possible", "", "", "", "10"]]
    book += [[f"Student {n:02}", f"C{n:02}", f"s{n}", "8A", ""] for n in range(1, 29)]
    files = [
        "--out",
        tmp_path / "s.csv",
        "--gradebook",
        put(tmp_path, "b.csv", book),
        "--gradebook-out",
        tmp_path / "o.csv",
    ]
    assert (
        main(["score", partly_graded, "--key-points", POINTS, "--zero-unanswered", "--no-encoder", *map(str, files)])
        == 0
    )
    header, *rows = read(tmp_path / "s.csv")
    assert all(float(row[2]) == sum(float(row[header.index(f"Question {n}")]) for n in "123") for row in rows)
    assert (rows[10][2], rows[10][3]) == ("0", "teacher")
    assert [float(row[-1]) for row in read(tmp_path / "o.csv")[2:4]] == [10, 6]


def test_a_questions_scale_is_never_guessed_for_scoring(tmp_path, capsys):
    path = put(tmp_path, "quiz.csv", [["Name", "Q1", "Q2"], ["Ada Roe", "Oxygen", "Heat"]])
    assert main(["score", str(path), "--out", str(tmp_path / "s.csv")]) != 0
    assert "what each question is worth" in capsys.readouterr().err


def test_key_points_are_marked_in_the_answer_to_their_own_question(capsys, tmp_path):
    assert main(["annotate", str(QUIZ), "--quiz", "--key-points", POINTS, "--no-encoder", "--json"]) == 0
    essay = json.loads(capsys.readouterr().out)["essays"][2]
    made = [essay["text"][mark["start"] : mark["end"]] for mark in essay["marks"] if mark["kind"] == "point"]
    assert made[0] == "Plants give off oxygen."
    (unnumbered := tmp_path / "points.txt").write_text("Plants give off oxygen.")
    assert main(["annotate", str(QUIZ), "--quiz", "--key-points", str(unnumbered), "--no-encoder"]) != 0
    assert "“Question 1” to “Question 3”" in capsys.readouterr().err
