"""Sentences to checked translations: try each phrasing in turn, and then the two halves."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import regex

from translatish.translate.checks import credit, garbles, is_sound
from translatish.translate.engine import Candidate, Engine
from translatish.translate.figures import in_devanagari, mended
from translatish.translate.glossary import Glossary
from translatish.translate.grammar import polite, spoken_by
from translatish.translate.halves import Solved, Words, boundary, by_halves, halves_of
from translatish.translate.phrasings import phrasings
from translatish.translate.spans import Masked

_LATIN_WORD = regex.compile(r"\p{Latin}+")
_OTHER_WORD = regex.compile(r"\p{Devanagari}+")
# A translation this short, of a sentence this long, has often lost a clause.
_SCANT, _LONG = 0.82, 80
_FULLER = 1.1


class Solver(NamedTuple):
    engine: Engine
    beam: int
    glossary: Glossary
    speaker: str | None
    digits: str

    def solve(self, sentences: set[Words], count: int) -> Solved:
        solved: Solved = {}
        ways = {sentence: self._ways(" ".join(sentence)) for sentence in sorted(sentences)}
        tried: dict[Words, set[str]] = {sentence: set() for sentence in ways}
        failed = []
        while ways:
            asked = {}
            for sentence, left in ways.items():
                if masked := next((way for way in left if way.text not in tried[sentence]), None):
                    tried[sentence].add(masked.text)
                    asked[sentence] = masked
                elif tried[sentence]:
                    failed.append(sentence)
                else:
                    solved[sentence] = [Candidate(self._unworded(" ".join(sentence)), 1.0)]
            texts = [masked.text for masked in asked.values() if masked.has_words]
            answers = iter(self.engine.search(texts, max(self.beam, count), count))
            for sentence, masked in asked.items():
                candidates = next(answers) if masked.has_words else [Candidate(masked.text, 1.0)]
                if sound := self._sound(masked, candidates, count):
                    solved[sentence] = sound
            ways = {sentence: ways[sentence] for sentence in asked if sentence not in solved}
        scant = [words for words, found in solved.items() if self._scant(words, found[0].text)]
        for words, found in by_halves(failed + scant, count, self.solve).items():
            if words not in solved or len(found[0].text) > _FULLER * len(solved[words][0].text):
                solved[words] = found
        return solved

    def _scant(self, words: Words, answer: str) -> bool:
        """Halves read worse than a whole, unless they part where a clause ends."""
        size = sum(map(len, words)) + len(words)
        return (
            self.engine.languages[1] == "hi"
            and size > _LONG
            and len(answer) < _SCANT * size
            and len(words) > 1
            and boundary(words, len(halves_of(words)[0])) >= 1
        )

    def _ways(self, text: str) -> Iterator[Masked]:
        if self.engine.languages[0] != "en":  # the spans and the wording are English's
            yield from [Masked("", text, "", {}, [])] * any(map(str.isalpha, text))
        elif not _is_hindi(text):
            yield from phrasings(text, self.glossary)

    def _unworded(self, text: str) -> str:
        return text if any(map(str.isalpha, text)) else self._in_digits(text)

    def _in_digits(self, text: str) -> str:
        return in_devanagari(text) if self.digits == "devanagari" else text

    def _sound(self, masked: Masked, candidates: list[Candidate], count: int) -> list[Candidate]:
        """The best of them that can be trusted, as they are to be printed."""
        ranked: list[Candidate] = []
        if self.digits != "ascii":  # figures may be among the spans
            spans = {name: self._unworded(span) for name, span in masked.spans.items()}
            masked = masked._replace(spans=spans)
        hindi = self.engine.languages == ("en", "hi")
        for answer, score in candidates:
            if len(ranked) >= count and score <= ranked[count - 1].score:
                break  # doubt can only lower it
            answer = masked.respelt(mended(masked.text, answer))
            if not is_sound(masked.text, answer) or not _honours(masked, answer):
                continue
            if hindi:
                if garbles(masked.text, answer):
                    continue
                score *= credit(masked.text, answer)
                if _honours(masked, edited := self._edited(answer, masked.text)):
                    answer = edited
            answer = self._in_digits(answer)
            if (text := masked.restore(answer)) and text not in (known for known, _ in ranked):
                ranked = sorted([*ranked, Candidate(text, score)], key=lambda c: -c.score)
        return ranked[:count]

    def _edited(self, hindi: str, english: str) -> str:
        hindi = polite(hindi, english)
        return spoken_by(hindi, self.speaker) if self.speaker else hindi


def _honours(masked: Masked, answer: str) -> bool:
    return all(term.count_in(answer) >= times for term, times in Counter(masked.due).items())


def _is_hindi(text: str) -> bool:
    return not text.isascii() and len(_OTHER_WORD.findall(text)) > len(_LATIN_WORD.findall(text))
