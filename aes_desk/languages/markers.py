"""An essay as every kind of mark sees it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING

from aes_desk.models.cache import Arrays
from aes_desk.text.analysed import AnalysedText, Extent
from aes_desk.text.annotation import Annotation, Genre
from aes_desk.text.reuse import copied_words, runs_of
from aes_desk.values.marks import Mark

if TYPE_CHECKING:
    from aes_desk.models.roberta import TokenVectors


@dataclass(frozen=True)
class EssayInContext:
    text: AnalysedText
    given: str = ""
    """The task, the passage and the writer's name, whose words are no errors."""
    set_aside: tuple[Mark, ...] = ()
    encoded: Arrays | None = None
    """What the markers kept of the encoder's output; None without the encoder."""
    foreign: tuple[Extent, ...] = ()
    """The sentences in another language."""
    genre: Genre = Genre.OTHER

    @cached_property
    def own_sentences(self) -> dict[int, Extent]:
        """By its number, the part of each sentence that is not set aside."""
        return {number: part for number, each in enumerate(self.text.sentences) if (part := self.own_part(each))}

    @cached_property
    def openings(self) -> frozenset[int]:
        """The numbers of the words that open a sentence."""
        return frozenset(self.text.words_in(sentence)[0] for sentence in self.text.sentences)

    @cached_property
    def names(self) -> frozenset[str]:
        """In lower case, the words that have a capital in the middle of a sentence, or stand before such a word."""
        text = self.text
        capitals = {number for number, place in enumerate(text.word_places) if text.text[place.start].isupper()}
        inner = {number for number in capitals - self.openings if not text.words[number].startswith("i'")}
        leading = {number - 1 for number in inner if len(text.words[number]) > 1} & capitals
        return frozenset(text.words[number].removesuffix("'s") for number in inner | leading)

    @cached_property
    def copied(self) -> list[Extent]:
        """What comes from the task or the reading, with or without quotation marks."""
        return self.text.places_of(copied_words(self.text.words, runs_of(self.given)))

    def is_own(self, place: Extent) -> bool:
        """Whether nothing in `place` is set aside."""
        return not any(mark.start < place.end and place.start < mark.end for mark in self.set_aside)

    def own_part(self, sentence: Extent) -> Extent | None:
        """The longest run of its words that is not set aside: a heading may run into the first sentence."""
        if self.is_own(sentence):
            return sentence
        places = (self.text.word_places[word] for word in self.text.words_in(sentence))
        run = max((list(run) for is_own, run in groupby(places, self.is_own) if is_own), key=len, default=None)
        if run is None:
            return None
        return Extent(run[0].start, sentence.end if self.is_own(Extent(run[0].start, sentence.end)) else run[-1].end)


@dataclass(frozen=True)
class Marker:
    """One kind of mark."""

    find: Callable[[EssayInContext], Annotation]
    keep: Callable[[AnalysedText, "TokenVectors"], Arrays] | None = None
    """What `find` needs of the encoder's output. It is cached, so it depends on the text alone."""
    weights: tuple[str, ...] = ()
    """The shipped weights that `keep` uses."""
