"""Convert one of our Transformer folders to CTranslate2, with numpy alone."""

from pathlib import Path
from typing import Any

import numpy as np
import sentencepiece
from ctranslate2.specs import Activation, TransformerSpec
from safetensors.numpy import load

from translatish.models.folder import ModelFolder
from translatish.models.specs import BlockNames, fill_blocks, fill_norm

_BLOCK = BlockNames(
    ("self_norm", "self_attention.query self_attention.key_value", "self_attention.out"),
    ("cross_norm", "cross_attention.query", "cross_attention.key_value", "cross_attention.out"),
    ("norm", "up", "down"),
)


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
    def layer(name: str) -> tuple[Any, Any]:
        return weights[f"{name}.weight"], weights[f"{name}.bias"]

    # One tied table; the decoder writes only its first rows.
    table, bias = weights["embedding.weight"], weights["output_bias"]
    spec.encoder.embeddings[0].weight = table
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = table[: len(bias)].copy()
    spec.decoder.projection.bias = bias
    for side in ("encoder", "decoder"):
        stack = getattr(spec, side)
        stack.scale_embeddings = False
        stack.position_encodings.encodings = weights[f"{side}_positions"]
        fill_norm(stack.layernorm_embedding, layer, f"{side}_norm")
        fill_blocks(stack, layer, side, _BLOCK)
