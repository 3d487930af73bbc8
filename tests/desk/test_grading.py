import pytest

from aes_desk.desk.desk import Desk
from aes_desk.desk.search import Show
from aes_desk.desk.session import Change
from aes_desk.errors import InputError
from aes_desk.essays import Essay
from aes_desk.project.state import Highlight, Place
from aes_desk.results import Flag, FlagKind
from aes_desk.rubric import Criterion
from tests.desk.helpers import SIX, batch, essays, snapshot


def test_undo_and_redo_return_to_the_essay_and_are_in_its_history(desk, keys):
    desk.grading.grade(keys[2], 3)
    desk.grading.grade(keys[2], 5)
    assert (desk.undo_label, desk.undo(), desk.grading.grades(keys[2])) == ("Grade", keys[2], (3,))
    assert (desk.redo(), desk.grading.grades(keys[2]), desk.redo_label) == (keys[2], (5,), None)
    desk.grading.clear(keys[2])
    events = [(event.grade, event.origin) for event in desk.grading.history(keys[2])]
    assert events == [("3", "graded"), ("5", "graded"), ("3", "undo"), ("5", "redo"), ("", "cleared")]


def test_a_new_action_ends_redo_and_a_regrade_keeps_its_turn(desk, keys):
    for key in (keys[4], keys[1], keys[6]):
        desk.grading.grade(key, 2)
    desk.undo()
    desk.grading.grade(keys[4], 6)
    assert desk.redo() is None
    assert [essay for essay, _ in desk.state.grades] == [keys[4], keys[1]]


@pytest.mark.parametrize("value", [0, 7, 3.5, float("nan")])
def test_a_grade_off_the_scale_is_refused(desk, keys, value):
    with pytest.raises(InputError, match="not on the scale 1-6"):
        desk.grading.grade(keys[0], value)
    assert desk.grading.count() == 0


def test_skipped_essays_come_last_in_the_order_they_were_skipped(desk):
    order = desk.grading.order()
    desk.grading.skip(order[1])
    desk.grading.skip(order[0])
    seen = []
    while (key := desk.grading.next_essay()) is not None:
        seen.append(key)
        desk.grading.grade(key, 3)
    assert seen == [*order[2:], order[1], order[0]]
    assert not desk.grading.is_skipped(order[0])


def test_an_essay_is_graded_once_it_has_every_criterion(desk):
    desk.rubric.edit([(None, Criterion("Ideas", SIX)), (None, Criterion("Style", SIX))])
    key = desk.grading.next_essay()
    desk.grading.grade(key, 4, criterion=0)
    assert (desk.grading.next_essay(), desk.grading.next_criterion(key)) == (key, 1)
    assert desk.grading.next_essay(after=key) == desk.grading.order()[1]
    assert (desk.grading.count(), desk.grading.count(0), desk.grading.count(1)) == (0, 1, 0)


def test_examples_show_one_essay_of_middle_length_for_each_level(desk, keys):
    for key, grade in zip(keys, [5, 2, 2, 2], strict=False):
        desk.grading.grade(key, grade)
    assert list(desk.grading.examples().items()) == [(2, keys[2]), (5, keys[0])]
    assert 5 not in desk.grading.examples(besides=keys[0])


def test_listeners_hear_what_changed(desk, keys):
    heard = []
    desk.subscribe(heard.append)
    desk.grading.grade(keys[0], 3)
    desk.grading.grade(keys[0], 3)
    desk.feedback.set_comment(keys[0], "Good")
    desk.undo()
    desk.change_setup(task="Write.")
    desk.essays.add(batch(essays(9)))
    assert heard == [Change.GRADES, Change.FEEDBACK, Change.FEEDBACK, Change.SETUP, Change.ESSAYS]


def test_typing_a_comment_is_one_undo_step(desk, keys):
    for text in ("G", "Go", "Good."):
        desk.feedback.set_comment(keys[0], text)
    desk.feedback.add_to_bank(" Check spelling. ")
    desk.feedback.add_to_bank("Check spelling.")
    desk.feedback.insert_from_bank(keys[0], *desk.feedback.bank)
    assert desk.feedback.comment(keys[0]) == "Good.\nCheck spelling."
    for _ in range(3):
        desk.undo()
    assert (desk.feedback.comment(keys[0]), desk.undo_label) == ("", "Import")


def test_highlights_are_added_edited_and_removed(desk, keys):
    desk.feedback.highlight(keys[0], 5, 11, "Vague")
    desk.feedback.highlight(keys[0], 0, 4)
    desk.feedback.highlight(keys[0], 5, 11, "Which?")
    assert desk.feedback.highlights(keys[0]) == [Highlight(0, 4), Highlight(5, 11, "Which?")]
    desk.feedback.remove_highlight(keys[0], Highlight(0, 4))
    assert len(desk.feedback.highlights(keys[0])) == 1
    with pytest.raises(InputError):
        desk.feedback.highlight(keys[0], 3, 500)


def test_reopening_returns_to_the_same_place_unless_it_is_gone(tmp_path):
    with Desk.create(tmp_path / "v1.2") as desk:
        desk.essays.add(batch(essays(3)))
        place = Place("grade", list(desk.essays.all())[1])
        desk.set_place(place)
    with Desk.open(tmp_path / "v1.2.aesdesk") as desk:
        assert desk.place == place
        desk.essays.delete([place.essay])
        assert desk.place == Place("grade")


def test_search_reads_text_names_and_comments_but_not_hidden_names(desk, keys):
    desk.essays.add(batch([Essay("x", "Zoë", "It’s 100% <b>TRUE</b>")]))
    added = list(desk.essays.all())[-1]
    desk.feedback.set_comment(keys[1], "Off the point")
    assert desk.find("true it's %") == desk.find("ZOË") == desk.find("essay 9", hide_names=True) == [added]
    assert desk.find("zoë", hide_names=True) == []
    assert desk.find("point") == [keys[1]]


def test_filters(desk, keys):
    desk.grading.grade(keys[0], 3)
    desk.grading.skip(keys[1])
    desk.feedback.highlight(keys[2], 0, 2)
    desk.scores.keep(snapshot(desk, dict.fromkeys(keys[:4], 2), {keys[3]: (Flag(FlagKind.REPEATED, "Twice."),)}))
    desk.scores.accept(keys[1])
    assert {show: desk.find(show=show) for show in Show} == {
        Show.ALL: keys,
        Show.UNGRADED: keys[1:],
        Show.GRADED: keys[:1],
        Show.SKIPPED: keys[1:2],
        Show.MACHINE_SCORED: keys[1:4],
        Show.FLAGGED: keys[3:4],
        Show.UNREVIEWED: keys[2:4],
        Show.COMMENTED: keys[2:3],
    }
