import pytest

from aes_desk.assignment.assignment import Assignment
from aes_desk.assignment.essays import Show
from aes_desk.assignment.session import Change
from aes_desk.storage.state import Place
from aes_desk.support.errors import InputError
from aes_desk.values.essays import Essay, Task
from aes_desk.values.marks import highlight
from aes_desk.values.results import Flag, FlagKind
from aes_desk.values.rubric import Criterion
from tests.assignment.helpers import SIX, batch, essays, snapshot


def test_undo_and_redo_return_to_the_essay_and_are_in_its_history(assignment, keys):
    assignment.grading.grade(keys[2], 3)
    assignment.grading.grade(keys[2], 5)
    assert (assignment.undo_label, assignment.undo(), assignment.grading.grades(keys[2])) == ("Grade", keys[2], (3,))
    assert (assignment.redo(), assignment.grading.grades(keys[2]), assignment.redo_label) == (keys[2], (5,), None)
    assignment.grading.clear(keys[2])
    events = [(event.grade, event.origin) for event in assignment.history.rows(keys[2])]
    assert events == [("3", "graded"), ("5", "graded"), ("3", "undo"), ("5", "redo"), ("", "cleared")]


def test_a_new_action_ends_redo_and_a_regrade_keeps_its_turn(assignment, keys):
    for key in (keys[4], keys[1], keys[6]):
        assignment.grading.grade(key, 2)
    assignment.undo()
    assignment.grading.grade(keys[4], 6)
    assert assignment.redo() is None
    assert [essay for essay, _ in assignment.state.grades] == [keys[4], keys[1]]


@pytest.mark.parametrize("value", [0, 7, 3.5, float("nan")])
def test_a_grade_off_the_scale_is_refused(assignment, keys, value):
    with pytest.raises(InputError, match="not on the scale 1-6"):
        assignment.grading.grade(keys[0], value)
    assert assignment.grading.count() == 0


def test_skipped_essays_come_last_in_the_order_they_were_skipped(assignment):
    order = assignment.grading.order()
    assignment.grading.skip(order[1])
    assignment.grading.skip(order[0])
    seen = []
    while (key := assignment.grading.next_essay()) is not None:
        seen.append(key)
        assignment.grading.grade(key, 3)
    assert seen == [*order[2:], order[1], order[0]]
    assert not assignment.grading.is_skipped(order[0])


def test_an_essay_is_graded_once_it_has_every_criterion(assignment):
    assignment.rubric.edit([(None, Criterion("Ideas", SIX)), (None, Criterion("Style", SIX))])
    key = assignment.grading.next_essay()
    assignment.grading.grade(key, 4, criterion=0)
    assert (assignment.grading.next_essay(), assignment.grading.next_criterion(key)) == (key, 1)
    assert assignment.grading.next_essay(after=key) == assignment.grading.order()[1]
    assert (assignment.grading.count(), assignment.grading.count(0), assignment.grading.count(1)) == (0, 1, 0)


def test_examples_show_one_essay_of_middle_length_for_each_level(assignment, keys):
    for key, grade in zip(keys, [5, 2, 2, 2], strict=False):
        assignment.grading.grade(key, grade)
    assert list(assignment.grading.examples().items()) == [(2, keys[2]), (5, keys[0])]
    assert 5 not in assignment.grading.examples(besides=keys[0])


def test_listeners_hear_what_changed(assignment, keys):
    heard = []
    assignment.subscribe(heard.append)
    assignment.grading.grade(keys[0], 3)
    assignment.grading.grade(keys[0], 3)
    assignment.feedback.set_comment(keys[0], "Good")
    assignment.undo()
    assignment.change_setup(task=Task("Write."))
    assignment.essays.add(batch(essays(9)))
    assert heard == [Change.GRADES, Change.FEEDBACK, Change.FEEDBACK, Change.SETUP, Change.ESSAYS]


def test_typing_a_comment_is_one_undo_step(assignment, keys):
    for text in ("G", "Go", "Good."):
        assignment.feedback.set_comment(keys[0], text)
    assignment.feedback.add_to_bank(" Check spelling. ")
    assignment.feedback.add_to_bank("Check spelling.")
    assignment.feedback.insert_from_bank(keys[:1], *assignment.feedback.bank)
    assert assignment.feedback.comment(keys[0]) == "Good.\nCheck spelling."
    for _ in range(3):
        assignment.undo()
    assert (assignment.feedback.comment(keys[0]), assignment.undo_label) == ("", "Import")


def test_highlights_are_added_edited_and_removed(assignment, keys):
    assignment.feedback.highlight(keys[0], 5, 11, "Vague")
    assignment.feedback.highlight(keys[0], 0, 4)
    assignment.feedback.highlight(keys[0], 5, 11, "Which?")
    assert assignment.feedback.highlights(keys[0]) == [highlight(0, 4), highlight(5, 11, "Which?")]
    assignment.feedback.remove_highlight(keys[0], highlight(0, 4))
    assert len(assignment.feedback.highlights(keys[0])) == 1
    with pytest.raises(InputError):
        assignment.feedback.highlight(keys[0], 3, 500)


def test_reopening_returns_to_the_same_place_unless_it_is_gone(tmp_path):
    with Assignment.create(tmp_path / "v1.2") as assignment:
        assignment.essays.add(batch(essays(3)))
        place = Place("grade", list(assignment.essays.all())[1])
        assignment.file.save_place(place)
    with Assignment.open(tmp_path / "v1.2.aesdesk") as assignment:
        assert assignment.place == place
        assignment.essays.delete([place.essay])
        assert assignment.place == Place("grade")


def test_search_reads_text_names_and_comments_but_not_hidden_names(assignment, keys):
    assignment.essays.add(batch([Essay("x", "Zoë", "It’s 100% <b>TRUE</b>")]))
    added = list(assignment.essays.all())[-1]
    assignment.feedback.set_comment(keys[1], "Off the point")
    assert (
        assignment.find("true it's %")
        == assignment.find("ZOË")
        == assignment.find("essay 9", hide_names=True)
        == [added]
    )
    assert assignment.find("zoë", hide_names=True) == []
    assert assignment.find("point") == [keys[1]]


def test_filters(assignment, keys):
    assignment.grading.grade(keys[0], 3)
    assignment.grading.skip(keys[1])
    assignment.feedback.highlight(keys[2], 0, 2)
    assignment.scores.keep(
        snapshot(assignment, dict.fromkeys(keys[:4], 2), {keys[3]: (Flag(FlagKind.REPEATED, "Twice."),)})
    )
    assignment.scores.accept(keys[1])
    assert {show: assignment.find(show=show) for show in Show} == {
        Show.ALL: keys,
        Show.UNGRADED: keys[1:],
        Show.GRADED: keys[:1],
        Show.SKIPPED: keys[1:2],
        Show.MACHINE_SCORED: keys[1:4],
        Show.FLAGGED: keys[3:4],
        Show.UNREVIEWED: keys[2:4],
        Show.COMMENTED: keys[2:3],
    }
