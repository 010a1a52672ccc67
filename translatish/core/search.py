"""Batched beam search, for every network. A beam of one is greedy."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from translatish.core.batches import batch_of
from translatish.core.devices import working_in, working_type
from translatish.core.network import Network
from translatish.models.vocabulary import BOS, EOS, PAD

_CPU_PIECES = 3_000  # in a batch
_GPU_BYTES = 1_600_000  # to allow for each piece of a batch, with its beams' caches
_NEVER = -1e9
_SLACK = 10  # pieces


class Hypothesis(NamedTuple):
    pieces: list[int]
    log_probability: float
    ended: bool  # if not, it was cut at the limit

    @property
    def mean(self) -> float:
        return self.log_probability / (len(self.pieces) + self.ended)


class Search(NamedTuple):
    """Hypotheses are ranked by log-probability / length ** `length_penalty`.

    One may be `stretch` times as long as its source, and a little more.
    """

    beam: int = 4
    nbest: int = 1
    length_penalty: float = 1.0
    stretch: float = 2.0
    precision: str = "auto"


def search(network: Network, sources: Sequence[list[int]], how: Search) -> list[list[Hypothesis]]:
    """The `nbest` hypotheses for each source, best first; none for one that is too long."""
    found: dict[int, list[Hypothesis]] = {}
    device = network.device
    with torch.no_grad(), working_in(device, working_type(network, how.precision)):
        room = _batch_pieces(device) * 4 // max(4, how.beam)
        for group in like_lengths(sources, network.longest, room):
            source = batch_of([[(sources[index], [])] for index in group]).source.to(device)
            found.update(zip(group, _search(network, source, how), strict=True))
    return [found.get(index, []) for index in range(len(sources))]


def _batch_pieces(device: torch.device) -> int:
    if device.type == "cpu":
        return _CPU_PIECES
    return torch.cuda.get_device_properties(device).total_memory // _GPU_BYTES


def like_lengths(sources: Sequence[list[int]], longest: int, room: int) -> Iterator[list[int]]:
    """Indices of sources of like length, longest first."""
    fitting = (index for index, source in enumerate(sources) if len(source) <= longest)
    order = sorted(fitting, key=lambda index: len(sources[index]))
    while order:
        size = max(1, room // (len(sources[order[-1]]) + 6))
        yield order[-size:]
        del order[-size:]


def _search(network: Network, source: Tensor, how: Search) -> list[list[Hypothesis]]:
    """A row is finished when its `nbest` leading hypotheses have ended."""
    rows, beam, device = len(source), max(how.beam, how.nbest), source.device
    limits = ((source != PAD).sum(dim=1) * how.stretch + _SLACK).long().clamp(max=network.longest)
    steps = int(limits.max())
    decoding = network.begin(source, beam, steps)
    only_first = torch.where(torch.arange(beam, device=device) == 0, 0.0, _NEVER)
    tokens, totals = source.new_full((rows, beam, 1), BOS), only_first.expand(rows, -1)
    lengths, ended = torch.zeros_like(totals), torch.zeros_like(totals, dtype=torch.bool)
    places, going = torch.arange(rows, device=device), torch.ones_like(ended[:, 0])
    best = source.new_full((rows, how.nbest, steps), -1)
    scores = totals.new_empty(rows, how.nbest)
    for step in range(1, steps + 1):
        gains, options = _likeliest(decoding.step(tokens[:, :, -1]), beam)  # (rows, beam, options)
        # An ended hypothesis has one continuation, at no cost.
        sums = totals[..., None] + torch.where(
            ended[..., None], only_first[: gains.shape[2]], gains
        )
        lengths = lengths + ~ended
        chosen = (sums / lengths[..., None] ** how.length_penalty).flatten(1).topk(beam).indices
        parents = chosen // gains.shape[2]
        newest, totals = options.flatten(1).gather(1, chosen), sums.flatten(1).gather(1, chosen)
        tokens = torch.cat([tokens.take_along_dim(parents[..., None], 1), newest[..., None]], dim=2)
        lengths, ended = lengths.gather(1, parents), ended.gather(1, parents) | (newest == EOS)
        if beam > 1:
            decoding.follow(parents)
        # A finished row may ride along, but its result is taken now: it must not hang on its batch.
        finished = going & (ended[:, : how.nbest].all(dim=1) | (limits == step))
        now, going = finished.nonzero()[:, 0], going & ~finished
        best[places[now], :, :step] = tokens[now, : how.nbest, 1:]
        scores[places[now]] = totals[now, : how.nbest]
        if not len(rest := going.nonzero()[:, 0]):
            break
        if len(rest) < 0.75 * len(places):
            decoding.keep(rest)
            tokens, totals, lengths, ended = (t[rest] for t in (tokens, totals, lengths, ended))
            places, going, limits = places[rest], going[rest], limits[rest]
    return [
        [_hypothesis(*one) for one in zip(*row, strict=True) if one[1] > _NEVER / 2]
        for row in zip(best.tolist(), scores.tolist(), strict=True)
    ]


def _likeliest(logits: Tensor, count: int) -> tuple[Tensor, Tensor]:
    logs = logits.log_softmax(dim=-1, dtype=torch.float32)
    return logs.topk(min(count, logs.shape[-1]))


def _hypothesis(pieces: list[int], score: float) -> Hypothesis:
    if EOS in pieces:
        return Hypothesis(pieces[: pieces.index(EOS)], score, True)
    return Hypothesis([piece for piece in pieces if piece >= 0], score, False)
