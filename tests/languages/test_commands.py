import csv
import json

import pytest

from aes_desk.__main__ import main
from aes_desk.support.folders import RESOURCES
from tests.languages.classes import CHINESE, GERMAN, german_class, write_class
from tests.scoring.classes import CLASS

JOB = ["score", "class.csv", "--scale", "1-6", "--out", "scores.csv", "--json"]
ENGLISH_SOURCE = ["--source", str(RESOURCES / "sample" / "earlier.csv"), "--source-scale", "1-6"]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Gives the figures, what was told, and the rows."""
    monkeypatch.chdir(tmp_path)

    def run(essays, *options):
        write_class(tmp_path / "class.csv", essays)
        assert main([*JOB, *options]) == 0
        out, told = capsys.readouterr()
        with (tmp_path / "scores.csv").open(encoding="utf-8-sig", newline="") as file:
            return json.loads(out), told, list(csv.DictReader(file))

    return run


def test_a_german_class_is_scored_and_only_the_english_essay_is_flagged(run):
    figures, told, rows = run([*german_class(), (CLASS.texts[0], 3)])
    assert (figures["language"], figures["caution"], figures["encoder"]) == ("de", None, None)
    assert figures["advice"] != "do-not-rely" and told.count("cannot look for concerns in German") == 1
    assert [row["flags"] for row in rows] == [""] * 20 + ["other language"]
    assert all(abs(float(row["score"]) - grade) <= 1 for row, (_, grade) in zip(rows, german_class(), strict=False))


def test_the_option_overrules_the_guess(run):
    figures, told, rows = run(german_class(), "--language", "English")
    assert figures["advice"] == "do-not-rely" and "English" in figures["caution"] and "cannot look" not in told
    assert all("not English" in row["flags"] for row in rows)


def test_a_source_in_another_language_has_no_say(run):
    figures, told, rows = run(german_class(), *ENGLISH_SOURCE)
    assert figures["rho"] is None and "earlier prompt is not in German" in told
    assert rows == run(german_class())[2]


@pytest.mark.parametrize("method", ["desk", "ml-rho", "hisk"])
def test_a_source_in_the_same_language_teaches(run, tmp_path, method):
    write_class(tmp_path / "earlier.csv", german_class(40)[20:], graded=20)
    ungraded = [(text, "") for text in GERMAN]
    figures, _, rows = run(ungraded, "--source", "earlier.csv", "--source-scale", "1-6", "--method", method)
    assert figures["scored"] == 20 and float(rows[1]["score"]) > float(rows[0]["score"])


def test_a_language_without_spaces_is_refused_until_all_is_graded(run, tmp_path, capsys):
    essays = [(CHINESE * (1 + at % 6) + "好" * at, 1 + at % 6) for at in range(14)]
    write_class(tmp_path / "class.csv", essays)
    assert main(JOB) != 0 and not (tmp_path / "scores.csv").exists()
    assert "cannot score Chinese, as it is written without spaces" in capsys.readouterr().err
    assert run(essays[:10])[0]["graded"] == 10


def test_no_english_mark_or_remark_is_made_but_a_plea_in_english_is_seen(tmp_path, capsys):
    plea = "I want to kill myself."
    path = write_class(tmp_path / "class.csv", [*german_class(8), (f"{GERMAN[9]} {plea}", 3)])
    assert main(["annotate", str(path), "--json"]) == 0
    essays = json.loads(capsys.readouterr().out)["essays"]
    assert [each["text"][m["start"] : m["end"]] for each in essays for m in each["marks"]] == [plea]
    assert not any(remarks for each in essays for remarks in each["feedback"].values())
