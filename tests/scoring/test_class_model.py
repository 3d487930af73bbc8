import math
from dataclasses import astuple, replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aes_desk.analysis import essay as essay_analysis
from aes_desk.models.cache import Cache
from aes_desk.scoring.agreement.metrics import qwk
from aes_desk.scoring.class_model import ClassModel
from aes_desk.scoring.evidence import strings
from aes_desk.scoring.interface import GradeSet, Options, SourceGrades
from aes_desk.scoring.joint import design
from aes_desk.support.errors import ScoringError
from aes_desk.support.messages import Cancelled
from aes_desk.values.essays import Prompt
from aes_desk.values.results import Advice
from aes_desk.values.scales import Scale
from tests.analysis.helpers import prepare
from tests.scoring.classes import CLASS, CLASS_SCORES, EARLIER, EARLIER_SCORES, SCALE, grade_set


@pytest.fixture(scope="module")
def model():
    return ClassModel(CLASS, [EARLIER])


def predictions(model, given=None):
    return [model.explain(given or grade_set(), essay).prediction for essay in range(len(CLASS.texts))]


def with_text(essay, text):
    return replace(CLASS, texts=(*CLASS.texts[:essay], text, *CLASS.texts[essay + 1 :]))


@pytest.mark.parametrize("source", [[EARLIER], []])
def test_scores_follow_the_grades_that_were_withheld(source):
    scores = ClassModel(CLASS, source).score(grade_set())
    assert qwk([score.score for score in scores[12:]], CLASS_SCORES[12:]) > 0.6


def test_the_teachers_level_is_learned(model):
    harsher = GradeSet(Scale(0, 10), {essay: grade + 3 for essay, grade in grade_set().grades.items()})
    assert np.mean(predictions(model, harsher)) == pytest.approx(np.mean(predictions(model)) + 3, abs=0.3)


def test_rho_falls_when_the_source_is_reversed(model):
    reversed_source = grade_set(source=[7 - score for score in EARLIER_SCORES])
    assert model.assess(reversed_source).rho.value < model.assess(grade_set()).rho.value - 0.2


@pytest.mark.parametrize(
    ("grades", "needed"),
    [({}, "Grade 10 to begin"), ({0: 3, 1: 4, 2: 2, 3: 5}, "Grade 6 more."), (dict.fromkeys(range(8), 4), "the same")],
)
def test_too_few_or_equal_grades_say_what_is_needed(model, grades, needed):
    assessment = model.assess(replace(grade_set(), grades=grades))
    assert assessment.advice is Advice.NEEDS_GRADES
    assert needed in assessment.sentence
    assert (assessment.rho, assessment.cv_qwk, assessment.expected_qwk) == (None, None, None)


def test_with_no_grades_anywhere_nothing_is_scored(model):
    assert not model.assess(GradeSet(SCALE, {0: 3})).can_score
    with pytest.raises(ScoringError, match="Grade 3 or more"):
        model.score(GradeSet(SCALE, {0: 3}))
    with pytest.raises(ScoringError, match="All the grades are the same"):
        model.score(GradeSet(SCALE, dict.fromkeys(range(10), 3)))


def test_random_grades_collapse_the_forecast(model):
    random = np.random.default_rng(0)
    assessments = [
        model.assess(replace(grade_set(), grades=dict(enumerate(random.choice(SCALE.levels, 25))))) for _ in range(10)
    ]
    assert np.mean([assessment.expected_qwk.value for assessment in assessments]) < 0.35
    assert sum(assessment.advice is Advice.UNRELIABLE for assessment in assessments) >= 8
    assert model.assess(grade_set(25)).advice is Advice.READY


def test_a_failing_paper_method_points_to_the_recommended_one():
    grades = dict(enumerate(np.random.default_rng(0).choice(SCALE.levels, 25)))
    assert "recommended" in ClassModel(CLASS, method="hisk").assess(GradeSet(SCALE, grades)).sentence


def test_held_out_scores_equal_refitting():
    prepared, whole = prepare("desk", CLASS, [EARLIER]), grade_set()
    fit = prepared.fit(whole)
    for essay, held_out in enumerate(fit.held_out()):
        others = {other: grade for other, grade in whole.grades.items() if other != essay and not fit.outliers[other]}
        assert held_out == pytest.approx(prepared.fit(replace(whole, grades=others)).predicted[essay], abs=1e-6)


def test_a_grade_does_not_reach_its_own_held_out_score():
    prepared, whole = prepare("desk", CLASS, [EARLIER]), grade_set()
    low, high = (prepared.fit(replace(whole, grades={**whole.grades, 0: grade})).held_out()[0] for grade in (1, 6))
    assert low == pytest.approx(high, abs=1e-6)


@pytest.mark.parametrize("given", [grade_set(), grade_set(1), GradeSet(SCALE, grade_set().grades)])
def test_contributions_add_up_to_the_prediction(model, given):
    for essay in (0, 15, 29):
        explanation = model.explain(given, essay)
        total = explanation.typical + sum(explanation.contributions.values())
        assert total == pytest.approx(explanation.prediction, abs=1e-4)


def test_a_slip_is_the_most_surprising_grade(model):
    best = int(np.argmax(CLASS_SCORES[:20]))
    surprise = model.surprises(replace(grade_set(), grades={**grade_set(20).grades, best: 1}))[0]
    assert (surprise.essay, surprise.grade) == (best, 1)
    assert surprise.expected >= 5


def test_the_order_of_rows_changes_no_score(model):
    order = np.random.default_rng(0).permutation(len(CLASS.texts)).tolist()
    shuffled = ClassModel(
        replace(CLASS, texts=tuple(CLASS.texts[essay] for essay in order)),
        [replace(EARLIER, texts=EARLIER.texts[::-1])],
    )
    grades = {place: CLASS_SCORES[essay] for place, essay in enumerate(order) if essay < 12}
    moved = replace(grade_set(source=EARLIER_SCORES[::-1]), grades=grades)
    assert shuffled.score(moved) == [model.score(grade_set())[essay] for essay in order]
    assert shuffled.assess(moved).expected_qwk == model.assess(grade_set()).expected_qwk


@pytest.mark.parametrize("joint", ["\n\n", " ", ""])
def test_pasting_an_essay_twice_gains_nothing(model, joint):
    doubled = ClassModel(with_text(20, joint.join([CLASS.texts[20]] * 2)), [EARLIER])
    assert predictions(doubled) == pytest.approx(predictions(model), abs=1e-4)


def test_format_names_and_template_change_no_score(model):
    names = tuple(f"Student {number:02}" for number in range(len(CLASS.texts)))
    texts = tuple(
        f"{name}\n\nWrite your essay below this line.\n\n"
        + text.replace("'", "’").replace("fi", "ﬁ").replace(". ", ".  ")
        for name, text in zip(names, CLASS.texts, strict=True)
    )
    assert ClassModel(replace(CLASS, texts=texts, names=names), [EARLIER]).score(grade_set()) == model.score(
        grade_set()
    )


def test_an_empty_essay_has_no_score_and_its_grade_is_no_evidence():
    blank = ClassModel(with_text(0, " … "), [EARLIER])
    assert [score is None for score in blank.score(grade_set())] == [True] + [False] * 29
    assert 0 not in blank.assess(grade_set()).held_out


def test_reopening_and_a_late_essay_repeat_no_analysis(model, tmp_path, monkeypatch):
    options = Options(cache=Cache(tmp_path))
    ClassModel(replace(CLASS, texts=CLASS.texts[:-1]), [EARLIER], options=options)
    read, compared = [], []
    style, matrix = essay_analysis.style_features, strings.hisk_matrix
    monkeypatch.setattr(
        essay_analysis, "style_features", lambda text, language: read.append(text) or style(text, language)
    )
    monkeypatch.setattr(strings, "hisk_matrix", lambda texts, progress: compared.extend(texts) or matrix(texts))
    for _ in ("late essay", "reopened"):
        assert predictions(ClassModel(CLASS, [EARLIER], options=options)) == pytest.approx(predictions(model), abs=1e-6)
        assert (len(read), len(compared)) == (1, 1)
    assert not any(b"school" in file.read_bytes() for file in tmp_path.rglob("*.npz"))


def test_a_damaged_cache_is_rebuilt(model, tmp_path):
    ClassModel(CLASS, [EARLIER], options=Options(cache=Cache(tmp_path)))
    for file in tmp_path.rglob("*.npz"):
        file.write_bytes(file.read_bytes()[:500])
    assert ClassModel(CLASS, [EARLIER], options=Options(cache=Cache(tmp_path))).score(grade_set()) == model.score(
        grade_set()
    )


def test_a_class_past_the_exact_size_scores_almost_the_same(model, tmp_path, monkeypatch):
    monkeypatch.setattr(design, "EXACT_ESSAYS", 29)
    monkeypatch.setattr(design, "LARGE_CLASS_ANCHORS", 15)
    ClassModel(
        replace(CLASS, texts=(*CLASS.texts[1:], "A late one.")), [EARLIER], options=Options(cache=Cache(tmp_path))
    )
    large = predictions(ClassModel(CLASS, [EARLIER]))
    assert predictions(ClassModel(CLASS, [EARLIER], options=Options(cache=Cache(tmp_path)))) == pytest.approx(
        large, abs=1e-5
    )
    assert np.corrcoef(large[12:], predictions(model)[12:])[0, 1] > 0.99


def test_the_analysis_can_be_cancelled():
    def cancel(stage, done, total):
        raise Cancelled

    with pytest.raises(Cancelled):
        ClassModel(CLASS, [EARLIER], progress=cancel)


texts = st.lists(st.text(max_size=60) | st.sampled_from([*CLASS.texts[:3], "", "a", "שלום עולם", "😀"]), max_size=12)
scales = st.sampled_from(["1-6", "0-1", "1-5/0.5", "0-100", "F,D,C,B,A", "-2-2"]).map(Scale.parse)


@settings(max_examples=60)
@given(texts, texts, scales, st.data())
def test_any_class_gives_scores_on_the_scale_or_our_own_error(target, source, scale, data):
    def some_grades(essays):
        drawn = [data.draw(st.sampled_from([*scale.levels, None])) for _ in essays]
        return {essay: grade for essay, grade in enumerate(drawn) if grade is not None}

    model = ClassModel(Prompt(tuple(target)), [Prompt(tuple(source))])
    given = GradeSet(scale, some_grades(target), (SourceGrades(scale, some_grades(source)),))
    assessment = model.assess(given)
    for estimate in filter(None, [assessment.rho, assessment.cv_qwk, assessment.expected_qwk]):
        assert all(map(math.isfinite, astuple(estimate)))
        assert estimate.low <= estimate.value <= estimate.high
    assert len(model.flags(given.grades)) == len(target)
    assert {surprise.essay for surprise in model.surprises(given)} <= set(given.grades)
    if not assessment.can_score:
        with pytest.raises(ScoringError):
            model.score(given)
        return
    for essay, score in enumerate(model.score(given)):
        if score:
            assert score.low <= score.score <= score.high
            assert all(map(scale.holds, (score.low, score.score, score.high)))
            assert math.isfinite(model.explain(given, essay).prediction)


def test_misspellings_never_earn_points():
    """Even where the teacher's best grades happened to go to the worst spellers."""

    def misspelt(text, every):
        return " ".join(word + "q" * (at % every == 0 and word.isalpha()) for at, word in enumerate(text.split()))

    texts = tuple(misspelt(text, 6) if essay % 2 else text for essay, text in enumerate(CLASS.texts))
    given = GradeSet(SCALE, {essay: 5.0 if essay % 2 else 2.0 for essay in range(24)})
    model = ClassModel(replace(CLASS, texts=texts))
    assert model.explain(given, 25).contributions["Spelling"] <= 0 <= model.explain(given, 26).contributions["Spelling"]
