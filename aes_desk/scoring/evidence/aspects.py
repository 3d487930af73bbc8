"""A criterion's own evidence: how far each essay does what one side of writing asks. No grade is used.

Counts enter by their roots, and the measures of one side of writing weigh alike. None is little more than the length.
"""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from math import nan, sqrt

import numpy as np

from aes_desk.analysis.essay import EssayAnalysis
from aes_desk.languages.citing import IN_PASSAGE
from aes_desk.languages.templates import Aspect
from aes_desk.models.cache import Arrays, CacheKey
from aes_desk.models.loading import NO_MODELS
from aes_desk.scoring.criteria import trait_for
from aes_desk.scoring.evidence.kind import Sample
from aes_desk.support.messages import Progress, reported
from aes_desk.text.analysed import AnalysedText, analysed, blanked
from aes_desk.text.annotation import Outline
from aes_desk.text.tokens import fold, words
from aes_desk.values.marks import Mark, MarkKind

_NUMBER, _CITATION = re.compile(r"(?<![@\w])\d[\d,.]*"), re.compile(r"\([^()]{0,40}(?:\d|[A-Z])[^()]{0,40}\)")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")
_SHORTEST_PARAGRAPH, _SHORTEST_QUOTATION = 20, 3
_ENOUGH_PARAGRAPHS, _ENOUGH_CLAIMS, _ENOUGH_WORDS = 5, 4, 60
"""More than these, the last of a position or a paragraph at either end, is no merit."""
_CLIP = 4.0
_MECHANICS = ("spelling", "homophone", "apostrophe", "capital", "punctuation", "run-on", "fragment")


class _MeasuredEssay:
    """One essay, less what is set aside. Only what a measure asks for is worked out."""

    def __init__(self, essay: EssayAnalysis) -> None:
        self._essay, self.own = essay, essay.own

    @cached_property
    def text(self) -> AnalysedText:
        return AnalysedText(blanked(self._essay.text, self._essay.set_aside))

    @cached_property
    def paragraphs(self) -> list[str]:
        """A greeting, a title or a signature is none, and a passage that is set aside from one does not split it."""
        written = analysed(self._essay.text).paragraphs
        full = (each for each in written if len(self.text.words_in(each)) >= _SHORTEST_PARAGRAPH)
        return [fold(self.text[each]) for each in full] or [self.own]

    @cached_property
    def slips(self) -> list[str]:
        """Those that rules find. The heads already hold what the encoder sees of errors, without a second reading."""
        essay = replace(self._essay, models=NO_MODELS)

        def find(_: str) -> Arrays:
            return {"labels": np.array([m.label for m in essay.annotation.marks if m.kind is MarkKind.LANGUAGE], str)}

        inputs = "\0".join([essay.task.given, essay.name, self.text.text])
        return essay.cache.get(CacheKey("slips", essay.language.code, 1), inputs, find)["labels"].tolist()

    @cached_property
    def position(self) -> Mark | None:
        marks = (mark for mark in self._essay.annotation.marks if mark.label == "position")
        return max(marks, key=lambda mark: mark.confidence, default=None)

    def of_outline(self, measure: Callable[[Outline], float]) -> float:
        """Unknown where the essay was not marked as an argument."""
        outline = self._essay.annotation.outline
        return measure(outline) if outline else nan

    def element(self, label: str, enough: float = np.inf) -> float:
        return self.of_outline(lambda outline: sqrt(min(outline.words[label], enough)))

    def signposts(self, aspect: Aspect, text: str | None = None) -> list[str]:
        pattern = self._essay.language.signposts.get(aspect, "(?!)")
        return re.findall(rf"\b(?:{pattern})(?!\w)", (self.own if text is None else text).lower(), re.VERBOSE)

    def freedom_from(self, is_counted: Callable[[str], bool]) -> float:
        if not self._essay.language.markers():
            return nan
        return -sqrt((sum(map(is_counted, self.slips)) + 0.5) / (len(self.text.words) + 50))

    def quotations(self) -> int:
        """Where there is a passage, only those that are in it."""
        essay = self._essay
        if essay.task.passage.strip():
            return sum(mark.label == IN_PASSAGE for mark in essay.quotations)
        found = essay.language.citing.quotations(self.text)
        return sum(len(self.text.words_in(each.place)) >= _SHORTEST_QUOTATION for each in found)

    def passage_words(self) -> int:
        task, stems = self._essay.task, self._essay.language.content_stems
        return len(stems(self.text.words) & stems(words(fold(task.passage))) - stems(words(fold(task.text))))

    def ends_opening(self, mark: Mark | None) -> bool:
        return mark is not None and self.paragraphs[0].endswith(fold(self._essay.text[mark.start : mark.end]))

    def is_framed(self) -> bool:
        """An opening and an ending stand round a fuller body."""
        sizes = list(map(len, self.paragraphs))
        return max(sizes[0], sizes[-1]) < max(sizes)

    def linked_paragraphs(self) -> int:
        return sum(
            bool(self.signposts(Aspect.ORGANISATION, " ".join(each.split()[:8]))) for each in self.paragraphs[1:]
        )


_MEASURES: Mapping[str, Callable[[_MeasuredEssay], float]] = {
    "position": lambda e: e.element("position", _ENOUGH_WORDS),
    "clear position": lambda e: e.of_outline(lambda _: e.position.confidence if e.position else 0),
    "early position": lambda e: e.of_outline(lambda _: bool(e.position and 3 * e.position.start < len(e.text.text))),
    "placed position": lambda e: e.of_outline(lambda _: e.ends_opening(e.position)),
    "claims": lambda e: e.of_outline(lambda outline: min(outline.has.get("claim", 0), _ENOUGH_CLAIMS)),
    "listed reasons": lambda e: sqrt(min(len(e.signposts(Aspect.ARGUMENT)), _ENOUGH_CLAIMS)),
    "counterclaim": lambda e: e.element("counterclaim"),
    "rebuttal": lambda e: e.element("rebuttal"),
    "concessions": lambda e: sqrt(len(e.signposts(Aspect.OTHER_SIDE))),
    "examples": lambda e: sqrt(len(e.signposts(Aspect.SUPPORT))),
    "specifics": lambda e: sqrt(len({*_NUMBER.findall(e.own), *_NAME.findall(e.own)})),
    "citations": lambda e: sqrt(len(e.signposts(Aspect.SOURCES)) + len(_CITATION.findall(e.own))),
    "quotations": lambda e: sqrt(e.quotations()),
    "passage": lambda e: sqrt(e.passage_words()),
    "inferences": lambda e: sqrt(len(e.signposts(Aspect.ANALYSIS))),
    "paragraphs": lambda e: min(len(e.paragraphs), _ENOUGH_PARAGRAPHS),
    "balance": lambda e: -max(map(len, e.paragraphs)) / max(sum(map(len, e.paragraphs)), 1),
    "frame": _MeasuredEssay.is_framed,
    "linked paragraphs": lambda e: sqrt(e.linked_paragraphs()),
    "links": lambda e: sqrt(len(set(e.signposts(Aspect.ORGANISATION)))),
    "lead": lambda e: e.element("lead", _ENOUGH_WORDS),
    "conclusion": lambda e: e.element("conclusion", 2 * _ENOUGH_WORDS),
    "summing up": lambda e: bool(e.signposts(Aspect.CONCLUSION, e.own[-len(e.own) // 4 :])),
    "mechanics": lambda e: e.freedom_from(_MECHANICS.__contains__),
    "grammar": lambda e: e.freedom_from(lambda label: label not in _MECHANICS),
}

MEASURES_OF = {
    Aspect.POSITION: ("position", "clear position", "early position", "placed position"),
    Aspect.ARGUMENT: ("claims", "listed reasons", "clear position"),
    Aspect.OTHER_SIDE: ("counterclaim", "rebuttal", "concessions"),
    Aspect.SUPPORT: ("examples", "specifics", "citations", "quotations", "passage"),
    Aspect.SOURCES: ("citations", "quotations", "passage"),
    Aspect.ANALYSIS: ("inferences",),
    Aspect.ORGANISATION: ("paragraphs", "balance", "frame", "linked paragraphs", "links", "summing up"),
    Aspect.INTRODUCTION: ("lead", "position", "early position"),
    Aspect.CONCLUSION: ("conclusion", "summing up"),
    Aspect.GRAMMAR: ("grammar",),
    Aspect.CONVENTIONS: ("mechanics",),
    Aspect.LANGUAGE: ("grammar", "mechanics"),
}
"""Vocabulary and sentences have their heads, and content the key points."""

_KNOWN_SHARE = 0.6
"""A measure counts if it is known for so much of the class."""


class OwnEvidence:
    """One class's. A measure is taken when a criterion first needs it, since the argument's marks are slow."""

    def __init__(self, sample: Sample) -> None:
        self._sample, self._essays = sample, list(map(_MeasuredEssay, sample.analysis.essays))
        self._measures: dict[str, np.ndarray | None] = {}

    def of(self, aspects: Collection[Aspect], progress: Progress) -> np.ndarray | None:
        """A value or NaN for each row. None if nothing tells these essays apart.

        Its variance is the share of the measures that could be taken, as two of six say less than all would.
        """
        if self._sample.analysis.is_short:
            aspects = [aspect for aspect in aspects if not trait_for((aspect,)).is_of_content]
        parts = [[self._measure(name, progress) for name in MEASURES_OF.get(aspect, ())] for aspect in aspects]
        if (mean := self._mean([self._mean(measures) for measures in parts])) is None:
            return None
        return mean * sqrt(np.mean([each is not None for measures in parts for each in measures]))

    def _measure(self, name: str, progress: Progress) -> np.ndarray | None:
        if name not in self._measures:
            essays = reported(self._essays, "Finding each criterion’s evidence", progress)
            self._measures[name] = self._standardised(np.array(list(map(_MEASURES[name], essays)), dtype=float))
        return self._measures[name]

    def _mean(self, measures: Sequence[np.ndarray | None]) -> np.ndarray | None:
        if not (known := [each for each in measures if each is not None]):
            return None
        return self._standardised(np.ma.masked_invalid(known).mean(axis=0).filled(nan))

    def _standardised(self, values: np.ndarray) -> np.ndarray | None:
        ordinary = values[self._sample.ordinary]
        known = ordinary[~np.isnan(ordinary)]
        if known.size < _KNOWN_SHARE * ordinary.size or np.ptp(known) < 1e-9:
            return None
        return np.clip((values - known.mean()) / known.std(), -_CLIP, _CLIP)
