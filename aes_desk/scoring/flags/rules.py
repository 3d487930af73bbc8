"""Reasons for the teacher to look at an essay. No flag changes a score."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import groupby
from math import log, sqrt

import numpy as np

from aes_desk.features.duplicates import closest_copies
from aes_desk.scoring.flags.off_topic import off_topic
from aes_desk.support.progress import Progress, reported
from aes_desk.text.lexicon import look_up, pair_evidence
from aes_desk.text.reuse import copied_words, repeated_words, runs_of
from aes_desk.text.tokens import sentences, words
from aes_desk.values.essays import Prompt
from aes_desk.values.results import Flag, FlagKind

_EMPTY = Flag(FlagKind.EMPTY, "There is no writing here to score.")
_FEWEST_WORDS = 10
_SHORT_SHARE = 0.15
_REPEATED_SHARE = 0.4
_REPEATED_PASSAGE_WORDS = 30
_COPIED_SHARE = 0.7
_DUPLICATE_SHARE = 0.6
_FOREIGN_SHARE = 0.45
_ODD_PAIR_SHARE = 0.15
_UNUSUAL_DEVIATIONS = 3.0
# Each trait of an essay's outline, with what lying far below or above the graded essays means.
_OUTLINE_WORDS = (
    ("is much shorter than", "is much longer than"),
    ("has much shorter sentences than", "has much longer sentences than"),
    ("has far fewer spelling errors than", "has many more spelling errors than"),
    ("uses much shorter words than", "uses much longer words than"),
)


@dataclass(frozen=True)
class _Reading:
    word_count: int
    flags: list[Flag]
    outline: tuple[float, ...]


class ClassFlags:
    def __init__(self, prompt: Prompt) -> None:
        """The prompt's texts are the students' own writing, folded."""
        self._prompt = prompt
        self._given = runs_of(f"{prompt.task} {prompt.passage}")
        self._of_texts: list[list[Flag]] | None = None
        self._outlines = np.zeros((0, len(_OUTLINE_WORDS)))

    def find(self, graded: Collection[int], progress: Progress) -> list[tuple[Flag, ...]]:
        if self._of_texts is None:
            self._of_texts = self._text_flags(progress)
        unusual = dict(self._unusual([essay for essay in graded if _EMPTY not in self._of_texts[essay]]))
        return [
            tuple(flags or ([unusual[essay]] if essay in unusual else [])) for essay, flags in enumerate(self._of_texts)
        ]

    def _text_flags(self, progress: Progress) -> list[list[Flag]]:
        texts = self._prompt.texts
        readings = [self._read(text) for text in reported(texts, "Checking essays", progress)]
        self._outlines = np.array([reading.outline for reading in readings])
        flags = [reading.flags for reading in readings]
        usual = int(np.median([reading.word_count for reading in readings if reading.word_count] or [0]))
        for reading in readings:
            if 0 < reading.word_count < max(_FEWEST_WORDS, _SHORT_SHARE * usual):
                length = "one word" if reading.word_count == 1 else f"{reading.word_count} words"
                reading.flags.append(Flag(FlagKind.TOO_SHORT, f"It has only {length}, too little to judge well."))
        for essay, reason in off_topic(texts, progress).items():
            if not any(flag.kind is FlagKind.NOT_ENGLISH for flag in flags[essay]):
                flags[essay].append(Flag(FlagKind.OFF_TOPIC, reason))
        for essay, (other, share) in closest_copies(texts, self._given, progress).items():
            if share >= _DUPLICATE_SHARE:
                reason = f"About {share:.0%} of it is word for word the same as a classmate's essay."
                flags[essay].append(Flag(FlagKind.NEAR_DUPLICATE, reason, other))
        return flags

    def _read(self, text: str) -> _Reading:
        tokens = words(text)
        if not tokens:
            return _Reading(0, [_EMPTY], (np.nan,) * len(_OUTLINE_WORDS))
        count, flags = len(tokens), []
        misspelt = sum(look_up(token).misspelt for token in tokens) / count
        pairs = pair_evidence(text)
        if misspelt >= _FOREIGN_SHARE:
            flags.append(Flag(FlagKind.NOT_ENGLISH, "Much of it is not English, the only language the machine knows."))
        elif (pairs.odd - 1) / (pairs.judged + 4) >= _ODD_PAIR_SHARE:
            flags.append(Flag(FlagKind.WORD_SALAD, "Its words do not seem to form sentences."))
        repeated = repeated_words(tokens)
        longest = max((len(list(run)) for is_repeat, run in groupby(repeated) if is_repeat), default=0)
        # Weak writers often restate their thesis, so scattered short repeats must add up to much of the essay.
        if (share := sum(repeated) / count) >= _REPEATED_SHARE or (longest >= _REPEATED_PASSAGE_WORDS and share >= 0.2):
            flags.append(Flag(FlagKind.REPEATED, f"About {share:.0%} of it repeats earlier text word for word."))
        if (share := sum(copied_words(tokens, self._given)) / count) >= _COPIED_SHARE:
            flags.append(Flag(FlagKind.COPIED, f"About {share:.0%} of it is copied from the task or the passage."))
        sentence_length = log((count + 17) / (len(sentences(text)) + 1))
        word_length = (sum(map(len, tokens)) + 80) / (count + 20)
        return _Reading(count, flags, (sqrt(count), sentence_length, sqrt(misspelt), word_length))

    def _unusual(self, graded: list[int]) -> Iterator[tuple[int, Flag]]:
        if len(graded) < 3:
            return
        outlines, seen = self._outlines, self._outlines[graded]
        margin = _UNUSUAL_DEVIATIONS * np.nanstd(outlines, axis=0) + 1e-6
        for side, beyond in enumerate([outlines < seen.min(axis=0) - margin, outlines > seen.max(axis=0) + margin]):
            for essay, trait in np.argwhere(beyond).tolist():
                yield essay, Flag(FlagKind.UNUSUAL, f"It {_OUTLINE_WORDS[trait][side]} any essay you graded.")
