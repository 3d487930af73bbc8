"""Refit the encoder's judge of whole essays, on more foreign essays: python -m scripts.topics.whole DATA

It follows `scripts.topics.train`, whose tables it uses and whose judges of passages it leaves as they are.
"""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from aes_desk.analysis.aside.topics.evidence import EssayEvidence
from aes_desk.analysis.aside.topics.judging import REACH, log_odds
from aes_desk.analysis.aside.topics.runs import whole_features
from aes_desk.analysis.aside.topics.spaces import TopicVectors
from aes_desk.experiments.corpora import EssaySet
from scripts.topics import planting, prompts

_FLAGGED = 0.008
"""The share of ordinary essays that are flagged, on prompts held out of the fit."""
_STRONGEST = 60
_MEMBERS, _WIDTH, _EPOCHS, _DECAY, _NOISE = 5, 24, 20, 0.1, 0.5


@dataclass(frozen=True, eq=False)
class Example:
    fold: int
    corpus: str
    features: np.ndarray
    usual: np.ndarray
    is_foreign: bool | None
    """None in a class that was left as it was written. Those set the threshold, and the others teach."""


def examples(sets: Sequence[tuple[str, EssaySet]], encode: TopicVectors | None) -> Iterator[Example]:
    random, every = np.random.default_rng(0), [essays.first(prompts.ESSAYS) for _, essays in sets]
    for fold, (held_out, meanings) in enumerate(prompts.folds(sets, encode)):
        for corpus, essays in held_out:
            usual = essays.first(prompts.ESSAYS)
            found: list[tuple[EssayEvidence, bool | None]] = [(e, None) for e in planting.untouched(usual, meanings)]
            for drawn_from in (usual, usual.subset(np.argsort(-usual.scores, kind="stable")[:_STRONGEST])):
                planted = planting.planted(drawn_from, every, meanings, random, replaced=0.4)
                found += [(essay, bool(foreign[0])) for essay, foreign in planted if foreign.all() == foreign.any()]
            yield from (Example(fold, corpus, whole_features(essay), essay.usual, label) for essay, label in found)


def fitted(given: Sequence[Example]) -> dict[str, np.ndarray]:
    """The layers as `judging.log_odds` takes them."""
    taught, random = [each for each in given if each.is_foreign is not None], np.random.default_rng(0)
    rows = np.array([np.append(each.features, each.usual) for each in taught])
    centre, spread, width = rows.mean(axis=0), rows.std(axis=0) + 1e-3, len(taught[0].usual)
    members = []
    for seed in range(_MEMBERS):
        noisy = (rows - centre) / spread
        # There are few prompts, so noise keeps the network from knowing them by what is usual in each.
        noisy[:, -width:] += random.normal(0, _NOISE, (len(rows), width))
        network = MLPClassifier((_WIDTH,), alpha=_DECAY, learning_rate_init=3e-3, max_iter=_EPOCHS, random_state=seed)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            members.append(network.fit(noisy.clip(-REACH, REACH), [each.is_foreign for each in taught]))
    inward, bias = np.hstack([m.coefs_[0] for m in members]), np.hstack([m.intercepts_[0] for m in members])
    layers = {"centre": centre, "spread": spread, "inward": inward, "bias": bias}
    layers["outward"] = np.vstack([each.coefs_[1] for each in members])[:, 0] / _MEMBERS
    layers["offset"] = np.mean([each.intercepts_[1] for each in members])
    return {f"whole.{name}": layer.astype(np.float32) for name, layer in layers.items()}


def threshold(given: Sequence[Example]) -> float:
    weights = [fitted([each for each in given if each.fold != fold]) for fold in range(prompts.FOLDS)]
    odds = np.array([log_odds(each.features[None], each.usual, weights[each.fold], "whole")[0] for each in given])
    flag = float(np.quantile(odds[[each.is_foreign is None for each in given]], 1 - _FLAGGED))
    for corpus in dict.fromkeys(each.corpus for each in given):
        for name, label in (("Ordinary", None), ("Foreign", True)):
            chosen = [each.corpus == corpus and each.is_foreign is label for each in given]
            print(f"{name} essays flagged in {corpus} classes: {(odds[chosen] > flag).mean():.1%}")
    return flag


def main() -> None:
    sets, encode = prompts.from_arguments(__doc__)
    if not encode:
        raise SystemExit("Without the encoder this judge does no better, so that of scripts.topics.train stays.")
    given = list(examples(sets, encode))
    prompts.save_judges(encode, fitted(given) | {"flag": np.array(threshold(given))})


if __name__ == "__main__":
    main()
