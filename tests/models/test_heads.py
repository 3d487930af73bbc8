import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

from aes_desk.models.catalogue import MINILM
from aes_desk.models.minilm import TopicEncoder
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
