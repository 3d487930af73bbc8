import pytest

from aes_desk.assignment.assignment import Assignment
from aes_desk.assignment.intake.importing import project_essays
from aes_desk.assignment.scoring.analysis import Analysis, ScoringInput
from aes_desk.exchange.exporting.scores import write_scores
from aes_desk.exchange.importing.loading import load, load_grade_sheet
from aes_desk.exchange.importing.preview import preview
from aes_desk.exchange.tables.choices import Choices
from aes_desk.models.cache import NO_CACHE
from aes_desk.support.errors import InputError
from aes_desk.support.messages import silent
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from aes_desk.values.score_sheet import CriterionScore
from tests.assignment.helpers import SIX, sample_batch


def test_the_model_scores_as_if_a_penalty_had_never_been_given(empty):
    empty.essays.add(sample_batch("class", 10))
    model = ScoringInput.of(empty.state).analyse(NO_CACHE, silent)
    before = Analysis(empty.state, model).score(silent).scores
    late = list(empty.essays.all())[20]
    empty.grading.grade(late, 1)
    assert Analysis(empty.state, model).score(silent).scores != before
    empty.grading.set_penalty(late)
    assert Analysis(empty.state, model).score(silent).scores == before
    assert empty.scores.row(late).marks == (CriterionScore(1, "teacher"),)
    empty.undo()
    assert not empty.grading.is_penalty(late)


def test_a_penalty_is_never_a_source(assignment, keys, tmp_path):
    for key in keys[:4]:
        assignment.grading.grade(key, 1 + key % 3)
    assignment.grading.set_penalty(keys[1])
    with Assignment.create(tmp_path / "Next") as later:
        later.sources.add(project_essays(assignment.path))
        [source] = Analysis(later.state, None).grade_set(0).sources
    assert list(source.grades) == [0, 2, 3]


def test_the_table_of_scores_carries_a_penalty_out_and_back(assignment, keys, tmp_path):
    assignment.grading.grade(keys[0], 4)
    assignment.grading.grade(keys[1], 1)
    assignment.grading.set_penalty(keys[1])
    write_scores(assignment.scores.sheet(), tmp_path / "scores.csv", [])
    (tmp_path / "essays.csv").write_text("id,essay\ns0,It is one essay.\ns1,It is another essay.\n")
    [column] = preview(
        load([tmp_path / "essays.csv"]), Choices(scale=SIX), load_grade_sheet(tmp_path / "scores.csv")
    ).columns
    assert (column.grades, column.penalties) == ({"s0": 4, "s1": 1}, {"s1"})


def test_a_penalty_outlasts_a_change_of_scale_but_not_a_new_grade(assignment, keys):
    with pytest.raises(InputError):
        assignment.grading.set_penalty(keys[0])
    assignment.grading.grade(keys[0], 1)
    assignment.grading.set_penalty(keys[0])
    assignment.rubric.edit([(0, Criterion("Overall", Scale(0, 10)))], convert=True)
    assert assignment.grading.is_penalty(keys[0]) and not assignment.grading.examples()
    assignment.grading.grade(keys[0], 7)
    assert not assignment.grading.is_penalty(keys[0])
