"""Adam, RMSprop and Muon, and the rate at each step."""

from collections import defaultdict
from typing import Any

import torch

from translatish.core.network import Network
from translatish.core.settings import Schedule

_MOMENTUM, _DECAY = 0.95, 0.05
_POSITION_SHARE = 0.25  # of a pretrained encoder's rate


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
            x = torch.nn.functional.normalize(x.mT if tall else x, dim=(1, 2))
            x = x.to(group["dtype"])
            for _ in range(5):  # Newton-Schulz steps towards the nearest orthogonal matrix
                gram = x @ x.mT
                mix = torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
                x = torch.baddbmm(x, mix, x, beta=3.4445)
            updates = (x.mT if tall else x).to(torch.float32, memory_format=torch.contiguous_format)
            size = 0.2 * max(x.shape[1:]) ** 0.5  # so that it takes AdamW's rates
            torch._foreach_mul_(weights, 1 - _DECAY * group["lr"])
            torch._foreach_add_(weights, list(updates), alpha=-size * group["lr"])


def optimisers(
    network: Network, schedule: Schedule, dtype: torch.dtype
) -> list[torch.optim.Optimizer]:
    """Muon takes the layers' matrices, but not a pretrained encoder's; Adam takes the rest."""
    matrices, others = defaultdict(list), defaultdict(list)
    for name, weight in network.named_parameters():
        part, rate = network.component(name), schedule.rate
        if not weight.requires_grad:
            continue
        if part.endswith("embedding"):
            others[schedule.table_rate or rate].append(weight)
        elif name.endswith("positions"):
            gentle = schedule.encoder_rate and schedule.encoder_rate * _POSITION_SHARE
            others[gentle or rate].append(weight)
        elif part == "encoder" and schedule.encoder_rate:
            others[schedule.encoder_rate].append(weight)
        elif schedule.optimiser == "muon" and weight.ndim == 2 and part != "output":
            matrices[weight.shape].append(weight)
        else:
            others[rate].append(weight)
    groups = [{"params": group, "lr": rate} for rate, group in others.items()]
    if schedule.optimiser == "rmsprop":
        return [torch.optim.RMSprop(groups, alpha=schedule.betas[0], eps=1e-7, foreach=True)]
    adam = torch.optim.Adam(groups, betas=schedule.betas, fused=True)
    if not matrices:
        return [adam]
    stacks = [{"params": group} for group in matrices.values()]
    return [adam, StackedMuon(stacks, {"lr": schedule.rate, "dtype": dtype})]


def rate_share(schedule: Schedule, step: int, done: float, halvings: int) -> float:
    """Of each peak rate. `done` is the share of the epochs or of the time that has gone."""
    fall = {
        "constant": 1.0,
        "plateau": 0.5**halvings,
        "inverse_sqrt": (schedule.warmup / step) ** 0.5,
        "linear": max(0.01, (1 - done) / schedule.decay),
    }[schedule.schedule]
    return float(min(1, step / max(1, schedule.warmup), fall))
