"""Where some words stand in the reading passage, despite the slips of copying them out."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache
from heapq import nlargest
from itertools import pairwise

from aes_desk.languages.language import Language
from aes_desk.text.analysed import AnalysedText, Extent, analysed

_EDITORIAL = re.compile(r"\[[^\]]*\]|\([^)]*\d\)|@[A-Z]+\d+")
"""The writer's own words in brackets, a page's number, and a corpus's masks."""
_BREAK, _PAUSE = re.compile(r"[.…!?\[]"), re.compile(r"[.…!?,;:—\n]")
_LONGEST_SKIP, _SHORT_SKIP, _BEAM = 20, 3, 6
_ALIKE, _SMALL_WORD, _MOST_CHANGED = 0.7, 0.4, 0.28
_NOT_NOUNS = ("RB", "JJ", "VBD", "VBN")

_Link = tuple[int, int]
"""The numbers of a quoted word and of the passage's word that it stands for."""
_Chain = tuple[float, tuple[_Link, ...]]


@dataclass(frozen=True)
class Match:
    place: Extent
    """In the passage."""
    words: int
    """How many of the quoted words lead up to the last that was matched."""
    changed: float
    """The share of them that are not the passage's. Slips of spelling do not count."""
    changes_sense: bool

    @property
    def is_found(self) -> bool:
        return self.changed <= _MOST_CHANGED and not self.changes_sense


class Passage:
    def __init__(self, text: str, language: Language) -> None:
        self.text, self._language = analysed(text), language
        self._openings = [self.text.words_in(each).start for each in self.text.sentences]
        self._clauses = {self.text.words_in(Extent(0, at.end())).stop for at in _PAUSE.finditer(text)}
        self._places: defaultdict[str, list[int]] = defaultdict(list)
        for number, word in enumerate(self.text.words):
            self._places[self._stem(word)].append(number)

    def match(self, quoted: str) -> Match | None:
        """The stretch that is most like the quoted words."""
        text = AnalysedText(_EDITORIAL.sub(" [ ", quoted).replace("\x92", "'"))
        breaks = [0]
        for one, other in pairwise(text.word_places):
            breaks.append(breaks[-1] + bool(_BREAK.search(text.text, one.end, other.start)))
        matches = (self._judged(text.words, breaks, links) for _, links in self._chains(text.words, breaks))
        return min(matches, key=lambda each: (not each.is_found, each.changed), default=None)

    def _stem(self, word: str) -> str:
        return self._language.look_up(word or "a").stem.replace("'", "")

    def _like(self, word: str) -> list[int]:
        stem = self._stem(word)
        if stem in self._places:
            return self._places[stem]
        close = get_close_matches(stem, [each for each in self._places if each[:1] == stem[:1]], 2, 0.8)
        return [at for each in close for at in self._places[each]]

    def _chains(self, words: Sequence[str], breaks: Sequence[int]) -> list[_Chain]:
        """The best runs of matched words. Each scores one, and a gap costs by its length unless it is marked."""
        best: list[_Chain] = []
        last: dict[int, _Chain] = {}
        for at, word in enumerate(words):
            row = {}
            for there in self._like(word):
                options = [(0.0, ()), *filter(None, [last.get(there - 1)])]
                for score, links in best:
                    before, was = links[-1]
                    options.append(
                        (score - self._cost(at - before - 1, was, there, breaks[before] < breaks[at]), links)
                    )
                score, links = max(options, key=lambda option: option[0])
                row[there] = score + 1, (*links, (at, there))
            best, last = nlargest(_BEAM, [*row.values(), *best], key=lambda chain: chain[0]), row
        return [chain for chain in best if chain[0] > best[0][0] - 1]

    def _cost(self, unmatched: int, was: int, there: int, is_marked: bool) -> float:
        skipped = there - was - 1
        is_whole_clauses = was + 1 in self._clauses and not self._clauses.isdisjoint((there, there - 1))
        if is_marked or (is_whole_clauses and not unmatched):
            return min(skipped / 100, 0.9) + 0.1 * unmatched if skipped >= 0 else 2.5
        # Unmarked, the start of one sentence and the end of another make a third that nobody wrote.
        is_spliced = skipped > _SHORT_SKIP + unmatched and any(was < each <= there for each in self._openings)
        if is_spliced or not 0 <= skipped <= _LONGEST_SKIP:
            return float("inf")
        return 0.3 + 0.2 * min(abs(skipped - unmatched), 8)

    def _judged(self, words: Sequence[str], breaks: Sequence[int], links: Sequence[_Link]) -> Match:
        citing, theirs = self._language.citing, self.text.words
        (first, start), (last, end) = links[0], links[-1]
        edges = [(-1, max(start - first, 0) - 1), *links, (len(words), end + len(words) - last)]
        gaps = [(words[one + 1 : at], theirs[was + 1 : there]) for (one, was), (at, there) in pairwise(edges)]
        unmarked = (
            there - was - (at - one) for (one, was), (at, there) in pairwise(links) if breaks[one] == breaks[at]
        )
        changed = sum(_SMALL_WORD * min(skipped, _SHORT_SKIP + 1) for skipped in unmarked if skipped > 0)
        denials, is_opposed = 0, False
        for written, original in [*gaps, *(([words[at]], [theirs[there]]) for at, there in links)]:
            while written and original and written[0] == original[0]:
                written, original = written[1:], original[1:]
            while written and original and written[-1] == original[-1]:
                written, original = written[:-1], original[:-1]
            if "".join(written) in ("".join(original), "".join(original[:1]) or None):
                continue
            is_slip = len(written) <= _SHORT_SKIP and _are_alike("".join(written), "".join(original))
            if is_slip and any(map(self._language.is_misspelt, written)):
                continue
            # A long stretch may be left out with its "not", and the rest still be true.
            if is_near := len(original) <= len(written) + _SHORT_SKIP:
                is_opposed |= citing.are_opposed(written, original) or self._is_swap(written, original)
            if is_near or citing.denials(written):
                denials += citing.denials(written) - citing.denials(original)
            # A few words may change places. More are a new sentence.
            near = original if is_near and len(written) <= _SHORT_SKIP else ()
            own = (word for word in written if not any(_are_alike(word, each) for each in near))
            changed += 0 if is_slip else sum(map(self._weight, own))
        numbers = sorted(there for _, there in links)
        place = Extent(self.text.word_places[numbers[0]].start, self.text.word_places[numbers[-1]].end)
        return Match(place, last + 1, changed / max(sum(map(self._weight, words)), 1), is_opposed or bool(denials))

    def _is_swap(self, written: Sequence[str], original: Sequence[str]) -> bool:
        """Words from elsewhere in the passage in the place of others: one noun for another, or a whole phrase."""
        own = (word for word in written if word and not any(_are_alike(word, each) for each in original))
        moved = [word for word in own if self._weight(word) == 1 and self._stem(word) in self._places]
        if len(written) == len(original) == len(moved) == 1 and self._weight(original[0]) == 1:
            return not any(self._language.look_up(word).tag.startswith(_NOT_NOUNS) for word in (*moved, *original))
        return len(moved) > 1 and bool(original)

    def _weight(self, word: str) -> float:
        """A word that is misspelt past knowing may be the right one."""
        entry = self._language.look_up(word or "a")
        return 1 if entry.is_content and (entry.is_known or word in self.text.words) else _SMALL_WORD


@lru_cache(maxsize=50_000)
def _are_alike(one: str, other: str) -> bool:
    if 2 * min(len(one), len(other)) < _ALIKE * (len(one) + len(other)):
        return False
    return SequenceMatcher(None, one, other).ratio() >= _ALIKE


# A class shares its task and its passage.
passage_of = lru_cache(maxsize=8)(Passage)
