"""Pairs packed into rows of one length: little padding, and a single shape to compile for."""

import random
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import IterableDataset, get_worker_info

from translatish.core.vocabulary import BOS, EOS

ROW = 128
MAX_PIECES = ROW - 2

type Pair = tuple[list[int], list[int]]


class Batch(NamedTuple):
    """Each field is (rows, ROW). The `pairs` fields number a row's pairs from 1; padding is 0."""

    source: Tensor
    source_positions: Tensor
    source_pairs: Tensor
    target: Tensor
    target_positions: Tensor
    target_pairs: Tensor
    labels: Tensor


def pack(pairs: Iterable[Pair], rows: int) -> Iterator[Tensor]:
    """Full batches from an endless stream, each with Batch's fields stacked."""
    waiting: list[Pair] = []
    room = np.array([rows * ROW] * 2)
    for pair in pairs:
        if max(map(len, pair)) <= MAX_PIECES:
            waiting.append(pair)
            room -= _sizes(pair)
        if room.min() <= 0:
            batch, waiting = _fill(waiting, rows)
            room = np.array([rows * ROW] * 2) - np.sum([*map(_sizes, waiting), (0, 0)], axis=0)
            yield batch


def _sizes(pair: Pair) -> tuple[int, int]:
    return len(pair[0]) + 2, len(pair[1]) + 1


def _fill(pairs: list[Pair], rows: int) -> tuple[Tensor, list[Pair]]:
    """Longest first, each into the emptiest row. Also returns the pairs that found no room."""
    fields = np.zeros((len(Batch._fields), rows, ROW), np.int32)
    used, numbers, left = np.zeros((2, rows), int), [0] * rows, []
    for pair in sorted(pairs, key=lambda pair: -max(map(len, pair))):
        (source, target), (m, n) = pair, _sizes(pair)
        ends = np.maximum(used[0] + m, used[1] + n)
        if ends[row := ends.argmin()] > ROW:
            left.append(pair)
            continue
        numbers[row] += 1
        i, j = used[:, row]
        fields[:3, row, i : i + m] = [BOS, *source, EOS], range(m), [numbers[row]] * m
        fields[3:, row, j : j + n] = [BOS, *target], range(n), [numbers[row]] * n, [*target, EOS]
        used[:, row] += m, n
    return torch.from_numpy(fields), left


class Batches(IterableDataset[Tensor]):
    """Every loader process draws its own pairs, from its own seed."""

    def __init__(self, draw: Callable[[random.Random], Iterable[Pair]], rows: int, seed: str):
        self._draw, self._rows, self._seed = draw, rows, seed

    def __iter__(self) -> Iterator[Tensor]:
        worker = get_worker_info()
        dice = random.Random(f"{self._seed} {worker.id if worker else 0}")
        return pack(self._draw(dice), self._rows)
