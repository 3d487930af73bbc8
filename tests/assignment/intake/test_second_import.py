from dataclasses import replace

import pytest

from aes_desk.assignment.intake.comparing import Decision, Verdict
from aes_desk.values.essays import DraftGrade, Essay
from aes_desk.values.identity import Identity
from aes_desk.values.marks import highlight
from tests.assignment.helpers import batch, essays, snapshot

FLOODS = "The river floods the low town every spring and nobody moves"
UNIFORMS = "Uniforms save time in the morning"


def decided(assignment, rows, verdict, **options):
    brought = batch(rows, **options)
    clashes = assignment.essays.clashes(brought)
    assert clashes
    return assignment.essays.add(brought, {at: Decision(verdict, clash.keys[0]) for at, clash in clashes.items()})


def key_of(assignment, essay_id):
    return next(key for key, essay in assignment.essays.all().items() if essay.id == essay_id)


def rewritten(text, count=1):
    return [replace(essay, text=f"{text} {essay.id}") for essay in essays(count)]


def test_no_text_is_replaced_without_the_teachers_word(assignment):
    before = assignment.state
    assert len(assignment.essays.clashes(batch(rewritten("New", 8)))) == 8
    outcome = assignment.essays.add(batch(rewritten("New", 8), {"s0": 2}))
    assert assignment.state is before
    assert "the one that was here stays" in outcome.notes[0]


def test_a_revision_keeps_each_earlier_draft_with_what_the_teacher_gave_it(assignment, keys):
    first = assignment.essays[keys[0]].text
    assignment.grading.grade(keys[0], 3)
    assignment.feedback.set_comment(keys[0], "Add evidence.")
    assignment.feedback.highlight(keys[0], 0, 4, "Vague")
    assert decided(assignment, rewritten("Second"), Verdict.REVISE, grades={"s0": 3}).updated == 1
    assert assignment.grading.grades(key_of(assignment, "s0")) == (None,)
    assignment.scores.keep(snapshot(assignment, {key_of(assignment, "s0"): 4}))
    decided(assignment, rewritten("Third"), Verdict.REVISE)
    key = key_of(assignment, "s0")
    one, two = assignment.revisions.drafts(key)
    assert (one.text, two.text, assignment.essays[key].text) == (first, "Second s0", "Third s0")
    assert (one.grades, two.grades) == (
        (DraftGrade("Overall", "3", "teacher"),),
        (DraftGrade("Overall", "4", "model"),),
    )
    assert (one.comment, one.marks) == ("Add evidence.", (highlight(0, 4, "Vague"),))
    assert not assignment.essays.clashes(batch(essays(8)))


def test_replacing_drops_the_old_text_and_its_grade_and_can_be_undone(assignment, keys):
    assignment.grading.grade(keys[0], 3)
    before = assignment.state
    decided(assignment, rewritten("New"), Verdict.REPLACE)
    key = key_of(assignment, "s0")
    assert (assignment.essays[key].text, assignment.grading.grades(key)) == ("New s0", (None,))
    assert (assignment.revisions.drafts(key), len(assignment.essays.all())) == ([], 8)
    assignment.undo()
    assert (assignment.state.essays, assignment.state.grades) == (before.essays, before.grades)


def test_a_declined_text_is_asked_about_again_only_by_itself(assignment):
    download = rewritten("New") + essays(7, start=1)
    decided(assignment, download, Verdict.KEEP)
    assert not assignment.essays.clashes(batch(download))
    assert assignment.essays.clashes(batch(download[:1]))


def test_a_blank_is_filled_unless_it_was_graded_and_never_empties_an_essay(empty):
    empty.essays.add(batch([Essay("a", "", ""), Essay("b", "", ""), Essay("c", "", FLOODS)], {"b": 1}))
    later = batch([Essay("a", "", UNIFORMS), Essay("b", "", UNIFORMS), Essay("c", "", "")])
    assert list(empty.essays.clashes(later)) == [1]
    empty.essays.add(later)
    assert {essay.id: essay.text for essay in empty.essays.all().values()} == {"a": UNIFORMS, "b": "", "c": FLOODS}


def test_late_essays_ask_nothing_and_disturb_nothing(empty):
    empty.essays.add(batch([Essay("101", "Dan Costa", FLOODS), Essay("201", "Li Nan", UNIFORMS)], {"201": 5}))
    empty.scores.keep(snapshot(empty, {key_of(empty, "101"): 4}))
    before = empty.state
    rows = [Essay("101", "Dan Costa", FLOODS.replace(" ", "\n")), Essay("102", "Daniela Costa", FLOODS)]
    late = batch([*rows, Essay("202", "An Lin", "Late")], {"101": 4})
    assert not empty.essays.clashes(late)
    assert empty.essays.add(late).added == 2
    assert (empty.state.grades, empty.state.snapshot) == (before.grades, before.snapshot)
    assert before.essays.items() <= empty.state.essays.items()


@pytest.mark.parametrize(
    "late",
    [
        Essay("101", "Daniela Costa", UNIFORMS),
        Essay("555", "Dan Costa", UNIFORMS),
        Essay("essay-1", "Dan Costa", UNIFORMS),
    ],
)
def test_a_doubtful_writer_is_asked_about_and_otherwise_added(empty, late):
    empty.essays.add(batch([Essay("101", "Dan Costa", FLOODS)]))
    assert empty.essays.clashes(batch([late]))[0].doubt
    empty.essays.add(batch([late]))
    assert [essay.text for essay in empty.essays.all().values()] == [FLOODS, UNIFORMS]
    assert empty.essays.add(batch([late])).unchanged == 1


def test_the_answer_that_two_names_are_one_student_is_remembered(empty):
    empty.essays.add(batch([Essay("a", "Robert Hale", FLOODS)], own_ids=False))
    decided(empty, [Essay("b", "Bob Hale", f"{FLOODS} away")], Verdict.REVISE, own_ids=False)
    [clash] = empty.essays.clashes(batch([Essay("c", "Bob Hale", f"{FLOODS} at all")], own_ids=False)).values()
    assert not clash.doubt


def test_a_second_import_with_a_grade_sheet_gives_the_full_name(empty):
    empty.essays.add(batch([Essay("202", "vegarosa", FLOODS)]))
    empty.essays.add(batch([Essay("202", "Vega, Rosa", FLOODS, other_ids=("rvega",))]))
    assert empty.students.identity(key_of(empty, "202")) == Identity("Vega, Rosa", ("202", "rvega"), place="202")


def team(text, *names):
    return [Essay(name.lower(), name, text, group="Team A") for name in names]


def test_a_groups_essay_is_held_once_and_a_late_member_joins_it(empty):
    assert empty.essays.add(batch([*team(FLOODS, "Rosa", "Omar"), Essay("copy", "Li", FLOODS)])).added == 2
    empty.grading.grade(key_of(empty, "rosa"), 5)
    empty.essays.add(batch(team(FLOODS, "Omar", "Rosa", "Theo")))
    sheet = empty.scores.sheet().by_student()
    assert [(row.name, sheet.total(row)) for row in sheet.rows] == [("Rosa", 5), ("Omar", 5), ("Theo", 5), ("Li", None)]


def test_a_groups_essay_is_called_and_found_by_all_its_members(empty):
    empty.essays.add(batch([*team(FLOODS, "Rosa", "Omar", "Theo"), Essay("li", "Li", UNIFORMS)]))
    key, label = key_of(empty, "rosa"), empty.essays.label
    assert (label(key), label(key, in_full=True), label(key, True, True)) == (
        "Rosa +2",
        "Rosa + Omar + Theo",
        "Essay 1",
    )
    assert (empty.find("theo"), empty.find("theo", hide_names=True)) == ([key], [])


def test_a_groups_revision_is_one_question(empty):
    empty.essays.add(batch(team(FLOODS, "Rosa", "Omar")))
    assert len(empty.essays.clashes(batch(team(UNIFORMS, "Omar", "Rosa")))) == 1
    decided(empty, team(UNIFORMS, "Omar", "Rosa"), Verdict.REVISE)
    assert [row.name for row in empty.scores.sheet().by_student().rows] == ["Rosa", "Omar"]
    assert [essay.text for essay in empty.essays.all().values()] == [UNIFORMS]


def test_members_with_different_grades_keep_them(empty):
    empty.essays.add(batch(team(FLOODS, "Rosa", "Omar"), {"rosa": 5, "omar": 3}))
    assert [empty.grading.grades(key) for key in empty.essays.all()] == [(5,), (3,)]
