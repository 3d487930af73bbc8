"""The encoder's speed, and what that costs in agreement. `quantising` needs torch and transformers."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from functools import cache, partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from aes_desk.analysis import embedding
from aes_desk.experiments.choices import BenchSettings
from aes_desk.experiments.classroom import Classroom
from aes_desk.experiments.corpora import ASAP, ELLIPSE, PERSUADE, EssaySet
from aes_desk.experiments.experiment import Experiment
from aes_desk.models.cache import Cache
from aes_desk.models.catalogue import ROBERTA
from aes_desk.models.loading import installed_models, load_encoder
from aes_desk.models.roberta import Encoder
from aes_desk.scoring.agreement.metrics import qwk
from aes_desk.scoring.class_model import ClassModel
from aes_desk.scoring.interface import GradeSet, Options
from benchmarks.speed.stock import stock_encoder
from benchmarks.speed.timing import Figure, Material, seconds

_CLASS, _GRADED, _ORDERS = 100, (10, 25), 20
_UNSEEN_BY_THE_MAP = {
    ASAP: "set2 set4 set6 set8",
    PERSUADE: "cell-phones-at-school distance-learning exploring-venus",
    ELLIPSE: "being-busy career-commitment positive-attitudes success-and-failure",
}


def encoding(material: Material) -> Iterator[Figure]:
    """Essay by essay in turn, through the same tokeniser and windows."""
    encoder, stock, texts = load_encoder(), stock_encoder(), material.first(0, 21)[1].prompt.texts

    def by_stock(text: str) -> None:
        with patch.object(Encoder, "_states", stock):
            encoder.read(text)

    # The first essay warms them up.
    times = [[seconds(partial(way, text)) for way in (by_stock, encoder.read, encoder.lower_mean)] for text in texts]
    theirs, *ours = np.sum(times[1:], axis=0)
    tokens = sum(len(encoder.tokenise(text)[0]) for text in texts[1:])
    for what, own in zip(("all six layers", "for a score, four layers"), ours, strict=True):
        detail = f"{tokens / own:,.0f} and {tokens / theirs:,.0f} tokens a second"
        yield Figure(f"Encoding {what}, times as fast as ONNX Runtime's own six", theirs / own, detail, least=1.2)


def layers(material: Material) -> Iterator[Figure]:
    """Each class is its successor's source. Both sides have the heads of the six layers, fitted without the two."""
    settings = BenchSettings(models=installed_models(), cache=Cache(material.cache))
    experiment, losses = Experiment(material.data, settings), {}
    for name, prompts in _UNSEEN_BY_THE_MAP.items():
        classes = [experiment.whole[name][prompt].subset(range(_CLASS)) for prompt in prompts.split()]
        for source, target in zip([classes[-1], *classes], classes, strict=False):
            with _in_full():
                room = partial(Classroom, name, target, [source], (), experiment.options(target, source))
                exact = _in_classroom(room())
            losses.setdefault(name, []).append(exact - _in_classroom(room()))
    each = ", ".join(f"{name} {np.mean(own):.4f}" for name, own in losses.items())
    yield Figure("QWK lost to estimating the upper layers", np.mean([*map(np.mean, losses.values())]), each, most=0.005)


def _in_classroom(room: Classroom) -> float:
    scorer, random = room.scorer(), np.random.default_rng(0)
    splits = (np.split(random.permutation(_CLASS), [graded]) for graded in _GRADED * _ORDERS)
    return np.mean([room.agreement(scorer.fit(room.grade_set(graded)).predicted, rest) for graded, rest in splits])


def _in_full() -> AbstractContextManager:
    return patch.object(embedding, "READ_IN_FULL", np.inf)


def quantising(material: Material) -> Iterator[Figure]:
    """The same classes, grades and scorer, on the last prompt of each corpus that has essays enough."""
    pairs = []
    for corpus in material.corpora.values():
        essays = [each for each in corpus.values() if len(each) >= _CLASS][-1].subset(range(_CLASS))
        with _in_full():
            ours = _agreement(essays, material.cache)
        with _in_full(), _unquantised():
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
