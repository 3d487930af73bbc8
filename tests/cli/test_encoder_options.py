import json
import socket
from pathlib import Path

import pytest

from aes_desk.__main__ import main
from aes_desk.models.catalogue import ROBERTA
from aes_desk.models.roberta import Encoder
from tests.assignment.helpers import sample_rows
from tests.cli.test_score import write


@pytest.fixture
def score(tmp_path, monkeypatch, capsys):
    """Scores some of the sample, and gives the JSON's `encoder`, the notes and the scores file."""
    monkeypatch.chdir(tmp_path)

    def score(*options, essays=slice(8)):
        rows = [row | {"essay": row["essay"][:500]} for row in sample_rows("class")[essays]]
        write(tmp_path / "class.csv", rows[:6] + [row | {"score": ""} for row in rows[6:]])
        assert main(["score", "class.csv", "--scale", "1-6", "--out", "scores.csv", "--json", *options]) == 0
        out, notes = capsys.readouterr()
        return json.loads(out)["encoder"], notes, Path("scores.csv").read_text(encoding="utf-8")

    return score


def test_without_the_encoder_it_says_what_is_missing_fetches_nothing_and_keeps_only_the_record_of_exports(
    score, private_home, monkeypatch
):
    monkeypatch.setattr(socket.socket, "connect", lambda *arguments: pytest.fail("it went to the network"))
    name, notes, _ = score()
    assert name is None and "aes-desk models install" in notes
    kept = {path.relative_to(private_home).parts[:2] for path in private_home.rglob("*") if path.is_file()}
    assert kept == {("exported-scores.sqlite",), ("settings", "exported-files")}
    assert sorted(path.name for path in Path().iterdir()) == ["class.csv", "scores.csv"]


def test_no_encoder_gives_the_scores_of_a_computer_without_it(score, request):
    *_, without = score()
    request.getfixturevalue("models")
    name, notes, scores = score("--no-encoder")
    assert (name, scores) == (None, without) and "encoder" not in notes
    name, _, scores = score()
    assert name == ROBERTA.name and scores != without


def test_a_cache_shared_with_another_class_or_damaged_changes_no_score(score, models):
    *_, plain = score()  # The notes differ: a stage that the cache spares is not announced.
    assert score("--cache", "kept")[-1] == plain
    score("--cache", "kept", essays=slice(4, 14))
    assert score("--cache", "kept")[-1] == plain
    files = [path for path in Path("kept").rglob("*") if path.is_file()]
    assert files and not any(sample_rows("class")[0]["essay"][:20].encode() in path.read_bytes() for path in files)
    for path in files:
        path.write_bytes(path.read_bytes()[:-40])
    assert score("--cache", "kept")[-1] == plain


def test_only_texts_that_the_cache_lacks_are_read(score, models, monkeypatch):
    texts, read = [], Encoder.read
    monkeypatch.setattr(Encoder, "read", lambda encoder, text: texts.append(text) or read(encoder, text))

    def texts_read(cache, **chosen):
        texts.clear()
        score("--cache", cache, **chosen)
        return set(texts)

    first, second = texts_read("kept"), texts_read("fresh", essays=slice(4, 12))
    assert len(first & second) >= 4 and len(second - first) >= 4
    assert texts_read("kept", essays=slice(4, 12)) == second - first and not texts_read("kept")


def test_a_file_is_no_cache(score, capsys):
    score()
    assert main(["score", "class.csv", "--scale", "1-6", "--out", "scores.csv", "--cache", "class.csv"]) == 1
    assert "Give --cache a folder" in capsys.readouterr().err
