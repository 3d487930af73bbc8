"""Every student's measures and trend over a year."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.languages.known import language_of
from aes_desk.library.catalogue import CatalogueEntry
from aes_desk.library.growth.trend import FEWEST_ESSAYS, Direction, Series, Trend, trends
from aes_desk.library.students.portfolio import Portfolio
from aes_desk.library.year_index import IndexedAssignment, YearIndex
from aes_desk.models.cache import Arrays, Cache, CacheKey
from aes_desk.models.loading import installed_models, model_names
from aes_desk.models.weights import weights_digest
from aes_desk.reports.plots import GrowthPoint, value_range
from aes_desk.scoring.heads import heads_name, measures
from aes_desk.storage.state import class_prompt, penalised
from aes_desk.support.folders import cache_folder, version_1_folders
from aes_desk.support.messages import Progress, counted, silent
from aes_desk.values.results import Measure

_SENTENCES = {
    Direction.TOO_FEW: f"It takes at least {FEWEST_ESSAYS} essays to tell a change from the usual ups and downs.",
    Direction.UNCLEAR: "No clear change yet: the differences are within the usual ups and downs.",
    Direction.UP: "The later essays read as stronger, by more than the usual ups and downs.",
    Direction.DOWN: "The later essays read as weaker, by more than the usual ups and downs.",
}


@dataclass(frozen=True)
class Growth:
    """Both are by student id."""

    series: Mapping[str, Series]
    trends: Mapping[str, Trend]

    def points(self, found: Portfolio) -> list[GrowthPoint]:
        series = self.series[found.student.id]
        return [
            GrowthPoint(piece.place + 1, measure.value, measure.error, piece.is_teachers)
            for piece in found.pieces
            if (measure := series.get(piece.place))
        ]

    def sentence(self, student: str) -> str:
        return _SENTENCES[self.trends[student].direction]

    def figures(self, student: str) -> str:
        trend = self.trends[student]
        if trend.change is None:
            return ""
        over = counted(trend.essays, "essay")
        low, high = value_range(
            [GrowthPoint(0, each.value, each.error, False) for each in self.series[student].values()]
        )
        # With few assignments, how far tasks differ is hardly known, and the interval outgrows the whole chart.
        if 2 * trend.margin > high - low and trend.direction is Direction.UNCLEAR:
            return f"These {over} are too few to put a figure on it."
        return f"The change is {_signed(trend.change)} over {over}, give or take {trend.margin:.1f}."

    def of_final_work(self, year: YearIndex) -> "Growth":
        """Without the essays whose scores the teacher has not given, accepted or exported."""

        def is_final(student: str, indexed: IndexedAssignment) -> bool:
            return indexed.attendance.essays.get(student) in indexed.final

        series = {
            student: {at: measure for at, measure in own.items() if is_final(student, year.assignments[at])}
            for student, own in self.series.items()
        }
        return Growth(series, trends(series))


def _signed(value: float) -> str:
    return f"{round(value, 1) + 0.0:+.1f}".replace("-", "−")


def growth_of(year: YearIndex, progress: Progress = silent) -> Growth:
    series: dict[str, dict[str, dict[int, Measure]]] = {student.id: {} for student in year.students}
    for place, indexed in enumerate(year.assignments):
        is_writing = indexed.attendance.essays and not indexed.state.setup.questions
        (language, found), known = measures_of(indexed, progress) if is_writing else ("", {}), indexed.state.authorship
        # A penalty may be for work that is not their own, and a group's essay says nothing of one member's writing.
        others = penalised(indexed.state.grades) | {key for key, each in known.items() if each.members or each.group}
        for student, key in indexed.attendance.essays.items():
            if key in found and key not in others:
                series[student].setdefault(language, {})[place] = found[key]
    # A change of language is no change in the writer, so each is followed in the one that they wrote in most.
    followed = {student: max(own.values(), key=len, default={}) for student, own in series.items()}
    return Growth(followed, trends(followed))


def measures_of(indexed: IndexedAssignment, progress: Progress) -> tuple[str, dict[int, Measure]]:
    """The code of their language, and by key those that are essays.

    They are not stored, so that one model measures the whole year.
    """
    prompt, cache, models = class_prompt(indexed.state), Cache(_cache(indexed.entry)), installed_models()
    language = language_of(prompt.texts, prompt.language)

    def report(stage: str, done: int, total: int) -> None:
        progress(f"Reading {indexed.entry.title}", done, total)

    def measure(_: str) -> Arrays:
        found = measures(ClassAnalysis.of(prompt, models, cache, report), report)
        return {"rows": np.array([(at, m.value, m.error) for at, m in enumerate(found) if m], float).reshape(-1, 3)}

    key = CacheKey("measures", weights_digest(heads_name(models, language)), 4)
    rows, keys = cache.get(key, f"{model_names(models)} {prompt!r}", measure)["rows"], list(indexed.state.essays)
    return language.code, {keys[int(at)]: Measure(float(value), float(error)) for at, value, error in rows}


def _cache(entry: CatalogueEntry) -> Path:
    return cache_folder(entry.id) if entry.id else version_1_folders(entry.path)[1]
