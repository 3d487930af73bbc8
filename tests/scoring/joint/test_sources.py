"""Several sources and ρ, by the road that the app takes."""

from dataclasses import replace

import numpy as np
import pytest

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.models.loading import NO_MODELS
from aes_desk.scoring.class_model import ClassModel
from aes_desk.scoring.heads import head_inputs, shipped_heads, word_counts
from aes_desk.scoring.interface import GradeSet, SourceGrades
from aes_desk.text.analysed import sentences
from aes_desk.text.tokens import fold
from aes_desk.values.essays import Prompt
from aes_desk.values.scales import Scale
from tests.scoring.classes import CLASS, CLASS_SCORES, EARLIER, EARLIER_SCORES, SCALE, grade_set

WIDE = Scale(0, 10)


@pytest.fixture(scope="module")
def three():
    return ClassModel(CLASS, [EARLIER] * 3)


def graded(scores, scale=SCALE):
    return SourceGrades(scale, dict(enumerate(map(float, scores))))


def mean_score(model, given):
    return np.mean([score.score for score in model.score(given)])


@pytest.mark.parametrize("place", range(3))
def test_the_reversed_source_has_the_lowest_rho_and_does_no_harm(three, place):
    sound = replace(grade_set(), sources=(graded(EARLIER_SCORES),) * 3)
    sources = list(sound.sources)
    sources[place] = graded(7 - np.array(EARLIER_SCORES))
    spoilt = replace(sound, sources=tuple(sources))
    assessment = three.assess(spoilt)
    rhos = list(assessment.source_rhos)
    assert rhos.pop(place).high < 0.2 < 0.6 < min(rho.low for rho in rhos)
    assert assessment.rho == max(rhos, key=lambda rho: rho.value)
    assert sum(a.score != b.score for a, b in zip(three.score(sound), three.score(spoilt), strict=True)) <= 1


def test_a_source_that_cannot_teach_keeps_its_place_and_has_no_rho(three):
    sources = (graded([]), graded(EARLIER_SCORES), graded([4] * 10))
    assert [rho is None for rho in three.assess(replace(grade_set(), sources=sources)).source_rhos] == [
        True,
        False,
        True,
    ]


def test_a_teacher_for_whom_one_is_best_is_followed(three):
    grades = {essay: 7 - grade for essay, grade in grade_set().grades.items()}
    given = GradeSet(SCALE, grades, (graded(7 - np.array(EARLIER_SCORES)),))
    assert np.corrcoef([score.score for score in three.score(given)], CLASS_SCORES)[0, 1] < -0.7
    assert three.assess(given).rho.value > 0.7


def test_the_teachers_level_and_spread_carry_over_on_the_same_scale(three):
    scores = np.array(EARLIER_SCORES)
    harsh, kind, wide = (GradeSet(WIDE, {}, (graded(each, WIDE),)) for each in (scores, scores + 3, 2 * scores - 2))
    assert mean_score(three, kind) - mean_score(three, harsh) == pytest.approx(3, abs=0.3)
    spreads = [np.std([score.score for score in three.score(given)]) for given in (harsh, wide)]
    assert spreads[1] > 1.25 * spreads[0]


def test_a_weaker_class_scores_lower_before_any_grade():
    weak = [essay for essay, score in enumerate(CLASS_SCORES) if score <= 3]
    model = ClassModel(replace(CLASS, texts=tuple(CLASS.texts[essay] for essay in weak)), [EARLIER])
    assert mean_score(model, grade_set(0)) < np.mean(EARLIER_SCORES) - 0.5


def test_the_class_overrules_a_level_that_no_longer_holds(three):
    given = GradeSet(WIDE, {essay: grade + 4 for essay, grade in grade_set(4).grades.items()})
    carried = replace(given, sources=(graded(EARLIER_SCORES, WIDE),))
    assert mean_score(three, carried) == pytest.approx(mean_score(three, given), abs=0.3)


def test_swapping_names_changes_nothing():
    names = [f"Student {chr(65 + number % 26)}{'aeiou'[number // 26]}n" for number in range(len(CLASS.texts))]

    def signed(prompt, names):
        names = tuple(names[: len(prompt.texts)])
        return replace(prompt, texts=tuple(map("{}\n\n{}".format, names, prompt.texts)), names=names)

    same, swapped = (ClassModel(signed(CLASS, each), [signed(EARLIER, names)]) for each in (names, names[::-1]))
    assert same.score(grade_set()) == swapped.score(grade_set())
    assert same.assess(grade_set()) == swapped.assess(grade_set())


def test_random_grades_bring_rho_down(three):
    random = np.random.default_rng(0)
    given = [replace(grade_set(), grades=dict(enumerate(random.choice(SCALE.levels, 15)))) for _ in range(10)]
    assert np.mean([three.assess(each).rho.value for each in given]) < three.assess(grade_set(15)).rho.value - 0.4


def test_grades_of_essays_that_are_all_alike_say_nothing_of_rho():
    model = ClassModel(replace(CLASS, texts=(CLASS.texts[0],) * 5 + CLASS.texts[1:]), [EARLIER])
    assessment = model.assess(replace(grade_set(), grades={0: 3, 1: 4, 2: 3, 3: 4, 4: 3}))
    assert not assessment.rho_is_known
    assert "do not yet show" in assessment.rho_note
    assert ClassModel(CLASS, [EARLIER]).assess(grade_set(15)).rho_is_known


def test_a_planted_rho_is_recovered():
    """Essays are strung from the sample's sentences. The source is marked on length, the class partly on language."""
    random = np.random.default_rng(0)
    pool = [sentence for text in (*CLASS.texts, *EARLIER.texts) for sentence in sentences(fold(text))]
    texts = [" ".join(random.choice(pool, random.integers(4, 12), replace=False)) for _ in range(240)]
    features, heads = head_inputs(ClassAnalysis.whole(Prompt(tuple(texts))).essays), shipped_heads(NO_MODELS)
    length, language = np.sqrt(word_counts(features)), heads.standardised(features) @ heads.weights[:, 1]
    shared, own = np.linalg.qr(np.column_stack([np.ones(240), length, language]))[0].T[1:] * np.sqrt(240)
    shared, own = shared * np.sign(shared @ length), own * np.sign(own @ language)
    model, scale = ClassModel(Prompt(tuple(texts[:120])), [Prompt(tuple(texts[120:]))]), Scale(0, 100)

    def marked(signal):
        return np.round(50 + 12 * (signal + 0.3 * random.standard_normal(signal.size))).clip(0, 100)

    source = graded(marked(shared[120:]), scale)
    for planted in (0.2, 0.55, 0.9):
        grades = marked((planted * shared + np.sqrt(1 - planted**2) * own)[:120])
        rho = model.assess(GradeSet(scale, dict(enumerate(grades)), (source,))).rho
        assert rho.value == pytest.approx(planted, abs=0.15)
