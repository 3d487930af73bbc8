import csv
from dataclasses import replace

import pytest

from aes_desk.assignment.assignment import Assignment
from aes_desk.assignment.exporting import exported, scores_of, sheet_of
from aes_desk.assignment.intake.importing import project_essays
from aes_desk.assignment.people.sections import with_roster
from aes_desk.assignment.scoring.analysis import Analysis, ScoringInput
from aes_desk.exchange.exporting.fill_plan import CellOutcome
from aes_desk.exchange.exporting.gradebook import plan_fill
from aes_desk.exchange.exporting.gradebook_file import Gradebook
from aes_desk.exchange.exporting.scores import write_scores
from aes_desk.exchange.importing.loading import load, load_grade_sheet
from aes_desk.exchange.importing.preview import preview
from aes_desk.exchange.tables.choices import Choices
from aes_desk.library.stage import standing
from aes_desk.models.cache import NO_CACHE
from aes_desk.support.errors import InputError
from aes_desk.support.messages import silent
from aes_desk.values.essays import Essay
from aes_desk.values.gradebook import PointsTable
from aes_desk.values.identity import Enrolment, Identity
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from aes_desk.values.score_sheet import CriterionScore, Penalty
from tests.assignment.helpers import SIX, batch, essays, sample_batch, set_scale, snapshot


def test_the_model_scores_as_if_a_penalty_had_never_been_given(empty):
    empty.essays.add(sample_batch("class", 10))
    model = ScoringInput.of(empty.state).analyse(NO_CACHE, silent)
    before = Analysis(empty.state, model).score(silent).scores
    late = list(empty.essays.all())[20]
    empty.grading.grade(late, 1)
    assert Analysis(empty.state, model).score(silent).scores != before
    empty.grading.penalise(late, Penalty.LOWERED)
    assert Analysis(empty.state, model).score(silent).scores == before
    assert empty.scores.row(late).marks == (CriterionScore(1, "teacher"),)
    empty.undo()
    assert not empty.grading.penalty(late)


def test_a_penalty_is_never_a_source(assignment, keys, tmp_path):
    for key in keys[:4]:
        assignment.grading.grade(key, 1 + key % 3)
    assignment.grading.penalise(keys[1], Penalty.LOWERED)
    with Assignment.create(tmp_path / "Next") as later:
        later.sources.add(project_essays(assignment.path))
        [source] = Analysis(later.state, None).grade_set(0).sources
    assert list(source.grades) == [0, 2, 3]


def test_the_table_of_scores_carries_a_penalty_out_and_back(assignment, keys, tmp_path):
    assignment.grading.grade(keys[0], 4)
    assignment.grading.grade(keys[1], 1)
    assignment.grading.penalise(keys[1], Penalty.LOWERED)
    write_scores(assignment.scores.sheet(), tmp_path / "scores.csv", [])
    (tmp_path / "essays.csv").write_text("id,essay\ns0,It is one essay.\ns1,It is another essay.\n")
    [column] = preview(
        load([tmp_path / "essays.csv"]), Choices(scale=SIX), load_grade_sheet(tmp_path / "scores.csv")
    ).columns
    assert (column.grades, column.penalties) == ({"s0": 4, "s1": 1}, {"s1": Penalty.LOWERED})


def test_a_penalty_outlasts_a_change_of_scale_but_not_a_new_grade(assignment, keys):
    with pytest.raises(InputError):
        assignment.grading.penalise(keys[0], Penalty.LOWERED)
    assignment.grading.grade(keys[0], 1)
    assignment.grading.penalise(keys[0], Penalty.LOWERED)
    assignment.rubric.edit([(0, Criterion("Overall", Scale(0, 10)))], convert=True)
    assert assignment.grading.penalty(keys[0]) and not assignment.grading.examples()
    assignment.grading.grade(keys[0], 7)
    assert not assignment.grading.penalty(keys[0])


LETTERS = Scale.parse("F,D,C,B,A")
RUBRIC = [Criterion("Claim", Scale(1, 4)), Criterion("Style", Scale(2, 12), 2)]


def csv_rows(assignment, path):
    write_scores(sheet_of(assignment.state, None), path, [])
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


@pytest.mark.parametrize(
    "criteria", [[Criterion("Overall", scale)] for scale in (Scale(2, 12), Scale(0, 4), LETTERS)] + [RUBRIC]
)
def test_a_zero_and_missing_go_out_and_come_back_on_any_scale(assignment, keys, criteria, tmp_path):
    assignment.rubric.edit(assignment.rubric.succeeding(criteria))
    assignment.grading.penalise(keys[0], Penalty.ZERO)
    assignment.grading.penalise(keys[1], Penalty.MISSING)
    rows = csv_rows(assignment, tmp_path / "scores.csv")
    assert [(row["score"], row["flags"]) for row in rows[:3]] == [("0", "zero"), ("", "missing"), ("", "")]
    assert assignment.grading.graded() == set(keys[:2]) and standing(assignment.state).graded == 2
    (tmp_path / "essays.csv").write_text("id,essay\ns0,It is one essay.\ns1,It is another essay.\n")
    scales = {each.name: each.scale for each in criteria}
    choices = Choices(criteria=scales, score_column="") if len(criteria) > 1 else Choices(scale=criteria[0].scale)
    read = preview(load([tmp_path / "essays.csv"]), choices, load_grade_sheet(tmp_path / "scores.csv")).batch()
    for number, batch_read in enumerate((read, project_essays(assignment.path))):
        with Assignment.create(tmp_path / f"Again {number}") as again:
            again.essays.add(batch_read)
            assert [row.off_scale for row in again.scores.sheet().rows[:2]] == ["0", "Missing"]


def test_a_zero_teaches_nothing_and_leaves_the_scores_up_to_date(empty):
    empty.essays.add(sample_batch("class", 10))
    model = ScoringInput.of(empty.state).analyse(NO_CACHE, silent)
    before = Analysis(empty.state, model)
    empty.scores.keep(before.score(silent))
    late = list(empty.essays.all())[20]
    empty.grading.penalise(late, Penalty.ZERO)
    after = Analysis(empty.state, model)
    assert after.score(silent).scores == empty.scores.snapshot.scores and not empty.scores.out_of_date
    assert after.assess(after.grade_set(0), silent) == before.assess(before.grade_set(0), silent)
    assert late not in empty.scores.review_queue()


def test_lifting_a_zero_brings_back_the_grades_that_it_covered_whatever_became_of_the_rubric(assignment, keys):
    assignment.rubric.edit([(None, RUBRIC[0])])
    assignment.grading.grade(keys[0], 3)
    for key in keys[:2]:
        assignment.grading.penalise(key, Penalty.ZERO)
    assignment.rubric.edit([(0, Criterion("Claim", Scale(2, 5))), (None, RUBRIC[1])])
    assert assignment.grading.graded() == set(keys[:2]) and assignment.grading.grades(keys[0]) == (None, None)
    assert [line.grade for line in assignment.history.lines(keys[0])][:2] == ["Claim 3", "0"]
    assignment.grading.clear(keys[0])
    assignment.grading.grade(keys[1], 9, 1)
    assert [assignment.grading.grades(key) for key in keys[:2]] == [(3, None), (None, 9)]
    assert not any(map(assignment.grading.penalty, keys))


def test_a_zero_in_place_of_the_lowest_letter_is_exported_again(assignment, keys):
    set_scale(assignment, LETTERS)
    assignment.grading.grade(keys[0], 0)
    assignment.exporting.record(scores_of(assignment.state, keys))
    assert exported(assignment.state) == {keys[0]}
    assignment.grading.penalise(keys[0], Penalty.ZERO)
    assert not exported(assignment.state)


CANVAS = "Student,ID,Section,Essay (45)\n    Points Possible,,,20\n" + "Student 00,s0,A,\nStudent 01,s1,A,\n"
ON_A_SCALE = "Identifier,Full name,Status,Grade,Scale,Last modified (grade)\n" + "".join(
    f'Participant {n + 7},Student 0{n},Submitted,,"F\nD\nC\nB\nA",-\n' for n in range(2)
)


@pytest.mark.parametrize(
    ("book", "zero_missing", "written", "outcomes"),
    [
        (CANVAS, False, ["0"], [CellOutcome.FILLED, CellOutcome.MISSING]),
        (CANVAS, True, ["0", "0"], [CellOutcome.FILLED] * 2),
        (CANVAS + "Someone Else,s77,A,85%\n", False, ["0%"], [CellOutcome.FILLED, CellOutcome.MISSING]),
        (CANVAS + "Someone Else,s77,A,B\n", False, ["0"], [CellOutcome.FILLED, CellOutcome.MISSING]),
        (CANVAS.replace("s1,A,", "s1,A,EX"), True, ["0"], [CellOutcome.FILLED, CellOutcome.EXCUSED]),
        (ON_A_SCALE, True, [], [CellOutcome.NO_ZERO] * 2),
    ],
)
def test_a_gradebook_gets_no_points_for_a_zero_and_never_the_lowest_level(
    empty, tmp_path, book, zero_missing, written, outcomes
):
    empty.essays.add(batch([replace(each, id=each.name) for each in essays(2)], scale=LETTERS, own_ids=False))
    for key, penalty in zip(empty.essays.all(), (Penalty.ZERO, Penalty.MISSING), strict=True):
        empty.grading.penalise(key, penalty)
    (tmp_path / "book.csv").write_text(book)
    choices = replace(empty.exporting.choices("Essay"), zero_missing=zero_missing)
    plan = plan_fill(Gradebook.open(tmp_path / "book.csv"), sheet_of(empty.state, None), choices)
    assert (list(plan.changes.values()), [each.outcome for each in plan.entries]) == (written, outcomes)


@pytest.mark.parametrize("table", [None, PointsTable("1-6", 20)])
def test_a_zero_in_a_grade_sheet_is_not_read_as_the_lowest_level(tmp_path, table):
    grade = 13 if table else 4
    (tmp_path / "essays.csv").write_text(f"id,essay,score\na,It is one essay.,0\nb,It is another essay.,{grade}\n")
    found = preview(load([tmp_path / "essays.csv"]), Choices(scale=SIX, points_table=table))
    assert (found.columns[0].grades, found.columns[0].penalties) == ({"b": 4}, {"a": Penalty.ZERO})
    assert "Read as a zero" in " ".join(found.warnings)


def test_a_student_with_no_essay_can_be_missing_until_their_work_arrives(empty):
    empty.essays.add(batch(essays(2)))
    people = [Identity("Ana Reyes", ("71",)), Identity("Sam Lee"), Identity("Sam Lee")]
    roster = [Enrolment(f"r{at}", person, f"Period {at}") for at, person in enumerate(people)]
    empty._session.act("Roster", with_roster(empty.state, roster))
    empty.scores.keep(snapshot(empty, dict.fromkeys(empty.essays.all(), 3)))
    empty.sections.penalise([roster[0], roster[2]], Penalty.MISSING)
    assert [each.reason for each in empty.sections.not_handed_in()] == ["Marked as missing", "", "Marked as missing"]
    assert [row.off_scale for row in empty.scores.sheet().rows] == ["", "", "Missing", "Missing"]
    assert not empty.scores.out_of_date
    empty.essays.add(batch([Essay("71", "Ana Reyes", "Here is my essay at last.")]))
    late = empty.sections.attendance.essays["r0"]
    assert len(empty.essays.all()) == 4 and empty.essays[late].text and not empty.grading.is_graded(late)
