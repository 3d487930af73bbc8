"""Nobody waits for the encoder. The analysis here is the one without it, held back and watched."""

import multiprocessing
import threading
from types import SimpleNamespace

import pytest

from aes_desk.assignment.scoring.analysis import ScoringInput
from aes_desk.jobs import scoring_service
from aes_desk.jobs.marking import Marking
from aes_desk.jobs.requests import Jobs, _fill_cache
from aes_desk.languages.english.language import ENGLISH
from aes_desk.models.cache import NO_CACHE
from aes_desk.models.loading import NO_MODELS
from aes_desk.storage.state import Snapshot
from aes_desk.support.errors import ModelError
from aes_desk.values.rubric import Criterion
from tests.assignment.helpers import SIX, batch, essays, sample_batch


@pytest.fixture
def jobs(empty, main_thread):
    empty.essays.add(sample_batch("class", graded=10))
    jobs = Jobs(empty, main_thread.post)
    yield jobs
    jobs.close()


@pytest.fixture
def encoder_pass(monkeypatch):
    encoder_pass, analyse = SimpleNamespace(may_end=threading.Event(), error=None, encodings=0), ScoringInput.analyse

    def slow(texts, cache, progress, models=NO_MODELS):
        while models and not encoder_pass.may_end.wait(0.01):
            progress("Encoding", 1, 2)
        if models and encoder_pass.error:
            raise encoder_pass.error
        encoder_pass.encodings += bool(models)
        by_question = analyse(texts, cache, progress)
        for model in by_question.values():
            model.models = models
        return by_question

    monkeypatch.setattr(ScoringInput, "analyse", slow)
    monkeypatch.setattr(scoring_service, "_QUICKLY_READ", 2000)
    monkeypatch.setattr(scoring_service, "installed_models", lambda: ENGLISH.models)
    return encoder_pass


def until(main_thread, condition):
    while not condition():
        main_thread.calls.get(timeout=120)()


def test_figures_follow_the_grades_during_the_encoding_and_come_again_after_it(empty, jobs, main_thread, encoder_pass):
    for graded in (10, 11):
        jobs.assess(0, main_thread.reply)
        until(main_thread, lambda: not jobs.busy("assess"))
        live = main_thread.results[-1]
        assert live.encoding and live.assessments[0].graded == graded and live.assessments[0].cv_qwk
        empty.grading.grade(empty.grading.next_essay(), 4)
    until(main_thread, lambda: jobs.encoding.report.stage == "Encoding")
    encoder_pass.may_end.set()
    main_thread.finish(jobs)
    assert not main_thread.results[-1].encoding and main_thread.results[-1].assessments[0].graded == 12


def test_scores_wait_for_the_encoding_and_marks_do_not(empty, jobs, main_thread, encoder_pass):
    arrived, last = [], list(empty.essays.all())[-1]
    marks = Marking(empty, jobs.process, main_thread.post, arrived.append)
    jobs.score(main_thread.reply)
    until(main_thread, lambda: "Encoding" in main_thread.stages)
    marks.want(last)
    until(main_thread, lambda: len(arrived) == 2)
    marks.close()
    assert arrived[0] == last and not main_thread.results
    encoder_pass.may_end.set()
    main_thread.finish(jobs)
    assert len(main_thread.results[0].scores) == 30


def test_a_project_once_read_and_a_late_essay_take_no_detour(empty, jobs, main_thread, encoder_pass):
    encoder_pass.may_end.set()
    jobs.assess(0, main_thread.reply)
    main_thread.finish(jobs)
    assert main_thread.results[0].encoding
    main_thread.results.clear()
    empty.essays.add(batch(essays(1)))
    reopened = Jobs(empty, main_thread.post)
    reopened.assess(0, main_thread.reply)
    main_thread.finish(reopened)
    reopened.close()
    assert not any(live.encoding for live in main_thread.results)


def test_a_failed_encoding_leaves_the_figures_and_stops_the_scores_until_it_is_mended(jobs, main_thread, encoder_pass):
    encoder_pass.error = ModelError("The encoder is damaged.")
    encoder_pass.may_end.set()
    jobs.assess(0, main_thread.reply)
    main_thread.finish(jobs)
    assert main_thread.results[-1].assessments[0].cv_qwk and jobs.encoding.failure and not main_thread.failures
    jobs.score(main_thread.reply)
    main_thread.finish(jobs)
    assert [failure.message for failure in main_thread.failures] == ["The encoder is damaged."]
    encoder_pass.error = None
    jobs.score(main_thread.reply)
    main_thread.finish(jobs)
    assert any(isinstance(result, Snapshot) for result in main_thread.results) and encoder_pass.encodings


def test_the_same_scores_come_after_the_analysis_process_is_killed(real_process, jobs, main_thread):
    for _ in range(2):
        jobs.score(main_thread.reply)
        main_thread.finish(jobs)
        [child] = multiprocessing.active_children()
        child.kill()
    first, second = main_thread.results
    assert first.scores and first.scores == second.scores


@pytest.mark.parametrize("names", [["Overall"], ["Claim", "Evidence"]])
def test_the_background_pass_also_marks_the_essays_for_a_rubric(assignment, names):
    assignment.rubric.edit([(None, Criterion(name, SIX)) for name in names])
    stages = set()
    _fill_cache(ScoringInput.of(assignment.state), NO_CACHE, lambda stage, *_: stages.add(stage))
    assert ("Marking essays" in stages) == (len(names) > 1)
