"""Second drafts with 10 of 43 graded, on essays that nothing was tuned on: python -m benchmarks.redrafts DATA

The essays are ArgRewrite's, with ten criteria of 1 to 4. A miss is in points of their total, which is out of 40.
"""

import argparse
import csv
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from aes_desk.assignment.intake.earlier import with_earlier_drafts
from aes_desk.assignment.intake.importing import merged
from aes_desk.assignment.scoring.analysis import ClassModels, ScoringInput
from aes_desk.assignment.scoring.redrafts import analysis_of
from aes_desk.experiments.experiment import MeanTable
from aes_desk.models.cache import Cache
from aes_desk.models.loading import installed_models
from aes_desk.scoring.agreement.metrics import qwk
from aes_desk.storage.state import ProjectState, in_use
from aes_desk.support.messages import silent
from aes_desk.values.essays import Essay, EssayBatch, GradeColumn
from aes_desk.values.results import FlagKind
from aes_desk.values.scales import Scale

_SCALE, _GRADED, _GRADED_FIRST = Scale(1, 4, 0.5), 10, 15
Rows = Sequence[Mapping[str, str]]


def _grades(rows: Rows) -> np.ndarray:
    return np.array([[float(row[name]) for name in row if name.startswith("trait_")] for row in rows])


def _project(rows: Rows, graded: Collection[int]) -> ProjectState:
    essays = tuple(Essay(f"student {row['student']}", "", row["essay"]) for row in rows)
    names = [name.removeprefix("trait_").capitalize() for name in rows[0] if name.startswith("trait_")]
    columns = (
        GradeColumn(name, _SCALE, {essays[at].id: _SCALE.snap(own[at]) for at in graded})
        for name, own in zip(names, _grades(rows).T.tolist(), strict=True)
    )
    return merged(ProjectState(), EssayBatch(essays, tuple(columns)))[0]


def _figures(
    state: ProjectState, models: ClassModels, truth: np.ndarray, rest: np.ndarray
) -> Iterator[tuple[str, float]]:
    analysis, keys = analysis_of(state, models), np.array(list(state.essays))[rest].tolist()
    snapshot, truth = analysis.score(silent), truth[rest]
    cells = [[snapshot.scores[key, on] for on in in_use(state.criteria)] for key in keys]
    score, low, high = (np.array([[getattr(c, end) for c in own] for own in cells]) for end in ("score", "low", "high"))
    yield "Mean miss", np.abs(score.sum(axis=1) - truth.sum(axis=1)).mean()
    yield "Mean miss on a criterion", np.abs(score - truth).mean()
    yield "The 80% ranges cover", np.mean((low <= truth) & (truth <= high))
    yield "Held for a fall", np.mean([FlagKind.FELL in {f.kind for f in snapshot.flags.get(key, ())} for key in keys])
    for on in analysis.criteria if state.drafts else ():
        forecast, found = analysis.assess(analysis.grade_set(on), silent).expected_qwk, qwk(truth[:, on], score[:, on])
        if forecast and found is not None:
            yield from {"QWK of a criterion": found, "Its forecast": forecast.value}.items()
            yield "The forecast's 80% interval covers", forecast.low <= found <= forecast.high


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds drafts")
    parser.add_argument("--cache", type=Path)
    parser.add_argument("--draws", type=int, default=10, help="of the graded essays, in each half of the students")
    args = parser.parse_args()
    with (args.data / "drafts" / "argrewrite.csv").open(encoding="utf-8", newline="") as file:
        rows = sorted(csv.DictReader(file), key=lambda row: int(row["student"]))
    table, chance = MeanTable("Second drafts", default=".2f"), np.random.default_rng(0)
    reading = Cache(args.cache), silent, installed_models()
    for half in (0, 1):
        first, second = ([row for row in rows if row["draft"] == draft][half::2] for draft in "12")
        before, truth = _grades(first), _grades(second)
        old, new = (ScoringInput.of(_project(each, ())).analyse(*reading) for each in (first, second))
        for _ in range(args.draws):
            graded, rest = np.split(chance.permutation(len(second)), [_GRADED])
            state = _project(second, graded.tolist())
            some = _project(first, chance.permutation(len(first))[:_GRADED_FIRST])
            some = replace(some, snapshot=analysis_of(some, old).score(silent))
            classes = {
                "First drafts graded": with_earlier_drafts(state, _project(first, range(len(first))))[0],
                f"{_GRADED_FIRST} graded, the rest scored": with_earlier_drafts(state, some)[0],
                "No first drafts": state,
            }
            for column, each in classes.items():
                table.extend(_figures(each, new, truth, rest), column)
            gains = (truth - before).sum(axis=1)
            carried = np.abs(gains[rest] - gains[graded].mean()).mean()
            table.add("Mean miss of the first grade plus the mean gain", "First drafts graded", carried)
    print(table)


if __name__ == "__main__":
    main()
