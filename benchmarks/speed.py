"""The default scorer's speed, as ratios within one run. Exits with 1 if a target is missed.

python -m benchmarks.speed DATA [kernel] [live] [criteria] [reopen] [growth] [large]
"""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from sklearn.model_selection import KFold
from sklearn.svm import NuSVR

from aes_desk.experiments.corpora import ASAP, ELLIPSE, Corpus, EssaySet, load_corpora
from aes_desk.features.hisk import LONGEST_NGRAM, hisk_matrix
from aes_desk.scoring.class_model import ClassModel
from aes_desk.scoring.interface import GradeSet, Options, SourceGrades

Corpora = dict[str, Corpus]


@dataclass(frozen=True)
class Figure:
    what: str
    value: float
    detail: str
    least: float = 0
    most: float = np.inf


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return float(np.median(times))


def counter_rows(texts: list[str]) -> Iterator[list[int]]:
    """The kernel's upper triangle, each pair once."""
    lengths = range(1, LONGEST_NGRAM + 1)
    counts = [Counter(text[at : at + n] for n in lengths for at in range(len(text) - n + 1)) for text in texts]
    for row, own in enumerate(counts):
        yield [(own & other).total() for other in counts[row:]]


def plain(essays: EssaySet) -> list[str]:
    return [" ".join(text.lower().split()) for text in essays.prompt.texts]


def first(corpora: Corpora, source: int, target: int) -> tuple[EssaySet, EssaySet]:
    return corpora[ASAP]["set1"].subset(range(source)), corpora[ASAP]["set2"].subset(range(target))


def score_process(source: EssaySet, target: EssaySet) -> tuple[float, float]:
    """The seconds and peak gigabytes of a whole `aes-desk score`, with 25 essays graded."""
    with tempfile.TemporaryDirectory() as folder:
        for name, essays, graded in (("source", source, len(source)), ("class", target, 25)):
            with Path(folder, f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
                scores = [*essays.scores[:graded], *[""] * (len(essays) - graded)]
                rows = zip(range(len(essays)), essays.prompt.texts, scores, strict=True)
                csv.writer(file).writerows([("id", "essay", "score"), *rows])
        command = (
            f"score class.csv --scale {target.scale} --source source.csv --source-scale {source.scale} --out o.csv"
        )
        start = time.perf_counter()
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen([sys.executable, "-m", "aes_desk", *command.split()], cwd=folder, **quiet) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise RuntimeError(f"aes-desk {command} failed")
        return time.perf_counter() - start, usage.ru_maxrss / 1024**2


def kernel(corpora: Corpora) -> Iterator[Figure]:
    source, target = first(corpora, 150, 150)
    texts, fasts, wholes = plain(target), [], []
    expected, slow, start = hisk_matrix(texts), 0.0, time.perf_counter()
    for row, counted in enumerate(counter_rows(texts)):
        slow += time.perf_counter() - start
        np.testing.assert_array_equal(expected[row, row:], counted)
        # A shared machine's speed drifts, so the fast forms are timed in the midst of the slow one.
        if row in (5, 20, 40, 65, 100):
            fasts.append(seconds(lambda: hisk_matrix(texts), 3))
            wholes.append(score_process(source, target)[0])
        start = time.perf_counter()
    fast, whole = float(np.median(fasts)), float(np.median(wholes))
    yield Figure("HISK on 150 essays, times faster than Counters", slow / fast, f"{slow:.0f} s, {fast:.2f} s", 300)
    # The baseline's cost is the same for every pair, so 300 essays are scaled up from the 150.
    slow *= 300 * 301 / (150 * 151) * sum(map(len, plain(source) + texts)) / (2 * sum(map(len, texts)))
    yield Figure("`score` on 150 + 150, times faster than Counters", slow / whole, f"{slow:.0f} s, {whole:.1f} s", 100)


def live(corpora: Corpora) -> Iterator[Figure]:
    source, target = first(corpora, 1783, 150)
    model = ClassModel(target.prompt, [source.prompt])
    starts = iter(range(100))

    def update() -> None:
        start = next(starts)
        model.assess(
            GradeSet(
                target.scale, target.grades(range(start, start + 50)), (SourceGrades(source.scale, source.grades()),)
            )
        )

    update()
    fast = seconds(update, 15)
    counts = hisk_matrix(plain(source) + plain(target)[:50])
    similarities = counts / np.sqrt(np.outer(counts.diagonal(), counts.diagonal()))
    grades = np.concatenate([(source.scores - 2) / 10, (target.scores[:50] - 1) / 5])

    def refit() -> None:
        for kept, _ in KFold(5).split(range(50)):
            train = np.concatenate([np.arange(len(source)), len(source) + kept])
            NuSVR(kernel="precomputed", C=1000, nu=0.1).fit(similarities[np.ix_(train, train)], grades[train])

    slow = seconds(refit)
    yield Figure("Live update, times faster than NuSVR", slow / fast, f"{slow:.1f} s, {1000 * fast:.0f} ms", 50)


def criteria(corpora: Corpora) -> Iterator[Figure]:
    source, target = (corpora[ELLIPSE][name] for name in ("being-busy", "career-commitment"))

    def score(count: int) -> None:
        model = ClassModel(target.prompt, [source.prompt])
        for trait in list(target.traits)[:count]:
            own, earlier = dict(enumerate(target.traits[trait][:25])), dict(enumerate(source.traits[trait]))
            grade_set = GradeSet(target.trait_scale, own, (SourceGrades(source.trait_scale, earlier),))
            model.assess(grade_set)
            model.score(grade_set)

    one, six = seconds(lambda: score(1), 3), seconds(lambda: score(6), 3)
    yield Figure("Six criteria over one", six / one, f"{six:.1f} s, {one:.1f} s", most=2)


def reopen(corpora: Corpora) -> Iterator[Figure]:
    source, target = first(corpora, 1783, 150)
    with tempfile.TemporaryDirectory() as folder:

        def analyse(essays: int) -> float:
            prompt = target.subset(range(essays)).prompt
            return seconds(lambda: ClassModel(prompt, [source.prompt], options=Options(cache=Path(folder))))

        fresh, again, late = analyse(149), analyse(149), analyse(150)
    yield Figure("Reopening over the first analysis", again / fresh, f"{again:.1f} s, {fresh:.1f} s", most=0.25)
    yield Figure("A late essay over the first analysis", late / fresh, f"{late:.1f} s, {fresh:.1f} s", most=0.25)


def growth(corpora: Corpora) -> Iterator[Figure]:
    (small, _), (big, memory) = score_process(*first(corpora, 150, 150)), score_process(*first(corpora, 1500, 1500))
    yield Figure("`score` on 1,500 + 1,500 over 150 + 150", big / small, f"{big:.0f} s, {small:.1f} s", most=15)
    yield Figure("Its peak memory, GB", memory, "", most=2)


def large(corpora: Corpora) -> Iterator[Figure]:
    source, target = first(corpora, 150, 1800)
    random, halves = np.random.default_rng(0), [(t[: len(t) // 2], t[len(t) // 2 :]) for t in target.prompt.texts]

    def spliced(count: int) -> EssaySet:
        """No prompt has so many essays, so each joins the halves of two."""
        openings, closes = random.integers(len(target), size=(2, count))
        texts = tuple(halves[opening][0] + halves[close][1] for opening, close in zip(openings, closes, strict=True))
        return replace(target.subset(openings), prompt=replace(target.prompt, texts=texts))

    (small, less), (big, more) = score_process(source, spliced(4000)), score_process(source, spliced(20_000))
    yield Figure("`score` on a class of 20,000 over 4,000: time", big / small, f"{big:.0f} s, {small:.0f} s", most=6)
    yield Figure("The same: memory", more / less, f"{more:.1f} GB, {less:.1f} GB", most=5)


def main() -> int:
    parts = {part.__name__: part for part in (kernel, live, criteria, reopen, growth, large)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds asap and ellipse")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"some of: {', '.join(parts)} (default: all)")
    arguments = parser.parse_args()
    corpora, missed = load_corpora(arguments.data), False
    for name in arguments.parts or parts:
        for figure in parts[name](corpora):
            met = figure.least <= figure.value <= figure.most
            target = f"≥ {figure.least:g}" if figure.least else f"≤ {figure.most:g}"
            print(
                f"| {figure.what} | {figure.value:.3g} | {target}{'' if met else ' missed'} | {figure.detail} |",
                flush=True,
            )
            missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
