"""Taking a line apart into words, with addresses and markup left alone, and joining it again."""

import re
from collections.abc import Sequence
from heapq import nsmallest
from operator import itemgetter

from translatish.translit.lexicon import Options

_KEPT = r"""
    `[^`]{1,200}` | \x1b\[[\d;]*m | </?[A-Za-z][^<>]{0,200}> | &\#?\w{1,10}; | \{[^{}]{0,60}\}
  | (?:\b[A-Za-z][A-Za-z0-9+]{1,15}://|\bwww\.)[^\s<>"]+
  | (?<![\w.+-])[\w.+-]{1,64}@[\w.-]+ | (?<!\S)[@\#]\w+ | %[sd]\b | (?<!\S)[:;]-?[DPp]\b
  | (?<![\w./-])[\w./-]{1,200}\.
        (?:com|org|net|edu|gov|io|in|jp|txt|pdf|docx?|png|jpg|mp[34])\b[\w/]*
"""


def pattern_of(word: str) -> re.Pattern[str]:
    """Its one group is a word; a match without it is to be kept."""
    return re.compile(rf"{_KEPT} | ({word})", re.VERBOSE | re.ASCII)


def split(pattern: re.Pattern[str], text: str) -> list[str]:
    """The words are at the odd places, with what lies between them at the even ones."""
    parts, done = list[str](), 0
    for found in pattern.finditer(text):
        if found[1]:
            parts += text[done : found.start()], found[1]
            done = found.end()
    return [*parts, text[done:]]


def variants(parts: Sequence[Options], count: int) -> list[str]:
    """Each part's cheapest option, and then the same with the cheapest changes of one part."""
    best, changes = [], []
    for at, options in enumerate(parts):
        (first, least), *others = sorted(options.items(), key=itemgetter(1))
        best.append(first)
        changes += [(cost - least, at, other) for other, cost in others]
    changed = ([*best[:at], new, *best[at + 1 :]] for _, at, new in nsmallest(count - 1, changes))
    return [*map("".join, [best, *changed])]
