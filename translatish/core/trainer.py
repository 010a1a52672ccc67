"""Train against a wall-clock budget, from labels alone or from a teacher too."""

import copy
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import NamedTuple

import torch
from torch import Tensor

from translatish.core.batches import Batch
from translatish.core.optimisers import Rates, optimisers
from translatish.core.transformer import Transformer
from translatish.core.vocabulary import EOS, PAD

_TEACHER_SHARE = 0.75
_AVERAGE_EVERY = 8


class Schedule(NamedTuple):
    """Rates rise over `warmup` steps, and fall to nothing over the last `decay` of the time."""

    seconds: float
    rates: Rates
    warmup: int = 300
    decay: float = 0.7
    smoothing: float = 0.1
    reports: int = 6


class Report(NamedTuple):
    seconds: float
    steps: int
    pairs: int
    loss: float
    average: Transformer  # a running mean of the weights; the model to keep


def train(
    model: Transformer,
    batches: Iterable[Tensor],
    schedule: Schedule,
    teacher: Transformer | None = None,
) -> Iterator[Report]:
    """The last report comes when the time is up."""
    start, device = monotonic(), model.output_bias.device
    on_gpu = device.type == "cuda"
    average = copy.deepcopy(model).eval().requires_grad_(False)
    weights, averaged = list(model.parameters()), list(average.parameters())
    steppers = optimisers(model, schedule.rates)
    peaks = [(group, group["lr"]) for stepper in steppers for group in stepper.param_groups]
    loss_of = torch.compile(_loss, dynamic=False) if on_gpu else _loss
    for network in filter(None, (model, teacher) if on_gpu else ()):
        for layer in (*network.encoder, *network.decoder):
            layer.compile(dynamic=False)  # like layers share the result, so this takes seconds
    pairs, mean_loss, reported = torch.zeros((), device=device, dtype=torch.long), 0.0, 0
    for step, fields in enumerate(batches, 1):
        batch = Batch(*fields.to(device, non_blocking=True).long())
        with torch.autocast(device.type, torch.bfloat16, on_gpu):
            with torch.no_grad():
                taught = teacher(batch) if teacher else None
            loss = loss_of(model(batch), batch.labels, taught, schedule.smoothing)
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        done = (monotonic() - start) / schedule.seconds
        for group, peak in peaks:
            group["lr"] = peak * min(
                step / schedule.warmup, 1, max(0.01, (1 - done) / schedule.decay)
            )
        for stepper in steppers:
            stepper.step()
            stepper.zero_grad()
        with torch.no_grad():
            if step % _AVERAGE_EVERY == 0:
                torch._foreach_lerp_(averaged, weights, max(0.02, 80 / (step + 80)))
            pairs += (batch.labels == EOS).sum()
            mean_loss += (loss - mean_loss) / min(step, 100)
        if int(done * schedule.reports) > reported:
            reported = int(done * schedule.reports)
            yield Report(done * schedule.seconds, step, int(pairs), float(mean_loss), average)
            if done >= 1:
                return


def _loss(logits: Tensor, labels: Tensor, taught: Tensor | None, smoothing: float) -> Tensor:
    logs = logits.float().log_softmax(dim=-1)
    gains = torch.lerp(logs.gather(-1, labels[..., None])[..., 0], logs.mean(dim=-1), smoothing)
    if taught is not None:
        gains = gains.lerp((taught.float().softmax(dim=-1) * logs).sum(dim=-1), _TEACHER_SHARE)
    real = labels != PAD
    return -(gains * real).sum() / real.sum()
