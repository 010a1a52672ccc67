"""A bar over the seconds of sound still to hear, shown only on a terminal."""

import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Self

from translatish.media.apart import duration_apart
from translatish.media.clips import Clip
from translatish.streams import batches

_FORMAT = "{percentage:3.0f}%|{bar}| {elapsed} gone, {remaining} left"
_MOST_AHEAD = 100_000  # files


class Progress:
    def __init__(self, shown: bool) -> None:
        self._shown = shown and sys.stderr.isatty()
        self._total = self._done = 0.0
        if self._shown:
            from translatish.bars import tqdm

            self._bar = tqdm(total=1, bar_format=_FORMAT, leave=False, delay=1, smoothing=0)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._shown:
            self._bar.close()

    def expect[T](self, items: Iterable[T], clip_of: Callable[[T], Clip]) -> Iterable[T]:
        """The same items, with their lengths added up ahead of the work."""

        def measured() -> Iterator[T]:
            for item in items:
                self._total += duration_apart(clip_of(item))
                yield item

        return chain.from_iterable(batches(measured(), _MOST_AHEAD)) if self._shown else items

    def advance(self, seconds: float) -> None:
        self._done += seconds
        if self._shown and self._total:
            self._bar.total = self._total
            self._bar.update(min(self._done, self._total) - self._bar.n)

    def past[T](self, results: Iterable[T]) -> Iterator[T]:
        """The same results, with the bar out of the way of each."""
        for result in results:
            if self._shown and sys.stdout.isatty():
                self._bar.clear()
            yield result
