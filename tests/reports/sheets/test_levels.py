from dataclasses import replace
from itertools import product

import pytest

from aes_desk.exchange.rubrics.parsing import read_rubric
from aes_desk.exchange.rubrics.sources import templates
from aes_desk.feedback.levels import contradicts
from aes_desk.values.marks import MarkKind, MarkStatus
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from tests.assignment.helpers import snapshot
from tests.feedback.marked import ANNOTATION, ESSAY
from tests.reports.sheets.test_sheets import add, contents

FOUR = Scale(1, 4)
CLAIM = Criterion("Claim", FOUR, 1, ("No position", "Position is vague", "Position is clear", "Position is precise"))
RUBRIC = next(found for sheet in templates() if "Counterclaim" in str(found := read_rubric(sheet).criteria))


@pytest.fixture
def key(empty):
    [key] = add(empty, ("Ann", ESSAY))
    empty.rubric.edit([(None, CLAIM), (None, Criterion("Neatness", FOUR))])
    return key


def test_a_descriptor_is_printed_only_for_a_level_that_the_teacher_gave_or_looked_at(empty, key):
    def printed():
        line = contents(empty, key).scores[0]
        return line.meaning, line.next_level, "not checked" in line.given_by

    aim = ("", "The highest level (4) asks for this: Position is precise", True)
    empty.scores.keep(snapshot(empty, {key: 4}))
    assert printed() == ("", "", True)
    empty.scores.keep(snapshot(empty, {key: 3}))
    assert printed() == aim
    empty.scores.accept_all([key])
    assert printed() == aim
    empty.scores.accept(key)
    assert printed() == ("Position is clear", "Next level (4): Position is precise", False)


def test_praise_goes_when_a_later_grade_says_the_opposite_unless_the_teacher_wrote_it(empty, key):
    def praise():
        return [line.text for line in contents(empty, key).strengths if line.criterion == "Claim"]

    empty.grading.grade(key, 3)
    empty.remarks.approve_drafts({key: ANNOTATION})
    approved = empty.remarks.approved(key)
    assert praise()
    empty.grading.grade(key, 2)
    assert not praise()
    assert "position" not in [remark.topic for remark in empty.remarks.draft(key, ANNOTATION)]
    empty.remarks.approve({key: [replace(remark, text="A brave start.") for remark in approved]}, {})
    assert praise() == ["A brave start."]


def test_the_margin_names_no_position_that_the_descriptor_denies(empty, key):
    marks = [mark for mark in ANNOTATION.marks if mark.kind is MarkKind.ARGUMENT and mark.label == "position"]
    empty.marks.decide({key: marks}, MarkStatus.ACCEPTED)
    notes = []
    for grade in (2, 1):
        empty.grading.grade(key, grade)
        notes.append([note.text for paragraph in contents(empty, key).paragraphs for note in paragraph.notes])
    assert notes == [["Your position"], []]


@pytest.mark.parametrize(
    ("criterion", "topic", "is_strength", "levels"),
    [
        ("Claim", "position", True, [3, 4]),
        ("Claim", "add-position", False, [1]),
        ("Claim", "preview-reasons", False, [1, 2, 3]),
        ("Evidence", "add-quotation", False, [1, 2]),
        ("Counterclaim", "add-counterclaim", False, [1]),
        ("Counterclaim", "add-rebuttal", False, [2]),
        ("Counterclaim", "rebuttal", True, [3, 4]),
        ("Organization", "add-conclusion", False, [1, 2]),
        ("Conventions", "check-spelling", False, [1, 2, 3]),
    ],
)
def test_the_levels_beside_which_a_remark_can_stand(criterion, topic, is_strength, levels):
    standings = {level: {criterion: (level - 1) / 3} for level in (1, 2, 3, 4)}
    assert [at for at, each in standings.items() if not contradicts(topic, is_strength, RUBRIC, each)] == levels


def test_one_overall_grade_is_held_to_what_its_descriptor_speaks_of():
    overall = replace(CLAIM, name="Overall")
    cases = product(("position", "conclusion"), (1 / 3, 1))
    found = [contradicts(topic, True, [overall], {"Overall": standing}) for topic, standing in cases]
    assert found == [True, False, False, False]


def test_a_level_stands_by_its_place_among_the_described_ones():
    banded = Criterion("Claim", Scale(0, 10), 1, ("None",) * 6 + ("Vague",) * 2 + ("Clear",) * 2 + ("Precise",))
    assert [banded.standing(score) for score in (5, 7, 8, 10)] == [0, 1 / 3, 2 / 3, 1]
