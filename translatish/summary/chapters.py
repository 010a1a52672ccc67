"""Where the topic changes: the cuts that make each part's sentences most alike."""

import numpy as np

from translatish.summary.encoder import Array

_SHORTEST = 6  # sentences
_CLEAR = 3.5  # times the gain of a cut through sentences in random order


def boundaries(vectors: Array, count: int | None = None) -> list[int]:
    """The first sentence of each chapter: `count` of them, or as many as are clear."""
    spread = vectors - vectors.mean(axis=0)
    sums = np.vstack([spread[:1] * 0, spread.cumsum(axis=0)])
    shortest = max(1, min(_SHORTEST, len(vectors) // (2 * (count or 1))))
    least = 0 if count else _CLEAR * (spread**2).sum(axis=1).mean()

    def best_cut(first: int, after: int) -> tuple[float, int, int, int]:
        cuts = np.arange(first + shortest, after - shortest + 1)
        if not len(cuts):
            return -1, 0, first, after
        left, right = (cuts - first)[:, None], (after - cuts)[:, None]
        apart = (sums[cuts] - sums[first]) / left - (sums[after] - sums[cuts]) / right
        gains = (apart**2 * left * right).sum(axis=1) / (after - first)
        return float(gains.max()), int(cuts[gains.argmax()]), first, after

    parts = [best_cut(0, len(vectors))]
    while len(parts) < (count or len(vectors) ** 0.5 / 2 + 1) and (best := max(parts))[0] >= least:
        parts.remove(best)
        parts += best_cut(best[2], best[1]), best_cut(best[1], best[3])
    return sorted(first for *_, first, _ in parts)
