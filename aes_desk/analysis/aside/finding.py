"""All that the machine sets aside in one class, before the teacher's decisions."""

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from aes_desk.analysis.aside import rules
from aes_desk.analysis.aside.topics.evidence import class_evidence
from aes_desk.analysis.aside.topics.judging import is_clear, judge, judges_name
from aes_desk.analysis.aside.topics.spaces import WHITENING, Meanings, TopicVectors
from aes_desk.analysis.embedding import ReadAhead, sentence_vectors
from aes_desk.languages.known import LANGUAGES
from aes_desk.languages.vocabulary import Vocabulary
from aes_desk.models.cache import Arrays, Cache, CacheKey
from aes_desk.models.catalogue import MINILM, ROBERTA
from aes_desk.models.loading import Models
from aes_desk.models.weights import shipped_weights
from aes_desk.support.messages import Progress, reported, silent
from aes_desk.text.analysed import AnalysedText, blanked
from aes_desk.text.reuse import Given
from aes_desk.text.tokens import fold
from aes_desk.values.essays import Prompt
from aes_desk.values.marks import Mark, MarkKind, in_reading_order

_FOUND = CacheKey("set-aside", MINILM.name, version=9)
_MARK = np.dtype([("essay", int), ("label", "U16"), ("start", int), ("end", int), ("confidence", float)])


@dataclass(frozen=True)
class SetAside:
    """Essays are known by their index."""

    marks: Mapping[int, tuple[Mark, ...]]
    """In reading order. An essay with none is absent."""
    off_topic: frozenset[int] = frozenset()
    """Essays that are about something else as a whole. They are flagged, and scored as they stand."""
    partly_off_topic: frozenset[int] = frozenset()


def find_set_aside(
    prompt: Prompt,
    language: Vocabulary,
    models: Models,
    cache: Cache,
    plain: bool,
    progress: Progress,
    read_ahead: ReadAhead | None = None,
) -> SetAside:
    """It is cached, so that the pane and the scorer find it once."""
    vectors = partial(sentence_vectors, cache=cache) if MINILM in models and not plain else None
    inputs = [prompt.texts, prompt.names, prompt.task.text, prompt.task.passage, language.code, bool(vectors), plain]
    reader = read_ahead if vectors and ROBERTA in models else None

    def find(_: str) -> Arrays:
        return _as_arrays(set_aside(prompt, vectors, plain, progress, language, reader))

    return _from_arrays(cache.get(_FOUND, json.dumps(inputs), find))


def set_aside(
    prompt: Prompt,
    vectors: TopicVectors | None = None,
    plain: bool = False,
    progress: Progress = silent,
    language: Vocabulary = LANGUAGES[0],
    read_ahead: ReadAhead | None = None,
) -> SetAside:
    """`plain` is for the papers' methods, which read all but the template and the name; topics are then only judged.

    `read_ahead` is given what the rules leave of the essays, since few then lose a passage.
    """
    marks = by_rules(prompt, plain, progress).marks
    rest = [AnalysedText(blanked(text, marks.get(essay, ()))) for essay, text in enumerate(prompt.texts)]
    if read_ahead:
        read_ahead([fold(essay.text) for essay in rest])
    meanings = vectors and Meanings(vectors, shipped_weights(WHITENING)["whitening"])
    by_words = partial(is_clear, weights=shipped_weights(judges_name(has_encoder=False)).weights)
    evidence = class_evidence(rest, prompt.task.given, meanings, language, progress, by_words)
    weights = shipped_weights(judges_name(has_encoder=vectors is not None)).weights
    verdicts = {essay: judge(each, weights) for essay, each in evidence}
    partly = frozenset(essay for essay, verdict in verdicts.items() if verdict.passages or verdict.has_doubtful_passage)
    for essay in () if plain else partly:
        taken = list(marks.get(essay, ()))
        # A later passage may lie on both sides of an earlier one.
        for extent, confidence in verdicts[essay].passages:
            taken += rules.marks_in(rest[essay], extent, rules.OFF_TOPIC, taken, round(confidence, 3))
        marks = {**marks, essay: in_reading_order(taken)} if taken else marks
    return SetAside(marks, frozenset(essay for essay, verdict in verdicts.items() if verdict.is_off_topic), partly)


def by_rules(prompt: Prompt, plain: bool = False, progress: Progress = silent) -> SetAside:
    """All but what is off topic, which takes longer to find."""
    given, chosen = Given(prompt), rules.PLAIN_RULES if plain else rules.RULES
    marks = {}
    for essay, text in enumerate(reported(prompt.texts, "Finding headings and references", progress)):
        found = rules.by_rules(text, prompt.names[essay] if prompt.names else "", given, chosen)
        if found := rules.leaving_something(text, found, given):
            marks[essay] = in_reading_order(found)
    return SetAside(marks)


def _as_arrays(found: SetAside) -> Arrays:
    rows = [(essay, m.label, m.start, m.end, m.confidence) for essay, marks in found.marks.items() for m in marks]
    whole, partly = (np.array(sorted(essays), dtype=int) for essays in (found.off_topic, found.partly_off_topic))
    return {"marks": np.array(rows, dtype=_MARK), "whole": whole, "partly": partly}


def _from_arrays(arrays: Arrays) -> SetAside:
    marks: defaultdict[int, tuple[Mark, ...]] = defaultdict(tuple)
    for essay, *fields in arrays["marks"].tolist():
        marks[essay] += (Mark(MarkKind.SET_ASIDE, *fields),)
    return SetAside(dict(marks), frozenset(arrays["whole"].tolist()), frozenset(arrays["partly"].tolist()))
