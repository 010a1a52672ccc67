"""A BART-shaped Transformer: post-norm, GELU, learned positions and one tied table."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from translatish.core.batches import Batch
from translatish.core.weights import Weights

POSITIONS = 256


class Shape(NamedTuple):
    """What starting weights leave open. The model writes only the table's first `outputs` rows."""

    heads: int
    decoder_layers: int
    decoder_inner: int
    outputs: int


def attention_bias(allowed: Tensor) -> Tensor:
    """(rows, queries, keys) of bool to a term for every head; finite, so padding makes no NaN."""
    device = allowed.device.type
    mixed = torch.is_autocast_enabled(device)
    dtype = torch.get_autocast_dtype(device) if mixed else torch.float32
    return (~allowed[:, None]).to(dtype) * -1e4


class Attention(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.query = nn.Linear(width, width)
        self.key_value = nn.Linear(width, 2 * width)
        self.out = nn.Linear(width, width)

    def forward(self, x: Tensor, key_value: Tensor, bias: Tensor) -> Tensor:
        query, key, value = (
            part.unflatten(-1, (self.heads, -1)).transpose(1, 2)  # (rows, heads, length, depth)
            for part in (self.query(x), *key_value.chunk(2, dim=-1))
        )
        mixed = functional.scaled_dot_product_attention(query, key, value, bias)
        result: Tensor = self.out(mixed.transpose(1, 2).flatten(2))
        return result


class Layer(nn.Module):
    def __init__(self, width: int, inner: int, heads: int, dropout: float, decoder: bool) -> None:
        super().__init__()
        self.self_attention, self.self_norm = Attention(width, heads), nn.LayerNorm(width)
        if decoder:
            self.cross_attention, self.cross_norm = Attention(width, heads), nn.LayerNorm(width)
        self.up, self.down = nn.Linear(width, inner), nn.Linear(inner, width)
        self.norm, self.drop = nn.LayerNorm(width), nn.Dropout(dropout)

    def forward(
        self,
        x: Tensor,
        bias: Tensor,
        source: tuple[Tensor, Tensor] | None = None,
        cache: Tensor | None = None,
    ) -> Tensor:
        """`source` is its keys and bias. `cache` holds earlier keys, and ends in room for x's."""
        own = self.self_attention.key_value(x)
        if cache is not None:
            cache[:, -x.shape[1] :] = own
            own = cache
        x = self.self_norm(x + self.drop(self.self_attention(x, own, bias)))
        if source is not None:
            x = self.cross_norm(x + self.drop(self.cross_attention(x, *source)))
        x = self.norm(x + self.drop(self.down(functional.gelu(self.up(x)))))
        return x


class Transformer(nn.Module):
    def __init__(self, weights: Weights, shape: Shape, dropout: float = 0.0) -> None:
        """Whatever `weights` lacks starts at random."""
        super().__init__()
        pieces, width = weights["embedding.weight"].shape
        depth = sum(name.startswith("encoder.") and name.endswith("up.bias") for name in weights)
        self.embedding = nn.Embedding(pieces, width)
        self.output_bias = nn.Parameter(torch.zeros(shape.outputs))
        self.encoder_positions = nn.Parameter(torch.zeros(POSITIONS, width))
        self.decoder_positions = nn.Parameter(torch.zeros(POSITIONS, width))
        self.encoder_norm, self.decoder_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.drop = nn.Dropout(dropout)
        self.encoder = nn.ModuleList(
            Layer(width, 4 * width, shape.heads, dropout, False) for _ in range(depth)
        )
        self.decoder = nn.ModuleList(
            Layer(width, shape.decoder_inner, shape.heads, dropout, True)
            for _ in range(shape.decoder_layers)
        )
        # Start the logits at a useful spread, whatever the table's scale.
        spread = 1.35 / weights["embedding.weight"].norm(dim=1).mean().item()
        last_norm = {f"decoder.{shape.decoder_layers - 1}.norm.weight": torch.full([width], spread)}
        bias = {"output_bias": weights["output_bias"][: shape.outputs]}
        self.load_state_dict(last_norm | weights | bias, strict=False)

    def encode(self, tokens: Tensor, positions: Tensor, bias: Tensor) -> list[Tensor]:
        """The source's keys and values for each decoder layer: (rows, length, 2 * width)."""
        x = self.embedding(tokens) + functional.embedding(positions, self.encoder_positions)
        x = self.drop(self.encoder_norm(x))
        for layer in self.encoder:
            x = layer(x, bias)
        return [layer.get_submodule("cross_attention.key_value")(x) for layer in self.decoder]

    def decode(
        self,
        tokens: Tensor,
        positions: Tensor,
        bias: Tensor,
        source: tuple[list[Tensor], Tensor],
        caches: list[Tensor] | None = None,
    ) -> Tensor:
        """Logits: (rows, length, outputs)."""
        x = self.embedding(tokens) + functional.embedding(positions, self.decoder_positions)
        x = self.drop(self.decoder_norm(x))
        keys, source_bias = source
        for index, layer in enumerate(self.decoder):
            x = layer(x, bias, (keys[index], source_bias), caches[index] if caches else None)
        table = self.embedding.weight[: len(self.output_bias)]
        return functional.linear(x, table, self.output_bias)

    def forward(self, batch: Batch) -> Tensor:
        """A row holds several pairs, and each sees only itself."""
        sources, targets = batch.source_pairs, batch.target_pairs
        keys = self.encode(
            batch.source,
            batch.source_positions,
            attention_bias(sources[:, :, None] == sources[:, None]),
        )
        return self.decode(
            batch.target,
            batch.target_positions,
            attention_bias((targets[:, :, None] == targets[:, None]).tril()),
            (keys, attention_bias(targets[:, :, None] == sources[:, None])),
        )
