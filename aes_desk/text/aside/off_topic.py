"""Passages, and whole essays, that are about something else.

Three logistic regressions decide, all from `scripts/train_off_topic.py`. The first gives each sentence its odds, and
the run of sentences with the highest sum is the suspect. The second judges that passage beside the rest of its essay,
which is what spares an anecdote. The third judges whatever is left, as a whole.
"""

import json
from dataclasses import dataclass
from functools import cache

import numpy as np

from aes_desk.support.bundled import RESOURCES
from aes_desk.text.analysed import Extent
from aes_desk.text.aside.topic_evidence import EssayEvidence

WEIGHTS_FILE = RESOURCES / "topics" / "off-topic.json"

_SHORTEST_PASSAGE, _SHORTEST_REST = 30, 12
_MOST_PASSAGES = 4
_EDGE_BONUS, _PARAGRAPH_BONUS = 3.0, 1.5
_LIKENESS_WEIGHT = 12.0


@dataclass(frozen=True)
class TopicWeights:
    """Each ends with its intercept. For a passage and an essay, log odds above 0 mean off topic."""

    sentence: np.ndarray
    passage: np.ndarray
    essay: np.ndarray
    doubt: np.ndarray
    """The log odds, below 0, from which a passage is worth the teacher's look though it still counts."""


@dataclass(frozen=True)
class TopicVerdict:
    passages: tuple[tuple[Extent, float], ...] = ()
    """Each with its confidence."""
    is_off_topic: bool = False
    """Of what is left without them."""
    has_doubtful_passage: bool = False


def weights_name(has_encoder: bool, has_task: bool) -> str:
    return ("meaning" if has_encoder else "words") + (" and task" if has_task else "")


@cache
def shipped_weights(name: str) -> TopicWeights:
    stored = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))[name]
    return TopicWeights(**{part: np.array(weights) for part, weights in stored.items()})


def judge(evidence: EssayEvidence, weights: TopicWeights, has_task: bool) -> TopicVerdict:
    kept, passages, is_doubtful = np.ones(len(evidence.sizes), dtype=bool), [], False
    for _ in range(_MOST_PASSAGES):
        passage = suspect(evidence, kept, weights.sentence)
        if passage is None or (has_task and _answers_the_task(evidence, passage, kept & ~passage)):
            break
        if (odds := log_odds(passage_features(evidence, passage, kept & ~passage), weights.passage)) < 0:
            is_doubtful = bool(odds > weights.doubt)
            kept &= ~(passage & is_doubtful)
            break
        first, last = np.flatnonzero(passage)[[0, -1]]
        extent = Extent(evidence.sentences[first].start, evidence.sentences[last].end)
        passages.append((extent, float(1 / (1 + np.exp(-odds)))))
        kept &= ~passage
    is_off_topic = bool(log_odds(essay_features(evidence, kept), weights.essay) > 0)
    is_off_topic &= not (has_task and _answers_the_task(evidence, kept))
    return TopicVerdict(tuple(passages), is_off_topic, is_doubtful)


def log_odds(features: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return features @ weights[:-1] + weights[-1]


def sentence_features(evidence: EssayEvidence) -> np.ndarray:
    """Evidence counts for less in a short sentence, which may be about anything."""
    fullness = (evidence.sizes / (evidence.sizes + 8))[:, None]
    return np.hstack([evidence.table, evidence.table * fullness, fullness])


def suspect(evidence: EssayEvidence, kept: np.ndarray, weights: np.ndarray) -> np.ndarray | None:
    """Which of the `kept` sentences form the passage likeliest to be off topic."""
    odds = np.clip(log_odds(sentence_features(evidence), weights), -5, 4)
    passage = _best_run(evidence, kept, odds)
    if not _divides(evidence, kept, passage):
        # Long padding can carry a short essay with it, and mild padding shows only beside the rest. The suspect is
        # then the part that is worse than the whole.
        odds = odds - odds[kept].mean()
        passage = _best_run(evidence, kept, odds)
    # A passage's first and last sentences are placed by which side they resemble, each left out of its own side.
    for _ in range(2):
        if not (passage.any() and (kept & ~passage).any()):
            return None
        likeness = _likeness(evidence, passage) - _likeness(evidence, kept & ~passage)
        passage = _best_run(evidence, kept, odds + _LIKENESS_WEIGHT * likeness)
    return passage if _divides(evidence, kept, passage) else None


def _divides(evidence: EssayEvidence, kept: np.ndarray, passage: np.ndarray) -> bool:
    sizes = evidence.sizes
    return bool(sizes[passage].sum() >= _SHORTEST_PASSAGE and sizes[kept & ~passage].sum() >= _SHORTEST_REST)


def passage_features(evidence: EssayEvidence, passage: np.ndarray, rest: np.ndarray) -> np.ndarray:
    inside, outside = _mean(evidence, passage), _mean(evidence, rest)
    size, rest_size = np.log([min(evidence.sizes[part].sum(), 600) / 100 for part in (passage, rest)])
    across = evidence.vectors[passage] @ evidence.vectors[rest].T
    places, others = np.flatnonzero(passage), np.flatnonzero(rest)
    is_at_edge = places[0] < others[0] or places[-1] > others[-1]
    cohesion = [_likeness(evidence, part)[part].mean() for part in (passage, rest)]
    links = [across.mean(), across.max(), _direction(evidence, passage) @ _direction(evidence, rest)]
    return np.hstack([_raw(evidence, passage), inside, outside, size, rest_size, is_at_edge, cohesion, links])


def essay_features(evidence: EssayEvidence, kept: np.ndarray) -> np.ndarray:
    size = np.log(min(evidence.sizes[kept].sum(), 600) / 100)
    return np.hstack(
        [_raw(evidence, kept), _mean(evidence, kept), np.quantile(evidence.table[kept], 0.85, axis=0), size]
    )


def _answers_the_task(evidence: EssayEvidence, part: np.ndarray, rest: np.ndarray | None = None) -> bool:
    """As close to the task as the usual essay, and the rest of its own: a task may offer a topic that few take up."""
    usual = 0.0 if rest is None else max(_mean(evidence, rest)[-1], 0.0)
    return bool(_mean(evidence, part)[-1] >= usual - 0.3)


def _mean(evidence: EssayEvidence, part: np.ndarray) -> np.ndarray:
    return np.average(evidence.table[part], axis=0, weights=evidence.sizes[part])


def _raw(evidence: EssayEvidence, part: np.ndarray) -> np.ndarray:
    return np.average(evidence.raw[part], axis=0, weights=evidence.sizes[part])


def _direction(evidence: EssayEvidence, part: np.ndarray) -> np.ndarray:
    total = evidence.vectors[part].sum(axis=0)
    return total / (np.linalg.norm(total) + 1e-9)


def _likeness(evidence: EssayEvidence, part: np.ndarray) -> np.ndarray:
    """The cosine of each sentence with the other sentences of `part`."""
    others = evidence.vectors[part].sum(axis=0) - evidence.vectors * part[:, None]
    return (evidence.vectors * others).sum(axis=1) / (np.linalg.norm(others, axis=1) + 1e-6)


def _best_run(evidence: EssayEvidence, kept: np.ndarray, odds: np.ndarray) -> np.ndarray:
    """The run of kept sentences with the highest sum. Padding tends to begin and end with a paragraph."""
    places = np.flatnonzero(kept)
    totals = np.concatenate([[0], np.cumsum(odds[places])])
    bonus = np.append(_PARAGRAPH_BONUS * evidence.starts_paragraph[places], 0)
    bonus[[0, -1]] = _EDGE_BONUS
    openings = bonus - totals
    end = 1 + int(np.argmax(np.maximum.accumulate(openings)[:-1] + (totals + bonus)[1:]))
    run = np.zeros(len(kept), dtype=bool)
    run[places[np.argmax(openings[:end]) : end]] = True
    return run
