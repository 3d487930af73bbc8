from dataclasses import replace

from aes_desk.assignment.scoring import scores
from aes_desk.languages.english.language import ENGLISH
from aes_desk.values.essays import Essay
from tests.assignment.helpers import batch, concern, sample_batch
from tests.assignment.scoring.test_concerns import FIRST, SECOND, hand_in, unread
from tests.ui.teacher import cells


def test_marking_stores_concerns_and_each_is_read_by_itself(teacher):
    teacher.open_class(
        batch([Essay("a", "Ann Lee", f"🙂 Uniforms are dull. {FIRST} So I say no. {SECOND}")]), source=False
    )
    teacher.wait_for_marks()
    assert unread(teacher.assignment) == [FIRST, SECOND] and teacher.assignment.undo_label is None
    teacher.click("Read it")
    teacher.click("Not a concern")
    assert not teacher.button("Not a concern").isEnabled()
    teacher.press("Return")
    [shown] = teacher.dialog.view.extraSelections()
    assert shown.cursor.selectedText() == SECOND and cells(teacher.dialog.table, 1) == ["Dismissed", "Unread"]
    teacher.click("Close")
    assert SECOND in teacher.sees() and teacher.button("1 unread")
    teacher.click("Read it")
    teacher.press("Return")
    assert teacher.dialog is None and unread(teacher.assignment) == [] and "You have read this" in teacher.sees()
    teacher.press("Ctrl+Z")
    assert unread(teacher.assignment) == [SECOND]


def test_a_draft_that_was_revised_before_anything_read_it_is_read_too(teacher):
    teacher.open_class(batch([Essay("a", "Ann Lee", f"Uniforms are dull. {FIRST}")]), source=False)
    hand_in(teacher.assignment, 1, "Uniforms are dull, and they cost too much.")
    teacher.wait(lambda: "another draft may tell of abuse" in teacher.sees())
    teacher.click("Read it")
    assert teacher.dialog.view.text == f"Uniforms are dull. {FIRST}"


def test_a_concern_can_be_read_when_no_essay_is_left(teacher):
    teacher.open_class(batch([Essay("a", "Ann Lee", "Uniforms are dull.")]), source=False)
    teacher.assignment.concerns.add([concern(teacher.assignment, 1)])
    teacher.assignment.essays.delete([1])
    teacher.click("1 unread")
    assert "Ann Lee: an essay that was removed may tell of abuse" in teacher.sees()
    teacher.click("I have read it")
    assert teacher.assignment.concerns.all() == ()


def test_scores_that_are_turned_down_still_leave_their_concerns_and_the_encoder_offers_a_rescore(teacher, monkeypatch):
    monkeypatch.setattr("aes_desk.jobs.marking.Marking._go_on", lambda self: None)
    whole = sample_batch("class", 8)
    teacher.open_class(replace(whole, essays=whole.essays[:12]), source=False)
    teacher.score()
    assert "without the encoder" not in teacher.sees()
    with monkeypatch.context() as patch:
        patch.setattr(scores, "installed_models", lambda: ENGLISH.models)
        teacher.project.encoder_installed()
        assert "made without the encoder" in teacher.sees() and teacher.button("Rescore")
    teacher.assignment.essays.add(batch([Essay("late", "Late Comer", f"{whole.essays[20].text} {FIRST}")]))
    teacher.click("Rescore")
    teacher.settle()
    teacher.click("Keep the old scores")
    assert unread(teacher.assignment) == [FIRST]
