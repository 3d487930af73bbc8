"""The histogram intersection string kernel: k(x, y) = Σ over n-grams v of min(count_x(v), count_y(v))."""

from collections.abc import Sequence

import numpy as np

from aes_desk.scoring.hisk.intersections import STAGE, Intersections
from aes_desk.scoring.hisk.suffixes import LONGEST_NGRAM, Suffixes
from aes_desk.support.messages import Progress, silent

# The working memory is about 100 bytes a character, so longer collections are compared block by block.
_BLOCK_CHARACTERS = 8_000_000


def hisk_matrix(texts: Sequence[str], progress: Progress = silent) -> np.ndarray:
    """The unnormalised kernel between all the texts, exactly as given, over n-grams of length 1 to 15."""
    if sum(map(len, texts)) > _BLOCK_CHARACTERS and len(texts) > 1:
        first, second = texts[: len(texts) // 2], texts[len(texts) // 2 :]
        between = hisk_cross(first, second, progress)
        return np.block([[hisk_matrix(first, progress), between], [between.T, hisk_matrix(second, progress)]])
    kernel = _intersections(texts, None, progress)
    np.fill_diagonal(kernel, hisk_diagonal(texts))
    return kernel


def hisk_cross(rows: Sequence[str], columns: Sequence[str], progress: Progress = silent) -> np.ndarray:
    """The unnormalised kernel between each of `rows` and each of `columns`."""
    row_size, column_size = sum(map(len, rows)), sum(map(len, columns))
    if row_size + column_size > _BLOCK_CHARACTERS:
        if row_size < column_size:
            return hisk_cross(columns, rows, progress).T
        if half := len(rows) // 2:
            return np.vstack([hisk_cross(part, columns, progress) for part in (rows[:half], rows[half:])])
    return _intersections([*rows, *columns], len(rows), progress)


def hisk_diagonal(texts: Sequence[str]) -> np.ndarray:
    """k(x, x), which is the number of n-grams in x."""
    lengths = np.array([len(text) for text in texts], dtype=np.int64)
    return np.maximum(lengths[:, None] - np.arange(LONGEST_NGRAM), 0).sum(axis=1)


def _intersections(texts: Sequence[str], split: int | None, progress: Progress) -> np.ndarray:
    """texts[:split] against texts[split:], or with no split all against all, leaving the diagonal incomplete."""
    if not any(texts[:split]) or not any(texts[split:]):
        return np.zeros((len(texts[:split]), len(texts[split:])), dtype=np.int64)
    progress(STAGE, 0, 1)
    return Intersections(Suffixes(texts), len(texts), split).total(progress)
