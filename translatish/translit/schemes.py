"""Exact conversion between Devanagari and a scholarly scheme."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from indic_transliteration.sanscript import DEVANAGARI, transliterate

from translatish.translit.words import pattern_of, split

_DEVANAGARI = pattern_of(r"[\u0900-\u097f]+")
# Digits and the stops that end a sentence pass through; ITRANS spells with the other marks.
_ROMAN = pattern_of(r"(?:[A-Za-z\xc0-\u036f\u1e00-\u1eff|]|[.~^](?=[A-Za-z]))+")


class Scheme(NamedTuple):
    name: str
    to_roman: bool

    def candidates(self, texts: Sequence[str], count: int) -> list[list[str]]:
        return [[self._line(text, _DEVANAGARI if self.to_roman else _ROMAN)] for text in texts]

    def _line(self, text: str, words: re.Pattern[str]) -> str:
        parts = split(words, text)
        scripts = (DEVANAGARI, self.name) if self.to_roman else (self.name, DEVANAGARI)
        case = str if self.name == "itrans" else str.lower  # only ITRANS spells with capitals
        plain = (case(unicodedata.normalize("NFC", word)) for word in parts[1::2])
        parts[1::2] = [unicodedata.normalize("NFC", transliterate(w, *scripts)) for w in plain]
        return "".join(parts)
