"""Remake resources/topics: python -m scripts.topics.train DATA, and again with --no-encoder.

It needs the `train` extra. Each prompt is judged once by weights that never saw it, which sets the thresholds.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import starmap

import numpy as np
from scipy.special import logsumexp
from sklearn.linear_model import LogisticRegression

from aes_desk.analysis.aside.topics.evidence import EssayEvidence
from aes_desk.analysis.aside.topics.judging import log_odds, suspect, whole_odds
from aes_desk.analysis.aside.topics.runs import runs_of, sentence_by_sentence, sentence_features, whole_features
from aes_desk.analysis.aside.topics.spaces import WHITENING, TopicVectors
from aes_desk.experiments.corpora import TUNING_PROMPTS
from aes_desk.languages.english.lexicon import WORD_SHARES
from aes_desk.models.weights import weights_file
from scripts.topics import planting, prompts, tables
from scripts.topics.network import Choice, trained

_STRONGEST = 60
_SHARES = {"set_aside": 0.003, "doubt": 0.01, "flag": 0.008}
"""Of ordinary essays, so many lose a passage, have one lost or doubted, and are flagged as a whole."""
_SLACK = 8
"""A run with this many more words on the wrong side than the best one counts for 1/e as much."""


@dataclass(frozen=True, eq=False)
class Example:
    """Only what training needs of an essay, since the evidence is large."""

    foreign: np.ndarray
    sentences: np.ndarray
    inside: np.ndarray
    runs: Choice
    whole: np.ndarray

    @classmethod
    def of(cls, essay: EssayEvidence, foreign: np.ndarray) -> "Example":
        runs = runs_of(essay)
        is_padded = len(runs.inside) and foreign.any() and not foreign.all()
        fit = _fit(runs.inside, essay.sizes, foreign) if is_padded else np.zeros(len(runs.inside))
        choice = Choice(runs.features.astype(np.float16), essay.usual, fit)
        return cls(foreign, sentence_features(essay), runs.inside, choice, whole_features(essay))

    def choice_of_run(self, sentence_weights: np.ndarray) -> Choice:
        more = sentence_by_sentence(self.inside, self.sentences @ sentence_weights)
        return replace(self.runs, features=np.hstack([self.runs.features, more], dtype=np.float16))


@dataclass
class Fold:
    examples: list[Example] = field(default_factory=list)
    ordinary: list[tuple[str, EssayEvidence]] = field(default_factory=list)
    """Each with its corpus."""


def _fit(inside: np.ndarray, sizes: np.ndarray, foreign: np.ndarray) -> np.ndarray:
    """Where there are two foreign passages, either is right."""
    passage_of = np.cumsum(np.diff(foreign, prepend=False) & foreign) * foreign
    wrong = np.min([(inside != (passage_of == number + 1)) @ sizes for number in range(passage_of.max())], axis=0)
    return np.exp((wrong.min() - wrong) / _SLACK)


def _folds(sets: prompts.Sets, encode: TopicVectors | None) -> Iterator[Fold]:
    random, every = np.random.default_rng(0), [essays.first(prompts.ESSAYS) for _, essays in sets]
    for held_out, meanings in prompts.folds(sets, encode):
        fold = Fold()
        for corpus, essays in held_out:
            usual, strongest = (
                essays.first(prompts.ESSAYS),
                essays.subset(np.argsort(-essays.scores, kind="stable")[:_STRONGEST]),
            )
            fold.ordinary += [(corpus, essay) for essay in planting.untouched(usual, meanings)]
            # Strong essays range more widely, and must not be taken for padded ones.
            for drawn_from in (usual, usual, strongest):
                fold.examples += starmap(Example.of, planting.planted(drawn_from, every, meanings, random))
        yield fold


def _judges(folds: Sequence[Fold]) -> dict[str, np.ndarray]:
    examples = [example for fold in folds for example in fold.examples]
    regression = LogisticRegression(fit_intercept=False, class_weight="balanced", solver="newton-cholesky")
    regression.fit(np.vstack([each.sentences for each in examples]), np.concatenate([e.foreign for e in examples]))
    sentence = regression.coef_[0]
    runs = [each.choice_of_run(sentence) for each in examples if len(each.inside)]
    unmixed = (each for each in examples if each.foreign.all() or not each.foreign.any())
    whole = [Choice(each.whole[None], each.runs.usual, each.foreign[:1].astype(float)) for each in unmixed]
    networks = {"runs": trained(runs, members=2, epochs=10), "whole": trained(whole, members=3, epochs=10)}
    return {"sentence": sentence} | {
        f"{name}.{part}": each for name, layers in networks.items() for part, each in layers.items()
    }


def _thresholds(folds: Sequence[Fold]) -> dict[str, np.ndarray]:
    by_corpus: dict[str, list[tuple[float, float, float]]] = {}
    padded = []
    for fold in folds:
        weights = _judges([other for other in folds if other is not fold])
        for runs in (each.choice_of_run(weights["sentence"]) for each in fold.examples if each.runs.fit.any()):
            padded.append(logsumexp(log_odds(runs.features, runs.usual, weights, "runs"), b=1 / len(runs.fit)))
        for corpus, essay in fold.ordinary:
            odds = max(suspect(essay, weights)[0], -99)
            by_corpus.setdefault(corpus, []).append((odds, odds, whole_odds(essay, weights)))
    levels = 1 - np.array(list(_SHARES.values()))
    thresholds = np.quantile(np.vstack(list(by_corpus.values())), levels, axis=0).diagonal()
    print(f"Thresholds to {', '.join(_SHARES)}: {thresholds.round(2)}")
    for corpus, odds in by_corpus.items():
        print(f"Ordinary {corpus} essays past them: {(odds > thresholds).mean(axis=0).round(3)}")
    print(f"Padded essays past the first two: {np.greater.outer(padded, thresholds[:2]).mean(axis=0).round(3)}")
    return dict(zip(_SHARES, thresholds, strict=True))


def main() -> None:
    sets, encode = prompts.from_arguments(__doc__)
    every = [essays.first(prompts.ESSAYS) for _, essays in sets]
    shares = tables.usual_word_shares(every[: sum(map(len, TUNING_PROMPTS.values()))])
    np.savez_compressed(weights_file(WORD_SHARES), stems=list(shares), shares=list(shares.values()))
    if encode:
        np.savez(weights_file(WHITENING), whitening=tables.whitening(every, encode))
    folds = list(_folds(sets, encode))
    prompts.save_judges(encode, _judges(folds) | _thresholds(folds))


if __name__ == "__main__":
    main()
