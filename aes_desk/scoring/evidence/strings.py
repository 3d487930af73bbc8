"""The string kernel's table for a class, kept so that a late essay adds only its own row."""

from collections.abc import Sequence

import numpy as np

from aes_desk.models.cache import Cache, CacheKey
from aes_desk.models.catalogue import ROBERTA
from aes_desk.scoring.evidence.kind import Evidence, Sample
from aes_desk.scoring.hisk.kernel import hisk_cross, hisk_diagonal, hisk_matrix
from aes_desk.scoring.settings import Settings
from aes_desk.support.messages import Progress
from aes_desk.text.tokens import fingerprint

_ROWS_AT_ONCE = 2000
_TABLE = CacheKey("strings", "hisk", 1)


class Strings(Evidence):
    def kernel(self, samples: Sequence[Sample], anchors: int, progress: Progress) -> np.ndarray:
        texts = [text for sample in samples for text in sample.analysis.texts]
        return string_similarities(texts, anchors, samples[-1].analysis.cache, progress)

    def kernel_variance(self, settings: Settings, target: Sample) -> float:
        """Without the encoder, this kernel stands in for that one too."""
        return settings.strings + (0 if ROBERTA in target.analysis.models else settings.embedding)


def string_similarities(folded: Sequence[str], anchors: int, cache: Cache, progress: Progress) -> np.ndarray:
    """Cosine-normalised HISK between every essay and the first `anchors` of them."""
    keys = [fingerprint(text) for text in folded]
    table = np.zeros((len(keys), anchors), dtype=np.float32)
    known_rows, known_columns = np.zeros(len(keys), dtype=bool), np.zeros(anchors, dtype=bool)
    if saved := cache.load(_TABLE):
        saved_keys = saved["keys"].tolist()
        rows, columns = _places(keys, saved_keys), _places(keys[:anchors], saved_keys[: saved["table"].shape[1]])
        known_rows, known_columns = rows >= 0, columns >= 0
        table[np.ix_(known_rows, known_columns)] = saved["table"][np.ix_(rows[known_rows], columns[known_columns])]
    if known_rows.all() and known_columns.all():
        return table

    texts = np.array([text.lower() for text in folded], dtype=object)
    norms = np.sqrt(np.maximum(hisk_diagonal(texts.tolist()), 1))

    def fill(rows: np.ndarray, columns: np.ndarray) -> None:
        for start in range(0, rows.size if columns.size else 0, _ROWS_AT_ONCE):
            block = rows[start : start + _ROWS_AT_ONCE]
            counts = hisk_cross(texts[block].tolist(), texts[columns].tolist(), progress)
            table[np.ix_(block, columns)] = counts / np.outer(norms[block], norms[columns])

    new, old = np.flatnonzero(~known_columns), np.flatnonzero(known_columns)
    table[np.ix_(new, new)] = hisk_matrix(texts[new].tolist(), progress) / np.outer(norms[new], norms[new])
    fill(np.setdiff1d(np.arange(len(keys)), new), new)
    table[np.ix_(new, old)] = table[np.ix_(old, new)].T
    fill(np.setdiff1d(np.flatnonzero(~known_rows), new), old)
    cache.save(_TABLE, "", {"keys": np.array(keys), "table": table})
    return table


def _places(keys: list[str], among: list[str]) -> np.ndarray:
    place = {key: index for index, key in enumerate(among)}
    return np.array([place.get(key, -1) for key in keys], dtype=int)
