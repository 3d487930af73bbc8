"""Passages that an essay has already said. A thesis restated at the end is too short to be one."""

from collections.abc import Iterator

from aes_desk.text.analysed import AnalysedText, Extent
from aes_desk.text.aside.given import Given
from aes_desk.text.reuse import Run, covered, repeated_words, runs

_LONGEST_THESIS, _SHORTEST_PASSAGE = 50, 20
_MUCH_OF_THE_ESSAY = 0.42
_REWORDED_RUN, _REWORDED_SHARE = 3, 0.8


def repeats(essay: AnalysedText, name: str, given: Given) -> Iterator[Extent]:
    exact = repeated_words(essay.words)
    loose = _with_near_repeats(essay, exact)
    is_padded = sum(loose) >= _MUCH_OF_THE_ESSAY * len(loose)
    for words in map(essay.words_in, essay.places_of(loose if is_padded else exact)):
        extent = essay.extent_of(words)
        whole = sum(extent.start <= start and end <= extent.end for start, end in essay.sentences)
        is_passage = len(words) > _LONGEST_THESIS or (whole > 1 and len(words) >= _SHORTEST_PASSAGE)
        if is_passage or (is_padded and (whole or len(words) >= _MUCH_OF_THE_ESSAY * len(loose))):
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
