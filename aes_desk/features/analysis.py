"""A class and its sources as the default scorer sees them. Whatever the store holds is not worked out again."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aes_desk.encoder.cache import Recipe
from aes_desk.features.content import content_features
from aes_desk.features.essay import EssayFeatures
from aes_desk.features.store import FEATURE_VERSION, Store
from aes_desk.features.strings import string_similarities
from aes_desk.support.progress import Progress
from aes_desk.text.tokens import fingerprint, fold
from aes_desk.values.essays import Prompt

EXACT_ESSAYS = 2000
"""Past this many, the sources are sampled and a class is compared with `LARGE_CLASS_ANCHORS` of its essays."""
LARGE_CLASS_ANCHORS = 500

_CONTENT = Recipe("content", "classmates", FEATURE_VERSION)
_SHORTEST, _LONGEST = 0.1, 4.0
"""Of the median length."""
_STUB_WORDS = 12


@dataclass(frozen=True, eq=False)
class PromptFeatures:
    """The rows are in the order of the texts' fingerprints, which is random yet blind to the order given."""

    texts: Sequence[str]
    place: np.ndarray
    """Each given essay's row. One that was left out of a sample has a place beyond the rows."""
    own: EssayFeatures
    content: np.ndarray
    ordinary: np.ndarray
    """The essays that stand for the class. A giant or a stub is scored, but has no say in any other score."""
    has_passage: bool

    @classmethod
    def of(cls, prompt: Prompt, most: int, use_encoder: bool, store: Store, progress: Progress) -> "PromptFeatures":
        folded = [fold(text) for text in prompt.texts]
        order = np.argsort([fingerprint(text) for text in folded], kind="stable")
        texts = [folded[essay] for essay in order[:most]]
        own = EssayFeatures.of(texts, use_encoder, store.texts, progress)
        middle = np.quantile(own.words, 0.5, method="higher")
        ordinary = (own.words >= max(_SHORTEST * middle, min(_STUB_WORDS, middle / 2))) & (
            own.words <= _LONGEST * middle
        )
        content = store.texts.get(
            _CONTENT,
            "\0".join([prompt.task, prompt.passage, *texts]),
            lambda _: {"content": content_features(texts, ordinary, prompt.task, prompt.passage, progress)},
        )["content"]
        return cls(texts, np.argsort(order), own, content, ordinary, bool(prompt.passage.strip()))


@dataclass(frozen=True, eq=False)
class ClassFeatures:
    """The slow part of scoring, which depends on no grade, head or setting."""

    target: PromptFeatures
    sources: Sequence[PromptFeatures | None]
    """None for a source with no essays."""
    strings: np.ndarray
    """HISK between every essay, the sources' first, and the anchors."""

    @classmethod
    def of(
        cls, target: Prompt, sources: Sequence[Prompt], use_encoder: bool, store: Store, progress: Progress
    ) -> "ClassFeatures":
        own = PromptFeatures.of(target, len(target.texts), use_encoder, store, progress)
        most = _most_of_each([len(source.texts) for source in sources])
        earlier = [PromptFeatures.of(one, most, use_encoder, store, progress) if one.texts else None for one in sources]
        texts = [text for source in earlier if source for text in source.texts]
        anchors = len(texts) + (len(own.texts) if len(own.texts) <= EXACT_ESSAYS else LARGE_CLASS_ANCHORS)
        return cls(own, earlier, string_similarities([*texts, *own.texts], anchors, store, progress))


def _most_of_each(sizes: Sequence[int]) -> int:
    """The largest sources give way first."""
    totals = np.minimum.outer(np.arange(1, EXACT_ESSAYS + 1), sizes).sum(axis=1)
    return max(int(np.sum(totals <= EXACT_ESSAYS)), 1)
