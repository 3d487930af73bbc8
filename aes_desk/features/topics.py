"""What essays are about, judged against their classmates."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from aes_desk.features.incidence import incidence
from aes_desk.text.lexicon import content_stems, look_up
from aes_desk.text.tokens import fold, words


def topic_vectors(texts: Sequence[str]) -> sparse.csr_array:
    """Unit rows of content stems weighted by their rarity in the class; their product is a cosine."""
    stems = incidence(content_stems(words(text)) for text in texts)
    weighted = stems * np.log((len(texts) + 1) / stems.sum(axis=0))
    return sparse.csr_array(weighted * (1 / np.sqrt((weighted**2).sum(axis=1) + 1e-12))[:, None])


class ClassTopic:
    def __init__(self, texts: Sequence[str], given: str) -> None:
        self._users = Counter(stem for text in texts for stem in content_stems(words(text)))
        self._given = content_stems(words(fold(given)))
        self._others = max(len(texts) - 1, 1)

    def relevance(self, tokens: Sequence[str]) -> np.ndarray:
        """For each content word of one of the class's essays, how strongly it belongs to the class's topic."""
        values = []
        for entry in map(look_up, tokens):
            if entry.is_content:
                share = max(self._users[entry.stem] - 1, 0) / self._others
                values.append(share * max((entry.rarity or 3.5) - 2, 0.1))
        return np.array(values)
