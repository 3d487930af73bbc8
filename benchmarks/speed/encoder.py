"""The encoder against the published model in PyTorch, in 32 bits. These parts need torch and transformers."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from functools import cache, partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from aes_desk.experiments.corpora import EssaySet
from aes_desk.models.cache import Cache
from aes_desk.models.catalogue import ROBERTA
from aes_desk.models.loading import installed_models, load_encoder
from aes_desk.models.roberta import Encoder
from aes_desk.scoring.agreement.metrics import qwk
from aes_desk.scoring.class_model import ClassModel
from aes_desk.scoring.interface import GradeSet, Options
from benchmarks.speed.timing import Figure, Material, seconds

_CLASS, _GRADED, _ORDERS = 100, (10, 25), 20


def encoding(material: Material) -> Iterator[Figure]:
    """Essay by essay in turn, through the same tokeniser and windows."""
    encoder, texts = load_encoder(), material.first(0, 31)[1].prompt.texts
    times = []
    for text in texts:
        ours = seconds(partial(encoder.read, text))
        with _unquantised():
            times.append((ours, seconds(partial(encoder.read, text))))
    # The first essay warms both up.
    fast, slow = np.sum(times[1:], axis=0)
    tokens = sum(len(encoder.tokenise(text)[0]) for text in texts[1:])
    detail = f"{tokens / fast:,.0f} and {tokens / slow:,.0f} tokens a second"
    yield Figure("Encoding, times as fast as PyTorch in 32 bits", slow / fast, detail, least=3)


def quantising(material: Material) -> Iterator[Figure]:
    """The same classes, grades and scorer, on the last prompt of each corpus that has essays enough."""
    pairs = []
    for corpus in material.corpora.values():
        essays = [each for each in corpus.values() if len(each) >= _CLASS][-1].subset(range(_CLASS))
        ours = _agreement(essays, material.cache)
        with _unquantised():
            pairs.append((ours, _agreement(essays, material.cache / "unquantised")))
    ours, exact = np.mean(pairs, axis=0)
    each = ", ".join(f"{name} {b - a:+.4f}" for name, (a, b) in zip(material.corpora, pairs, strict=True))
    yield Figure("QWK lost to quantising", exact - ours, f"{ours:.4f}, {exact:.4f}; {each}", most=0.005)


def _agreement(essays: EssaySet, cache: Path) -> float:
    model = ClassModel(essays.prompt, options=Options(cache=Cache(cache), models=installed_models()))
    random, found = np.random.default_rng(0), []
    for _ in range(_ORDERS):
        order = random.permutation(len(essays))
        for graded in _GRADED:
            scores = model.score(GradeSet(essays.scale, essays.grades(order[:graded])))
            rest = [essay for essay in order[graded:] if scores[essay]]
            found.append(qwk(essays.scores[rest], np.array([scores[essay].score for essay in rest])) or 0.0)
    return float(np.mean(found))


def _unquantised() -> AbstractContextManager:
    import torch

    model = _published_model()

    def states(encoder: Encoder, ids: np.ndarray) -> list[np.ndarray]:
        window = torch.tensor([[model.config.bos_token_id, *ids.tolist(), model.config.eos_token_id]])
        with torch.inference_mode():
            return [state[0, 1:-1].numpy() for state in model(window, output_hidden_states=True).hidden_states]

    return patch.object(Encoder, "_states", states)


@cache
def _published_model() -> Any:
    from transformers import RobertaModel

    return RobertaModel.from_pretrained(ROBERTA.repository, revision=ROBERTA.revision, add_pooling_layer=False).eval()
