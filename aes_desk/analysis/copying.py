"""Passages that classmates share, found in time about linear in the class.

A seed is three words in a row. Seeds that two essays have in step, with few words between, chain into a match.
"""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, count

import numpy as np

from aes_desk.analysis.aside.rules import OFF_TOPIC
from aes_desk.analysis.essay import EssayAnalysis
from aes_desk.languages.citing import Citing
from aes_desk.support.messages import Progress, reported, silent
from aes_desk.text.analysed import Extent, analysed, blanked
from aes_desk.text.reuse import NEARLY_ALL, covered, runs
from aes_desk.text.tokens import QUOTATION
from aes_desk.values.marks import Mark, MarkKind, SharedPassage

CLASSMATE = "classmate"

_SEED, _LONGEST_GAP, _MOST_DRIFT = 3, 8, 4
_SHORTEST_PIECE, _SHORTEST_PASSAGE = 10, 30
"""In words. A passage of 40 comes out shorter when words near its ends were changed."""
_NEIGHBOURS, _FEWEST_VOTES, _BAND, _BANDS = 4, 5, 16, 1024
_LEAST_EVIDENCE, _LEAST_BESIDE_PASSAGE = 18, 12
"""More is asked where the class may have read something unknown. `benchmarks.copying --develop` tries others."""
_HOLDING, _MOST_OF_IT = 0.5, 0.6
_FEW, _SECTION = 6, 20

# Joiners and loose accents do not part a word. Chinese and Japanese have no spaces, so each sign counts as one.
_WORD = re.compile(r"[\u3040-\u9fff]|\w[\w'’\u0300-\u036f\u200b-\u200f\u2060]*")
_CYRILLIC = str.maketrans("АВЕКМНОРСТУХЅІЈаеорсухѕіјԁһԛԝӏ", "ABEKMHOPCTYXSIJaeopcyxsijdhqwl")
_GREEK = str.maketrans("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧαεικνορτυχ", "ABEZHIKMNOPTYXaeikvoptux")
_LOOK_ALIKES = _CYRILLIC | _GREEK | str.maketrans("ɑɡı", "agi")
_SAME_SHAPE = str.maketrans("01i", "oll")


@lru_cache(maxsize=2**15)
def _skeleton(word: str) -> str:
    """The same for all spellings that look alike."""
    plain = unicodedata.normalize("NFKD", word).translate(_LOOK_ALIKES).casefold()
    return "".join(filter(str.isalnum, plain)).translate(_SAME_SHAPE)


class _Text:
    def __init__(self, text: str, numbers: defaultdict[tuple[str, ...], int]) -> None:
        """`numbers` gives each seed the same number in every text."""
        found = list(_WORD.finditer(text))
        self.text, self.places = text, [word.span() for word in found]
        self.seeds = [numbers[seed] for seed in runs([_skeleton(word[0]) for word in found], _SEED)]

    def quoted(self, citing: Citing) -> list[int]:
        """The seeds between quotation marks, unless those enclose the whole text."""
        starts = [start for start, _ in self.places]
        found = citing.quotations(analysed(self.text)) if QUOTATION.search(self.text) else []
        spans = (np.searchsorted(starts, each.place) for each in found if each.is_closed)
        return [s for at, end in spans if end - at < len(starts) for s in self.seeds[at : max(end - _SEED + 1, 0)]]

    def extent(self, words: np.ndarray) -> Extent:
        return Extent(self.places[words[0]][0], self.places[words[-1]][1])


_Match = tuple[list[int], list[int]]
"""Where its seeds stand in each of two texts."""


def _length(places: Sequence[int]) -> int:
    return places[-1] - places[0] + _SEED


def _matches(one: _Text, other: _Text) -> list[_Match]:
    """In the order of `one`. Each seed prolongs the latest match with which it is in step."""
    where = defaultdict(list)
    for at, seed in enumerate(other.seeds):
        where[seed].append(at)
    found: list[_Match] = []
    live: list[_Match] = []
    for at, seed in enumerate(one.seeds):
        if seed not in where:
            continue
        live = [match for match in live if at - match[0][-1] <= _SEED + _LONGEST_GAP]
        for own, theirs in live:
            places, expected = where[seed], theirs[-1] + at - own[-1]
            first = bisect_left(places, max(expected - _MOST_DRIFT, theirs[-1] + 1))
            near = min(places[first : first + _MOST_DRIFT], key=lambda place: abs(place - expected), default=None)
            if near is not None and near <= expected + _MOST_DRIFT:
                own.append(at)
                theirs.append(near)
                break
        else:
            started = [([at], [place]) for place in where[seed][:_NEIGHBOURS]]
            found += started
            live += started
    return [match for match in found if _length(match[0]) >= _SHORTEST_PIECE and 3 * len(match[0]) >= _SHORTEST_PIECE]


class _Search:
    """The seeds of a whole class."""

    def __init__(self, texts: Sequence[str], essay: EssayAnalysis, progress: Progress) -> None:
        """`essay` is any of them."""
        numbers: defaultdict[tuple[str, ...], int] = defaultdict(count().__next__)
        self.texts = [_Text(text, numbers) for text in reported(texts, "Looking for shared passages", progress)]
        credited = _Text(essay.task.given, numbers).seeds
        credited += chain.from_iterable(text.quoted(essay.language.citing) for text in self.texts)
        self.is_own = np.ones(len(numbers), dtype=bool)
        self.is_own[credited] = False
        seeds = np.fromiter(chain.from_iterable(text.seeds for text in self.texts), dtype=np.int64)
        essays = np.repeat(np.arange(len(texts)), [len(text.seeds) for text in self.texts])
        places = np.arange(seeds.size) - np.searchsorted(essays, essays)
        # Each seed's first place in each essay that has it, by seed and then by essay.
        _, first = np.unique(seeds * len(texts) + essays, return_index=True)
        self._seeds, self._essays, self._places = seeds[first], essays[first], places[first]
        self._starts = np.searchsorted(self._seeds, np.arange(len(numbers) + 1))

    def candidates(self, works: Sequence[str | int]) -> list[tuple[int, int]]:
        """For each essay, the few with which it has most seeds in step. A seed pairs each holder with the next few.

        Essays with equal `works` are one piece of work.
        """
        votes = []
        for step in range(1, _NEIGHBOURS + 1):
            at = np.flatnonzero((self._seeds[step:] == self._seeds[:-step]) & self.is_own[self._seeds[step:]])
            band = (self._places[at] - self._places[at + step]) // _BAND % _BANDS
            votes.append((self._essays[at] * len(self.texts) + self._essays[at + step]) * _BANDS + band)
        cells, counts = np.unique(np.concatenate(votes), return_counts=True)
        ranked = cells[np.argsort(-counts, kind="stable")[: (counts >= _FEWEST_VOTES).sum()]] // _BANDS
        chosen, taken = [], Counter[int]()
        for one, other in (divmod(pair, len(self.texts)) for pair in dict.fromkeys(ranked.tolist())):
            if min(taken[one], taken[other]) < _NEIGHBOURS and works[one] != works[other]:
                chosen.append((one, other))
                taken.update((one, other))
        return chosen

    def shared(self, one: int, other: int, least: float) -> list[_Match]:
        """The matches of a pair, if one is a passage of their own or together they are most of an essay."""
        pair = self.texts[one], self.texts[other]
        matches, (shorter, longer) = _matches(*pair), sorted(len(text.places) for text in pair)
        if (total := sum(_length(own) for own, _ in matches)) < _SHORTEST_PASSAGE:
            return []
        seeds = [np.unique([pair[0].seeds[at] for at in own]) for own, _ in matches]
        if total >= NEARLY_ALL * longer and sum(self.is_own[each].sum() for each in seeds) >= least:
            return matches
        # What a whole section or nearly all of the class has, in essays that differ, was handed out.
        crowd = np.clip(NEARLY_ALL * len(self.texts), 4, _SECTION)
        kept, has_passage, scattered = [], False, 0.0
        for match, (evidence, holders) in zip(matches, map(self._weigh, seeds), strict=True):
            if evidence >= 1 and holders < crowd:
                kept.append(match)
                has_passage |= evidence >= least and _length(match[0]) >= _SHORTEST_PASSAGE
                # Short pieces that many have, with their own words between, are a frame.
                scattered += evidence * (holders <= _FEW)
        return kept if has_passage or (scattered >= 2 * least and total >= _MOST_OF_IT * shorter) else []

    def _weigh(self, seeds: np.ndarray) -> tuple[float, int]:
        """How many of a match's seeds tell of copying, and how many essays have the match.

        A seed tells less when essays that lack the match have it too, as a stock phrase or a line of a source that
        the teacher did not enter. So a passage weighs the same however many have the whole of it.
        """
        lists = [self._essays[self._starts[seed] : self._starts[seed + 1]] for seed in seeds.tolist()]
        essays, sizes = np.concatenate(lists), list(map(len, lists))
        has_match = np.bincount(essays) >= _HOLDING * seeds.size
        others = np.add.reduceat(~has_match[essays], np.cumsum([0, *sizes[:-1]]), dtype=int)
        holders = int(has_match.sum())
        # Among many copies, a few are changed too much to be known as such.
        return float((self.is_own[seeds] / (1 + np.maximum(others - holders // _FEW * 2, 0))).sum()), holders


def shared_passages(
    essays: Sequence[EssayAnalysis], groups: Sequence[str], progress: Progress, margin: float = 0
) -> dict[int, tuple[SharedPassage, ...]]:
    """By essay, those with the closest classmate first. The copies of a group's one essay are not compared.

    `margin` is added to the evidence that a passage needs.
    """
    texts = {at: _compared(essay) for at, essay in enumerate(essays) if essay.own}
    if len(texts) < 2:
        return {}
    order = sorted(texts, key=texts.__getitem__)  # So that the order of the rows changes nothing.
    search = _Search([texts[at] for at in order], essays[0], progress)
    least = margin + (_LEAST_BESIDE_PASSAGE if essays[0].task.passage.strip() else _LEAST_EVIDENCE)
    found: defaultdict[int, dict[int, list[list[int]]]] = defaultdict(dict)
    for one, other in search.candidates([groups[at] + texts[at] if groups and groups[at] else at for at in order]):
        if matches := search.shared(one, other, least):
            found[one][order[other]], found[other][order[one]] = map(list, zip(*matches, strict=True))
    return {order[at]: tuple(_passages(search.texts[at], by_classmate)) for at, by_classmate in found.items()}


def _passages(text: _Text, by_classmate: dict[int, list[list[int]]]) -> Iterator[SharedPassage]:
    """No word is in two of them: it goes to the classmate who shares most."""
    is_free = np.ones(len(text.places), dtype=bool)
    for classmate, matches in sorted(by_classmate.items(), key=lambda item: -sum(map(len, item[1]))):
        for match in sorted(matches, key=len, reverse=True):
            for run in _unbroken(match[0] + np.flatnonzero(is_free[match[0] : match[-1] + _SEED])):
                if run.size >= min(_SHORTEST_PIECE, _length(match)):
                    is_free[run] = False
                    mark = Mark(MarkKind.SHARED, CLASSMATE, *text.extent(run))
                    yield SharedPassage(mark, classmate, run.size, run.size / is_free.size)


def shared_words(one: EssayAnalysis, other: EssayAnalysis) -> tuple[list[Extent], list[Extent]]:
    """In each of a pair, the very words that both have, without those that were changed, given or quoted."""
    search = _Search([_compared(one), _compared(other)], one, silent)
    matches = _matches(*search.texts)

    def places(side: int) -> list[Extent]:
        text = search.texts[side]
        starts = [at for match in matches for at in match[side] if search.is_own[text.seeds[at]]]
        return [text.extent(run) for run in _unbroken(np.flatnonzero(covered(starts, _SEED, len(text.places))))]

    return places(0), places(1)


def _compared(essay: EssayAnalysis) -> str:
    """A passage that is off the topic can be a classmate's too."""
    return blanked(essay.text, (mark for mark in essay.set_aside if mark.label != OFF_TOPIC))


def _unbroken(words: np.ndarray) -> list[np.ndarray]:
    return np.split(words, np.flatnonzero(np.diff(words) > 1) + 1) if words.size else []
