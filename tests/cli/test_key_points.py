import csv
import json

import pytest

from aes_desk.__main__ import main
from aes_desk.assignment.assignment import Assignment
from aes_desk.values.essays import Essay, KeyPoint
from aes_desk.values.marks import Mark, MarkKind, MarkStatus
from aes_desk.values.scales import Scale
from tests.assignment.helpers import batch
from tests.exchange.samples import put
from tests.reports.pdfs import text_of

LIGHT = "Green leaves capture energy from sunlight."
ROOTS = "The roots absorb water and minerals from the soil."
OTHER = "My grandmother keeps a lovely garden behind her cottage."
ANSWERS = {"both": f"{ROOTS} {LIGHT}", "light": f"{LIGHT} It is pretty.", "roots": ROOTS, "neither": OTHER}


@pytest.fixture
def run(tmp_path, capsys):
    """Each keyword is an option, with the contents of its file."""

    def run(command, *options, status=0, path=None, **files):
        path = path or put(tmp_path, "class.csv", [("id", "essay"), *ANSWERS.items()])
        for name, text in files.items():
            (tmp_path / f"{name}.txt").write_text(text, encoding="utf-8")
            options += (f"--{name.replace('_', '-')}", tmp_path / f"{name}.txt")
        options += ("--out", tmp_path / "scores.csv") if command == "score" else ("--json",)
        assert main([command, str(path), *map(str, options)]) == status
        printed = capsys.readouterr()
        if status:
            return printed.err
        if command == "score":
            with (tmp_path / "scores.csv").open(encoding="utf-8-sig") as file:
                return [row["score"] for row in csv.DictReader(file)]
        return [
            {m["label"]: essay["text"][m["start"] : m["end"]] for m in essay["marks"] if m["kind"] == "point"}
            for essay in json.loads(printed.out)["essays"]
        ]

    return run


@pytest.mark.parametrize(
    "files",
    [
        {"key_points": f"{LIGHT}\n{ROOTS}\n"},
        {"key_points": f"green leaves capture the energy that comes from sunlight and\n{ROOTS[:-1].lower()}\n"},
        {"key_points": f"\ufeffA good answer says:\r\n\r\n1. {LIGHT}\r\n2. {ROOTS}"},
        {"model_answer": f"{LIGHT} {ROOTS}"},
        {"key_points": LIGHT, "model_answer": f"{ROOTS} {LIGHT}"},
    ],
)
def test_annotate_marks_the_sentence_that_makes_each_point(run, files):
    assert run("annotate", **files) == [{"1": LIGHT, "2": ROOTS}, {"1": LIGHT}, {"2": ROOTS}, {}]


def test_the_score_can_be_the_sum_of_the_marks_with_nothing_graded(run):
    points = f"{LIGHT} (2 marks)\n{ROOTS}"
    assert run("score", "--scale", "0-3", "--sum-points", key_points=points) == ["3", "2", "1", "0"]
    assert "add up to 3, but the top of the scale is 4" in run(
        "score", "--scale", "0-4", "--sum-points", key_points=points, status=1
    )
    assert "without key points" in run("score", "--scale", "0-3", "--sum-points", status=1)


@pytest.mark.parametrize("text", ["", " \n", "Key points:\n- \n"])
@pytest.mark.parametrize("option", ["key_points", "model_answer"])
def test_a_file_without_points_is_named(run, option, text):
    assert f"{option}.txt" in run("annotate", status=1, **{option: text})


def test_a_project_gives_its_points_and_corrections(run, tmp_path):
    with Assignment.create(tmp_path / "Plants") as project:
        project.essays.add(batch([Essay(id, "", text) for id, text in ANSWERS.items()], scale=Scale(0, 3)))
        project.key_points.edit([(None, KeyPoint(LIGHT, 2)), (None, KeyPoint(ROOTS))], sums_points=True)
        project.key_points.correct(max(project.essays.all()), ROOTS, True)
    assert run("annotate", path=project.path)[3] == {"2": OTHER}
    assert run("score", path=project.path) == ["3", "2", "1", "1"]
    assert "too few grades" in run("score", "--no-sum-points", path=project.path, status=1)


def test_no_sheet_shows_a_point_that_the_teacher_has_not_approved(run, tmp_path):
    with Assignment.create(tmp_path / "Plants") as project:
        project.essays.add(batch([Essay("a", "Ann Lee", LIGHT)], scale=Scale(0, 2)))
        project.key_points.edit([(None, KeyPoint(LIGHT)), (None, KeyPoint(ROOTS))], sums_points=True)
        [key] = project.essays.all()
        project.marks.decide({key: [Mark(MarkKind.POINT, "1", 0, 5, note=ROOTS)]}, MarkStatus.ACCEPTED)
        project.feedback.set_comment(key, "A good start.")
    table = put(tmp_path, "one.csv", [("id", "essay"), ("a", LIGHT)])
    for path, options in ((project.path, ()), (table, ("--scale", "0-2", "--sum-points"))):
        sheets = path.with_suffix(".pdf")
        run("score", "--feedback", sheets, *options, path=path, key_points=f"{LIGHT}\n{ROOTS}")
        assert "sunlight" in text_of(sheets) and "minerals" not in text_of(sheets)
        (tmp_path / "scores.csv").unlink()
