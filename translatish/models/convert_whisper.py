"""Convert a Whisper checkpoint in the hub's safetensors layout for CTranslate2, without torch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors import safe_open

from translatish.models.encoder_graph import write_encoder
from translatish.models.specs import BlockNames, Weights, fill_blocks, fill_linear, fill_norm

TIMESTAMP_STEP = 0.02  # seconds
_BLOCK = BlockNames(
    (
        "self_attn_layer_norm",
        "self_attn.q_proj self_attn.k_proj self_attn.v_proj",
        "self_attn.out_proj",
    ),
    (
        "encoder_attn_layer_norm",
        "encoder_attn.q_proj",
        "encoder_attn.k_proj encoder_attn.v_proj",
        "encoder_attn.out_proj",
    ),
    ("final_layer_norm", "fc1", "fc2"),
)


def convert_whisper(source: Path, target: Path) -> None:
    """Write an int8 model and its tokenizer into the folder `target`."""
    config = json.loads((source / "config.json").read_bytes())
    generation = json.loads((source / "generation_config.json").read_bytes())
    depth, heads = config["decoder_layers"], config["decoder_attention_heads"]
    encoder = config["encoder_layers"], config["encoder_attention_heads"]
    spec = WhisperSpec(*encoder, depth, heads)
    with safe_open(source / "model.safetensors", "numpy") as weights:

        def layer(name: str) -> tuple[Any, Any]:
            """Its weight and bias. Whisper's key projections have no bias."""
            weight, bias = weights.get_tensor(f"model.{name}.weight"), f"model.{name}.bias"
            shift = weights.get_tensor(bias) if bias in names else np.zeros(len(weight))
            return weight.astype(np.float32, copy=False), shift.astype(np.float32, copy=False)

        names = set(weights.keys())
        write_encoder(lambda name: layer(f"encoder.{name}"), *encoder, target / "encoder.onnx")
        _fill(spec, layer)
    spec.register_vocabulary(_vocabulary(source / "tokenizer.json", config["vocab_size"]))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    upper_half = [(layer, head) for layer in range(depth // 2, depth) for head in range(heads)]
    spec.config.alignment_heads = generation.get("alignment_heads", upper_half)
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


def _vocabulary(path: Path, size: int) -> list[str]:
    tokenizer = json.loads(path.read_bytes())
    ids = tokenizer["model"]["vocab"] | {t["content"]: t["id"] for t in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=ids.__getitem__)
    return tokens + [f"<|{step * TIMESTAMP_STEP:.2f}|>" for step in range(size - len(tokens))]


def _fill(spec: Any, weights: Weights) -> None:
    fill_linear(spec.encoder.conv1, weights, "encoder.conv1")
    fill_linear(spec.encoder.conv2, weights, "encoder.conv2")
    spec.decoder.embeddings.weight = weights("decoder.embed_tokens")[0]
    spec.decoder.projection.weight = spec.decoder.embeddings.weight.copy()  # quantised in place
    for side in ("encoder", "decoder"):
        stack = getattr(spec, side)
        stack.position_encodings.encodings = weights(f"{side}.embed_positions")[0]
        fill_norm(stack.layer_norm, weights, f"{side}.layer_norm")
        fill_blocks(stack, weights, f"{side}.layers", _BLOCK)
