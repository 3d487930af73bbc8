"""DistilRoBERTa as ONNX Runtime's own tools make it: in the fused operators of its optimiser, through its quantiser."""

import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnxruntime
from onnx import ModelProto, TensorProto, helper, numpy_helper
from onnxruntime.quantization import quantize_dynamic
from safetensors.numpy import load_file

from aes_desk.models.catalogue import ROBERTA
from aes_desk.models.quantising import LAYERS, OUTLIERS, WIDTH, Weights
from aes_desk.support.folders import models_folder


def stock_encoder() -> Callable[[object, np.ndarray], list[np.ndarray]]:
    """To stand in for `Encoder._states`."""
    weights, options = load_file(models_folder() / ROBERTA.name / "weights.safetensors"), onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.onnx")
        quantize_dynamic(
            _fused(weights), path, reduce_range=True, extra_options={"DefaultTensorType": TensorProto.FLOAT}
        )
        session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])

    def states(encoder: object, ids: np.ndarray) -> list[np.ndarray]:
        ids = np.array([0, *ids, 2])
        words = weights["words"][ids] * weights["words.scale"][ids, None]
        inputs = {"words": words[None], "positions": weights["positions"][None, : len(ids)]}
        return [state[0, 1:-1] for state in session.run(None, inputs)]

    return states


def _fused(weights: Weights) -> ModelProto:
    nodes, floats = [], {name: array for name, array in weights.items() if name.endswith((".weight", ".bias"))}
    for name in (name for name, array in weights.items() if array.dtype == np.int8 and name != "words"):
        floats[name] = weights[name] * weights[f"{name}.scale"]
        floats[name][OUTLIERS] += weights.get(f"{name}.outliers", 0)

    def node(operator: str, *inputs: str, **attributes: float) -> str:
        name, domain = f"{operator}-{len(nodes)}", "" if operator == "MatMul" else "com.microsoft"
        nodes.append(helper.make_node(operator, inputs, [name], name, domain=domain, **attributes))
        return name

    def norm(name: str, value: str, skip: str, *bias: str) -> str:
        return node("SkipLayerNormalization", value, skip, f"{name}.weight", f"{name}.bias", *bias, epsilon=1e-5)

    states = [norm("input_norm", "words", "positions")]
    for at in range(LAYERS):
        attended = node("Attention", states[-1], f"{at}.attend", f"{at}.attend.bias", num_heads=12)
        state = norm(f"{at}.attention_norm", node("MatMul", attended, f"{at}.merge"), states[-1], f"{at}.merge.bias")
        wide = node("BiasGelu", node("MatMul", state, f"{at}.widen"), f"{at}.widen.bias")
        states.append(norm(f"{at}.output_norm", node("MatMul", wide, f"{at}.narrow"), state, f"{at}.narrow.bias"))
    inputs, outputs = (
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, "tokens", WIDTH]) for name in names]
        for names in (("words", "positions"), states)
    )
    used = sorted({name for each in nodes for name in each.input} & floats.keys())
    graph = helper.make_graph(nodes, "stock", inputs, outputs, [numpy_helper.from_array(floats[n], n) for n in used])
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(graph, ir_version=8, opset_imports=opsets)
