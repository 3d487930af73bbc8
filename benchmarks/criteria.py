"""How well a rubric's criteria are told apart: python -m benchmarks.criteria DATA [--cache DIR]

The essays are ArgRewrite V.2's (Kashefi et al. 2022), which raters scored on ten criteria from 1 to 4. The machine is
given each criterion's name alone. No weight or setting was fitted to them.
"""

import csv
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from aes_desk.cli.terminal import terminal_progress
from aes_desk.experiments.experiment import MeanTable
from aes_desk.models.cache import Cache
from aes_desk.models.loading import NO_MODELS, installed_models
from aes_desk.scoring.agreement.metrics import qwk, snap
from aes_desk.scoring.interface import GradeSet, Options
from aes_desk.scoring.methods import DEFAULT_METHOD, analyse, prepare
from aes_desk.support.messages import reported
from aes_desk.values.essays import Prompt
from aes_desk.values.scales import Scale
from scripts.marks.corpora import parser

SCALE, DRAWS = Scale(1, 4), 30
WAYS: dict[str, Callable[[GradeSet], GradeSet]] = {
    "desk": lambda given: given,
    "Learned apart": lambda given: replace(given, others=()),
    "Apart, and not told the names": lambda given: replace(given, others=(), criterion=""),
}


def correlation(one: np.ndarray, other: np.ndarray) -> float:
    return float(np.corrcoef(one, other)[0, 1]) if one.std() > 1e-9 and other.std() > 1e-9 else 0.0


def figures(
    names: list[str], truth: np.ndarray, scores: np.ndarray, lengths: np.ndarray
) -> Iterator[tuple[str, float]]:
    """The arrays have a column for each criterion. Its own part is what is left after taking away the essay's mean."""
    own_truth, own_scores = (each - each.mean(axis=1, keepdims=True) for each in (truth, scores))
    for at, name in enumerate(names):
        agreement = qwk(truth[:, at], scores[:, at]) or 0.0
        yield "**Mean QWK of a criterion**", agreement
        yield "**Own part's correlation with the raters'**", correlation(own_truth[:, at], own_scores[:, at])
        yield from (("Correlation between criteria", correlation(scores[:, at], other)) for other in scores.T[:at])
        yield "Correlation with the word count", correlation(scores[:, at], lengths)
        yield f"QWK, {name}", agreement


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--draft", default="1", choices=("1", "2", "3"))
    arguments.add_argument("--graded", type=int, default=15)
    arguments.add_argument("--no-encoder", action="store_true")
    args = arguments.parse_args()
    with (args.data / "drafts" / "argrewrite.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["draft"] == args.draft]
    names = [column.removeprefix("trait_") for column in rows[0] if column.startswith("trait_")]
    truth = np.array([[float(row[f"trait_{name}"]) for name in names] for row in rows])
    lengths, table = np.array([len(row["essay"].split()) for row in rows]), MeanTable("Figure")
    options = Options(cache=Cache(args.cache), models=NO_MODELS if args.no_encoder else installed_models())
    with terminal_progress() as progress:
        analysis = analyse(Prompt(tuple(row["essay"] for row in rows)), DEFAULT_METHOD, options, progress)
        scorer = prepare(DEFAULT_METHOD, analysis, (), options, progress)
        for draw in reported(range(DRAWS), "Scoring", progress):
            graded, rest = np.split(np.random.default_rng(draw).permutation(len(rows)), [args.graded])
            alone = [
                GradeSet(SCALE, {int(essay): truth[essay, at] for essay in graded}, criterion=name)
                for at, name in enumerate(names)
            ]
            rubric = [replace(each, others=tuple(other for other in alone if other is not each)) for each in alone]
            for way, changed in WAYS.items():
                scores = np.column_stack([snap(scorer.fit(changed(each)).predicted[rest], SCALE) for each in rubric])
                table.extend(figures(names, truth[rest], scores, lengths[rest]), way)
            table.extend((pair for pair in figures(names, truth, truth, lengths) if "Correlation" in pair[0]), "Raters")
    print(table)


if __name__ == "__main__":
    main()
