"""Sentences to checked translations: try each phrasing in turn, and then the two halves."""

from collections import ChainMap, Counter
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from itertools import batched, chain, islice, repeat
from typing import NamedTuple

import regex

from translatish.translate.advice import advise
from translatish.translate.checks import credit, garbles, is_sound, loses_negation
from translatish.translate.emphasis import Emphasis
from translatish.translate.engine import Candidate, Engine
from translatish.translate.figures import in_devanagari, mended
from translatish.translate.glossary import Glossary, Term
from translatish.translate.grammar import polite, spoken_by
from translatish.translate.halves import Solved, Words, boundary, by_halves, halves_of
from translatish.translate.names import opens_as_name
from translatish.translate.phrasings import forcing, phrasings
from translatish.translate.spans import Masked
from translatish.translate.spellings import respelt

_LATIN_WORD = regex.compile(r"\p{Latin}+")
_OTHER_WORD = regex.compile(r"\p{Devanagari}+")
# A translation this short, of a sentence this long, has often lost a clause.
_SCANT, _LONG = 0.76, 80
_FULLER = 1.1
_WIDE = 6  # the beam for a phrasing that a narrow one failed on
_GROUP = 200  # sentences
_RUN_ON = 30  # words; with no punctuation, more than this are several sentences
_LOOSE_QUOTE = regex.compile(r"""(?<!\S)(?=" )(?<=^[^"]*(?:"[^"]*"[^"]*)*)(") """)  # an opening one
_PAUSE = regex.compile(r"[,;:.?!](?!\w)")


class Solver(NamedTuple):
    engine: Engine
    beam: int
    glossary: Glossary
    speaker: str | None
    digits: str

    def solve(self, sentences: set[Words], count: int) -> Solved:
        marked = {words: found for words in sentences if (found := Emphasis.of(words))}
        parts = {part for emphasis in marked.values() for part in emphasis.parts}
        solved = self._in_groups(sentences - marked.keys() | parts, count)
        for words, emphasis in marked.items():
            solved[words] = [
                c._replace(text=emphasis.put_back(c.text, solved)) for c in solved[emphasis.plain]
            ]
        return {words: solved[words] for words in sentences}

    def _in_groups(self, sentences: set[Words], count: int) -> Solved:
        """Groups go side by side, so that one's small second tries leave no core idle."""
        ordered = sorted(sentences, key=lambda words: (-sum(map(len, words)), words))
        groups = [*map(set, batched(ordered, _GROUP, strict=False))]
        if len(groups) < 2 or not self.engine.shared:
            return self._solve(sentences, count)
        with ThreadPoolExecutor() as pool:
            return dict(ChainMap(*pool.map(self._solve, groups, repeat(count))))

    def _solve(self, sentences: set[Words], count: int) -> Solved:
        texts = {words: " ".join(words) for words in sorted(sentences)}
        solved: Solved = {}
        ways = {}
        for words, text in texts.items():
            if not (first := next(later := self._ways(text), None)):
                solved[words] = [Candidate(self._unworded(text), 1.0)]
            elif len(words) <= _RUN_ON or _PAUSE.search(text):
                ways[words] = chain([first], later)
        found = self._attempt(ways, count)
        if self.engine.languages == ("en", "hi"):
            self._look_again(texts, found, count)
        solved |= found
        scant = [words for words, best in found.items() if self._scant(words, best[0].text)]
        halved = [*texts.keys() - solved, *scant]
        for words, best in by_halves(halved, count, self._solve, self.glossary).items():
            if words not in solved or len(best[0].text) > _FULLER * len(solved[words][0].text):
                solved[words] = best
        return solved

    def _attempt(self, ways: Mapping[Words, Iterator[Masked]], count: int) -> Solved:
        """For each sentence, the answers to the first of its phrasings that has sound ones."""
        solved: Solved = {}
        tried: dict[Words, set[str]] = {words: set() for words in ways}
        while asked := {
            words: masked
            for words, left in ways.items()
            if words not in solved
            if (masked := next((way for way in left if way.text not in tried[words]), None))
        }:
            for words, masked in asked.items():
                tried[words].add(masked.text)
            solved |= (found := self._ask(asked, self.beam, count))
            if max(self.beam, count) < _WIDE:
                unsure = {w: m for w, m in asked.items() if self._unsure(m, found.get(w))}
                solved |= self._ask(unsure, _WIDE, count)
        return solved

    def _ask(self, asked: Mapping[Words, Masked], beam: int, count: int) -> Solved:
        texts = [masked.text for masked in asked.values() if masked.has_words]
        answers, solved = iter(self.engine.search(texts, max(beam, count), count)), {}
        for words, masked in asked.items():
            candidates = next(answers) if masked.has_words else [Candidate(masked.text, 1.0)]
            if sound := self._sound(masked, candidates, count):
                solved[words] = sound
        return solved

    def _unsure(self, masked: Masked, found: list[Candidate] | None) -> bool:
        hindi = self.engine.languages == ("en", "hi")
        return not found or (hindi and loses_negation(masked.text, found[0].text))

    def _look_again(self, texts: dict[Words, str], found: Solved, count: int) -> None:
        """A capital can pass "Steam" off as a name, and then its lower case scores better."""
        doubted = [w for w, best in found.items() if opens_as_name(texts[w], best[0].text)]
        alone = self.engine.search([words[0].lower() for words in doubted], 1, 1)
        lowered = {
            words: texts[words][0].lower() + texts[words][1:]
            for words, best in zip(doubted, alone, strict=True)
            if best and not opens_as_name(texts[words], best[0].text)  # or else it is only a name
        }
        ways: dict[Words, Iterator[Masked]] = {
            w: islice(self._ways(t), 1) for w, t in lowered.items()
        }
        for words, best in self._attempt(ways, count).items():
            if best[0].score > found[words][0].score and not any(self.glossary.uses(words[0])):
                found[words], texts[words] = best, lowered[words]
        advice = advise({w: (texts[w], best[0].text) for w, best in found.items()}, self.engine)
        ways = {words: self._advised(texts[words], terms) for words, terms in advice.items()}
        found |= self._attempt(ways, count)
        free = {
            w: (texts[w], best)
            for w, best in found.items()
            if not any(self.glossary.uses(texts[w]))
        }
        found |= respelt(free)

    def _advised(self, text: str, terms: list[Term]) -> Iterator[Masked]:
        """The phrasings that force each term's Hindi. The user's glossary prevails."""
        fixed = [use.term for use in self.glossary.uses(text)]
        taken = " ".join(term.english for term in fixed).casefold()
        free = [term for term in terms if term.english.casefold() not in taken]
        wanted = dict([*free, *fixed])
        return forcing(text, Glossary(wanted.items())) if free else iter(())

    def _scant(self, words: Words, answer: str) -> bool:
        """Halves read worse than a whole, unless they part where a clause ends."""
        size = sum(map(len, words)) + len(words)
        return (
            self.engine.languages[1] == "hi"
            and size > _LONG
            and len(answer) < _SCANT * size
            and len(words) > 1
            and boundary(words, len(halves_of(words, self.glossary)[0])) >= 1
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
        hindi = polite(_LOOSE_QUOTE.sub(r"\1", hindi), english)
        return spoken_by(hindi, self.speaker) if self.speaker else hindi


def _honours(masked: Masked, answer: str) -> bool:
    return all(term.count_in(answer) >= times for term, times in Counter(masked.due).items())


def _is_hindi(text: str) -> bool:
    return not text.isascii() and len(_OTHER_WORD.findall(text)) > len(_LATIN_WORD.findall(text))
