"""The histogram intersection string kernel: k(x, y) = Σ over n-grams v of min(count_x(v), count_y(v)).

min(a, b) is the number of k with a ≥ k and b ≥ k, so the kernel is a product of 0/1 matrices with one row for
"has at least k of this n-gram". One sort of all suffixes groups the n-grams of every length.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scipy import sparse

from aes_desk.support.progress import Progress, silent

LONGEST_NGRAM = 15

_STAGE = "Comparing essays"
# An n-gram with this many occurrences for each essay is cheaper in a dense product than pair by pair.
_DENSE_SHARE = 1 / 12
_DENSE_BLOCK_CELLS = 2**24
_BAND = 80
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
    rows, columns = slice(split), slice(split, None)
    kernel = np.zeros((len(texts[rows]), len(texts[columns])), dtype=np.int64)
    if not any(texts) or not kernel.size:
        return kernel
    progress(_STAGE, 0, LONGEST_NGRAM + 1)
    dense_from = max(4.0, _DENSE_SHARE * np.sqrt(kernel.size))
    block = max(1, _DENSE_BLOCK_CELLS // len(texts))
    rare: list[tuple[np.ndarray, np.ndarray, np.ndarray]] = []
    rare_count = 0
    suffixes = _Suffixes(texts, split)
    for length in range(1, LONGEST_NGRAM + 1):
        common, others, weights = suffixes.ngrams(length, dense_from)
        for start in range(0, common.shape[1], block):
            for dense in _at_least_k_dense(*suffixes.occurrences(common[:, start : start + block]), len(texts), block):
                # float32 is exact here: no sum exceeds the block's size.
                np.add(kernel, dense[:, rows].T @ dense[:, columns], out=kernel, casting="unsafe")
        owners, sizes = suffixes.occurrences(others)
        rare.append((*_at_least_k_sparse(owners, sizes, len(texts), rare_count), np.repeat(weights, sizes)))
        rare_count += owners.size
        progress(_STAGE, length, LONGEST_NGRAM + 1)
    if rare_count:
        number, holder, weights = map(np.concatenate, zip(*rare, strict=True))
        rare.clear()
        weighted = sparse.csr_array((weights, (number, holder)), shape=(rare_count, len(texts)))
        left, right = (weighted, weighted) if split is None else (weighted[:, rows], weighted[:, columns])
        _add_product(kernel, left.T.tocsr().sign(), right, progress)
    return kernel


def _add_product(kernel: np.ndarray, left: sparse.csr_array, right: sparse.csr_array, progress: Progress) -> None:
    """A sparse product waits on memory and runs on one core, so two bands of it are worked on at once."""
    bands = [slice(start, start + _BAND) for start in range(0, len(kernel), _BAND)]
    with ThreadPoolExecutor(2) as pool:
        for band, product in zip(bands, pool.map(lambda band: (left[band] @ right).toarray(), bands), strict=True):
            kernel[band] += product
            progress(_STAGE, LONGEST_NGRAM, LONGEST_NGRAM + 1)


class _Suffixes:
    """In sorted order an n-gram's occurrences stand together, so it is known by its column of (start, end)."""

    def __init__(self, texts: Sequence[str], split: int | None) -> None:
        self._owner, shared = _sorted_suffixes(texts)
        self._shared = np.append(shared, np.int8(0))
        self._rows_before = None if split is None else np.concatenate([[0], np.cumsum(self._owner < split)])

    def ngrams(self, length: int, dense_from: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The common n-grams of this length, the rare ones that occur twice or more, and the rare ones' weights.

        Most rare n-grams can only continue in one way. Such a chain is given once, at its end, weighted by its length.
        """
        spans, longer = self._spans(length), self._spans(length + 1)
        if self._rows_before is not None:
            in_rows = self._rows_before[spans[1]] - self._rows_before[spans[0]]
            spans = spans[:, (in_rows > 0) & (in_rows < spans[1] - spans[0])]
        is_common = spans[1] - spans[0] >= dense_from
        longer_end = np.zeros(self._shared.size, dtype=np.int32)
        longer_end[longer[0]] = longer[1]
        rare = spans.compress(~is_common & (longer_end[spans[0]] != spans[1]), axis=1)
        return spans.compress(is_common, axis=1), rare, length - self._shared[rare].max(axis=0).astype(np.int32)

    def _spans(self, length: int) -> np.ndarray:
        edges = np.flatnonzero(np.diff(self._shared >= length))
        return np.stack([edges[::2], edges[1::2] + 1])

    def occurrences(self, spans: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The text of each occurrence, n-gram by n-gram, and how many each n-gram has."""
        sizes = spans[1] - spans[0]
        places = np.repeat(spans[1] - np.cumsum(sizes), sizes)
        places += np.arange(places.size)
        return self._owner.take(places), sizes


def _at_least_k_dense(owner: np.ndarray, sizes: np.ndarray, text_count: int, block: int) -> Iterator[np.ndarray]:
    """Blocks of the 0/1 rows, by counting."""
    cells = np.repeat(np.arange(sizes.size) * text_count, sizes)
    cells += owner
    counts = np.bincount(cells, minlength=sizes.size * text_count).reshape(-1, text_count)
    counts = counts.astype(np.int16 if sizes.max() < 2**15 else np.int32)
    # A row that only one text has adds to the diagonal alone, so each n-gram's highest count is cut to its second.
    top = np.arange(sizes.size), counts.argmax(axis=1)
    counts[top] = 0
    counts[top] = most = counts.max(axis=1).astype(int)
    ngram = np.repeat(np.arange(sizes.size), most)
    k = (np.arange(ngram.size) - np.repeat(np.cumsum(most) - most, most)).astype(counts.dtype)
    for start in range(0, ngram.size, block):
        yield (counts.take(ngram[start : start + block], axis=0) > k[start : start + block, None]).astype(np.float32)


def _at_least_k_sparse(
    owner: np.ndarray, sizes: np.ndarray, text_count: int, first_row: int
) -> tuple[np.ndarray, np.ndarray]:
    """The (row, text) places of the ones. A text's k-th use of an n-gram goes k rows below the n-gram's first."""
    bits = text_count.bit_length()
    keys = np.arange(sizes.size) << bits
    occurrence = np.repeat(keys.astype(np.int32) if sizes.size << bits < 2**31 else keys, sizes)
    occurrence |= owner
    occurrence.sort()
    place = np.arange(owner.size, dtype=np.int32)
    first_use = place.copy()
    first_use[1:] *= occurrence[1:] != occurrence[:-1]
    row = np.repeat((np.cumsum(sizes) - sizes + first_row).astype(np.int32), sizes)
    row += place - np.maximum.accumulate(first_use)
    return row, (occurrence & (1 << bits) - 1).astype(np.int32, copy=False)


def _sorted_suffixes(texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Each suffix's text, and how many leading characters it shares with the suffix before it."""
    lengths = np.array([len(text) + 1 for text in texts])
    ends = np.cumsum(lengths) - 1
    points = np.frombuffer(" ".join([*texts, ""]).encode("utf-32-le", "surrogatepass"), dtype=np.uint32)
    letter_of = np.cumsum(np.bincount(points) > 0)
    bits = int(letter_of[-1]).bit_length()
    letters = np.pad(letter_of.astype(np.min_scalar_type(letter_of[-1]))[points], (0, LONGEST_NGRAM))
    letters[ends] = 0  # No character is letter 0, so it marks the end of a text.
    remaining = np.minimum(np.repeat(ends, lengths) - np.arange(points.size), LONGEST_NGRAM).astype(np.int8)

    # Each round sorts on the rank so far and as many further letters as fit beside it in 64 bits.
    order = np.arange(points.size)
    rank = np.zeros(points.size, dtype=np.uint64)
    shared = np.zeros(points.size, dtype=np.int8)
    sorted_on = 0
    while sorted_on < LONGEST_NGRAM:
        width = min((64 - int(rank[-1]).bit_length()) // bits, LONGEST_NGRAM - sorted_on)
        packed = np.zeros(points.size, dtype=np.uint64)
        for offset in range(sorted_on, sorted_on + width):
            packed <<= bits
            packed |= letters[offset : offset + points.size]
        key = rank << (bits * width) | packed[order]
        refined = np.argsort(key)
        order, key = order[refined], key[refined]
        difference = key[1:] ^ key[:-1]
        for later_letters in range(width):
            shared[1:] += difference < 1 << (bits * later_letters)
        np.cumsum(difference > 0, out=rank[1:])
        sorted_on += width
    owner = np.repeat(np.arange(len(texts), dtype=np.int32), lengths)
    return owner[order], np.minimum(shared, remaining[order])
