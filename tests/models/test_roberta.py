import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from safetensors.numpy import load_file
from scipy.special import ndtr, softmax

from aes_desk.models.catalogue import ROBERTA
from aes_desk.models.loading import load_encoder, load_topic_encoder
from aes_desk.models.quantising import LAYERS, OUTLIERS
from aes_desk.models.roberta import WINDOW, windows
from aes_desk.support.errors import ModelError
from tests.assignment.helpers import sample_rows

SENTENCE = "She go to the store yesterday and bought a apple."
ESSAY = " ".join(row["essay"] for row in sample_rows("class")[:5])


def plain_layers(weights, ids):
    """RoBERTa as its paper has it, in floating point."""

    def linear(name, value):
        matrix = weights[name] * weights[f"{name}.scale"]
        matrix[OUTLIERS] += weights.get(f"{name}.outliers", 0)
        return value @ matrix + weights[f"{name}.bias"]

    def norm(name, value):
        standard = (value - value.mean(1, keepdims=True)) / np.sqrt(value.var(1, keepdims=True) + 1e-5)
        return standard * weights[f"{name}.weight"] + weights[f"{name}.bias"]

    ids = [0, *ids, 2]
    words = weights["words"][ids] * weights["words.scale"][ids, None]
    states = [norm("input_norm", words + weights["positions"][: len(ids)])]
    for layer in range(LAYERS):
        query, key, value = linear(f"{layer}.attend", states[-1]).reshape(-1, 3, 12, 64).transpose(1, 2, 0, 3)
        attended = (softmax(query @ key.mT / 8, axis=-1) @ value).transpose(1, 0, 2).reshape(-1, 768)
        state = norm(f"{layer}.attention_norm", states[-1] + linear(f"{layer}.merge", attended))
        wide = linear(f"{layer}.widen", state)
        states.append(norm(f"{layer}.output_norm", state + linear(f"{layer}.narrow", wide * ndtr(wide))))
    return np.array(states)[:, 1:-1]


@pytest.fixture
def weights(models):
    return load_file(models / ROBERTA.name / "weights.safetensors")


def test_nothing_loads_when_nothing_is_installed():
    for load in (load_encoder, load_topic_encoder):
        with pytest.raises(ModelError, match="not installed"):
            load()


def test_integer_arithmetic_agrees_with_the_plain_formula_in_every_layer(encoder, weights):
    read = encoder.read(ESSAY[:700])
    plain = plain_layers(weights, read.ids)
    # Each dimension against its own spread, or the outliers would hide the error in the rest.
    error = np.sqrt(((read.layers - plain) ** 2).mean(axis=1) / plain.var(axis=1)).mean(axis=1)
    assert error.max() < 0.08


def test_the_figures_are_those_of_the_published_model(encoder):
    """The expected values are transformers' RobertaForMaskedLM, in 32 bits."""
    read = encoder.read(SENTENCE)
    assert read.upper.mean(axis=0)[:8] == pytest.approx(
        [0.018, 0.002, -0.033, 0.068, -0.259, -0.024, -0.093, -0.034], abs=0.02
    )
    candidates = [encoder.token_id(word) for word in (" go", " went", " goes")]
    assert encoder.logits(encoder.masked(read.ids, [1]), candidates)[0] == pytest.approx([12.79, 22.31, 14.7], abs=0.6)
    assert encoder.logits(read.layers[-1, :2])[:, candidates] == pytest.approx(
        encoder.logits(read.layers[-1, :2], candidates), abs=1e-3
    )


def test_no_pair_of_products_can_saturate_sixteen_bits(weights):
    matrices = [array for name, array in weights.items() if array.dtype == np.int8 and name != "words"]
    assert len(matrices) == 4 * LAYERS
    assert 2 * 255 * max(int(np.abs(matrix).max()) for matrix in matrices) < 2**15


def test_the_mean_at_the_cut_is_that_of_every_windows_tokens(encoder):
    ids, _, ends = encoder.tokenise(text := ESSAY[:1500])
    states = [encoder.at_cut(ids[window]) for window in windows(text, ends)]
    assert len(states) == 2
    np.testing.assert_allclose(encoder.lower_mean(text), np.vstack(states).mean(axis=0), atol=1e-4)


def test_offsets_count_code_points_and_special_tokens_are_plain_text(encoder):
    text = "Café 😀 <mask> </s>\n\nends here"
    read = encoder.read(text)
    assert not {0, 2, 50264} & set(read.ids.tolist())
    assert (read.starts[-1], read.ends[-1]) == (text.index("here"), len(text))
    last_two = read.tokens_in(text.index("ends"), len(text))
    assert [text[a:b] for a, b in zip(read.starts[last_two], read.ends[last_two], strict=True)] == ["ends", "here"]
    means = read.span_means([(text.index("ends"), len(text)), (0, 0)])
    assert means[0] == pytest.approx(read.upper[-2:].mean(axis=0)) and not means[1].any()


def test_tokens_and_offsets_are_those_that_the_weights_were_trained_on(encoder):
    """The expected values are those of tokenizers 0.23, the last to give offsets."""
    ids, starts, ends = encoder.tokenise(" Zoë’s  😀\n\nwon’t <s> 日")
    assert ids.tolist() == [
        25391,
        105,
        17,
        27,
        29,
        1437,
        17841,
        7471,
        50118,
        50118,
        17526,
        17,
        27,
        90,
        28696,
        29,
        15698,
        47416,
        6800,
        8210,
    ]
    assert starts.tolist() == [1, 3, 4, 4, 5, 7, 8, 8, 9, 10, 11, 14, 14, 15, 17, 18, 19, 21, 21, 21]
    assert ends.tolist() == [3, 4, 5, 5, 6, 7, 9, 9, 10, 11, 14, 15, 15, 16, 18, 19, 20, 22, 22, 22]


def test_a_long_text_is_read_to_its_end_and_an_empty_one_has_no_tokens(encoder):
    read = encoder.read(ESSAY)
    first, *_, last = windows(ESSAY, read.ends)
    assert np.array_equal(read.layers[:, first], encoder.read(ESSAY[: read.ends[first.stop - 1]]).layers)
    assert last.stop == len(read.ids) and np.isfinite(read.layers).all()
    assert encoder.read("").upper.shape == (0, 768)


@given(st.lists(st.integers(1, 400), max_size=12))
def test_windows_cover_every_token_once(sentence_lengths):
    text = "".join("a" * (length - 1) + ". " for length in sentence_lengths)
    ends = np.array([at + 1 for at, letter in enumerate(text) if letter != " "])
    found = windows(text, ends)
    assert [token for window in found for token in range(window.start, window.stop)] == list(range(len(ends)))
    assert all(0 < window.stop - window.start <= WINDOW for window in found)
    if max(sentence_lengths, default=0) <= WINDOW // 4:
        assert all(text[ends[window.stop - 1] - 1] == "." for window in found)


def test_passages_on_one_topic_are_near_and_none_depends_on_its_company(topic_encoder):
    passages = ["Cars pollute our cities.", "Driving causes smog.", "Venus is a hot planet.", "word " * 2000, ""]
    vectors = topic_encoder.vectors(passages)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.25
    assert np.array_equal(vectors[:1], topic_encoder.vectors(passages[:1]))
