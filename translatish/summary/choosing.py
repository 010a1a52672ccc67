"""From scores to a summary of the wanted length, with no sentence that repeats another."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from translatish.summary.encoder import Array

_ALIKE, _SAME = 0.3, 0.9  # cosines
_REDUNDANCY = 2.0  # in logits, for each unit of cosine beyond being alike


class Length(NamedTuple):
    """At most one is given. With none, the summary grows as the root of the text's length."""

    sentences: int | None = None
    ratio: float | None = None
    words: int | None = None

    def count(self, total: int) -> int:
        if self.words:
            return total
        wanted = self.ratio * total if self.ratio else max(3, 0.7 * total**0.5)
        return self.sentences or max(1, round(wanted))


def choose(scores: Array, vectors: Array, sizes: Sequence[int], length: Length) -> list[int]:
    """Indices, best first. A limit on words is kept, unless no sentence fits it."""
    chosen: list[int] = []
    words, nearest = np.array(sizes), np.zeros(len(scores), np.float32)
    room, free = length.words or words.sum(), np.ones(len(scores), bool)
    for _ in range(min(len(scores), length.count(len(scores)))):
        if not (fitting := free & (words <= room)).any():
            break
        merit = scores - _REDUNDANCY * (nearest - _ALIKE).clip(0) - 100 * (nearest > _SAME)
        chosen.append(best := int(np.where(fitting, merit, -np.inf).argmax()))
        free[best], room = False, room - words[best]
        nearest = np.maximum(nearest, vectors @ vectors[best])
    return chosen or [int(scores.argmax())]
