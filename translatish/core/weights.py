"""Tensors on disk. Matrices may be int8, with a scale for each row (weight = int8 / scale)."""

import json
import zlib
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file

from translatish.errors import InputError
from translatish.files import replacing

type Weights = dict[str, torch.Tensor]


def weights_of(network: torch.nn.Module) -> Weights:
    """A tied matrix comes once."""
    return {name: weight.detach() for name, weight in network.named_parameters()}


@torch.no_grad()
def fill(network: torch.nn.Module, weights: Weights, path: Path) -> None:
    own = weights_of(network)
    if {n: w.shape for n, w in own.items()} != {n: w.shape for n, w in weights.items()}:
        raise InputError(path, "these weights do not fit the model's shape and vocabularies")
    for name, weight in own.items():
        weight.copy_(weights[name])


def save_weights(weights: Weights, path: Path, *, int8: bool = False) -> None:
    stored = dict(weights)
    for name, weight in weights.items():
        if int8 and weight.ndim == 2 and not name.endswith("positions"):
            stored[f"{name}_scale"] = scale = 127 / weight.abs().amax(dim=1).clamp(min=1e-8)
            stored[name] = (weight * scale[:, None]).round().to(torch.int8)
    save_tensors(stored, path)


def load_weights(path: Path) -> Weights:
    stored, _ = load_tensors(path)
    return {
        name: value / stored[f"{name}_scale"][:, None] if value.dtype == torch.int8 else value
        for name, value in stored.items()
        if not name.endswith("_scale")
    }


def save_tensors(tensors: Weights, path: Path, facts: Any = None) -> None:
    """Atomically, with `facts` as JSON and a checksum of both."""
    tensors = {name: tensor.cpu().contiguous() for name, tensor in tensors.items()}
    text = json.dumps(facts)
    with replacing(path) as draft:
        mode = draft.stat().st_mode
        try:
            # One entry, since safetensors writes several in any order.
            save_file(tensors, draft, {"translatish": f"{_checksum(tensors, text)} {text}"})
        except SafetensorError as error:
            raise InputError(path, error) from error
        draft.chmod(mode)  # safetensors makes its files private


def load_tensors(path: Path) -> tuple[Weights, Any]:
    try:
        with safe_open(path, "pt") as file:
            tensors = {name: file.get_tensor(name) for name in file.offset_keys()}
            checksum, _, text = (file.metadata() or {}).get("translatish", "").partition(" ")
    except (SafetensorError, OSError) as error:
        raise InputError(path, f"the file is damaged ({error})") from error
    if checksum and checksum != _checksum(tensors, text):
        raise InputError(path, "the file is damaged (its checksum is wrong)")
    return tensors, json.loads(text or "null")


def _checksum(tensors: Weights, text: str) -> str:
    total = zlib.crc32(text.encode())
    for name in sorted(tensors):
        total = zlib.crc32(tensors[name].reshape(-1).view(torch.uint8).numpy().data, total)
    return f"{total:08x}"
