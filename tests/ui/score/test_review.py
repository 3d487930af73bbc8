from dataclasses import replace

from aes_desk.assignment.people.sections import with_roster
from aes_desk.values.identity import Enrolment, Identity
from aes_desk.values.marks import MarkKind
from tests.analysis.aside.test_rules import HEADINGS, LISTS
from tests.assignment.helpers import batch, concern, sample_batch
from tests.ui.teacher import cells


def test_references_are_greyed_and_one_key_counts_them(teacher):
    plain = sample_batch("class", 12)
    cited = [
        replace(essay, text=f"{HEADINGS['mla']}\n\n{essay.text}\n\n{LISTS['mla']}") for essay in plain.essays[20:22]
    ]
    teacher.open_class(replace(plain, essays=(*plain.essays[:20], *cited)), source=False)
    teacher.score()
    key, scores = list(teacher.assignment.essays.all())[20], teacher.assignment.scores
    before = scores.machine(key)
    teacher.go("Grade")
    teacher.step.show_essay(key)
    teacher.wait_for_marks()
    mark_review = teacher.step.pane.essay.mark_review
    aside = [mark for mark in mark_review.marks if mark.kind is MarkKind.SET_ASIDE]
    assert [mark.label for mark in aside] == ["heading", "references"]
    assert teacher.project.opening(key).startswith(plain.essays[20].text[:40])
    mark_review.choose(aside[1])
    teacher.press("X")
    assert "passages that count" in scores.out_of_date
    teacher.go("Score")
    teacher.click("Rescore")
    teacher.settle()
    teacher.click("Use the new scores")
    assert scores.machine(key) != before
    teacher.press("Ctrl+Z", "Ctrl+Z")
    assert (scores.machine(key), scores.out_of_date) == (before, "")


def test_a_late_essay_a_penalty_and_a_concern(scored):
    assignment, scores = scored.assignment, scored.assignment.scores
    first, before = next(iter(assignment.essays.all())), dict(scores.snapshot.scores)
    essay = sample_batch("class", 0).essays[25]
    assignment.essays.add(batch([replace(essay, id="late", name="Late Comer", text=f"I am late. {essay.text}")]))
    scored.click("Score only the new")
    scored.settle()
    assert len(scores.snapshot.scores) == 31 and before.items() < scores.snapshot.scores.items()

    assignment.concerns.add([concern(assignment, first)])
    assert "misses some" in scored.sees()
    scored.click("Accept the rest")
    assert "Read each first" in scored.sees()
    scored.click("OK")
    scored.click("Read it now")
    scored.click("I have read it")
    scored.step.results.opened.emit(first)
    scored.menu("My grade is a penalty")
    scored.click("All scores")
    scored.click("Accept the rest")
    scored.click("Accept them")
    assert set(scores.review_queue()) == scores.snapshot.flags.keys() - assignment.grading.graded()
    assert cells(scored.step.results.table, 3)[0] == "You, penalty"


def test_a_drawn_essay_keeps_its_score_hidden_or_leaves_the_spot_check(scored):
    drawn = scored.assignment.spot_check.start()
    assert cells(scored.step.results.table, 1).count("–") == len(drawn)
    scored.step.results.opened.emit(drawn[0])
    assert scored.assignment.spot_check.pending() == drawn[1:]


def test_a_spot_check_draws_from_the_chosen_section(scored):
    assignment = scored.assignment
    students = [
        Enrolment(essay.id, Identity(essay.name, (essay.id,)), "B" if at < 27 else "A")
        for at, essay in enumerate(assignment.essays.all().values())
    ]
    assignment.start_from(with_roster(assignment.state, students))
    scored.project.choose_section("A")
    scored.click("Spot check")
    assert scored.step.spot_check.keys == list(assignment.essays.all())[27:]
    scored.type("333")
    assert "of 3 essays" in scored.sees()


def test_a_spot_check_never_draws_an_essay_that_was_opened_in_review(scored):
    rest = [key for key in scored.assignment.essays.all() if not scored.assignment.grading.is_graded(key)]
    scored.step.results.opened.emit(rest[0])
    for key in rest[1:-2]:
        scored.step.review.begin_browsing(rest, key)
    scored.press("Ctrl+Z")
    scored.project.redo()
    scored.relaunch()
    assert scored.assignment.spot_check.start() == rest[-2:]
