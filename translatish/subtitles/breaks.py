"""Where Hindi may be broken into lines and cues, and the best way to do it."""

import unicodedata
from bisect import bisect
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate, pairwise

from translatish.text import clause_break

WIDTH = 42  # characters on a line
FORBIDDEN = 1000.0  # the cost of breaking a rule, paid only when there is no other way


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These belong to the word before them, and never start a line.
_POSTPOSITIONS = _words("ने को से का की के में पर तक लिए लिये द्वारा वाला वाली वाले ही भी")
# Auxiliaries, and second halves of postpositions such as के बाद: better kept with it too.
_TRAILERS = _words(
    """है हैं था थी थे थीं हूँ हूं हो होगा होगी होंगे रहा रही रहे गया गई गए गयी जाता जाती जाते जा सकता
    सकती सकते चाहिए हुआ हुई हुए करता करती करते करना करने किया दिया लिया"""
)
_CONJUNCTIONS = _words("और या लेकिन परंतु किंतु कि क्योंकि जो जब तो अगर यदि इसलिए ताकि जबकि तथा जिसे जहाँ")
_LEADERS = _words("का की के एक इस उस इन उन हर अपना अपनी अपने बहुत नहीं श्री डॉ. a an the of to Dr. Mr.")
_STOPS = ("।", "॥", "?", "!", ".")
_REACH = 6  # words that a cut may lie from its even place


def _break_cost(word: str, following: str) -> float:
    bare = following.rstrip("।,.?!;:\"')")
    if bare in _POSTPOSITIONS or following[0] in "।॥,;:?!)]%" or _is_mark(following[0]):
        return FORBIDDEN
    if word in _LEADERS or word in _CONJUNCTIONS - {"कि"}:
        return 9
    if word.rstrip("\"')”’").endswith(_STOPS):
        return 0
    if clause_break(word, following):
        return 1.5
    if bare in _TRAILERS:
        return 10
    if bare in _CONJUNCTIONS:
        return 2.5
    return 4 if word in _POSTPOSITIONS or word in _TRAILERS or word == "कि" else 6.5


def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


type Span = tuple[int, int]


class Breaks:
    """Divides a run of words. A span `(a, b)` is `words[a:b]`."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self._offsets = list(accumulate((len(word) + 1 for word in words), initial=0))
        self._costs = [0.0, *(_break_cost(*pair) for pair in pairwise(words)), 0.0]

    def text(self, a: int, b: int) -> str:
        return " ".join(self.words[a:b])

    def width(self, a: int, b: int) -> int:
        return self._offsets[b] - self._offsets[a] - 1

    def one_line(self, a: int, b: int) -> float:
        """The cost of showing a span as one line. A single word is never split."""
        return FORBIDDEN * 2 if self.width(a, b) > WIDTH and b - a > 1 else 0.0

    def two_lines(self, a: int, b: int) -> tuple[float, list[Span]]:
        """The cost of showing a span on one line or two, and the lines."""
        if not self.one_line(a, b):
            return 0.0, [(a, b)]

        def cost(cut: int) -> float:
            imbalance = (self.width(a, cut) - self.width(cut, b)) / 16
            return self._costs[cut] + imbalance**2 + self.one_line(a, cut) + self.one_line(cut, b)

        cut = min(range(a + 1, b), key=cost)
        return cost(cut), [(a, cut), (cut, b)]

    def wrap(self) -> list[Span]:
        """As few lines as hold all the words."""
        size = len(self.words)
        cost, lines = self.two_lines(0, size)
        count = max(2, self.width(0, size) // WIDTH)
        while cost >= FORBIDDEN and count < min(size, 2 + self.width(0, size) // 20):
            count += 1 + count // 8
            cost, lines = self.deal([1] * min(size, count), self.one_line)
        return lines

    def deal(
        self, shares: Sequence[float], span_cost: Callable[[int, int], float] = lambda a, b: 0.0
    ) -> tuple[float, list[Span]]:
        """Cut into one span for each share, about in proportion; needs as many words as shares."""
        size, span_cost = len(self.words), cache(span_cost)
        scale = self._offsets[-1] / sum(shares)
        leeway = max(6.0, self._offsets[-1] / len(shares) / 6)  # characters
        steps: list[dict[int, tuple[float, int]]] = [{0: (0.0, 0)}]  # cut: cost, the cut before
        for count, share in enumerate(accumulate(shares), 1):
            ideal, before = share * scale, steps[-1]
            least, most = min(before) + 1, size - len(shares) + count
            near = min(most, max(least, bisect(self._offsets, ideal)))
            cuts = range(max(least, near - _REACH), min(most, near + _REACH) + 1)
            step = {}
            for b in cuts if count < len(shares) else [size]:
                cost, a = min(
                    (paid + span_cost(a, b), a) for a, (paid, _) in before.items() if a < b
                )
                step[b] = cost + self._costs[b] + ((self._offsets[b] - ideal) / leeway) ** 2, a
            steps.append(step)
        path = [size]
        for step in steps[:0:-1]:
            path.append(step[path[-1]][1])
        return steps[-1][size][0], list(pairwise(reversed(path)))
