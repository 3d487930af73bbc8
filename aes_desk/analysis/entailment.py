"""A closer look at the sentence of a short answer that comes nearest to a key point: does it bear it out, or deny it?

Essays get none. In them the entailment model finds denials that are not there, and agreement with raters falls.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.special import softmax

from aes_desk.analysis.embedding import sentence_vectors
from aes_desk.analysis.essay import EssayAnalysis
from aes_desk.analysis.point_features import Answer, statement
from aes_desk.models.cache import NO_CACHE, Arrays, CacheKey
from aes_desk.models.catalogue import ENTAILMENT
from aes_desk.models.loading import load_entailment_model
from aes_desk.models.weights import shipped_weights
from aes_desk.text.tokens import fold

WEIGHTS = "points/entailment"

_KEY = CacheKey("entailment", ENTAILMENT.name, 2)
_NEAR, _DENIED = -2.2, 0.85
"""The log odds from which a sentence is about a point, and the chance from which it is said to deny it."""
_UNLIKE, _ALIKE = 0.4, 0.85
"""The cosines between which one word is in part another."""
_GIVEN_WEIGHT = 0.1


@dataclass(frozen=True, eq=False)
class Comparison:
    point: int
    sentence: int
    features: np.ndarray
    """The matcher's, then how far entailment is likelier than denial, and the share of the point's words echoed."""
    is_denial: bool


def comparisons(
    essay: EssayAnalysis, answer: Answer, tables: Sequence[np.ndarray], odds: Sequence[np.ndarray]
) -> Iterator[Comparison]:
    """`tables` and `odds` are the matcher's for this answer, by point."""
    for at, point in enumerate(essay.task.key_points):
        if odds[at].max(initial=_NEAR) > _NEAR:
            row = int(odds[at].argmax())
            found = _compared(fold(essay.text[slice(*answer.places[row])]), fold(point.text), essay)
            denies, entails, _ = found["logits"]
            # To the model, a sentence about another point often seems to deny this one.
            is_denial = softmax(found["logits"])[0] > _DENIED and odds[at][row] == max(each[row] for each in odds)
            yield Comparison(at, row, np.r_[tables[at][row], entails - denies, found["echo"]], is_denial)


def weigh(
    essay: EssayAnalysis, answer: Answer, tables: Sequence[np.ndarray], odds: Sequence[np.ndarray]
) -> dict[int, int]:
    """Moves the `odds`, and gives for each point that is denied the sentence that denies it."""
    found = list(comparisons(essay, answer, tables, odds))
    for each in found:
        own = odds[each.point]
        own += shipped_weights(WEIGHTS).linear("out", each.features)[0] - own[each.sentence]
    return {each.point: each.sentence for each in found if each.is_denial}


def _compared(sentence: str, point: str, essay: EssayAnalysis) -> Arrays:
    def compare(_: str) -> Arrays:
        return {"logits": _logits(sentence, point), "echo": _echo(sentence, point, essay)}

    return essay.cache.get(_KEY, json.dumps([sentence, point, essay.task.text]), compare)


# Short answers repeat one another, and there may be no cache on disk.
@lru_cache(maxsize=20_000)
def _logits(sentence: str, point: str) -> np.ndarray:
    return load_entailment_model().logits(sentence, point)


def _echo(sentence: str, point: str, essay: EssayAnalysis) -> np.ndarray:
    """The share of the point's words that come back, as they are or as synonyms. Those of the task count for little."""

    def stems(text: str) -> dict[str, str]:
        found = statement(text, essay.language)
        return {word: stem for word in found.words if (stem := essay.language.look_up(word).stem) in found.stems}

    wanted, said, given = stems(point), stems(sentence), statement(fold(essay.task.text), essay.language).stems
    if not (wanted and said):
        return np.array(0.0)
    cosines = sentence_vectors([*wanted], NO_CACHE) @ sentence_vectors([*said], NO_CACHE).T
    likeness = np.interp(cosines.max(axis=1), (_UNLIKE, _ALIKE), (0, 1))
    likeness[np.isin([*wanted.values()], [*said.values()])] = 1
    return np.array(np.average(likeness, weights=[_GIVEN_WEIGHT if each in given else 1 for each in wanted.values()]))
