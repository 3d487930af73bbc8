"""Essays, or their opening or closing parts, that are about something other than what the class wrote about.

A stretch is suspect when it lacks the words that the class uses far more than students usually do, and keeps
returning to words that no classmate needs. The coefficients are logistic regressions on essays planted in classes from
PERSUADE, ELLIPSE and ASAP's prompts 1, 3, 5 and 7.
"""

import json
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from aes_desk.scoring.flags.evidence import ClassTexts
from aes_desk.scoring.flags.not_english import mostly_unknown
from aes_desk.support.bundled import RESOURCES
from aes_desk.support.progress import Progress, reported
from aes_desk.text.lexicon import look_up
from aes_desk.text.tokens import words
from aes_desk.values.results import Flag, FlagKind

WORD_SHARES_FILE = RESOURCES / "starter" / "word-shares.json"

_FEWEST_ESSAYS = 8
_FEWEST_WORDS = 12
_SHORTEST_PART = 20
_CUTS = np.linspace(0.15, 0.85, 15)
_WHOLE_THRESHOLD, _PART_THRESHOLD = -1.7, -1.15
# The rows of an essay's table of evidence, which has a column for each word.
_TOPICAL, _EXPECTED, _FOREIGN, _CAPPED = range(4)


def off_topic(texts: ClassTexts, progress: Progress) -> Iterator[tuple[int, Flag]]:
    """A handful of essays has no topic to be off."""
    for essay, whole, partly, where in _suspicions(texts.own, progress):
        if (whole > _WHOLE_THRESHOLD or partly > _PART_THRESHOLD) and not mostly_unknown(texts.own[essay]):
            subject = f"Its {where} part" if where and whole <= _WHOLE_THRESHOLD else "It"
            reason = f"{subject} seems to be about something other than what the class wrote about."
            yield essay, Flag(FlagKind.OFF_TOPIC, reason)


def _suspicions(texts: Sequence[str], progress: Progress) -> Iterator[tuple[int, float, float, str]]:
    """Each essay, the log odds against the whole of it and against its weakest part, and where that part is."""
    tables = _evidence(texts, progress)
    if len(tables) < _FEWEST_ESSAYS:
        return
    usual = _Usual(list(tables.values()))
    for essay, table in reported(tables.items(), "Checking topics", progress):
        topical, surprise, foreign, size = usual.describe(table)
        whole = 5.14 - 9.17 * topical - 0.99 * surprise + 5.92 * foreign - 0.68 * size
        contrast, part, where = usual.weakest_part(table)
        topical, surprise, foreign, size = usual.describe(part)
        partly = -8.83 - 0.79 * contrast - 4.76 * topical - 0.76 * surprise + 5.84 * foreign + 0.67 * size
        yield essay, whole, partly, where


class _Usual:
    """The evidence in the class's typical essay, and how much it varies."""

    def __init__(self, tables: list[np.ndarray]) -> None:
        means = np.array([table.mean(axis=1) for table in tables])
        self._middle = np.median(means, axis=0)
        self._word_spread = np.sqrt(np.mean([table.var(axis=1) for table in tables], axis=0)) + 1e-9
        self._essay_spread = np.median(np.abs(means - self._middle), axis=0) + 0.02 * self._word_spread

    def describe(self, table: np.ndarray) -> tuple[float, float, float, float]:
        mean, size = table.mean(axis=1), table.shape[1]
        error = np.hypot(self._essay_spread, self._word_spread / np.sqrt(size))
        topical = np.sqrt((mean[_TOPICAL] + 1e-9) / (self._middle[_TOPICAL] + 1e-9))
        return topical, ((mean - self._middle) / error)[_EXPECTED], np.sqrt(mean[_FOREIGN]), np.log(size)

    def weakest_part(self, table: np.ndarray) -> tuple[float, np.ndarray, str]:
        """The opening or close that falls furthest below the rest, in standard errors; the whole of a short essay."""
        size, sums = table.shape[1], np.cumsum(table[_CAPPED])
        cuts = (_CUTS * size).astype(int)
        cuts = cuts[np.minimum(cuts, size - cuts) >= _SHORTEST_PART]
        if not cuts.size:
            return 0.0, table, ""
        parts = np.array([sums[cuts - 1] / cuts, (sums[-1] - sums[cuts - 1]) / (size - cuts)])
        # A part is not off topic merely because the rest is unusually dense with the topic.
        rest = np.minimum(parts[::-1], 1.3 * self._middle[_CAPPED])
        contrast = (parts - rest) / self._word_spread[_CAPPED] * np.sqrt(cuts * (size - cuts) / size)
        closes, cut = np.unravel_index(contrast.argmin(), contrast.shape)
        part = table[:, cuts[cut] :] if closes else table[:, : cuts[cut]]
        return contrast.min(), part, "last" if closes else "first"


def _evidence(texts: Sequence[str], progress: Progress) -> dict[int, np.ndarray]:
    number_of: dict[str, int] = {}
    essays = {}
    for essay, text in enumerate(reported(texts, "Finding the topic", progress)):
        if len(tokens := words(text)) >= _FEWEST_WORDS:
            essays[essay] = np.array([number_of.setdefault(token, len(number_of)) for token in tokens], dtype=np.int32)
    entries, shares = [look_up(word) for word in number_of], _usual_shares()
    stem_of = np.unique([entry.stem for entry in entries], return_inverse=True)[1]
    usual = np.array([shares.get(entry.stem, 0) + 0.03 / 10 ** (entry.rarity or 4.5) + 5e-5 for entry in entries])
    users, rates = np.zeros((2, len(entries)))
    for numbers in essays.values():
        stems, counts = np.unique(stem_of[numbers], return_counts=True)
        users[stems] += 1
        rates[stems] += counts / (numbers.size + 10)

    tables, others = {}, max(len(essays) - 1, 1)
    for essay, numbers in reported(essays.items(), "Weighing words", progress):
        stems = stem_of[numbers]
        _, place, counts = np.unique(stems, return_inverse=True, return_counts=True)
        uses, share = counts[place], (users[stems] - 1) / others
        ratio = np.maximum(rates[stems] - uses / (numbers.size + 10), 0) / others / usual[numbers]
        lift = np.log(np.maximum(ratio / 2, 1))
        rows = [
            np.sqrt(share / uses) * lift,
            np.log(0.2 + 0.8 * ratio),
            (share < 0.06) * np.minimum(np.log(uses), 1.5),
            np.sqrt(share) * np.minimum(lift, 1),
        ]
        tables[essay] = np.array(rows, dtype=np.float32)
    return tables


@cache
def _usual_shares() -> dict[str, float]:
    return json.loads(WORD_SHARES_FILE.read_text(encoding="utf-8"))
