"""Counting the n-grams that outputs share with references, many lines at a time."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

type Counts = NDArray[np.int64]


class Symbols(NamedTuple):
    """Rows of texts laid end to end. A row is an output, then its references."""

    ids: Counts
    lengths: Counts  # (rows, texts in a row)


def characters(texts: Sequence[str], width: int) -> Symbols:
    """Spaces are left out."""
    texts = ["".join(text.split()) for text in texts]
    ids = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), "<u4")
    return Symbols(ids.astype(np.int64), np.array([*map(len, texts)]).reshape(-1, width))


def tokens(texts: Iterable[Iterable[str]], width: int) -> Symbols:
    lists = list(map(list, texts))
    flat = list(chain.from_iterable(lists))
    numbers = dict(zip(flat, range(len(flat)), strict=True))
    ids = np.fromiter(map(numbers.__getitem__, flat), np.int64, len(flat))
    return Symbols(ids, np.array([*map(len, lists)]).reshape(-1, width))


def totals(symbols: Symbols, order: int) -> Counts:
    """(rows, texts, order): how many n-grams each text has."""
    return np.maximum(0, symbols.lengths[..., None] - np.arange(order))


def matches(symbols: Symbols, order: int, *, pooled: bool) -> Counts:
    """(rows, references, order): the output's n-grams that each reference has too, clipped.

    `pooled` takes the references as one, which has each n-gram as often as any of them does.
    """
    ids, lengths = symbols
    rows, width = lengths.shape
    found = np.zeros((rows, 1 if pooled else width - 1, order), np.int64)
    owner = np.repeat(np.arange(lengths.size), lengths.ravel())
    side, ends = owner % width, np.cumsum(lengths)[owner]
    # An n-gram is known by its rank, made from the rank of its first n - 1 symbols and its last.
    places, ranks, row_of = np.arange(len(ids)), owner // width, np.arange(rows)
    base = ids.max(initial=0) + 1
    for n in range(order):
        keys, ranks = np.unique(ranks * base + ids[places + n], return_inverse=True)
        row_of = row_of[keys // base]
        counts = np.bincount(side[places] * len(keys) + ranks, minlength=width * len(keys))
        output, *references = counts.reshape(width, -1)
        shared = np.minimum(output, np.max(references, 0, keepdims=True) if pooled else references)
        for column, weights in enumerate(shared):
            found[:, column, n] = np.bincount(row_of, weights, rows)
        alive = shared.any(axis=0)[ranks] & (places + n + 1 < ends[places])  # only matches grow
        places, ranks = places[alive], ranks[alive]
    return found
