"""ROUGE-1, 2 and L, as the rouge-score package gives them without a stemmer."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import regex
from Levenshtein import distance

# That package drops every other script; here their words count too.
_WORD = regex.compile(r"(?V1)[a-z0-9]+|[\p{L}--\p{Latin}][[\p{L}\p{M}]--\p{Latin}]*")


class Rouge(NamedTuple):
    """F-measures, from 0 to 1."""

    rouge1: float
    rouge2: float
    rougeL: float


def tokens(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def rouge(output: str, reference: str) -> Rouge:
    ours, theirs = tokens(output), tokens(reference)
    size = len(ours) + len(theirs)
    common = (size - distance(ours, theirs, weights=(1, 1, 2))) / 2
    pairs = (Counter(pairwise(side)) for side in (ours, theirs))
    return Rouge(
        overlap(Counter(ours), Counter(theirs)), overlap(*pairs), 2 * common / max(1, size)
    )


def overlap[T](ours: Counter[T], theirs: Counter[T]) -> float:
    return 2 * (ours & theirs).total() / max(1, ours.total() + theirs.total())


def mean_rouge(rows: Iterable[Sequence[str]]) -> Rouge:
    """Over each (output, reference)."""
    sums, count = [0.0] * 3, 0
    for output, reference in rows:
        sums, count = (
            [a + b for a, b in zip(sums, rouge(output, reference), strict=True)],
            count + 1,
        )
    return Rouge(*(total / max(1, count) for total in sums))
