"""BERTSum's three scoring heads, as networks for the core's trainer. A text is one row."""

import random
from collections.abc import Iterator, Sequence

import torch
from torch import Tensor, nn

from translatish.core.batches import Batch
from translatish.core.network import Decoding, Network
from translatish.core.transformer import Layer
from translatish.summary.encoder import WIDTH

KINDS = "linear", "transformer", "lstm"
_INNER, _WINDOW = 64, 128  # the second is sentences that attend to each other
_TEXTS_A_STEP = 8


class Head(Network):
    def __init__(self, kind: str, inputs: int) -> None:
        super().__init__()
        self.kind, self.output = kind, nn.Linear(inputs, 1)
        nn.init.zeros_(self.output.weight)
        nn.init.constant_(self.output.bias, -3)
        if kind != "linear":
            self.narrow, self.context = nn.Linear(inputs, _INNER), nn.Linear(_INNER, 1)
            nn.init.zeros_(self.context.weight)
        if kind == "lstm":
            self.encoder = nn.LSTM(_INNER, _INNER // 2, batch_first=True, bidirectional=True)
        elif kind == "transformer":
            self.encoder = nn.ModuleList(Layer(_INNER, 4 * _INNER, 4, 0.1, False) for _ in range(2))

    def scores(self, seen: Tensor) -> Tensor:
        """For one text: (sentences, inputs) to (sentences, 1)."""
        if self.training:  # or the vectors would teach the corpus's topics
            seen = torch.cat([nn.functional.dropout(seen[:, :WIDTH], 0.5), seen[:, WIDTH:]], dim=1)
        if self.kind == "linear":
            return self.output(seen)
        x = self.narrow(seen)[None]
        if self.kind == "lstm":
            x = self.encoder(x)[0]
        else:
            for layer in self.encoder:
                x = torch.cat(
                    [layer(part, torch.zeros(1, 1)) for part in x.split(_WINDOW, 1)], dim=1
                )
        return self.output(seen) + self.context(x[0])

    def states(self, batch: Batch) -> Tensor:
        return torch.cat([*map(self.scores, batch.source.split(batch.source_pairs.tolist()))])[None]

    def logits(self, states: Tensor) -> Tensor:
        return nn.functional.pad(states, (1, 0))  # left out, or kept

    def begin(self, source: Tensor, beam: int, steps: int) -> Decoding:
        raise TypeError("a head writes nothing")


class Texts:
    """The trainer's feed, of each text's inputs and labels."""

    def __init__(self, texts: Sequence[tuple[Tensor, Tensor]]) -> None:
        self._texts, self.steps = texts, -(-len(texts) // _TEXTS_A_STEP)
        self.pieces = sum(len(labels) for _, labels in texts) / self.steps

    def epoch(self, number: int, done: int = 0) -> Iterator[Batch]:
        order = random.Random(number).sample(self._texts, len(self._texts))
        for step in range(done, self.steps):
            seen, marks = zip(*order[step :: self.steps], strict=True)
            sizes, labels, unused = (
                torch.tensor([*map(len, marks)]),
                torch.cat(marks),
                torch.empty(0),
            )
            places = torch.arange(len(labels))
            yield Batch(torch.cat(seen), unused, sizes, unused, unused, unused, places, labels)
