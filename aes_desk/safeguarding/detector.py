"""The passages of one essay that an adult should read."""

from pathlib import Path

import numpy as np

from aes_desk.encoder.cache import Arrays, Recipe, TextCache
from aes_desk.encoder.catalogue import MINILM
from aes_desk.encoder.loading import encoder_name
from aes_desk.safeguarding import network
from aes_desk.safeguarding.cues import is_worth_reading
from aes_desk.safeguarding.passages import passages
from aes_desk.safeguarding.rules import LABELS, label_by_rule
from aes_desk.safeguarding.wording import plain
from aes_desk.text.analysed import AnalysedText, Extent, analysed
from aes_desk.values.marks import Mark, MarkKind

NOTE = "Please read this passage yourself. The check can be wrong, and it misses some disclosures."

_COLUMNS = ("places", "labels", "chances")
_BY_RULE = 0.9
_WORTH_CONTEXT = 0.05
_FEWEST_GIVEN_WORDS = 6


def concerns(text: str, given: str = "", use_encoder: bool = True, cache: Path | None = None) -> tuple[Mark, ...]:
    """`text` is all that was handed in, and `given` the task and the reading, whose sentences are not the child's."""
    essay = analysed(text)
    found = [
        _mark(label, place, _BY_RULE) for place in passages(essay) if (label := label_by_rule(plain(essay[place])))
    ]
    if use_encoder and encoder_name():
        read = read_passages(text, cache)
        found += [
            _mark(LABELS[label], Extent(*place), chance)
            for place, label, chance in zip(*(read[name].tolist() for name in _COLUMNS), strict=True)
            if chance >= network.threshold()
        ]
    return _without_overlaps([mark for mark in found if not _is_given(essay, mark, given)])


def read_passages(text: str, cache: Path | None) -> Arrays:
    """The places that the network read, and their chances."""
    return TextCache(cache).get(Recipe(f"concerns-{network.digest()}", MINILM.name, 1), text, _read)


def _read(text: str) -> Arrays:
    """A doubtful passage is read again with each of its neighbours."""
    essay = analysed(text)
    places = passages(essay)
    wordings = [plain(essay[place]) for place in places]
    chosen = [number for number, wording in enumerate(wordings) if is_worth_reading(wording)]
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
