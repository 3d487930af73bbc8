"""How well each sentence keeps to what the class wrote about, and to the task.

Every classmate has one vote however long their essay, and votes are read by quantile or by share. So a giant essay, a
late one or a few that share their padding change little for the others.
"""

import json
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np

from aes_desk.support.bundled import RESOURCES
from aes_desk.support.progress import Progress, reported
from aes_desk.text.analysed import AnalysedText, Extent
from aes_desk.text.lexicon import look_up
from aes_desk.text.tokens import fingerprint, fold

TopicVectors = Callable[[Sequence[str]], np.ndarray]
"""A unit vector for the meaning of each of one text's sentences."""

WORD_SHARES_FILE = RESOURCES / "topics" / "word-shares.json"

_FEWEST_WORDS = 12
_FEWEST_ESSAYS, _FEWEST_WITH_TASK = 8, 4
_LONGEST_SENTENCE = 50
_PANEL, _PANEL_SENTENCES = 150, 60
_QUANTILES = (0.35, 0.9)
_OPENING_WORDS, _OPENING_SENTENCES = 80, 4
"""Openings state the topic, and still do so where most of a class has padded its essays."""


@dataclass(frozen=True)
class EssayEvidence:
    """Each array has a row for each sentence."""

    sentences: tuple[Extent, ...]
    sizes: np.ndarray
    """In words."""
    starts_paragraph: np.ndarray
    table: np.ndarray
    """Each kind of evidence, in the class's usual spreads from its usual level. The last is on any task."""
    raw: np.ndarray
    """The same before scaling. Where a class keeps close to one text, a step away is many spreads but still near."""
    vectors: np.ndarray
    """The encoder's, or else the sentence's less usual words; for comparing one part of the essay with another."""


def class_evidence(
    essays: Sequence[AnalysedText], given: str, vectors: TopicVectors | None, progress: Progress
) -> dict[int, EssayEvidence]:
    """`given` is the task and the passage. Nothing for a very short essay, or in a class too small to have a topic."""
    written = {index: essay for index, essay in enumerate(essays) if len(essay.words) >= _FEWEST_WORDS}
    keys = {index: fingerprint(" ".join(essay.words)) for index, essay in written.items()}
    # Copies vote once, and a late essay displaces at most one voter.
    panel = dict(sorted({key: index for index, key in keys.items()}.items())[:_PANEL])
    task = AnalysedText(given)
    if len(panel) < (_FEWEST_WITH_TASK if task.words else _FEWEST_ESSAYS):
        return {}
    sentences = {index: tuple(_pieces(essay)) for index, essay in written.items()}
    by_words = _WordVotes({key: written[index] for key, index in panel.items()}, task)
    by_meaning = vectors and _MeaningVotes({key: written[index] for key, index in panel.items()}, task, vectors)
    tables, meanings, sizes = {}, {}, {}
    for index, essay in reported(written.items(), "Finding the topic", progress):
        words = [essay.words_in(sentence) for sentence in sentences[index]]
        sizes[index] = np.array([len(numbers) for numbers in words])
        tables[index] = by_words.table(essay, keys[index], words)
        meanings[index] = by_meaning.vectors(essay, keys[index]) if by_meaning else by_words.vectors(essay, words)
        if by_meaning:
            tables[index] = np.hstack([tables[index], by_meaning.table(meanings[index], keys[index])])
    means = [np.average(tables[index], axis=0, weights=sizes[index]) for index in panel.values()]
    level = np.median(means, axis=0)
    spread = np.median([np.abs(tables[index] - level).mean(axis=0) for index in panel.values()], axis=0) + 0.01
    return {
        index: EssayEvidence(
            sentences[index],
            sizes[index],
            np.isin([start for start, _ in sentences[index]], [start for start, _ in essay.paragraphs]),
            np.clip((tables[index] - level) / spread, -6, 3),
            tables[index],
            meanings[index],
        )
        for index, essay in written.items()
    }


def _pieces(essay: AnalysedText) -> Iterator[Extent]:
    """The sentences, with one that runs on cut into equal parts."""
    for sentence in essay.sentences:
        words = essay.words_in(sentence)
        parts = -(-len(words) // _LONGEST_SENTENCE)
        cuts = [essay.word_places[words[len(words) * part // parts]].start for part in range(1, parts)]
        yield from (Extent(*pair) for pair in pairwise([sentence.start, *cuts, sentence.end]))


class _WordVotes:
    """Words are on topic when the class uses them far more than students usually do."""

    _BUCKETS = 384

    def __init__(self, panel: dict[str, AnalysedText], task: AnalysedText) -> None:
        self._voters, self._task = panel.keys(), _stem_rates(task)
        self._users, self._rates = Counter[str](), Counter[str]()
        self._openers = Counter(stem for essay in panel.values() for stem in _opening_stems(essay))
        for rates in map(_stem_rates, panel.values()):
            self._users.update(rates.keys())
            self._rates.update(rates)

    def table(self, essay: AnalysedText, key: str, sentences: list[range]) -> np.ndarray:
        stems, own = [look_up(word).stem for word in essay.words], _stem_rates(essay)
        votes = int(key in self._voters)
        others, usual = len(self._voters) - votes, np.array([_usual_rate(word) for word in essay.words])
        uses = np.array([own[stem] for stem in stems]) * (len(stems) + 10)
        share = np.array([self._users[stem] - votes for stem in stems]) / others
        ratio = np.maximum([self._rates[stem] - votes * own[stem] for stem in stems], 0) / others / usual
        lift = np.log(np.maximum(ratio / 2, 1))
        opening = _opening_stems(essay)
        opened = np.array([self._openers[stem] - votes * (stem in opening) for stem in stems]) / others
        columns = [
            opened * lift,
            np.sqrt(share) * np.minimum(lift, 1),
            share**2 * lift,
            np.log(0.2 + 0.8 * ratio) / 4,
            -np.minimum(np.log(uses), 1.5) * (share < 0.06),
        ]
        if self._task:
            columns.append(np.log1p(np.array([stem in self._task for stem in stems]) * 1e-3 / usual))
        by_word = np.column_stack(columns)
        return np.array([by_word[words.start : words.stop].sum(axis=0) / (len(words) + 3) for words in sentences])

    def vectors(self, essay: AnalysedText, sentences: list[range]) -> np.ndarray:
        vectors = np.zeros((len(sentences), self._BUCKETS), dtype=np.float32)
        for vector, words in zip(vectors, sentences, strict=True):
            for word in essay.words[words.start : words.stop]:
                if (entry := look_up(word)).is_content:
                    code = zlib.crc32(entry.stem.encode("utf-8", "surrogatepass"))
                    vector[code // 2 % self._BUCKETS] += (code % 2 - 0.5) * np.log1p(2e-3 / _usual_rate(word))
        return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)


class _MeaningVotes:
    """A sentence is on topic when most classmates, or at least some, have one that is like it."""

    def __init__(self, panel: dict[str, AnalysedText], task: AnalysedText, encode: TopicVectors) -> None:
        self._encode, self._known = encode, dict[str, np.ndarray]()
        self._known = {key: self.vectors(essay, key) for key, essay in panel.items()}
        heard = [vectors[:_PANEL_SENTENCES] for vectors in self._known.values()]
        self._panel, self._starts = np.vstack(heard), np.cumsum([0, *map(len, heard[:-1])])
        self._opens = np.concatenate([np.arange(len(vectors)) < _OPENING_SENTENCES for vectors in heard])
        self._task = self.vectors(task, "") if task.words else None

    def vectors(self, essay: AnalysedText, key: str) -> np.ndarray:
        if key in self._known and len(self._known[key]) == len(list(_pieces(essay))):
            return self._known[key]
        return self._encode([fold(essay[piece]) for piece in _pieces(essay)])

    def table(self, vectors: np.ndarray, key: str) -> np.ndarray:
        likeness, others = vectors @ self._panel.T, [voter != key for voter in self._known]
        anywhere, at_opening = (
            np.maximum.reduceat(each, self._starts, axis=1)[:, others]
            for each in (likeness, np.where(self._opens, likeness, -1))
        )
        columns = [*np.quantile(anywhere, _QUANTILES, axis=1), np.median(at_opening, axis=1)]
        return np.column_stack(columns if self._task is None else [*columns, (vectors @ self._task.T).max(axis=1)])


def _stem_rates(essay: AnalysedText) -> dict[str, float]:
    counts = Counter(look_up(word).stem for word in essay.words)
    return {stem: count / (len(essay.words) + 10) for stem, count in counts.items()}


def _opening_stems(essay: AnalysedText) -> set[str]:
    return {look_up(word).stem for word in essay.words[:_OPENING_WORDS]}


def _usual_rate(word: str) -> float:
    entry = look_up(word)
    return _usual_shares().get(entry.stem, 0) + 0.03 / 10 ** (entry.rarity or 4.5) + 5e-5


@cache
def _usual_shares() -> dict[str, float]:
    return json.loads(WORD_SHARES_FILE.read_text(encoding="utf-8"))
