"""Weights on disk: matrices as int8 with a scale for each row (weight = int8 / scale)."""

from pathlib import Path

import torch
from safetensors.torch import load_file, save_file

type Weights = dict[str, torch.Tensor]


def save_weights(weights: Weights, path: Path) -> None:
    stored = {}
    for name, weight in weights.items():
        stored[name] = value = weight.detach().float().cpu().contiguous()
        if value.ndim == 2 and not name.endswith("positions"):
            stored[f"{name}_scale"] = scale = 127 / value.abs().amax(dim=1).clamp(min=1e-8)
            stored[name] = (value * scale[:, None]).round().to(torch.int8)
    save_file(stored, part := path.with_suffix(".part"))
    part.replace(path)


def load_weights(path: Path) -> Weights:
    stored = load_file(path)
    return {
        name: value / stored[f"{name}_scale"][:, None] if value.dtype == torch.int8 else value
        for name, value in stored.items()
        if not name.endswith("_scale")
    }
