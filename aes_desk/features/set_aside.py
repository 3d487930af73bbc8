"""What is set aside in a class, with the encoder's help on topics, and kept so that pane and scorer find it once."""

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from aes_desk.encoder.cache import Arrays, Recipe, TextCache
from aes_desk.encoder.catalogue import MINILM
from aes_desk.encoder.loading import load_topic_encoder
from aes_desk.support.progress import Progress, silent
from aes_desk.text.aside.finding import SetAside, set_aside
from aes_desk.values.essays import Prompt
from aes_desk.values.marks import Mark, MarkKind

_SENTENCES = Recipe("topics", MINILM.name, version=1)
_FOUND = Recipe("set-aside", MINILM.name, version=6)
_MARK = np.dtype([("essay", int), ("label", "U16"), ("start", int), ("end", int), ("confidence", float)])


def find_set_aside(
    prompt: Prompt, use_encoder: bool, folder: Path | None = None, plain: bool = False, progress: Progress = silent
) -> SetAside:
    cache, use_encoder = TextCache(folder), use_encoder and not plain

    def vectors(sentences: Sequence[str]) -> np.ndarray:
        return cache.get(_SENTENCES, json.dumps(sentences), _encode)["vectors"].astype(np.float32)

    def find(_: str) -> Arrays:
        return _as_arrays(set_aside(prompt, vectors if use_encoder else None, plain, progress))

    inputs = [prompt.texts, prompt.names, prompt.task, prompt.passage, sorted(prompt.confirmed), use_encoder, plain]
    return _from_arrays(cache.get(_FOUND, json.dumps(inputs), find))


def _encode(sentences: str) -> Arrays:
    encoder = load_topic_encoder()
    assert encoder is not None
    return {"vectors": encoder.vectors(json.loads(sentences)).astype(np.float16)}


def _as_arrays(found: SetAside) -> Arrays:
    rows = [(essay, m.label, m.start, m.end, m.confidence) for essay, marks in found.marks.items() for m in marks]
    whole, partly = (np.array(sorted(essays), dtype=int) for essays in (found.off_topic, found.partly_off_topic))
    return {"marks": np.array(rows, dtype=_MARK), "whole": whole, "partly": partly}


def _from_arrays(arrays: Arrays) -> SetAside:
    marks: defaultdict[int, tuple[Mark, ...]] = defaultdict(tuple)
    for essay, *fields in arrays["marks"].tolist():
        marks[essay] += (Mark(MarkKind.SET_ASIDE, *fields),)
    return SetAside(dict(marks), frozenset(arrays["whole"].tolist()), frozenset(arrays["partly"].tolist()))
