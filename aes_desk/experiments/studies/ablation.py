"""The default scorer with one part taken away at a time."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from aes_desk.experiments.classroom import Classroom
from aes_desk.experiments.experiment import Experiment, MeanTable
from aes_desk.scoring.interface import Scorer
from aes_desk.scoring.settings import shipped_settings

_COUNTS = (10, 50)
_WITHOUT: dict[str, dict[str, Any]] = {
    "The whole": {},
    "No stretch to the teacher's spread": {"stretch": 0},
    "Length in place of the holistic head": {"length_in_holistic": 1e3},
    "No string kernel": {"strings": 0},
    "No kernel on the encoder's vectors": {"embedding": 0},
    "No linear kernel": {"linear": 0, "length": 0, "language": 0, "content": 0},
    "No shared content in the holistic head": {"content_in_holistic": 0, "passage_in_holistic": 0},
    "No level carried over": {"level_doubt": 30},
}


def run(experiment: Experiment) -> str:
    table = MeanTable("Corpus and grades")
    for room in experiment.classrooms():
        for row, scorer, has_source in _variants(room):
            for count in (count for count in _COUNTS if count + 2 <= len(room.target)):
                for graded, rest in (np.split(order, [count]) for order in room.orders):
                    given = room.grade_set(graded)
                    predicted = scorer.fit(given if has_source else replace(given, sources=())).predicted
                    table.add(row, f"{room.corpus.upper()} {count}", room.agreement(predicted, rest))
    return f"## Ablation: QWK\n\n{table}"


def _variants(room: Classroom) -> Iterator[tuple[str, Scorer, bool]]:
    for row, changes in _WITHOUT.items():
        yield row, room.scorer(replace(shipped_settings(room.options.models), **changes)), True
    yield "No source", room.scorer(), False
