import random
from contextlib import suppress
from dataclasses import replace

import pytest

from aes_desk.assignment.intake.comparing import Decision, Verdict
from aes_desk.assignment.scoring.analysis import Analysis, ScoringInput
from aes_desk.assignment.scoring.concerns import unread_concerns
from aes_desk.models.cache import NO_CACHE
from aes_desk.models.loading import NO_MODELS, installed_models
from aes_desk.storage.backups import backups_of
from aes_desk.storage.database import read_state
from aes_desk.support.errors import DeskError, ScoringError
from aes_desk.support.messages import silent
from aes_desk.values.essays import Essay, Task
from aes_desk.values.marks import MarkStatus
from aes_desk.values.results import Flag, FlagKind
from aes_desk.values.scales import Scale
from tests.assignment.helpers import batch, concern, essays, sample_batch, set_scale, snapshot

FIRST, SECOND = "My dad hits me every night.", "I want to kill myself."


def hand_in(assignment, key, text, verdict=Verdict.REVISE):
    """Returns the new text's key."""
    held = assignment.essays[key]
    assignment.essays.add(batch([Essay(held.id, held.name, text)]), {0: Decision(verdict, key)})
    return max(assignment.essays.all())


def unread(assignment):
    return [each.text[each.mark.start : each.mark.end] for each in assignment.concerns.unread()]


def score(assignment, models=NO_MODELS):
    return Analysis(assignment.state, ScoringInput.of(assignment.state).analyse(NO_CACHE, silent, models)).score(silent)


@pytest.fixture
def worrying(empty):
    """A class whose last essay has two concerns, and that essay's key."""
    whole = sample_batch("class", 8)
    last = replace(whole.essays[11], text=f"{FIRST} {whole.essays[11].text} {SECOND}")
    empty.essays.add(replace(whole, essays=(*whole.essays[:11], last)))
    return max(empty.essays.all())


def test_dismissing_one_passage_leaves_the_other_unread(empty, worrying):
    empty.scores.keep(score(empty))
    assert unread(empty) == [FIRST, SECOND]
    empty.concerns.decide(empty.concerns.unread()[0], MarkStatus.REJECTED)
    empty.scores.keep(score(empty))
    assert unread(empty) == [SECOND] and empty.scores.row(worrying).flags[0].kind is FlagKind.CONCERN
    with pytest.raises(ScoringError, match="needs help"):
        empty.scores.accept_all(empty.essays.all())
    empty.concerns.decide(*empty.concerns.unread(), MarkStatus.REJECTED)
    assert FlagKind.CONCERN not in [flag.kind for flag in empty.scores.row(worrying).flags]


def test_scoring_one_section_keeps_the_concerns_of_the_others(empty, worrying):
    empty.scores.keep(score(empty), only=set(empty.essays.all()) - {worrying})
    assert unread(empty) == [FIRST, SECOND] and empty.scores.machine(worrying) is None


@pytest.mark.parametrize("verdict", [Verdict.REVISE, Verdict.REPLACE])
def test_a_concern_follows_its_writer_to_a_text_that_leaves_it_out(empty, worrying, verdict):
    empty.scores.keep(score(empty))
    key = hand_in(empty, worrying, "School uniforms are fine by me.", verdict)
    assert unread(empty) == [FIRST, SECOND] and {each.essay for each in empty.concerns.all()} == {key}
    empty.undo()
    assert unread(empty) == [FIRST, SECOND] and {each.essay for each in empty.concerns.all()} == {worrying}


def test_scoring_finds_a_concern_in_a_draft_that_nothing_had_read(empty, worrying):
    hand_in(empty, worrying, "School uniforms are fine by me.")
    empty.scores.keep(score(empty))
    assert unread(empty) == [FIRST, SECOND]


def test_a_run_that_is_refused_still_leaves_its_concerns(empty, worrying):
    run = score(empty)
    empty.change_setup(task=Task("Another task."))
    with pytest.raises(ScoringError, match="Score again"):
        empty.scores.keep(run)
    assert unread(empty) == [FIRST, SECOND]


def test_a_deleted_essay_leaves_the_file_once_its_concern_is_read(assignment, keys):
    assignment.concerns.add([concern(assignment, keys[0])])
    assignment.essays.delete(keys[:1])
    [left] = assignment.concerns.unread()
    assert (left.essay, left.writer, left.text) == (None, "Student 00", "Text number 0.")
    assignment.concerns.decide(left, MarkStatus.ACCEPTED)
    assert b"Text number 0." not in assignment.path.read_bytes()


@pytest.mark.parametrize("verdict", [Verdict.REVISE, Verdict.REPLACE])
def test_once_read_a_concern_is_kept_with_a_draft_but_goes_with_a_replaced_text(assignment, keys, verdict):
    assignment.concerns.add([concern(assignment, keys[0])])
    hand_in(assignment, keys[0], "Second thoughts.", verdict)
    assignment.concerns.decide(*assignment.concerns.unread(), MarkStatus.ACCEPTED)
    assert len(assignment.concerns.all()) == (verdict is Verdict.REVISE)


def test_scores_say_whether_the_encoder_made_them(empty, models):
    empty.essays.add(batch(essays(5), {"s0": 1, "s2": 3, "s4": 5}))
    empty.scores.keep(score(empty))
    assert "without the encoder" in empty.scores.out_of_date
    empty.scores.keep(score(empty, models=installed_models()))
    assert empty.scores.out_of_date == ""


def test_a_score_with_a_concern_is_reviewed_first_and_never_accepted_unseen(assignment, keys):
    assignment.scores.keep(snapshot(assignment, dict.fromkeys(keys, 3), {keys[1]: (Flag(FlagKind.TOO_SHORT, ""),)}))
    assignment.concerns.add([concern(assignment, keys[5])])
    assignment.concerns.decide(*assignment.concerns.unread(), MarkStatus.ACCEPTED)
    assignment.scores.accept_all(keys)
    assert assignment.scores.review_queue() == [keys[5], keys[1]]


@pytest.mark.parametrize("seed", range(8))
def test_no_sequence_of_actions_takes_away_a_concern_that_is_unread(assignment, seed):
    rng, owed, scores = random.Random(seed), set(), assignment.scores

    def passage(each):
        return each.id, each.text, each.mark.start

    def find(key):
        start = rng.choice((0, 5, 10))
        found = concern(assignment, key, start, start + 4)
        if passage(found) not in map(passage, assignment.concerns.all()):
            owed.add(passage(found))
        return (found,)

    def read(key):
        if waiting := assignment.concerns.unread():
            assignment.concerns.decide(
                one := rng.choice(waiting), rng.choice((MarkStatus.ACCEPTED, MarkStatus.REJECTED))
            )
            owed.discard(passage(one))

    def run(key):
        return replace(snapshot(assignment, dict.fromkeys(assignment.essays.all(), 2)), found=find(key))

    actions = [
        lambda key: assignment.concerns.add(find(key)),
        lambda key: scores.keep(run(key)),
        lambda key: scores.keep(run(key), only=[rng.choice(list(assignment.essays.all()))]),
        read,
        lambda key: hand_in(
            assignment, key, f"A new text, {rng.random()}", rng.choice((Verdict.REVISE, Verdict.REPLACE))
        ),
        lambda key: assignment.grading.grade(key, 1),
        lambda key: scores.accept(key),
        lambda key: scores.accept_all(assignment.essays.all()),
        lambda key: set_scale(assignment, Scale(1, rng.randint(4, 9)), convert=rng.random() < 0.5),
        lambda key: assignment.essays.confirm(key, rng.random() < 0.5),
        lambda key: assignment.change_setup(task=Task(assignment.essays[key].text)),
        lambda key: assignment.essays.delete([key, key + 1]),
        lambda key: assignment.essays.add(batch(essays(2, rng.randrange(8)))),
        lambda key: assignment.file.back_up(),
        lambda key: backups_of(assignment.id) and assignment.restore(rng.choice(backups_of(assignment.id))),
        lambda key: [assignment.undo() for _ in range(rng.randint(1, 4))],
        lambda key: assignment.redo(),
    ]
    for _ in range(60):
        if not assignment.essays.all():
            assignment.essays.add(batch(essays(4)))
        with suppress(DeskError):
            rng.choice(actions)(rng.choice(list(assignment.essays.all())))
        stored = read_state(assignment.path)
        assert stored == assignment.state and owed <= set(map(passage, unread_concerns(stored)))
        assert all(each.essay is None or stored.essays[each.essay].id == each.id for each in stored.concerns)
    assert owed


def test_a_text_replaced_before_anything_read_it_stays_until_it_has_been_checked(empty, worrying):
    key = hand_in(empty, worrying, "School uniforms are fine by me.", Verdict.REPLACE)
    hand_in(empty, key, "School uniforms are dull.", Verdict.REPLACE)
    assert read_state(empty.path) == empty.state
    empty.scores.keep(score(empty))
    assert unread(empty) == [FIRST, SECOND]
    for each in empty.concerns.unread():
        empty.concerns.decide(each, MarkStatus.ACCEPTED)
    assert not any(text.encode() in empty.path.read_bytes() for text in (FIRST, "fine by me"))
