"""The essays that teach the adapter: the tuning prompts', and if there are enough, none that teach a head."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from aes_desk.annotating.results import ELEMENTS
from aes_desk.encoder.cache import TextCache
from aes_desk.encoder.windows import windows
from aes_desk.experiments.corpora import ASAP, ELLIPSE, PERSUADE, EssaySet, load_small_prompts
from aes_desk.experiments.head_training import MOST_ESSAYS
from aes_desk.experiments.lab import Lab
from aes_desk.experiments.tuning_prompts import TUNING_PROMPTS, open_sets
from aes_desk.features.essay import EssayFeatures
from aes_desk.features.heads import HEAD_NAMES
from aes_desk.features.masks import unmasked
from aes_desk.scoring.joint.criteria import trait_of
from aes_desk.support.progress import silent
from aes_desk.text.tokens import fold
from scripts.marks import corpora

NO_LABEL = -100
_EACH = 700


@dataclass(frozen=True, eq=False)
class Example:
    windows: list[np.ndarray]
    elements: np.ndarray
    """Each token's part in the argument."""
    counted: EssayFeatures
    scores: np.ndarray
    """For each of `HEAD_NAMES`, standardised within the prompt, or NaN."""


def by_prompt(lab: Lab) -> Iterator[list[Example]]:
    cache = TextCache(lab.settings.cache)
    asap = [lab.whole[ASAP][name].subset(range(MOST_ESSAYS, MOST_ESSAYS + _EACH)) for name in TUNING_PROMPTS[ASAP]]
    ellipse = [
        *(lab.whole[ELLIPSE][name] for name in TUNING_PROMPTS[ELLIPSE]),
        *open_sets(load_small_prompts(lab.data)),
    ]
    for sets, overall in ((asap, "holistic"), (ellipse, "language")):
        for essays in sets:
            pairs = zip(essays.prompt.texts, _scores(essays, overall), strict=True)
            yield [_example([(text, NO_LABEL)], scores, cache) for text, scores in pairs]
    yield from _arguments(lab.data, lab.whole[PERSUADE], cache)


def _arguments(data: Path, persuade: dict[str, EssaySet], cache: TextCache) -> Iterator[list[Example]]:
    labelled = corpora.arguments(data)
    for name in TUNING_PROMPTS[PERSUADE]:
        taken = {fold(text)[:200] for text in persuade[name].prompt.texts[:MOST_ESSAYS]}
        chosen = [
            each for each in labelled if each.prompt == name and each.score and fold(each.text)[:200] not in taken
        ]
        scores = np.full((len(chosen[:_EACH]), len(HEAD_NAMES)), np.nan)
        scores[:, 0] = _standard(np.array([each.score for each in chosen[:_EACH]]))
        yield [_example(_stretches(each), row, cache) for each, row in zip(chosen, scores, strict=False)]


def _stretches(argument: corpora.LabelledArgument) -> list[tuple[str, int]]:
    cover = np.full(len(argument.text), corpora.UNLABELLED)
    for label, start, end in argument.spans:
        cover[start:end] = ELEMENTS.index(label)
    # A cut falls only after a space, so that the stretches join up to the text as the scorer reads it.
    cuts = [at for at in np.flatnonzero(np.diff(cover)) + 1 if argument.text[at - 1].isspace()]
    return [(argument.text[start:end], cover[start]) for start, end in pairwise([0, *cuts, len(cover)])]


def _example(stretches: list[tuple[str, int]], scores: np.ndarray, cache: TextCache) -> Example:
    folded, labels = zip(*((fold(text), label) for text, label in stretches if text.strip()), strict=True)
    pieces = [unmasked(text) for text in folded]
    ids, starts, ends = corpora.installed_encoder().tokenise(" ".join(pieces))
    piece_of = np.searchsorted(np.cumsum([len(piece) + 1 for piece in pieces]), starts, side="right")
    counted = EssayFeatures.of([" ".join(folded)], False, cache, silent)
    return Example([ids[each] for each in windows(" ".join(pieces), ends)], np.array(labels)[piece_of], counted, scores)


def _scores(essays: EssaySet, overall: str) -> np.ndarray:
    """A trait's head learns how far the trait lies from the overall score."""
    scores = np.full((len(essays), len(HEAD_NAMES)), np.nan)
    scores[:, HEAD_NAMES.index(overall)] = whole = _standard(essays.scores)
    for name, values in essays.traits.items():
        if head := trait_of(name).head:
            trait = _standard(values)
            scores[:, HEAD_NAMES.index(head)] = trait - np.nanmean(trait * whole) * whole
    return scores


def _standard(values: np.ndarray) -> np.ndarray:
    return (values - np.nanmean(values)) / np.nanstd(values)
