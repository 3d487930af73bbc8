"""The corpora as the bench uses them, with heads that never saw the prompt being scored."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import product
from pathlib import Path
from statistics import fmean
from typing import SupportsFloat

from aes_desk.experiments.choices import BenchSettings
from aes_desk.experiments.classroom import Classroom
from aes_desk.experiments.corpora import EssaySet, load_corpora, load_small_prompts
from aes_desk.experiments.head_training import HeadTrainer, may_train
from aes_desk.experiments.protocols import classrooms, pairs
from aes_desk.experiments.tables import markdown_table
from aes_desk.scoring.heads import Heads
from aes_desk.scoring.interface import Options
from aes_desk.support.errors import InputError
from aes_desk.support.messages import Progress, reported, silent


class Experiment:
    def __init__(self, data: Path, settings: BenchSettings, progress: Progress = silent) -> None:
        self.data, self.settings, self.progress = data, settings, progress
        self.whole = load_corpora(data)
        self.corpora = {
            name: {prompt: essays.first(settings.most) for prompt, essays in corpus.items()}
            for name, corpus in self.whole.items()
        }
        self._heads: dict[frozenset[str], Heads] = {}
        self._rooms: dict[EssaySet, list[Classroom]] = {}

    @cached_property
    def trainer(self) -> HeadTrainer:
        small = load_small_prompts(self.data)
        return HeadTrainer(self.whole, small, self.settings.models, self.settings.cache, self.progress)

    def options(self, target: EssaySet, *sources: EssaySet) -> Options:
        """The shipped heads serve for a target that they never saw. For any other they are refitted without it.

        Its sources are then left out too, as a teacher's own are.
        """
        names = frozenset(essays.name for essays in (target, *sources) if may_train(target.name))
        if names and names not in self._heads:
            self._heads[names] = self.trainer.fit(without=names)
        return Options(cache=self.settings.cache, models=self.settings.models, heads=self._heads.get(names))

    def classrooms(self, *corpora: str) -> Iterator[Classroom]:
        """Those of the classroom protocol. The studies of one run share their analysis."""
        chosen = [name for name in corpora or self.corpora if name in self.corpora]
        cases = [(name, *pair) for name in chosen for pair in pairs(name, self.corpora[name])]
        if not cases:
            wanted = " or ".join(corpora) or "a corpus"
            raise InputError(
                f"{self.data} lacks the prompts for that protocol. It needs a pair of prompts of {wanted}."
            )
        for name, source, target in reported(cases, "Scoring classes", self.progress):
            if target not in self._rooms:
                earlier = [source] if self.settings.source_size else []
                options, draws = self.options(target, *earlier), classrooms(source, target, self.settings)
                self._rooms[target] = [Classroom.of(name, draw, options) for draw in draws]
            yield from self._rooms[target]


class MeanTable:
    def __init__(self, corner: str, formats: Mapping[str, str] | None = None, default: str = ".3f") -> None:
        """`formats` are by row."""
        self._corner, self._formats, self._default = corner, formats or {}, default
        self._cells: defaultdict[tuple[str, str], list[float]] = defaultdict(list)

    def add(self, row: str, column: str, value: SupportsFloat) -> None:
        self._cells[row, column].append(float(value))

    def extend(self, rows: Iterable[tuple[str, SupportsFloat]], *columns: str) -> None:
        for (row, value), column in product(rows, columns):
            self.add(row, column, value)

    def mean(self, row: str, column: str) -> float:
        return fmean(self._cells[row, column])

    def __str__(self) -> str:
        rows, columns = (list(dict.fromkeys(cell[axis] for cell in self._cells)) for axis in (0, 1))
        lines = ([row, *(self._shown(row, column) for column in columns)] for row in rows)
        return markdown_table([self._corner, *columns], lines) + "\n"

    def _shown(self, row: str, column: str) -> str:
        is_measured = (row, column) in self._cells
        return format(self.mean(row, column), self._formats.get(row, self._default)) if is_measured else "–"
