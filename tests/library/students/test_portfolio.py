import csv

import pytest

from aes_desk.library.growth.outputs import growth_csv, save_pages
from aes_desk.library.growth.trend import trends
from aes_desk.library.growth.year import Growth, growth_of
from aes_desk.library.students.portfolio import handed_in, portfolio
from aes_desk.reports.typesetting import PaperSize
from aes_desk.values.essays import Essay
from aes_desk.values.marks import Mark, MarkKind, MarkStatus, Remark
from aes_desk.values.results import Flag, FlagKind, Measure
from aes_desk.values.scales import Scale
from aes_desk.values.score_sheet import Counting, Penalty
from tests.assignment.helpers import batch, set_scale, snapshot
from tests.assignment.scoring.test_redrafts import improve
from tests.languages.classes import GERMAN
from tests.library.school import EVERYONE
from tests.reports.pdfs import pages
from tests.reports.sheets.test_sheets import contents
from tests.scoring.classes import CLASS

ANA = "Ana Quillfeather"


@pytest.fixture
def marked(school):
    """Ana's first is graded by the teacher, her second accepted and her third unread; she has no fourth."""
    school.enrol()
    for number, title in enumerate(("One", "Two", "Three")):
        school.set(title, graded=0)
        with school.open(title) as assignment:
            key, _, _, mei, *_ = assignment.essays.all()
            assignment.grading.grade(mei, 1)
            flags = {key: (Flag(FlagKind.CONCERN, "A private matter."),)}
            assignment.scores.keep(snapshot(assignment, {key: 2 + number}, flags))
            slips = [Mark(MarkKind.LANGUAGE, "spelling", start, start + 2) for start in (0, 9)[: 1 + number]]
            assignment.marks.decide({key: slips}, MarkStatus.ACCEPTED if number < 2 else MarkStatus.REJECTED)
            assignment.marks.decide({key: [Mark(MarkKind.LANGUAGE, "run-on", 20, 30)]}, MarkStatus.REJECTED)
            if number == 0:
                assignment.grading.grade(key, 5)
                assignment.feedback.set_comment(key, "A *bold* #start. It is copied from Omar Haddad.")
            elif number == 1:
                assignment.scores.accept(key)
            remarks = [Remark("position", True, "Clear.", ()), Remark("add-evidence", False, "More.", ())]
            assignment.remarks.approve({key: remarks[: 1 + (number == 0)]}, {})
    school.set("Four", EVERYONE[1:])
    return school


def test_only_what_was_approved_in_two_essays_recurs(marked):
    found = portfolio(marked.year, marked.student(ANA))
    assert list(map(str, found.needs)) == ["Spelling: in 2 essays, 3 times, last in Two"]
    assert list(map(str, found.strengths)) == ["States a position: in 3 essays, last in Three"]


def test_a_printed_page_holds_only_what_a_parent_should_read(marked, tmp_path):
    year, target = marked.year, tmp_path / "pages.pdf"
    series = {student.id: {at: Measure(at / 10, 0.5) for at in range(3)} for student in year.students}
    students = [marked.student(ANA), marked.student("Mei Tanaka")]
    notes = save_pages(year, Growth(series, trends(series)), students, PaperSize.A4, target)
    ana, back, mei = pages(target.read_bytes())
    assert not back
    assert "1 One 5 of 6 2 Two 3 of 6* 3 Three Not graded yet 4 Four Not handed in" in ana
    assert (
        "A *bold* #start. It is copied from a classmate." in ana
        and "at least 3 essays" in ana
        and "No clear change" in mei
        and "Spelling: in 2 essays" in ana
    )
    assert not any(word in ana for word in ("private", "concern", "Mei", "4 of 6")) and ANA not in mei
    assert notes == [
        "Scores that you have not accepted or exported print as “Not graded yet”: 1 essay.",
        f"{ANA}: your words name another student, who is printed as “a classmate”.",
    ]


def test_the_parents_page_and_the_sheet_show_both_drafts_and_a_zero_as_no_level(school, tmp_path):
    school.enrol()
    for title in ("One", "Two", "Three"):
        school.set(title, EVERYONE[title == "Three" :], graded=0)
    with school.open("One") as assignment:
        assignment.grading.grade(first := min(assignment.essays.all()), 5)
        [key] = improve(assignment, [first])
        assignment.grading.grade(key, 3)
        assignment.revisions.count(Counting.HIGHEST)
        lines = [(each.score, each.meaning) for each in contents(assignment, key).scores]
        assert lines == [("3", ""), ("5", "This is the grade that counts.")]
    with school.open("Two") as assignment:
        set_scale(assignment, Scale.parse("F,C,A"))
        assignment.grading.penalise(key := min(assignment.essays.all()), Penalty.ZERO)
        assert [each.score for each in contents(assignment, key).scores] == ["0"]
    with school.open("Three") as assignment:
        assignment.sections.penalise([school.student(ANA)], Penalty.MISSING)
    year, ana = school.year, school.student(ANA)
    growth = Growth(series := {each.id: {} for each in year.students}, trends(series))
    save_pages(year, growth, [ana], PaperSize.A4, tmp_path / "pages.pdf")
    expected = "1 One · Draft 1, counts 5 of 6 1 One · Draft 2 3 of 6 2 Two 0 3 Three Missing"
    assert expected in " ".join(pages(tmp_path / "pages.pdf")[0].split())
    rows = csv.DictReader(growth_csv(year, growth, [ana]).splitlines())
    assert [(row["score"], row["drafts"]) for row in rows] == [("5", "5 → 3"), ("0", ""), ("", "")]
    assert handed_in(year, ana) == (2, 3)


def test_a_student_is_followed_in_the_language_that_they_wrote_in_most(school):
    school.enrol()
    for title, texts in {"Eins": GERMAN, "Two": CLASS.texts, "Drei": GERMAN[6:], "Vier": GERMAN[12:]}.items():
        school.set(title, writers=())
        with school.open(title) as assignment:
            assignment.essays.add(batch([Essay(id, name, texts[at]) for at, (name, id) in enumerate(EVERYONE)]))
    growth = growth_of(school.year)
    assert {tuple(series) for series in growth.series.values()} == {(0, 2, 3)}
    assert growth.sentence(school.student(ANA).id).startswith("No clear change")
