"""The steps that the centred methods add. What all the papers' methods promise is in test_scorers.py."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import gmean

from aes_desk.scoring.hisk.kernel import hisk_matrix
from aes_desk.scoring.interface import GradeSet, SourceGrades
from aes_desk.scoring.methods import prepare
from aes_desk.scoring.papers.centred import BOSWE_WEIGHT, OTHER_SCALE_WEIGHT, SPREAD_GRADES, boswe_rows
from aes_desk.scoring.papers.cozma import HISK, nu_svr
from aes_desk.scoring.papers.refitting import Graded
from aes_desk.values.essays import Prompt
from tests.scoring.paper_essays import SCALE, SOURCE_SCALE, made_up

CLASS, QUALITY = made_up(40, "library", seed=1)
SOURCE, SOURCE_QUALITY = made_up(50, "computer", seed=2)
EARLIER = (SourceGrades(SOURCE_SCALE, dict(enumerate(2.0 * SOURCE_QUALITY))),)


def predicted(grades, target=CLASS, sources=(SOURCE,), earlier=EARLIER, method="hisk-centred"):
    return prepare(method, target, sources).fit(GradeSet(SCALE, grades, earlier)).predicted


def test_the_regression_is_nu_svr_on_the_centred_kernel_without_each_essays_own_grade():
    same_prompt = np.equal.outer(*[np.arange(90) < 40] * 2)
    centring = np.eye(90) - same_prompt / same_prompt.sum(axis=0)
    counts = hisk_matrix([text.lower() for text in CLASS.texts + SOURCE.texts])
    lengths = np.array([len(text) + 1 for text in CLASS.texts + SOURCE.texts])
    usual = np.repeat([gmean(lengths[:40]), gmean(lengths[40:])], [40, 50]) * counts.diagonal() / lengths
    kernel = centring @ (counts / np.sqrt(np.outer(usual, usual))) @ centring
    grades = np.r_[QUALITY - QUALITY[:8].mean(), SOURCE_QUALITY - SOURCE_QUALITY.mean()] / 4

    def by_library(graded):
        rows = np.r_[graded, 40:90]
        machine = nu_svr().set_params(tol=1e-6).fit((kernel + same_prompt)[np.ix_(rows, rows)], grades[rows])
        return kernel[:40, rows[machine.support_]] @ machine.dual_coef_[0]

    expected = by_library(np.arange(8))
    expected[:8] = [by_library(np.delete(np.arange(8), essay))[essay] for essay in range(8)]
    scorer = prepare("hisk-centred", CLASS, [SOURCE])
    source = scorer._learn_source(Graded(np.arange(40, 90), SOURCE_QUALITY / 4))
    assert scorer._regress(source, np.arange(8), grades[:8])[HISK] == pytest.approx(expected, abs=0.002)


def ungraded(texts, scale=SCALE):
    """After a generous teacher's source, whose mean is three quarters of the way up its scale."""
    earlier = (SourceGrades(SCALE, dict(enumerate(3 + SOURCE_QUALITY / 2))),)
    return prepare("hisk-centred", Prompt(tuple(texts)), [SOURCE]).fit(GradeSet(scale, {}, earlier)).predicted


def test_with_no_grades_a_like_class_on_another_topic_gets_the_sources_level_and_spread():
    scores = ungraded(text.replace("computer", "mountain") for text in SOURCE.texts)
    assert scores.mean() == pytest.approx(4)
    assert scores.std() == pytest.approx(SOURCE_QUALITY.std() / 2, rel=0.05)


def test_the_level_follows_length_unless_the_task_is_of_another_kind():
    assert ungraded(np.array(CLASS.texts)[QUALITY < 2]).mean() < 3.7
    assert ungraded(np.array(CLASS.texts)[QUALITY > 2]).mean() > 4.3
    assert ungraded(text * 20 for text in CLASS.texts).mean() == pytest.approx(4, abs=0.05)


def test_a_blank_and_a_giant_essay_leave_the_level_alone():
    assert ungraded((*SOURCE.texts, "", SOURCE.texts[0] * 100)).mean() == pytest.approx(4)


def test_part_of_the_level_carries_over_to_another_scale():
    assert ungraded(SOURCE.texts, SOURCE_SCALE).mean() == pytest.approx(4 + 2 * OTHER_SCALE_WEIGHT)


@pytest.mark.parametrize("with_source", [True, False])
def test_scores_take_a_generous_teachers_level_and_spread(with_source):
    given = 3 + QUALITY / 2
    scores = predicted(dict(enumerate(given[:30])), earlier=EARLIER if with_source else ())
    assert scores.mean() == pytest.approx(given.mean(), abs=0.1)
    pooled = np.average([given[:30].var(ddof=1), SOURCE_QUALITY.var()], weights=[29, SPREAD_GRADES * with_source])
    assert scores.std() == pytest.approx(np.sqrt(pooled), rel=0.05)


def test_the_class_is_put_below_graded_essays_that_look_better_than_it():
    best = {essay: QUALITY[essay] + 1.0 for essay in np.argsort(-QUALITY)[:10]}
    assert predicted(best).mean() < np.mean(list(best.values())) - 0.75


def test_one_grade_does_not_give_everyone_the_same_score():
    assert predicted({0: 3.0}).std() > 1


def test_two_essays_that_are_nearly_the_same_are_not_pulled_apart():
    text = CLASS.texts[0]
    assert np.ptp(predicted({}, Prompt((text, f"{text} Yes.")))) < 0.2


def test_copies_of_an_essay_may_have_different_grades():
    target = replace(CLASS, texts=(*CLASS.texts, CLASS.texts[0]))
    scores = predicted(dict(enumerate(QUALITY[:10] + 1.0)) | {0: 1.0, 40: 5.0}, target)
    assert np.corrcoef(scores[10:40], QUALITY[10:])[0, 1] > 0.8


def test_each_source_is_centred_by_itself():
    halves = slice(25), slice(25, None)
    sources = [replace(SOURCE, texts=SOURCE.texts[half]) for half in halves]

    def with_second_raised(by):
        grades = [SOURCE_QUALITY[halves[0]] + 0.0, SOURCE_QUALITY[halves[1]] + by]
        earlier = tuple(SourceGrades(SOURCE_SCALE, dict(enumerate(own))) for own in grades)
        scores = predicted({}, sources=sources, earlier=earlier)
        return scores - scores.mean()

    assert with_second_raised(4.0) == pytest.approx(with_second_raised(0.0))


def test_boswes_rows_equal_the_plain_formula():
    counts, prompts = np.random.default_rng(0).poisson(2, (9, 5)), np.repeat([0, 1], [4, 5])
    features = np.vstack([part - part.mean(axis=0) for part in np.split(1 - 1 / (1 + counts), [4])])
    rows = features @ features.T
    expected = rows @ rows.T
    assert boswe_rows(counts, prompts) == pytest.approx(BOSWE_WEIGHT * expected / expected.diagonal().mean())
