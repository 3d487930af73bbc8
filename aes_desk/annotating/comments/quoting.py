"""The parts of an essay that a remark may quote."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from aes_desk.annotating.results import SURE, Outline
from aes_desk.text.analysed import AnalysedText, Extent
from aes_desk.text.lexicon import look_up
from aes_desk.values.marks import Mark, MarkKind, MarkStatus

_FEWEST_WORDS, _MOST_WORDS, _OPENING_WORDS = 5, 32, 14
_LONGEST_QUOTE = 260
_MOST_UNKNOWN = 0.3


@dataclass(frozen=True)
class Finding:
    """What a remark rests on."""

    places: tuple[Extent, ...]
    quote: str
    label: str = ""


@dataclass(frozen=True)
class QuotableEssay:
    text: AnalysedText
    marks: Sequence[Mark]
    outline: Outline | None
    passage: str

    def of_kind(self, kind: MarkKind) -> list[Mark]:
        return [mark for mark in self.marks if mark.kind is kind and mark.status is not MarkStatus.REJECTED]

    def may_quote(self, place: Extent) -> bool:
        """A passage that was once taken for a concern stays unquoted, whatever the teacher made of it."""
        return not any(mark.overlaps(*place) for mark in self._barred)

    @cached_property
    def own_sentences(self) -> list[Extent]:
        return [sentence for sentence in self.text.sentences if self.may_quote(sentence)]

    @cached_property
    def sentences(self) -> list[Extent]:
        """Those that are the student's own, and long and English enough to stand in a remark."""
        barred = "\n".join(self.text.text[mark.start : mark.end] for mark in self._barred)
        return [each for each in self.own_sentences if self._is_prose(each) and self.text[each] not in barred]

    @cached_property
    def slips(self) -> list[Mark]:
        return [mark for mark in self.of_kind(MarkKind.LANGUAGE) if self.may_quote(Extent(mark.start, mark.end))]

    def words(self, place: Extent) -> Sequence[str]:
        numbers = self.text.words_in(place)
        return self.text.words[numbers.start : numbers.stop]

    def labelled(self, label: str) -> list[Extent]:
        """The sentences that are surely this element of the argument, the surest first."""
        marks = [
            mark
            for mark in self.of_kind(MarkKind.ARGUMENT)
            if mark.label == label and (mark.confidence >= SURE or mark.status is MarkStatus.ACCEPTED)
        ]
        marks.sort(key=lambda mark: -mark.confidence)
        return [each for mark in marks for each in self.sentences if mark.overlaps(*each)]

    def lacks(self, label: str) -> bool:
        return self.outline is not None and label in self.outline.lacks

    def best(self, sentences: Iterable[Extent], label: str = "") -> Finding | None:
        """The first of those that can be quoted whole, with the fewest slips."""

        def faults(sentence: Extent) -> int:
            return 2 * (len(self.words(sentence)) > _MOST_WORDS) + sum(slip.overlaps(*sentence) for slip in self.slips)

        chosen = min(sentences, key=faults, default=None)
        return self.quoting(chosen, label) if chosen else None

    def quoting(self, place: Extent, label: str = "") -> Finding:
        """A long stretch is cut to its opening words. What stands between the quotation marks is the text itself."""
        numbers = self.text.words_in(place)
        end = place.end if len(numbers) <= _MOST_WORDS else self.text.word_places[numbers[_OPENING_WORDS - 1]].end
        shown = self.text.text[place.start : min(end, place.start + _LONGEST_QUOTE)]
        if place.start + len(shown) < place.end:
            return Finding((place,), f"“{shown}”…", label)
        return Finding((place,), f"“{shown}”" + ("." if shown[-1].isalnum() else ""), label)

    @cached_property
    def _barred(self) -> list[Mark]:
        return [*self.of_kind(MarkKind.SET_ASIDE), *(mark for mark in self.marks if mark.kind is MarkKind.CONCERN)]

    def _is_prose(self, sentence: Extent) -> bool:
        words = [word for word in self.words(sentence) if word]
        entries = list(map(look_up, words))
        is_english = sum(entry.misspelt for entry in entries) <= _MOST_UNKNOWN * len(words)
        return len(set(words)) >= _FEWEST_WORDS and is_english and any(entry.is_content for entry in entries)
