from dataclasses import replace

import pytest

from aes_desk.assignment.assignment import Assignment
from aes_desk.assignment.intake.comparing import Decision, Verdict
from aes_desk.assignment.session import Change
from aes_desk.storage.state import WHOLE_TASK, class_prompt
from aes_desk.support.errors import InputError
from aes_desk.values.essays import KeyPoint, Task
from aes_desk.values.marks import Remark
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from tests.assignment.helpers import batch, essays, snapshot

ICE, SEAS = KeyPoint("Ice melts.", 4), KeyPoint("Seas rise.", 2)


@pytest.fixture
def points(assignment):
    assignment.key_points.edit([(None, ICE), (None, SEAS)], sums_points=True)
    return assignment.key_points


def test_points_and_corrections_reach_the_scorer_and_can_be_undone(assignment, keys, points):
    changes = []
    assignment.scores.keep(snapshot(assignment, dict.fromkeys(keys, 3)))
    assignment.subscribe(changes.append)
    points.correct(keys[2], SEAS.text, False)
    prompt = class_prompt(assignment.state)
    assert (prompt.task, prompt.corrections) == (Task("", "", (ICE, SEAS), True), {2: {SEAS.text: False}})
    assert changes == [Change.GRADES | Change.FEEDBACK] and "corrections" in assignment.scores.out_of_date
    assert assignment.undo() == keys[2]
    assert not class_prompt(assignment.state).corrections and not assignment.scores.out_of_date
    points.edit([(ICE.text, ICE)], sums_points=False)
    assert "key points" in assignment.scores.out_of_date


def test_a_reworded_point_keeps_its_corrections_and_a_removed_one_loses_them(assignment, keys, points):
    for question, point in ((WHOLE_TASK, ICE), (WHOLE_TASK, SEAS), (0, ICE)):
        points.correct(keys[0], point.text, True, question)
    points.edit([(ICE.text, KeyPoint(" The  ice melts. ")), (SEAS.text, KeyPoint(""))], sums_points=False)
    assert points.task().key_points == (KeyPoint("The ice melts."),)
    assert set(assignment.state.corrections) == {(keys[0], WHOLE_TASK, "The ice melts."), (keys[0], 0, ICE.text)}


def test_a_revision_does_not_inherit_corrections(assignment, keys, points):
    for key in keys[:2]:
        points.correct(key, ICE.text, True)
    assignment.essays.add(batch([replace(essays(1)[0], text="A new text.")]), {0: Decision(Verdict.REVISE, keys[0])})
    assert list(assignment.state.corrections) == [(keys[1], WHOLE_TASK, ICE.text)]


@pytest.mark.parametrize(
    ("criterion", "marks", "message"),
    [
        (Criterion("Overall", Scale(0, 4)), (1, 2), "add up to 3, but the top of the scale is 4"),
        (Criterion("Overall", Scale(0, 4)), (1.5, 2.5), "steps of 1"),
        (Criterion("Overall", Scale.parse("C,B,A")), (1, 1), "scale of numbers"),
        (Criterion("Spelling", Scale(0, 2)), (1, 1), "every criterion is for language"),
    ],
)
def test_marks_are_summed_only_if_they_fit_the_scale(assignment, criterion, marks, message):
    assignment.rubric.edit([(None, criterion)])
    rows = [(None, replace(point, marks=each)) for point, each in zip((ICE, SEAS), marks, strict=True)]
    with pytest.raises(InputError, match=message):
        assignment.key_points.edit(rows, sums_points=True)
    assignment.key_points.edit(rows, sums_points=False)
    assert len(assignment.key_points.task().key_points) == 2


def test_a_source_leaves_its_points_behind(assignment, points, tmp_path):
    with Assignment.create(tmp_path / "Next") as later:
        later.sources.add(batch(essays(3), {"s0": 2}), [assignment.path])
        assert [source.task for source in later.sources.all().values()] == [Task()]


def test_a_correction_withdraws_the_approved_remark_that_it_overturns(assignment, keys, points):
    praise, step = (
        Remark("key-point", True, "Good.", (), label=ICE.text),
        Remark("add-point", False, "Add it.", (), label=SEAS.text),
    )
    assignment.remarks.approve({keys[0]: (praise, step)}, {})
    for point in (ICE, SEAS):
        points.correct(keys[0], point.text, False)
    assert assignment.remarks.approved(keys[0]) == (step,)
