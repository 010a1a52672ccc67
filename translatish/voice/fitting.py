"""When each sentence starts and how fast it goes, so that the Hindi keeps pace with the English."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

FASTEST = 1.35  # times the natural rate
# In seconds.
LEEWAY = 0.28  # that a start may be early or late without being noticed
GAP = 0.06
_AHEAD = 6  # sentences


class Slot(NamedTuple):
    start: float
    rate: float


def fit[T](sentences: Iterable[tuple[float, float, T]], end: float) -> Iterator[tuple[Slot, T]]:
    """From each one's true start and natural length. One that cannot fit delays the next."""
    window: deque[tuple[float, float, T]] = deque()
    free = 0.0
    for sentence in chain(sentences, [None] * _AHEAD):
        if sentence:
            window.append(sentence)
        if window and (not sentence or len(window) > _AHEAD):
            start, length, payload = window.popleft()
            later = [one[:2] for one in window]
            slot = _slot(start, length, free, later, float("inf") if sentence else end)
            free = slot.start + length / slot.rate + GAP
            yield slot, payload


def _slot(
    start: float, length: float, free: float, later: list[tuple[float, float]], end: float
) -> Slot:
    """It first takes the pause after it, then the leeway before it, and then goes faster."""
    last = end  # when it must be over, if all that follow are to be in time
    for other, seconds in reversed(later):
        last = min(other + LEEWAY, max(other - LEEWAY, last - seconds / FASTEST)) - GAP
    aim = min(last, later[0][0] - GAP) if later else last
    begin = max(free, 0, start - LEEWAY, min(start, aim - length))
    return Slot(begin, min(FASTEST, max(1, length / max(1e-3, aim - begin))))
