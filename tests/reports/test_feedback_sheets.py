from bs4 import BeautifulSoup

from aes_desk.reports.feedback_sheets import feedback_pages
from aes_desk.values.essays import Essay
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from tests.assignment.helpers import SIX, batch, snapshot

AWKWARD = "<b>$5 & $6</b> 🙂"


def page(assignment, key):
    [html] = feedback_pages(assignment, [key])
    return BeautifulSoup(html, "html.parser").body


def test_a_sheet_says_who_gave_the_score(assignment, keys):
    assignment.scores.keep(snapshot(assignment, dict.fromkeys(keys[:3], 3)))
    assignment.grading.grade(keys[0], 5)
    assignment.scores.accept(keys[1])
    assert [page(assignment, key).tr.get_text("|") for key in keys[:4]] == [
        "Overall|5| out of 6|Graded by your teacher",
        "Overall|3| out of 6|Scored by software, checked by your teacher",
        "Overall|3| out of 6|Scored by software, not checked by your teacher",
        "Overall|–|Not scored yet",
    ]


def test_a_rubric_shows_descriptions_and_the_total(assignment, keys):
    style = Criterion("Style", Scale.parse("Low,High"), 1, ("Flat", "Vivid"))
    assignment.rubric.edit([(None, Criterion("Ideas", SIX, 2)), (None, style)])
    assignment.grading.grade(keys[0], 4)
    assignment.grading.grade(keys[0], 1, criterion=1)
    _, second, total = (row.get_text("|") for row in page(assignment, keys[0]).find_all("tr"))
    assert second.startswith("Style|Vivid|High") and total.startswith("Total|9| out of 13")


def test_overlapping_highlights_leave_the_essay_whole(empty):
    empty.essays.add(batch([Essay("a", "", "One 🙂 two three.\n\nFour five.")]))
    [key] = empty.essays.all()
    empty.feedback.highlight(key, 4, 9, "First")
    empty.feedback.highlight(key, 6, 18, "Second")
    empty.feedback.highlight(key, 23, 27)
    body = page(empty, key)
    assert [p.get_text() for p in body.select(".essay")] == ["One 🙂 two1 three.2", "Four five."]
    assert "".join(span.get_text() for span in body.select(".marked")) == "🙂 two three.five"


def test_users_text_stays_text_and_runs_in_its_own_direction(empty):
    empty.essays.add(batch([Essay("a", AWKWARD, f"{AWKWARD}\n\n1. שלום עולם")]))
    [key] = empty.essays.all()
    empty.rubric.edit([(0, Criterion(AWKWARD, Scale(0, 1, 1, (AWKWARD, "x")), 1, (AWKWARD, "")))])
    empty.grading.grade(key, 0)
    empty.feedback.set_comment(key, AWKWARD)
    empty.feedback.highlight(key, 0, len(AWKWARD), AWKWARD)
    body = page(empty, key)
    assert body.get_text().count(AWKWARD) == 8
    assert [p["dir"] for p in body.select(".essay")] == ["ltr", "rtl"]


def test_there_is_a_sheet_for_each_student(assignment):
    names = [BeautifulSoup(html, "html.parser").p.get_text() for html in feedback_pages(assignment)]
    assert names == [f"Student {n:02}" for n in range(8)]
