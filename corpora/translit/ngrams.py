"""Word n-gram models by Kneser-Ney smoothing, mixed, with their rare n-grams left out."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import log

from translatish.translit.lexicon import END, START

type Gram = tuple[str, ...]

_DISCOUNT, _UNSEEN = 0.85, 1e-5


class KneserNey:
    """`least` has, for each order, the count that an n-gram needs to be kept."""

    def __init__(self, sentences: Iterable[Sequence[str]], least: Sequence[float]) -> None:
        order, counts = len(least), Counter[Gram]()
        for words in ((START, *words, END) for words in sentences):
            counts.update(words[max(0, end - order) : end] for end in range(2, len(words) + 1))
        for size in range(order, 1, -1):  # a shorter one counts once for each word that precedes it
            counts.update([gram[1:] for gram in counts if len(gram) == size])
        self._counts, self._totals, self._kinds = counts, Counter[Gram](), Counter[Gram]()
        for gram, times in counts.items():
            self._totals[gram[:-1]] += times
            self._kinds[gram[:-1]] += 1
        self.kept = {gram for gram, times in counts.items() if times >= least[len(gram) - 1]}

    def chance(self, gram: Gram) -> float:
        lower = self.chance(gram[1:]) if gram[1:] else _UNSEEN
        if not (total := self._totals.get(gram[:-1])):
            return lower
        own = max(0, self._counts.get(gram, 0) - _DISCOUNT)
        return (own + _DISCOUNT * self._kinds[gram[:-1]] * lower) / total


def ngram_costs(shares: Mapping[KneserNey, float]) -> dict[str, tuple[float, float]]:
    """Each kept n-gram's cost in the mixture, and the cost of backing off from it."""
    kept = set().union(*(model.kept for model in shares))
    chances = {g: sum(share * model.chance(g) for model, share in shares.items()) for g in kept}
    left, below = defaultdict(lambda: 1.0), defaultdict(lambda: 1.0)
    for gram in sorted(gram for gram in kept if gram[1:]):
        left[gram[:-1]] -= chances[gram]
        below[gram[:-1]] -= chances[gram[1:]]
    chances[START,] = 1.0  # it only ever comes where it must
    return {
        " ".join(gram): (-log(chance), log(max(1e-6, below[gram]) / max(1e-6, left[gram])))
        for gram, chance in chances.items()
    }
