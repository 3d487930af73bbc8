from dataclasses import replace

import pytest

from aes_desk.assignment.intake.comparing import Decision, Verdict
from aes_desk.assignment.intake.importing import project_essays
from aes_desk.assignment.paper import LEFT_OUT, PilePage, fitting
from aes_desk.assignment.people.sections import with_roster
from aes_desk.assignment.scoring.analysis import Analysis, ScoringInput
from aes_desk.library.stage import standing
from aes_desk.models.cache import NO_CACHE
from aes_desk.storage.pictures import read_picture
from aes_desk.support.errors import InputError
from aes_desk.support.messages import silent
from aes_desk.values.essays import Essay
from aes_desk.values.identity import Enrolment, Identity
from aes_desk.values.pages import Page, Picture
from aes_desk.values.results import FlagKind
from tests.assignment.helpers import batch, essays, sample_batch

ROSTER = (
    Enrolment("a", Identity("Ana Ruiz", ("501",)), "Period 1"),
    Enrolment("b", Identity("Zoë Park"), "Period 1"),
    Enrolment("c", Identity("Zoë Park"), "Period 2"),
    Enrolment("d", Identity("Dev Shah", ("504",)), "Period 2"),
)


def pages(letters):
    return tuple(Page(Picture.of(letter.encode())) for letter in letters)


def scan(name, letters, id=""):
    return Essay(id or name, name, "", pages=pages(letters))


def held(assignment):
    """Each essay's pages as letters, by the student's id on the roster or else by its name."""
    owners = {key: student for student, key in assignment.sections.attendance.essays.items()}
    return {
        owners.get(key, essay.name): b"".join(read_picture(page.picture) for page in essay.pages).decode()
        for key, essay in assignment.essays.all().items()
    }


def dealt(assignment, pile, owners):
    """`owners` has a letter for each page: a student, - to leave it out, or ? for nobody yet."""
    people = {each.student: each for each in assignment.paper.recipients()} | {"-": LEFT_OUT, "?": None}
    return [replace(page, owner=people[letter]) for page, letter in zip(pile, owners, strict=True)]


def fresh(letters):
    return list(map(PilePage, pages(letters)))


@pytest.fixture
def listed(empty):
    empty.start_from(with_roster(empty.state, ROSTER))
    return empty


def test_a_pile_goes_to_the_students_named_even_namesakes_and_is_one_undo_step(listed):
    said = listed.paper.give(dealt(listed, fresh("pqrstu"), "ac-ab?"))
    assert held(listed) == {"a": "ps", "c": "q", "b": "t", "Unsorted pages": "u"}
    assert said == "Gave 4 pages to 3 students. Left out: 1 page. Not given out: 1 page."
    assert [each.student.id for each in listed.sections.not_handed_in()] == ["d"]
    listed.paper.give(dealt(listed, listed.paper.pile_of(listed.paper.unclaimed()), "d"))
    assert held(listed) == {"a": "ps", "c": "q", "b": "t", "d": "u"} and not listed.paper.unclaimed()
    listed.undo()
    listed.undo()
    assert not listed.essays.all()


def test_a_pile_that_was_given_out_adds_nothing_the_second_time(listed):
    whole = batch([scan("Macbeth", "pqr")], own_ids=False)
    listed.essays.add(whole)
    listed.paper.give(dealt(listed, listed.paper.pile_of(listed.paper.unclaimed()), "aad"))
    listed.essays.add(whole)
    again = dealt(listed, fresh("pqr"), "aad")
    assert not listed.paper.clashes(again)
    listed.paper.give(again)
    assert held(listed) == {"a": "pq", "d": "r"}


def test_finishing_later_adds_to_the_pages_that_a_student_has(listed):
    listed.paper.give(dealt(listed, fresh("pqr"), "a??"))
    pile = dealt(listed, listed.paper.pile_of(listed.paper.unclaimed()), "ad")
    assert not listed.paper.clashes(pile)
    listed.paper.give(pile)
    assert held(listed) == {"a": "pq", "d": "r"}


def test_moving_a_page_keeps_both_grades_and_no_grade_is_lost_with_a_last_page(listed):
    listed.paper.give(dealt(listed, fresh("pqr"), "aad"))
    keys = list(listed.essays.all())
    for key in keys:
        listed.grading.grade(key, 4)
    listed.paper.give(dealt(listed, listed.paper.pile_of(keys), "?d?"))
    assert held(listed) == {"a": "p", "d": "qr"} and listed.grading.graded() == set(keys)
    with pytest.raises(InputError, match="no page left"):
        listed.paper.give(dealt(listed, listed.paper.pile_of(keys), "d??"))


def test_a_graded_photograph_takes_its_grade_to_its_writer(listed):
    listed.essays.add(batch([scan("IMG 1", "p"), scan("IMG 2", "q")], {"IMG 1": 5}, own_ids=False))
    listed.paper.give(dealt(listed, listed.paper.pile_of(listed.essays.all()), "cb"))
    assert held(listed) == {"c": "p", "b": "q"}
    assert listed.grading.grades(listed.sections.attendance.essays["c"]) == (5,)


def test_pages_for_a_student_with_other_work_are_asked_about_and_never_dropped(listed):
    listed.essays.add(batch([Essay("501", "Ana Ruiz", "Walls keep rivers out."), Essay("504", "Dev Shah", "")]))
    pile = dealt(listed, fresh("pq"), "ad")
    [key] = listed.paper.clashes(pile)
    listed.paper.give(pile)
    assert held(listed) == {"a": "", "d": "q", "Unsorted pages": "p"}
    listed.paper.give(
        dealt(listed, listed.paper.pile_of(listed.paper.unclaimed()), "a"), {key: Decision(Verdict.REVISE, key)}
    )
    assert held(listed) == {"a": "p", "d": "q"}
    assert [draft.text for draft in listed.state.drafts.values()] == ["Walls keep rivers out."]


def test_students_are_found_by_the_starts_of_words_without_accents(listed):
    def found(typed):
        return [each.student or each.identity.name for each in fitting(listed.paper.recipients(), typed)]

    assert found("zo 2") == ["c", "zo 2"] and found("zoe park") == ["b", "c"] and found("Eli Moss") == ["Eli Moss"]


def test_two_students_on_paper_are_neither_blank_nor_alike_and_wait_for_the_teacher(assignment):
    paper = [scan("Ana Ruiz", "p", "501"), replace(scan("Dev Shah", "p", "504"), notice="Typed with it: “Here.”")]
    assert assignment.essays.add(batch(paper, {each.id: 3 for each in essays(8)})).added == 2
    keys = assignment.paper.waiting()
    assert len(keys) == 2 and not assignment.essays.not_essays() and set(assignment.grading.order()[-2:]) == set(keys)
    assert [flag.kind for flag in assignment.scores.row(keys[0]).flags] == [FlagKind.ON_PAPER]
    assignment.grading.grade(keys[0], 2)
    assignment.grading.clear(min(assignment.essays.all()))
    assert assignment.grading.next_essay(after=keys[0]) == keys[1] != assignment.grading.next_essay()
    assert assignment.paper.waiting() == keys[1:] and not assignment.scores.row(keys[0]).flags
    assert "without a score" in standing(assignment.state).waiting


def test_paper_moves_no_score_and_no_figure_and_is_no_source(empty):
    def run():
        analysis = Analysis(empty.state, ScoringInput.of(empty.state).analyse(NO_CACHE, silent))
        return analysis.score(silent), analysis.assess(analysis.grade_set(0), silent)

    whole = sample_batch("class", 8)
    empty.essays.add(replace(whole, essays=whole.essays[:12]))
    before, figures = run()
    empty.scores.keep(before)
    empty.essays.add(batch([scan(f"Writer {letter}", letter) for letter in "pqr"], {"Writer p": 1, "Writer q": 6}))
    [waiting] = empty.paper.waiting()
    empty.paper.turn(waiting, 0)
    assert not empty.scores.out_of_date and waiting in empty.scores.review_queue()
    after, same = run()
    assert (after.scores, after.flags, same) == (before.scores, before.flags, figures)
    empty.sources.add(project_essays(empty.path))
    [source] = empty.sources.all().values()
    assert (len(source.essays), len(source.grades)) == (12, 8)
