"""The passages of one essay that an adult should read."""

import math
from collections.abc import Iterator

import numpy as np

from aes_desk.languages.english.concerns import network
from aes_desk.languages.english.concerns.rules import DIGEST, GRAVE, LABELS, NEAR_HOME, label_by_rule
from aes_desk.languages.english.concerns.wording import plain
from aes_desk.models.cache import NO_CACHE, Arrays, Cache, CacheKey
from aes_desk.models.catalogue import MINILM, ROBERTA
from aes_desk.models.loading import NO_MODELS, Models
from aes_desk.text.analysed import AnalysedText, Extent, analysed
from aes_desk.text.tokens import QUOTATION
from aes_desk.values.marks import Mark, MarkKind

NOTE = "Please read this passage yourself. The check can be wrong, and it misses some disclosures."

_RULED = CacheKey("concern-rules", DIGEST, 1)
_COLUMNS = ("places", "labels", "chances")
_BY_RULE = 0.9
_WORTH_CONTEXT = 0.05
_FEWEST_GIVEN_WORDS = 6


def concerns(text: str, given: str = "", models: Models = NO_MODELS, cache: Cache = NO_CACHE) -> tuple[Mark, ...]:
    """`text` is all that was handed in, and `given` the task and the reading, whose sentences are not the child's."""
    essay = analysed(text)
    ruled = cache.get(_RULED, text, _by_rules)["found"].tolist()
    found = [_mark(LABELS[label], Extent(*place), _BY_RULE) for label, *place in ruled]
    if {MINILM, ROBERTA} <= models:
        read = read_passages(text, cache)
        found += [
            _mark(LABELS[label], Extent(*place), chance)
            for place, label, chance in zip(*(read[name].tolist() for name in _COLUMNS), strict=True)
            if chance >= network.threshold()
        ]
    return _without_overlaps([mark for mark in found if not _is_given(essay, mark, given)])


def _by_rules(text: str) -> Arrays:
    essay = analysed(text)
    labels = ((label_by_rule(plain(essay[place])), place) for place in passages(essay))
    return {"found": np.array([(LABELS.index(label), *place) for label, place in labels if label], np.int64)}


def read_passages(text: str, cache: Cache) -> Arrays:
    """The places that the network read, and their chances."""
    return cache.get(CacheKey(f"concerns-{network.digest()}", MINILM.name, 2), text, _read)


def _read(text: str) -> Arrays:
    """A doubtful passage is read again with each of its neighbours."""
    essay = analysed(text)
    places = passages(essay)
    wordings = [plain(essay[place]) for place in places]
    chosen = [number for number, wording in enumerate(wordings) if _is_worth_reading(wording)]
    alone = network.screen([wordings[number] for number in chosen])
    doubtful = {number for number, chances in zip(chosen, alone, strict=True) if chances.sum() >= _WORTH_CONTEXT}
    pairs = [
        Extent(places[number].start, places[number + 1].end)
        for number in range(len(places) - 1)
        if doubtful & {number, number + 1}
    ]
    read = [*(places[number] for number in chosen), *pairs]
    suspicions = np.vstack([alone, network.screen([plain(essay[pair]) for pair in pairs])])
    chances = [
        network.confirm(plain(essay[place]), float(row.sum())) for place, row in zip(read, suspicions, strict=True)
    ]
    return dict(zip(_COLUMNS, (np.array(read, np.int64), suspicions.argmax(axis=1), np.array(chances)), strict=True))


def _is_worth_reading(wording: str) -> bool:
    """Most sentences are neither grave nor personal, or are plainly about the topic, and are spared the network."""
    return bool(GRAVE.search(wording) or (NEAR_HOME.search(wording) and network.has_likely_words(wording)))


def _mark(label: str, place: Extent, confidence: float) -> Mark:
    return Mark(MarkKind.CONCERN, label, *place, confidence, NOTE)


def _is_given(essay: AnalysedText, mark: Mark, given: str) -> bool:
    words = [essay.words[number] for number in essay.words_in(Extent(mark.start, mark.end))]
    return len(words) >= _FEWEST_GIVEN_WORDS and " ".join(words) in " ".join(analysed(given).words)


def _without_overlaps(marks: list[Mark]) -> tuple[Mark, ...]:
    """The shortest passage that shows each concern."""
    kept: list[Mark] = []
    for mark in sorted(marks, key=lambda mark: (mark.end - mark.start, -mark.confidence)):
        if not any(other.overlaps(mark.start, mark.end) for other in kept):
            kept.append(mark)
    return tuple(sorted(kept, key=lambda mark: mark.start))


_MOST_WORDS, _STRIDE = 36, 16


def passages(text: AnalysedText) -> list[Extent]:
    """Sentences. A quotation stays with its speaker, and writing without full stops is read in overlapping parts."""
    quotations = [match.span() for match in QUOTATION.finditer(text.text)]
    joined: list[Extent] = []
    for sentence in text.sentences:
        if joined and any(start < joined[-1].end and sentence.start < end for start, end in quotations):
            sentence = Extent(joined.pop().start, sentence.end)
        joined.append(sentence)
    return [part for sentence in joined for part in _parts(text, sentence)]


def _parts(text: AnalysedText, sentence: Extent) -> Iterator[Extent]:
    words = text.words_in(sentence)
    if len(words) <= _MOST_WORDS:
        yield sentence
        return
    count = math.ceil(len(words) / _STRIDE)
    for part in range(count - 1):
        first, last = words[len(words) * part // count], words[len(words) * (part + 2) // count - 1]
        yield Extent(text.word_places[first].start, text.word_places[last].end)
