"""A whole `aes-desk score`, in a process of its own. These parts do not run on Windows."""

import csv
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from aes_desk.experiments.corpora import EssaySet
from benchmarks.speed.timing import Figure, Material

_BYTES_IN_MAXRSS = 1 if sys.platform == "darwin" else 1024


def memory(material: Material) -> Iterator[Figure]:
    _, peak = _score(*material.first(1500, 1500), "--cache", material.cache)
    yield Figure("`score` on 1,500 + 1,500 essays: peak memory, GB", peak, "", most=2.5)


def growth(material: Material) -> Iterator[Figure]:
    """Without the encoder, whose time is the same for each essay and would hide the rest."""
    (small, _), (big, peak) = (_score(*material.first(size, size), "--no-encoder") for size in (150, 1500))
    detail = f"{big:.0f} s, {small:.1f} s; {peak:.1f} GB"
    yield Figure("`score --no-encoder` on 1,500 + 1,500, over 150 + 150", big / small, detail, most=15)


def large(material: Material) -> Iterator[Figure]:
    source, target = material.first(150, 1800)
    random, halves = np.random.default_rng(0), [(t[: len(t) // 2], t[len(t) // 2 :]) for t in target.prompt.texts]

    def spliced(count: int) -> EssaySet:
        """No prompt has so many essays, so each joins the halves of two."""
        openings, closes = random.integers(len(target), size=(2, count))
        texts = tuple(halves[opening][0] + halves[close][1] for opening, close in zip(openings, closes, strict=True))
        return replace(target.subset(openings), prompt=replace(target.prompt, texts=texts))

    (small, less), (big, more) = (_score(source, spliced(count), "--no-encoder") for count in (4000, 20_000))
    what = "`score --no-encoder` on a class of 20,000, over 4,000"
    yield Figure(f"{what}: time", big / small, f"{big:.0f} s, {small:.0f} s", most=6)
    yield Figure(f"{what}: memory", more / less, f"{more:.1f} GB, {less:.1f} GB", most=5)


def _score(source: EssaySet, target: EssaySet, *options: str | Path) -> tuple[float, float]:
    """The processor's seconds and the peak gigabytes, with 25 essays graded."""
    with tempfile.TemporaryDirectory() as folder:
        for name, essays, graded in (("source", source, len(source)), ("class", target, 25)):
            with Path(folder, f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
                scores = [*essays.scores[:graded], *[""] * (len(essays) - graded)]
                rows = zip(range(len(essays)), essays.prompt.texts, scores, strict=True)
                csv.writer(file).writerows([("id", "essay", "score"), *rows])
        job = f"score class.csv --scale {target.scale} --source source.csv --source-scale {source.scale} --out o.csv"
        command = [sys.executable, "-m", "aes_desk", *job.split(), *options]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise RuntimeError(f"aes-desk {job} failed")
        return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * _BYTES_IN_MAXRSS / 1e9
