"""Convert one of our Transformer folders to CTranslate2, with numpy alone."""

from pathlib import Path
from shutil import copyfile
from typing import Any

import numpy as np
from ctranslate2.specs import Activation, TransformerSpec
from safetensors.numpy import load

from translatish.drafts import draft_beside, drafting
from translatish.errors import InputError
from translatish.models.folder import ModelFolder
from translatish.models.specs import BlockNames, fill_blocks, fill_norm

_BLOCK = BlockNames(
    ("self_norm", "self_attention.query self_attention.key_value", "self_attention.out"),
    ("cross_norm", "cross_attention.query", "cross_attention.key_value", "cross_attention.out"),
    ("norm", "up", "down"),
)


def export(model: ModelFolder, target: Path, precision: str = "int8") -> None:
    """A new folder for other programs: the CTranslate2 model, its vocabularies and its card."""
    if not model.compiles:
        raise InputError(model.path, "only a Transformer can be exported")
    if target.exists():
        raise InputError(target, "already exists")
    target.parent.mkdir(parents=True, exist_ok=True)
    with drafting(draft := draft_beside(target)):
        draft.mkdir()
        convert_transformer(model, draft, precision)
        for side, vocabulary in zip(("source", "target"), model.vocabularies(), strict=True):
            vocabulary.save(draft / side)
        for card in model.path.glob("README.md"):
            copyfile(card, draft / card.name)
        draft.rename(target)


def convert_transformer(model: ModelFolder, target: Path, precision: str = "int8") -> None:
    stored = load(model.weights.read_bytes())
    weights = {
        name: value / stored[f"{name}_scale"][:, None] if value.dtype == np.int8 else value
        for name, value in stored.items()
    }
    depths = tuple(
        len({name.split(".")[1] for name in weights if name.startswith(f"{side}.")})
        for side in ("encoder", "decoder")
    )
    heads = model.config.shape["heads"]
    spec = TransformerSpec.from_config(
        depths, heads, pre_norm=False, activation=Activation.GELU, layernorm_embedding=True
    )
    _fill(spec, weights)
    sources, targets = (side.names(range(len(side))) for side in model.vocabularies())
    spec.register_source_vocabulary(sources)
    spec.register_target_vocabulary(targets)
    spec.config.add_source_bos = spec.config.add_source_eos = True
    spec.config.layer_norm_epsilon = 1e-5
    spec.validate()
    spec.optimize(quantization=precision)
    spec.save(str(target))


def _fill(spec: Any, weights: dict[str, Any]) -> None:
    def layer(name: str) -> tuple[Any, Any]:
        return weights[f"{name}.weight"], weights[f"{name}.bias"]

    # With a tied table, the decoder writes only its first rows.
    table, bias = weights["embedding.weight"], weights["output_bias"]
    spec.encoder.embeddings[0].weight = table
    written = weights.get("target_embedding.weight", table)[: len(bias)].copy()
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = written
    spec.decoder.projection.bias = bias
    for side in ("encoder", "decoder"):
        stack = getattr(spec, side)
        stack.scale_embeddings = False
        stack.position_encodings.encodings = weights[f"{side}_positions"]
        fill_norm(stack.layernorm_embedding, layer, f"{side}_norm")
        fill_blocks(stack, layer, side, _BLOCK)
