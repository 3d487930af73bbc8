import csv
import json

import pytest

from aes_desk.__main__ import main
from tests.exchange.samples import BIKES, CHESS, READING, ROWS, put


@pytest.fixture
def inspected(capsys):
    def run(*arguments):
        assert main(["inspect", *map(str, arguments), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_json_has_the_public_fields(inspected, tmp_path):
    essays = [dict(zip(("id", "name", "text", "score"), essay, strict=True)) for essay in READING]
    found = inspected(put(tmp_path, "class.csv", ROWS), "--scale", "1-5/0.5")
    assert found == {"essays": essays, "skipped": [], "warnings": []}


def test_a_guessed_scale_is_said_to_be_one(capsys, tmp_path):
    assert main(["inspect", str(put(tmp_path, "class.csv", ROWS))]) == 0
    printed = capsys.readouterr().out
    assert "3 essays. Overall: 2 graded on 1-4/0.5." in printed
    assert "is a guess. State it with --scale." in printed


def test_options_mend_what_the_error_names(inspected, capsys, tmp_path):
    rows = [["One", "Two", "Set", "Grade", "Voice"], [BIKES, CHESS, "x", "B", "2"], [CHESS, BIKES, "y", "A", "3"]]
    path = put(tmp_path, "class.csv", rows)
    assert main(["inspect", str(path)]) != 0
    assert "--essay-column" in capsys.readouterr().err
    (essay,) = inspected(path, "--essay-column", "Two", "--where", "Set=x", "--criterion", "Voice=1-4")["essays"]
    assert (essay["text"], essay["score"], essay["criteria"]) == (CHESS, "B", {"Voice": 2})


@pytest.mark.corpus
def test_every_sample_input_reads_as_expected(inspected, shared):
    inputs = shared / "inputs"
    for case in json.loads((inputs / "expected.json").read_text(encoding="utf-8")):
        found = inspected(inputs / case["path"], *(["--grades", inputs / case["grades"]] if "grades" in case else []))
        fields = case["essays"][0].keys()
        assert [{field: essay[field] for field in fields} for essay in found["essays"]] == case["essays"], case["about"]
        assert all(name in json.dumps(found["skipped"]) for name in case.get("reported", [])), case["about"]


@pytest.mark.corpus
def test_every_scored_corpus_reads_with_no_options(inspected, shared):
    paths = [path for corpus in ("asap", "persuade", "ellipse") for path in shared.glob(f"data/{corpus}/*.csv")]
    assert paths
    for path in paths:
        with path.open(encoding="utf-8", newline="") as file:
            expected = [(row["id"], float(row["score"])) for row in csv.DictReader(file)]
        found = inspected(path)
        assert [(essay["id"], essay["score"]) for essay in found["essays"]] == expected, path.name
        assert found["skipped"] == []
