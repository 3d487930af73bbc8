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
    rare = []
    for length, indicators in _indicators(texts, split, dense_from):
        sizes = np.diff(indicators.indptr)
        rare.append(indicators[(sizes > 1) & (sizes < dense_from)])
        common = indicators[sizes >= dense_from].astype(np.float32)
        for start in range(0, common.shape[0], block):
            # float32 is exact here: no sum exceeds the block's size.
            dense = common[start : start + block].toarray()
            np.add(kernel, dense[:, rows].T @ dense[:, columns], out=kernel, casting="unsafe")
        progress(_STAGE, length, LONGEST_NGRAM + 1)
    if rare:
        weighted = sparse.vstack(rare, format="csr")
        rare.clear()
        kernel += (weighted.T.tocsr()[rows].sign() @ weighted[:, columns]).toarray()
    return kernel


def _indicators(texts: Sequence[str], split: int | None, dense_from: float) -> Iterator[tuple[int, sparse.csr_array]]:
    """For each n-gram length, which texts have each (n-gram, k).

    Most rare n-grams can only continue in one way. Such a chain is given once, with its length in place of the ones.
    """
    owner, shared = _sorted_suffixes(texts)
    counted_to = np.zeros(owner.size, dtype=np.int8)
    for length in range(1, LONGEST_NGRAM + 1):
        is_start = shared < length
        starts = np.flatnonzero(is_start)
        sizes = np.diff(starts, append=owner.size)
        lowest, highest = np.minimum.reduceat(owner, starts), np.maximum.reduceat(owner, starts)
        useful = lowest < highest if split is None else (lowest < split) & (highest >= split)
        chain_end = np.minimum.reduceat(np.where(is_start, np.int8(LONGEST_NGRAM), shared), starts)
        chain_end[sizes >= dense_from] = length
        due = useful & (counted_to[starts] < length)
        if due.any():
            weights = chain_end[due] - length + 1
            yield length, _at_least_k(owner[np.repeat(due, sizes)], sizes[due], weights, len(texts))
        # An n-gram that no second text has cannot grow into one that has, so its suffixes leave for good.
        useful &= chain_end < LONGEST_NGRAM
        if not useful.any():
            return
        kept = np.repeat(useful, sizes)
        owner, shared, counted_to = owner[kept], shared[kept], np.repeat(chain_end[useful], sizes[useful])


def _at_least_k(owner: np.ndarray, sizes: np.ndarray, weights: np.ndarray, text_count: int) -> sparse.csr_array:
    """From the texts of each n-gram's occurrences, a row for each (n-gram, k). Many rows stay empty."""
    first_row = np.repeat(np.cumsum(sizes) - sizes, sizes)
    occurrence = np.sort(first_row << 32 | owner)
    place = np.arange(owner.size, dtype=np.int32)
    is_first_in_text = np.concatenate([[True], occurrence[1:] != occurrence[:-1]])
    k = place - np.maximum.accumulate(place * is_first_in_text)
    where = first_row.astype(np.int32) + k, occurrence.astype(np.int32)
    return sparse.csr_array((np.repeat(weights.astype(np.int32), sizes), where), shape=(owner.size, text_count))


def _sorted_suffixes(texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Each suffix's text, and how many leading characters it shares with the suffix before it."""
    lengths = np.array([len(text) for text in texts])
    points = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), dtype=np.uint32)
    letter_of = np.cumsum(np.bincount(points) > 0)
    bits = int(letter_of[-1]).bit_length()
    letters = np.pad(letter_of.astype(np.min_scalar_type(letter_of[-1]))[points], (0, LONGEST_NGRAM))
    remaining = np.repeat(np.cumsum(lengths), lengths) - np.arange(points.size)
    remaining = np.minimum(remaining, LONGEST_NGRAM).astype(np.int8)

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
            packed |= letters[offset : offset + points.size] * (remaining > offset)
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
