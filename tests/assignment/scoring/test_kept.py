from dataclasses import replace

import pytest

from aes_desk.assignment.scoring.analysis import Analysis, ScoringInput
from aes_desk.exchange.exporting.scores import clipboard_text
from aes_desk.models.cache import NO_CACHE
from aes_desk.support.errors import InputError
from aes_desk.support.messages import silent
from aes_desk.values.rubric import Criterion
from tests.assignment.helpers import SIX, snapshot

CLAIM, EVIDENCE = Criterion("Claim", SIX), Criterion("Evidence", SIX, evidence="sources")


@pytest.fixture
def scored(assignment, keys):
    assignment.rubric.edit([(None, CLAIM), (None, EVIDENCE)])
    assignment.scores.keep(snapshot(assignment, dict.fromkeys(keys, 3)))
    return assignment


def totals(assignment):
    return [line.split("\t")[2] for line in clipboard_text(assignment.scores.sheet()).splitlines()[1:]]


def test_no_total_is_exported_until_the_kept_criterion_is_graded(scored, keys):
    scored.rubric.keep(["evidence"])
    assert totals(scored) == [""] * 8
    scored.grading.grade(keys[1], 5, criterion=1)
    assert totals(scored) == ["", "8", *[""] * 6]
    assert scored.scores.sheet().awaiting() == {"Evidence": 7}
    scored.undo(), scored.undo()
    assert totals(scored) == ["6"] * 8


def test_a_machine_score_on_a_kept_criterion_is_never_stored(scored, keys):
    scored.rubric.keep(["Evidence"])
    scored.scores.keep(snapshot(scored, dict.fromkeys(keys, 4)))
    assert [scored.scores.machine(keys[0], criterion) is None for criterion in (0, 1)] == [False, True]


def test_grading_it_leaves_the_other_scores_current_and_open_to_a_spot_check(scored, keys):
    scored.rubric.keep(["Evidence"])
    scored.scores.keep(snapshot(scored, dict.fromkeys(keys, 4)))
    while (key := scored.grading.next_essay(criterion=1)) is not None:
        scored.grading.grade(key, 2, criterion=1)
    assert (scored.scores.out_of_date, totals(scored)) == ("", ["6"] * 8)
    assert len(scored.spot_check.start()) == 5
    scored.grading.grade(keys[0], 2, criterion=0)
    assert "grades have changed" in scored.scores.out_of_date


def test_a_kept_criterion_needs_no_grade_for_the_others_to_be_scored(assignment, keys):
    assignment.rubric.edit([(None, CLAIM), (None, replace(EVIDENCE, is_kept=True))])
    for key, grade in zip(keys[::2], (1, 3, 4, 6), strict=True):
        assignment.grading.grade(key, grade)
    analysis = Analysis(assignment.state, ScoringInput.of(assignment.state).analyse(NO_CACHE, silent))
    assert analysis.assess(analysis.grade_set(1), silent).can_score
    assignment.scores.keep(analysis.score(silent))
    assert [bool(mark) for mark in assignment.scores.row(keys[1]).marks] == [True, False]


@pytest.mark.parametrize(
    ("names", "message"), [(["Style"], "no criterion “Style”.*“Claim”, “Evidence”"), (["Claim", "Evidence"], "nothing")]
)
def test_what_cannot_be_kept(scored, names, message):
    with pytest.raises(InputError, match=message):
        scored.rubric.keep(names)


def test_only_a_change_of_evidence_puts_the_scores_out_of_date(scored):
    scored.rubric.edit([(0, replace(CLAIM, summary="Says what you think")), (1, EVIDENCE)])
    assert not scored.scores.out_of_date
    scored.rubric.edit([(0, replace(CLAIM, evidence="grammar")), (1, EVIDENCE)])
    assert "rubric" in scored.scores.out_of_date


def test_accepting_all_at_once_is_not_vouching_for_each(scored, keys):
    def is_vouched_for(key):
        row = scored.scores.row(key)
        return row.is_vouched_for(row.marks[0])

    scored.scores.accept(keys[0])
    scored.scores.accept_all(keys)
    scored.scores.accept(keys[1])
    assert list(map(is_vouched_for, keys[:3])) == [True, True, False]
