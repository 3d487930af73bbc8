"""Essays on one fixed scale, whatever their class and their teacher: what growth over a year is shown on."""

import hashlib
from pathlib import Path

from aes_desk.encoder.cache import TextCache
from aes_desk.encoder.loading import encoder_name
from aes_desk.features.essay import EssayFeatures
from aes_desk.features.heads import heads_file, shipped_heads
from aes_desk.features.set_aside import find_set_aside
from aes_desk.features.store import FEATURE_VERSION
from aes_desk.support.progress import Progress, silent
from aes_desk.text.aside.finding import own_writing
from aes_desk.text.tokens import WORD
from aes_desk.values.essays import Prompt
from aes_desk.values.results import Measure


def measures(prompt: Prompt, cache: Path | None = None, progress: Progress = silent) -> list[Measure | None]:
    """The holistic head's reading of each essay, by the encoder if it is installed. None for what is no essay.

    0 is a typical essay of the training corpora, and 1 is a standard deviation of raters' scores within a class.
    """
    use_encoder = encoder_name() is not None
    texts = own_writing(prompt, find_set_aside(prompt, use_encoder, cache, progress=progress)).texts
    written = [text for text in texts if WORD.search(text)]
    if not written:
        return [None] * len(texts)
    heads = shipped_heads(use_encoder)
    values = heads.holistic(EssayFeatures.of(written, use_encoder, TextCache(cache), progress))
    by_text = {text: Measure(value, heads.error) for text, value in zip(written, values.tolist(), strict=True)}
    return [by_text.get(text) for text in texts]


def measure_name() -> str:
    """Changes whenever the measures would."""
    weights = heads_file(encoder_name() is not None).read_bytes()
    return f"{FEATURE_VERSION}-{hashlib.sha256(weights).hexdigest()[:12]}"
