"""Cross-entropy, with label smoothing or a teacher."""

import math
from collections.abc import Iterable

import torch
from torch import Tensor

from translatish.core.batches import Batch
from translatish.core.network import Network

_TEACHER_SHARE = 0.75


def backward(
    logits: Tensor, labels: Tensor, smoothing: float, taught: Tensor | None, pieces: float
) -> Tensor:
    """Backpropagates the loss, and returns the labels' summed negative log-probability.

    The loss is divided by `pieces`, a typical batch's: by its own size, a batch of short
    sentences would jolt the weights.

    The gradient, the prediction less the target, is made in place: autograd would go over these
    large tensors several times more.
    """
    with torch.no_grad():
        gradient, own = logits.softmax(dim=-1), 1.0 if taught is None else 1 - _TEACHER_SHARE
        right = gradient.gather(1, labels[:, None]).float()
        gradient.scatter_(1, labels[:, None], (right - own * (1 - smoothing)).to(gradient.dtype))
        if taught is not None:
            gradient.sub_(taught.softmax(dim=-1), alpha=_TEACHER_SHARE)
        gradient.sub_(own * smoothing / logits.shape[1]).div_(pieces)
    torch.autograd.backward(logits, gradient)
    return -right.clamp(min=1e-20).log().sum()


@torch.no_grad()
def measure(network: Network, batches: Iterable[Batch], smoothing: float) -> tuple[float, float]:
    """For each piece: the negative log-probability, and the divergence from smoothed labels."""
    plain = spread = pieces = 0.0
    for batch in (batch.to(network.device) for batch in batches):
        logs = network(batch).log_softmax(dim=-1, dtype=torch.float32)
        plain -= logs.gather(1, batch.labels[:, None]).sum().item()
        spread -= logs.mean(dim=1).sum().item()
        pieces += len(logs)
    outputs = logs.shape[1]
    wrong = smoothing / outputs
    right = 1 - smoothing + wrong
    entropy = -right * math.log(right) - (outputs - 1) * wrong * math.log(wrong or 1)
    return plain / pieces, ((1 - smoothing) * plain + smoothing * spread) / pieces - entropy
