"""Every run of an essay's sentences that could be padding, each described beside the rest of the essay.

A run's vector is a difference of two running totals, so all likenesses come from a few small tables of products.
"""

from dataclasses import dataclass

import numpy as np

from aes_desk.analysis.aside.topics.evidence import EssayEvidence
from aes_desk.analysis.aside.topics.spaces import Placed, nearest_classmates, sentence_weights, unit

_SHORTEST_RUN, _SHORTEST_REST = 25, 12
"""Words."""
_MOST_CUTS = 48
_FULL = 800
"""Words, past which a part is no surer for being longer."""


@dataclass(frozen=True, eq=False)
class Runs:
    inside: np.ndarray
    """(runs, sentences)"""
    features: np.ndarray


def runs_of(essay: EssayEvidence) -> Runs:
    cuts, count = _cuts(essay), len(essay.sizes)
    words = _totals(essay.sizes)[cuts]
    spans = words - words[:, None]
    first, last = np.nonzero((spans >= _SHORTEST_RUN) & (words[-1] - spans >= _SHORTEST_REST))
    starts, stops = cuts[first], cuts[last]
    inside = (np.arange(count) >= starts[:, None]) & (np.arange(count) < stops[:, None])
    size, breaks = spans[first, last], np.append(essay.starts_paragraph, True)
    layout = [_log_size(size), _log_size(words[-1] - size), starts == 0, stops == count, breaks[starts], breaks[stops]]
    columns = [*layout, np.full(len(size), essay.starts_paragraph[1:].any())]
    for space in essay.spaces:
        columns += _beside_the_rest(space, essay.sizes, inside, cuts, first, last)
    columns += [side * essay.sizes @ essay.standing / (side @ essay.sizes)[:, None] for side in (inside, ~inside)]
    return Runs(inside, np.column_stack(columns).astype(np.float32))


def sentence_features(essay: EssayEvidence) -> np.ndarray:
    weights = sentence_weights(essay.sizes)
    return np.hstack([essay.standing, essay.standing * weights, weights, np.ones_like(weights)])


def sentence_by_sentence(inside: np.ndarray, log_odds: np.ndarray) -> np.ndarray:
    """What the sentences' own odds of being foreign say of each run. They keep an honest neighbour out of it."""
    odds, count = np.clip(log_odds, -6, 6), inside.shape[1]
    totals = inside @ np.column_stack([odds, odds - odds.mean()])
    against = np.column_stack([inside @ np.maximum(-odds, 0), ~inside @ np.maximum(odds, 0)])
    first, stop = inside.argmax(axis=1), count - inside[:, ::-1].argmax(axis=1)
    edges = np.pad(odds, 1)[np.column_stack([first, first + 1, stop, stop + 1])]
    means = [side @ odds / side.sum(axis=1) for side in (inside, ~inside)]
    sums = np.hstack([totals, totals.max(axis=0) - totals, against])
    return np.column_stack([np.arcsinh(sums / 2), edges, *means]).astype(np.float32)


def whole_features(essay: EssayEvidence) -> np.ndarray:
    columns = [_log_size(essay.sizes.sum())]
    for space in essay.spaces:
        whole, votes = unit(space.sentences.sum(axis=0)), np.average(space.votes, 0, essay.sizes)
        best = np.quantile(np.hstack([unit(space.sentences) @ space.landmarks.T, space.votes]), 0.85, axis=0)
        columns += [space.landmarks @ whole, *nearest_classmates(space.classmates @ whole), votes, best]
    columns += [np.average(essay.standing, 0, essay.sizes), essay.coverage]
    return np.hstack(columns).astype(np.float32)


def _beside_the_rest(
    space: Placed, sizes: np.ndarray, inside: np.ndarray, cuts: np.ndarray, first: np.ndarray, last: np.ndarray
) -> list[np.ndarray]:
    def parts(by_cut: np.ndarray) -> np.ndarray:
        """From running totals, the sum over each run and the sum over its rest."""
        run = by_cut[last] - by_cut[first]
        return np.array([run, by_cut[-1] - run])

    totals = _totals(space.sentences)[cuts]
    own_squares, sides = (space.sentences**2).sum(axis=1), np.array([inside, ~inside])
    products = parts(totals @ space.sentences.T)
    squares = (products * sides).sum(axis=2, keepdims=True)
    lengths = np.sqrt(np.maximum(squares, 1e-6))
    across = (products[0] * ~inside).sum(axis=1, keepdims=True) / (lengths[0] * lengths[1])
    # Each sentence's cosine with either side, with the sentence taken out of its own.
    others = np.sqrt(np.maximum(squares - sides * (2 * products - own_squares), 1e-3))
    likeness = (products - sides * own_squares) / others / np.sqrt(own_squares + 1e-6)
    leaning = likeness[0] - likeness[1]
    weights = sides * sizes / (sides @ sizes)[..., None]
    strays = np.maximum(np.where(inside, -leaning, leaning), 0) * sides
    around = np.column_stack([cuts[first] - 1, cuts[first], cuts[last] - 1, cuts[last]])
    is_there = (around >= 0) & (around < len(sizes))
    around = np.clip(around, 0, len(sizes) - 1)
    on_topic = unit(space.sentences) @ space.landmarks[0]
    joins = _joins(space.sentences)
    return [
        across,
        *parts(totals @ space.landmarks.T) / lengths,
        *(column for side in nearest_classmates(parts(totals @ space.classmates.T) / lengths) for column in side),
        *weights @ space.votes,
        *(weights * likeness).sum(axis=2),
        *(weights * likeness[::-1]).sum(axis=2),
        *np.where(sides, likeness[::-1], -0.2).max(axis=2),
        *np.log1p(strays.sum(axis=2)),
        np.take_along_axis(leaning, around, axis=1) * is_there,
        on_topic[around] * is_there,
        joins[cuts[first]],
        joins[cuts[last]],
    ]


def _cuts(essay: EssayEvidence) -> np.ndarray:
    """Where a run may start or stop. In a very long essay, only where the subject changes most."""
    joins = sum(_joins(space.sentences) for space in essay.spaces) - 0.2 * np.append(essay.starts_paragraph, True)
    joins[[0, -1]] = -np.inf
    return np.sort(np.argsort(joins, kind="stable")[:_MOST_CUTS])


def _joins(sentences: np.ndarray) -> np.ndarray:
    """At each gap and at both ends, the cosine between the two sentences before it and the two after."""
    padded = np.pad(sentences, ((2, 2), (0, 0)))
    pairs = unit(padded[1:] + padded[:-1])
    return (pairs[:-2] * pairs[2:]).sum(axis=1)


def _totals(rows: np.ndarray) -> np.ndarray:
    return np.concatenate([np.zeros_like(rows[:1]), np.cumsum(rows, axis=0)])


def _log_size(words: np.ndarray) -> np.ndarray:
    return np.log(np.minimum(words, _FULL) / 100)
