"""What changed between two drafts, word by word."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from aes_desk.text.analysed import AnalysedText, Extent, analysed
from aes_desk.text.tokens import fold

_TOKEN = re.compile(r"\w+(?:['’]\w+)*|\S")
_MOST_PAIRS = 4_000_000
_MOST_EQUAL_PAIRS = 50_000
_ISLAND_WORDS, _REWRITE_WORDS = 2, 3
_SHARE_OF_OLD_PAIRS = 0.5


class Edit(NamedTuple):
    """Either side may be empty."""

    old: Extent
    new: Extent


class Changes:
    """Spaces, line breaks and the curl of a quotation mark are no change. Letter case and punctuation are."""

    def __init__(self, old: str, new: str) -> None:
        self.old, self.new = analysed(old), analysed(new)

    @cached_property
    def edits(self) -> list[Edit]:
        """Whole sentences are paired first, which is quick and keeps a stray "the" from pairing two that differ."""
        old, new = _sentences(self.old), _sentences(self.new)
        keys = [[tuple(_keys(text, each)) for each in own] for text, own in ((self.old, old), (self.new, new))]
        found: list[Edit] = []
        for first, last, start, end in _differences(*keys):
            found += self._edits_of(_between(self.old, old, first, last), _between(self.new, new, start, end))
        return found

    @cached_property
    def passages(self) -> list[Edit]:
        """The edits as a reader sees them: a word or two that a rewriting happens to keep does not part it."""
        found: list[Edit] = []
        for edit in self.edits:
            if found and self._run_together(found[-1], edit):
                last = found.pop()
                edit = Edit(Extent(last.old.start, edit.old.end), Extent(last.new.start, edit.new.end))
            found.append(edit)
        return found

    @property
    def words_added(self) -> int:
        return sum(len(self.new.words_in(edit.new)) for edit in self.passages)

    @property
    def words_removed(self) -> int:
        return sum(len(self.old.words_in(edit.old)) for edit in self.passages)

    def counterpart(self, place: Extent) -> Extent:
        """What stands in the new draft for a stretch of the old, with the whole of each edit that reaches into it."""
        return Extent(self._moved(place.start, is_end=False), self._moved(place.end, is_end=True))

    def is_kept(self, place: Extent) -> bool:
        """Whether a stretch of the old draft stands anywhere in the new, word for word."""
        return f" {' '.join(_keys(self.old, place))} " in self._new_keys

    def is_new(self, sentence: Extent) -> bool:
        """Whether a sentence of the new draft is more than an old one moved, split or touched up."""
        numbers = self.new.words_in(sentence)
        pairs = list(pairwise(self.new.words[numbers.start : numbers.stop]))
        return sum(pair in self._old_pairs for pair in pairs) < _SHARE_OF_OLD_PAIRS * len(pairs)

    @cached_property
    def _old_pairs(self) -> set[tuple[str, str]]:
        return set(pairwise(self.old.words))

    @cached_property
    def _new_keys(self) -> str:
        return f" {' '.join(_keys(self.new, Extent(0, len(self.new.text))))} "

    def _edits_of(self, old: Extent, new: Extent) -> Iterator[Edit]:
        before, after = _tokens(self.old, old), _tokens(self.new, new)
        for first, last, start, end in _differences(_keys(self.old, old), _keys(self.new, new)):
            yield Edit(_span(before, first, last, old.start), _span(after, start, end, new.start))

    def _run_together(self, one: Edit, other: Edit) -> bool:
        def size(edit: Edit) -> int:
            return len(self.old.words_in(edit.old)) + len(self.new.words_in(edit.new))

        island = len(self.old.words_in(Extent(one.old.end, other.old.start)))
        return island <= _ISLAND_WORDS and min(size(one), size(other)) >= _REWRITE_WORDS

    def _moved(self, position: int, is_end: bool) -> int:
        anchor = (0, 0)
        for old, new in self.edits:
            is_inside = old.start < position <= old.end if is_end else old.start <= position < old.end
            if is_inside:
                return new.end if is_end else new.start
            if old.end > position or (is_end and old.end == position):
                break
            anchor = (old.end, new.end)
        # The two drafts have the same tokens from the last edit on, though not the same spaces.
        passed = len(_tokens(self.old, Extent(anchor[0], position)))
        ahead = _tokens(self.new, Extent(anchor[1], len(self.new.text)))
        if is_end:
            return ahead[min(passed, len(ahead)) - 1].end if passed and ahead else anchor[1]
        return ahead[passed].start if passed < len(ahead) else len(self.new.text)


def _tokens(text: AnalysedText, place: Extent) -> list[Extent]:
    return [Extent(*token.span()) for token in _TOKEN.finditer(text.text, *place)]


def _keys(text: AnalysedText, place: Extent) -> list[str]:
    return [token if token.isascii() else fold(token) for token in _TOKEN.findall(text.text, *place)]


def _sentences(text: AnalysedText) -> list[Extent]:
    """Stretched to cover the whole text."""
    bounds = [0, *(sentence.end for sentence in text.sentences[:-1]), len(text.text)]
    return [Extent(*pair) for pair in pairwise(bounds)]


def _between(text: AnalysedText, sentences: Sequence[Extent], first: int, last: int) -> Extent:
    starts = [*(sentence.start for sentence in sentences), len(text.text)]
    return Extent(starts[first], starts[last])


def _differences(old: Sequence, new: Sequence) -> list[tuple[int, int, int, int]]:
    if len(old) * len(new) > _MOST_PAIRS:
        return [] if old == new else [(0, len(old), 0, len(new))]
    # Repetition makes the exact search cubic; the heuristic passes over what is repeated.
    counts = Counter(new)
    codes = SequenceMatcher(None, old, new, autojunk=sum(counts[key] for key in old) > _MOST_EQUAL_PAIRS).get_opcodes()
    return [(first, last, start, end) for kind, first, last, start, end in codes if kind != "equal"]


def _span(tokens: Sequence[Extent], first: int, last: int, start: int) -> Extent:
    """An empty one lies right after the token before it."""
    if first < last:
        return Extent(tokens[first].start, tokens[last - 1].end)
    position = tokens[first - 1].end if first else start
    return Extent(position, position)
