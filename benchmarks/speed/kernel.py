"""HISK against the release's and against the plain definition. All must give the same integers."""

import subprocess
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np

from aes_desk.scoring.hisk.kernel import hisk_matrix
from aes_desk.scoring.hisk.suffixes import LONGEST_NGRAM
from aes_desk.support.messages import Progress, reported, silent
from benchmarks.speed.timing import Figure, Material, plain, seconds

_RELEASE = "a01c2de"

_Kernel = Callable[[list[str]], np.ndarray]


def kernel(material: Material) -> Iterator[Figure]:
    released = _released_kernel()
    texts = [text for essays in material.first(75, 75) for text in plain(essays)]
    slow, fast = np.transpose([_in_turn(texts, released, hisk_matrix) for _ in range(15)])
    detail = f"{median(fast):.3f} s, {median(slow):.3f} s"
    yield Figure(f"HISK on 150 essays, times as fast as {_RELEASE}'s", median(slow / fast), detail, least=1.5)


def counters(material: Material) -> Iterator[Figure]:
    texts = plain(material.first(0, 150)[1])
    slow, fast = _in_turn(texts, _by_counters, hisk_matrix)
    yield Figure("HISK on 150 essays, times as fast as Counters", slow / fast, f"{fast:.2f} s, {slow:.0f} s", least=300)


def _in_turn(texts: list[str], *kernels: _Kernel) -> list[float]:
    results = []

    def run(kernel: _Kernel) -> None:
        results.append(kernel(texts))

    times = [seconds(partial(run, kernel)) for kernel in kernels]
    np.testing.assert_array_equal(*results)
    return times


def _released_kernel() -> _Kernel:
    """From the repository's history."""
    names: dict = {"Progress": Progress, "reported": reported, "silent": silent}
    for module in ("ngrams/suffixes", "ngrams/intersections", "hisk"):
        command = ["git", "show", f"{_RELEASE}:aes_desk/features/{module}.py"]
        source = subprocess.check_output(command, cwd=Path(__file__).parent, encoding="utf-8")
        exec(source.replace("from aes_desk", "# "), names)
    return names["hisk_matrix"]


def _by_counters(texts: list[str]) -> np.ndarray:
    lengths = range(1, LONGEST_NGRAM + 1)
    counts = [Counter(text[at : at + n] for n in lengths for at in range(len(text) - n + 1)) for text in texts]
    table = np.zeros((len(texts), len(texts)), dtype=np.int64)
    for row, own in enumerate(counts):
        table[row, row:] = table[row:, row] = [(own & other).total() for other in counts[row:]]
    return table
