import csv
import json

import pytest

from aes_desk.__main__ import main
from tests.exchange.samples import put

ESSAY = "🙂 My freind and i like to zorb on hills. We think that every school should let its students try it."
ROWS = [["id", "name", "essay"], ["7", "Zoë Ng", ESSAY], ["8", "Al Roe", "see attached file pls, i sent it"]]


@pytest.fixture
def annotated(capsys, tmp_path):
    def run(*options):
        assert main(["annotate", str(put(tmp_path, "class.csv", ROWS)), *map(str, options), "--json"]) == 0
        return json.loads(capsys.readouterr().out)["essays"]

    return run


def slips(essay):
    marks = (mark for mark in essay["marks"] if mark["kind"] == "language")
    return {essay["text"][mark["start"] : mark["end"]]: mark["suggestion"] for mark in marks}


def test_json_has_the_public_fields_with_offsets_in_code_points(annotated):
    essay, _ = annotated()
    assert list(essay) == ["id", "name", "text", "marks", "feedback"]
    assert (essay["id"], essay["name"], essay["text"]) == ("7", "Zoë Ng", ESSAY)
    assert list(essay["marks"][0]) == ["kind", "label", "start", "end", "confidence", "note", "suggestion"]
    assert slips(essay).items() >= {"freind": "friend", "i": "I"}.items()
    assert list(essay["feedback"]) == ["strengths", "next_steps"]
    assert essay["feedback"]["next_steps"]


def test_a_covering_note_gets_no_marks_and_no_feedback(annotated):
    _, note = annotated()
    assert (note["marks"], note["feedback"]) == ([], {"strengths": [], "next_steps": []})


def test_the_words_of_the_task_are_no_errors(annotated, tmp_path):
    task = tmp_path / "task.txt"
    task.write_text("Write about a freind.")
    assert "freind" not in slips(annotated("--task", task)[0])


def test_without_the_encoder_it_says_so_and_downloads_nothing(capsys, tmp_path, private_home):
    assert main(["annotate", str(put(tmp_path, "class.csv", ROWS))]) == 0
    printed = capsys.readouterr()
    assert "aes-desk models install" in printed.err
    assert "7  Zoë Ng" in printed.out
    assert "Not an essay:" in printed.out
    assert not list(private_home.iterdir())


def test_a_cache_is_written_only_on_request_and_changes_nothing(annotated, models, tmp_path, private_home):
    plain = annotated()
    assert [path.name for path in (*tmp_path.iterdir(), *private_home.iterdir())] == ["class.csv"]
    assert annotated("--cache", tmp_path / "cache") == plain
    assert list((tmp_path / "cache").rglob("*.npz"))
    assert annotated("--cache", tmp_path / "cache") == plain


def test_a_missing_task_is_named(capsys, tmp_path):
    assert main(["annotate", str(put(tmp_path, "class.csv", ROWS)), "--task", str(tmp_path / "nope.txt")]) == 1
    assert "nope.txt" in capsys.readouterr().err


def test_a_concern_is_marked_and_flagged_even_in_what_is_no_essay(capsys, tmp_path):
    disclosure = "I want to kill myself."
    texts = [f"{ESSAY} It is number {number}. " * 2 + "We walk home. " * number for number in range(6)]
    rows = [["id", "essay", "score"], *([number, text, 1 + number % 4] for number, text in enumerate(texts))]
    path = put(
        tmp_path, "class.csv", [*rows, ["a", f"{ESSAY} {disclosure}", ""], ["b", f"See attached. {disclosure}", ""]]
    )
    assert main(["annotate", str(path), "--json"]) == 0
    for essay in json.loads(capsys.readouterr().out)["essays"][-2:]:
        (mark,) = (mark for mark in essay["marks"] if mark["kind"] == "concern")
        assert (mark["label"], essay["text"][mark["start"] : mark["end"]]) == ("self-harm", disclosure)
        assert essay["feedback"] == {"strengths": [], "next_steps": []}
    assert main(["score", str(path), "--scale", "1-4", "--out", str(tmp_path / "scores.csv")]) == 0
    with (tmp_path / "scores.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["id"] for row in csv.DictReader(file) if "concern" in row["flags"]] == []
    assert "a concern in 2 essays may tell of a child who needs help (“a”, “b”)" in capsys.readouterr().err
