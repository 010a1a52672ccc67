"""Markup around a few words. It misleads a model, so it comes off, and goes back on the Hindi."""

from collections.abc import Iterator
from typing import NamedTuple

import regex
from Levenshtein import ratio

from translatish.translate.halves import Solved, Words
from translatish.translate.spans import COLOUR, EDGE_TAG, split_words

_WORDS = r"(?=\w)([^<>*`\x1b]{1,300})(?<!\s)"
_PAIR = regex.compile(
    rf"(?<!\w)(?|((?:<[A-Za-z][^<>]{{0,200}}>){{1,4}}){_WORDS}((?:</\w+>){{1,4}})"
    rf"|(\*\*){_WORDS}(\*\*)|({COLOUR}){_WORDS}(\x1b\[0?m))(?!\w)|`[^`]*`(*SKIP)(*FAIL)"
)
_AROUND = rf"""(?:[,.।?!:;"'()]|{EDGE_TAG})*"""
_WORD = regex.compile(rf"(?=\S)({_AROUND}+)((?:`[^`]*`|<[^<>]*>|\S)*?)({_AROUND})(?!\S)")
_MOST_PAIRS = 20
_SPARE = 2  # words that a phrase may gain inside its sentence


class Wrap(NamedTuple):
    opener: str
    phrase: Words
    closer: str


class Emphasis(NamedTuple):
    plain: Words
    wraps: list[Wrap]

    @classmethod
    def of(cls, words: Words) -> Emphasis | None:
        """Markup around a whole sentence needs no placing."""
        text = " ".join(words)
        pairs = [*_PAIR.finditer(text)]
        if not 0 < len(pairs) <= _MOST_PAIRS or pairs[0][0] == text:
            return None
        wraps = [Wrap(pair[1], tuple(split_words(pair[2])), pair[3]) for pair in pairs]
        return cls(tuple(split_words(_PAIR.sub(r"\2", text))), wraps)

    @property
    def parts(self) -> list[Words]:
        """What must be translated."""
        return [self.plain, *(wrap.phrase for wrap in self.wraps)]

    def put_back(self, answer: str, solved: Solved) -> str:
        """Each pair goes around the words that are most like its phrase's own translation."""
        words = _parted(answer)
        free = [True] * len(words)
        for opener, phrase, closer in self.wraps:
            alone = [word[1] for word in _parted(solved[phrase][0].text)]
            if not (fits := [*_fits(words, free, alone)]):
                words[-1][2] += opener + closer
                continue
            _, first, last = max(fits, key=lambda fit: fit[0])
            words[first][0] += opener
            words[last][2] = closer + words[last][2]
            free[first : last + 1] = [False] * (last + 1 - first)
        return " ".join(map("".join, words))


def _parted(text: str) -> list[list[str]]:
    """For each word: the marks before it, its letters, and the marks after."""
    return [*map(list, _WORD.findall(text))]


def _fits(
    words: list[list[str]], free: list[bool], alone: list[str]
) -> Iterator[tuple[float, int, int]]:
    wanted = " ".join(alone)
    for first in range(len(words)):
        for last in range(first, min(len(words), first + len(alone) + _SPARE)):
            if not free[last]:
                break
            yield ratio(" ".join(word[1] for word in words[first : last + 1]), wanted), first, last
