import threading

import pytest

from aes_desk.analysis import entailment
from aes_desk.assignment.intake.importing import load_essays
from aes_desk.assignment.scoring.analysis import Analysis, ScoringInput
from aes_desk.assignment.sources import described
from aes_desk.jobs.marking import Marking
from aes_desk.jobs.requests import Jobs
from aes_desk.jobs.worker import Reply
from aes_desk.models.cache import NO_CACHE
from aes_desk.scoring import class_model
from aes_desk.scoring.interface import SourceGrades
from aes_desk.support.messages import silent
from aes_desk.text.annotation import PointStatus
from aes_desk.values.essays import Essay, EssayBatch, GradeColumn, KeyPoint, Task
from aes_desk.values.results import Advice, FlagKind
from aes_desk.values.rubric import OVERALL, Criterion
from aes_desk.values.scales import Scale
from tests.assignment.helpers import SIX, batch, essays, sample_batch, snapshot


@pytest.fixture
def graded(empty):
    """The source comes first, so that no essay's key equals its index."""
    empty.sources.add(sample_batch("earlier", graded=30))
    empty.essays.add(sample_batch("class", graded=10))
    return empty


@pytest.fixture
def jobs(empty, main_thread):
    jobs = Jobs(empty, main_thread.post)
    yield jobs
    jobs.close()


@pytest.fixture
def answer(jobs, main_thread):
    def answer(request, *arguments):
        request(*arguments, main_thread.reply)
        main_thread.finish(jobs)
        assert not main_thread.failures
        return main_thread.results[-1]

    return answer


def test_the_figures_come_first_and_the_curve_fills_in_behind(graded, jobs, main_thread, answer):
    last = answer(jobs.assess, 0)
    first = main_thread.results[0]
    assert (first.complete, first.curve, last.complete) == (False, first.assessments, True)
    assert [point.graded for point in last.curve] == list(range(2, 11))
    assert set(first.assessments[0].held_out) == graded.grading.graded()


def test_a_new_grade_adds_one_point_and_a_regrade_renews_the_points_after_it(graded, jobs, answer, monkeypatch):
    before, assessed, assess = answer(jobs.assess, 0).curve, [], Analysis.assess

    def watched(analysis, grade_set, progress):
        assessed.append(len(grade_set.grades))
        return assess(analysis, grade_set, progress)

    monkeypatch.setattr(Analysis, "assess", watched)
    graded.grading.grade(graded.grading.next_essay(), 4)
    longer = answer(jobs.assess, 0).curve
    assert longer[:-1] == before and assessed == [11]
    sixth = list(graded.essays.all())[5]
    graded.grading.grade(sixth, 1 + graded.grading.grades(sixth)[0] % 6)
    assessed.clear()
    renewed = answer(jobs.assess, 0).curve
    assert renewed[:4] == longer[:4] and sorted(assessed) == list(range(6, 12))


def test_grading_during_the_analysis_does_not_restart_it(graded, jobs, main_thread, answer, monkeypatch):
    started, graded_again, analyses = threading.Event(), threading.Event(), []

    class Slow(class_model.ClassModel):
        def __init__(self, *arguments):
            analyses.append(self)
            started.set()
            graded_again.wait()
            arguments[-1]("Reading", 0, 1)
            super().__init__(*arguments)

    monkeypatch.setattr(class_model, "ClassModel", Slow)
    jobs.assess(0, main_thread.reply)
    started.wait()
    graded.grading.grade(graded.grading.next_essay(), 4)
    jobs.assess(0, main_thread.reply)
    graded_again.set()
    answer(jobs.score)
    assert len(analyses) == 1 and main_thread.results[0].assessments[0].graded == 11
    graded.essays.add(batch(essays(1)))
    answer(jobs.score)
    assert len(analyses) == 2


def test_scores_flags_and_reasons_come_back_by_key(graded, jobs, answer):
    original = list(graded.essays.all())[12]
    graded.essays.add(batch([Essay("copy", "Student 98", graded.essays[original].text), Essay("none", "", "")]))
    *_, copy, blank = graded.essays.all()
    graded.scores.keep(answer(jobs.score))
    assert [key for key in graded.essays.all() if not graded.scores.machine(key)] == [blank]
    assert (FlagKind.NEAR_DUPLICATE, original) in [(f.kind, f.other_essay) for f in graded.scores.row(copy).flags]
    assert answer(jobs.explain, copy, 0).prediction == pytest.approx(
        answer(jobs.explain, original, 0).prediction, abs=0.05
    )
    best = max(graded.grading.graded(), key=graded.grading.grades)
    graded.grading.grade(best, 1)
    assert best in [surprise.essay for surprise in answer(jobs.surprises, 0)]


def test_a_criterion_that_cannot_be_scored_is_named(empty, jobs, main_thread, answer):
    empty.essays.add(sample_batch("class", graded=10))
    empty.rubric.edit([(0, Criterion("Ideas", SIX)), (None, Criterion("Style", SIX))])
    assert answer(jobs.assess, 1).assessments[1].advice is Advice.NEEDS_GRADES
    jobs.score(main_thread.reply)
    main_thread.finish(jobs)
    assert main_thread.failures[0].message.startswith("Style: ")


def test_a_source_with_only_a_rubric_teaches_by_its_criteria_together(assignment):
    columns = (GradeColumn("Ideas", SIX, {"s0": 6, "s1": 1}), GradeColumn("Style", Scale(0, 2), {"s0": 1}))
    assignment.sources.add(EssayBatch(tuple(essays(3)), columns))
    grade_set = Analysis(assignment.state, ScoringInput.of(assignment.state).analyse(NO_CACHE, silent)).grade_set(0)
    assert grade_set.sources == (SourceGrades(Scale(0, 100), {0: 75, 1: 0}),)


def test_a_project_is_a_source_through_the_teachers_grades_alone(assignment, keys):
    assignment.change_setup(task=Task("Write."))
    assignment.scores.keep(snapshot(assignment, dict.fromkeys(keys, 3)))
    assignment.scores.accept(keys[0])
    assignment.grading.grade(keys[1], 5)
    assert load_essays([assignment.path]) == EssayBatch(tuple(essays(8)), (GradeColumn(OVERALL, SIX, {"s1": 5}),))
    assert described([assignment.path]).task.text == "Write."


def test_a_class_graded_in_full_with_equal_grades_needs_no_scores(empty, jobs, answer):
    rows = essays(3)
    empty.essays.add(batch(rows, {essay.id: 4 for essay in rows}))
    assert answer(jobs.score).scores == {}


DENIED = KeyPoint("The magnet attracts the iron nail.")
GRADED = {"The magnet does nothing to the nail": 1, "The magnet pulls the nail in": 6, "It sticks": 4, "Nails rust": 2}


@pytest.fixture
def with_a_new_point(models, empty):
    said = [(text + end, grade) for end in (".", " today.", " at once.") for text, grade in GRADED.items()]
    grades = GradeColumn(OVERALL, SIX, {f"s{at}": grade for at, (_, grade) in enumerate(said) if at})
    empty.essays.add(EssayBatch(tuple(Essay(f"s{at}", "", text) for at, (text, _) in enumerate(said)), (grades,)))
    empty.key_points.edit([(None, DENIED)], sums_points=False)
    return empty


def test_the_figures_do_not_wait_for_the_entailment_model_but_the_last_have_its_word(
    with_a_new_point, jobs, main_thread, monkeypatch
):
    may_read, logits = threading.Event(), entailment._logits
    monkeypatch.setattr(entailment, "_logits", lambda *pair: may_read.wait(60) and logits(*pair))
    jobs.assess(0, main_thread.reply)
    while not main_thread.results:
        main_thread.calls.get(timeout=30)()
    may_read.set()
    main_thread.finish(jobs)
    first, *_, last = main_thread.results
    assert (first.complete, last.complete) == (False, True)
    assert first.assessments[0].cv_qwk and first.assessments[0] != last.assessments[0]


def test_scores_are_never_made_of_provisional_findings(with_a_new_point, jobs, main_thread, answer):
    jobs.assess(0, Reply(lambda _: jobs.cancel("assess"), main_thread.failures.append))
    main_thread.finish(jobs)
    assert FlagKind.CONTRADICTION in [
        flag.kind for flag in answer(jobs.score).flags[min(with_a_new_point.state.essays)]
    ]


def test_the_pane_has_a_new_point_at_once_and_then_the_entailment_models_word(with_a_new_point, jobs, main_thread):
    first, shown = min(with_a_new_point.state.essays), []
    marks = Marking(with_a_new_point, jobs.process, main_thread.post, lambda _: shown.append(marks.annotations[first]))
    marks.want(first)
    main_thread.finish(marks)
    marks.close()
    [before], [after] = shown[0].points, shown[-1].points
    assert (before.is_provisional, after.is_provisional) == (True, False)
    assert before.status is not after.status is PointStatus.CONTRADICTED
