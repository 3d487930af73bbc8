"""The prompts on which the judges are fitted, and the file that holds the judges."""

import argparse
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from aes_desk.analysis.aside.topics.judging import judges_name
from aes_desk.analysis.aside.topics.spaces import Meanings, TopicVectors
from aes_desk.analysis.embedding import sentence_vectors
from aes_desk.experiments.corpora import ELLIPSE, TUNING_PROMPTS, Corpus, EssaySet, load_corpora, load_small_prompts
from aes_desk.models.cache import Cache
from aes_desk.models.weights import shipped_weights, weights_file
from scripts.topics import tables

ESSAYS, FOLDS = 160, 3
_FEWEST_ESSAYS = 16

Sets = Sequence[tuple[str, EssaySet]]
"""Each with its corpus. The tuning prompts come first, and then the small ones."""


def open_sets(small_prompts: Corpus) -> list[EssaySet]:
    """Prompts on which each writer may take a subject of their own. The bench reports on one about phones."""
    return [each for name, each in small_prompts.items() if len(each) >= _FEWEST_ESSAYS and "cell-phones" not in name]


def from_arguments(description: str | None) -> tuple[Sets, TopicVectors | None]:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--cache", type=Path, help="a folder in which to keep the sentences' vectors")
    parser.add_argument("--no-encoder", action="store_true")
    args = parser.parse_args()
    whole = load_corpora(args.data)
    sets = [(corpus, whole[corpus][name]) for corpus, names in TUNING_PROMPTS.items() for name in names]
    names = {essays.name for _, essays in sets}
    sets += [(ELLIPSE, essays) for essays in open_sets(load_small_prompts(args.data)) if essays.name not in names]
    return sets, None if args.no_encoder else partial(_vectors, {}, Cache(args.cache))


def _vectors(known: dict[str, np.ndarray], cache: Cache, sentences: Sequence[str]) -> np.ndarray:
    """Planted essays are made of the same sentences over and over, so each is encoded once."""
    if new := [sentence for sentence in sentences if sentence not in known]:
        asked = sentences if 2 * len(new) > len(sentences) else new
        known.update(zip(asked, sentence_vectors(asked, cache), strict=True))
    return np.array([known[sentence] for sentence in sentences])


def folds(sets: Sets, encode: TopicVectors | None) -> Iterator[tuple[Sets, Meanings | None]]:
    """The prompts of each fold, with a whitening that never saw them."""
    for start in range(FOLDS):
        others = [essays.first(ESSAYS) for at, (_, essays) in enumerate(sets) if at % FOLDS != start]
        yield sets[start::FOLDS], encode and Meanings(encode, tables.whitening(others, encode).astype(np.float32))


def save_judges(encode: TopicVectors | None, weights: Mapping[str, np.ndarray]) -> None:
    """The file's other weights stay."""
    name = judges_name(has_encoder=bool(encode))
    np.savez(weights_file(name), **{**shipped_weights(name).weights, **weights})
