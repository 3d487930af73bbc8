"""Version 0.1.0's commands, options, statuses, columns and fields. Only what the changelog names may change."""

import csv
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

import aes_desk
from aes_desk.__main__ import main

VERSION_1 = Path(__file__).parents[1] / "project" / "version-1.aesdesk"
JOB = ["score", "class.csv", "--scale", "1-6", "--out", "scores.csv"]
COLUMNS = ["id", "name", "score", "scored_by", "low", "high", "flags", "reviewed", "comment"]
FIGURES = {name + end for name in ("rho", "cv_qwk", "expected_qwk") for end in ("", "_low", "_high")}
READING = "scale grades grades-sheet grades-key sheet id-column name-column essay-column score-column where criterion"
OPTIONS = {
    "score": "out source task passage source-task source-passage method vectors report json gradebook gradebook-out "
    f"gradebook-column gradebook-points {READING} {' '.join('source-' + name for name in READING.split())}",
    "inspect": f"json {READING}",
    "bench": "out protocol method redo vectors repeats class-size source-size graded",
    "demo": "help",
}
METHODS = "desk source-only target-only shared-hyper easy-adapt concat ml-rho hisk boswe hisk+boswe"


def read(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def printed_json(capsys, *arguments):
    assert main([*arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def named_columns(prefix):
    chosen = {"id-column": "Ref", "name-column": "C", "essay-column": "Two", "score-column": "Result", "where": "Set=x"}
    return [f"--{prefix}{option}={value}" for option, value in (chosen | {"scale": "1-6"}).items()]


def test_the_python_surface(capsys):
    assert re.fullmatch(r"\d+\.\d+\.\d+", aes_desk.__version__)
    with pytest.raises(SystemExit, match="0"):
        main(argv=["--version"])
    assert capsys.readouterr().out == f"AES Desk {aes_desk.__version__}\n"


@pytest.mark.parametrize("command", OPTIONS)
def test_every_option_is_offered(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert set(OPTIONS[command].split()) <= set(re.findall(r"--([a-z-]+)", capsys.readouterr().out))


def test_the_scores_file_the_report_and_the_figures(capsys):
    texts = [f"--{prefix}{name}={name}.txt" for prefix in ("", "source-") for name in ("task", "passage")]
    source = ["--source", "earlier.csv", "--source-scale", "1-6"]
    summary = printed_json(capsys, *JOB, *source, *texts, "--report", "report.pdf")
    assert (summary["method"], summary["graded"], summary["scored"]) == ("desk", 10, 20)
    for name in ("rho", "cv_qwk", "expected_qwk"):
        assert -1 <= summary[f"{name}_low"] <= summary[name] <= summary[f"{name}_high"] <= 1
    given, scores = read("class.csv"), read("scores.csv")
    assert list(scores[0])[: len(COLUMNS)] == COLUMNS
    for was, row in zip(given, scores, strict=True):
        assert (row["id"], row["name"]) == (was["id"], was["name"])
        if was["score"]:
            assert (row["score"], row["scored_by"], row["low"], row["reviewed"]) == (was["score"], "teacher", "", "yes")
        else:
            assert row["scored_by"] == "model" and 1 <= int(row["low"]) <= int(row["score"]) <= int(row["high"]) <= 6
    assert Path("report.pdf").read_bytes().startswith(b"%PDF")


def test_undefined_figures_are_null_and_only_the_records_of_exports_are_left_behind(capsys, private_home):
    before = set(Path().iterdir())
    summary = printed_json(capsys, *JOB)
    assert [summary[name] for name in ("rho", "rho_low", "rho_high")] == [None] * 3
    assert set(Path().iterdir()) - before == {Path("scores.csv")}
    left = sorted(path for path in private_home.rglob("*") if path.is_file())
    assert [left[0].name, *(path.parent.name for path in left[1:])] == ["exported-scores.sqlite", "exported-files"]


@pytest.mark.parametrize("method", METHODS.split()[1:])
def test_every_method_scores(method, capsys):
    vectors = []
    if "boswe" in method:
        common = ["the", "a", "and", "to", "of", "is", "in", "that", "it", "because"]
        Path("vectors.txt").write_text("".join(f"{word} {at} {at % 3} 1\n" for at, word in enumerate(common)))
        vectors = ["--vectors", "vectors.txt"]
    summary = printed_json(capsys, *JOB, "--source", "earlier.csv", "--source-scale=1-6", "--method", method, *vectors)
    assert (summary["method"], summary["scored"]) == (method, 20) and summary.keys() >= FIGURES


def test_named_columns_read_as_a_clean_table_does():
    assert main([*JOB, "--source", "earlier.csv", "--source-scale", "1-6"]) == 0
    odd = ["score", "class-odd.csv", *named_columns(""), "--source", "earlier-odd.csv", *named_columns("source-")]
    assert main([*odd, "--out", "odd.csv"]) == 0
    assert read("odd.csv") == read("scores.csv")


def test_a_rubric_has_columns_and_figures_for_each_criterion(capsys):
    reading = ["--id-column=Ref", "--name-column=Who", "--essay-column=Two", "--score-column=", "--where=Set=x"]
    rubric = ["--criterion=Ideas=1-6", "--criterion=Result=1-6"]
    summary = printed_json(capsys, "score", "class-odd.csv", *reading, *rubric, "--out", "scores.xlsx")
    assert {summary[name] for name in FIGURES} == {None} and list(summary["criteria"]) == ["Ideas", "Result"]
    assert all(each["graded"] == 10 and each.keys() >= FIGURES for each in summary["criteria"].values())
    header, *lines = openpyxl.load_workbook("scores.xlsx").active.values
    own = [name + end for name in ("Ideas", "Result") for end in ("", "_scored_by", "_low", "_high")]
    assert [name for name in header if name in COLUMNS + own] == list(header)[: len(COLUMNS + own)]
    last = dict(zip(header, lines[-1], strict=True))
    assert last["score"] == last["Ideas"] + last["Result"] and last["Ideas_scored_by"] == "model"
    essay = printed_json(capsys, "inspect", "class-odd.csv", *reading, *rubric)["essays"][0]
    assert essay["criteria"] == dict.fromkeys(("Ideas", "Result"), int(read("class.csv")[0]["score"]))


def test_a_gradebook_is_copied_whole_with_one_column_filled():
    fill = ["--gradebook=class-book.csv", "--gradebook-out=filled.csv", "--gradebook-column=Essay 2"]
    assert main([*JOB, *fill, "--gradebook-points", "60", "--gradebook-include-flagged"]) == 0
    pairs = zip(read("class-book.csv"), read("scores.csv"), strict=True)
    assert read("filled.csv") == [row | {"Essay 2": f"{scored['score']}0"} for row, scored in pairs]


def test_inspect_joins_a_grade_sheet(capsys):
    for stem in ("class", "class-grades"):
        book = openpyxl.Workbook()
        sheet = book.create_sheet("Wanted")
        rows = read(f"{stem}.csv")
        for line in (list(rows[0]), *(list(row.values()) for row in rows)):
            sheet.append(line[:3])
        book.save(f"{stem}.xlsx")
    grades = ["--grades=class-grades.xlsx", "--grades-sheet=Wanted", "--grades-key=Who", "--score-column=Result"]
    found = printed_json(capsys, "inspect", "class.xlsx", "--sheet=Wanted", "--scale=1-6", *grades)
    assert found["skipped"] == [] and isinstance(found["warnings"], list)
    assert [[essay[field] for field in ("id", "name", "text", "score")] for essay in found["essays"]] == [
        [row["id"], row["name"], row["essay"], int(row["score"]) if row["score"] else None] for row in read("class.csv")
    ]


def test_inspect_says_what_it_skipped(capsys):
    Path("essays").mkdir()
    Path("essays/Ana Ruiz.txt").write_text(read("class.csv")[0]["essay"], encoding="utf-8")
    Path("essays/Bo Lind.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(20))
    (skipped,) = printed_json(capsys, "inspect", "essays")["skipped"]
    assert "Bo Lind" in skipped["where"] and skipped["reason"] and skipped["remedy"]


def test_the_version_1_project_is_read_and_left_as_it_was(capsys):
    released = "634e5d5a3995aee70ac78a3a1bbb0dc90e5dc7e7147fe8cead61e5be2e207350"
    copy = Path(shutil.copy(VERSION_1, "."))
    assert printed_json(capsys, "inspect", copy.name)["essays"]
    assert {hashlib.sha256(path.read_bytes()).hexdigest() for path in (VERSION_1, copy)} == {released}


def test_a_fixable_problem_is_1_and_wrong_options_are_2(capsys):
    assert main(["inspect", "absent.csv"]) == 1
    output = capsys.readouterr()
    assert "absent.csv" in output.err and not output.out
    with pytest.raises(SystemExit, match="2"):
        main(["score", "class.csv"])


@pytest.mark.parametrize(("error", "status"), [(ZeroDivisionError, 70), (KeyboardInterrupt, 130)])
def test_a_fault_is_70_and_an_interruption_130(error, status, monkeypatch):
    def stop(_):
        raise error

    monkeypatch.setattr(sys.stdout, "write", stop)
    assert main(["inspect", "class.csv"]) == status


def test_closed_output_is_141():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([sys.executable, "-m", "aes_desk", "inspect", "class.csv"], stdout=writer)
    os.close(writer)
    assert done.returncode == 141
