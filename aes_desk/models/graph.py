"""The layers of a transformer as an ONNX graph over its quantised weights, and DistilRoBERTa made of them.

A graph goes from token ids to all that is wanted, since beside a busy thread each NumPy call waits its turn to return.
"""

from collections.abc import Mapping

import numpy as np

from aes_desk.models.protobuf import Pieces, message
from aes_desk.models.quantising import LAYERS, OUTLIERS, WIDTH, Weights

CUT = 4
"""The layer in which DistilRoBERTa is cut in two, as an essay's mean vector can be told from the lower part."""
OPEN, CLOSE = 0, 2
"""The tokens around a window. A text's own have higher ids."""
TOKENS = {"ids": "int64", "vocabulary": "int8", "scales": "float32"}
"""The inputs that `runtime.Reader` gives."""
_HEADS = 12
NORM_EPSILON = 1e-5
_GELU_ZERO, _LEAST_PEAK = 32, 1.2
"""GELU is never under -0.17, so 32 steps below zero hold it whenever the other 223 reach 1.2."""
_RUNTIME_DOMAIN = "com.microsoft"
_FUSED = {"DynamicQuantizeMatMul", "FastGelu", "Gelu", "MatMulIntegerToFloat", "MultiHeadAttention"}
_TYPES = {"float32": 1, "uint8": 2, "int8": 3, "int64": 7}


def roberta_lower(weights: Weights) -> bytes:
    """From one window, to the hidden states below layer `CUT`, what `_begun` gives of that, and its sum."""
    graph = Graph(weights, NORM_EPSILON)
    states = [graph.norm("input_norm", graph.embedded(), graph.positions("positions"))]
    for layer in range(CUT - 1):
        states.append(_finished(graph, layer, *_begun(graph, layer, states[-1])))
    node, begun = graph.node, _begun(graph, CUT - 1, states[-1])
    # ReduceSum over the tokens is much slower than a product.
    is_text = node("Cast", node("Greater", "ids", graph.constant(np.array(CLOSE, np.int64))), to=_TYPES["float32"])
    sums = node("Concat", *(node("MatMul", is_text, each) for each in begun), axis=-1)
    return graph.serialised([*states, *begun, sums])


def roberta_upper(weights: Weights) -> bytes:
    """From there, to the hidden states of layers `CUT` to `LAYERS`."""
    graph = Graph(weights, NORM_EPSILON)
    states = [_finished(graph, CUT - 1, "attended", "activations")]
    for layer in range(CUT, LAYERS):
        states.append(_finished(graph, layer, *_begun(graph, layer, states[-1])))
    return graph.serialised(states, {"attended": "float32", "activations": "float32"})


def _begun(graph: "Graph", layer: int, state: str) -> tuple[str, str]:
    """The state after attention, and the activations of the feed-forward network."""
    node, outliers = graph.node, graph.constant(OUTLIERS)
    ordinary = graph.constant(np.isin(np.arange(WIDTH), OUTLIERS, invert=True).astype(np.float32))

    def with_outliers(name: str, state: str) -> str:
        exact = node("MatMul", node("Gather", state, outliers, axis=-1), f"{name}.outliers")
        return node("Add", graph.linear(name, node("Mul", state, ordinary)), exact)

    attended = node("MultiHeadAttention", *graph.split(with_outliers(f"{layer}.attend", state), 3), num_heads=_HEADS)
    state = graph.norm(f"{layer}.attention_norm", graph.linear(f"{layer}.merge", attended), state)
    return state, node("FastGelu", with_outliers(f"{layer}.widen", state))


def _finished(graph: "Graph", layer: int, state: str, activations: str) -> str:
    return graph.norm(f"{layer}.output_norm", graph.narrowed(f"{layer}.narrow", activations), state)


class Graph:
    """A node's input is the name of an earlier node's output, or of a weight."""

    def __init__(self, weights: Weights, epsilon: float) -> None:
        self._constants, self._epsilon = dict(weights), epsilon
        self._nodes: list[Pieces] = []
        self._used: set[str] = set()

    def embedded(self) -> str:
        rows = self.node("Cast", self.node("Gather", "vocabulary", "ids"), to=_TYPES["float32"])
        return self.node("Mul", rows, self.node("Gather", "scales", "ids"))

    def positions(self, table: str) -> str:
        return self.node("Slice", table, self.constant(np.array([0])), self.node("Shape", "ids", start=1))

    def norm(self, name: str, value: str, skip: str = "") -> str:
        value = self.node("Add", value, skip) if skip else value
        return self.node("LayerNormalization", value, f"{name}.weight", f"{name}.bias", epsilon=self._epsilon)

    def linear(self, name: str, value: str) -> str:
        return self.node("DynamicQuantizeMatMul", value, name, f"{name}.scale", "", f"{name}.bias")

    def narrowed(self, name: str, wide: str) -> str:
        """A few tokens have huge activations here. A step for each token keeps the 8-bit range for the others."""
        node, zero = self.node, self.constant(np.array(_GELU_ZERO, np.uint8))
        least, one, levels = (self.constant(np.array(each, np.float32)) for each in (_LEAST_PEAK, 1, 255 - _GELU_ZERO))
        steps = node("Div", node("Max", node("ReduceMax", wide, axes=[-1]), least), levels)
        flat = node("Reshape", steps, self.constant(np.array([-1])))
        integers = node("QuantizeLinear", wide, flat, node("Expand", zero, node("Shape", flat)), axis=1)
        narrow = node("MatMulIntegerToFloat", integers, name, one, f"{name}.scale", zero)
        return node("Add", node("Mul", narrow, steps), f"{name}.bias")

    def constant(self, value: np.ndarray) -> str:
        self._constants[name := f"constant-{len(self._constants)}"] = value
        return name

    def split(self, value: str, parts: int) -> list[str]:
        outputs = [f"{value}-{part}" for part in range(parts)]
        self._add("Split", [value], outputs, {"axis": -1})
        return outputs

    def node(self, operator: str, *inputs: str, **attributes: float | list[int]) -> str:
        output = f"{operator}-{len(self._nodes)}"
        self._add(operator, list(inputs), [output], attributes)
        return output

    def serialised(self, outputs: list[str], types: Mapping[str, str] = TOKENS) -> bytes:
        """`types` are its inputs'. Fields are numbered as in onnx.proto."""
        inputs = [_declared(name, element) for name, element in types.items()]
        weights = [_tensor(name, self._constants[name]) for name in sorted(self._used & self._constants.keys())]
        results = [_declared(name, "float32") for name in outputs]
        graph = message({1: self._nodes, 2: "model", 5: weights, 11: inputs, 12: results})
        return b"".join(message({1: 8, 7: graph, 8: [message({1: "", 2: 17}), message({1: _RUNTIME_DOMAIN, 2: 1})]}))

    def _add(
        self, operator: str, inputs: list[str], outputs: list[str], attributes: Mapping[str, float | list]
    ) -> None:
        self._used.update(inputs)
        settings = [_attribute(name, value) for name, value in attributes.items()]
        domain = _RUNTIME_DOMAIN if operator in _FUSED else ""
        self._nodes.append(message({1: inputs, 2: outputs, 4: operator, 5: settings, 7: domain}))


def _attribute(name: str, value: float | list) -> Pieces:
    field, kind = (8, 7) if isinstance(value, list) else (2, 1) if isinstance(value, float) else (3, 2)
    return message({1: name, field: value, 20: kind})


def _tensor(name: str, array: np.ndarray) -> Pieces:
    return message({1: list(array.shape), 2: _TYPES[array.dtype.name], 8: name, 9: (array.ravel().data.cast("B"),)})


def _declared(name: str, element: str) -> Pieces:
    return message({1: name, 2: message({1: message({1: _TYPES[element]})})})
