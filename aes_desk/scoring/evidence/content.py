"""What an essay shares with its classmates, the task and the reading passage. No grade is used."""

from collections.abc import Collection, Hashable, Iterable
from itertools import count, pairwise

import numpy as np
from scipy import sparse

from aes_desk.models.cache import CacheKey
from aes_desk.scoring.evidence.kind import Evidence, Sample
from aes_desk.support.messages import Progress, reported
from aes_desk.text.reuse import copied_words, runs_of
from aes_desk.text.tokens import fold, words

_COLUMNS = dict.fromkeys(
    (
        "common_ideas",
        "shared_ideas",
        "own_ideas",
        "coverage",
        "coverage_rate",
        "fuller_words",
        "fuller_word_rate",
        "phrase_coverage",
        "phrase_coverage_rate",
        "fuller_phrase_rate",
    ),
    "Ideas covered, beside classmates",
) | dict.fromkeys(("task_words", "passage_words", "passage_rate", "quoted_rate"), "Use of the task and passage")


class Content(Evidence):
    columns = _COLUMNS

    def values(self, sample: Sample, progress: Progress) -> np.ndarray:
        analysis = sample.analysis
        inputs = "\0".join([analysis.task.text, analysis.task.passage, *analysis.texts])
        key = CacheKey("content", analysis.language.code, 2)
        return analysis.cache.get(key, inputs, lambda _: {"content": _features(sample, progress)})["content"]


def _features(sample: Sample, progress: Progress) -> np.ndarray:
    """Only ordinary essays count as classmates."""
    texts, task, language = sample.analysis.texts, sample.analysis.task, sample.analysis.language
    given, ordinary = runs_of(task.given), sample.ordinary
    stem_sets, phrase_sets, quoted = [], [], []
    for text in reported(texts, "Finding shared ideas", progress):
        tokens = words(text)
        stem_sets.append(language.content_stems(tokens))
        phrase_sets.append(
            np.fromiter({hash(pair) for pair in pairwise(language.look_up(t).stem for t in tokens)}, np.int64)
        )
        quoted.append(sum(copied_words(tokens, given)) / (len(tokens) + 20))
    stems = incidence(stem_sets)
    phrases = incidence(hashes.tolist() for hashes in reported(phrase_sets, "Finding shared phrases", progress))
    stem_count, phrase_count = stems.sum(axis=1), phrases.sum(axis=1)
    stem_users, phrase_users = ordinary.astype(float) @ stems, ordinary.astype(float) @ phrases
    # For each item, the share of its user's classmates who use it too.
    stem_share, phrase_share = (
        np.maximum(users - 1, 0) / max(ordinary.sum() - 1, 1) for users in (stem_users, phrase_users)
    )
    common, shared = _beyond(stem_share, 0.15), _beyond(stem_share, 0.03)
    fullness = sample.standardised(np.sqrt(stem_count + 1)) * ordinary
    coverage, phrase_coverage = stems @ np.sqrt(stem_share), phrases @ np.sqrt(phrase_share)

    def overlap(text: str) -> np.ndarray:
        wanted = language.content_stems(words(fold(text)))
        return np.array([len(wanted & own) for own in stem_sets])

    in_passage = overlap(task.passage)
    columns = {
        "common_ideas": np.sqrt(stems @ common),
        "shared_ideas": np.sqrt(stems @ (shared - common)),
        "own_ideas": np.sqrt(stems @ (1 - shared)),
        "coverage": np.sqrt(coverage),
        "coverage_rate": coverage / (stem_count + 6),
        "fuller_words": _company(stems, fullness, (stem_users + 2) ** -0.5) / np.sqrt(stem_count + 6),
        "fuller_word_rate": _company(stems, fullness, 1 / (stem_users + 4)) / (stem_count + 6),
        "phrase_coverage": np.sqrt(phrase_coverage),
        "phrase_coverage_rate": phrase_coverage / (phrase_count + 11),
        "fuller_phrase_rate": _company(phrases, fullness, 1 / (phrase_users + 4)) / (phrase_count + 11),
        "task_words": np.sqrt(overlap(task.text)),
        "passage_words": np.sqrt(in_passage),
        "passage_rate": in_passage / (stem_count + 6),
        "quoted_rate": np.sqrt(quoted),
    }
    return sample.standardised(np.column_stack([columns[name] for name in _COLUMNS]))


def _beyond(shares: np.ndarray, threshold: float) -> np.ndarray:
    """A soft step, since one late essay would tip many words over a hard one."""
    return shares**2 / (shares**2 + threshold**2)


def _company(items: sparse.csr_array, fullness: np.ndarray, weight: np.ndarray) -> np.ndarray:
    """How full the other essays are that use an essay's items: it marks what the thorough writers bring up."""
    return items @ (weight * (items.T @ fullness)) - fullness * (items @ weight)


def incidence(item_sets: Iterable[Collection[Hashable]]) -> sparse.csr_array:
    """A row for each set and a column for each distinct item."""
    columns: dict[Hashable, int] = {}
    unused = count()
    rows = [
        np.fromiter(map(columns.setdefault, items, unused), dtype=np.int64, count=len(items)) for items in item_sets
    ]
    distinct, indices = np.unique(np.concatenate([np.zeros(0, dtype=np.int64), *rows]), return_inverse=True)
    starts = np.cumsum([0, *map(len, rows)])
    return sparse.csr_array((np.ones(indices.size), indices, starts), shape=(len(rows), distinct.size))
