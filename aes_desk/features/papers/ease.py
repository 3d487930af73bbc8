"""The features of Phandi, Chai and Ng (2015), Table 1, as far as they can be measured without grades."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from aes_desk.features.papers.ease_ngrams import NgramCounts
from aes_desk.support.progress import Progress
from aes_desk.text.correction import corrected
from aes_desk.text.reference_tables import good_tag_sequences, synonyms
from aes_desk.text.tagging import is_word, stem, tag_sequences, treebank_tokens
from aes_desk.text.tokens import fold
from aes_desk.values.essays import Prompt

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


def ease_features(prompts: Sequence[Prompt], progress: Progress) -> EaseFeatures:
    total = sum(len(prompt.texts) for prompt in prompts)
    readings: list[_TaggedEssay] = []
    rows: list[list[float]] = []
    for prompt in prompts:
        vocabularies = _task_vocabularies(prompt.task)
        for text in prompt.texts:
            progress("Reading the essays", len(rows), total)
            readings.append(reading := _read(text))
            row = list(reading.measures)
            for vocabulary in vocabularies:
                row += _count_and_rate(sum(map(vocabulary.__contains__, reading.words)), reading.words)
            rows.append(row)
    plain = NgramCounts([reading.tokens for reading in readings])
    progress("Reading the essays", total, total)
    stemmed = NgramCounts([reading.stems for reading in readings])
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
