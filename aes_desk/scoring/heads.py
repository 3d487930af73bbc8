"""Weights learned from public essays, which measure an essay on a fixed scale before any grade is given."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.analysis.essay import EssayAnalysis
from aes_desk.analysis.style import STYLE_GROUPS
from aes_desk.languages.known import LANGUAGES
from aes_desk.languages.language import Language
from aes_desk.models.catalogue import ROBERTA
from aes_desk.models.loading import Models
from aes_desk.models.threads import Ahead
from aes_desk.models.weights import shipped_weights
from aes_desk.support.messages import Progress, reported, silent
from aes_desk.text.tokens import WORD
from aes_desk.values.results import Measure

HEAD_NAMES = ("holistic", "language", "content", "organisation", "vocabulary", "sentences", "grammar", "conventions")
"""The essay as a whole, where a fuller answer earns more; command of English, where length matters little; and then
how each trait differs from the overall score."""

_HALF_FULL, _FULLEST = 800, 3.0
"""Words; and the most that an embedding can count for, beside that of an essay of 400."""
_REACH = 8.0


@dataclass(frozen=True, eq=False)
class Heads:
    """Each array has a row for each column of `head_inputs`."""

    centre: np.ndarray
    spread: np.ndarray
    """Within a prompt."""
    weights: np.ndarray
    """A column for each of `HEAD_NAMES`, in standard deviations of raters' scores within a prompt."""
    error: float = 1.0
    """How far a rater's score usually lies from the holistic head's, on a prompt that it never saw."""

    def standardised(self, inputs: np.ndarray) -> np.ndarray:
        """An embedding is a mean over words, so it counts for more the more of them it rests on."""
        values, words = (inputs - self.centre) / self.spread, word_counts(inputs)
        values[:, len(STYLE_GROUPS) :] *= (_FULLEST * words / (words + _HALF_FULL))[:, None] ** 0.5
        return values

    def holistic(self, inputs: np.ndarray) -> np.ndarray:
        return np.clip(self.standardised(inputs), -_REACH, _REACH) @ self.weights[:, 0]


def head_inputs(essays: Sequence[EssayAnalysis], progress: Progress = silent) -> np.ndarray:
    """A row for each essay: its style features, and then its embedding if it has one."""
    with Ahead(lambda essay: () if essay.embedding is None else essay.embedding, essays) as embeddings:
        pairs = zip(reported(essays, "Reading essays", progress), embeddings, strict=True)
        return np.array([np.append(list(essay.style.values()), embedding) for essay, embedding in pairs])


def word_counts(inputs: np.ndarray) -> np.ndarray:
    return inputs[:, list(STYLE_GROUPS).index("words")] ** 2


def heads_name(models: Models, language: Language = LANGUAGES[0]) -> str:
    if not language.has_own_scorer:
        return "scorer/heads-other-languages"
    return "scorer/heads" if ROBERTA in models else "scorer/heads-without-encoder"


def shipped_heads(models: Models, language: Language = LANGUAGES[0]) -> Heads:
    saved = shipped_weights(heads_name(models, language))
    return Heads(saved["centre"], saved["spread"], saved["weights"], float(saved["error"]))


def measures(analysis: ClassAnalysis, progress: Progress = silent) -> list[Measure | None]:
    """Each essay on one fixed scale, whatever its class and its teacher. None for what has no words to count.

    0 is a typical essay of the training corpora, and 1 is a standard deviation of raters' scores within a class.
    Essays in different languages cannot be compared.
    """
    heads, essays = shipped_heads(analysis.models, analysis.language), analysis.essays
    return [
        Measure(float(heads.holistic(head_inputs([essay]))[0]), heads.error)
        if WORD.search(essay.own) and essay.language.has_spaces and not essay.is_foreign
        else None
        for essay in reported(essays, "Reading essays", progress)
    ]
