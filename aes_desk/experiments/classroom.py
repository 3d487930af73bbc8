"""One simulated class, with its source and the orders in which a teacher might grade it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.experiments.corpora import EssaySet
from aes_desk.experiments.protocols import Draw
from aes_desk.scoring.agreement.metrics import qwk, snap
from aes_desk.scoring.heads import shipped_heads
from aes_desk.scoring.interface import GradeSet, Options, SourceGrades
from aes_desk.scoring.joint.design import Design
from aes_desk.scoring.joint.scorer import JointScorer
from aes_desk.scoring.methods import DEFAULT_METHOD, analyse
from aes_desk.scoring.settings import Settings, shipped_settings


@dataclass(frozen=True, eq=False)
class Classroom:
    corpus: str
    target: EssaySet
    sources: Sequence[EssaySet]
    orders: Sequence[np.ndarray]
    options: Options
    criterion: str = ""

    @classmethod
    def of(cls, corpus: str, draw: Draw, options: Options) -> "Classroom":
        orders = [np.concatenate([split.train, split.test]) for split in draw.splits]
        return cls(corpus, draw.target, [draw.source] if draw.source else [], orders, options)

    def scorer(self, settings: Settings | None = None) -> JointScorer:
        """Another setting repeats none of the analysis."""
        own = self.analysis
        return JointScorer(self._design, settings or shipped_settings(own.models, self.is_short, own.language))

    @property
    def analysis(self) -> ClassAnalysis:
        """Of the class, in the order of `target`."""
        sample = self._design.samples[-1]
        return sample.analysis.only(sample.place)

    @property
    def is_short(self) -> bool:
        return self._design.samples[-1].analysis.is_short

    def on_trait(self, trait: str) -> "Classroom":
        """A source that lacks the trait on any essay teaches with its overall score, as in the app."""

        def by_trait(essays: EssaySet) -> EssaySet:
            return replace(essays, scores=essays.traits[trait], scale=essays.trait_scale)

        target = by_trait(self.target)
        sources = [each if np.isnan(each.traits.get(trait, np.nan)).any() else by_trait(each) for each in self.sources]
        orders = [order[~np.isnan(target.scores[order])] for order in self.orders]
        return replace(self, target=target, sources=sources, orders=orders, criterion=trait)

    def grade_set(self, graded: np.ndarray) -> GradeSet:
        sources = tuple(SourceGrades(source.scale, source.grades()) for source in self.sources)
        return GradeSet(self.target.scale, self.target.grades(graded), sources, self.criterion)

    def rubric(self, graded: np.ndarray) -> list[GradeSet]:
        """These essays' grades on each of the target's traits, to be learned together."""
        rooms = map(self.on_trait, self.target.traits)
        alone = [room.grade_set(graded[~np.isnan(room.target.scores[graded])]) for room in rooms]
        return [replace(each, others=tuple(other for other in alone if other is not each)) for each in alone]

    def agreement(self, predicted: np.ndarray, rest: np.ndarray) -> float:
        return qwk(self.target.scores[rest], snap(predicted[rest], self.target.scale)) or 0.0

    @cached_property
    def _design(self) -> Design:
        options = self.options
        target, *sources = (analyse(each.prompt, DEFAULT_METHOD, options) for each in (self.target, *self.sources))
        return Design(target, sources, options.heads or shipped_heads(target.models, target.language))
