"""A closer look at the sentence of a short answer that comes nearest to a key point: does it bear it out, or deny it?

Essays get none. In them the entailment model finds denials that are not there, and agreement with raters falls.
"""

import json
from collections.abc import Sequence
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
    sentence: int
    features: np.ndarray
    """The matcher's, then how far entailment is likelier than denial, and the share of the point's words echoed."""
    is_denial: bool

    @property
    def odds(self) -> float:
        return float(shipped_weights(WEIGHTS).linear("out", self.features)[0])


def comparisons(
    essay: EssayAnalysis,
    answer: Answer,
    tables: Sequence[np.ndarray],
    odds: Sequence[np.ndarray],
    at_once: bool = False,
) -> dict[int, Comparison | None]:
    """By point, as the matcher's `tables` and `odds` are. `at_once` leaves None for what the cache does not have."""

    def compare(at: int, row: int) -> Comparison | None:
        sentence, point = fold(essay.text[slice(*answer.places[row])]), fold(essay.task.key_points[at].text)
        pair = json.dumps([sentence, point, essay.task.text])

        def read(_: str) -> Arrays:
            return {"logits": _logits(sentence, point), "echo": _echo(sentence, point, essay)}

        if not (found := essay.cache.load(_KEY, pair) if at_once else essay.cache.get(_KEY, pair, read)):
            return None
        denies, entails, _ = found["logits"]
        # To the model, a sentence about another point often seems to deny this one.
        is_denial = softmax(found["logits"])[0] > _DENIED and odds[at][row] == max(each[row] for each in odds)
        return Comparison(row, np.r_[tables[at][row], entails - denies, found["echo"]], is_denial)

    return {at: compare(at, int(own.argmax())) for at, own in enumerate(odds) if own.max(initial=_NEAR) > _NEAR}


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
