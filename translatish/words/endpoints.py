"""Where a word begins and ends, from short-time energy against the room's silence."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from translatish.media.decode import RATE, Samples

HOP = RATE // 100
LONGEST = 250  # frames; more than this is no single word
# In frames.
_PAUSE, _MARGIN, _SHORTEST, _MEMORY = 30, 6, 7, 300
# In dB.
_ABOVE_ROOM, _BELOW_PEAK, _LEAST_RISE = 4.0, 38.0, 9.0
_FAINTEST = 22.0  # above one step of 16 bits
_CLIPPED = 0.02  # of a word's samples


def levels(samples: Samples) -> NDArray[np.float64]:
    """Of each 10 ms, in dB. Differencing takes out a microphone's offset, and most hum."""
    sound = samples[: len(samples) // HOP * HOP].astype(np.float32).reshape(-1, HOP)
    return np.asarray(10 * np.log10((sound[:, 1:] - 0.9 * sound[:, :-1]).var(axis=1) + 1), float)


def word_in(samples: Samples) -> Samples:
    """The loudest stretch of a take, with a margin. Empty if nothing stands out."""
    if len(level := levels(samples)) < _SHORTEST:
        return samples[:0]
    smooth = np.convolve(np.pad(level, 1, "edge"), np.ones(3) / 3, "valid")
    # A take that is cut close has no silence but its ends; a recorder may pad one with zeros.
    alive = level[level > 1]
    room = np.percentile(alive, 20) if len(alive) > LONGEST // 2 else level.min() - _ABOVE_ROOM
    peak = smooth.max()
    if peak < max(room + _LEAST_RISE, _FAINTEST):
        return samples[:0]
    loud = np.flatnonzero(smooth > max(room + _ABOVE_ROOM, peak - _BELOW_PEAK))
    groups = np.split(loud, np.flatnonzero(np.diff(loud) > _PAUSE) + 1)
    word = max(groups, key=lambda group: (smooth[group] - room).sum())
    if not _SHORTEST <= word[-1] - word[0] <= LONGEST:
        return samples[:0]
    return samples[max(0, int(word[0]) - _MARGIN) * HOP : (word[-1] + 1 + _MARGIN) * HOP]


def fault_of(take: Samples) -> str | None:
    """Why a take is unfit to learn from."""
    if not len(word := word_in(take)):
        return "no word was heard in it; say one word, closer to the microphone"
    if (np.abs(word.astype(np.int32)) > 32_000).mean() > _CLIPPED:
        return "it is clipped; speak more softly, or turn the microphone down"
    return None


def takes_in(blocks: Iterable[Samples]) -> Iterator[Samples]:
    """Each utterance of a stream with the silence around it, as soon as a pause follows it."""
    frames: deque[Samples] = deque(maxlen=LONGEST + 4 * _PAUSE)
    heard: deque[float] = deque(maxlen=_MEMORY)
    rest, loud, quiet, length = np.zeros(0, np.int16), 0, 0, 0
    for block in chain(blocks, [None]):
        if block is None:
            yield from [np.concatenate(frames)[-(length + 2 * _PAUSE) * HOP :]] if loud else ()
            return
        rest = np.concatenate([rest, block])
        for at, level in enumerate(levels(rest).tolist()):
            frames.append(rest[at * HOP : (at + 1) * HOP])
            heard.append(level)
            room = sorted(heard)[len(heard) // 10]
            sounding = level > max(room + _LEAST_RISE, _FAINTEST)
            loud, quiet = loud + sounding, 0 if sounding else quiet + 1
            length += bool(loud)
            if loud and quiet == _PAUSE:
                if loud >= _SHORTEST:
                    yield np.concatenate(frames)[-(length + 2 * _PAUSE) * HOP :]
                loud = length = 0
        rest = rest[len(rest) // HOP * HOP :]
