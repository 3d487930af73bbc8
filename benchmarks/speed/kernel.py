"""HISK against the release's. Both must give the same integers."""

import subprocess
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np

from aes_desk.scoring.hisk.kernel import hisk_matrix
from aes_desk.support.messages import Progress, reported, silent
from benchmarks.speed.timing import RELEASE, Figure, Material, plain, seconds

_Kernel = Callable[[list[str]], np.ndarray]


def kernel(material: Material) -> Iterator[Figure]:
    released = _released_kernel()
    texts = [text for essays in material.first(75, 75) for text in plain(essays)]
    slow, fast = np.transpose([_in_turn(texts, released, hisk_matrix) for _ in range(15)])
    detail = f"{median(fast):.3f} s, {median(slow):.3f} s"
    yield Figure(f"HISK on 150 essays, times as fast as {RELEASE}'s", median(slow / fast), detail, least=1.5)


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
        command = ["git", "show", f"{RELEASE}:aes_desk/features/{module}.py"]
        source = subprocess.check_output(command, cwd=Path(__file__).parent, encoding="utf-8")
        exec(source.replace("from aes_desk", "# "), names)
    return names["hisk_matrix"]
