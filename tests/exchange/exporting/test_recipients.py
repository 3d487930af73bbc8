from dataclasses import replace

import pytest

from aes_desk.exchange.exporting.fill_plan import CellOutcome
from aes_desk.values.identity import Identity
from tests.exchange.exporting.books import (
    PEOPLE,
    after,
    brightspace,
    canvas,
    moodle_export,
    planned,
    sheet_of,
    worksheet,
)


def essay_by(key, name, **fields):
    sheet = sheet_of({key: 3}, "1-3", name=name)
    return replace(sheet, rows=(replace(sheet.rows[0], **fields),))


def test_a_groups_grade_goes_to_each_member_that_the_file_lists(tmp_path):
    plan = planned(tmp_path, worksheet("", "", "EX", "", groups="AAAB"), essay_by("1", "Ana Costa", group="Team A"))
    assert after(plan) == ["Secure", "Secure", "EX", ""]
    assert not plan.notes


@pytest.mark.parametrize("blind", [False, True])
def test_a_groups_own_number_is_not_taken_for_a_students(tmp_path, blind):
    book = [[cell for at, cell in enumerate(row) if at != 1 or not blind] for row in worksheet("", "", "", "")]
    assert after(planned(tmp_path, book, essay_by("4", "Team A", group="Team A"))) == ["Secure", "Secure", "", ""]


def test_canvas_names_one_member_and_the_others_are_said_to_be_unknown(tmp_path):
    plan = planned(tmp_path, canvas("", "", ""), essay_by("2", "teama", group="teama"), column="Essay 2")
    assert after(plan) == ["", "20", ""]
    assert "other members of “teama” are not known" in plan.describe()[-1]


def test_members_whom_the_teacher_added_get_the_grade(tmp_path):
    sheet = essay_by("1", "Ana Costa", members=(Identity("Cy Lund", ("3",)),))
    assert after(planned(tmp_path, canvas("", "", ""), sheet, column="Essay 2", only={"1"})) == ["20", "", "20"]


@pytest.mark.parametrize("book", [brightspace, moodle_export])
def test_a_download_that_numbers_students_its_own_way_is_matched_on_names(tmp_path, book):
    rows = tuple(essay_by(str(int(key) + 4), f"{first} {last}").rows[0] for first, last, key in PEOPLE)
    plan = planned(tmp_path, book("", "", "", ""), replace(sheet_of({}, "1-3"), rows=rows), column="Essay 2", maximum=9)
    assert after(plan) == ["9"] * 4


@pytest.mark.parametrize(
    ("key", "name"), [("2", "Ana Costa"), ("essay-1", "Ana Costa-Ruiz"), ("essay-1", "Anna Costa")]
)
def test_a_proposal_is_named_and_nothing_is_written(tmp_path, key, name):
    plan = planned(tmp_path, canvas("", ""), essay_by(key, name), column="Essay 2")
    assert after(plan) == ["", ""]
    assert [entry.outcome for entry in plan.entries] == [CellOutcome.DOUBTFUL]
    assert f"Not sure which student this is: “{name}”." in plan.describe()


def test_a_members_own_grade_is_not_replaced_by_the_groups(tmp_path):
    sheet = sheet_of({"1": 3}, "1-3", by="teacher", name="Ana Costa")
    sheet = replace(sheet, rows=(replace(sheet.rows[0], group="Team A"),))
    plan = planned(tmp_path, worksheet("Beginning", "Beginning", "", "", groups="AAAB"), sheet)
    assert after(plan) == ["Beginning", "Beginning", "Secure", ""]
