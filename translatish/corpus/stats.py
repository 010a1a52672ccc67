"""What a corpus holds: tokens, types, lengths, coverage, and what another corpus lacks of it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import batched, chain
from typing import NamedTuple

import numpy as np

from translatish.corpus.read import Pair
from translatish.corpus.split import folded
from translatish.errors import TranslatishError

SIDES = "source", "target"
type Figures = dict[str, float]


class Census(NamedTuple):
    """One side of a corpus. Words are whatever stands between spaces."""

    words: Counter[str]
    lengths: Counter[int]

    def figures(self) -> Figures:
        tokens, sentences = self.words.total(), self.lengths.total()
        sizes, times = np.array(sorted(self.lengths.items())).T
        median, long = sizes[np.searchsorted(times.cumsum(), [sentences / 2, sentences * 0.95])]
        covered = np.sort(np.fromiter(self.words.values(), int))[::-1].cumsum()
        return {
            "sentences": sentences,
            "tokens": tokens,
            "types": len(self.words),
            "types seen once": sum(count == 1 for count in self.words.values()),
            "mean length": tokens / sentences,
            "median length": int(median),
            "95th percentile length": int(long),
            "longest": int(sizes[-1]),
        } | {
            f"types for {share}% of tokens": int((covered - tokens * share / 100 < 0).sum()) + 1
            for share in (80, 90, 95, 99)
        }


def census(pairs: Iterable[Pair]) -> tuple[Census, Census]:
    sides = Census(Counter(), Counter()), Census(Counter(), Counter())
    for batch in batched(pairs, 1000, strict=False):
        for side, texts in zip(sides, zip(*batch, strict=True), strict=True):
            sentences = [text.split() for text in texts]
            side.words.update(chain.from_iterable(sentences))
            side.lengths.update(map(len, sentences))
    if not sides[0].lengths:
        raise TranslatishError("there are no pairs")
    return sides


def describe(
    pairs: Iterable[Pair], against: Iterable[Pair] | None = None, min_frequency: int = 1
) -> dict[str, Figures]:
    """With `against`, the training text: how many tokens it lacks, and sentences it shares."""
    if against is None:
        return {name: side.figures() for name, side in zip(SIDES, census(pairs), strict=True)}
    unseen: tuple[Counter[int], ...] = Counter(), Counter()  # sentences, by their hashes

    def noted(pairs: Iterable[Pair], training: bool) -> Iterator[Pair]:
        for pair in pairs:
            for sentences, text in zip(unseen, pair, strict=True):
                if training:
                    del sentences[hash(folded(text))]
                else:
                    sentences[hash(folded(text))] += 1
            yield pair

    result, ours, theirs = {}, census(noted(pairs, False)), census(noted(against, True))
    for name, side, known, new in zip(SIDES, ours, theirs, unseen, strict=True):
        unknown = sum(n for word, n in side.words.items() if known.words[word] < min_frequency)
        result[name] = side.figures() | {
            "unknown tokens": unknown,
            "unknown tokens, %": 100 * unknown / max(1, side.words.total()),
            "sentences in the other corpus": side.lengths.total() - new.total(),
        }
    return result


def as_table(figures: Mapping[str, Figures]) -> Iterator[str]:
    yield f"{'':<30}" + "".join(f"{name:>14}" for name in figures)
    for row in next(iter(figures.values())):
        values = [column[row] for column in figures.values()]
        yield f"{row:<30}" + "".join(f"{v:14,.{2 * isinstance(v, float)}f}" for v in values)
