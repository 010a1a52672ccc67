"""A ByteNet-style model: a causal convolutional decoder laid over a convolutional encoder."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from translatish.core.network import Dropout, Stepwise, Tensors
from translatish.core.settings import Shape
from translatish.models.vocabulary import PAD

_DILATIONS = 1, 2, 4, 8, 16


class Block(nn.Module):
    """Residual: narrow to half the width, convolve, and widen again."""

    def __init__(self, shape: Shape, index: int, dropout: float) -> None:
        super().__init__()
        self.dilation = _DILATIONS[index % len(_DILATIONS)] if shape.dilation else 1
        self.reach, self.inner = (shape.kernel - 1) * self.dilation, -(-shape.hidden // 2)
        self.narrow = nn.Sequential(
            *_activation(shape.hidden),
            nn.Linear(shape.hidden, self.inner),
            *_activation(self.inner),
        )
        self.convolve = nn.Sequential(
            nn.Linear(shape.kernel * self.inner, self.inner),
            *_activation(self.inner),
            nn.Linear(self.inner, shape.hidden),
            Dropout(dropout),
        )

    def forward(self, x: Tensor, narrowed: Tensor) -> Tensor:
        """`narrowed` is `reach` longer than x. Gathered taps make the convolution one product."""
        taps = [narrowed[:, at : at + x.shape[1]] for at in range(0, self.reach + 1, self.dilation)]
        return x + self.convolve(torch.cat(taps, dim=-1))


def _activation(width: int) -> tuple[nn.Module, nn.Module]:
    return nn.LayerNorm(width), nn.ReLU()


class ByteNet(Stepwise):
    """Step N reads the encoder's output at N, and zeros once the source has ended."""

    def __init__(self, shape: Shape, sources: int, targets: int, dropout: float) -> None:
        super().__init__()
        self.embedding = nn.Embedding(sources, shape.embedding)
        self.target_embedding = nn.Embedding(targets, shape.embedding)
        self.encoder_input = nn.Linear(shape.embedding, shape.hidden)
        self.decoder_input = nn.Linear(shape.embedding + shape.hidden, shape.hidden)
        self._encoder = [Block(shape, n, dropout) for n in range(shape.layers)]
        self._decoder = [
            Block(shape, n, dropout) for n in range(shape.decoder_layers or shape.layers)
        ]
        self.encoder, self.decoder = nn.ModuleList(self._encoder), nn.ModuleList(self._decoder)
        self.decoder_norm = nn.Sequential(*_activation(shape.hidden))
        self.output, self.drop = nn.Linear(shape.hidden, targets), Dropout(dropout)

    def encode(self, source: Tensor) -> tuple[Tensors, Tensors]:
        real, x = (source != PAD)[..., None], self.encoder_input(self.drop(self.embedding(source)))
        for block in self._encoder:
            sides = block.reach // 2, block.reach - block.reach // 2
            x = block(x, functional.pad(block.narrow(x) * real, (0, 0, *sides)))
        pasts = (x.new_zeros(len(x), block.reach, block.inner) for block in self._decoder)
        return (x * real,), tuple(pasts)

    def advance(
        self, tokens: Tensor, at: int, memory: Tensors, state: Tensors
    ) -> tuple[Tensor, Tensors]:
        length = tokens.shape[1]
        under = memory[0][:, at : at + length]
        under = functional.pad(under, (0, 0, 0, length - under.shape[1]))
        under = under.repeat_interleave(len(tokens) // len(under), dim=0)
        x = self.decoder_input(torch.cat([self.drop(self.target_embedding(tokens)), under], dim=-1))
        pasts = []
        for block, past in zip(self._decoder, state, strict=True):
            narrowed = torch.cat([past, block.narrow(x)], dim=1)
            x = block(x, narrowed)
            pasts.append(narrowed[:, length:])
        return self.decoder_norm(x), tuple(pasts)
