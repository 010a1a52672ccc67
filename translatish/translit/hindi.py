"""Roman letters to Devanagari: each word's candidates, chosen among by their context."""

import math
import re
from collections.abc import Sequence

from translatish.translit.lattice import Lattice
from translatish.translit.lexicon import END, START, Lexicon, Options
from translatish.translit.speller import Speller
from translatish.translit.words import pattern_of, split

COMPLETE = ""  # among a spelling's options, it says that the network has nothing to add
BEAM = 4
_WEIGHT, _UNKNOWN = 0.5, 24.0  # chosen on Dakshina's dev set
_LIKELIEST = 4  # of a word's options, those that are tried in context
_REMEMBERED = 200_000
# A word that touches a digit is a code or a unit, and one of forty letters is no word.
_TOUCHING = r"[\w\xb5\xc0-\u02af\u0300-\u036f]"
_WORDS = pattern_of(rf"(?<!{_TOUCHING})[A-Za-z]+(?:['’][A-Za-z]+)?(?!{_TOUCHING})")
_LONGEST = 40
_STRETCHED = re.compile(r"([aeo])\1{2,}|([a-z])\2{2,}")
_STOP = re.compile(r"[.?!।]")


class Hindi:
    def __init__(self, lexicon: Lexicon, speller: Speller) -> None:
        self._lexicon, self._speller = lexicon, speller
        self._lattice = Lattice(lexicon, _WEIGHT, _UNKNOWN)
        self._known: dict[str, list[tuple[str, float]]] = {}
        self._beam = BEAM

    def candidates(self, texts: Sequence[str], count: int) -> list[list[str]]:
        lines = [_parts(text) for text in texts]
        if len(self._known) > _REMEMBERED or max(BEAM, count) != self._beam:
            self._known, self._beam = {}, max(BEAM, count)
        self._learn({word for parts in lines for word in parts[1::2]} - self._known.keys())
        return [self._line(parts, count) for parts in lines]

    def knows(self, word: str) -> bool:
        """Whether the corpus has this Devanagari word."""
        return self._lexicon.follow("", word, math.inf)[0] < math.inf

    def _learn(self, words: set[str]) -> None:
        plain = {word: _plain(word) for word in sorted(words)}
        found = {spelling: self._lexicon.options(spelling) for spelling in plain.values()}
        wide = self._beam > BEAM  # than the stored answers
        new = [s for s, known in found.items() if known.pop(COMPLETE, None) is None or wide]
        for spelling, options in zip(new, self._speller.spell(new, self._beam), strict=True):
            found[spelling] = merged(options, found[spelling])
        for word, spelling in plain.items():
            self._known[word] = sorted(found[spelling].items(), key=self._alone)

    def _alone(self, option: tuple[str, float]) -> float:
        return option[1] + _WEIGHT * self._lexicon.follow("", option[0], _UNKNOWN)[0]

    def _line(self, parts: list[str], count: int) -> list[str]:
        steps = []
        for word, after in zip(parts[1::2], parts[2::2], strict=True):
            steps.append(self._known[word][: max(_LIKELIEST, count)])
            if after != " " and _STOP.search(after):
                steps += [(END, 0.0)], [(START, 0.0)]
        paths = self._lattice.best(
            lambda at: [(word, cost, at + 1) for word, cost in steps[at]], len(steps), count
        )
        lines = []
        for _, words in paths:
            parts[1::2] = [word for word in words if word not in (START, END)]
            lines.append("".join(parts))
        return lines


def merged(spelt: Options, listed: Options) -> Options:
    """The network's words and the lexicon's, each at the lower of its costs."""
    return spelt | {word: min(cost, spelt.get(word, cost)) for word, cost in listed.items()}


def _parts(text: str) -> list[str]:
    """Amid small letters, a word in capitals is an acronym, and stays."""
    parts, shouted = split(_WORDS, text), text.isupper()
    joined = parts[:1]
    for word, after in zip(parts[1::2], parts[2::2], strict=True):
        if len(word) > _LONGEST or (not shouted and word[1:2] and word.isupper()):
            joined[-1] += word + after
        else:
            joined += word, after
    return joined


def _plain(word: str) -> str:
    """Chat stretches letters: bahuuuut."""
    letters = word.lower().replace("'", "").replace("’", "")
    return _STRETCHED.sub(lambda run: run[2] or 2 * run[1], letters)
