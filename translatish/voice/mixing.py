"""Spoken clips laid over a recording, which is lowered beneath them; a block at a time."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from translatish.voice.clips import RATE, Samples

_UNDER = 0.1  # of the original's amplitude
_FADE = RATE // 5
_HOLD = RATE // 2  # a shorter pause than twice this stays low, or the sound would pump


def mixed(
    clips: Iterable[tuple[int, Samples, int, int]], bed: Iterable[Samples]
) -> Iterator[Samples]:
    """A clip is its place, its samples, and the span of the words that it replaces.

    The result runs to the end of the recording or of the last clip, whichever is later.
    """
    coming, near, at = iter(clips), deque[tuple[int, Samples, int, int]](), 0
    following = next(coming, None)

    def after_the_end() -> Iterator[Samples]:
        while following or (near and near[-1][0] + len(near[-1][1]) > at):
            rest = RATE if following else near[-1][0] + len(near[-1][1]) - at
            yield np.zeros(min(RATE, rest), np.int16)

    for block in chain(bed, after_the_end()):
        end = at + len(block)
        while following and min(following[0], following[2]) < end + _FADE:
            near.append(following)
            following = next(coming, None)
        times, depth = np.arange(at, end), np.zeros(len(block))
        voice = np.zeros(len(block), np.int32)
        for place, samples, first, last in near:
            low, high = min(place, first), max(place + len(samples), last) + _HOLD
            corners = [low - _FADE, low, high, high + _FADE]
            depth = np.maximum(depth, np.interp(times, corners, [0, 1, 1, 0]))
            part = samples[max(0, at - place) : max(0, end - place)]
            voice[max(0, place - at) :][: len(part)] += part
        while near and max(near[0][0] + len(near[0][1]), near[0][3]) + _HOLD + _FADE < end:
            near.popleft()
        at = end
        yield (voice + block * (1 - (1 - _UNDER) * depth)).clip(-32768, 32767).astype(np.int16)
