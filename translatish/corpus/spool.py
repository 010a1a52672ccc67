"""A second pass over a corpus: its text waits on disk, and only a few bytes a pair in memory."""

import struct
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from translatish.corpus.read import Pair

_SLICES = 16


@contextmanager
def spooled(
    rows: Iterable[tuple[Pair, tuple[int, ...]]], **fields: str
) -> Iterator[tuple[NDArray[Any], Iterator[Pair]]]:
    """Each pair comes with facts, whose struct codes are `fields`. Gives all facts, then pairs."""
    pack, facts = struct.Struct("=" + "".join(fields.values())).pack, bytearray()
    with TemporaryFile("w+", encoding="utf-8", newline="\n") as file:
        for (source, target), values in rows:
            file.write(f"{source}\t{target}\n")
            facts += pack(*values)
        file.seek(0)
        pairs = (line[:-1].partition("\t")[::2] for line in file)
        yield np.frombuffer(facts, [*fields.items()]), pairs


def slices(keys: NDArray[Any]) -> Iterator[NDArray[np.intp]]:
    """Indices, in parts small enough to sort. Equal keys share a part."""
    parts = keys.astype(np.uint8) % _SLICES
    return (np.flatnonzero(parts == part) for part in range(_SLICES))


def length(text: str) -> int:
    """In words, for text with single spaces; it fits the struct code H."""
    return min(text.count(" ") + 1, 0xFFFF) if text else 0


def percentile(lengths: NDArray[Any], percent: float) -> int:
    """The least length that so many do not exceed."""
    counts = sum(np.bincount(part, minlength=0x10000) for part in np.array_split(lengths, _SLICES))
    return int(np.searchsorted(np.cumsum(counts), max(1, percent / 100 * len(lengths))))
