"""Adds a trained low-rank update (LoRA; Hu et al. 2021) to MiniLM's 8-bit weights, in memory."""

import onnx
from onnx import numpy_helper

from aes_desk.encoder.heads import Head
from aes_desk.encoder.quantising import LARGEST_WEIGHT, rows_as_integers


def adapted(graph: bytes, adapter: Head) -> bytes:
    """`adapter` has a `down` and an `up` matrix for each linear layer, under the layer's name in PyTorch."""
    model = onnx.load_from_string(graph)
    stored = {tensor.name: tensor for tensor in model.graph.initializer}
    for node in model.graph.node:
        if node.op_type == "MatMulInteger":
            layer = ".".join(node.name.split("/")[1:-1])
            integers, scales = stored[node.input[1]], stored[node.input[1].replace("_quantized", "_scale")]
            matrix = (numpy_helper.to_array(integers) * numpy_helper.to_array(scales)).T
            rows, row_scales = rows_as_integers(
                matrix + adapter[f"{layer}.up"] @ adapter[f"{layer}.down"], LARGEST_WEIGHT
            )
            integers.CopyFrom(numpy_helper.from_array(rows.T, integers.name))
            scales.CopyFrom(numpy_helper.from_array(row_scales, scales.name))
    return model.SerializeToString()
