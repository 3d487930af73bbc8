"""Passages that an essay repeats from itself, or takes from what its class was given."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from aes_desk.text.analysed import AnalysedText, Extent, analysed, sentences
from aes_desk.text.tokens import fold, words
from aes_desk.values.essays import Prompt

RUN = 8
"""This many identical words in a row are reuse, not chance."""

Run = tuple[str, ...]


def runs(tokens: Sequence[str], length: int = RUN) -> Iterator[Run]:
    return zip(*(tokens[offset:] for offset in range(length)), strict=False)


# A class shares its task and its passage.
@lru_cache(maxsize=8)
def runs_of(text: str) -> frozenset[Run]:
    return frozenset(runs(words(fold(text))))


def repeated_words(tokens: Sequence[str]) -> list[bool]:
    """Which words belong to a run that has come before."""
    length = min(RUN, max(2, len(tokens) // 2))  # A very short essay can be doubled too.
    first_at: dict[Run, int] = {}
    starts = [at for at, run in enumerate(runs(tokens, length)) if first_at.setdefault(run, at) < at]
    return covered(starts, length, len(tokens))


def copied_words(tokens: Sequence[str], given: frozenset[Run]) -> list[bool]:
    """Which words belong to one of the `given` runs."""
    return covered([at for at, run in enumerate(runs(tokens)) if run in given] if given else [], RUN, len(tokens))


def covered(starts: Sequence[int], length: int, size: int) -> list[bool]:
    covered = [False] * size
    for start in starts:
        covered[start : start + length] = [True] * length
    return covered


_SEED = 4
"""A match with a given text starts from this many identical words."""

_TEMPLATE_SHARE, _CIRCULATED_SHARE = 0.5, 0.05
_FEWEST_SHARERS = 3
NEARLY_ALL = 0.8
"""Plain prose was handed out only if this share of the class has it. Fewer may have it from one another."""


class GivenText:
    def __init__(self, text: str) -> None:
        self.analysed = analysed(text)
        self.seed = min(_SEED, len(self.analysed.words))
        self.starts: defaultdict[Run, list[int]] = defaultdict(list)
        for at, run in enumerate(runs(self.analysed.words, self.seed)):
            self.starts[run].append(at)


class Given:
    """The task, the reading passage, and any worksheet that most essays were typed into."""

    def __init__(self, prompt: Prompt) -> None:
        self._texts = prompt.texts
        self.task, self.passage = GivenText(prompt.task.text), GivenText(prompt.task.passage)

    @cached_property
    def template(self) -> dict[str, float]:
        """The folded lines that half of the essays have, with the share that has each."""
        return _shared((map(fold, text.splitlines()) for text in self._texts), _TEMPLATE_SHARE)

    @cached_property
    def circulated(self) -> dict[str, float]:
        """The folded sentences that several essays have. A task that the teacher never entered is among them."""
        lines = (map(fold, text.splitlines()) for text in self._texts)
        return _shared(([part for line in own for part in sentences(line)] for own in lines), _CIRCULATED_SHARE)


def _shared(essays: Iterable[Iterable[str]], share: float) -> dict[str, float]:
    # Copies of one essay count once, or a class of identical essays would be all template.
    distinct = {frozenset(filter(None, parts)) for parts in essays} - {frozenset()}
    counts = Counter(part for parts in distinct for part in parts)
    fewest = max(_FEWEST_SHARERS, share * len(distinct))
    return {part: count / len(distinct) for part, count in counts.items() if count >= fewest}


_LONGEST_THESIS, _SHORTEST_PASSAGE = 50, 20
_MUCH_OF_THE_ESSAY = 0.42
_REWORDED_RUN, _REWORDED_SHARE = 3, 0.8


def repeats(essay: AnalysedText, name: str, given: Given) -> Iterator[Extent]:
    """Passages that the essay has already said. A thesis restated at the end is too short to be one."""
    exact = repeated_words(essay.words)
    loose = _with_near_repeats(essay, exact)
    is_padded = sum(loose) >= _MUCH_OF_THE_ESSAY * len(loose)
    for run in map(essay.words_in, essay.places_of(loose if is_padded else exact)):
        extent = essay.extent_of(run)
        whole = sum(extent.start <= start and end <= extent.end for start, end in essay.sentences)
        is_passage = len(run) > _LONGEST_THESIS or (whole > 1 and len(run) >= _SHORTEST_PASSAGE)
        if is_passage or (is_padded and (whole or len(run) >= _MUCH_OF_THE_ESSAY * len(loose))):
            yield extent


def _with_near_repeats(essay: AnalysedText, exact: list[bool]) -> list[bool]:
    """Adds the sentences that come again in another order, or with a word changed here and there."""
    again, seen, openings = list(exact), set[Run](), set[Run]()
    for numbers in map(essay.words_in, essay.sentences):
        words = essay.words[numbers.start : numbers.stop]
        length = min(_REWORDED_RUN, len(words))
        own = list(runs(words, length))
        known = covered([at for at, run in enumerate(own) if run in seen], length, len(words))
        # Where an essay lacks its last full stop, one sentence holds its end and the start of the copy.
        holds_the_join = not known[0] and not openings.isdisjoint(own[1:])
        if sum(known) >= _REWORDED_SHARE * len(words) and not holds_the_join:
            again[numbers.start : numbers.stop] = [True] * len(words)
        seen.update(own)
        openings.update(own[:1])
    return again
