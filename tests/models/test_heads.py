import numpy as np
import onnx
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

from aes_desk.models.catalogue import MINILM
from aes_desk.models.graph import Graph
from aes_desk.models.minilm import TopicEncoder, passage_ids, stored_weights
from aes_desk.models.runtime import Tokeniser
from aes_desk.models.weights import Weights, shipped_weights


def test_the_gru_agrees_with_onnx_runtime():
    random, width = np.random.default_rng(0), 4
    shapes = {"weight_ih": (3 * width, 5), "weight_hh": (3 * width, width), "bias_ih": 3 * width, "bias_hh": 3 * width}
    ways = ("l0", "l0_reverse")
    weights = {f"g.{part}_{way}": random.normal(size=size).astype("f") for part, size in shapes.items() for way in ways}
    rows = random.normal(size=(6, 5)).astype("f")

    def both(part):
        update_gate_first = np.r_[width : 2 * width, :width, 2 * width : 3 * width]
        return np.stack([weights[f"g.{part}_{way}"][update_gate_first] for way in ways])

    given = {"x": rows[:, None], "w": both("weight_ih"), "r": both("weight_hh")}
    given["b"] = np.hstack([both("bias_ih"), both("bias_hh")])
    node = helper.make_node("GRU", given, ["y"], hidden_size=width, direction="bidirectional", linear_before_reset=1)
    output = helper.make_tensor_value_info("y", TensorProto.FLOAT, None)
    graph = helper.make_graph([node], "g", [], [output], [numpy_helper.from_array(v, k) for k, v in given.items()])
    model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)])
    (expected,) = onnxruntime.InferenceSession(model.SerializeToString()).run(None, {})
    np.testing.assert_allclose(Weights(weights).both_ways("g", rows), expected.reshape(6, -1), atol=1e-5)


def test_an_adapter_of_zeros_leaves_minilm_as_it_was_and_a_trained_one_does_not(models, topic_encoder):
    trained, passage = shipped_weights("marks/concern"), ["My father was angry last night."]
    zeros = Weights({name: np.zeros_like(weight) for name, weight in trained.weights.items()})
    alike = [
        TopicEncoder(models / MINILM.name, head).vectors(passage)[0] @ topic_encoder.vectors(passage)[0]
        for head in (zeros, trained)
    ]
    assert alike[0] > 0.97
    assert alike[1] < 0.9


def test_the_onnx_package_reads_a_graph_as_it_was_meant():
    weight = np.arange(-300, 300).reshape(3, 200).astype(np.int8)
    graph = Graph({"weight": weight, "unused": weight}, 0.25)
    result = graph.node("Any", "embedded", "", "weight", axis=-1, scale=0.5, perm=[0, 300, -2])
    model = onnx.load_from_string(graph.serialised([result], {"embedded": "float32", "reach": "int64"})).graph
    [node], [tensor] = model.node, model.initializer
    assert (node.op_type, node.input, node.output) == ("Any", ["embedded", "", "weight"], [model.output[0].name])
    found = {each.name: helper.get_attribute_value(each) for each in node.attribute}
    assert found == {"axis": -1, "scale": 0.5, "perm": [0, 300, -2]}
    assert [each.type.tensor_type.elem_type for each in model.input] == [TensorProto.FLOAT, TensorProto.INT64]
    np.testing.assert_array_equal(numpy_helper.to_array(tensor), weight, strict=True)


def test_an_adapter_adds_its_product_to_a_layer(models):
    adapter, layer = shipped_weights("marks/concern"), "encoder.layer.0.output.dense"
    both = (stored_weights(models / MINILM.name / "model.onnx", each) for each in (None, adapter))
    (before, _), (after, step) = ((each[layer] * each[f"{layer}.scale"], each[f"{layer}.scale"]) for each in both)
    assert (np.abs(after - before - (adapter[f"{layer}.up"] @ adapter[f"{layer}.down"]).T) <= 0.501 * step).all()


def test_minilm_gives_the_vectors_of_its_published_graph(models, topic_encoder):
    folder, passages = models / MINILM.name, ["Cars pollute our cities.", "No.", "Venus is a very hot planet. " * 9]
    published, tokeniser = onnxruntime.InferenceSession(folder / "model.onnx"), Tokeniser(folder / "tokenizer.json")
    for passage, vector in zip(passages, topic_encoder.vectors(passages), strict=True):
        ids = np.array([passage_ids(tokeniser, passage)], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
        mean = published.run(None, inputs)[0][0].mean(axis=0)
        # One integer that rounds the other way can cost .01.
        assert vector @ mean / np.linalg.norm(mean) > 0.985
