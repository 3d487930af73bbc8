import csv
import json

import pytest

from aes_desk.__main__ import main
from aes_desk.values.essays import Essay
from tests.assignment.helpers import batch, concern, sample_batch, snapshot
from tests.library.school import EVERYONE, School


@pytest.fixture
def school(tmp_path):
    school = School(tmp_path / "English")
    school.enrol()
    return school


def test_an_empty_library_is_no_error_and_writes_nothing(capsys, private_home):
    assert main(["library", "--json"]) == 0
    listing = json.loads(capsys.readouterr().out)
    assert (listing["assignments"], listing["students"]) == ([], []) and not list(private_home.iterdir())


def test_it_lists_assignments_and_students(school, capsys):
    school.set("One", EVERYONE[:5])
    school.export("One")
    school.set("Two").unlink()
    assert main(["library", "--json", "--section", "period 10"]) == 0
    listing = json.loads(capsys.readouterr().out)
    one, two = listing["assignments"]
    assert (one["state"], one["essays"], one["graded"], one["not_handed_in"]) == ("exported", 5, 5, ["Freya Lindqvist"])
    assert (two["title"], two["state"], listing["sections"]) == ("Two", "missing", ["Period 2", "Period 10"])
    assert listing["students"][1] == {"id": "7104", "name": "Mei Tanaka", "section": "Period 10", "essays": ["One"]}
    main(["library", "students"])
    printed = capsys.readouterr().out
    assert printed.startswith("6 students\n  Ana Quillfeather\t7101\tPeriod 2\t1 essay\n") and "One" not in printed


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--section", "Period 3"], "“Period 2”"),
        (["--year", "1999"], "No year"),
        (["add", "none.aesdesk"], "no project"),
    ],
)
def test_what_does_not_exist_is_named(school, capsys, arguments, cause):
    assert main(["library", *arguments]) == 1
    assert cause in capsys.readouterr().err


def test_growth_tells_the_teachers_grades_from_the_machines_and_ignores_both(school, tmp_path, capsys):
    for title, task in (("One", "earlier"), ("Two", "middle"), ("Three", "class")):
        school.set(title, [])
        texts = [each.text for each in sorted(sample_batch(task, 0).essays, key=lambda each: each.name)]
        essays = [Essay(id, name, text) for (name, id), text in zip(EVERYONE, texts, strict=False)]
        with school.open(title) as assignment:
            assignment.essays.add(batch(essays[: 5 if title == "Two" else 6], {"7101": 5}))
            assignment.scores.keep(snapshot(assignment, dict.fromkeys(assignment.essays.all(), 2)))
    assert main(["library", "growth", "--out", str(tmp_path / "growth.csv")]) == 0
    with (tmp_path / "growth.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {(row["name"].split()[0], row["assignment"]): row for row in csv.DictReader(file)}
    assert len(rows) == 18
    assert [(rows[who, "One"]["score"], rows[who, "One"]["scored_by"]) for who in ("Ana", "Chidi")] == [
        ("5", "teacher"),
        ("2", "model"),
    ]
    # Chidi has the sample's strong essays and Robert its weak ones, though both were scored 2.
    assert all(float(rows["Chidi", t]["measure"]) > float(rows["Robert", t]["measure"]) for t in ("One", "Three"))
    ana, freya = rows["Ana", "Three"], rows["Freya", "Two"]
    assert float(ana["change_low"]) < 0 < float(ana["change_high"]) and ana["trend"] == "within the noise"
    assert (freya["note"], freya["measure"], freya["trend"]) == ("Not handed in", "", "too few essays")
    capsys.readouterr()
    assert main(["library", "growth"]) == 0
    assert list(csv.DictReader(capsys.readouterr().out.splitlines())) == list(rows.values())


def test_unread_concerns_are_shown_even_from_an_archived_year(school, capsys):
    school.set("One")
    school.set("Two")
    with school.open("One") as one:
        one.concerns.add([concern(one, next(iter(one.essays.all())))])
    main(["library", "assignments"])
    assert [line.endswith("\t1 unread concern") for line in capsys.readouterr().out.splitlines()[1:]] == [True, False]
    main(["library", "--json"])
    assert [each["unread_concerns"] for each in json.loads(capsys.readouterr().out)["assignments"]] == [1, 0]
    school.library.archive("2026")
    main(["library"])
    assert "not read in “One”" in capsys.readouterr().err
