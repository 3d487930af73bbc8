"""What an adapter adds to the default scorer: python -m scripts.adapter.trial DATA ADAPTER.npz --cache DIR

The classroom protocol, on the prompts that the adapter never saw. The heads are refitted for each encoder.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
from safetensors.numpy import load_file

from aes_desk.encoder import graph, roberta
from aes_desk.encoder.catalogue import ROBERTA
from aes_desk.encoder.quantising import OUTLIERS
from aes_desk.experiments.choices import BenchSettings
from aes_desk.experiments.classroom import Classroom
from aes_desk.experiments.lab import Lab
from aes_desk.experiments.protocols import classrooms, pairs
from aes_desk.experiments.studies.table import MeanTable
from aes_desk.experiments.tuning import REPORTED_ESSAYS
from aes_desk.experiments.tuning_prompts import TUNING_PROMPTS
from aes_desk.features import reading
from aes_desk.support.folders import models_folder
from scripts.marks import corpora

_COUNTS = (10, 25)


class _AdaptedGraph(graph._Graph):
    def node(self, operator: str, *inputs: str, **attributes: float | list[int]) -> str:
        """The update runs in floating point, beside the 8-bit product."""
        plain = super().node(operator, *inputs, **attributes)
        if operator != "DynamicQuantizeMatMul" or f"{inputs[1]}.down" not in self._constants:
            return plain
        narrowed = self.node("MatMul", inputs[0], f"{inputs[1]}.down")
        return self.node("Add", plain, self.node("MatMul", narrowed, f"{inputs[1]}.up"))


@contextmanager
def reading_with(adapter: Path) -> Iterator[None]:
    folder = models_folder() / ROBERTA.name
    update = {name: each.astype(np.float32) for name, each in np.load(adapter).items()}
    weights = load_file(folder / "weights.safetensors") | update
    for name in (name.removesuffix(".down") for name in update if name.endswith(".down")):
        if f"{name}.outliers" in weights:
            weights[f"{name}.outliers"] += update[f"{name}.down"][OUTLIERS] @ update[f"{name}.up"]
    with patch.object(graph, "_Graph", _AdaptedGraph), patch.object(roberta, "load_file", return_value=weights):
        encoder = roberta.Encoder(folder)
    recipe = replace(reading.RECIPE, model=hashlib.sha256(adapter.read_bytes()).hexdigest()[:8])
    with patch.multiple(reading, RECIPE=recipe, load_encoder=lambda: encoder):
        yield


def _measure(lab: Lab, row: str, table: MeanTable) -> None:
    cases = [(name, *pair) for name, corpus in lab.corpora.items() for pair in pairs(name, corpus)]
    for name, source, target in (case for case in cases if case[2].name not in TUNING_PROMPTS[case[0]]):
        options = lab.options(target, source)
        options = replace(options, heads=options.heads or lab.trainer.fit())
        for room in (Classroom.of(name, draw, options) for draw in classrooms(source, target, lab.settings)):
            scorer = room.scorer()
            for graded, rest in (np.split(order, [count]) for count in _COUNTS for order in room.orders):
                predicted = scorer.fit(room.grade_set(graded)).predicted
                table.add(row, f"{name.upper()} {len(graded)}", room.agreement(predicted, rest))


def main() -> None:
    parser = corpora.parser(__doc__)
    parser.add_argument("adapter", type=Path)
    args, table = parser.parse_args(), MeanTable("QWK")
    settings = BenchSettings(use_encoder=True, cache=args.cache, most=REPORTED_ESSAYS)
    _measure(Lab(args.data, settings), "Frozen", table)
    with reading_with(args.adapter):
        _measure(Lab(args.data, settings), "Fine-tuned", table)
    print(table)


if __name__ == "__main__":
    main()
