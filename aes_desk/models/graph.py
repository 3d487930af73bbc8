"""The layers of a transformer as an ONNX graph over its quantised weights, and DistilRoBERTa made of them."""

from collections.abc import Sequence

import numpy as np
from onnx import TensorProto, ValueInfoProto, helper, numpy_helper

from aes_desk.models.quantising import LAYERS, OUTLIERS, WIDTH, Weights

_HEADS = 12
NORM_EPSILON = 1e-5
_RUNTIME_DOMAIN = "com.microsoft"
_FUSED = {"DynamicQuantizeMatMul", "Gelu", "MultiHeadAttention"}


def roberta_graph(weights: Weights) -> bytes:
    """From `embedded`, one window's word embeddings, to the hidden state of layers 0 to `LAYERS`."""
    graph = Graph(weights, NORM_EPSILON)
    node, zero, outliers = graph.node, graph.constant(np.array([0])), graph.constant(OUTLIERS)
    ordinary = graph.constant(np.isin(np.arange(WIDTH), OUTLIERS, invert=True).astype(np.float32))

    def with_outliers(name: str, state: str) -> str:
        exact = node("MatMul", node("Gather", state, outliers, axis=-1), f"{name}.outliers")
        return node("Add", graph.linear(name, node("Mul", state, ordinary)), exact)

    positions = node("Slice", "positions", zero, node("Shape", "embedded", start=1, end=2))
    states = [graph.norm("input_norm", "embedded", node("Unsqueeze", positions, zero))]
    for layer in range(LAYERS):
        query_key_value = graph.split(with_outliers(f"{layer}.attend", states[-1]), 3)
        attended = node("MultiHeadAttention", *query_key_value, num_heads=_HEADS)
        state = graph.norm(f"{layer}.attention_norm", graph.linear(f"{layer}.merge", attended), states[-1])
        narrow = graph.narrowed(f"{layer}.narrow", with_outliers(f"{layer}.widen", state))
        states.append(graph.norm(f"{layer}.output_norm", narrow, state))
    return graph.serialised(states)


class Graph:
    """A node's input is the name of an earlier node's output, or of a weight."""

    def __init__(self, weights: Weights, epsilon: float) -> None:
        self._constants, self._epsilon = dict(weights), epsilon
        self._nodes: list = []

    def norm(self, name: str, value: str, skip: str = "") -> str:
        value = self.node("Add", value, skip) if skip else value
        return self.node("LayerNormalization", value, f"{name}.weight", f"{name}.bias", epsilon=self._epsilon)

    def linear(self, name: str, value: str) -> str:
        return self.node("DynamicQuantizeMatMul", value, name, f"{name}.scale", "", f"{name}.bias")

    def narrowed(self, name: str, widened: str) -> str:
        """A few tokens have huge activations here. Scaling each token first keeps the 8-bit range for the others."""
        wide = self.node("Gelu", widened)
        peak = self.node("ReduceMax", wide, axes=[-1])
        narrow = self.node("DynamicQuantizeMatMul", self.node("Div", wide, peak), name, f"{name}.scale")
        return self.node("Add", self.node("Mul", narrow, peak), f"{name}.bias")

    def constant(self, value: np.ndarray) -> str:
        self._constants[name := f"constant-{len(self._constants)}"] = value
        return name

    def split(self, value: str, parts: int) -> list[str]:
        outputs = [f"{value}-{part}" for part in range(parts)]
        self._nodes.append(helper.make_node("Split", [value], outputs, axis=-1))
        return outputs

    def node(self, operator: str, *inputs: str, **attributes: float | list[int]) -> str:
        output = f"{operator}-{len(self._nodes)}"
        node = helper.make_node(operator, inputs, [output], domain=_RUNTIME_DOMAIN if operator in _FUSED else "")
        node.attribute.extend(helper.make_attribute(name, value) for name, value in attributes.items())
        self._nodes.append(node)
        return output

    def serialised(self, outputs: list[str], whole_numbers: Sequence[str] = ()) -> bytes:
        """Its inputs are `embedded` and the `whole_numbers`."""
        inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, None) for name in whole_numbers]
        graph = helper.make_graph(self._nodes, "model", [_tokens("embedded"), *inputs], list(map(_tokens, outputs)))
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME_DOMAIN, 1)]
        model = helper.make_model(graph, ir_version=8, opset_imports=opsets)
        used = sorted({name for node in self._nodes for name in node.input} & self._constants.keys())
        model.graph.initializer.extend(numpy_helper.from_array(self._constants[name], name) for name in used)
        return model.SerializeToString()


def _tokens(name: str) -> ValueInfoProto:
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, "tokens", "width"])
