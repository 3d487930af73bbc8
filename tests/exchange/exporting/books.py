"""Gradebooks as each system downloads them, with the given cells for Ana, Ben, Cy and Di."""

from aes_desk.exchange.exporting.gradebook import FillChoices, Gradebook, plan_fill
from aes_desk.values.rubric import OVERALL, Criterion
from aes_desk.values.scales import Scale
from aes_desk.values.score_sheet import CriterionScore, ScoreRow, ScoreSheet
from tests.exchange.samples import put

PEOPLE = [("Ana", "Costa", "1"), ("Ben", "Okoye", "2"), ("Cy", "Lund", "3"), ("Di", "Vega", "4")]


def sheet_of(scores, scale="1-6", by="model", name=""):
    rows = tuple(
        ScoreRow(key, name, (None if score is None else CriterionScore(score, by),)) for key, score in scores.items()
    )
    return ScoreSheet((Criterion(OVERALL, Scale.parse(scale)),), rows)


def planned(folder, original, sheet, **choices):
    return plan_fill(Gradebook.open(put(folder, "grades.csv", original)), sheet, FillChoices(**choices))


def filled(folder, original, sheet, **choices):
    plan = planned(folder, original, sheet, **{"narrow": False} | choices)
    plan.write(folder / "filled.csv")
    return (folder / "filled.csv").read_bytes(), plan


def after(plan):
    """The column's cells once the plan is written."""
    return [
        plan.changes.get(each.row.number, each.row.cells[plan.conversion.column.index])
        for each in plan.recipients.students
    ]


def _rows(cells):
    return [(*person, cell) for person, cell in zip(PEOPLE, cells, strict=False)]


def canvas(*cells, maximum="20.00"):
    return [
        ["Student", "ID", "SIS Login ID", "Section", "Essay 2 draft (455)", "Essay 2 (456)", "Current Score"],
        ["", "", "", "", "", "Manual Posting", ""],
        ["    Points Possible", "", "", "", "5.00", maximum, "(read only)"],
        *([f"{last}, {first}", key, first.lower(), "A", "3.00", cell, "60"] for first, last, key, cell in _rows(cells)),
    ]


def blackboard(*cells, display="Score", maximum=20):
    header = ["Last Name", "First Name", "Username", "Total [Total Pts: up to 20 Score] |1"]
    rows = ([last, first, key, "9.00", cell] for first, last, key, cell in _rows(cells))
    return [[*header, f"Essay 2 [Total Pts: {maximum} {display}] |77"], *rows]


def brightspace(*cells):
    items = [f"{title} Points Grade <Numeric MaxPoints:20 Weight:10>" for title in ("Quiz", "Essay 2")]
    header = ["OrgDefinedId", "Username", "Last Name", "First Name", *items, "Calculated Final Grade Numerator"]
    rows = ([f"#{key}", f"#{first}", last, first, "7", cell, "7", "#"] for first, last, key, cell in _rows(cells))
    return [[*header, "End-of-Line Indicator"], *rows]


def worksheet(*cells, scale="Beginning\nDeveloping\nSecure", groups="AABB"):
    header = [
        "Identifier",
        "Full name",
        "Status",
        "Group",
        "Grade",
        "Scale",
        "Grade can be changed",
        "Last modified (grade)",
    ]
    rows = (
        [f"Participant {key}", f"{first} {last}", "Submitted", f"Team {group}", cell, scale, "Yes", "-"]
        for (first, last, key, cell), group in zip(_rows(cells), groups, strict=False)
    )
    return [header, *rows]


def moodle_export(*cells):
    items = [f"Assignment: Essay 2 ({display})" for display in ("Percentage", "Real")]
    rows = ([first, last, key, "-", cell, "41.00"] for first, last, key, cell in _rows(cells))
    return [["First name", "Last name", "ID number", *items, "Course total (Real)"], *rows]
