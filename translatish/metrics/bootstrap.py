"""Whether two systems really differ: the paired bootstrap, drawn as sacreBLEU draws it."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from translatish.metrics.bleu import Bleu, Row, Score

SAMPLES, SEED = 1000, 12345


class Difference(NamedTuple):
    """The margins are half the width of each score's 95% interval."""

    score: float
    margin: float
    baseline: float
    baseline_margin: float
    p_value: float


def compare(
    metric: Bleu, rows: Iterable[Row], *, samples: int = SAMPLES, seed: int = SEED
) -> tuple[Score, dict[str, Difference]]:
    """Each row is an output, the baseline's output, then the references."""
    paired = ((output, *row[2:]) for row in rows for output in row[:2])
    counts = np.vstack(list(metric.counts(paired)))
    size, random = len(counts) // 2, np.random.default_rng(seed)
    table = counts.reshape(size, -1).astype(np.float64)  # exact, and multiplied far faster

    def scores(weights: np.ndarray) -> list[Score]:
        return [metric.score(side) for side in (weights @ table).astype(np.int64).reshape(2, -1)]

    real = scores(np.ones(size))
    drawn = [scores(np.bincount(random.choice(size, size), minlength=size)) for _ in range(samples)]
    differences = {}
    for name in ("bleu", "chrf"):
        ours, theirs = (getattr(score, name) for score in real)
        both = np.array([[getattr(score, name) for score in pair] for pair in drawn])
        low, high = np.sort(both, axis=0)[[samples // 40, -1 - samples // 40]]
        margins = ((high - low) / 2).tolist()
        gaps = abs(both[:, 0] - both[:, 1])
        # sacreBLEU counts only larger gaps, and so calls a system different from itself.
        chance = (int((gaps - gaps.mean() >= abs(ours - theirs)).sum()) + 1) / (samples + 1)
        differences[name] = Difference(ours, margins[0], theirs, margins[1], chance)
    return real[0], differences
