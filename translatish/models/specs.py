"""Filling a CTranslate2 Transformer spec from a checkpoint, whatever that calls its layers."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

type Weights = Callable[[str], tuple[Any, Any]]  # a layer's name, to its weight and bias


class BlockNames(NamedTuple):
    """For each sublayer: its norm, then its linear layers. Names with a space between are fused."""

    self_attention: tuple[str, ...]
    attention: tuple[str, ...]  # to the encoder
    ffn: tuple[str, str, str]


def fill_norm(part: Any, weights: Weights, name: str) -> None:
    part.gamma, part.beta = weights(name)


def fill_linear(part: Any, weights: Weights, *names: str) -> None:
    part.weight, part.bias = map(np.concatenate, zip(*map(weights, names), strict=True))


def fill_blocks(stack: Any, weights: Weights, prefix: str, names: BlockNames) -> None:
    for index, block in enumerate(stack.layer):
        for role, (norm, *groups) in names._asdict().items():
            if part := getattr(block, role, None):  # an encoder's block has no `attention`
                fill_norm(part.layer_norm, weights, f"{prefix}.{index}.{norm}")
                linears = (part.linear_0, part.linear_1) if role == "ffn" else part.linear
                for linear, group in zip(linears, groups, strict=True):
                    fill_linear(linear, weights, *(f"{prefix}.{index}.{n}" for n in group.split()))
