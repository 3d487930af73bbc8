import pytest
from scipy.stats import binomtest

from aes_desk.assignment.scoring.scores import ScoreChange
from aes_desk.assignment.scoring.spot_check import share_with_interval
from aes_desk.support.errors import ScoringError
from aes_desk.values.results import Flag, FlagKind
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from aes_desk.values.score_sheet import CriterionScore
from tests.assignment.helpers import batch, essays, set_scale, snapshot

OFF_TOPIC = (Flag(FlagKind.OFF_TOPIC, "It is about something else."),)


@pytest.fixture
def scored(assignment, keys):
    assignment.grading.grade(keys[0], 6)
    flags = {keys[0]: OFF_TOPIC, keys[5]: OFF_TOPIC}
    assignment.scores.keep(
        snapshot(assignment, dict.fromkeys(keys, 3), flags, {keys[2]: 0.9, keys[5]: 0.1, keys[1]: 0.2})
    )
    return assignment


def test_the_teachers_grade_stands_and_the_machines_is_hidden_until_it_is_given(scored, keys):
    rows = scored.scores.sheet().rows
    assert (rows[0].marks, rows[1].marks) == ((CriterionScore(6, "teacher"),), (CriterionScore(3, "model", 2, 4),))
    assert (scored.scores.revealed(keys[0]).score, scored.scores.revealed(keys[1])) == (3, None)


def test_review_goes_through_flags_and_then_doubt(scored, keys):
    assert scored.scores.review_queue() == [keys[at] for at in (5, 2, 3, 4, 6, 7, 1)]
    assert scored.scores.sheet().unreviewed_flagged == 1
    scored.scores.accept(keys[5])
    scored.grading.grade(keys[2], 1)
    assert scored.scores.review_queue()[0] == keys[3]
    assert scored.scores.sheet().unreviewed_flagged == 0
    assert [row.origin for row in scored.history.rows(keys[2])] == ["scored", "override"]


def test_accepting_is_not_grading(scored, keys):
    scored.scores.accept(keys[1])
    row = scored.scores.row(keys[1])
    assert (row.reviewed, row.marks[0].scored_by) == (True, "model")
    assert (scored.grading.count(), scored.scores.out_of_date) == (1, "")


def test_later_changes_date_the_snapshot_without_touching_it(scored, keys):
    before = scored.scores.snapshot
    for change, reason in [
        (lambda: scored.grading.grade(keys[1], 2), "Your grades"),
        (lambda: scored.essays.add(batch(essays(9))), "Essays have been added"),
        (lambda: scored.change_setup(method="hisk"), "method"),
    ]:
        change()
        assert reason in scored.scores.out_of_date and scored.scores.snapshot == before
        scored.undo()
        assert not scored.scores.out_of_date


def test_rescoring_is_previewed_and_reopens_the_acceptances_that_it_touches(scored, keys):
    for key in keys[1:4]:
        scored.scores.accept(key)
    scored.essays.add(batch(essays(9)))
    new = snapshot(scored, dict.fromkeys(scored.essays.all(), 3) | {keys[0]: 1, keys[1]: 4}, {keys[2]: OFF_TOPIC})
    preview = scored.scores.changes(new)
    assert (preview.changed, preview.new, preview.unchanged) == ((ScoreChange(keys[1], 0, 3, 4, True),), 1, 6)
    assert preview.sentence.startswith("1 score would change (1 up, 0 down)")
    assert scored.scores.machine(keys[1]).score == 3
    scored.scores.keep(new)
    assert [scored.scores.row(key).reviewed for key in keys[1:4]] == [False, False, True]


def test_a_snapshot_overtaken_by_changes_is_trimmed_or_refused(assignment, keys):
    late = snapshot(assignment, dict.fromkeys(keys, 6), {keys[1]: (Flag(FlagKind.NEAR_DUPLICATE, "Alike.", keys[0]),)})
    assignment.essays.delete(keys[:1])
    assignment.scores.keep(late)
    assert assignment.scores.out_of_date and assignment.scores.row(keys[1]).flags[0].other_essay is None
    set_scale(assignment, Scale(0, 3))
    with pytest.raises(ScoringError, match="Score again"):
        assignment.scores.keep(late)


def test_a_spot_check_draws_unseen_essays_and_counts_the_first_blind_grade(scored, keys):
    scored.scores.accept(keys[1])
    drawn = scored.spot_check.start(count=20)
    assert drawn == keys[2:] == scored.spot_check.start() and scored.spot_check.result() is None
    for key, grade in zip(drawn, [3, 4, 6], strict=False):
        scored.grading.grade(key, grade, blind=True)
    scored.grading.grade(drawn[2], 3)
    scored.spot_check.stop()
    result = scored.spot_check.result()
    assert (result.essays, result.exact.value, result.adjacent.value) == (3, 1 / 3, 2 / 3)
    assert scored.spot_check.pending() == []


def test_there_is_nothing_to_check_or_accept_before_scoring(assignment, keys):
    with pytest.raises(ScoringError):
        assignment.spot_check.start()
    with pytest.raises(ScoringError):
        assignment.scores.accept(keys[0])


@pytest.mark.parametrize(("hits", "count"), [(0, 5), (5, 5), (3, 7), (90, 100)])
def test_the_interval_is_wilsons(hits, count):
    ours = share_with_interval(hits, count)
    assert (ours.low, ours.high) == pytest.approx(tuple(binomtest(hits, count).proportion_ci(0.8, "wilson")))


def test_a_drawn_essay_that_the_teacher_changes_in_review_is_no_part_of_the_spot_check(scored, keys):
    first, *_ = scored.spot_check.start(count=3)
    scored.grading.grade(first, 6)
    assert scored.spot_check.result() is None and first not in scored.spot_check.pending()
    assert [row.origin for row in scored.history.rows(first)] == ["scored", "override"]


def test_a_spot_check_on_a_short_scale_tells_only_of_equal_grades(assignment, keys):
    assignment.rubric.edit([(0, Criterion("Overall", Scale(1, 4)))])
    assignment.scores.keep(snapshot(assignment, dict.fromkeys(keys, 3)))
    for key, grade in zip(assignment.spot_check.start(2), (3, 2), strict=True):
        assignment.grading.grade(key, grade, blind=True)
    sentence = assignment.spot_check.result().sentence
    assert "on 1 of 2 essays." in sentence and "within" not in sentence
