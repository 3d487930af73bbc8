"""The histogram intersection string kernel: k(x, y) = Σ over n-grams v of min(count_x(v), count_y(v)).

min(a, b) is the number of k with a ≥ k and b ≥ k, so the kernel is a product of 0/1 matrices with one row for
"has at least k of this n-gram". One sort of all suffixes groups the n-grams of every length.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from aes_desk.progress import Progress, silent

LONGEST_NGRAM = 15

_STAGE = "Comparing essays"
# A row that this share of the essays has is cheaper in a dense product than pair by pair.
_DENSE_SHARE = 1 / 24
_DENSE_BLOCK_CELLS = 2**23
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
    for length, owners, sizes, weights in _shared_ngrams(texts, split, dense_from):
        row, owner = _at_least_k(owners, sizes, len(texts))
        row_sizes = np.bincount(row, minlength=row.size)
        is_rare = (row_sizes > 1) & (row_sizes < dense_from)
        number, holder = _select(row, owner, is_rare)
        rare.append((number + rare_count, holder, np.repeat(weights, sizes)[is_rare]))
        rare_count += rare[-1][2].size
        number, holder = _select(row, owner, row_sizes >= dense_from)
        count = number.max(initial=-1) + 1
        for start in range(0, count, block):
            # float32 is exact here: no sum exceeds the block's size.
            dense = np.zeros((min(block, count - start), len(texts)), dtype=np.float32)
            inside = slice(None) if count <= block else (number >= start) & (number < start + block)
            dense.ravel()[(number[inside] - start) * len(texts) + holder[inside]] = 1
            np.add(kernel, dense[:, rows].T @ dense[:, columns], out=kernel, casting="unsafe")
        progress(_STAGE, length, LONGEST_NGRAM + 1)
    if rare_count:
        number, holder, weights = map(np.concatenate, zip(*rare, strict=True))
        rare.clear()
        weighted = sparse.csr_array((weights[number], (number, holder)), shape=(rare_count, len(texts)))
        left, right = (weighted, weighted) if split is None else (weighted[:, rows], weighted[:, columns])
        kernel += (left.T.tocsr().sign() @ right).toarray()
    return kernel


def _shared_ngrams(
    texts: Sequence[str], split: int | None, dense_from: float
) -> Iterator[tuple[int, np.ndarray, np.ndarray, np.ndarray]]:
    """For each length: the texts of the occurrences, n-gram by n-gram; how many each has; and its weight.

    Most rare n-grams can only continue in one way. Such a chain is given once, at its end, weighted by its length.
    """
    owner, shared = _sorted_suffixes(texts)
    shared = np.append(shared, np.int8(0))
    rows_before = np.concatenate([[0], np.cumsum(owner < split)]) if split is not None else None
    for length in range(1, LONGEST_NGRAM + 1):
        edges = np.flatnonzero(np.diff(shared >= length))
        starts, ends = edges[::2], edges[1::2] + 1
        sizes = ends - starts
        forks = np.zeros(shared.size, dtype=np.int32)
        np.cumsum(shared[:-1] == length, out=forks[1:])
        is_common = sizes >= dense_from
        due = is_common | (forks[ends] > forks[starts])
        if rows_before is not None:
            in_rows = rows_before[ends] - rows_before[starts]
            due &= (in_rows > 0) & (in_rows < sizes)
        starts, ends, sizes = starts[due], ends[due], sizes[due]
        if sizes.size:
            weights = np.where(is_common[due], 1, length - np.maximum(shared[starts], shared[ends]))
            places = np.repeat(ends - np.cumsum(sizes), sizes)
            places += np.arange(places.size)
            yield length, owner[places], sizes, weights.astype(np.int32)


def _at_least_k(owner: np.ndarray, sizes: np.ndarray, text_count: int) -> tuple[np.ndarray, np.ndarray]:
    """The (row, text) places of the ones. A text's k-th use of an n-gram goes k rows below the n-gram's first."""
    bits = text_count.bit_length()
    keys = np.arange(sizes.size) << bits
    occurrence = np.repeat(keys.astype(np.int32) if sizes.size << bits < 2**31 else keys, sizes)
    occurrence |= owner
    occurrence.sort()
    place = np.arange(owner.size, dtype=np.int32)
    first_use = place.copy()
    first_use[1:] *= occurrence[1:] != occurrence[:-1]
    row = np.repeat(np.cumsum(sizes) - sizes, sizes)
    row += place - np.maximum.accumulate(first_use)
    return row, (occurrence & (1 << bits) - 1).astype(np.int32, copy=False)


def _select(row: np.ndarray, owner: np.ndarray, wanted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The places in the wanted rows, with those rows numbered from zero."""
    numbers = np.full(wanted.size, -1, dtype=np.int32)
    kept_rows = np.flatnonzero(wanted)
    numbers[kept_rows] = np.arange(kept_rows.size)
    number = numbers[row]
    kept = np.flatnonzero(number >= 0)
    return number[kept], owner[kept]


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
