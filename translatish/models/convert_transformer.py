"""Convert one of our Transformer folders to CTranslate2, with numpy alone."""

from pathlib import Path
from typing import Any

import numpy as np
import sentencepiece
from ctranslate2.specs import Activation, TransformerSpec
from safetensors.numpy import load

from translatish.models.folder import ModelFolder


def convert_transformer(model: ModelFolder, target: Path) -> None:
    """Write an int8 model into the folder `target`."""
    stored = load(model.weights.read_bytes())
    weights = {
        name: value / stored[f"{name}_scale"][:, None] if value.dtype == np.int8 else value
        for name, value in stored.items()
    }
    depths = tuple(
        len({name.split(".")[1] for name in weights if name.startswith(f"{side}.")})
        for side in ("encoder", "decoder")
    )
    spec = TransformerSpec.from_config(
        depths, model.heads, pre_norm=False, activation=Activation.GELU, layernorm_embedding=True
    )
    _fill(spec, weights)
    vocabulary = sentencepiece.SentencePieceProcessor(model_proto=model.vocabulary.read_bytes())
    pieces = vocabulary.id_to_piece(list(range(len(vocabulary))))
    spec.register_source_vocabulary(pieces)
    spec.register_target_vocabulary(pieces[: len(weights["output_bias"])])
    spec.config.add_source_bos = spec.config.add_source_eos = True
    spec.config.layer_norm_epsilon = 1e-5
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))


def _fill(spec: Any, weights: dict[str, Any]) -> None:
    def norm(part: Any, name: str) -> None:
        part.gamma, part.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]

    def linear(part: Any, *names: str) -> None:
        part.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        part.bias = np.concatenate([weights[f"{name}.bias"] for name in names])

    def attention(part: Any, name: str, *groups: str) -> None:
        norm(part.layer_norm, f"{name}_norm")
        for fused, group in zip(part.linear, groups, strict=True):
            linear(fused, *(f"{name}_attention.{role}" for role in group.split()))

    # One tied table; the decoder writes only its first rows.
    table, bias = weights["embedding.weight"], weights["output_bias"]
    spec.encoder.embeddings[0].weight = table
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = table[: len(bias)].copy()
    spec.decoder.projection.bias = bias
    for side in ("encoder", "decoder"):
        stack = getattr(spec, side)
        stack.scale_embeddings = False
        stack.position_encodings.encodings = weights[f"{side}_positions"]
        norm(stack.layernorm_embedding, f"{side}_norm")
        for index, layer in enumerate(stack.layer):
            name = f"{side}.{index}"
            attention(layer.self_attention, f"{name}.self", "query key_value", "out")
            if side == "decoder":
                attention(layer.attention, f"{name}.cross", "query", "key_value", "out")
            norm(layer.ffn.layer_norm, f"{name}.norm")
            linear(layer.ffn.linear_0, f"{name}.up")
            linear(layer.ffn.linear_1, f"{name}.down")
