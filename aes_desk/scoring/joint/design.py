"""The kinds of evidence as columns and kernels, and the usual ways of marking as weights on the columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.scoring.criteria import Trait
from aes_desk.scoring.evidence.aspects import OwnEvidence
from aes_desk.scoring.evidence.content import Content
from aes_desk.scoring.evidence.key_points import KeyPoints, Meaning
from aes_desk.scoring.evidence.kind import Evidence, Sample
from aes_desk.scoring.evidence.pretrained import Embedding, Style
from aes_desk.scoring.evidence.strings import Strings
from aes_desk.scoring.heads import HEAD_NAMES, Heads
from aes_desk.scoring.joint.kernel import centre_within_prompts
from aes_desk.scoring.settings import Settings
from aes_desk.support.messages import Progress, silent

EVIDENCE: tuple[Evidence, ...] = (Style(), Content(), Embedding(), Strings(), KeyPoints(), Meaning())

COLUMN_GROUPS = {name: group for kind in EVIDENCE for name, group in kind.columns.items()}
BLENDS = np.array([0, 0.3, 0.65, 1])
EXACT_ESSAYS = 2000
"""Past this many, the sources are sampled and a class is compared with `LARGE_CLASS_ANCHORS` of its essays."""
LARGE_CLASS_ANCHORS = 500

_HAS_OWN_WEIGHT = np.array([kind.has_own_weights for kind in EVIDENCE for _ in kind.columns])
_CLIP = 4.0


def _average_of(*names: str) -> np.ndarray:
    return np.isin(list(COLUMN_GROUPS), names) / len(names)


LENGTH = _average_of("words", "characters")
_CONTENT = _average_of("coverage", "phrase_coverage", "fuller_words", "fuller_phrase_rate")


class Design:
    """The slow part of scoring, which depends on no grade or setting. The sources come first, and the class last."""

    def __init__(
        self, target: ClassAnalysis, sources: Sequence[ClassAnalysis], heads: Heads, progress: Progress = silent
    ) -> None:
        own, most = Sample.of(target, len(target.essays), heads, progress), _most_of_each(sources)
        self.sources = [Sample.of(each, most, heads, progress) if each.essays else None for each in sources]
        self.samples = samples = [*filter(None, self.sources), own]
        self.evidence = OwnEvidence(own)
        self.slices = [slice(*ends) for ends in pairwise(accumulate(map(len, samples), initial=0))]
        self.columns, self.centres = zip(*(_columns(sample, progress) for sample in samples), strict=True)
        anchors = self.slices[-1].start + (len(own) if len(own) <= EXACT_ESSAYS else LARGE_CLASS_ANCHORS)
        ordinary = np.concatenate([sample.ordinary for sample in samples])
        self.kernels = {
            kind: centre_within_prompts(table, self.slices, ordinary)
            for kind in EVIDENCE
            if (table := kind.kernel(samples, anchors, progress)) is not None
        }


def _columns(sample: Sample, progress: Progress) -> tuple[np.ndarray, np.ndarray]:
    """The columns less their mean in the prompt, and that mean."""
    values = np.hstack([kind.values(sample, progress) for kind in EVIDENCE])
    ordinary = values[sample.ordinary]
    reach = _CLIP * np.maximum(ordinary.std(axis=0), 1)
    return np.clip(values - ordinary.mean(axis=0), -reach, reach), ordinary.mean(axis=0)


def _most_of_each(sources: Sequence[ClassAnalysis]) -> int:
    """The largest sources give way first."""
    totals = np.minimum.outer(np.arange(1, EXACT_ESSAYS + 1), [len(each.essays) for each in sources]).sum(axis=1)
    return max(int(np.sum(totals <= EXACT_ESSAYS)), 1)


class PriorWeights:
    def __init__(self, sample: Sample, settings: Settings) -> None:
        weights = np.vstack([kind.head_weights(sample.heads) for kind in EVIDENCE])
        self._heads, self._settings = dict(zip(HEAD_NAMES, weights.T, strict=True)), settings
        self.language = self._heads["language"]
        has_passage = bool(sample.analysis.task.passage.strip())
        share = settings.content_in_holistic + settings.passage_in_holistic * has_passage
        plain = settings.length_in_holistic * LENGTH + share * _CONTENT
        self.holistic = (self._heads["holistic"] + plain) / (1 + settings.length_in_holistic + share)
        is_source_based = has_passage and not sample.analysis.is_short
        self.lead_share = settings.lead_share_with_passage if is_source_based else settings.lead_share
        self.leads = [
            (_average_of(*kind.columns), chance)
            for kind in EVIDENCE
            if (chance := kind.chance_of_leading(sample, settings))
        ]
        """The weights of each kind of evidence that the grades may follow, with the chance that they do."""

    def for_trait(self, trait: Trait) -> np.ndarray:
        """A row for each of `BLENDS`."""
        blends = np.outer(1 - BLENDS, self.holistic) + np.outer(BLENDS, self.language)
        return blends + self._settings.trait * self._heads[trait.head] if trait.head else blends

    def weight_covariance(self) -> np.ndarray:
        """How a teacher's weights may differ from the usual ones: a little in any direction, and more in a few."""
        settings = self._settings
        directions = np.column_stack([LENGTH, self.language, 2 * (_CONTENT - 0.8 * LENGTH)])
        covariance = directions * [settings.length, settings.language, settings.content] @ directions.T
        return covariance + np.diag(_HAS_OWN_WEIGHT) * settings.linear / _HAS_OWN_WEIGHT.sum()


@dataclass(frozen=True, eq=False)
class PromptRows:
    """One prompt's place in the kernel, with the statistics of its ordinary essays."""

    rows: slice
    place: np.ndarray
    ordinary: np.ndarray
    centre: np.ndarray
    """The columns' mean, on the heads' fixed scale."""
    covariance: np.ndarray
    kernel_variance: float
    priors: PriorWeights
    has_slips: bool
    """A lone zero is no slip among answers to a question, which are often all right or all wrong."""

    def graded(self, grades: Mapping[int, float]) -> tuple[np.ndarray, np.ndarray]:
        """The kernel's rows for the graded essays, in the order given, and their grades."""
        rows = self.rows.start + self.place[list(grades)]
        sampled = rows < self.rows.stop
        return rows[sampled], np.array(list(grades.values()), dtype=float)[sampled]

    def spread_along(self, weights: np.ndarray) -> float:
        return float(np.sqrt(max(weights @ self.covariance @ weights, 1e-2)))
