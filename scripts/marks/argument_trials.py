"""Each argument network's readings of the prompts that it never saw."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from aes_desk.annotating.argument import network
from aes_desk.annotating.argument.features import sentence_features
from aes_desk.text.analysed import analysed
from scripts.marks import corpora


@dataclass(frozen=True)
class Trial:
    essay: corpora.LabelledArgument
    chances: network.ArgumentChances


def trials(data: Path, cache: Path | None, reported: bool, with_vectors: bool = True) -> Iterator[Trial]:
    for essay in corpora.arguments(data)[: corpora.ENCODED]:
        if essay.is_reported == reported:
            text, vectors = analysed(essay.text), corpora.sentence_vectors(essay.text, cache)
            features = sentence_features(text, text.sentences, vectors if with_vectors else np.zeros_like(vectors))
            (member,) = (number for number, prompts in enumerate(corpora.HELD_OUT) if essay.prompt in prompts)
            yield Trial(essay, network.members()[member].read(features))
