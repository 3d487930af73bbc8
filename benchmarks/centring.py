"""Chooses the centred methods' kernel for BOSWE and their constants, without reading ASAP.

python -m benchmarks.centring DATA [--vectors FILE] [--most N]
"""

import argparse
import csv
from collections.abc import Iterator
from functools import partial
from itertools import permutations, product
from pathlib import Path
from unittest.mock import patch

import numpy as np

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.experiments.corpora import ELLIPSE, PERSUADE, EssaySet, load_corpora
from aes_desk.experiments.experiment import MeanTable
from aes_desk.experiments.protocols import pairs
from aes_desk.scoring.agreement.metrics import qwk, snap
from aes_desk.scoring.interface import GradeSet, Options, SourceGrades
from aes_desk.scoring.papers import centred
from aes_desk.scoring.papers.boswe import intersection_kernel
from aes_desk.support.messages import silent
from aes_desk.values.essays import Prompt
from aes_desk.values.scales import Scale

SUMMARIES = "summaries"
SIZES = (0, 3, 10, 25, 50)
DRAWS = 8


def intersection(counts: np.ndarray, prompts: np.ndarray) -> np.ndarray:
    return centred.centred(centred.centred(intersection_kernel(counts, silent), prompts).T, prompts)


def as_features(rows: np.ndarray) -> np.ndarray:
    return rows @ rows * (centred.BOSWE_WEIGHT / np.mean(np.sum(rows**2, axis=1)))


def log_rows(counts: np.ndarray, prompts: np.ndarray) -> np.ndarray:
    features = centred.centred(np.log1p(counts), prompts)
    return as_features(features @ features.T)


KERNELS: dict[str, centred.BosweKernel | None] = {
    "HISK alone": None,
    "The paper's BOSWE": intersection,
    "Its rows": lambda counts, prompts: as_features(intersection(counts, prompts)),
    "Log counts' rows": log_rows,
    **{f"Saturated counts' rows × {weight}": partial(centred.boswe_rows, weight=weight) for weight in (0.02, 0.2, 1)},
    "As shipped": centred.boswe_rows,
}
CONSTANTS = {
    "LEVEL_GRADES": (0.01, 3),
    "SPREAD_GRADES": (0.01, 10),
    "LENGTH_REACH": (0.001, 0.6, 1.2, 1000),
    "OTHER_SCALE_WEIGHT": (0, 0.25, 0.75, 1),
}


def summaries(file: Path) -> EssaySet:
    """They have no overall score, so the mean of their two standardised traits is put on a scale of 0 to 5."""
    with file.open(encoding="utf-8", newline="") as text:
        rows = list(csv.DictReader(text))
    scale, prompt = Scale(0, 5), Prompt(tuple(row["essay"] for row in rows))
    scores = snap([2 + (float(row["trait_content"]) + float(row["trait_wording"])) / 2 for row in rows], scale)
    return EssaySet(file.stem, prompt, scale, scores, np.zeros(len(rows)), {}, scale, {}, {})


def tuning_pairs(data: Path) -> dict[str, list[tuple[EssaySet, EssaySet]]]:
    """Pairs from different corpora differ in length, level and scale."""
    corpora = {name: load_corpora(data / name)[name] for name in (PERSUADE, ELLIPSE)}
    corpora[SUMMARIES] = {file.stem: summaries(file) for file in sorted((data / SUMMARIES).glob("*.csv"))}
    mixed = [
        (source, target)
        for sources, targets in permutations([list(corpus.values()) for corpus in corpora.values()], 2)
        for source, target in zip(sources, targets[::-1], strict=False)
    ]
    return {name: pairs(name, corpus) for name, corpus in corpora.items()} | {"mixed": mixed}


def curve(scorer: centred.CentredScorer, source: EssaySet, target: EssaySet) -> Iterator[tuple[int, float]]:
    earlier, random = (SourceGrades(source.scale, source.grades()),), np.random.default_rng(0)
    for size in SIZES:
        for _ in range(DRAWS if size else 1):
            graded, rest = np.split(random.permutation(len(target)), [size])
            predicted = scorer.fit(GradeSet(target.scale, target.grades(graded), earlier)).predicted
            yield size, qwk(target.scores[rest], snap(predicted[rest], target.scale)) or 0


def variants(source: EssaySet, target: EssaySet, options: Options) -> Iterator[tuple[str, list[tuple[int, float]]]]:
    own, earlier = (ClassAnalysis.whole(essays.prompt) for essays in (target, source))
    for power, name in product((0, 0.25), ("HISK alone", "As shipped")):
        with patch.object(centred, "LENGTH_POWER", power):
            scorer = centred.CentredScorer(KERNELS[name], own, [earlier], options, silent)
        yield f"{name}, LENGTH_POWER = {power}", list(curve(scorer, source, target))
    for name, boswe in KERNELS.items():
        scorer = centred.CentredScorer(boswe, own, [earlier], options, silent)
        yield name, list(curve(scorer, source, target))
    for constant, values in CONSTANTS.items():
        for value in values:
            with patch.object(centred, constant, value):
                yield f"{constant} = {value}", list(curve(scorer, source, target))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--vectors", type=Path)
    parser.add_argument("--most", type=int, default=300)
    arguments = parser.parse_args()
    for corpus, chosen in tuning_pairs(arguments.data).items():
        table = MeanTable(f"{corpus.upper()}, by number graded")
        for pair in chosen:
            source, target = (essays.first(arguments.most) for essays in pair)
            for name, points in variants(source, target, Options(arguments.vectors)):
                for size, agreement in points:
                    table.add(name, str(size), agreement)
        print(table, flush=True)


if __name__ == "__main__":
    main()
