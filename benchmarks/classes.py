"""The classroom protocol's classes, and the tables in which the accuracy studies report on them."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from aes_desk.experiments.choices import BenchSettings
from aes_desk.experiments.corpora import EssaySet, load_corpora
from aes_desk.experiments.protocols import classrooms, pairs
from aes_desk.experiments.starter import StarterTrainer
from aes_desk.scoring.agreement.metrics import qwk, snap
from aes_desk.scoring.interface import GradeSet, Options, SourceGrades


@dataclass(frozen=True)
class Classroom:
    corpus: str
    target: EssaySet
    source: EssaySet
    orders: list[np.ndarray]
    """Random orders in which the teacher grades."""
    options: Options
    """With starter weights that have not seen the target's prompt."""

    def grade_set(self, graded: np.ndarray) -> GradeSet:
        return GradeSet(
            self.target.scale, self.target.grades(graded), (SourceGrades(self.source.scale, self.source.grades()),)
        )

    def agreement(self, predicted: np.ndarray, rest: np.ndarray) -> float:
        return qwk(self.target.scores[rest], snap(predicted[rest], self.target.scale)) or 0.0


class Study:
    def __init__(self, description: str | None) -> None:
        parser = argparse.ArgumentParser(description=description)
        parser.add_argument("data", type=Path, help="the folder that holds asap, persuade and ellipse")
        parser.add_argument("--cache", type=Path, help="a folder in which the studies share their text analysis")
        arguments = parser.parse_args()
        self.corpora, self._cache = load_corpora(arguments.data), arguments.cache
        self._trainer = StarterTrainer(self.corpora)

    def classrooms(self, *names: str, size: int = 120) -> Iterator[Classroom]:
        """The same classes and graded essays as `aes-desk bench --protocol classroom`."""
        for name in names or self.corpora:
            for source, target in pairs(name, self.corpora[name]):
                print(name, target.name, file=sys.stderr)
                options = Options(starter=self._trainer.fit(without=target.name))
                for index, draw in enumerate(
                    classrooms(source, target, BenchSettings(class_size=size, source_size=size))
                ):
                    assert draw.source is not None
                    cache = self._cache and self._cache / f"{name}-{target.name}-{size}-{index}"
                    orders = [np.concatenate([split.train, split.test]) for split in draw.splits]
                    yield Classroom(name, draw.target, draw.source, orders, replace(options, cache=cache))


class Table:
    """Collects measurements by row and column, and prints their means as Markdown."""

    def __init__(self, corner: str, formats: Mapping[str, str] | None = None, default: str = ".3f") -> None:
        self._corner, self._formats, self._default = corner, formats or {}, default
        self._cells: defaultdict[tuple[str, str], list[float]] = defaultdict(list)

    def add(self, row: str, column: str, *values: float) -> None:
        self._cells[row, column].extend(values)

    def __str__(self) -> str:
        rows, columns = (list(dict.fromkeys(names)) for names in zip(*self._cells, strict=True))
        lines = [[self._corner, *columns], ["---"] * (len(columns) + 1)]
        lines += [[row, *(self._mean(row, column) for column in columns)] for row in rows]
        return "".join(f"| {' | '.join(line)} |\n" for line in lines)

    def _mean(self, row: str, column: str) -> str:
        values = self._cells.get((row, column))
        return format(np.mean(values), self._formats.get(column, self._default)) if values else "–"
