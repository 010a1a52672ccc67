"""Which pairs do not mean the same, by the sentence encoder that training starts from."""

import torch
from torch import Tensor

from translatish.core.batches import batch_of
from translatish.core.devices import working_in, working_type
from translatish.core.search import like_lengths
from translatish.core.transformer import Transformer, attention_bias
from translatish.models.vocabulary import PAD

_BATCH_PIECES = 60_000


def likeness(encoder: Transformer, english: list[list[int]], hindi: list[list[int]]) -> list[float]:
    """The cosine of each pair's two meanings."""
    return torch.cosine_similarity(_meanings(encoder, english), _meanings(encoder, hindi)).tolist()


@torch.no_grad()
def _meanings(encoder: Transformer, texts: list[list[int]]) -> Tensor:
    device = encoder.device
    meanings = torch.zeros(len(texts), encoder.embedding.embedding_dim, device=device)
    for group in like_lengths(texts, encoder.longest, _BATCH_PIECES):
        batch = batch_of([[(texts[index], [])] for index in group]).to(device)
        real = batch.source != PAD
        with working_in(device, working_type(encoder, "auto")):
            states = encoder.read(
                batch.source, batch.source_positions, attention_bias(real[:, None])
            )
        meanings[group] = (states * real[..., None]).sum(dim=1).float()
    return meanings
