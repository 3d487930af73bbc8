"""Which essays train and which test, in each of the three protocols. Every method gets the same seeded samples."""

import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from aes_desk.experiments.choices import CROSS_DOMAIN, IN_DOMAIN, BenchSettings
from aes_desk.experiments.corpora import ASAP, FOLDS, Corpus, EssaySet
from aes_desk.support.errors import InputError

ASAP_PAIRS = (("set1", "set2"), ("set3", "set4"), ("set5", "set6"), ("set7", "set8"))
SAMPLE_SIZES = (0, 10, 25, 50, 100)
CLASSES = 5
SAMPLES_PER_CLASS = 10


@dataclass(frozen=True, eq=False)
class Split:
    train: np.ndarray
    test: np.ndarray
    size: int | None = None
    """The point on the learning curve; None when all the other folds train."""


@dataclass(frozen=True, eq=False)
class Draw:
    """Essays that a method analyses once, and the ways in which they are then split."""

    target: EssaySet
    source: EssaySet | None
    splits: tuple[Split, ...]


@dataclass(frozen=True, eq=False)
class Case:
    """A prompt or a pair of prompts under one protocol: the unit that is run, stored and resumed."""

    protocol: str
    corpus: str
    draws: tuple[Draw, ...]

    @property
    def name(self) -> str:
        names = (essays.name for essays in (self.draws[0].source, self.draws[0].target) if essays)
        return "→".join(name[3:] if name[3:].isdigit() else name for name in names)


def cases(protocol: str, corpora: Mapping[str, Corpus], settings: BenchSettings) -> list[Case]:
    """As many of the protocol's cases as the corpora allow."""
    asap = corpora.get(ASAP, {})
    if protocol == IN_DOMAIN:
        draws = [Draw(target, None, tuple(_folds(target, settings))) for target in asap.values()]
        return [Case(protocol, ASAP, (draw,)) for draw in draws]
    if protocol == CROSS_DOMAIN:
        return [Case(protocol, ASAP, (_cross_domain(*pair, settings),)) for pair in pairs(ASAP, asap)]
    every = ((name, pair) for name, corpus in corpora.items() for pair in pairs(name, corpus))
    return [Case(protocol, name, tuple(classrooms(*pair, settings))) for name, pair in every]


def pairs(name: str, corpus: Corpus) -> list[tuple[EssaySet, EssaySet]]:
    """(source, target): the papers' pairs for ASAP; elsewhere each prompt, after the one before it in the alphabet."""
    if name == ASAP:
        return [(corpus[source], corpus[target]) for source, target in ASAP_PAIRS if {source, target} <= set(corpus)]
    sets = list(corpus.values())
    return [(sets[index - 1], target) for index, target in enumerate(sets) if len(sets) > 1]


def classrooms(source: EssaySet, target: EssaySet, settings: BenchSettings) -> Iterator[Draw]:
    """Classes and sources drawn at random, each graded in several random ways. A small prompt is taken whole."""
    size = min(settings.class_size, len(target))
    if settings.graded > size - 2:
        raise InputError(
            f"With {settings.graded} graded, a class of {size} from {target.name} leaves too few essays to test on. "
            "Grade fewer, or use a larger class."
        )
    for index in range(CLASSES * settings.repeats):
        rng = _generator(target, index)
        members = rng.permutation(len(target))[:size]
        orders = [rng.permutation(size) for _ in range(SAMPLES_PER_CLASS)]
        # Drawn last, so that the source's size changes neither the class nor its graded essays.
        earlier = rng.permutation(len(source))[: settings.source_size]
        yield Draw(
            target.subset(members),
            source.subset(earlier) if settings.source_size else None,
            tuple(Split(order[: settings.graded], order[settings.graded :], settings.graded) for order in orders),
        )


def _cross_domain(source: EssaySet, target: EssaySet, settings: BenchSettings) -> Draw:
    """Each fold's samples are nested: the larger hold the smaller."""
    splits = (
        Split(fold.train[:size], fold.test, size)
        for fold in _folds(target, settings)
        for size in SAMPLE_SIZES
        if size <= len(fold.train)
    )
    return Draw(target, source, tuple(splits))


def _folds(target: EssaySet, settings: BenchSettings) -> Iterator[Split]:
    """The corpus's own folds, then reshuffled ones. Training essays are in random order."""
    for repeat in range(settings.repeats):
        rng = _generator(target, repeat)
        folds = rng.permutation(target.folds) if repeat else target.folds
        for fold in range(FOLDS):
            yield Split(rng.permutation(np.flatnonzero(folds != fold)), np.flatnonzero(folds == fold))


def _generator(target: EssaySet, index: int) -> np.random.Generator:
    return np.random.default_rng([zlib.crc32(target.name.encode()), index])
