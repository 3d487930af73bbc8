"""What the bench can be asked to run. Free of numpy, so that the command's help is quick."""

from dataclasses import dataclass
from pathlib import Path

from aes_desk.models.cache import NO_CACHE, Cache
from aes_desk.models.loading import NO_MODELS, Models
from aes_desk.scoring.methods import METHODS

IN_DOMAIN, CROSS_DOMAIN, CLASSROOM = "in-domain", "cross-domain", "classroom"
HUMAN, WORD_COUNT, LINEAR_SVR, BOSWE_ROWS = "human", "word-count", "linear-svr", "boswe-rows"
COZMA_METHODS = ("hisk", "boswe", "hisk+boswe", "hisk-centred", "hisk+boswe-centred", BOSWE_ROWS)

BENCH_METHODS = (HUMAN, WORD_COUNT, LINEAR_SVR, *METHODS, BOSWE_ROWS)
USE_VECTORS = {BOSWE_ROWS, *(name for name, method in METHODS.items() if method.uses_vectors)}

DEFAULT_METHODS = {
    # With no source, `target-only` is the paper's plain Bayesian linear ridge regression.
    IN_DOMAIN: (HUMAN, WORD_COUNT, LINEAR_SVR, "target-only", *COZMA_METHODS, "desk"),
    CROSS_DOMAIN: (WORD_COUNT, *METHODS),
    CLASSROOM: (WORD_COUNT, "ml-rho", "hisk", "desk"),
}

STUDIES = ("criteria", "advice", "robustness", "gaming", "groups", "year", "ablation")
"""Protocols of the default scorer alone, run only when named. Each is a module of `studies`, with a `run`."""


@dataclass(frozen=True)
class BenchSettings:
    repeats: int = 1
    """How many times over each protocol is run, with fresh folds and samples."""
    class_size: int = 120
    source_size: int = 120
    graded: int = 10
    """These three are the classroom protocol's."""
    vectors: Path | None = None
    models: Models = NO_MODELS
    cache: Cache = NO_CACHE
    most: int | None = None
    """Only the first so many essays of each prompt are classes and sources."""
