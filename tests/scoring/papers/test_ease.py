import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import fisher_exact
from sklearn.feature_extraction.text import CountVectorizer

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.scoring.papers import ease
from aes_desk.scoring.papers.ease import MEASURES, Domain, NgramCounts, design_matrix, ease_features, fisher_log_p
from aes_desk.support.messages import silent
from aes_desk.values.essays import Prompt, Task


def measures(text, task=""):
    return dict(
        zip(
            MEASURES, ease_features([ClassAnalysis.whole(Prompt((text,), Task(task)))], silent).measures[0], strict=True
        )
    )


def test_length_measures():
    found = measures("Well, it’s late.  Go home!")
    assert [found[name] for name in list(MEASURES)[:6]] == [25, 6, 1, 1, 2, 18 / 6]


def test_scrambled_words_make_bad_tag_sequences():
    sound = measures("The children walked to the school, and they were happy.")
    scrambled = measures("The the to were, and happy they walked school children.")
    assert sound["bad tag sequences"] < 2 < scrambled["bad tag sequences"]
    assert scrambled["bad tag sequences per word"] == scrambled["bad tag sequences"] / 10


def test_task_words_and_their_synonyms():
    found = measures("An automobile needs Roads", task="Discuss cars and roads.")
    assert [found[name] for name in list(MEASURES)[8:]] == [1, 0.25, 2, 0.5]


def test_the_second_bag_joins_misspellings_and_inflections():
    plain, stemmed = ease_features([ClassAnalysis.whole(Prompt(("computers", "computr")))], silent).bags
    essays, grades = np.arange(2), np.array([0.0, 1.0])
    assert (len(plain.useful(essays, grades)), len(stemmed.useful(essays, grades))) == (2, 1)


def test_counts_are_scikit_learns():
    essays = ["b a b a c", "", "c", "a b"]
    vectorizer = CountVectorizer(ngram_range=(1, 2), token_pattern=r"\w")
    counts = vectorizer.fit_transform(essays).toarray()
    expected = counts[:, np.argsort([len(name) for name in vectorizer.get_feature_names_out()], kind="stable")]
    ours = NgramCounts([essay.split() for essay in essays]).log_counts(np.arange(counts.shape[1]))
    assert ours.toarray() == pytest.approx(np.log1p(expected))


@given(*[st.integers(0, 40)] * 4)
def test_fisher_is_scipys(good_with, good_without, poor_with, poor_without):
    table = np.array([[good_with, good_without], [poor_with, poor_without]])
    log_p = fisher_log_p(table[0, :1], table[:, :1].sum(axis=0), table[0].sum(), table.sum())
    assert np.exp(log_p[0]) == pytest.approx(fisher_exact(table).pvalue, rel=1e-6, abs=0)


def test_each_domain_chooses_its_own_ngrams_and_they_are_joined(monkeypatch):
    monkeypatch.setattr(ease, "USEFUL", 1)
    texts = ("we dog", "dog we", "we", "we", "we cat", "cat we", "we", "we", "dog dog cat")
    features = ease_features([ClassAnalysis.whole(Prompt(texts))], silent)
    domains = [Domain.select(features, np.arange(start, start + 4), np.array([1, 1, 0, 0])) for start in (0, 4)]
    cat, dog = np.log(2), np.log(3)
    assert design_matrix(features, domains).toarray()[8, len(MEASURES) :] == pytest.approx([cat, dog, cat, dog, 1])


def test_measures_are_scaled_by_the_training_essays_alone():
    features = ease_features([ClassAnalysis.whole(Prompt(("a", "a b c", "a b c d e, f g")))], silent)
    design = design_matrix(features, [Domain.select(features, np.arange(2), np.array([0, 1]))]).toarray()
    assert design[:, list(MEASURES).index("words")].tolist() == [0, 1, 3]
    assert not design[:, list(MEASURES).index("commas")].any()
