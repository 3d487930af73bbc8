"""What essays are about, for finding like ones."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from aes_desk.features.incidence import incidence
from aes_desk.text.lexicon import content_stems
from aes_desk.text.tokens import words


def topic_vectors(texts: Sequence[str]) -> sparse.csr_array:
    """Unit rows of content stems weighted by their rarity in the class; their product is a cosine."""
    stems = incidence(content_stems(words(text)) for text in texts)
    weighted = stems * np.log((len(texts) + 1) / stems.sum(axis=0))
    return sparse.csr_array(weighted * (1 / np.sqrt((weighted**2).sum(axis=1) + 1e-12))[:, None])
