"""Which passages of an essay are off topic, and whether what is left is.

A logistic regression gives each sentence its odds. A small network then gives every run of sentences its odds against
the essay's having no padding at all, and another judges the essay as a whole. `scripts/topics` fits all three.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logsumexp, softmax

from aes_desk.analysis.aside.topics.evidence import EssayEvidence
from aes_desk.analysis.aside.topics.runs import runs_of, sentence_by_sentence, sentence_features, whole_features
from aes_desk.text.analysed import Extent

JudgeWeights = Mapping[str, np.ndarray]
"""The three judges' weights, and the log odds from which to `set_aside` a passage, `doubt` one, or `flag` an essay."""

REACH = 5.0
"""Standard deviations. A network is asked about nothing further out than this."""
_MOST_PASSAGES = 4
_SURE = 2 / 3
"""Beside the surest sentence. To lose an honest word is taken to be twice as bad as to count a foreign one."""


@dataclass(frozen=True)
class TopicVerdict:
    passages: tuple[tuple[Extent, float], ...] = ()
    """Each with its confidence."""
    is_off_topic: bool = False
    """Of what is left without them."""
    has_doubtful_passage: bool = False
    """One that is worth the teacher's look, though it still counts."""


def judges_name(has_encoder: bool) -> str:
    return "topics/judges" if has_encoder else "topics/judges-without-encoder"


def judge(essay: EssayEvidence, weights: JudgeWeights) -> TopicVerdict:
    passages: list[tuple[Extent, float]] = []
    odds, passage = suspect(essay, weights)
    while odds > weights["set_aside"] and len(passages) < _MOST_PASSAGES:
        first, last = np.flatnonzero(passage)[[0, -1]]
        passages.append((Extent(essay.sentences[first].start, essay.sentences[last].end), float(expit(odds))))
        essay = essay.only(~passage)
        odds, passage = suspect(essay, weights)
    is_doubtful = bool(odds > weights["doubt"])
    is_off_topic = whole_odds(essay.only(~passage) if is_doubtful else essay, weights) > weights["flag"]
    return TopicVerdict(tuple(passages), bool(is_off_topic), is_doubtful)


def is_clear(essay: EssayEvidence, weights: JudgeWeights) -> bool:
    """By its words alone, so far from being doubted or flagged that the encoder would not change the verdict."""
    return bool(
        whole_odds(essay, weights) < weights["clear.whole"] and suspect(essay, weights)[0] < weights["clear.runs"]
    )


def suspect(essay: EssayEvidence, weights: JudgeWeights) -> tuple[float, np.ndarray]:
    """The log odds that the essay is padded, and the run that would leave the least on the wrong side."""
    runs = runs_of(essay)
    if not len(runs.inside):
        return -np.inf, np.zeros(len(essay.sizes), dtype=bool)
    features = np.hstack(
        [runs.features, sentence_by_sentence(runs.inside, sentence_features(essay) @ weights["sentence"])]
    )
    odds = log_odds(features, essay.usual, weights, "runs")
    is_foreign = softmax(odds) @ runs.inside
    gains = runs.inside @ ((is_foreign - _SURE * is_foreign.max()) * essay.sizes)
    return float(logsumexp(odds, b=1 / len(odds))), runs.inside[np.argmax(gains)]


def whole_odds(essay: EssayEvidence, weights: JudgeWeights) -> float:
    return float(log_odds(whole_features(essay)[None], essay.usual, weights, "whole")[0])


def log_odds(features: np.ndarray, usual: np.ndarray, weights: JudgeWeights, network: str) -> np.ndarray:
    """The mean of several networks of one hidden layer, laid side by side."""
    centre, spread, inward, bias, outward, offset = (
        weights[f"{network}.{part}"] for part in ("centre", "spread", "inward", "bias", "outward", "offset")
    )
    rows = np.hstack([features, np.tile(usual, (len(features), 1))], dtype=np.float32)
    return np.maximum(np.clip((rows - centre) / spread, -REACH, REACH) @ inward + bias, 0) @ outward + offset
