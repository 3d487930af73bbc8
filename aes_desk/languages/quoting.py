"""The parts of an essay that a remark may quote."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from aes_desk.languages.citing import IN_PASSAGE, MARK, NOT_IN_PASSAGE
from aes_desk.languages.vocabulary import Vocabulary
from aes_desk.text.analysed import AnalysedText, Extent
from aes_desk.text.annotation import SURE, Annotation, PointFinding, PointStatus
from aes_desk.text.reuse import copied_words, runs_of
from aes_desk.values.essays import Task
from aes_desk.values.marks import Mark, MarkKind, MarkStatus

_FEWEST_WORDS, _MOST_WORDS, _OPENING_WORDS, _WORDS_AROUND = 5, 36, 18, 6
_LONGEST_QUOTE = 260
_REPEATING = 5
"""How many slips are as bad as quoting a sentence twice."""
_ASKS_OR_QUOTES = re.compile(rf"\?|{MARK.pattern}")


@dataclass(frozen=True)
class Finding:
    """What a remark rests on."""

    places: tuple[Extent, ...]
    quote: str
    label: str = ""


@dataclass(frozen=True)
class QuotableEssay:
    text: AnalysedText
    annotation: Annotation
    task: Task
    language: Vocabulary
    spent: Sequence[Extent] = ()
    """What other remarks quote. It is quoted again only for want of anything else."""

    def avoiding(self, spent: Sequence[Extent]) -> "QuotableEssay":
        """The same essay, with all that has been worked out of it."""
        other = copy(self)
        vars(other)["spent"] = spent
        return other

    def of_kind(self, kind: MarkKind) -> list[Mark]:
        return [mark for mark in self.marks if mark.kind is kind and mark.status is not MarkStatus.REJECTED]

    def may_quote(self, place: Extent) -> bool:
        """A passage that was once taken for a concern stays unquoted, whatever the teacher made of it."""
        return not any(mark.overlaps(*place) for mark in self._barred)

    def is_fit(self, place: Extent) -> bool:
        return self.may_quote(place) and not any(shared(place, each) for each in self._unfit)

    @property
    def marks(self) -> Sequence[Mark]:
        return self.annotation.marks

    @cached_property
    def own_sentences(self) -> list[Extent]:
        return [sentence for sentence in self.text.sentences if self.may_quote(sentence)]

    @cached_property
    def paragraphs(self) -> list[list[Extent]]:
        """As sentences. A greeting, a title or a signature is no paragraph."""
        starts = [paragraph.start for paragraph in self.text.paragraphs]
        grouped = (list(run) for _, run in groupby(self.own_sentences, lambda each: bisect_right(starts, each.start)))
        return [each for each in grouped if any(map(self.is_prose, each))]

    @cached_property
    def own_words(self) -> int:
        return sum(len(self.words(sentence)) for sentence in self.own_sentences)

    @cached_property
    def sentences(self) -> list[Extent]:
        """Those that are the student's own, and long enough to stand in a remark."""
        barred = "\n".join(self.text.text[mark.start : mark.end] for mark in self._barred)
        borrowed = self.taken_from(self.task.given)
        return [
            each
            for each in self.own_sentences
            if self.is_prose(each)
            and each not in self._unfit
            and self.text[each] not in barred
            and 2 * sum(shared(each, place) for place in borrowed) <= each.end - each.start
        ]

    @cached_property
    def statements(self) -> list[Extent]:
        """Those of `sentences` that assert something in the student's voice, the fullest that stand alone first."""
        plain = (each for each in self.sentences if not _ASKS_OR_QUOTES.search(self.text[each]))
        return sorted(plain, key=lambda each: (self.language.leans_on_another(self.text[each]), -len(self.stems(each))))

    def stems(self, place: Extent) -> set[str]:
        return self.language.content_stems(self.words(place))

    @cached_property
    def slips(self) -> list[Mark]:
        return [mark for mark in self.of_kind(MarkKind.LANGUAGE) if self.may_quote(Extent(mark.start, mark.end))]

    def taken_from(self, source: str) -> list[Extent]:
        return self.text.places_of(copied_words(self.text.words, runs_of(source)))

    def words(self, place: Extent) -> Sequence[str]:
        return self.text.words_of(place)

    def quotations(self, label: str, least: float = 0) -> list[Extent]:
        """One with a confidence of 1 has nothing but the passage's words."""
        marks = self.of_kind(MarkKind.QUOTATION)
        found = (Extent(mark.start, mark.end) for mark in marks if mark.label == label and mark.confidence >= least)
        return list(filter(self.is_fit, found))

    def points(self, status: PointStatus) -> list[tuple[str, PointFinding]]:
        """The key points with which it does this, the likeliest to be made first."""
        pairs = zip(self.task.key_points, self.annotation.points, strict=False)
        found = [(point.text, each) for point, each in pairs if each.status is status]
        return sorted(found, key=lambda pair: -pair[1].chance)

    @cached_property
    def classmates_too(self) -> list[Extent]:
        return [Extent(mark.start, mark.end) for mark in self.of_kind(MarkKind.SHARED)]

    @cached_property
    def doubted(self) -> list[Extent]:
        """What is never praised."""
        marks = (mark for mark in self.of_kind(MarkKind.QUOTATION) if mark.label == NOT_IN_PASSAGE)
        invented = (each for mark in marks for each in _overlapping(self.text.sentences, mark))
        return [*invented, *self._places(PointStatus.CONTRADICTED), *self.classmates_too]

    def is_doubted(self, place: Extent) -> bool:
        return any(shared(place, each) for each in self.doubted)

    def is_checked(self, place: Extent) -> bool:
        """Where a task has right answers, only a key point or the passage's very words are known to be right."""
        right = [*self._places(PointStatus.MADE), *self.quotations(IN_PASSAGE, 1)]
        has_answers = self.task.key_points or self.task.passage.strip()
        return not has_answers or any(each.start <= place.start and place.end <= each.end for each in right)

    def labelled(self, label: str, least: float = SURE) -> list[Extent]:
        """The sentences that are surely this element of the argument, the surest first."""
        marks = [
            mark
            for mark in self.of_kind(MarkKind.ARGUMENT)
            if mark.label == label and (mark.confidence >= least or mark.status is MarkStatus.ACCEPTED)
        ]
        marks.sort(key=lambda mark: -mark.confidence)
        return [each for mark in marks for each in _overlapping(self.sentences, mark)]

    def lacks(self, label: str) -> bool:
        """An explanation or a summary has no other side to lack."""
        if label in ("counterclaim", "rebuttal") and self.language.asks_to_inform(self.task.text):
            return False
        return self.annotation.outline is not None and label in self.annotation.outline.lacks

    def faults(self, place: Extent) -> int:
        """How badly it would read as a quotation."""
        words = [word for word in self.words(place) if word]
        starts, ends = self._slip_edges
        unknown = sum(not self.language.look_up(word).is_known or word[0] == "@" for word in words)
        slips = max(unknown, bisect_left(starts, place.end) - bisect_right(ends, place.start))
        return slips + 2 * (not self.is_whole(place)) + _REPEATING * any(shared(place, each) for each in self.spent)

    def is_whole(self, place: Extent) -> bool:
        """Whether it is short enough to be quoted in full."""
        return len(self.text.words_in(place)) <= _MOST_WORDS

    def best(self, sentences: Iterable[Extent], label: str = "") -> Finding | None:
        """The first of those that can be quoted whole, with the fewest slips."""
        chosen = min(sentences, key=lambda each: (self.faults(each), not self.text[each][0].isupper()), default=None)
        return self.quoting(chosen, label) if chosen else None

    def showing(self, pattern: re.Pattern[str], among: Iterable[Extent] | None = None) -> Finding | None:
        """The best sentence that has the pattern. A long one is cut to the words around it."""
        found = self._matches(pattern, among)
        return self._around(*min(found, key=lambda pair: self.faults(pair[0]))) if found else None

    def pointing(self, word: Extent) -> Finding:
        """A word, and then its sentence."""
        sentence = next(each for each in self.text.sentences if shared(each, word))
        context = self._around(sentence, word)
        return Finding((word, *context.places), f"“{self.text[word]}” in {context.quote}")

    def quoting(self, place: Extent, label: str = "") -> Finding:
        """A long stretch is cut to its opening words. What stands between the quotation marks is the text itself."""
        numbers = self.text.words_in(place)
        end = place.end if len(numbers) <= _MOST_WORDS else self.text.word_places[numbers[_OPENING_WORDS - 1]].end
        shown = self.text.text[place.start : min(end, place.start + _LONGEST_QUOTE)]
        if place.start + len(shown) < place.end:
            return Finding((place,), f"“{shown.strip()}”…", label)
        return Finding((place,), f"“{shown.strip()}”" + ("." if shown.rstrip()[-1:].isalnum() else ""), label)

    def is_prose(self, sentence: Extent) -> bool:
        words = [word for word in self.words(sentence) if word]
        is_foreign = any(shared(sentence, each) for each in self.annotation.foreign)
        return len(set(words)) >= _FEWEST_WORDS and not is_foreign and bool(self.stems(sentence))

    def _places(self, status: PointStatus) -> list[Extent]:
        """The teacher says whether a point is made, but not where."""
        found = (each for each in self.annotation.points if each.status is status and not each.is_teachers)
        return [each.place for each in found if each.place]

    def _matches(self, pattern: re.Pattern[str], among: Iterable[Extent] | None) -> list[tuple[Extent, Extent]]:
        searched = ((each, pattern.search(self.text[each])) for each in (self.sentences if among is None else among))
        return [(each, Extent(each.start + at.start(), each.start + at.end())) for each, at in searched if at]

    def _around(self, sentence: Extent, core: Extent) -> Finding:
        numbers, inner = self.text.words_in(sentence), self.text.words_in(core)
        if len(numbers) <= _MOST_WORDS:
            return self.quoting(sentence)
        first = max(inner.start - _WORDS_AROUND, numbers.start)
        last = min(max(inner.stop + _WORDS_AROUND, first + _OPENING_WORDS), numbers.stop) - 1
        place = Extent(self.text.word_places[first].start, self.text.word_places[last].end)
        return Finding(
            (place,), f"{'…' * (first > numbers[0])}“{self.text[place]}”{'…' if last < numbers[-1] else '.'}"
        )

    @cached_property
    def _barred(self) -> list[Mark]:
        return [*self.of_kind(MarkKind.SET_ASIDE), *(mark for mark in self.marks if mark.kind is MarkKind.CONCERN)]

    @cached_property
    def _slip_edges(self) -> tuple[list[int], list[int]]:
        return sorted(slip.start for slip in self.slips), sorted(slip.end for slip in self.slips)

    @cached_property
    def _unfit(self) -> set[Extent]:
        return {each for each in self.own_sentences if self.language.is_unfit(self.text[each])}


def _overlapping(sentences: Sequence[Extent], mark: Mark) -> Sequence[Extent]:
    first = bisect_right(sentences, mark.start, key=lambda each: each.end)
    return sentences[first : bisect_left(sentences, mark.end, key=lambda each: each.start)]


def shared(one: Extent, other: Extent) -> int:
    """How many characters lie in both."""
    return max(min(one.end, other.end) - max(one.start, other.start), 0)
