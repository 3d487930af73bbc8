import numpy as np
import pytest
from safetensors.numpy import load_file
from scipy.special import ndtr, softmax

from aes_desk.models.catalogue import ENTAILMENT
from aes_desk.models.loading import load_entailment_model
from aes_desk.models.runtime import Tokeniser

PAIRS = (
    ("The bulb stays dark, because the wire is cut.", "The bulb lights up."),
    ("The bulb stays dark, because the wire is cut.", "The bulb gives no light."),
    ("The bulb stays dark, because the wire is cut.", "My brother bought the bulb on Monday."),
)


def plain_logits(weights, ids):
    """Equation 4 of He et al. 2021, in floating point."""

    def linear(name, rows):
        return rows @ (weights[name] * weights[f"{name}.scale"]) + weights[f"{name}.bias"]

    def norm(name, rows):
        standard = (rows - rows.mean(1, keepdims=True)) / rows.std(1, keepdims=True)
        return standard * weights[f"{name}.weight"] + weights[f"{name}.bias"]

    def heads(name, rows):
        return linear(name, rows).reshape(len(rows), 6, 64)

    words, places = "embeddings.word_embeddings", np.arange(len(ids))
    state = norm("embeddings.LayerNorm", weights[words][ids] * weights[f"{words}.scale"][ids, None])
    table, distance = (
        norm("encoder.LayerNorm", weights["encoder.rel_embeddings.weight"]),
        places[:, None] - places + 256,
    )
    for layer in (f"encoder.layer.{number}" for number in range(12)):
        names = [f"{layer}.attention.self.{part}_proj" for part in ("query", "key", "value")]
        query, key, value = (heads(name, state) for name in names)
        scores = np.einsum("ihw,jhw->hij", query, key) + np.einsum(
            "ihw,ijhw->hij", query, heads(names[1], table)[distance]
        )
        scores += np.einsum("jhw,ijhw->hij", key, heads(names[0], table)[distance])
        attended = np.einsum("hij,jhw->ihw", softmax(scores / (3 * 64) ** 0.5, axis=-1), value).reshape(len(ids), -1)
        state = norm(f"{layer}.attention.output.LayerNorm", state + linear(f"{layer}.attention.output.dense", attended))
        wide = linear(f"{layer}.intermediate.dense", state)
        state = norm(f"{layer}.output.LayerNorm", state + linear(f"{layer}.output.dense", wide * ndtr(wide)))
    pooled = linear("pooler.dense", state[0])
    return linear("classifier", pooled * ndtr(pooled))


def test_it_tells_denial_from_support_and_agrees_with_the_plain_formula(models):
    folder = models / ENTAILMENT.name
    weights, tokeniser = load_file(folder / "weights.safetensors"), Tokeniser(folder / "tokenizer.json")
    for label, (premise, hypothesis) in enumerate(PAIRS):
        logits = load_entailment_model().logits(premise, hypothesis)
        plain = plain_logits(weights, [1, *tokeniser.ids(premise), 2, *tokeniser.ids(hypothesis), 2])
        assert logits.argmax() == label and logits == pytest.approx(plain, abs=0.5)


def test_a_long_pair_is_cut_to_fit(models):
    logits = load_entailment_model().logits
    assert logits("Ice melts. " * 200, "Water boils. " * 200) == pytest.approx(
        logits("Ice melts. " * 100, "Water boils. " * 100)
    )
