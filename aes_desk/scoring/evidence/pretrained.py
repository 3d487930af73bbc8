"""The two kinds of evidence that the heads were trained on."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

import numpy as np

from aes_desk.analysis.style import STYLE_GROUPS
from aes_desk.models.catalogue import ROBERTA
from aes_desk.scoring.evidence.kind import Evidence, Sample
from aes_desk.scoring.heads import HEAD_NAMES, Heads
from aes_desk.scoring.settings import Settings
from aes_desk.support.messages import Progress

EMBEDDING_GROUP = "The general quality of the writing"

_STYLE = len(STYLE_GROUPS)


class Style(Evidence):
    columns = STYLE_GROUPS

    def values(self, sample: Sample, progress: Progress) -> np.ndarray:
        return sample.head_inputs[:, :_STYLE]

    def head_weights(self, heads: Heads) -> np.ndarray:
        return heads.weights[:_STYLE]


class Embedding(Evidence):
    """What the encoder's vector adds to each head, and a linear kernel on the vector itself."""

    columns: ClassVar[Mapping[str, str]] = {f"embedding {head}": EMBEDDING_GROUP for head in HEAD_NAMES}
    has_own_weights = False

    def values(self, sample: Sample, progress: Progress) -> np.ndarray:
        return sample.head_inputs[:, _STYLE:] @ sample.heads.weights[_STYLE:]

    def head_weights(self, heads: Heads) -> np.ndarray:
        return np.eye(len(HEAD_NAMES))

    def kernel(self, samples: Sequence[Sample], anchors: int, progress: Progress) -> np.ndarray | None:
        if ROBERTA not in samples[-1].analysis.models:
            return None
        vectors = np.vstack([sample.head_inputs[:, _STYLE:] for sample in samples], dtype=np.float32)
        return vectors @ vectors[:anchors].T / np.float32(vectors.shape[1])

    def kernel_variance(self, settings: Settings, target: Sample) -> float:
        return settings.embedding
