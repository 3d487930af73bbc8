"""DistilRoBERTa's layers as an ONNX graph over the quantised weights."""

import numpy as np
from onnx import TensorProto, ValueInfoProto, helper, numpy_helper

from aes_desk.models.quantising import LAYERS, OUTLIERS, WIDTH, Weights

_HEADS = 12
NORM_EPSILON = 1e-5
_RUNTIME_DOMAIN = "com.microsoft"
_FUSED = {"DynamicQuantizeMatMul", "Gelu", "MultiHeadAttention"}


def roberta_graph(weights: Weights) -> bytes:
    """From `embedded`, one window's word embeddings, to the hidden state of layers 0 to `LAYERS`."""
    graph = _Graph(weights)
    length = graph.node("Shape", "embedded", start=1, end=2)
    positions = graph.node("Slice", "positions", "zero", length)
    states = [graph.norm("input_norm", "embedded", graph.node("Unsqueeze", positions, "zero"))]
    for layer in range(LAYERS):
        states.append(graph.layer(layer, states[-1]))
    return graph.serialised(states)


class _Graph:
    """A node's input is the name of an earlier node's output, or of a weight."""

    def __init__(self, weights: Weights) -> None:
        ordinary = np.ones(WIDTH, dtype=np.float32)
        ordinary[OUTLIERS] = 0
        self._constants = weights | {"outliers": OUTLIERS, "ordinary": ordinary, "zero": np.array([0])}
        self._nodes: list = []

    def layer(self, layer: int, state: str) -> str:
        packed = self._linear_with_outliers(f"{layer}.attend", state)
        query_key_value = [f"{layer}.{part}" for part in ("query", "key", "value")]
        self._nodes.append(helper.make_node("Split", [packed], query_key_value, axis=-1))
        attended = self.node("MultiHeadAttention", *query_key_value, num_heads=_HEADS)
        state = self.norm(f"{layer}.attention_norm", self._linear(f"{layer}.merge", attended), state)

        wide = self.node("Gelu", self._linear_with_outliers(f"{layer}.widen", state))
        # A few tokens have huge activations here. Scaling each token first keeps the 8-bit range for the others.
        peak = self.node("ReduceMax", wide, axes=[-1])
        name = f"{layer}.narrow"
        narrow = self.node("DynamicQuantizeMatMul", self.node("Div", wide, peak), name, f"{name}.scale")
        return self.norm(f"{layer}.output_norm", self.node("Mul", narrow, peak), state, f"{name}.bias")

    def norm(self, name: str, value: str, skip: str, *bias: str) -> str:
        for term in (*bias, skip):
            value = self.node("Add", value, term)
        return self.node("LayerNormalization", value, f"{name}.weight", f"{name}.bias", epsilon=NORM_EPSILON)

    def _linear(self, name: str, value: str) -> str:
        return self.node("DynamicQuantizeMatMul", value, name, f"{name}.scale", "", f"{name}.bias")

    def _linear_with_outliers(self, name: str, state: str) -> str:
        exact = self.node("MatMul", self.node("Gather", state, "outliers", axis=-1), f"{name}.outliers")
        return self.node("Add", self._linear(name, self.node("Mul", state, "ordinary")), exact)

    def node(self, operator: str, *inputs: str, **attributes: float | list[int]) -> str:
        output = f"{operator}-{len(self._nodes)}"
        node = helper.make_node(operator, inputs, [output], domain=_RUNTIME_DOMAIN if operator in _FUSED else "")
        node.attribute.extend(helper.make_attribute(name, value) for name, value in attributes.items())
        self._nodes.append(node)
        return output

    def serialised(self, outputs: list[str]) -> bytes:
        graph = helper.make_graph(self._nodes, "roberta", [_tokens("embedded")], [_tokens(name) for name in outputs])
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME_DOMAIN, 1)]
        model = helper.make_model(graph, ir_version=8, opset_imports=opsets)
        used = sorted({name for node in self._nodes for name in node.input} & self._constants.keys())
        model.graph.initializer.extend(numpy_helper.from_array(self._constants[name], name) for name in used)
        return model.SerializeToString()


def _tokens(name: str) -> ValueInfoProto:
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, "tokens", WIDTH])
