"""The default scorer with the real encoder."""

from dataclasses import replace

import numpy as np
import pytest

from aes_desk.analysis.embedding import LONGEST, embedding, unmasked
from aes_desk.languages.english.language import ENGLISH
from aes_desk.models.cache import Cache
from aes_desk.scoring.agreement.metrics import qwk
from aes_desk.scoring.class_model import ClassModel
from aes_desk.scoring.evidence.pretrained import EMBEDDING_GROUP
from aes_desk.scoring.interface import GradeSet, Options
from aes_desk.support.errors import ModelError
from aes_desk.text.analysed import sentences
from aes_desk.text.tokens import fold
from tests.analysis.helpers import prepare
from tests.scoring.classes import CLASS, CLASS_SCORES, SCALE

GRADES = GradeSet(SCALE, dict(enumerate(CLASS_SCORES[:7])))


@pytest.fixture(scope="module")
def options(tmp_path_factory):
    return Options(cache=Cache(tmp_path_factory.mktemp("cache")), models=ENGLISH.models)


def test_it_scores_and_says_what_the_embedding_added(models, options):
    model = ClassModel(CLASS, options=options)
    assert qwk([score.score for score in model.score(GRADES)[7:]], CLASS_SCORES[7:]) > 0.7
    best = model.explain(GRADES, int(np.argmax(CLASS_SCORES)))
    assert best.contributions[EMBEDDING_GROUP] > 0
    assert best.typical + sum(best.contributions.values()) == pytest.approx(best.prediction)
    assert EMBEDDING_GROUP not in ClassModel(CLASS).explain(GRADES, 0).contributions


def test_a_short_strong_essay_beats_a_long_thin_one(models, options):
    strong = " ".join(sentences(fold(CLASS.texts[int(np.argmax(CLASS_SCORES))]))[:6])
    thin = " ".join(fold(text) for text, score in zip(CLASS.texts, CLASS_SCORES, strict=True) if score <= 2)
    thin = " ".join(thin.split()[: 2 * len(strong.split())])
    fit = prepare("desk", replace(CLASS, texts=(*CLASS.texts, strong, thin)), options=options).fit(GRADES)
    short, long = fit.score_parts()[-2:]
    assert fit.predicted[-2] > fit.predicted[-1]
    assert short.by_quality > long.by_quality and short.by_length < long.by_length


def test_a_giant_essay_is_read_at_both_ends(models):
    text = fold(" ".join(CLASS.texts))[:LONGEST]
    padded = f"{text[: LONGEST // 2]}{' filler' * 9000}{text[LONGEST // 2 :]}"
    assert np.corrcoef(embedding(text, Cache(None)), embedding(padded, Cache(None)))[0, 1] > 0.999


def test_the_estimate_from_four_layers_tells_essays_apart_as_six_do_and_a_short_answer_gets_six(encoder):
    texts = [fold(text)[:700] for text in sorted(CLASS.texts, key=len)[-5:]]
    exact = np.array([encoder.read(text).upper.mean(axis=0) for text in texts])
    errors = np.array([embedding(text, Cache(None)) for text in texts]) - exact
    assert 0 < np.median(np.mean(errors**2, axis=0) / exact.var(axis=0)) < 0.2
    assert embedding("It melts.", Cache(None)) == pytest.approx(encoder.read("It melts.").upper.mean(axis=0), abs=1e-5)


def test_without_the_models_it_says_so():
    with pytest.raises(ModelError, match="not installed"):
        embedding("An essay.", Cache(None))


def test_masks_become_words():
    assert unmasked("Dear @CAPS1, @NUM2 of us met Generic_Name at me@home.") == "Dear Lee, 10 of us met Lee at me@home."
