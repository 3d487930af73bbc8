"""A whole `aes-desk score`, in a process of its own. These parts do not run on Windows."""

import compileall
import csv
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import NamedTuple

from aes_desk.experiments.corpora import EssaySet
from benchmarks.marks.concern import passages
from benchmarks.speed import THREAD_LIMITS
from benchmarks.speed.timing import RELEASE, Figure, Material

_BYTES_IN_MAXRSS = 1 if sys.platform == "darwin" else 1024
_ROOT = Path(__file__).parents[2]


class _Run(NamedTuple):
    seconds: float
    """Of the processor."""
    clock: float
    gigabytes: float
    concerns: set[str]


def unseen(material: Material) -> Iterator[Figure]:
    """Eight end with a model-written disclosure, as the release names no more."""
    essays, groups = material.first(0, 100)[1], passages()
    planted = iter([passage for name in groups if not name.startswith("none") for passage in groups[name]][::14])
    texts = tuple(text if at % 13 else f"{text} {next(planted)}" for at, text in enumerate(essays.prompt.texts))
    essays = replace(essays, prompt=replace(essays.prompt, texts=texts))
    # Side by side, so that other programs slow both alike.
    with _released() as released, ThreadPoolExecutor() as pool:
        old, new = pool.map(lambda root: _score(essays, root=root), (released, _ROOT))
    detail = f"{new.seconds:.0f} s, {old.seconds:.0f} s"
    yield Figure(f"`score` on 100 unseen essays, times as fast as {RELEASE}", old.seconds / new.seconds, detail, 1.5)
    kept = len(old.concerns & new.concerns) / len(old.concerns)
    yield Figure("The share of its concerns that are still found", kept, f"of {len(old.concerns)}", least=1)


def cached(material: Material) -> Iterator[Figure]:
    essays = material.first(0, 30)[1]
    with _released() as released, tempfile.TemporaryDirectory() as folder:
        sides = ((released, Path(folder, "old")), (_ROOT, Path(folder, "new")))
        # The first run of each fills its cache.
        runs = [[_score(essays, "--cache", cache, root=root).seconds for root, cache in sides] for _ in range(6)][1:]
    old, new = map(median, zip(*runs, strict=True))
    what = f"`score` on a cached class of 30, times as fast as {RELEASE}"
    yield Figure(what, old / new, f"{new:.1f} s, {old:.1f} s", least=1.5)


def cores(material: Material) -> Iterator[Figure]:
    """By the clock, so it needs two idle cores. Other programs only ever add time, so the quickest runs count."""
    runs = [[_score(material.first(0, 100)[1], threads=threads).clock for threads in (1, 2)] for _ in range(3)]
    one, two = map(min, zip(*runs, strict=True))
    what = "`score` on 100 unseen essays, times as fast on two cores as on one"
    yield Figure(what, one / two, f"{two:.0f} s, {one:.0f} s", least=1.7)


def memory(material: Material) -> Iterator[Figure]:
    source, target = material.first(1500, 1500)
    peak = _score(target, "--cache", material.cache, source=source).gigabytes
    yield Figure("`score` on 1,500 + 1,500 essays: peak memory, GB", peak, "", most=2.5)


def growth(material: Material) -> Iterator[Figure]:
    """Without the encoder, whose time is the same for each essay and would hide the rest."""
    pairs = (material.first(size, size) for size in (150, 1500))
    small, big = (_score(target, "--no-encoder", source=source) for source, target in pairs)
    detail = f"{big.seconds:.0f} s, {small.seconds:.1f} s; {big.gigabytes:.1f} GB"
    yield Figure("`score --no-encoder` on 1,500 + 1,500, over 150 + 150", big.seconds / small.seconds, detail, most=15)


@contextmanager
def _released() -> Iterator[Path]:
    """From the repository's history. Both sides are compiled, as an installation is."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE, "aes_desk", "resources"], cwd=_ROOT)
        subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
        for root in (Path(folder), _ROOT):
            compileall.compile_dir(root / "aes_desk", quiet=1)
        yield Path(folder)


def _score(
    target: EssaySet, *options: str | Path, source: EssaySet | None = None, root: Path = _ROOT, threads: int = 1
) -> _Run:
    """With 25 essays graded, by the code in `root`."""
    with tempfile.TemporaryDirectory() as folder:
        _write(Path(folder, "class.csv"), target, 25)
        job = f"score class.csv --scale {target.scale} --out o.csv"
        if source:
            _write(Path(folder, "source.csv"), source, len(source))
            job += f" --source source.csv --source-scale {source.scale}"
        command = [sys.executable, "-m", "aes_desk", *job.split(), *options]
        limits = dict.fromkeys(THREAD_LIMITS, str(threads))
        settings = os.environ | limits | {"PYTHONPATH": str(root)}
        pipes, start = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}, time.perf_counter()
        with subprocess.Popen(command, cwd=folder, env=settings, encoding="utf-8", **pipes) as process:
            said = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"aes-desk {job} failed: {said}")
    named = set(re.findall(r"“(\d+)”", said.partition("Read first")[2].partition("\n")[0]))
    peak = usage.ru_maxrss * _BYTES_IN_MAXRSS / 1e9
    return _Run(usage.ru_utime + usage.ru_stime, time.perf_counter() - start, peak, named)


def _write(path: Path, essays: EssaySet, graded: int) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        scores = [*essays.scores[:graded], *[""] * (len(essays) - graded)]
        rows = zip(range(len(essays)), essays.prompt.texts, scores, strict=True)
        csv.writer(file).writerows([("id", "essay", "score"), *rows])
