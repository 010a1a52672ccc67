"""Convert a Whisper checkpoint in the hub's safetensors layout for CTranslate2, without torch."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors import safe_open

from translatish.models.encoder_graph import write_encoder

TIMESTAMP_STEP = 0.02  # seconds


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


def _fill(spec: Any, weights: Callable[[str], tuple[Any, Any]]) -> None:
    def norm(part: Any, name: str) -> None:
        part.gamma, part.beta = weights(name)

    def linear(part: Any, *names: str) -> None:
        part.weight, part.bias = map(np.concatenate, zip(*map(weights, names), strict=True))

    def attention(part: Any, name: str, *groups: str) -> None:
        norm(part.layer_norm, f"{name}_layer_norm")
        for fused, group in zip(part.linear, groups, strict=True):
            linear(fused, *(f"{name}.{role}_proj" for role in group.split()))

    linear(spec.encoder.conv1, "encoder.conv1")
    linear(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.embeddings.weight = weights("decoder.embed_tokens")[0]
    spec.decoder.projection.weight = spec.decoder.embeddings.weight.copy()  # quantised in place
    for side in ("encoder", "decoder"):
        stack = getattr(spec, side)
        stack.position_encodings.encodings = weights(f"{side}.embed_positions")[0]
        norm(stack.layer_norm, f"{side}.layer_norm")
        for index, layer in enumerate(stack.layer):
            name = f"{side}.layers.{index}"
            attention(layer.self_attention, f"{name}.self_attn", "q k v", "out")
            if side == "decoder":
                attention(layer.attention, f"{name}.encoder_attn", "q", "k v", "out")
            norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
            linear(layer.ffn.linear_0, f"{name}.fc1")
            linear(layer.ffn.linear_1, f"{name}.fc2")
