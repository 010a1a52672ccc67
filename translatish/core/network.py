"""What the trainer and the search ask of an encoder-decoder."""

from abc import ABC, abstractmethod
from collections import Counter
from typing import Protocol

import torch
from torch import Tensor, nn

from translatish.core.batches import Batch

type Tensors = tuple[Tensor, ...]


class Decoding(Protocol):
    """A search under way: `beam` hypotheses for each row of the source."""

    def step(self, tokens: Tensor) -> Tensor:
        """(rows, beam) of newest pieces, to (rows, beam, outputs) of logits."""

    def follow(self, parents: Tensor) -> None:
        """(rows, beam): which hypothesis of its row each one now continues."""

    def keep(self, rows: Tensor) -> None:
        """The other rows are finished."""


class Dropout(nn.Dropout):
    """On a CPU, eight units share one random number: torch's draws would take a sixth of a step."""

    def forward(self, input: Tensor) -> Tensor:
        if input.is_cuda or not (self.training and self.p):
            return super().forward(input)
        draws = torch.empty(-(-input.numel() // 8), dtype=torch.int64).random_(-(2**63), None)
        cut = min(255, max(1, round(256 * self.p)))
        kept = draws.view(torch.uint8)[: input.numel()].view(input.shape) >= cut
        return input * kept.to(input.dtype) * (256 / (256 - cut))


class Network(nn.Module, ABC):
    longest = 1000  # pieces that it can read or write

    @abstractmethod
    def states(self, batch: Batch) -> Tensor:
        """The decoder's output under teacher forcing: (rows, length, width)."""

    @abstractmethod
    def logits(self, states: Tensor) -> Tensor: ...

    @abstractmethod
    def begin(self, source: Tensor, beam: int, steps: int) -> Decoding: ...

    def forward(self, batch: Batch) -> Tensor:
        """Logits for `batch.labels`; none are spent on padding."""
        return self.logits(self.states(batch).flatten(0, 1).index_select(0, batch.places))

    def attention(self, batch: Batch) -> Tensor | None:
        """(target, source) weights for a batch of one pair, if the network has any."""
        return None

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def sizes(self) -> dict[str, int]:
        """Parameters by component."""
        counts: Counter[str] = Counter()
        for name, weight in self.named_parameters():
            counts[self.component(name)] += weight.numel()
        return dict(counts)

    def component(self, parameter: str) -> str:
        head = parameter.partition(".")[0]
        return head if head.endswith("embedding") else head.partition("_")[0]


class Stepwise(Network):
    """A network whose decoder carries a state of fixed size from one piece to the next."""

    output: nn.Linear

    @abstractmethod
    def encode(self, source: Tensor) -> tuple[Tensors, Tensors]:
        """A memory and a first state. Every tensor has the rows first."""

    @abstractmethod
    def advance(
        self, tokens: Tensor, at: int, memory: Tensors, state: Tensors
    ) -> tuple[Tensor, Tensors]:
        """`tokens` (rows * beam, length) begin at position `at`. A row's beam shares its memory."""

    def states(self, batch: Batch) -> Tensor:
        return self.advance(batch.target, 0, *self.encode(batch.source))[0]

    def logits(self, states: Tensor) -> Tensor:
        return self.output(states)

    def begin(self, source: Tensor, beam: int, steps: int) -> Decoding:
        return _Steps(self, source, beam)


def followed(parents: Tensor) -> Tensor:
    """`follow`'s argument, as indices into (rows * beam,)."""
    rows, beam = parents.shape
    return (parents + beam * torch.arange(rows, device=parents.device)[:, None]).flatten()


def kept(rows: Tensor, beam: int) -> Tensor:
    """`keep`'s argument, as indices into (rows * beam,)."""
    return (beam * rows[:, None] + torch.arange(beam, device=rows.device)).flatten()


class _Steps:
    def __init__(self, network: Stepwise, source: Tensor, beam: int) -> None:
        self._network, self._beam, self._at = network, beam, 0
        self._memory, state = network.encode(source)
        self._state = tuple(part.repeat_interleave(beam, dim=0) for part in state)

    def step(self, tokens: Tensor) -> Tensor:
        states, self._state = self._network.advance(
            tokens.reshape(-1, 1), self._at, self._memory, self._state
        )
        self._at += 1
        return self._network.logits(states.reshape(*tokens.shape, -1))

    def follow(self, parents: Tensor) -> None:
        self._select(followed(parents))

    def keep(self, rows: Tensor) -> None:
        self._memory = tuple(part.index_select(0, rows) for part in self._memory)
        self._select(kept(rows, self._beam))

    def _select(self, indices: Tensor) -> None:
        self._state = tuple(part.index_select(0, indices) for part in self._state)
