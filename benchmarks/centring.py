"""Chooses the centred methods' kernel for BOSWE and their constants, on PERSUADE and ELLIPSE. ASAP is never read.

python -m benchmarks.centring DATA [--vectors FILE] [--most N]
"""

import argparse
from collections.abc import Iterator
from functools import partial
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

SIZES = (0, 3, 10, 25, 50)
DRAWS = 8


def intersection(counts: np.ndarray, prompts: np.ndarray) -> np.ndarray:
    return centred.centred(centred.centred(intersection_kernel(counts, silent), prompts).T, prompts)


def share_rows(counts: np.ndarray, prompts: np.ndarray) -> np.ndarray:
    rows = intersection(counts, prompts)
    return rows @ rows * (centred.BOSWE_WEIGHT / np.mean(np.sum(rows**2, axis=1)))


KERNELS: dict[str, centred.BosweKernel | None] = {
    "HISK alone": None,
    "The paper's BOSWE": intersection,
    "Its rows": share_rows,
    **{f"Log counts' rows × {weight}": partial(centred.boswe_rows, weight=weight) for weight in (0.02, 0.2, 1)},
    "As shipped": centred.boswe_rows,
}
CONSTANTS = (("LEVEL_GRADES", 0.01), ("LEVEL_GRADES", 3), ("SPREAD_GRADES", 0.01), ("SPREAD_GRADES", 10))


def curve(scorer: centred.CentredScorer, source: EssaySet, target: EssaySet) -> Iterator[tuple[int, float]]:
    earlier, random = (SourceGrades(source.scale, source.grades()),), np.random.default_rng(0)
    for size in SIZES:
        for _ in range(DRAWS if size else 1):
            graded, rest = np.split(random.permutation(len(target)), [size])
            predicted = scorer.fit(GradeSet(target.scale, target.grades(graded), earlier)).predicted
            yield size, qwk(target.scores[rest], snap(predicted[rest], target.scale)) or 0


def variants(source: EssaySet, target: EssaySet, options: Options) -> Iterator[tuple[str, list[tuple[int, float]]]]:
    own, earlier = (ClassAnalysis.whole(essays.prompt) for essays in (target, source))
    for name, boswe in KERNELS.items():
        scorer = centred.CentredScorer(boswe, own, [earlier], options, silent)
        yield name, list(curve(scorer, source, target))
    for constant, value in CONSTANTS:
        with patch.object(centred, constant, value):
            yield f"{constant} = {value}", list(curve(scorer, source, target))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--vectors", type=Path)
    parser.add_argument("--most", type=int, default=500)
    arguments = parser.parse_args()
    for corpus in (PERSUADE, ELLIPSE):
        table = MeanTable(f"{corpus.upper()}, by number graded")
        for pair in pairs(corpus, load_corpora(arguments.data / corpus)[corpus]):
            source, target = (essays.first(arguments.most) for essays in pair)
            for name, points in variants(source, target, Options(arguments.vectors)):
                for size, agreement in points:
                    table.add(name, str(size), agreement)
        print(table, flush=True)


if __name__ == "__main__":
    main()
