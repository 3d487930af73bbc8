"""A text as the teacher sees it, with its words, sentences and paragraphs at their places in it."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from aes_desk.support.folders import LANGUAGE_FOLDERS
from aes_desk.text.tokens import WORD, fold
from aes_desk.values.marks import Mark

_PARAGRAPH = re.compile(r"\S(?:[^\n]*\S)?")
# Students leave out the space after a full stop, or put it before.
_SENTENCE_END = re.compile(r"""[.!?…।॥؟۔։።]+["'”’)\]]*(?=\s)|(?<=[a-z])[.!?](?=[A-Z])|(?<=\s)[.!?](?=[A-Za-z])""")
_OPENING_MARKS = re.compile(r"""(?<!\S)["'“‘(\[]+\Z""")
_CLOSING_MARKS = re.compile(r"(?: ?[.,;:!?…]|[^\w\s@])+")
_SPEECH_TAG = re.compile(r"""["”’'] [a-z(]""")


class Extent(NamedTuple):
    """A stretch of a text, in code points."""

    start: int
    end: int


class AnalysedText:
    """Each part is worked out when it is first asked for. Make one with `analysed`."""

    def __init__(self, text: str) -> None:
        self.text = text

    def __getitem__(self, place: Extent) -> str:
        return self.text[place.start : place.end]

    @cached_property
    def word_places(self) -> tuple[Extent, ...]:
        return tuple(Extent(*match.span()) for match in WORD.finditer(self.text))

    @cached_property
    def words(self) -> tuple[str, ...]:
        """Folded and in lower case, one for each of `word_places`."""
        return tuple((word if word.isascii() else fold(word)).lower() for word in WORD.findall(self.text))

    @cached_property
    def paragraphs(self) -> tuple[Extent, ...]:
        return tuple(Extent(*match.span()) for match in _PARAGRAPH.finditer(self.text))

    @cached_property
    def sentences(self) -> tuple[Extent, ...]:
        """Each has a word, keeps its closing marks, and lies within one paragraph."""
        return tuple(sentence for paragraph in self.paragraphs for sentence in self._sentences_of(paragraph))

    def words_in(self, place: Extent) -> range:
        """The numbers of the words that start in `place`."""
        return range(bisect_left(self._word_starts, place.start), bisect_left(self._word_starts, place.end))

    def words_of(self, place: Extent) -> Sequence[str]:
        numbers = self.words_in(place)
        return self.words[numbers.start : numbers.stop]

    def extent_of(self, words: range) -> Extent:
        """Some words, with the quotation marks and punctuation that cling to them."""
        start, end = self.word_places[words[0]].start, self.word_places[words[-1]].end
        opening = _OPENING_MARKS.search(self.text, max(start - 4, 0), start)
        closing = _CLOSING_MARKS.match(self.text, end)
        return Extent(opening.start() if opening else start, closing.end() if closing else end)

    def places_of(self, chosen: Sequence[bool]) -> list[Extent]:
        """Each unbroken run of chosen words."""
        runs = (list(run) for is_chosen, run in groupby(range(len(chosen)), chosen.__getitem__) if is_chosen)
        return [Extent(self.word_places[run[0]].start, self.word_places[run[-1]].end) for run in runs]

    @cached_property
    def _word_starts(self) -> list[int]:
        return [place.start for place in self.word_places]

    def _sentences_of(self, paragraph: Extent) -> Iterator[Extent]:
        text = self.text
        ends = [
            end
            for end in (match.end() for match in _SENTENCE_END.finditer(text, *paragraph))
            if not _abbreviation().search(text, max(end - 8, paragraph.start), end)
            and not _SPEECH_TAG.match(text, end - 1)
        ]
        for start, end in pairwise([paragraph.start, *ends, paragraph.end]):
            if WORD.search(text, start, end):
                yield Extent(end - len(text[start:end].lstrip()), end)


@cache
def _abbreviation() -> re.Pattern[str]:
    """Those of every language's folder, since sentences are wanted before the language is known; and such as "z.B."."""
    files = sorted(LANGUAGE_FOLDERS.glob("*/abbreviations.txt"))
    lines = (line for file in files for line in file.read_text("utf-8").splitlines() if line and line[0] != "#")
    return re.compile(rf"\b(?:[A-Za-z]\.[A-Za-z]|{'|'.join(lines)})\.$")


# Setting aside, flags and marks each read the essays of a class in turn.
@lru_cache(maxsize=256)
def analysed(text: str) -> AnalysedText:
    return AnalysedText(text)


def sentences(text: str) -> list[str]:
    essay = AnalysedText(text)
    return [essay[sentence] for sentence in essay.sentences]


def blanked(text: str, marks: Iterable[Mark]) -> str:
    """The text with line breaks in place of the marked passages, so that all else keeps its place."""
    for mark in marks:
        text = text[: mark.start] + "\n" * (mark.end - mark.start) + text[mark.end :]
    return text
