"""The cheapest ways through a lattice of words, by their own costs and the lexicon's n-grams."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from operator import itemgetter
from typing import Any

from translatish.translit.lexicon import START, Lexicon

type Edges = Callable[[int], Iterable[tuple[str, float, int]]]  # word, cost, and a later node
type _Path = tuple[float, str, Any]  # cost, context, and its words as nested (last, earlier)

_WIDTH, _MARGIN = 6, 9.0


class Lattice:
    """`weight` scales the n-grams' costs. `unknown` is that of a word which they lack."""

    def __init__(self, lexicon: Lexicon, weight: float, unknown: float) -> None:
        self._follow = lru_cache(200_000)(partial(lexicon.follow, unknown=unknown))
        self._weight = weight

    def best(self, edges: Edges, last: int, count: int = 1) -> list[tuple[float, list[str]]]:
        """From node 0 to node `last`. Empty if nothing leads there."""
        follow, weight = self._follow, self._weight
        waiting: dict[int, list[_Path]] = {0: [(0.0, START, None)]}
        while waiting and (node := min(waiting)) != last:
            paths = _pruned(waiting.pop(node), count)
            for word, own, after in edges(node):
                arrived = waiting.setdefault(after, [])
                for cost, context, words in paths:
                    paid, kept = follow(context, word)
                    arrived.append((cost + own + weight * paid, kept, (word, words)))
        ranked = sorted(waiting.get(last, []), key=itemgetter(0))[:count]
        return [(cost, _unrolled(words)) for cost, _, words in ranked]


def _pruned(paths: list[_Path], count: int) -> list[_Path]:
    """Of paths with one context, only the first `count` can win."""
    paths.sort(key=itemgetter(0))
    if count == 1:
        limit = paths[0][0] + _MARGIN
        firsts: dict[str, _Path] = {}
        for path in paths:
            if path[0] > limit or len(firsts) == _WIDTH:
                break
            firsts.setdefault(path[1], path)
        return [*firsts.values()]
    kept, seen = [], Counter[str]()
    for path in paths:
        seen[path[1]] += 1
        if seen[path[1]] <= count:
            kept.append(path)
    return kept[: _WIDTH + 2 * count]


def _unrolled(words: Any) -> list[str]:
    backwards = []
    while words:
        word, words = words
        backwards.append(word)
    return backwards[::-1]
