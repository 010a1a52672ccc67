"""Batched beam search; a beam of one is greedy."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor

from translatish.core.batches import MAX_PIECES
from translatish.core.transformer import POSITIONS, Transformer, attention_bias
from translatish.core.vocabulary import BOS, EOS, PAD

_BATCH_PIECES = {"cpu": 1_500, "cuda": 90_000}
_NEVER = -1e9


def search(model: Transformer, sources: Sequence[Sequence[int]], beam: int) -> list[list[int]]:
    """The best output for each source, by mean log-probability; empty if it never ends."""
    device = model.output_bias.device
    results: list[list[int]] = [[] for _ in sources]
    with torch.no_grad(), torch.autocast(device.type, torch.bfloat16, device.type == "cuda"):
        for group in _groups(sources, _BATCH_PIECES[device.type]):
            tokens = np.full((len(group), len(sources[group[0]]) + 2), PAD)
            for row, index in enumerate(group):
                tokens[row, : len(sources[index]) + 2] = [BOS, *sources[index], EOS]
            found = _search(model, torch.from_numpy(tokens).to(device), beam).tolist()
            for index, output in zip(group, found, strict=True):
                results[index] = output[: output.index(EOS)] if EOS in output else []
    return results


def _groups(sources: Sequence[Sequence[int]], pieces: int) -> Iterator[list[int]]:
    """Indices of sources of like length, longest first."""
    fitting = (index for index, source in enumerate(sources) if len(source) <= MAX_PIECES)
    order = sorted(fitting, key=lambda index: -len(sources[index]))
    while order:
        size = max(1, pieces // (len(sources[order[0]]) + 6))
        yield order[:size]
        del order[:size]


def _search(model: Transformer, source: Tensor, beam: int) -> Tensor:
    """(rows, steps) of tokens. A row stops when its leading hypothesis has ended.

    A row's hypotheses are decoded as one sequence of `beam` tokens a step. Each attends to its own
    ancestors through a mask, so the cache is never reordered.
    """
    rows, length = source.shape
    device, steps = source.device, min(2 * length + 10, POSITIONS)
    source_bias = attention_bias((source != PAD)[:, None])
    keys = model.encode(source, torch.arange(length, device=device), source_bias)
    caches = [key.new_empty(rows, steps * beam, key.shape[-1]) for key in keys]
    own = torch.eye(beam, dtype=torch.bool, device=device)
    ancestors = own[:, :0].expand(rows, -1, -1)  # (rows, beam, earlier steps * beam)
    tokens = source.new_full((rows, beam, 1), BOS)
    totals = torch.where(own[0], 0.0, _NEVER).expand(rows, -1)
    lengths, ended = torch.zeros_like(totals), torch.zeros_like(totals, dtype=torch.bool)
    best, places = source.new_full((rows, steps), PAD), torch.arange(rows, device=device)
    for step in range(steps):
        ancestors = torch.cat([ancestors, own.expand(len(places), -1, -1)], dim=2)
        logits = model.decode(
            tokens[:, :, -1],
            source.new_full((1,), step),
            attention_bias(ancestors),
            (keys, source_bias),
            [cache[:, : (step + 1) * beam] for cache in caches],
        )
        gains, options = logits.float().log_softmax(dim=-1).topk(beam)  # (rows, beam, beam)
        # An ended hypothesis has one continuation, at no cost.
        gains = torch.where(ended[..., None], torch.where(own[0], 0.0, _NEVER), gains)
        sums, lengths = totals[..., None] + gains, lengths + ~ended
        chosen = (sums / lengths[..., None]).flatten(1).topk(beam).indices
        row, parents = torch.arange(len(places), device=device)[:, None], chosen // beam
        newest, totals = options.flatten(1)[row, chosen], sums.flatten(1)[row, chosen]
        tokens = torch.cat([tokens[row, parents], newest[..., None]], dim=2)
        ancestors, lengths = ancestors[row, parents], lengths[row, parents]
        ended = ended[row, parents] | (newest == EOS)
        # Silence the rest of a finished row, so that its result does not depend on its batch.
        totals = torch.where(ended[:, :1] & ~own[0], _NEVER, totals)
        best[places, : step + 1] = tokens[:, 0, 1:]
        going = (~ended[:, 0]).nonzero()[:, 0]
        if not len(going):
            break
        if len(going) < 0.6 * len(places):
            keys, caches = [key[going] for key in keys], [cache[going] for cache in caches]
            source_bias, places, ancestors = source_bias[going], places[going], ancestors[going]
            tokens, totals, lengths, ended = (t[going] for t in (tokens, totals, lengths, ended))
    return best
