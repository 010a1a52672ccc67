"""A BART-shaped Transformer: post-norm, GELU, learned positions and a tied output table."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from translatish.core.batches import Batch
from translatish.core.network import Decoding, Dropout, Network
from translatish.core.settings import Shape
from translatish.models.vocabulary import PAD

POSITIONS = 256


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
        query, key, value = self.by_head(x, key_value)
        if query.is_cpu and query.requires_grad:  # the fused kernel's backward pass is slow there
            mixed = self.weights(query, key, bias) @ value
        else:
            mixed = functional.scaled_dot_product_attention(query, key, value, bias)
        return self.out(mixed.transpose(1, 2).flatten(2))

    @staticmethod
    def weights(query: Tensor, key: Tensor, bias: Tensor) -> Tensor:
        return (query @ key.mT * key.shape[-1] ** -0.5 + bias).softmax(dim=-1)

    def by_head(self, x: Tensor, key_value: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        query, key, value = (
            part.unflatten(-1, (self.heads, -1)).transpose(1, 2)  # (rows, heads, length, depth)
            for part in (self.query(x), *key_value.chunk(2, dim=-1))
        )
        return query, key, value


class Layer(nn.Module):
    def __init__(self, width: int, inner: int, heads: int, dropout: float, decoder: bool) -> None:
        super().__init__()
        self.self_attention, self.self_norm = Attention(width, heads), nn.LayerNorm(width)
        if decoder:
            self.cross_attention, self.cross_norm = Attention(width, heads), nn.LayerNorm(width)
        self.up, self.down = nn.Linear(width, inner), nn.Linear(inner, width)
        self.norm, self.drop = nn.LayerNorm(width), Dropout(dropout)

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


class Transformer(Network):
    longest = POSITIONS - 2

    def __init__(self, shape: Shape, sources: int, targets: int, dropout: float) -> None:
        super().__init__()
        width = shape.embedding
        self.embedding = nn.Embedding(sources, width)
        self.target_embedding = None if shape.tied else nn.Embedding(targets, width)
        for table in filter(None, (self.embedding, self.target_embedding)):
            nn.init.normal_(table.weight, std=width**-0.5)
        self.output_bias = nn.Parameter(torch.zeros(targets))
        self.encoder_positions = nn.Parameter(_waves(width))
        self.decoder_positions = nn.Parameter(_waves(width))
        self.encoder_norm, self.decoder_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.drop = Dropout(dropout)
        self.encoder = nn.ModuleList(
            Layer(width, shape.encoder_hidden or shape.hidden, shape.heads, dropout, False)
            for _ in range(shape.layers)
        )
        self.decoder = nn.ModuleList(
            Layer(width, shape.hidden, shape.heads, dropout, True)
            for _ in range(shape.decoder_layers or shape.layers)
        )

    def read(self, tokens: Tensor, positions: Tensor, bias: Tensor) -> Tensor:
        """The encoder's output: (rows, length, width)."""
        x = self.embedding(tokens) + functional.embedding(positions, self.encoder_positions)
        x = self.drop(self.encoder_norm(x))
        for layer in self.encoder:
            x = layer(x, bias)
        return x

    def encode(self, tokens: Tensor, positions: Tensor, bias: Tensor) -> list[Tensor]:
        """The source's keys and values for each decoder layer: (rows, length, 2 * width)."""
        x = self.read(tokens, positions, bias)
        return [layer.get_submodule("cross_attention.key_value")(x) for layer in self.decoder]

    def decode(
        self,
        tokens: Tensor,
        positions: Tensor,
        bias: Tensor,
        source: tuple[list[Tensor], Tensor],
        caches: list[Tensor] | None = None,
    ) -> Tensor:
        table = self.target_embedding or self.embedding
        x = table(tokens) + functional.embedding(positions, self.decoder_positions)
        x = self.drop(self.decoder_norm(x))
        keys, source_bias = source
        for index, layer in enumerate(self.decoder):
            x = layer(x, bias, (keys[index], source_bias), caches[index] if caches else None)
        return x

    def logits(self, states: Tensor) -> Tensor:
        table = (self.target_embedding or self.embedding).weight[: len(self.output_bias)]
        return functional.linear(states, table, self.output_bias)

    def states(self, batch: Batch) -> Tensor:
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

    def begin(self, source: Tensor, beam: int, steps: int) -> Decoding:
        return _Steps(self, source, beam, steps)

    def attention(self, batch: Batch) -> Tensor:
        """The last layer's, averaged over its heads."""
        last, seen = self.decoder[-1].get_submodule("cross_attention"), []
        assert isinstance(last, Attention)
        with last.register_forward_pre_hook(lambda _, given: seen.append(given)):
            self.states(batch)
        query, key, _ = last.by_head(*seen[0][:2])
        return last.weights(query, key, seen[0][2])[0].mean(dim=0)


def _waves(width: int) -> Tensor:
    """Sinusoids, as loud as the table's rows: a small corpus cannot teach order from nothing."""
    columns = torch.arange(width)
    angles = torch.arange(POSITIONS)[:, None] / 1000 ** (columns // 2 * 2 / width)
    return (angles + columns % 2 * torch.pi / 2).sin() * (2 / width) ** 0.5


class _Steps:
    """A row's hypotheses are decoded as one sequence, of `beam` pieces a step.

    Each attends to its own ancestors through a mask, so the cache is never reordered.
    """

    def __init__(self, network: Transformer, source: Tensor, beam: int, steps: int) -> None:
        (rows, length), device = source.shape, source.device
        self._network, self._at = network, source.new_zeros(1)
        self._bias = attention_bias((source != PAD)[:, None])
        self._keys = network.encode(source, torch.arange(length, device=device), self._bias)
        self._caches = [key.new_empty(rows, steps * beam, key.shape[-1]) for key in self._keys]
        self._own = torch.eye(beam, dtype=torch.bool, device=device)
        self._ancestors = self._own[:, :0].expand(rows, -1, -1)  # (rows, beam, steps so far * beam)

    def step(self, tokens: Tensor) -> Tensor:
        self._ancestors = torch.cat([self._ancestors, self._own.expand(len(tokens), -1, -1)], dim=2)
        caches = [cache[:, : self._ancestors.shape[2]] for cache in self._caches]
        bias, source = attention_bias(self._ancestors), (self._keys, self._bias)
        states = self._network.decode(tokens, self._at, bias, source, caches)
        self._at = self._at + 1
        return self._network.logits(states)

    def follow(self, parents: Tensor) -> None:
        self._ancestors = self._ancestors.take_along_dim(parents[..., None], dim=1)

    def keep(self, rows: Tensor) -> None:
        self._keys = [key[rows] for key in self._keys]
        self._caches = [cache[rows] for cache in self._caches]
        self._bias, self._ancestors = self._bias[rows], self._ancestors[rows]
