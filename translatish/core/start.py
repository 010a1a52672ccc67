"""Starting weights from a multilingual sentence encoder, which already pairs words by meaning."""

from collections import Counter

import torch
from sentencepiece import SentencePieceProcessor

from translatish.core.settings import Shape
from translatish.core.transformer import POSITIONS, Transformer
from translatish.core.weights import Weights
from translatish.models.vocabulary import BOS, EOS, PAD, UNK

_XLMR_ROWS = {BOS: 0, PAD: 1, EOS: 2, UNK: 3}
_BERT_NAMES = {
    "self_attention.query": ["attention.self.query"],
    "self_attention.key_value": ["attention.self.key", "attention.self.value"],
    "self_attention.out": ["attention.output.dense"],
    "self_norm": ["attention.output.LayerNorm"],
    "up": ["intermediate.dense"],
    "down": ["output.dense"],
    "norm": ["output.LayerNorm"],
}


def starting_weights(
    bert: Weights,
    original: SentencePieceProcessor,
    vocabulary: SentencePieceProcessor,
    written: Counter[int],
) -> Weights:
    """All but the decoder's layers. `written` counts the pieces of the training targets."""
    ids = range(len(vocabulary))
    rows = [_XLMR_ROWS.get(i, original.piece_to_id(vocabulary.id_to_piece(i)) + 1) for i in ids]
    table = bert["embeddings.word_embeddings.weight"][rows]
    new = [i for i in ids[EOS + 1 :] if vocabulary.is_control(i) or vocabulary.is_byte(i)]
    table[new] = table[UNK] + 0.7 * table.std() * torch.randn(len(new), table.shape[1])
    centre = table.mean(dim=0)  # moved into the positions: the sum is the same, and int8 loses less
    # RoBERTa has two rows for padding before its 512 positions.
    positions = bert["embeddings.position_embeddings.weight"][-512:][:POSITIONS]
    prior = torch.tensor([written[i] + 1.0 for i in ids]).log()
    weights = {
        "embedding.weight": table - centre,
        "output_bias": prior - prior.mean(),
        "encoder_positions": positions
        + bert["embeddings.token_type_embeddings.weight"][0]
        + centre,
        "decoder_positions": 2 * (positions - positions.mean(dim=0)),
    }
    depth = sum(name.endswith("intermediate.dense.bias") for name in bert)
    for kind in ("weight", "bias"):
        weights[f"encoder_norm.{kind}"] = bert[f"embeddings.LayerNorm.{kind}"]
        for layer in range(depth):
            for ours, theirs in _BERT_NAMES.items():
                parts = [bert[f"encoder.layer.{layer}.{part}.{kind}"] for part in theirs]
                weights[f"encoder.{layer}.{ours}.{kind}"] = torch.cat(parts)
    return weights


def started(weights: Weights, shape: Shape, outputs: int, dropout: float) -> Transformer:
    """Layers that `weights` lacks start at random, and those that `shape` lacks are left out."""
    table = weights["embedding.weight"]
    network = Transformer(shape, len(table), outputs, dropout)
    # Start the logits at a useful spread, whatever the table's scale.
    spread = torch.full([shape.embedding], 1.35 / table.norm(dim=1).mean().item())
    last_norm = {f"decoder.{len(network.decoder) - 1}.norm.weight": spread}
    bias = {"output_bias": weights["output_bias"][:outputs]}
    network.load_state_dict(last_norm | weights | bias, strict=False)
    return network
