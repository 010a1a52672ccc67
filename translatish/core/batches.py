"""Pairs of piece ids to tensors: padded in buckets of like length, or packed into full rows."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol, Self

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from translatish.models.vocabulary import BOS, EOS, PAD

ROW = 128

type Pair = tuple[list[int], list[int]]


class Batch(NamedTuple):
    """Sides are (rows, length). Their `pairs` fields number a row's pairs from 1; padding is 0."""

    source: Tensor
    source_positions: Tensor
    source_pairs: Tensor
    target: Tensor
    target_positions: Tensor
    target_pairs: Tensor
    places: Tensor  # (pieces,): where the flattened target is not padding
    labels: Tensor  # (pieces,)

    def to(self, device: torch.device) -> Self:
        return type(self)(*(field.to(device, non_blocking=True) for field in self))


class Feed(Protocol):
    steps: int | None  # in an epoch; None if it has no end
    pieces: float  # of the target, in a typical batch

    def epoch(self, number: int, done: int) -> Iterable[Batch]:
        """What is left of an epoch, after `done` of its batches."""


def batch_of(rows: Sequence[Sequence[Pair]], width: int | None = None) -> Batch:
    """Each row's pairs are laid end to end."""
    widths = np.max([np.sum([*map(_sizes, row), (0, 0)], axis=0) for row in rows], axis=0)
    sources = np.zeros((3, len(rows), width or widths[0]), np.int64)
    targets = np.zeros((4, len(rows), width or widths[1]), np.int64)
    for row, pairs in enumerate(rows):
        i = j = 0
        for number, (source, target) in enumerate(pairs, 1):
            m, n = _sizes((source, target))
            sources[:, row, i : i + m] = [BOS, *source, EOS], range(m), [number] * m
            targets[:, row, j : j + n] = [BOS, *target], range(n), [number] * n, [*target, EOS]
            i, j = i + m, j + n
    places = np.flatnonzero(targets[3] != PAD)
    fields = *sources, *targets[:3], places, targets[3].ravel()[places]
    return Batch._make(map(torch.from_numpy, fields))


def _sizes(pair: Pair) -> tuple[int, int]:
    return len(pair[0]) + 2, len(pair[1]) + 1


class Buckets:
    """A corpus, a pair a row. With `share` (rank, processes), each process gets other batches.

    Unless `by_length`, batches are drawn at random, and are sized for the longest pair.
    """

    def __init__(
        self,
        pairs: Sequence[Pair],
        tokens: int,
        sentences: int | None = None,
        seed: int = 0,
        share: tuple[int, int] = (0, 1),
        by_length: bool = True,
    ) -> None:
        self._pairs, self._seed, self._share, self._by_length = pairs, seed, share, by_length
        self._lengths = np.array([*map(_sizes, pairs)])
        # The cuts are fixed, so every epoch has as many steps; who falls between them is not.
        self._cuts, first, longest, most = [], 0, 0, int(self._lengths.max())
        for index, size in enumerate(self._lengths[self._order(0)].max(axis=1).tolist()):
            size = size if by_length else most
            longest, count = max(longest, size), index - first + 1
            if count > (sentences or max(1, tokens // longest)):
                self._cuts.append(index)
                first, longest = index, size
        self.steps: int | None = len(self._cuts) // share[1] + 1
        self.pieces = float(self._lengths[:, 1].sum() / (len(self._cuts) + 1))

    def groups(self, number: int) -> list[list[int]]:
        """An epoch's batches, as indices of pairs."""
        groups = [group.tolist() for group in np.split(self._order(number), self._cuts)]
        random.Random(f"{self._seed} {number}").shuffle(groups)
        return groups

    def epoch(self, number: int, done: int = 0) -> Iterator[Batch]:
        (rank, processes), groups = self._share, self.groups(number)
        for step in range(done, self.steps or 0):
            group = groups[(step * processes + rank) % len(groups)]
            yield batch_of([[self._pairs[index]] for index in group])

    def _order(self, number: int) -> np.ndarray:
        sources, targets = self._lengths.T
        noise = np.random.default_rng([self._seed, number]).uniform(0, 6, len(sources))
        return np.lexsort((targets + noise, sources) if self._by_length else (noise,))


class Stream(IterableDataset[Batch]):
    """Endless pairs, several to a row: little padding, and one shape for a GPU to compile for.

    Only a Transformer can read these. Each of the `workers` processes draws from its own seed.
    """

    steps: int | None = None

    def __init__(
        self, draw: Callable[[random.Random], Iterable[Pair]], rows: int, seed: str, workers: int
    ) -> None:
        self._draw, self._rows, self._seed, self._workers = draw, rows, seed, workers
        self._done, self.pieces = 0, float(rows * ROW)

    def epoch(self, number: int, done: int) -> Iterable[Batch]:
        self._done = done
        pinned = torch.cuda.is_available()
        return DataLoader(self, None, num_workers=self._workers, pin_memory=pinned)

    def __iter__(self) -> Iterator[Batch]:
        worker = get_worker_info()
        dice = random.Random(f"{self._seed} {self._done} {worker.id if worker else 0}")
        waiting: list[Pair] = []
        held = np.zeros(2, int)
        for pair in self._draw(dice):
            if max(_sizes(pair)) <= ROW:
                waiting.append(pair)
                held += _sizes(pair)
            if held.max() >= self._rows * ROW:
                rows, waiting = _fill(waiting, self._rows)
                held = np.sum([*map(_sizes, waiting), (0, 0)], axis=0)
                yield batch_of(rows, ROW)


def _fill(pairs: list[Pair], count: int) -> tuple[list[list[Pair]], list[Pair]]:
    """Longest first, each into the emptiest row. Also returns the pairs that found no room."""
    rows: list[list[Pair]] = [[] for _ in range(count)]
    used, left = np.zeros((2, count), int), []
    for pair in sorted(pairs, key=lambda pair: -max(map(len, pair))):
        m, n = _sizes(pair)
        ends = np.maximum(used[0] + m, used[1] + n)
        if ends[row := ends.argmin()] > ROW:
            left.append(pair)
        else:
            rows[row].append(pair)
            used[:, row] += m, n
    return rows, left
