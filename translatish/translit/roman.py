"""Devanagari to Roman letters, as people type them."""

import re
import unicodedata
from collections.abc import Sequence

from translatish.translit.lexicon import Lexicon, Options
from translatish.translit.speller import Speller
from translatish.translit.words import pattern_of, split, variants

_LONGEST = 24  # characters; the network learnt from words, so a longer run goes in pieces
_WORDS = pattern_of(rf"[\u0900-\u0963\u200c\u200d]{{1,{_LONGEST}}}[\u093a-\u094d]{{0,3}}")
_MARKS = str.maketrans("।॥॰०१२३४५६७८९", "...0123456789")
_JOINERS = re.compile("[\u200c\u200d]")
_BEAM = 2


class Roman:
    def __init__(self, lexicon: Lexicon, speller: Speller) -> None:
        self._lexicon, self._speller = lexicon, speller

    def candidates(self, texts: Sequence[str], count: int) -> list[list[str]]:
        lines = [split(_WORDS, text) for text in texts]
        words = {word: _plain(word) for parts in lines for word in parts[1::2]}
        found: dict[str, Options] = {word: {word: 0} for word in words if not words[word]}
        found |= {w: self._lexicon.options(plain) for w, plain in words.items() if plain}
        new = [word for word, plain in words.items() if plain and len(found[word]) < count]
        spelt = self._speller.spell([words[word] for word in new], max(_BEAM, count))
        found |= {word: options | found[word] for word, options in zip(new, spelt, strict=True)}
        return [
            variants(
                [found[p] if n % 2 else {p.translate(_MARKS): 0} for n, p in enumerate(parts)],
                count,
            )
            for parts in lines
        ]


def _plain(word: str) -> str:
    return unicodedata.normalize("NFC", _JOINERS.sub("", word))
