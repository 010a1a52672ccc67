"""A word n-gram model, by absolute discounting, with its rare n-grams left out."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from math import log

from translatish.translit.lexicon import END, START


def ngram_costs(
    sentences: Callable[[], Iterable[list[str]]], least: Sequence[int], discount: float
) -> dict[str, tuple[float, float]]:
    """Each n-gram's cost and backoff cost. `least` is the count that each order needs."""
    chances: dict[str, float] = {}
    left: dict[str, float] = {}  # of a context's probability, for the order below
    below: dict[str, int] = {}
    for order, needed in enumerate(least, 1):
        counts = Counter(
            " ".join(words[at : at + order])
            for words in ([START, *words, END] for words in sentences())
            for at in range(len(words) - order + 1)
        )
        below[""], kept = counts.total(), {}
        for gram, times in counts.items():
            context, rest = gram.rpartition(" ")[0], gram.partition(" ")[2]
            if times >= needed and context in below and (order == 1 or rest in below):
                kept[gram] = times
                chances[gram] = (times - discount * (order > 1)) / below[context]
                left[context] = left.get(context, 1.0) - chances[gram]
        for gram in kept if order > 1 else ():
            chances[gram] += left[gram.rpartition(" ")[0]] * chances[gram.partition(" ")[2]]
        below = kept
    chances[START] = 1.0  # it only ever comes where it must
    return {gram: (-log(chance), -log(left.get(gram, 1.0))) for gram, chance in chances.items()}
