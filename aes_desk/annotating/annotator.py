"""All the marks of one essay, from one reading by the encoder."""

from collections.abc import Sequence
from pathlib import Path

from aes_desk.annotating.argument.marker import ARGUMENT
from aes_desk.annotating.essay import EssayInContext
from aes_desk.annotating.language.marker import LANGUAGE
from aes_desk.annotating.language.network import grammar_head, opinion_head
from aes_desk.annotating.results import Annotation
from aes_desk.encoder.cache import Arrays, Recipe, TextCache
from aes_desk.encoder.catalogue import ROBERTA
from aes_desk.encoder.loading import encoder_name, load_encoder
from aes_desk.safeguarding.detector import concerns
from aes_desk.text.analysed import analysed
from aes_desk.values.marks import Mark

MARKERS = (ARGUMENT, LANGUAGE)


def annotate(
    text: str,
    *,
    task: str = "",
    passage: str = "",
    name: str = "",
    set_aside: Sequence[Mark] = (),
    use_encoder: bool = True,
    cache: Path | None = None,
) -> Annotation:
    """The marks, with those of `set_aside` among them. Without the encoder, those that rules can find."""
    encoded = encode(text, cache) if use_encoder and encoder_name() else None
    essay = EssayInContext(analysed(text), "\n".join((task, passage, name)), tuple(set_aside), encoded)
    found = [marker.find(essay) for marker in MARKERS]
    worries = concerns(text, f"{task}\n{passage}", use_encoder, cache)
    marks = [*set_aside, *worries, *(mark for each in found for mark in each.marks)]
    outline = next((each.outline for each in found if each.outline), None)
    return Annotation(tuple(sorted(marks, key=lambda mark: (mark.start, -mark.end))), outline)


def encode(text: str, cache: Path | None) -> Arrays:
    recipe = Recipe(f"marks-{grammar_head().digest}{opinion_head().digest}", ROBERTA.name, version=2)
    return TextCache(cache).get(recipe, text, _encode)


def _encode(text: str) -> Arrays:
    encoder = load_encoder()
    assert encoder is not None
    tokens = encoder.read(text)
    kept = (marker.keep(analysed(text), tokens) for marker in MARKERS if marker.keep)
    return {name: array for arrays in kept for name, array in arrays.items()}
