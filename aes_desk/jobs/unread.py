"""Which essays the encoder has read into a project's cache, and so whether an analysis with it would be quick."""

from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from aes_desk.assignment.scoring.analysis import Texts
from aes_desk.scoring.methods import DEFAULT_METHOD
from aes_desk.support.progress import Progress

if TYPE_CHECKING:
    from aes_desk.scoring.class_model import ClassModel

_QUICKLY_READ = 20_000
"""Characters: a few late essays. They take a second or two, which is less than a detour by the scorer without it."""


def is_long_to_read(texts: Texts, cache: Path) -> bool:
    from aes_desk.features.store import Store

    if texts.setup.method != DEFAULT_METHOD:
        return False
    read = set(Store(cache).load("read").get("keys", ()))
    return sum(size for key, size in _sizes(texts).items() if key not in read) > _QUICKLY_READ


def read_and_analyse(texts: Texts, cache: Path, progress: Progress) -> "ClassModel":
    import numpy as np

    from aes_desk.features.store import Store

    model = texts.analyse(cache, progress, use_encoder=True)
    if texts.setup.method == DEFAULT_METHOD:
        Store(cache).save("read", {"keys": np.array(list(_sizes(texts)))})
    return model


def _sizes(texts: Texts) -> dict[str, int]:
    from aes_desk.text.tokens import fingerprint

    own = [essay.text for essay in texts.essays.values()]
    return {fingerprint(text): len(text) for text in chain(own, *(source.texts for source in texts.sources))}
