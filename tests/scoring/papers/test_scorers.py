"""What every method of the two papers promises through the scorer interface."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aes_desk.scoring.agreement.metrics import qwk, snap
from aes_desk.scoring.interface import GradeSet, SourceGrades
from aes_desk.scoring.methods import DEFAULT_METHOD, METHODS, prepare
from aes_desk.scoring.papers import cozma, vectors
from aes_desk.support.errors import LimitError, ScoringError
from aes_desk.support.messages import Cancelled
from aes_desk.values.essays import Prompt
from aes_desk.values.results import Estimate
from tests.scoring.paper_essays import SCALE, SOURCE_SCALE, made_up

PAPER_METHODS = [method for method in METHODS if method != DEFAULT_METHOD]
NEED_CLASS_GRADES = {"target-only", "shared-hyper"}
CLASS, QUALITY = made_up(40, "library", seed=1)
SOURCE, SOURCE_QUALITY = made_up(50, "computer", seed=2)


@pytest.fixture(autouse=True)
def brief_training(monkeypatch, request):
    if "boswe" in request.node.name:
        pytest.importorskip("gensim")
    monkeypatch.setattr(vectors, "_PASSES", (2, 2))


@cache
def scorer(method, with_source=True):
    return prepare(method, CLASS, [SOURCE] if with_source else [])


def source_graded(grades):
    return (SourceGrades(SOURCE_SCALE, dict(enumerate(grades))),)


def grade_set(graded, with_source=True):
    grades = {essay: QUALITY[essay] + 1.0 for essay in range(graded)}
    return GradeSet(SCALE, grades, source_graded(2.0 * SOURCE_QUALITY) if with_source else ())


def agreement(fit, graded):
    return qwk(QUALITY[graded:] + 1, snap(fit.predicted[graded:], SCALE))


@pytest.mark.parametrize("method", PAPER_METHODS)
def test_learns_the_grades_on_the_classs_own_scale(method):
    assert agreement(scorer(method).fit(grade_set(25)), 25) > 0.6


@pytest.mark.parametrize("method", PAPER_METHODS)
def test_with_no_class_grades(method):
    if method in NEED_CLASS_GRADES:
        with pytest.raises(ScoringError, match="Give two essays different grades"):
            scorer(method).fit(grade_set(0))
    else:
        fit = scorer(method).fit(grade_set(0))
        assert agreement(fit, 0) > 0.6
        assert fit.held_out().size == 0


@pytest.mark.parametrize("method", PAPER_METHODS)
def test_with_no_source(method):
    if method == "source-only":
        with pytest.raises(ScoringError, match="earlier prompt"):
            scorer(method, False).fit(grade_set(25, False))
        return
    fit = scorer(method, False).fit(grade_set(25, False))
    assert agreement(fit, 25) > 0.6
    assert not any(fit.rhos)
    with pytest.raises(ScoringError, match="different grades"):
        scorer(method, False).fit(GradeSet(SCALE, {0: 3, 1: 3}))


@pytest.mark.parametrize(
    ("method", "rho"), [("shared-hyper", 0), ("easy-adapt", 0.5), ("concat", 1), ("source-only", None), ("hisk", None)]
)
def test_fixed_or_absent_rho(method, rho):
    assert scorer(method).fit(grade_set(8)).rhos[0] == (None if rho is None else Estimate(rho, rho, rho))


def test_rho_falls_when_the_source_is_reversed():
    usual = grade_set(20)
    backwards = replace(usual, sources=source_graded(8 - 2.0 * SOURCE_QUALITY))
    alike, opposed = (scorer("ml-rho").fit(grades).rhos[0] for grades in (usual, backwards))
    assert 0 <= opposed.value <= opposed.high < alike.low <= alike.value <= alike.high <= 1


@pytest.mark.parametrize("method", ["ml-rho", "target-only", "hisk+boswe", "hisk+boswe-centred"])
@pytest.mark.parametrize("graded", [6, 15])
def test_no_held_out_grade_reaches_selection_scaling_or_weights(method, graded):
    usual = grade_set(graded)
    changed = replace(usual, grades={**usual.grades, 3: 1.0 if usual.grades[3] > 2 else 5.0})
    before, after = (scorer(method).fit(grades).held_out() for grades in (usual, changed))
    assert after[3] == before[3]
    assert not np.allclose(after, before)


@pytest.mark.parametrize("method", ["ml-rho", "hisk", "hisk-centred"])
def test_few_grades_are_left_out_one_at_a_time_in_the_markings_order(method):
    grades = dict(reversed(grade_set(5).grades.items()))
    without = [{other: grade for other, grade in grades.items() if other != essay} for essay in grades]
    expected = [
        scorer(method).fit(replace(grade_set(0), grades=rest)).predicted[essay]
        for essay, rest in zip(grades, without, strict=True)
    ]
    assert scorer(method).fit(replace(grade_set(0), grades=grades)).held_out() == pytest.approx(expected)


@pytest.mark.parametrize("method", ["ml-rho", "hisk+boswe", "hisk+boswe-centred"])
def test_contributions_add_up(method):
    fit = scorer(method).fit(grade_set(12))
    assert len(fit.contributions(20)) > 1
    assert sum(fit.contributions(20).values()) == pytest.approx(fit.predicted[20] - fit.predicted.mean())


@pytest.mark.parametrize("method", ["ml-rho", "hisk+boswe", "hisk+boswe-centred"])
def test_the_order_of_rows_changes_nothing(method):
    usual = grade_set(15)
    backwards = GradeSet(
        SCALE,
        {39 - essay: grade for essay, grade in reversed(usual.grades.items())},
        source_graded(2.0 * SOURCE_QUALITY[::-1]),
    )
    target, source = (replace(prompt, texts=prompt.texts[::-1]) for prompt in (CLASS, SOURCE))
    turned = prepare(method, target, [source]).fit(backwards)
    fit = scorer(method).fit(usual)
    assert turned.predicted[::-1] == pytest.approx(fit.predicted, abs=1e-9)
    assert turned.held_out()[::-1] == pytest.approx(fit.held_out(), abs=1e-9)


ODD_TEXTS = (
    st.sampled_from(["", " \n", "...", "🙂🙂", "مرحبا بالعالم", "<b>a</b>", "the the the", "x" * 500]) | st.text()
)
GRADED_TEXTS = st.lists(st.tuples(ODD_TEXTS, st.integers(1, 5)), max_size=5)


@pytest.mark.parametrize("method", ["ml-rho", "concat", "hisk", "boswe", "hisk+boswe-centred"])
@settings(max_examples=25)
@given(essays=GRADED_TEXTS, earlier=GRADED_TEXTS)
def test_odd_essays_give_finite_scores_or_a_remedy(method, essays, earlier):
    target, source = Prompt((*(text for text, _ in essays), "Ungraded.")), Prompt(tuple(text for text, _ in earlier))
    grades, source_grades = ({row: grade for row, (_, grade) in enumerate(rows)} for rows in (essays, earlier))
    try:
        fit = prepare(method, target, [source]).fit(GradeSet(SCALE, grades, (SourceGrades(SCALE, source_grades),)))
    except ScoringError:
        assert not earlier and len(set(grades.values())) < 2
    else:
        assert np.isfinite([*fit.predicted, *fit.held_out()]).all()


@pytest.mark.parametrize("method", ["ml-rho", "hisk", "boswe"])
def test_can_be_cancelled(method):
    def cancel_midway(stage, done, total):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        prepare(method, made_up(5, "garden", seed=3)[0], progress=cancel_midway)
    with pytest.raises(Cancelled):
        scorer(method).fit(grade_set(12)).held_out(cancel_midway)


@pytest.mark.parametrize(
    ("texts", "limit"), [(("a",) * (cozma.MAX_KERNEL_ESSAYS + 1), "6,000 essays"), (("a" * 10**5,) * 201, "characters")]
)
def test_kernel_methods_refuse_what_would_not_fit(texts, limit):
    with pytest.raises(LimitError, match=f"HISK.*{limit}"):
        prepare("hisk", Prompt(texts))


@pytest.mark.parametrize("method", ["ml-rho", "hisk"])
def test_several_sources_are_pooled(method):
    halves = slice(20), slice(20, None)
    sources = [replace(SOURCE, texts=SOURCE.texts[half]) for half in halves]
    given = replace(grade_set(12), sources=tuple(source_graded(2.0 * SOURCE_QUALITY[half])[0] for half in halves))
    pooled, whole = prepare(method, CLASS, sources).fit(given), scorer(method).fit(grade_set(12))
    assert pooled.predicted == pytest.approx(whole.predicted, abs=0.02)
    assert len(pooled.rhos) == 2


def test_a_method_that_is_named_but_not_wired_is_an_error(monkeypatch):
    monkeypatch.setitem(METHODS, "new", replace(METHODS["ml-rho"], maker="papers.phandi:new"))
    with pytest.raises(AttributeError, match="new"):
        prepare("new", CLASS)
