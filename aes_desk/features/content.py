"""What an essay shares with its classmates, the task and the reading passage. No grade is used."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse

from aes_desk.features.incidence import incidence
from aes_desk.support.progress import Progress, reported
from aes_desk.text.lexicon import content_stems, look_up
from aes_desk.text.reuse import copied_words, runs_of
from aes_desk.text.tokens import fold, words

_CLIP = 4.0

CONTENT_GROUPS = dict.fromkeys(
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


def content_features(
    texts: Sequence[str], ordinary: np.ndarray, task: str, passage: str, progress: Progress
) -> np.ndarray:
    """A row for each folded text, with the columns of `CONTENT_GROUPS`. Only `ordinary` essays count as classmates."""
    given = runs_of(f"{task} {passage}")
    stem_sets, phrase_sets, quoted = [], [], []
    for text in reported(texts, "Finding shared ideas", progress):
        tokens = words(text)
        stem_sets.append(content_stems(tokens))
        phrase_sets.append(np.fromiter({hash(pair) for pair in pairwise(look_up(t).stem for t in tokens)}, np.int64))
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
    fullness = _standardised(np.sqrt(stem_count + 1), ordinary) * ordinary
    coverage, phrase_coverage = stems @ np.sqrt(stem_share), phrases @ np.sqrt(phrase_share)

    def overlap(text: str) -> np.ndarray:
        wanted = content_stems(words(fold(text)))
        return np.array([len(wanted & own) for own in stem_sets])

    in_passage = overlap(passage)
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
        "task_words": np.sqrt(overlap(task)),
        "passage_words": np.sqrt(in_passage),
        "passage_rate": in_passage / (stem_count + 6),
        "quoted_rate": np.sqrt(quoted),
    }
    return _standardised(np.column_stack([columns[name] for name in CONTENT_GROUPS]), ordinary)


def _standardised(features: np.ndarray, ordinary: np.ndarray) -> np.ndarray:
    """Each column in standard deviations from its mean, clipped; a constant column becomes zeros."""
    mean, spread = features[ordinary].mean(axis=0), features[ordinary].std(axis=0)
    return np.clip((features - mean) / np.where(spread > 1e-9, spread, np.inf), -_CLIP, _CLIP)


def _beyond(shares: np.ndarray, threshold: float) -> np.ndarray:
    """A soft step, since one late essay would tip many words over a hard one."""
    return shares**2 / (shares**2 + threshold**2)


def _company(items: sparse.csr_array, fullness: np.ndarray, weight: np.ndarray) -> np.ndarray:
    """How full the other essays are that use an essay's items: it marks what the thorough writers bring up."""
    return items @ (weight * (items.T @ fullness)) - fullness * (items @ weight)
