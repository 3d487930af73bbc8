from dataclasses import replace

import pytest

from aes_desk.assignment.people.sections import with_roster
from aes_desk.assignment.scoring import scores
from aes_desk.languages.english.language import ENGLISH
from aes_desk.models.loading import model_names
from aes_desk.values.identity import Enrolment, Identity
from tests.assignment.helpers import batch, essays, snapshot


@pytest.fixture
def halves(assignment, keys):
    """The essays of sections A and B."""
    students = [Enrolment(e.id, Identity(e.name, (e.id,)), "AB"[n // 4]) for n, e in enumerate(essays(8))]
    assignment.start_from(with_roster(assignment.state, students))
    return keys[:4], keys[4:]


def test_an_essay_that_the_teacher_graded_does_not_count_as_waiting_for_a_score(assignment, keys, halves):
    assignment.grading.grade(keys[7], 3)
    assignment.scores.keep(snapshot(assignment, dict.fromkeys(keys, 3)), only=halves[0])
    assignment.sections.choose("B")
    assert assignment.sections.out_of_date() == "The machine has not yet scored 3 essays."


def test_nor_does_a_late_essay_that_came_with_its_grade(assignment, keys):
    assignment.scores.keep(snapshot(assignment, dict.fromkeys(keys, 3)))
    assignment.essays.add(batch(essays(3, 8), {"s8": 4}))
    assert assignment.scores.out_of_date.endswith(": 2 to score.")


def test_each_section_has_its_own_spot_check(assignment, keys, halves):
    (first, second), check = halves, assignment.spot_check
    assignment.scores.keep(snapshot(assignment, dict.fromkeys(keys, 3)))
    assert (check.start(among=first), check.start(among=second)) == halves
    assignment.grading.grade(first[0], 3, blind=True)
    check.stop(first)
    assert (check.result(among=first).essays, check.result(among=second), check.pending()) == (1, None, second)


def test_scores_are_out_of_date_until_every_section_has_been_scored_with_the_encoder(
    assignment, keys, halves, monkeypatch
):
    def score(encoder, only):
        run = replace(snapshot(assignment, dict.fromkeys(keys, 3)), encoders=dict.fromkeys(keys, encoder))
        assignment.scores.keep(run, only)

    score("", None)
    assert assignment.scores.out_of_date == ""
    monkeypatch.setattr(scores, "installed_models", lambda: ENGLISH.models)
    for section, half in zip("AB", halves, strict=True):
        assignment.sections.choose(section)
        assert "without the encoder" in assignment.sections.out_of_date()
        score(model_names(ENGLISH.models), half)
        assert assignment.sections.out_of_date() == ""
    assert assignment.scores.out_of_date == ""
