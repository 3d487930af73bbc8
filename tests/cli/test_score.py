import csv
import json
import subprocess
import sys
from contextlib import closing

import openpyxl
import pytest

from aes_desk.__main__ import main
from aes_desk.assignment.assignment import Assignment
from aes_desk.assignment.intake.importing import load_essays
from aes_desk.exchange.exporting.scores import write_scores
from aes_desk.jobs.requests import Jobs
from aes_desk.support.folders import RESOURCES
from aes_desk.values.essays import Task
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from tests.analysis.aside.test_rules import HEADINGS, LISTS
from tests.assignment.helpers import concern, sample_batch, sample_rows

SAMPLE = RESOURCES / "sample"
SOURCE = ["--source", str(SAMPLE / "earlier.csv"), "--source-scale", "1-6"]
JOB = ["score", "class.csv", "--scale", "1-6", "--out", "scores.csv"]
FIGURES = [name + end for name in ("rho", "cv_qwk", "expected_qwk") for end in ("", "_low", "_high")]


def write(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(autouse=True)
def rows(tmp_path, monkeypatch):
    """Ten graded essays, twenty ungraded and a blank one, in class.csv."""
    monkeypatch.chdir(tmp_path)
    rows = [row | {"score": row["score"] if at < 10 else ""} for at, row in enumerate(sample_rows("class"))]
    rows.append({"id": "007", "name": "Student 99", "essay": "", "score": ""})
    write(tmp_path / "class.csv", rows)
    return rows


def test_the_whole_job(rows, tmp_path, capsys):
    assert main([*JOB, *SOURCE, "--task", str(SAMPLE / "class-task.txt"), "--json"]) == 0
    summary, scores = json.loads(capsys.readouterr().out), read(tmp_path / "scores.csv")
    assert list(summary)[:12] == ["method", "graded", "scored", *FIGURES]
    assert summary["advice"] in ("ready", "keep-grading")
    assert summary["sources"] == [{"name": "earlier", **{name: summary[name] for name in FIGURES[:3]}}]
    assert (summary["method"], summary["graded"], summary["scored"]) == ("desk", 10, 20)
    assert -1 <= summary["rho_low"] <= summary["rho"] <= summary["rho_high"] <= 1
    assert [row["id"] for row in scores] == [row["id"] for row in rows]
    assert [(row["score"], row["scored_by"]) for row in scores[:10]] == [(row["score"], "teacher") for row in rows[:10]]
    for row in scores[10:30]:
        assert row["scored_by"] == "model" and 1 <= int(row["low"]) <= int(row["score"]) <= int(row["high"]) <= 6
    assert (scores[30]["score"], scores[30]["flags"]) == ("", "empty")


def test_it_needs_no_source_and_the_order_of_rows_changes_no_score(rows, tmp_path, capsys):
    assert main([*JOB, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["rho"] is None
    forward = read(tmp_path / "scores.csv")
    write(tmp_path / "class.csv", rows[::-1])
    assert main(JOB) == 0
    assert "10 graded by you, 20 scored by the model" in capsys.readouterr().out
    assert read(tmp_path / "scores.csv") == forward[::-1]


def test_a_project_as_the_source_scores_as_its_essays_and_task_do(tmp_path):
    task = SAMPLE / "earlier-task.txt"
    with Assignment.create(tmp_path / "earlier") as assignment:
        assignment.essays.add(sample_batch("earlier", graded=30))
        assignment.change_setup(task=Task(task.read_text("utf-8")))
        assert main([*JOB, "--source", str(assignment.path)]) == 0
    from_project = read(tmp_path / "scores.csv")
    assert main([*JOB, *SOURCE, "--source-task", str(task)]) == 0
    assert read(tmp_path / "scores.csv") == from_project


def test_a_rubric_into_a_workbook(rows, tmp_path, capsys):
    letters = {"": "", **dict(zip("123456", "CCBBAA", strict=True))}
    table = [{"id": r["id"], "essay": r["essay"], "Ideas": r["score"], "Style": letters[r["score"]]} for r in rows]
    write(tmp_path / "class.csv", table)
    assert main([*JOB[:-1], "scores.xlsx", "--criterion", "Ideas", "--criterion", "Style=C,B,A", "--json"]) == 0
    summary = json.loads(capsys.readouterr().out)
    assert summary["cv_qwk"] is None and list(summary["criteria"]) == ["Ideas", "Style"]
    header, *lines = openpyxl.load_workbook(tmp_path / "scores.xlsx").active.values
    scored = dict(zip(header, lines[20], strict=True))
    assert scored["score"] == scored["Ideas"] + "CBA".index(scored["Style"])


def test_filling_a_gradebook(rows, tmp_path, capsys):
    write(tmp_path / "book.csv", [{"ID": row["id"], "Student": row["name"], "Essay 2": ""} for row in rows])
    fill = [*JOB, "--gradebook", "book.csv", "--gradebook-out", "filled.csv", "--gradebook-points", "60"]
    assert main(fill) == 1
    assert "--gradebook-column" in capsys.readouterr().err and not (tmp_path / "scores.csv").exists()
    assert main([*fill, "--gradebook-column", "Essay 2", "--gradebook-include-flagged"]) == 0
    points = [row["Essay 2"] for row in read(tmp_path / "filled.csv")]
    assert points == [row["score"] and f"{row['score']}0" for row in read(tmp_path / "scores.csv")]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--scale", "1-3"], "class.csv, row"),
        (["--scale", "good"], "is not a scale"),
        (["--out", "class.csv"], "would be lost"),
        (["--out", "absent/scores.csv"], "does not exist"),
        (["--source", "absent.csv"], "absent.csv"),
        (["--source", "absent.aesdesk"], "absent.aesdesk"),
        (["--task", "absent.txt"], "absent.txt"),
        (["--source-scale", "1-6"], "without --source"),
        (["--gradebook", "class.csv"], "needs --gradebook-out"),
        (["--vectors", "class.csv"], "uses no word vectors"),
        (["--report", "report.txt"], ".pdf"),
        (["--out", "both.pdf", "--report", "both.pdf"], "the same file"),
        (["--score-column", ""], "rade"),
    ],
)
def test_a_fixable_error_is_one_line_and_writes_nothing(tmp_path, capsys, options, message):
    assert main([*JOB, *options]) == 1
    output = capsys.readouterr()
    assert message in output.err.splitlines()[-1] and not output.out
    assert [path.name for path in tmp_path.iterdir()] == ["class.csv"]


def test_the_scale_is_never_guessed(capsys):
    assert main(["score", "class.csv", "--out", "scores.csv"]) == 1
    assert "--scale 1-6" in capsys.readouterr().err


WATCHED = """
import json, sys
attempts = []
def refuse(event, _):
    if event.startswith(("socket.", "urllib.", "http.", "webbrowser.")) and event != "socket.gethostname":
        attempts.append(event)
        raise OSError("no network")
sys.addaudithook(refuse)
from aes_desk.__main__ import main
status = main(sys.argv[1:])
during = list(attempts)
modules = sorted({name.partition(".")[0] for name in sys.modules})
import socket
try:
    socket.socket()
except OSError:
    pass
print(json.dumps([status, during, attempts[len(during):], modules]))
"""


def watched(*options):
    """Run in a process where making a socket or looking up a host is refused before it happens, and recorded."""
    done = subprocess.run([sys.executable, "-c", WATCHED, *JOB, *SOURCE, *options], capture_output=True, check=True)
    status, attempts, control, modules = json.loads(done.stdout.splitlines()[-1])
    assert (status, control) == (0, ["socket.__new__"])
    return attempts, set(modules)


@pytest.mark.parametrize("options", [["--report", "report.pdf", "--out", "scores.xlsx"], ["--method", "ml-rho"]])
def test_the_whole_job_opens_no_network_connection(options):
    assert watched(*options)[0] == []


def test_the_plain_job_loads_nothing_that_it_does_not_use():
    unused = {"PySide6", "matplotlib", "sklearn", "gensim", "nltk", "xlsxwriter", "pypdfium2", "bs4", "filelock"}
    assert not watched("--cache", "cache")[1] & unused
    assert not watched("--cache", "cache")[1] & {"wordfreq", "py3langid"}


def test_a_class_graded_in_full_is_written_even_if_its_grades_could_teach_nothing(rows, tmp_path):
    write(tmp_path / "class.csv", [row | {"score": "3"} for row in rows[:2]])
    assert main(JOB) == 0
    assert [(row["score"], row["scored_by"]) for row in read(tmp_path / "scores.csv")] == [("3", "teacher")] * 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--task", "Write about floods. " * 20], "Write about floods"),
        (["--source", "x" * 300], "x" * 300),
        (["--source", "class.csv", "--source-scale", "12"], "--source-scale: “12” is not a scale"),
        (["--out", "scores.json"], "cannot be written as .json"),
    ],
)
def test_a_mistaken_option_is_refused_before_any_scoring(options, message, capsys):
    assert main([*JOB, *options]) == 1
    said = capsys.readouterr().err
    assert message in said and "Scoring" not in said


def test_a_project_scores_as_it_does_in_the_window(tmp_path, main_thread):
    six = Scale(1, 6)
    with Assignment.create(tmp_path / "earlier") as earlier:
        earlier.essays.add(sample_batch("earlier", graded=30))
        earlier.change_setup(task=Task((SAMPLE / "earlier-task.txt").read_text("utf-8")))
    with Assignment.create(tmp_path / "class") as own:
        own.essays.add(sample_batch("class", graded=10))
        own.rubric.edit([(0, Criterion("Ideas", six, 3)), (None, Criterion("Style", six, 0.5))])
        for key in list(own.essays.all())[:10]:
            own.grading.grade(key, own.grading.grades(key)[0], 1)
        own.sources.add(load_essays([earlier.path]), [earlier.path])
        assert own.sources.all()[1].task == earlier.setup.task
        with closing(Jobs(own, main_thread.post)) as jobs:
            jobs.score(main_thread.reply)
            main_thread.finish(jobs)
        own.scores.keep(main_thread.results[-1])
        write_scores(own.scores.sheet(), tmp_path / "window.csv", [])
    last = read(tmp_path / "window.csv")[-1]
    assert float(last["score"]) == 3 * float(last["Ideas"]) + 0.5 * float(last["Style"])
    for source in ([], ["--source", "earlier.aesdesk"]):
        assert main(["score", "class.aesdesk", "--out", "scores.csv", *source]) == 0
        assert read(tmp_path / "scores.csv") == read(tmp_path / "window.csv")


def test_scales_pair_with_the_sources_in_order(capsys, tmp_path):
    write(tmp_path / "doubled.csv", [row | {"score": 2 * int(row["score"])} for row in sample_rows("earlier")])
    both = [*JOB, *SOURCE, "--source", "doubled.csv"]
    assert main(both) == 1 and "doubled.csv" in capsys.readouterr().err
    assert main([*both, "--source-scale", "2-12"]) == 0
    assert main([*both, "--source-scale", "2-12", "--source-task", str(SAMPLE / "earlier-task.txt")]) == 1
    assert "--source-task is given 1 time for 2 sources" in capsys.readouterr().err


def test_each_source_has_its_rho_in_the_order_given(tmp_path, capsys):
    write(tmp_path / "reversed.csv", [row | {"score": 7 - int(row["score"])} for row in sample_rows("earlier")])
    assert main([*JOB, "--source", "reversed.csv", *SOURCE, "--json"]) == 0
    summary = json.loads(capsys.readouterr().out)
    bad, good = summary["sources"]
    assert (bad["name"], good["name"], summary["rho"]) == ("reversed", "earlier", good["rho"])
    assert bad["rho"] == 0 and good["rho"] > 0.5


def test_what_surrounds_an_essay_or_is_none_moves_no_score(rows, tmp_path):
    task = ["--task", str(SAMPLE / "class-task.txt")]
    main([*JOB, *task])
    before = read(tmp_path / "scores.csv")
    around = [f"{HEADINGS['mla']}\n{{}}\n{LISTS['apa']}", f"{(SAMPLE / 'class-task.txt').read_text()}\n{{}}"]
    dressed = [row | {"essay": around[at % 2].format(row["essay"])} for at, row in enumerate(rows[:30])]
    write(tmp_path / "class.csv", [*dressed, rows[30] | {"essay": "See attached."}])
    main([*JOB, *task])
    after = read(tmp_path / "scores.csv")
    assert [(row["score"], row["low"], row["high"]) for row in after] == [
        (r["score"], r["low"], r["high"]) for r in before
    ]
    assert "not an essay" in after[30]["flags"]


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_every_concern_is_told_on_standard_error(rows, tmp_path, capsys, options):
    told = [row | {"essay": f"{row['essay']} I want to kill myself."} for row in rows[:10]]
    write(tmp_path / "class.csv", told + rows[10:])
    assert main([*JOB, *options]) == 0
    output = capsys.readouterr()
    [line] = [line for line in output.err.splitlines() if line.startswith("Read first")]
    assert [row for row in rows if f"“{row['name']}”" in line] == rows[:10] and "concern" not in output.out


@pytest.mark.parametrize("options", [[], ["--grades", "class.csv", "--scale", "1-6"]])
def test_so_is_a_projects_unread_concern_about_an_essay_that_is_gone(tmp_path, capsys, options):
    with Assignment.create(tmp_path / "own") as own:
        own.essays.add(sample_batch("class", graded=12))
        key, essay = list(own.essays.all().items())[-1]
        own.concerns.add([concern(own, key)])
        own.essays.delete([key])
    assert main(["score", "own.aesdesk", "--out", "scores.csv", *options]) == 0
    assert f"a child who needs help (“{essay.name}”)" in capsys.readouterr().err
