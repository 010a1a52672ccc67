"""Romaji to Japanese. The network proposes; the lexicon checks each reading, and adds its own."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from translatish.translit.kana import katakana, to_kana
from translatish.translit.lattice import Lattice
from translatish.translit.lexicon import Lexicon
from translatish.translit.speller import Speller
from translatish.translit.words import pattern_of, split

type _Words = list[list[tuple[str, float, int]]]  # from each kana: a word, its cost and its end

_LETTER = "[A-Za-zāīūēōâîûêôĀĪŪĒŌ]"
# Spaces between words are romaji's own, and go.
_PHRASES = pattern_of(rf"{_LETTER}(?:{_LETTER}|['’-]|\ (?={_LETTER}(?![\w.+-]{{0,64}}(?:@|://))))*")
_KANA = re.compile("[ぁ-ゔー]+")
_LONGEST = 60  # kana that the network takes at once
_BEAM = 4
_UNKNOWN, _UNKNOWN_KANA, _UNKNOWN_MOST = 13.0, 2.0, 12
_LEXICON_SHARE = 0.5  # chosen on held-out sentences


class Japanese:
    def __init__(self, lexicon: Lexicon, speller: Speller) -> None:
        self._lexicon, self._speller = lexicon, speller
        self._lattice = Lattice(lexicon, 1.0, _UNKNOWN)

    def candidates(self, texts: Sequence[str], count: int) -> list[list[str]]:
        lines = [[*self._pieces(text)] for text in texts]
        phrases = sorted({text for line in lines for text, is_phrase in line if is_phrase})
        ranked = dict(zip(phrases, self._convert(phrases, count), strict=True))
        results = []
        for line in lines:
            best = [(0.0, "")]
            for text, is_phrase in line:
                options = ranked[text] if is_phrase else [(0.0, text)]
                best = sorted((a + b, x + y) for (a, x), (b, y) in product(best, options))[:count]
            results.append([text for _, text in best])
        return results

    def _pieces(self, text: str) -> Iterator[tuple[str, bool]]:
        """Phrases in kana, and whatever lies between them. A word that is no romaji stays."""
        for place, part in enumerate(split(_PHRASES, text)):
            phrase = ""
            for word in part.split() if place % 2 else ():
                if _KANA.fullmatch(kana := to_kana(word)):
                    phrase += kana
                else:
                    yield from self._divided(phrase)
                    phrase = ""
                    yield from self._mixed(word, kana)
            yield from self._divided(phrase) if place % 2 else [(part, False)]

    def _mixed(self, word: str, kana: str) -> Iterator[tuple[str, bool]]:
        """A stray letter in a long run of romaji is a slip; in a short word, it marks English."""
        if len(word) < 12:
            yield word, False
            return
        for place, part in enumerate(re.split(f"({_KANA.pattern})", kana)):
            yield from self._divided(part) if place % 2 else [(part, False)]

    def _divided(self, kana: str) -> Iterator[tuple[str, bool]]:
        """A long phrase is cut after a particle."""
        while len(kana) > _LONGEST:
            cut = 1 + max(kana.rfind(p, _LONGEST // 2, _LONGEST) for p in "をはがにで") or _LONGEST
            yield kana[:cut], True
            kana = kana[cut:]
        if kana:
            yield kana, True

    def _convert(self, phrases: list[str], count: int) -> Iterator[list[tuple[float, str]]]:
        proposed = self._speller.spell(phrases, max(_BEAM, count))
        listed = []
        for kana, options in zip(phrases, proposed, strict=True):
            words = self._words(kana)
            paths = self._lattice.best(words.__getitem__, len(kana), count)
            own = {"".join(path): cost for cost, path in reversed(paths)}
            listed.append({t: c for t in options.keys() - own for c in self._cost(words, t)} | own)
        unscored = [
            (kana, text)
            for kana, options, costs in zip(phrases, proposed, listed, strict=True)
            for text in sorted(costs.keys() - options)
        ]
        scored = dict(zip(unscored, self._speller.costs(unscored), strict=True))
        for kana, options, costs in zip(phrases, proposed, listed, strict=True):
            yield sorted(
                (scored.get((kana, text), options.get(text, 0)) + _LEXICON_SHARE * cost, text)
                for text, cost in costs.items()
            )[:count]

    def _words(self, kana: str) -> _Words:
        """Besides the known words, any few kana may stand as they are, or in katakana."""
        words: _Words = []
        for start in range(len(kana)):
            found, known = [(kana[start], _UNKNOWN_KANA, start + 1)], True
            for end in range(start + 1, min(len(kana), start + _UNKNOWN_MOST) + 1):
                reading = kana[start:end]
                options = self._lexicon.options(reading) if known else {}
                known = known and (bool(options) or self._lexicon.begins(reading))
                options.setdefault(katakana(reading), _UNKNOWN_KANA * len(reading))
                found += [(word, cost, end) for word, cost in options.items()]
            words.append(found)
        return words

    def _cost(self, words: _Words, text: str) -> list[float]:
        """Of the cheapest words that spell the text; nothing if it is not what was typed."""
        width = len(text) + 1

        def edges(node: int) -> Iterator[tuple[str, float, int]]:
            read, written = divmod(node, width)
            for word, cost, end in words[read] if read < len(words) else ():
                if text.startswith(word, written):
                    yield word, cost, end * width + written + len(word)

        return [cost for cost, _ in self._lattice.best(edges, len(words) * width + len(text))]
