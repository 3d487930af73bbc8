"""Fit what finds off-topic passages and essays, on classes in which some are planted."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression

from aes_desk.experiments.corpora import ASAP, ELLIPSE, PERSUADE, Corpus, EssaySet
from aes_desk.support.progress import silent
from aes_desk.text.analysed import AnalysedText, Extent
from aes_desk.text.aside import off_topic
from aes_desk.text.aside.off_topic import TopicWeights
from aes_desk.text.aside.topic_evidence import EssayEvidence, TopicVectors, class_evidence
from aes_desk.text.lexicon import look_up

TUNING_PROMPTS = {
    ASAP: ("set1", "set3", "set5", "set7"),
    PERSUADE: ("car-free-cities", "community-service", "driverless-cars", "seeking-multiple-opinions"),
    ELLIPSE: ("career-commitment", "impact-of-technology", "positive-attitudes", "three-year-high-school-program"),
}
"""What is set aside was fitted and tuned on these, and on ELLIPSE's small prompts. The bench reports on the others."""

_ESSAYS, _FEWEST_ESSAYS = 80, 16
_CLASSES = ((80, 0.1), (60, 0.25), (40, 0.5), (30, 0.9), (30, 0.15), (30, 0.1), (12, 0.2), (8, 0.2))
"""The size of each class that is drawn from a prompt, and the share of it that is doctored."""
_SMALL_CLASSES = ((40, 0.1), (30, 0.25), (20, 0.15))
_LONGEST = (130, 250, 10_000, 10_000)
"""The essays of some classes are cut to so many words, as younger students would write them."""
_PASSAGES_LOST, _PASSAGES_DOUBTED, _ESSAYS_FLAGGED = 0.01, 0.025, 0.008
"""The thresholds are set so that these shares of ordinary essays lose a passage, have one doubted, and are flagged."""


@dataclass(frozen=True)
class Planted:
    evidence: EssayEvidence
    foreign: np.ndarray
    """Which sentences come from another prompt."""


def tuning_sets(corpora: Mapping[str, Corpus]) -> list[EssaySet]:
    return [corpora[corpus][name].subset(range(_ESSAYS)) for corpus, names in TUNING_PROMPTS.items() for name in names]


def open_sets(small_prompts: Corpus) -> list[EssaySet]:
    """Prompts on which each writer may take a subject of their own. The bench reports on one about phones."""
    return [each for name, each in small_prompts.items() if len(each) >= _FEWEST_ESSAYS and "cell-phones" not in name]


def usual_word_shares(sets: Sequence[EssaySet]) -> dict[str, float]:
    """How much of students' writing each stem makes up when the prompt is not about it."""
    counts = [
        Counter(look_up(word).stem for text in essays.prompt.texts for word in AnalysedText(text).words)
        for essays in sets
    ]
    stems = sorted(stem for stem in set().union(*counts) if stem.isalpha() or "'" in stem)
    shares = np.array([np.array([count[stem] for stem in stems]) / count.total() for count in counts])
    usual = np.quantile(shares, 0.6, axis=0)
    return {stem: round(float(share), 6) for stem, share in zip(stems, usual, strict=True) if share >= 3e-5}


def planted_essays(
    sets: Sequence[EssaySet], vectors: TopicVectors | None, with_task: bool, small: bool = False
) -> Iterator[Planted]:
    random = np.random.default_rng(0)
    for essays in (essays for essays in sets if essays.prompt.task or not with_task):
        others = [other.prompt.texts for other in sets if other is not essays]
        given = f"{essays.prompt.task}\n{essays.prompt.passage}" if with_task else ""
        for size, share in _SMALL_CLASSES if small else _CLASSES:
            # Padding may all come from one place, or each piece from its own.
            pools = [others[random.integers(len(others))]] if random.random() < 0.5 else others
            texts, stretches, longest = [], [], random.choice(_LONGEST)
            for essay in random.permutation(len(essays))[:size]:
                pool = pools[random.integers(len(pools))]
                foreign = pool[random.integers(len(pool))] if random.random() < share else ""
                before, inserted, after = _doctored(_cut(essays.prompt.texts[essay], longest), foreign, random)
                texts.append(AnalysedText(before + inserted + after))
                stretches.append(range(len(before), len(before + inserted)))
            for index, evidence in class_evidence(texts, given, vectors, silent).items():
                is_foreign = np.array([sum(each) // 2 in stretches[index] for each in evidence.sentences])
                yield Planted(evidence, is_foreign)


def fit(planted: Sequence[Planted], on_open_prompts: Sequence[Planted] = ()) -> TopicWeights:
    """Open prompts teach only the judge of whole essays: they made that of passages miss more padding."""
    features = np.vstack([off_topic.sentence_features(each.evidence) for each in planted])
    sentence = _logistic(features, np.concatenate([each.foreign for each in planted]), "balanced")
    ordinary = np.array([not each.foreign.any() for each in planted])
    rows, labels, is_ordinary = [], [], []
    for each in planted:
        passage = off_topic.suspect(each.evidence, np.ones(len(each.foreign), dtype=bool), sentence)
        if passage is not None:
            rows.append(off_topic.passage_features(each.evidence, passage, ~passage))
            labels.append(each.foreign[passage].mean() > 0.6 and not each.foreign.all())
            is_ordinary.append(not each.foreign.any())
    passage = _shifted(np.array(rows), np.array(labels), np.array(is_ordinary), _PASSAGES_LOST * ordinary.sum())
    doubted = _shifted(np.array(rows), np.array(labels), np.array(is_ordinary), _PASSAGES_DOUBTED * ordinary.sum())
    whole = [each for each in (*planted, *on_open_prompts) if each.foreign.all() or not each.foreign.any()]
    rows = [off_topic.essay_features(each.evidence, np.ones(len(each.foreign), dtype=bool)) for each in whole]
    foreign = np.array([each.foreign.all() for each in whole])
    return TopicWeights(
        sentence,
        passage,
        _shifted(np.array(rows), foreign, ~foreign, _ESSAYS_FLAGGED * (~foreign).sum()),
        np.array(passage[-1] - doubted[-1]),
    )


def _cut(text: str, words: int) -> str:
    essay = AnalysedText(text)
    return text[
        : next((end for start, end in essay.sentences if essay.words_in(Extent(start, end)).stop > words), None)
    ]


def _doctored(own: str, foreign: str, random: np.random.Generator) -> tuple[str, str, str]:
    """What comes before the foreign text, that text, and what comes after."""
    if not foreign:
        return own, "", ""
    if random.random() < 0.2:
        return "", foreign, ""
    sentences, gap = AnalysedText(foreign).sentences, random.choice([" ", "\n\n"])
    if random.random() < 0.5:
        first = random.integers(max(len(sentences) - 3, 1))
        foreign = foreign[sentences[first].start : sentences[first : first + random.integers(3, 10)][-1].end]
    starts = [start for start, _ in AnalysedText(own).sentences]
    at = random.choice([len(own), 0, random.choice(starts)], p=[0.55, 0.15, 0.3])
    return own[:at] + gap, foreign, gap + own[at:]


def _logistic(features: np.ndarray, labels: np.ndarray, class_weight: str | None = None) -> np.ndarray:
    middle, spread = features.mean(axis=0), features.std(axis=0) + 1e-9
    model = LogisticRegression(C=0.2, class_weight=class_weight, max_iter=1000).fit(
        (features - middle) / spread, labels
    )
    weights = model.coef_[0] / spread
    return np.append(weights, model.intercept_[0] - weights @ middle)


def _shifted(features: np.ndarray, labels: np.ndarray, is_ordinary: np.ndarray, allowed: float) -> np.ndarray:
    weights = _logistic(features, labels)
    weights[-1] -= np.sort(off_topic.log_odds(features[is_ordinary], weights))[-round(allowed)]
    return weights
