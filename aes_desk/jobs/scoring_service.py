"""What the analysis process holds between requests: the project's state, the model of its texts, and the curves."""

import time
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aes_desk.assignment.moderation.second_marker import Grades
from aes_desk.assignment.scoring.analysis import Analysis, ClassModels, Curve, ScoringInput
from aes_desk.assignment.scoring.redrafts import analysis_of
from aes_desk.models.cache import Cache, CacheKey
from aes_desk.models.catalogue import ROBERTA
from aes_desk.models.loading import installed_models
from aes_desk.reports.typesetting import PaperSize
from aes_desk.scoring.methods import DEFAULT_METHOD
from aes_desk.storage.state import ProjectState, Snapshot
from aes_desk.support.messages import Progress
from aes_desk.text.tokens import fingerprint
from aes_desk.values.essays import KeyPoint
from aes_desk.values.results import Assessment, Explanation, Surprise

if TYPE_CHECKING:
    from aes_desk.reports.record import RecordOrder

_READ = CacheKey("read", ROBERTA.name, 1)
_QUICKLY_READ = 20_000
"""Characters: a few late essays. They take a second or two, which is less than a detour by the scorer without it."""


@dataclass(frozen=True)
class Live:
    assessments: tuple[Assessment, ...]
    """One for each criterion."""
    criterion: int
    curve: tuple[Assessment, ...]
    """For `criterion`, by rising number of grades."""
    complete: bool
    """False while earlier points of the curve, or the last word on a new key point, are still to come."""
    encoding: bool = False
    """The encoder has yet to read the essays, so these are the figures of the scorer without it."""


class ScoringService:
    """After `follow` and `prepare`, each other method answers one request. All take a `Progress` first."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._state = ProjectState()
        self._texts: ScoringInput | None = None
        self._models: ClassModels = {}
        self._curves: dict[int, Curve] = defaultdict(Curve)
        self._encoding = False

    def follow(self, progress: Progress, changes: dict[str, Any]) -> None:
        self._state = replace(self._state, **changes)

    def prepare(self, progress: Progress, is_encoded: bool, at_once: bool = False) -> bool:
        """Analyse the texts if need be. True if that was done without the encoder, which would have taken long."""
        texts, installed = ScoringInput.of(self._state), installed_models()
        if texts != self._texts or (self._is_provisional and not at_once):
            self._texts, self._models, self._encoding = texts, {}, False
        if self._models and all(each.models == installed for each in self._models.values()):
            return False
        encoding = bool(installed) and not is_encoded and (self._encoding or is_long_to_read(texts, self._cache))
        if installed and not encoding:
            prompts = {question: replace(each, at_once=at_once) for question, each in texts.prompts.items()}
            self._models = read_and_analyse(replace(texts, prompts=prompts), self._cache, progress)
            self._curves.clear()
        elif not self._models:
            self._models = texts.analyse(self._cache, progress)
            self._curves.clear()
        self._encoding = encoding
        return encoding

    def assess(self, progress: Progress, criterion: int, seconds: float) -> Live:
        """The figures, and as much more of the curve as `seconds` allow."""
        analysis = self._analysis()
        latest = tuple(self._curves[index].latest(analysis, index, progress) for index in analysis.criteria)
        curve, deadline = self._curves[criterion], time.monotonic() + seconds
        while not curve.complete and time.monotonic() < deadline:
            curve.extend(analysis, progress)
        return Live(latest, criterion, curve.points, curve.complete and not self._is_provisional, self._encoding)

    def score(self, progress: Progress) -> Snapshot:
        return self._analysis().score(progress)

    def explain(self, progress: Progress, essay: int, criterion: int) -> Explanation:
        return self._analysis().explain(essay, criterion)

    def surprises(self, progress: Progress, criterion: int) -> list[Surprise]:
        return self._analysis().surprises(criterion)

    def suggest_points(self, progress: Progress, question: int) -> tuple[KeyPoint, ...]:
        return self._analysis().suggested_points(question)

    def report(self, progress: Progress, title: str, path: Path, project: Path, paper: PaperSize, section: str) -> Path:
        from aes_desk.reports.class_report import write_report

        write_report(self._analysis(), self._curves, title, path, [project], progress, paper, section)
        return path

    def record(self, progress: Progress, order: "RecordOrder") -> list[str]:
        from aes_desk.reports.record import save_record

        essays = self._analysis().essays
        return save_record(self._state, order, lambda key: essays[key].annotation)

    def unseen_scores(self, progress: Progress) -> dict[int, Grades]:
        from aes_desk.assignment.moderation.agreement import unseen_scores

        return unseen_scores(self._state, lambda state: self._analysis(state).score(progress))

    @property
    def _is_provisional(self) -> bool:
        return any(essay.is_provisional for model in self._models.values() for essay in model.analysis.essays)

    def _analysis(self, state: ProjectState | None = None) -> Analysis:
        assert self._models, "`prepare` comes first"
        return analysis_of(state or self._state, self._models)


def is_long_to_read(texts: ScoringInput, cache: Cache) -> bool:
    """Whether the encoder has much left to read into the project's cache."""
    read = set(cache.load(_READ).get("keys", ()))
    unread = sum(size for key, size in _sizes(texts).items() if key not in read)
    return texts.method == DEFAULT_METHOD and unread > _QUICKLY_READ


def read_and_analyse(texts: ScoringInput, cache: Cache, progress: Progress) -> ClassModels:
    import numpy as np

    model = texts.analyse(cache, progress, installed_models())
    if texts.method == DEFAULT_METHOD:
        cache.save(_READ, "", {"keys": np.array(list(_sizes(texts)))})
    return model


def _sizes(texts: ScoringInput) -> dict[str, int]:
    every = (text.lstrip() for prompt in (*texts.prompts.values(), *texts.sources) for text in prompt.texts)
    return {fingerprint(text): len(text) for text in every}
