"""Two ways of placing a sentence, by its words and by its meaning, beside the classmates' essays and the task.

Every classmate has one vote however long their essay. So a giant essay, a late one or a few that share their padding
change little for the others.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from aes_desk.support.messages import Progress, reported

WHITENING = "topics/whitening"

StemShares = Mapping[str, float]
TopicVectors = Callable[[Sequence[str]], np.ndarray]
"""A vector for the meaning of each of one text's sentences."""

_OPENING_SENTENCES = 4
"""Openings state the topic, and still do so where most of a class has padded its essays."""
_PANEL_SENTENCES = 60
_QUANTILES = (0.35, 0.9)


@dataclass(frozen=True, eq=False)
class Writing:
    """An essay or a task, sentence by sentence."""

    key: str
    sentences: tuple[str, ...]
    words: Sequence[Sequence[str]]
    """As stems."""

    @property
    def sizes(self) -> np.ndarray:
        return np.array([len(words) for words in self.words])


@dataclass(frozen=True, eq=False)
class Placed:
    """One essay in one space. A passage's vector is the sum of its sentences'."""

    sentences: np.ndarray
    classmates: np.ndarray
    """A unit vector for each other essay, or as much of it as lies along this essay's words."""
    landmarks: np.ndarray
    """Likewise for the class as a whole, for its openings, and for the task, which is zero if there is none."""
    votes: np.ndarray
    """For each sentence, several measures of how far the class has said the like."""

    def only(self, kept: np.ndarray) -> "Placed":
        return replace(self, sentences=self.sentences[kept], votes=self.votes[kept])


class WordSpace:
    """A word is on topic when the class uses it far more than students usually do."""

    def __init__(self, panel: Sequence[Writing], task: Writing, shares: StemShares) -> None:
        self._keys, self._shares = np.array([essay.key for essay in panel]), shares
        stems = dict.fromkeys(stem for essay in (*panel, task) for stem in _counts(essay.words))
        self._columns = {stem: column for column, stem in enumerate(stems)}
        # The last column is for any stem that none of them has.
        self._uses = np.array([self._row(essay.words) for essay in panel])
        self._openings = np.array([self._row(essay.words[:_OPENING_SENTENCES]) for essay in panel])
        self._lengths = np.array([essay.sizes.sum() + 10 for essay in panel], dtype=np.float32)
        self._task, weights = self._row(task.words), np.append(rarities(list(stems), shares), np.float32(0))
        self._essays, self._starts, self._asked = (
            unit(np.sqrt(counts) * weights) for counts in (self._uses, self._openings, self._task)
        )
        self._totals = np.array([self._essays.sum(axis=0), self._starts.sum(axis=0)])

    def place(self, essay: Writing) -> Placed:
        stems, others = list(_counts(essay.words)), self._keys != essay.key
        columns = [self._columns.get(stem, -1) for stem in stems]
        numbers = {stem: number for number, stem in enumerate(stems)}
        counts = np.zeros((len(essay.words), len(stems)), dtype=np.float32)
        for row, words in zip(counts, essay.words, strict=True):
            np.add.at(row, [numbers[stem] for stem in _counts([words]).elements()], 1)
        own = np.array([self._essays[~others].sum(axis=0), self._starts[~others].sum(axis=0)])
        landmarks = np.vstack([unit(self._totals - own), self._asked])[:, columns]
        by_stem = self._votes(stems, columns, others, counts.sum(axis=0))
        return Placed(
            (counts > 0) * rarities(stems, self._shares) / np.maximum(counts.sum(axis=0), 1) ** 0.25,
            self._essays[:, columns][others],
            landmarks,
            counts @ by_stem / (essay.sizes[:, None] + 3),
        )

    def _votes(self, stems: list[str], columns: list[int], others: np.ndarray, own_uses: np.ndarray) -> np.ndarray:
        uses, usual = self._uses[:, columns][others], _usual_rates(stems, self._shares)
        share, opened = (uses > 0).mean(axis=0), (self._openings[:, columns][others] > 0).mean(axis=0)
        ratio = (uses / self._lengths[others, None]).mean(axis=0) / usual
        lift = np.log(np.maximum(ratio / 2, 1))
        return np.column_stack(
            [
                opened * lift,
                np.sqrt(share) * np.minimum(lift, 1),
                np.log(0.2 + 0.8 * ratio) / 4,
                np.minimum(np.log(own_uses), 1.5) * (share < 0.06),
                (self._task[columns] > 0) * rarities(stems, self._shares),
            ]
        )

    def _row(self, sentences: Sequence[Sequence[str]]) -> np.ndarray:
        row, counts = np.zeros(len(self._columns) + 1, dtype=np.float32), _counts(sentences)
        row[[self._columns[stem] for stem in counts]] = list(counts.values())
        return row


class MeaningSpace:
    """A sentence is on topic when most classmates, or at least some, have one that is like it."""

    def __init__(self, panel: Sequence[Writing], task: Writing, encode: TopicVectors) -> None:
        self._encode, self._keys = encode, np.array([essay.key for essay in panel])
        self._known = {essay: self._vectors(essay) for essay in panel}
        heard = [unit(vectors[:_PANEL_SENTENCES]) for vectors in self._known.values()]
        # A column for each sentence, which halves the time of a product with a few rows.
        self._heard, self._firsts = np.vstack(heard).T.copy(), np.cumsum([0, *map(len, heard[:-1])])
        self._essays = unit(np.array([vectors.sum(axis=0) for vectors in self._known.values()]))
        self._starts = unit(np.array([vectors[:_OPENING_SENTENCES].sum(axis=0) for vectors in self._known.values()]))
        self._asked = unit(self._vectors(task)) if task.words else 0 * self._essays[:1]

    def place(self, essay: Writing) -> Placed:
        vectors = self._known[essay] if essay in self._known else self._vectors(essay)
        others, directions = self._keys != essay.key, unit(vectors)
        nearest = np.maximum.reduceat(directions @ self._heard, self._firsts, axis=1)[:, others]
        landmarks = [each.sum(axis=0) for each in (self._essays[others], self._starts[others], self._asked)]
        votes = [*np.quantile(nearest, _QUANTILES, axis=1), (directions @ self._asked.T).max(axis=1)]
        return Placed(vectors, self._essays[others], unit(np.array(landmarks)), np.column_stack(votes))

    def _vectors(self, essay: Writing) -> np.ndarray:
        return (unit(self._encode(essay.sentences)) * sentence_weights(essay.sizes)).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Meanings:
    encode: TopicVectors
    whitening: np.ndarray
    """Shrinks the directions in which one topic's sentences differ anyway, as from anecdote to conclusion (Hatch,
    Kajarekar and Stolcke 2006). The last row is the offset."""

    def spaces(self, panel: Sequence[Writing], task: Writing, progress: Progress) -> list[MeaningSpace]:
        """The whitened one tells near topics apart. The encoder's own tells a far topic from a near one."""
        plain = lru_cache(maxsize=len(panel) + 1)(self.encode)
        for essay in reported(panel, "Finding the topic", progress):
            plain(essay.sentences)
        return [
            MeaningSpace(panel, task, lambda sentences: plain(sentences) @ self.whitening[:-1] + self.whitening[-1]),
            MeaningSpace(panel, task, plain),
        ]


def sentence_weights(sizes: np.ndarray) -> np.ndarray:
    """As a column. A short sentence, which may be about anything, counts for less."""
    return (sizes / (sizes + 8))[:, None]


def nearest_classmates(likeness: np.ndarray) -> np.ndarray:
    """The likeness to the nearest classmate but one, so that two who share their padding do not vouch for it; and to
    the nearest fifth of the class."""
    ranked = np.sort(likeness, axis=-1)
    return np.array([ranked[..., -2], ranked[..., -2 - ranked.shape[-1] // 5]])


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + np.float32(1e-9))


def _counts(sentences: Sequence[Sequence[str]]) -> Counter[str]:
    return Counter(stem for stems in sentences for stem in stems)


def rarities(stems: Sequence[str], shares: StemShares) -> np.ndarray:
    return np.log1p(1e-3 / _usual_rates(stems, shares).astype(np.float32))


def _usual_rates(stems: Sequence[str], shares: StemShares) -> np.ndarray:
    return np.array([shares.get(stem, 0) for stem in stems]) + 1e-4
