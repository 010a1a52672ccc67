"""Muon for the decoder, which starts at random, and a gentler AdamW for what is pretrained."""

from collections import defaultdict
from typing import Any, NamedTuple

import torch
from torch import nn

_POSITION_RATE = 1e-4
_MOMENTUM, _DECAY = 0.95, 0.05


class Rates(NamedTuple):
    encoder: float
    decoder: float
    table: float


class StackedMuon(torch.optim.Optimizer):
    """torch.optim.Muon's update, on a stack of same-shaped matrices at once: far fewer kernels."""

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            weights = group["params"]
            gradient = torch.stack([weight.grad for weight in weights])
            state = self.state[weights[0]]
            if not state:
                state["momentum"] = torch.zeros_like(gradient)
            x = gradient.lerp_(state["momentum"].lerp_(gradient, 1 - _MOMENTUM), _MOMENTUM)
            tall = x.shape[1] > x.shape[2]
            x = nn.functional.normalize(x.mT if tall else x, dim=(1, 2))  # type: ignore[arg-type]
            x = x.bfloat16() if x.is_cuda else x
            for _ in range(5):  # Newton-Schulz steps towards the nearest orthogonal matrix
                gram = x @ x.mT
                mix = torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
                x = torch.baddbmm(x, mix, x, beta=3.4445)
            updates = (x.mT if tall else x).to(torch.float32, memory_format=torch.contiguous_format)
            size = 0.2 * max(x.shape[1:]) ** 0.5  # so that it takes AdamW's rates
            torch._foreach_mul_(weights, 1 - _DECAY * group["lr"])
            torch._foreach_add_(weights, list(updates), alpha=-size * group["lr"])


def optimisers(model: nn.Module, rates: Rates) -> list[torch.optim.Optimizer]:
    matrices, others = defaultdict(list), defaultdict(list)
    for name, weight in model.named_parameters():
        if name.startswith("decoder.") and weight.ndim == 2:
            matrices[weight.shape].append(weight)
        elif name.endswith("positions"):
            others[_POSITION_RATE].append(weight)
        elif name.startswith("embedding"):
            others[rates.table].append(weight)
        else:
            others[rates.encoder if name.startswith("encoder") else rates.decoder].append(weight)
    return [
        StackedMuon([{"params": group} for group in matrices.values()], {"lr": rates.decoder}),
        torch.optim.AdamW(
            [{"params": group, "lr": rate} for rate, group in others.items()],
            betas=(0.9, 0.99),
            eps=1e-7,
            weight_decay=0.0,
            fused=True,
        ),
    ]
