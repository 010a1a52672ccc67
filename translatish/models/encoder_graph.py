"""Whisper's encoder as an int8 ONNX graph.

On a CPU, ONNX Runtime never holds a whole attention matrix, as CTranslate2 does, and so it is
both quicker and smaller.
"""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

from translatish.models.specs import Weights

_RUNTIME = "com.microsoft"  # the domain of ONNX Runtime's fused operators
_FUSED = {"DynamicQuantizeMatMul", "Gelu", "MultiHeadAttention"}
_LARGEST = 64  # of a rounded weight; with more, sums overflow on processors that lack VNNI
_END = 1 << 30  # of any axis
# The lowest layers listen close by, so a full window can be cut into this many blocks for them.
# The counts differ, so that no step lies at an edge in two layers running.
_BLOCKS = (6, 5, 4, 3)


def write_encoder(weights: Weights, depth: int, heads: int, path: Path) -> None:
    """Takes `mel` and `stride`. Stride 1 is Whisper's own encoder.

    Stride 2, for a full window, attends within blocks at first and gives every other step.
    """
    kinds = {"mel": onnx.TensorProto.FLOAT, "stride": onnx.TensorProto.INT64}
    shapes: dict[str, list[int | None]] = {"mel": [1, None, None], "stride": [1]}
    inputs = [helper.make_tensor_value_info(name, kinds[name], shapes[name]) for name in kinds]
    graph = helper.make_graph([], "encoder", inputs, [])

    def op(operator: str, *values: Any, **attributes: Any) -> str:
        """A value is known by its name; anything else becomes a constant."""
        result = f"{operator}{len(graph.node)}"
        names = [v if isinstance(v, str) else f"{result}.{n}" for n, v in enumerate(values)]
        for name, value in zip(names, values, strict=True):
            if not isinstance(value, str):
                graph.initializer.append(numpy_helper.from_array(np.asarray(value), name))
        domain = _RUNTIME if operator in _FUSED else ""
        graph.node.append(helper.make_node(operator, names, [result], domain=domain, **attributes))
        return result

    def linear(x: str, name: str) -> str:
        matrix, bias = weights(name)
        scale = np.maximum(np.abs(matrix).max(axis=1), 1e-12) / _LARGEST
        rounded = np.round(matrix / scale[:, None]).astype(np.int8)
        return op("DynamicQuantizeMatMul", x, rounded.T, scale, "", bias)

    x = "mel"
    for step in (1, 2):
        x = op("Gelu", op("Conv", x, *weights(f"conv{step}"), pads=[1, 1], strides=[step]))
    x = op("Transpose", x, perm=[0, 2, 1])  # (1, steps, width)
    positions, _ = weights("embed_positions")
    x = op("Add", x, op("Slice", positions, [0], op("Shape", x, start=1, end=2)))
    width, blocks = positions.shape[1], _BLOCKS[: depth * 2 // 3]
    for index in range(depth):
        layer = f"layers.{index}"
        asking = seen = op("LayerNormalization", x, *weights(f"{layer}.self_attn_layer_norm"))
        if index == depth - 1:  # steps that no one will read need not be finished
            x, asking = (op("Slice", steps, [0], [_END], [1], "stride") for steps in (x, seen))
        roles = zip((asking, seen, seen), "qkv", strict=True)
        parts = [linear(steps, f"{layer}.self_attn.{role}_proj") for steps, role in roles]
        if index < len(blocks):
            count = op("Gather", [0, 1, blocks[index]], "stride")
            shape = op("Concat", count, [-1, width], axis=0)
            parts = [op("Reshape", part, shape) for part in parts]
        mixed = op("Reshape", op("MultiHeadAttention", *parts, num_heads=heads), [1, -1, width])
        x = op("Add", x, linear(mixed, f"{layer}.self_attn.out_proj"))
        normed = op("LayerNormalization", x, *weights(f"{layer}.final_layer_norm"))
        x = op("Add", x, linear(op("Gelu", linear(normed, f"{layer}.fc1")), f"{layer}.fc2"))
    x = op("LayerNormalization", x, *weights("layer_norm"))
    graph.output.append(helper.make_tensor_value_info(x, kinds["mel"], None))
    versions = [helper.make_opsetid("", 21), helper.make_opsetid(_RUNTIME, 1)]
    onnx.save(helper.make_model(graph, opset_imports=versions, ir_version=10), path)
