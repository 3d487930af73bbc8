"""A prompt's essays as the default scorer sees them. Whatever the store already holds is not worked out again."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from aes_desk.features.content import CONTENT_GROUPS, content_features, standardise
from aes_desk.features.hisk import hisk_cross, hisk_diagonal, hisk_matrix
from aes_desk.features.store import Store
from aes_desk.features.style import STYLE_GROUPS, style_features
from aes_desk.support.progress import Progress, reported
from aes_desk.text.reuse import said_once
from aes_desk.text.tokens import fingerprint, fold
from aes_desk.values.essays import Prompt

FEATURE_GROUPS = STYLE_GROUPS | CONTENT_GROUPS
FEATURE_NAMES = tuple(FEATURE_GROUPS)

_ROWS_AT_ONCE = 2000


class Writing:
    """One essay, known by a fingerprint of its text."""

    def __init__(self, text: str) -> None:
        self._folded = fold(text)
        self.key = fingerprint(self._folded)

    @cached_property
    def text(self) -> str:
        """Repeated passages count once, so pasting an essay twice gains nothing."""
        return said_once(self._folded)


def prompt_features(
    essays: Sequence[Writing], prompt: Prompt, store: Store, name: str, progress: Progress
) -> np.ndarray:
    """A row of `FEATURE_NAMES` for each essay, standardised within the prompt."""
    keys = [essay.key for essay in essays]
    whole = fingerprint("\0".join([prompt.task, prompt.passage, *FEATURE_NAMES, *keys]))
    saved = store.load(name)
    if saved and saved["whole"] == whole:
        return saved["features"]
    usable = saved and tuple(saved["names"]) == FEATURE_NAMES
    style = dict(zip(saved["keys"].tolist(), saved["style"], strict=True)) if usable else {}
    for essay in reported(essays, "Reading essays", progress):
        if essay.key not in style:
            style[essay.key] = np.array(style_features(essay.text))
    styles = np.array([style[key] for key in keys])
    texts = [essay.text for essay in reported(essays, "Setting repeats aside", progress)]
    content = content_features(texts, prompt.task, prompt.passage, progress)
    features = standardise(np.hstack([styles, content]))
    labels = {"whole": np.array(whole), "names": np.array(FEATURE_NAMES), "keys": np.array(keys)}
    store.save(name, labels | {"style": styles, "features": features})
    return features


def string_similarities(essays: Sequence[Writing], anchors: int, store: Store, progress: Progress) -> np.ndarray:
    """Cosine-normalised HISK between every essay and the first `anchors` of them."""
    keys = [essay.key for essay in essays]
    table = np.zeros((len(essays), anchors), dtype=np.float32)
    known_rows, known_columns = np.zeros(len(essays), dtype=bool), np.zeros(anchors, dtype=bool)
    if saved := store.load("strings"):
        saved_keys = saved["keys"].tolist()
        rows, columns = _places(keys, saved_keys), _places(keys[:anchors], saved_keys[: saved["table"].shape[1]])
        known_rows, known_columns = rows >= 0, columns >= 0
        table[np.ix_(known_rows, known_columns)] = saved["table"][np.ix_(rows[known_rows], columns[known_columns])]
    if known_rows.all() and known_columns.all():
        return table

    texts = np.array([essay.text.lower() for essay in essays], dtype=object)
    norms = np.sqrt(np.maximum(hisk_diagonal(texts.tolist()), 1))

    def fill(rows: np.ndarray, columns: np.ndarray) -> None:
        for start in range(0, rows.size if columns.size else 0, _ROWS_AT_ONCE):
            block = rows[start : start + _ROWS_AT_ONCE]
            counts = hisk_cross(texts[block].tolist(), texts[columns].tolist(), progress)
            table[np.ix_(block, columns)] = counts / np.outer(norms[block], norms[columns])

    new, old = np.flatnonzero(~known_columns), np.flatnonzero(known_columns)
    table[np.ix_(new, new)] = hisk_matrix(texts[new].tolist(), progress) / np.outer(norms[new], norms[new])
    fill(np.setdiff1d(np.arange(len(essays)), new), new)
    table[np.ix_(new, old)] = table[np.ix_(old, new)].T
    fill(np.setdiff1d(np.flatnonzero(~known_rows), new), old)
    store.save("strings", {"keys": np.array(keys), "table": table})
    return table


def _places(keys: list[str], among: list[str]) -> np.ndarray:
    place = {key: index for index, key in enumerate(among)}
    return np.array([place.get(key, -1) for key in keys], dtype=int)
