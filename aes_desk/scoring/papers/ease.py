"""The features of Phandi, Chai and Ng (2015), Table 1."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy import sparse
from scipy.special import gammaln, logsumexp

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.scoring.papers.word_tables import (
    corrected,
    good_tag_sequences,
    is_word,
    stem,
    synonyms,
    tag_sequences,
    treebank_tokens,
)
from aes_desk.support.messages import Progress
from aes_desk.text.tokens import fold

CANDIDATES = 750
USEFUL = 201


class NgramCounts:
    """An essay in each row. Columns are in alphabetical order, unigrams first, so the essays' order settles no tie."""

    def __init__(self, essays: Sequence[Sequence[str]]) -> None:
        numbers = {token: number for number, token in enumerate(sorted(set().union(*essays)))}
        unigrams = np.fromiter((numbers[token] for essay in essays for token in essay), dtype=np.int64)
        rows = np.repeat(np.arange(len(essays)), [len(essay) for essay in essays])
        within = rows[:-1] == rows[1:]
        bigrams = ((unigrams[:-1] + 1) * len(numbers) + unigrams[1:])[within]
        ngrams, columns = np.unique(np.concatenate([unigrams, bigrams]), return_inverse=True)
        cells = (np.concatenate([rows, rows[1:][within]]), columns)
        self._counts = sparse.csr_array((np.ones(len(columns), np.int32), cells), shape=(len(essays), len(ngrams)))

    def useful(self, essays: np.ndarray, grades: np.ndarray) -> np.ndarray:
        """The columns, among the commonest in `essays`, whose presence goes most clearly with a good or poor grade."""
        counts = self._counts[essays]
        totals = counts.sum(axis=0)
        seen = np.flatnonzero(totals)
        if not seen.size:
            return seen
        commonest = seen[np.argsort(-totals[seen], kind="stable")[:CANDIDATES]]
        present = counts[:, commonest].toarray() > 0
        good = grades >= grades.mean() - 1e-9
        log_p = fisher_log_p(present[good].sum(axis=0), present.sum(axis=0), int(good.sum()), len(good))
        # Rounded so that equal p-values tie, and the commoner n-gram wins.
        return commonest[np.argsort(log_p.round(7), kind="stable")[:USEFUL]]

    def log_counts(self, columns: np.ndarray) -> sparse.csr_array:
        return self._counts[:, columns].astype(float).log1p()


def fisher_log_p(good_with: np.ndarray, all_with: np.ndarray, good: int, essays: int) -> np.ndarray:
    """The logarithm of Fisher's two-tailed p, for n-grams found in `all_with` of `essays` and `good_with` of `good`."""
    log_factorial = gammaln(np.arange(essays + 1) + 1)

    def log_ways(of: int, chosen: np.ndarray) -> np.ndarray:
        held = chosen.clip(0, of)
        return np.where(held == chosen, log_factorial[of] - log_factorial[held] - log_factorial[of - held], -np.inf)

    possible = np.arange(good + 1)
    tables = log_ways(good, possible) + log_ways(essays - good, all_with[:, None] - possible)  # (n-grams, good + 1)
    observed = np.take_along_axis(tables, good_with[:, None], axis=1)
    return logsumexp(np.where(tables <= observed + 1e-9, tables, -np.inf), axis=1) - log_ways(essays, all_with)


LENGTH = "Length"
PUNCTUATION = "Punctuation"
WORD_LENGTH = "Length of words"
GRAMMAR = "Unusual word order"
TASK = "Words from the task"

MEASURES = {
    "characters": LENGTH,
    "words": LENGTH,
    "commas": PUNCTUATION,
    "apostrophes": PUNCTUATION,
    "sentence ends": PUNCTUATION,
    "mean word length": WORD_LENGTH,
    "bad tag sequences": GRAMMAR,
    "bad tag sequences per word": GRAMMAR,
    "task words": TASK,
    "task words per word": TASK,
    "task words and synonyms": TASK,
    "task words and synonyms per word": TASK,
}
"""The columns of `EaseFeatures.measures`, each with its group in a teacher's words."""

# WordNet takes short function words for symbols and abbreviations: "in" for indium, "a" for ampere.
_SHORTEST_WITH_SYNONYMS = 4


@dataclass(frozen=True)
class EaseFeatures:
    """A row for each essay of the prompts, one prompt after another."""

    measures: np.ndarray
    bags: tuple[NgramCounts, NgramCounts]
    """Unigrams and bigrams as written, and after spelling correction and stemming."""


@dataclass(frozen=True)
class _TaggedEssay:
    """What an essay gives whatever its task."""

    tokens: tuple[str, ...]
    stems: tuple[str, ...]
    words: tuple[str, ...]
    measures: tuple[float, ...]


def ease_features(prompts: Sequence[ClassAnalysis], progress: Progress) -> EaseFeatures:
    total = sum(len(prompt.texts) for prompt in prompts)
    essays: list[_TaggedEssay] = []
    rows: list[list[float]] = []
    for prompt in prompts:
        vocabularies = _task_vocabularies(prompt.task.text)
        for text in prompt.texts:
            progress("Reading the essays", len(rows), total)
            essays.append(essay := _read(text))
            row = list(essay.measures)
            for vocabulary in vocabularies:
                row += _count_and_rate(sum(map(vocabulary.__contains__, essay.words)), essay.words)
            rows.append(row)
    plain = NgramCounts([essay.tokens for essay in essays])
    progress("Reading the essays", total, total)
    stemmed = NgramCounts([essay.stems for essay in essays])
    return EaseFeatures(np.array(rows, dtype=float).reshape(total, len(MEASURES)), (plain, stemmed))


@lru_cache(maxsize=16)
def _task_vocabularies(task: str) -> tuple[frozenset[str], frozenset[str]]:
    """The task's words, and those with their synonyms."""
    words = frozenset(token.lower() for token in treebank_tokens(task) if is_word(token))
    return words, words | synonyms([word for word in words if len(word) >= _SHORTEST_WITH_SYNONYMS])


# Remembered so that another method, or a late essay, does not read the class and the source again.
@lru_cache(maxsize=4096)
def _read(text: str) -> _TaggedEssay:
    folded = fold(text)
    written = treebank_tokens(text)
    tokens = tuple(sys.intern(token.lower()) for token in written)
    words = tuple(filter(is_word, tokens))
    good = good_tag_sequences()
    measures = (
        len(folded),
        len(words),
        folded.count(","),
        folded.count("'"),
        sum(map(folded.count, ".?!")),
        sum(map(len, words)) / max(len(words), 1),
        *_count_and_rate(sum(sequence not in good for sequence in tag_sequences(written)), words),
    )
    return _TaggedEssay(tokens, tuple(stem(corrected(token)) for token in tokens), words, measures)


def _count_and_rate(count: int, words: Sequence[str]) -> tuple[float, float]:
    return count, count / max(len(words), 1)


WORDING = "Choice of words and phrases"
GROUPS = tuple(MEASURES.values())
"""The group of each of the first columns. Those after them are n-grams, and the last is the constant for the bias."""


@dataclass(frozen=True)
class Domain:
    """One prompt's training essays, with the n-grams that their grades single out in each bag."""

    essays: np.ndarray
    grades: np.ndarray
    useful: tuple[np.ndarray, ...]

    @classmethod
    def select(cls, features: EaseFeatures, essays: np.ndarray, grades: np.ndarray) -> "Domain":
        return cls(essays, grades, tuple(bag.useful(essays, grades) for bag in features.bags))


def design_matrix(features: EaseFeatures, domains: Sequence[Domain]) -> sparse.csr_array:
    """Every essay's measures, scaled to 0-1 over the training essays, and log counts of any domain's n-grams."""
    training = features.measures[np.concatenate([domain.essays for domain in domains])]
    spread = np.ptp(training, axis=0)
    # A measure that never varies in training gets no weight, so it is zero for every essay.
    measures = (features.measures - training.min(axis=0)) / np.where(spread > 0, spread, np.inf)
    bags = [
        bag.log_counts(np.unique(np.concatenate([domain.useful[index] for domain in domains])))
        for index, bag in enumerate(features.bags)
    ]
    bias = np.ones((len(measures), 1))
    return sparse.hstack([sparse.csr_array(measures), *bags, sparse.csr_array(bias)], format="csr")
