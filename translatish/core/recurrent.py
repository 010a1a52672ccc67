"""RNN, GRU and LSTM encoder-decoders, with no attention, Bahdanau's or Luong's."""

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from translatish.core.batches import Batch
from translatish.core.network import Dropout, Stepwise, Tensors
from translatish.core.settings import Shape
from translatish.models.vocabulary import PAD

_FEW_LENGTHS = 5
_CELLS: dict[str, type[nn.RNN | nn.GRU | nn.LSTM]] = {"rnn": nn.RNN, "gru": nn.GRU, "lstm": nn.LSTM}


class Attention(nn.Module):
    def __init__(self, width: int, embedding: int, additive: bool) -> None:
        super().__init__()
        self.additive, self.width = additive, width
        self.key, self.mix = nn.Linear(width, width, bias=False), nn.Linear(2 * width, width)
        if additive:
            self.query, self.score = nn.Linear(width, width), nn.Linear(width, 1, bias=False)
        self.word = nn.Identity() if embedding == width else nn.Linear(embedding, width, False)
        self.focus = nn.Softmax(dim=-1)

    def forward(self, states: Tensor, values: Tensor, keys: Tensor, padding: Tensor) -> Tensor:
        queries = states.reshape(len(values), -1, self.width)  # (rows, beam * length, width)
        if self.additive:
            scores = self.score((self.query(queries)[:, :, None] + keys[:, None]).tanh())[..., 0]
        else:
            scores = queries @ keys.mT * self.width**-0.5
        return (self.focus(scores.masked_fill(padding, -torch.inf)) @ values).view_as(states)


class Recurrent(Stepwise):
    """The encoder's last states start the decoder. Two directions each get half the width.

    Bahdanau's attention looks before each step and feeds the decoder. Luong's looks after it, so
    that a whole sentence is trained in one fused call.
    """

    def __init__(self, shape: Shape, sources: int, targets: int, dropout: float) -> None:
        super().__init__()
        cell, width, additive = (
            _CELLS[shape.architecture],
            shape.hidden,
            shape.attention == "bahdanau",
        )
        common = {"batch_first": True, "dropout": dropout * (shape.layers > 1)}
        self.embedding = nn.Embedding(sources, shape.embedding)
        self.target_embedding = nn.Embedding(targets, shape.embedding)
        self.encoder = cell(
            *(shape.embedding, width // (1 + shape.bidirectional), shape.layers),
            bidirectional=shape.bidirectional,
            **common,
        )
        self.decoder = cell(shape.embedding + width * additive, width, shape.layers, **common)
        self.attend = (
            Attention(width, shape.embedding, additive) if shape.attention != "none" else None
        )
        self.output, self.drop = nn.Linear(width, targets), Dropout(dropout)
        for name, weight in self.named_parameters():
            if "weight_hh" in name:
                nn.init.orthogonal_(weight)
            elif "embedding" in name and cell is not nn.RNN:
                nn.init.normal_(weight, std=0.5)  # gated cells learn sooner from large embeddings
            elif weight.ndim == 2:
                nn.init.xavier_uniform_(weight)
            else:
                nn.init.zeros_(weight)

    def component(self, parameter: str) -> str:
        return super().component(parameter).replace("attend", "attention")

    def encode(self, source: Tensor) -> tuple[Tensors, Tensors]:
        output, last = self._read(self.drop(self.embedding(source)), (source != PAD).sum(dim=1))
        depth = self.decoder.num_layers  # reshaping joins the directions
        state = tuple(part.transpose(0, 1).reshape(len(source), depth, -1) for part in last)
        if not self.attend:
            return (), state
        # Without the words themselves, attention on a small corpus settles on <s> and never aligns.
        values = self.drop(output + self.attend.word(self.embedding(source)))
        return (values, self.attend.key(values), (source == PAD)[:, None]), state

    def _read(self, x: Tensor, lengths: Tensor) -> tuple[Tensor, Tensors]:
        """No state reads padding. On a CPU, a call for each of a few lengths beats packing."""
        ordered, order = lengths.sort(stable=True)
        sizes, counts = (part.tolist() for part in ordered.unique_consecutive(return_counts=True))
        if len(sizes) > _FEW_LENGTHS:
            packed, last = self.encoder(pack_padded_sequence(x, lengths.cpu(), True, False))
            return pad_packed_sequence(packed, True, total_length=x.shape[1])[0], _parts(last)
        outputs, lasts, back = [], [], order.argsort()
        for size, rows in zip(sizes, x[order].split(counts), strict=True):
            output, last = self.encoder(rows[:, :size])
            outputs.append(nn.functional.pad(output, (0, 0, 0, x.shape[1] - size)))
            lasts.append(_parts(last))
        state = tuple(torch.cat(parts, dim=1)[:, back] for parts in zip(*lasts, strict=True))
        return torch.cat(outputs)[back], state

    def advance(
        self, tokens: Tensor, at: int, memory: Tensors, state: Tensors
    ) -> tuple[Tensor, Tensors]:
        x = self.drop(self.target_embedding(tokens))
        if self.attend and self.attend.additive:
            steps = []
            for piece in x.split(1, dim=1):
                context = self.attend(state[0][:, -1:], *memory)
                output, state = self._run(torch.cat([piece, context], dim=-1), state)
                steps.append(torch.cat([output, context], dim=-1))
            both = torch.cat(steps, dim=1)
        else:
            output, state = self._run(x, state)
            if not self.attend:
                return output, state
            both = torch.cat([output, self.attend(output, *memory)], dim=-1)
        return self.drop(self.attend.mix(both).tanh()), state

    def _run(self, x: Tensor, state: Tensors) -> tuple[Tensor, Tensors]:
        first = tuple(part.transpose(0, 1).contiguous() for part in state)
        output, last = self.decoder(x, first if len(first) > 1 else first[0])
        return output, tuple(part.transpose(0, 1) for part in _parts(last))

    def attention(self, batch: Batch) -> Tensor | None:
        if not self.attend:
            return None
        seen: list[Tensor] = []
        with self.attend.focus.register_forward_hook(lambda *call: seen.append(call[-1][0])):
            self.states(batch)
        return torch.cat(seen)


def _parts(state: Tensor | Tensors) -> Tensors:
    """An LSTM's state has two."""
    return state if isinstance(state, tuple) else (state,)
