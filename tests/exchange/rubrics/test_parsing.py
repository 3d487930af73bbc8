import csv
import io
import random

import pytest

from aes_desk.exchange.rubrics.parsing import read_rubric
from aes_desk.exchange.rubrics.sources import rubrics_pasted
from aes_desk.exchange.rubrics.written import Best, LevelsRun
from aes_desk.values.rubric import OVERALL

CLAIM = [
    "Takes a precise position and holds it to the end.",
    "A position can be made out, with effort.",
    "No position.",
]
PROOF = [
    "Specific evidence supports each reason that is given.",
    "The evidence is general, or it is thin.",
    "None given.",
]


def sheet(*rows):
    text = io.StringIO()
    csv.writer(text, delimiter="\t").writerows(rows)
    return rubrics_pasted(text.getvalue())[0]


def read(*rows, **answers):
    return read_rubric(sheet(*rows), **answers)


def shape(parsed):
    assert parsed.problem is None
    return [(each.name, str(each.scale), each.weight) for each in parsed.criteria]


def bands(criterion):
    return {band.grades: band.description for band in criterion.bands()}


def table(*levels, corner="Criteria"):
    return [[corner, *levels], ["Claim", *CLAIM], ["Evidence", *PROOF]]


HEADINGS = [
    "{n}",
    "{n} pts",
    "{n} - {name}",
    "{name} ({n})",
    "{name}\n{n} points",
    "Level {n}",
    "{n}: {name}",
    "{name}",
]


@pytest.mark.parametrize("heading", HEADINGS)
def test_one_rubric_reads_alike_however_it_is_laid_out(heading):
    names = ["Proficient", "Developing", "Beginning"]
    levels = [heading.format(n=n, name=name) for n, name in zip((3, 2, 1), names, strict=True)]
    prefixes = [f"{name}: " if "name" in heading else "" for name in names]
    chance = random.Random(heading)
    for _ in range(40):
        rows = table(*levels, corner=chance.choice(["", "Criteria", "CATEGORY"]))
        if chance.random() < 0.5:
            rows = [[row[0], *row[:0:-1]] for row in rows]
        if chance.random() < 0.3:
            rows = [[*row, cell] for row, cell in zip(rows, ["Score", "", ""], strict=True)]
        if chance.random() < 0.3:
            rows.append(["Total", *[""] * (len(rows[0]) - 1)])
        if chance.random() < 0.5:
            rows = [list(column) for column in zip(*rows, strict=True)]
        rows = chance.choice([[], [["Essay 2 rubric"], []], [["Name: ____", "Date: ____"]]]) + rows
        parsed = read(*([["", *row] for row in rows] if chance.random() < 0.3 else rows))
        assert shape(parsed) == [("Claim", "1-3", 1), ("Evidence", "1-3", 1)], rows
        assert parsed.criteria[0].descriptions[::-1] == tuple(map(str.__add__, prefixes, CLAIM)), rows


@pytest.mark.parametrize("swap", [False, True])
def test_names_and_points_may_have_a_row_each(swap):
    upper, lower = ["Gold", "Silver", "Bronze"], ["3", "2", "1"]
    upper, lower = (lower, upper) if swap else (upper, lower)
    parsed = read(["Criteria", *upper], ["", *lower], *table()[1:])
    assert bands(parsed.criteria[1]) == {
        "3": f"Gold: {PROOF[0]}",
        "2": f"Silver: {PROOF[1]}",
        "1": f"Bronze: {PROOF[2]}",
    }


@pytest.mark.parametrize(
    "cell", ["{n} pts\n{text}", "{text} ({n} points)", "{n} - {text}", "({n}) {text}", "{text}\n{n}"]
)
@pytest.mark.parametrize("header", [[], [["", "Strong", "Fair", "Weak"]], [["Criteria", "Ratings"]]])
def test_points_in_the_cells_may_differ_from_row_to_row(cell, header):
    def row(name, points, texts):
        return [name, *(cell.format(n=n, text=text) for n, text in zip(points, texts, strict=True))]

    parsed = read(*header, row("Claim", (10, 5, 0), CLAIM), row("Evidence", (30, 20, 10), PROOF))
    assert shape(parsed) == [("Claim", "0-10/5", 1), ("Evidence", "10-30/10", 1)]
    assert bands(parsed.criteria[1])["20"].endswith(PROOF[1])


def test_points_may_stand_under_each_criterion():
    parsed = read(["", "Good", "Fair", "Poor"], ["Claim", *CLAIM], ["", 6, 4, 2], ["Evidence", *PROOF], ["", 3, 2, 1])
    assert shape(parsed) == [("Claim", "2-6/2", 1), ("Evidence", "1-3", 1)]


@pytest.mark.parametrize(
    "counts",
    [
        ["0-1 errors", "2-3 errors", "4 or more errors"],
        ["Few errors (1-2)", "Some errors (3-5)", "Many errors (6-10)"],
        ["5 points are made", "3 points are made", "1 point is made"],
        ["Many sources (9)", "Some sources (6)", "Few sources (2)"],
    ],
)
def test_a_number_in_a_descriptor_is_not_its_points(counts):
    parsed = read(*table(3, 2, 1), ["Counts", *counts])
    assert bands(parsed.criteria[2]) == dict(zip("321", counts, strict=True))


@pytest.mark.parametrize(
    ("levels", "scale", "grades"),
    [
        (["20", "17", "10"], "10-20", ["20", "17", "10"]),
        (["2,5", "1,5", "0,5"], "0.5-2.5", ["2.5", "1.5", "0.5"]),
        (["9-10", "6–8", "0 to 5"], "0-10", ["9–10", "6–8", "0–5"]),
        (["Level 3 (9-10)", "Level 2 (6-8)", "Level 1 (0-5)"], "0-10", ["9–10", "6–8", "0–5"]),
        (["10 to >8.0 pts", "8 to >5.0 pts", "5 to >0 pts"], "0-10", ["9–10", "6–8", "1–5"]),
        (["A 90-100%", "B 70-89%", "C below 70%"], "0-100", ["90–100", "70–89", "0–69"]),
        (["3 (90-100%)", "2 (70-89%)", "1 (0-69%)"], "1-3", ["3", "2", "1"]),
    ],
)
def test_every_level_keeps_its_points(levels, scale, grades):
    claim = read(*table(*levels)).criteria[0]
    assert (str(claim.scale), list(bands(claim))) == (scale, grades)
    assert all(map(str.endswith, bands(claim).values(), CLAIM))


@pytest.mark.parametrize(
    ("names", "column", "weights"),
    [
        (["Claim (25%)", "Evidence (75%)"], [], [0.25, 0.75]),
        (["1. Claim x2", "2. Evidence (×1)"], [], [2, 1]),
        (["Claim (15 points)", "Evidence ___/30"], [], [5, 10]),
        (["Claim", "Evidence"], ["Weight", "2", "x3"], [2, 3]),
        (["Claim", "Evidence"], ["Weight %", "40", "60"], [0.4, 0.6]),
        (["Claim", "Evidence"], ["Points", "6", "12"], [2, 4]),
        (["Claim", "Evidence"], ["Score", "/6", "/3"], [2, 1]),
        (["Claim", "Evidence"], ["Score", "2", "1"], [1, 1]),
    ],
)
def test_weights(names, column, weights):
    rows = [["", 3, 2, 1, *column[:1]], [names[0], *CLAIM, *column[1:2]], [names[1], *PROOF, *column[2:]]]
    assert shape(read(*rows)) == [("Claim", "1-3", weights[0]), ("Evidence", "1-3", weights[1])]


def test_what_a_criterion_is_about_is_kept_apart_from_its_name():
    about = "Is it clear what the writer thinks of the matter?"
    for rows in (
        [["", 3, 2, 1], [f"Claim\n{about}", *CLAIM], [f"Evidence: {about}", *PROOF]],
        [["Criteria", "Description", 3, 2, 1], ["Claim", about, *CLAIM], ["Evidence", about, *PROOF]],
    ):
        assert [(each.name, each.summary) for each in read(*rows).criteria] == [("Claim", about), ("Evidence", about)]


def test_a_level_to_a_row():
    rows = [["Claim", 3, CLAIM[0]], ["", 2, CLAIM[1]], ["Evidence", 1, PROOF[2]], ["Evidence", 2, PROOF[1]]]
    claim, evidence = read(["Criterion", "Points", "Descriptor"], *rows).criteria
    assert (bands(claim), bands(evidence)) == ({"3": CLAIM[0], "2": CLAIM[1]}, {"2": PROOF[1], "1": PROOF[2]})


def test_criteria_with_only_their_most_points():
    parsed = read(
        ["Criteria", "Description", "Points"], ["Claim", CLAIM[0], 10], ["Evidence", PROOF[0], 5], ["Total", "", 15]
    )
    assert shape(parsed) == [("Claim", "0-10", 1), ("Evidence", "0-5", 1)]
    assert parsed.criteria[0].summary == CLAIM[0]


@pytest.mark.parametrize("header", [[], [["Score", "Description"]], [["Score", "Criteria"]]])
def test_a_holistic_rubric_describes_the_overall_grade(header):
    parsed = read(*header, *zip((3, 2, 1), CLAIM, strict=True))
    assert shape(parsed) == [(OVERALL, "1-3", 1)]
    assert list(bands(parsed.criteria[0]).values()) == CLAIM


def test_a_holistic_rubric_without_points_keeps_its_labels():
    assert shape(read(["Grade", "Description"], *zip("ABC", CLAIM, strict=True))) == [(OVERALL, "C,B,A", 1)]


@pytest.mark.parametrize(
    "text", ["Claim\t10\nEvidence\t5\nTotal\t15", "Rubric (15 points)\nClaim - 10 pts\nEvidence /5"]
)
def test_a_list_of_criteria_and_points(text):
    assert shape(read_rubric(rubrics_pasted(text)[0])) == [("Claim", "0-10", 1), ("Evidence", "0-5", 1)]


def test_bands_of_marks_down_the_side():
    rows = zip(["Level 3", "Level 2", "Level 1"], ["9-12", "5-8", "1-4"], CLAIM, strict=True)
    assert list(bands(read(["Band", "Marks", "Descriptor"], *rows).criteria[0])) == ["9–12", "5–8", "1–4"]


def test_a_first_row_of_descriptors_is_no_header():
    rows = [["Thesis", "Strong thesis", "Adequate thesis", "Weak thesis"], ["Evidence", *PROOF], ["Claim", *CLAIM]]
    assert "No rubric was found" in str(read(*rows).problem)


def test_columns_in_any_order_and_a_weight_that_is_no_number():
    rows = [["Weight", "Poor (1)", "Criteria", "Good （３）", "Fair (2)"]]
    rows += [
        [weight, texts[2], name, *texts[:2]]
        for weight, name, texts in ((2, "Claim", CLAIM), ("#DIV/0!", "Proof", PROOF))
    ]
    parsed = read(*rows)
    assert shape(parsed) == [("Claim", "1-3", 2), ("Proof", "1-3", 1)]
    assert bands(parsed.criteria[0])["3"] == f"Good: {CLAIM[0]}"
    assert "Only some criteria have a weight" in parsed.notes[0]


def test_levels_down_the_last_column_beside_room_for_remarks():
    rows = zip(["Claim", *CLAIM], ["Remarks", "Seen", "", ""], ["Evidence", *PROOF], ["Points", 3, 2, 1], strict=True)
    assert shape(read(*rows)) == [("Claim", "1-3", 1), ("Evidence", "1-3", 1)]


def test_running_text():
    text = "Rubric\nClaim (x2)\n2 - Clear, and held.\nIt never shifts.\n1 - Vague.\nEvidence\n2: Apt.\n1: Thin."
    parsed = read_rubric(rubrics_pasted(text)[0])
    assert shape(parsed) == [("Claim", "1-2", 2), ("Evidence", "1-2", 1)]
    assert bands(parsed.criteria[0]) == {"2": "Clear, and held. It never shifts.", "1": "Vague."}


def test_what_is_left_out_is_named():
    parsed = read(*table(3, 2, 1), ["Presentation"], ["Spelling", "", "Few slips.", "Many slips."])
    assert shape(parsed)[2:] == [("Spelling", "1-2", 1)]
    assert "“Presentation”" in parsed.notes[0] and "“Spelling”" in parsed.notes[1]


def test_levels_in_the_teachers_own_words_are_asked_about():
    rows = table("Oak", "Sapling", "Acorn", corner="")
    assert read(*rows).problem.choice == "run"
    assert read(*rows, run=LevelsRun.ACROSS).problem.choice == "best"
    for best, top in ((Best.FIRST, f"Oak: {CLAIM[0]}"), (Best.LAST, f"Acorn: {CLAIM[2]}")):
        assert bands(read(*rows, run=LevelsRun.ACROSS, best=best).criteria[0])["3"] == top


def test_names_that_contradict_the_numbers_are_asked_about():
    rows = table("1 Excellent", "2 Fair", "3 Poor")
    assert read(*rows).problem.choice == "best"
    assert bands(read(*rows, best=Best.FIRST).criteria[0])["3"] == f"Excellent: {CLAIM[0]}"


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([["Our town should keep the library open."], ["Many students have no quiet room."]], "No rubric was found"),
        ([*table(3, 2, 1), ["claim", *CLAIM]], "more than one criterion called"),
        ([["", 3, 2, 1], *([f"Skill {letter}", *CLAIM] for letter in "abcdefghijklmnopqrstu")], "21 criteria"),
        ([["id", "name", "score"], [1, "Rosa Vega", 4], [2, "Dan Costa", 3]], "lists students"),
        (table("5-Jun", "3-Apr", "1-Feb"), "makes a date"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(rows, words):
    assert words in str(read(*rows).problem)


def test_any_table_gives_a_usable_rubric_or_a_message():
    cells = ["", "", "", "Criteria", "Points", "Level", "Weight", "Description", "Score", "Total", "Claim", "Voice x2"]
    cells += ["4", "3", "1", "0", "2-3", "<1", "30%", "Good", "Poor (1)", "4 pts\nApt.", "1 - Thin.", "n/a", *CLAIM]
    chance, usable = random.Random(3), 0
    for _ in range(400):
        width = chance.randint(1, 5)
        rows = [
            ["Voice", *chance.choices(cells, k=width)][chance.random() < 0.9 :] for _ in range(chance.randint(1, 5))
        ]
        parsed = read(["Rubric"], *rows)
        assert bool(parsed.criteria) != bool(parsed.problem), rows
        for each in parsed.criteria:
            assert each.name and each.weight >= 0 and len(each.descriptions) in (0, len(each.scale.levels)), rows
        usable += bool(parsed.criteria)
    assert usable > 25


@pytest.mark.parametrize("top", [[["Do not edit this sheet"], ["v1.0-s"]], []])
@pytest.mark.parametrize("about", ["", "Support", "How well each of the reasons is borne out by the text"])
def test_google_classroom_s_sheet(top, about):
    parsed = read(
        *top,
        *(["Claim"], ["The side taken"], ["", 3, 2, 1], ["", "Oak", "Sapling", "Acorn"], ["", *CLAIM]),
        *(["Evidence"], [about], ["", 0, 5], ["", "Thin", "Full"], ["", PROOF[2], PROOF[0]]),
    )
    assert (shape(parsed), parsed.notes) == ([("Claim", "1-3", 1), ("Evidence", "0-5/5", 1)], [])
    assert [each.summary for each in parsed.criteria] == ["The side taken", about]
    assert bands(parsed.criteria[0])["3"] == f"Oak: {CLAIM[0]}"
    assert bands(parsed.criteria[1]) == {"5": f"Full: {PROOF[0]}", "0": f"Thin: {PROOF[2]}"}


def test_classroom_s_points_names_and_descriptors_are_each_optional():
    parsed = read(
        *(["Do not edit this sheet"], ["v1.0-s"]),
        *(["Claim"], [""], [""], ["", "Excellent", "Fair", "Poor"], ["", *CLAIM]),
        *(["Evidence"], [""], ["", 4, 3, 2], [""], ["", *PROOF]),
        *(["Length"], ["Two pages"], ["", 2], [""], [""]),
    )
    assert shape(parsed) == [("Claim", "1-3", 1), ("Evidence", "2-4", 1), ("Length", "0-2", 1)]
    assert [bands(each)["3"] for each in parsed.criteria[:2]] == [f"Excellent: {CLAIM[0]}", PROOF[1]]


def test_a_classroom_sheet_that_was_added_to_is_refused():
    rows = [["v1.0-s"], ["Claim", "", "", "done"], ["", 3, 2, 1], ["", *CLAIM]]
    assert "Export it again" in str(read(*rows).problem)
