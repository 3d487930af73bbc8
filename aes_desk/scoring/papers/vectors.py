"""Word vectors for BOSWE: from a word2vec or GloVe file, or trained on the essays."""

import gzip
import zlib
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from aes_desk.support.errors import ScoringError
from aes_desk.support.messages import Progress
from aes_desk.support.paths import resolved

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

_READING = "Reading the word vectors"
_TRAINING = "Learning word vectors from the essays"
# Vector files list the commonest words first, and all of Google News's three million would take 3.6 GB.
_MOST_WORDS = 500_000
_LONGEST_LINE = 2**17
_TRAINED_DIMENSIONS = 100
# Few essays need many passes.
_WORDS_TO_TRAIN_ON = 3_000_000
_PASSES = (3, 30)


def read_vectors(path: Path, wanted: Collection[str], progress: Progress) -> "KeyedVectors":
    """At least those of the `wanted` words that the file has. It may be gzipped; a binary file is named .bin."""
    _require_gensim()
    try:
        binary = path.name.lower().removesuffix(".gz").endswith(".bin")
        vectors = _read_binary(path, progress) if binary else _read_text(path, wanted, progress)
        if not np.isfinite(vectors.vectors).all():
            raise ValueError("a vector holds something other than numbers")
    except (ValueError, EOFError, MemoryError, zlib.error, gzip.BadGzipFile) as error:
        raise ScoringError(
            f"{path.name} is not a whole word2vec or GloVe file ({error}). Choose a text file with a word and its "
            "numbers on each line, or a binary word2vec file named .bin; or choose none, to train on the essays."
        ) from error
    except OSError as error:
        raise ScoringError(
            f"The word vectors in {path} cannot be opened ({error.strerror}). Choose the file again, or none."
        ) from error
    return vectors


def train_vectors(essays: Sequence[Sequence[str]], progress: Progress) -> "KeyedVectors":
    """The same vectors for the same essays, in whatever order: one thread, a fixed seed and sorted input."""
    _require_gensim()
    from gensim.models import Word2Vec
    from gensim.models.callbacks import CallbackAny2Vec

    corpus = sorted(map(list, essays))
    passes = int(np.clip(_WORDS_TO_TRAIN_ON // sum(map(len, corpus)), *_PASSES))
    done = iter(range(passes))

    class Reporter(CallbackAny2Vec):
        def on_epoch_begin(self, model: Word2Vec) -> None:
            progress(_TRAINING, next(done), passes)

    return Word2Vec(
        corpus, vector_size=_TRAINED_DIMENSIONS, min_count=1, epochs=passes, workers=1, seed=0, callbacks=[Reporter()]
    ).wv


def _require_gensim() -> None:
    try:
        import gensim  # noqa: F401
    except ImportError as error:
        raise ScoringError(
            "The BOSWE methods need the gensim library, which is not installed and has no release for Python 3.14. "
            "Choose another method, such as HISK, or install AES Desk with Python 3.11 to 3.13."
        ) from error


def _read_binary(path: Path, progress: Progress) -> "KeyedVectors":
    from gensim.models import KeyedVectors

    progress(_READING, 0, 1)
    # An absolute path, because gensim would fetch anything that reads as an address.
    vectors = KeyedVectors.load_word2vec_format(
        str(resolved(path)), binary=True, limit=_MOST_WORDS, unicode_errors="replace"
    )
    if np.abs(vectors.vectors).max(initial=0) > 1e6:
        raise ValueError("its numbers are not those of a binary file")
    return vectors


def _read_text(path: Path, wanted: Collection[str], progress: Progress) -> "KeyedVectors":
    """gensim's own text reader converts every line, which takes minutes, and stops at GloVe's words with spaces."""
    from gensim.models import KeyedVectors

    found: dict[str, np.ndarray] = {}
    size = 0
    for number, line in enumerate(_lines(path, progress), start=1):
        word, _, rest = line.strip().partition(" ")
        if not word or (size and word not in wanted):
            continue
        fields = rest.split()
        if not size and word.isdecimal() and len(fields) == 1:  # word2vec's header: how many words, and how long
            size = int(fields[0])
            continue
        size = size or len(fields)
        if len(fields) > size:  # A phrase that starts with the word
            continue
        try:
            vector = np.array(fields, dtype=np.float32)
        except ValueError:
            vector = np.empty(0, dtype=np.float32)
        if len(vector) < max(size, 2):
            raise ValueError(f"line {number} is not a word and its vector")
        found.setdefault(word, vector)
    if not size:
        raise ValueError("it is empty")
    vectors = KeyedVectors(size)
    if found:
        vectors.add_vectors(list(found), np.array(list(found.values())))
    return vectors


def _lines(path: Path, progress: Progress) -> Iterator[str]:
    kilobytes = path.stat().st_size // 1024
    with path.open("rb") as file:
        stream = gzip.GzipFile(fileobj=file) if path.suffix.lower() == ".gz" else file
        for number in range(_MOST_WORDS):
            if number % 5000 == 0:
                progress(_READING, file.tell() // 1024, kilobytes)
            if not (line := stream.readline(_LONGEST_LINE)):
                return
            yield line.decode("utf-8-sig", "replace")
