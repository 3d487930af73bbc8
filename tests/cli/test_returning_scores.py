"""A machine score is never taken for the teacher's, whichever way it comes back."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from aes_desk.__main__ import main
from aes_desk.exchange.grades.record import exports_of, forget, hashed, record_file
from tests.assignment.helpers import sample_rows
from tests.cli.test_score import read, write

ROWS = sample_rows("class")
IDS = [row["id"] for row in ROWS]
MINE = {row["id"]: int(row["score"]) for row in ROWS[:8]}
COLUMN = "Essay 2 (456)"
TABLE = ["--points-table", "1=10,2=12,3=15,4=17,5=19,6=20/20"]
WORTH = {1: "10", 2: "12", 3: "15", 4: "17", 5: "19", 6: "20"}
READ = ["class.csv", "--grades", "book.csv", "--scale", "1-6"]
FILL = ["--out", "scores.csv", "--gradebook", "book.csv", "--gradebook-out", "up.csv"]


def download(cells, maximum="20.00", column=COLUMN):
    people = [
        ("    Points Possible", "", maximum),
        *((row["name"], row["id"], cells.get(row["id"], "")) for row in ROWS),
    ]
    rows = [{"Student": name, "ID": key, "SIS Login ID": "", "Section": "", column: cell} for name, key, cell in people]
    write(Path("book.csv"), rows)


def uploaded():
    return {row["ID"]: f"{float(row[COLUMN]):.2f}" for row in read(Path("up.csv"))[1:]}


def essays(grades=None, texts=None):
    rows = [row | {"essay": (texts or {}).get(row["id"], row["essay"])} for row in ROWS]
    write(Path("class.csv"), [row | {"score": (grades or {}).get(row["id"], "")} for row in rows])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    essays()


@pytest.fixture
def run(capsys):
    def figures(*options):
        assert main([*options, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return figures


@pytest.fixture
def grades(run):
    def teachers(*options):
        return {each["id"]: each["score"] for each in run("inspect", *options)["essays"] if each["score"] is not None}

    return teachers


@pytest.fixture
def book(run):
    """The gradebook's cells after an upload, of which the teacher gave eight."""
    cells = {key: WORTH[score] for key, score in MINE.items()}
    download(cells)
    run("score", *READ, *TABLE, *FILL)
    download(cells := cells | uploaded())
    assert len(cells) > 25
    return cells


@pytest.fixture
def scores(run):
    essays(MINE)
    run("score", "class.csv", "--scale", "1-6", "--out", "scores.csv")
    essays()
    return read(Path("scores.csv"))


@pytest.mark.parametrize(("maximum", "table"), [("6", []), ("20", TABLE), ("20", [])])
def test_the_same_command_after_the_upload_gives_the_same_figures(run, maximum, table):
    cells = {key: WORTH[score] if table else score for key, score in MINE.items()}
    download(cells, maximum)
    first, scores = run("score", *READ, *table, *FILL), read(Path("scores.csv"))
    download(cells | uploaded(), maximum)
    assert first["graded"] == 8 and len(uploaded()) > 17
    assert run("score", *READ, *table, *FILL) == first
    assert read(Path("scores.csv")) == scores and uploaded() == {}


def test_a_grade_that_was_changed_or_typed_in_since_is_the_teachers(book, grades):
    lowered, nudged, *_ = uploaded()
    machine = {row["id"]: int(row["score"]) for row in read(Path("scores.csv"))}
    held = {key: machine[key] for key in IDS if key not in book}
    typed = {key: WORTH[score] for key, score in held.items()}
    download(book | typed | {lowered: "10", nudged: float(book[nudged]) - 0.25})
    assert held and grades(*READ, *TABLE) == MINE | held | {lowered: 1, nudged: machine[nudged]}


@pytest.mark.parametrize(
    ("shown", "maximum", "column"),
    [("{0}", "20", "Renamed (456)"), ("{1:.1f}%", "20", COLUMN), ("{1:g}", "100", COLUMN)],
)
def test_a_gradebook_may_show_them_otherwise(book, grades, shown, maximum, column):
    download({key: shown.format(cell, 5 * float(cell)) for key, cell in book.items()}, maximum, column)
    assert grades(*READ, *TABLE) == MINE


def test_a_score_is_not_the_teachers_grade_for_a_text_that_was_handed_in_again(book, grades):
    essays(texts={next(iter(uploaded())): "I have written it again, and now it says something else."})
    assert grades(*READ, *TABLE) == MINE


@pytest.mark.parametrize("twin", [False, True])
def test_the_teachers_grade_for_an_earlier_text_or_a_classmates_copy_is_not_for_this_essay(run, grades, twin):
    job, key = ["score", "class.csv", "--scale", "1-6", *FILL, "--gradebook-include-flagged"], IDS[20]
    download({}, "6")
    # Whatever the machine will say, the teacher has said it of the other essay.
    for grade in range(1, 7):
        essays(MINE | {IDS[0] if twin else key: grade}, {key: "This is my first draft, and it is short."})
        run(*job)
    essays(MINE, {key: ROWS[0]["essay"]} if twin else {})
    run(*job)
    download({key: uploaded()[key]}, "6")
    assert grades(*READ) == MINE


def test_nor_when_the_whole_class_has_written_again_but_another_assignments_grades_count(book, grades):
    essays(texts={row["id"]: f"{row['essay']} I have added this." for row in ROWS})
    assert grades(*READ, *TABLE) == MINE
    few = {key: book[key] for key in list(uploaded())[:6]}
    download(few)
    assert list(grades(*READ, *TABLE)) == list(few)


def test_they_teach_nothing_as_a_source(book, run):
    write(Path("next.csv"), [row | {"score": ""} for row in sample_rows("earlier")])
    source = ["--source", "class.csv", "--source-grades", "book.csv", "--source-scale", "1-6"]
    job = [
        "score",
        "next.csv",
        "--scale",
        "1-6",
        "--out",
        "next-scores.csv",
        *source,
        "--source-points-table",
        TABLE[1],
    ]
    run(*job)
    after_upload = read(Path("next-scores.csv"))
    download({key: book[key] for key in MINE})
    run(*job)
    assert read(Path("next-scores.csv")) == after_upload


@pytest.mark.parametrize("columns", [None, ("id", "score"), ("id", "score", "scored_by")])
def test_our_scores_file_gives_only_the_teachers_grades_and_changes(scores, grades, columns):
    scores[20]["score"] = "1" if scores[20]["score"] != "1" else "2"
    write(Path("book.csv"), [{name: row[name] for name in columns or row} for row in scores])
    assert grades(*READ) == MINE | {IDS[20]: int(scores[20]["score"])}


def test_another_runs_scores_file_has_no_changes_of_the_teachers(scores, grades):
    other = [row | {"score": "1", "low": "1", "high": "2"} if row["scored_by"] == "model" else row for row in scores]
    write(Path("book.csv"), other)
    assert grades(*READ) == MINE


@pytest.mark.parametrize("count", [20, 30])
def test_scores_pasted_beside_the_essays_stay_the_machines(scores, grades, count):
    essays({row["id"]: row["score"] for row in scores[:count]})
    assert grades("class.csv", "--scale", "1-6") == MINE


@pytest.mark.parametrize("count", [9, 12, 20, 30])
def test_a_teacher_who_grades_on_may_agree_with_the_machine(scores, grades, count):
    own = {row["id"]: int(row["score"]) for row in ROWS[:count]}
    own[IDS[8]] = int(scores[8]["score"])
    essays(own)
    assert grades("class.csv", "--scale", "1-6") == own


def test_a_rubrics_columns_and_its_total(run, grades):
    rubric = ["--criterion", "Ideas", "--criterion", "Style"]
    rows = [{"id": key, "Ideas": MINE.get(key, ""), "Style": MINE.get(key, "") if key != IDS[0] else ""} for key in IDS]
    write(Path("rubric.csv"), rows)
    download({})
    job = ["class.csv", "--scale", "1-6", "--grades", "rubric.csv", *rubric]
    before = run("inspect", *job)["essays"]
    run("score", *job, *FILL)
    write(Path("rubric.csv"), [{name: row[name] for name in rows[0]} for row in read(Path("scores.csv"))])
    assert run("inspect", *job)["essays"] == before
    download(uploaded())
    assert list(grades(*READ, *TABLE)) == IDS[1:8]


def test_only_the_machines_own_cells_are_replaced_by_a_later_run(run):
    essays(MINE)
    download({})
    run("score", "class.csv", "--scale", "1-6", *FILL)
    download(first := uploaded())
    essays({key: 7 - MINE[key] for key in IDS[1:8]})
    run("score", "class.csv", "--scale", "1-6", *FILL)
    assert IDS[0] in first and IDS[0] not in uploaded()
    assert uploaded().keys() >= set(IDS[1:8]) and uploaded().keys() - MINE.keys()


def test_a_grade_that_was_there_first_does_not_become_the_machines(scores, run, grades):
    essays(MINE)
    download({IDS[20]: scores[20]["score"]}, "6")
    run("score", "class.csv", "--scale", "1-6", *FILL)
    download({IDS[20]: scores[20]["score"]} | uploaded(), "6")
    assert grades(*READ) == MINE | {IDS[20]: int(scores[20]["score"])}


def test_the_record_holds_no_name_or_text_and_its_damage_is_told(book, private_home, capsys):
    record = private_home / "exported-scores.sqlite"
    secrets = [secret for row in ROWS for secret in (row["name"], row["essay"][:20])]
    assert not [secret for secret in (*secrets, "Essay 2") if secret.encode() in record.read_bytes()]
    record.write_bytes(b"damaged" * 100)
    assert main(["inspect", *READ, *TABLE]) == 1
    assert "exported-scores.sqlite, cannot be used" in capsys.readouterr().err


def test_an_erased_essay_leaves_the_record(book):
    forget([ROWS[20]["essay"]])
    assert [hashed(row["essay"]).encode() in record_file().read_bytes() for row in ROWS[20:22]] == [False, True]


def test_two_processes_lose_none_of_each_others_exports():
    script = """
import sys
from aes_desk.exchange.grades.record import Entry, adding, hashed
for score in range(15):
    with adding([Entry(hashed("A text"), "", sys.argv[1], True, str(score))]):
        pass
"""
    writers = [subprocess.Popen([sys.executable, "-c", script, name]) for name in "ab"]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert len(exports_of({"1": ("A text", "")})) == 30
