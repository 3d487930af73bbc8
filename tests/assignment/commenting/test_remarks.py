from dataclasses import replace

import pytest

from aes_desk.reports.reteach import reteaching
from aes_desk.support.errors import InputError, ScoringError
from aes_desk.text.annotation import Annotation
from aes_desk.values.essays import Essay
from aes_desk.values.marks import MarkKind, MarkStatus
from aes_desk.values.results import Flag, FlagKind
from aes_desk.values.score_sheet import Penalty
from tests.assignment.helpers import batch, snapshot
from tests.feedback.marked import AGREEMENT, ANNOTATION, CONCERN, ESSAY, EVIDENCE, SPELLING, SPELLING_AGAIN, mark


@pytest.fixture
def annotations(empty):
    empty.essays.add(batch([Essay(name, name, f"{ESSAY} {name}") for name in "ABC"]))
    return dict.fromkeys(empty.essays.all(), ANNOTATION)


def topics(remarks):
    return [remark.topic for remark in remarks]


def test_approving_many_is_one_step_and_accepts_only_the_slips_quoted(empty, annotations):
    assert empty.remarks.approve_drafts(annotations) == 3
    first = min(annotations)
    assert topics(empty.remarks.approved(first))[2:] == ["say-more", "check-spelling"]
    assert empty.marks.kept(first) == (replace(SPELLING, status=MarkStatus.ACCEPTED),)
    empty.undo()
    assert empty.state.remarks == {} and empty.state.marks == {}
    empty.redo()


@pytest.mark.parametrize("penalty", [Penalty.ZERO, Penalty.MISSING])
def test_a_zero_or_missing_work_is_neither_praised_nor_retaught(empty, annotations, penalty):
    empty.grading.penalise(key := min(annotations), penalty)
    assert empty.remarks.approve_drafts(annotations) == 2 and empty.remarks.approved(key) is None
    assert reteaching(empty.state, annotations) == reteaching(empty.state, dict(sorted(annotations.items())[1:]))


def test_approving_many_spares_what_was_edited_and_any_concern(empty, annotations):
    edited, worrying, _ = annotations
    empty.remarks.approve({edited: []}, annotations)
    annotations[worrying] = replace(ANNOTATION, marks=(*ANNOTATION.marks, CONCERN))
    assert empty.remarks.approve_drafts(annotations) == 1
    assert (empty.remarks.approved(edited), empty.remarks.approved(worrying)) == ((), None)


def test_nothing_goes_to_many_essays_while_a_concern_is_unread(empty, annotations):
    worrying, *_ = keys = list(annotations)
    empty.scores.keep(snapshot(empty, dict.fromkeys(keys, 3), {worrying: (Flag(FlagKind.CONCERN, "Read it."),)}))
    actions = (
        lambda: empty.remarks.approve_drafts(annotations),
        lambda: empty.marks.accept_unseen(dict.fromkeys(keys, (AGREEMENT,))),
        lambda: empty.feedback.insert_from_bank(keys, "Lovely."),
    )
    for action in actions:
        with pytest.raises(ScoringError, match="needs help"):
            action()
    empty.concerns.decide(*empty.concerns.unread(), MarkStatus.REJECTED)
    for action in actions:
        action()
    assert len(empty.state.remarks) == len(empty.state.marks) == len(empty.state.comments) == 3


def test_an_approved_remark_goes_with_the_mark_that_it_rests_on(empty, annotations):
    empty.remarks.approve_drafts(annotations)
    key = min(annotations)
    empty.marks.decide({key: [SPELLING]}, MarkStatus.REJECTED)
    assert topics(empty.remarks.approved(key)) == ["evidence", "position", "say-more"]


def test_a_new_wording_reaches_everyone_but_spares_a_rewritten_remark(empty, annotations):
    stock, rewritten, undecided = annotations
    first, *rest = empty.remarks.draft(rewritten, ANNOTATION)
    empty.remarks.approve({stock: [first], rewritten: [replace(first, text="Mine."), *rest]}, annotations)
    empty.remarks.reword("evidence", "Lovely: {quote}")
    assert empty.remarks.approved(stock)[0].text == f"Lovely: “{EVIDENCE}”"
    assert empty.remarks.draft(undecided, ANNOTATION)[0].text == f"Lovely: “{EVIDENCE}”"
    assert empty.remarks.approved(rewritten)[0].text == "Mine."
    with pytest.raises(InputError, match="Keep"):
        empty.remarks.reword("evidence", "Lovely.")


def test_a_kind_is_accepted_for_the_class_but_for_the_rejected_and_those_in_a_concern(empty, annotations):
    first, second, third = annotations
    empty.marks.decide({first: [SPELLING]}, MarkStatus.REJECTED)
    annotations[second] = replace(
        ANNOTATION, marks=(*ANNOTATION.marks, mark(MarkKind.CONCERN, "abuse", "They forget thier"))
    )
    assert empty.marks.undecided(annotations, MarkKind.LANGUAGE) == {
        first: [AGREEMENT, SPELLING_AGAIN],
        second: [AGREEMENT, SPELLING_AGAIN],
        third: [AGREEMENT, SPELLING, SPELLING_AGAIN],
    }


def test_a_bank_comment_goes_to_many_once_and_is_offered_to_similar_essays(empty, annotations):
    first, second, third = annotations
    empty.essays.add(batch([Essay("D", "D", "Too short.")]))
    short = max(empty.essays.all())
    annotations[short] = Annotation()
    empty.feedback.add_to_bank("Proofread.")
    empty.feedback.set_comment(first, "Good.\nProofread.")
    empty.feedback.insert_from_bank([first, second], "Proofread.")
    assert empty.state.comments == {first: "Good.\nProofread.", second: "Proofread."}
    assert [empty.remarks.from_bank(key, annotations) for key in (second, third, short)] == [[], ["Proofread."], []]
