"""Romaji to Japanese: the words that the lexicon reads so, chosen among by their trigrams."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from translatish.translit.kana import katakana, to_kana
from translatish.translit.lattice import Lattice
from translatish.translit.lexicon import END, Lexicon, Options
from translatish.translit.words import pattern_of, split, variants

_LETTER = "[A-Za-zāīūēōâîûêôĀĪŪĒŌ]"
# Spaces between words are romaji's own, and go.
_PHRASES = pattern_of(rf"{_LETTER}(?:{_LETTER}|['’-]|\ (?={_LETTER}(?![\w.+-]{{0,64}}(?:@|://))))*")
_KANA = re.compile("([ぁ-ゔー]+)")
_UNKNOWN, _UNKNOWN_KANA = 11.0, 4.5  # a word's cost, and each kana's; chosen on held-out sentences
_LONGEST = 14  # kana in a word


class Japanese:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, self._lattice = lexicon, Lattice(lexicon, 1.0, _UNKNOWN)

    def candidates(self, texts: Sequence[str], count: int) -> list[list[str]]:
        return [variants([*self._parts(text, count)], count) for text in texts]

    def _parts(self, text: str, count: int) -> Iterator[Options]:
        for place, part in enumerate(split(_PHRASES, text)):
            for piece, is_kana in _pieces(part) if place % 2 else [(part, False)]:
                yield self._convert(piece, count) if is_kana else {piece: 0}

    def _convert(self, kana: str, count: int) -> Options:
        """Other words may spell the same text, so more paths are asked for than are wanted."""
        paths = self._lattice.best(partial(self._words, kana), len(kana) + 1, 3 * count - 2)
        return {"".join(words[:-1]): cost for cost, words in reversed(paths)}

    def _words(self, kana: str, start: int) -> Iterator[tuple[str, float, int]]:
        """Besides the known words, a kana may stand as it is, and any few in katakana."""
        yield kana[start : start + 1] or END, _UNKNOWN_KANA, start + 1
        known = True
        for end in range(start + 1, min(len(kana), start + _LONGEST) + 1):
            reading = kana[start:end]
            options = self._lexicon.options(reading) if known else {}
            known = known and (bool(options) or self._lexicon.begins(reading))
            options.setdefault(katakana(reading), _UNKNOWN_KANA * len(reading))
            yield from ((word, cost, end) for word, cost in options.items())


def _pieces(romaji: str) -> Iterator[tuple[str, bool]]:
    """Each with whether it is kana. A stray letter in a long run is a slip; a short word stays."""
    spelt = [(word, to_kana(word)) for word in romaji.split()]
    words = (k if _KANA.fullmatch(k) or len(w) > _LONGEST else f"{w} " for w, k in spelt)
    for place, part in enumerate(_KANA.split("".join(words))):
        if part:
            yield part.rstrip(), bool(place % 2)
