"""Vary a pair as real input varies."""

import random
import re

from corpora.en_hi.lexicon import Lexicon, aligned_spans

TAGS = "<marked>", "<reverse>", "<back>", "<familiar>"
_NUMBER = re.compile(r"\d+")
_PUNCTUATION = re.compile(r"[,;:!?\"()]|\.(?=\s|$)")
_AFTER_NOUN = re.compile(r"(?<!ने|ों|ओं|ें) (?:का|की|के|को|में|से|ने|पर|और) ")
_END = r"(?![\u0900-\u0963])"
_FAMILIAR = re.compile(
    r"(?<![\u0900-\u0963])(?:तुम(?:्ह\S+|ने|से|को)?|तू|तूने|तुझ\S+|तेर[ाीे]"
    r"|करो|देखो|सुनो|रखो|लिखो|चलो|बोलो|कहो|रहो|सोचो|खोलो|रुको|बैठो|पूछो"
    rf"|\S*[ाआ]ओ|\S*[ोओ]ग[ेी](?= ?\?)|[दल]ो(?=[।!\"])){_END}"
)
_FILLERS = ["um,", "uh,", "um,", "uh,", "um", "uh", "er,", "erm,", "ah,", "hmm,"]
_SLURS = {"going to ": "gonna ", "want to ": "wanna ", "got to ": "gotta ", "kind of ": "kinda "}


class Variety:
    def __init__(self, lexicon: Lexicon, names: list[list[str]], dice: random.Random) -> None:
        self._lexicon, self._names, self._dice = lexicon, names, dice
        self._terms = [next(iter(known)) for known in lexicon.values()]

    def vary(self, english: str, hindi: str) -> tuple[list[str], str]:
        """The source comes back as any tags, and then its text."""
        chance = self._dice.random
        if chance() < 0.2:
            english, hindi = self._redraw_numbers(english, hindi)
        if chance() < 0.04:  # a fragment, as in a cue or a heading
            english, hindi = english.rstrip("."), hindi.rstrip("।")
        tags = ["<familiar>"] if _FAMILIAR.search(hindi) else []  # so that plain input gets आप
        if (roll := chance()) < 0.1:
            english, hindi = self._with_terms(english, hindi)
            return [*tags, english], hindi
        if roll < 0.17:
            english, hindi = self._swap_nouns(english, hindi, stand_in=roll < 0.135)
        return [*tags, self._as_spoken(english)], hindi

    def _redraw_numbers(self, english: str, hindi: str) -> tuple[str, str]:
        """Teaches copying over recall. Small numbers stay, because Hindi agrees with them."""
        shared = {n for n in _NUMBER.findall(english) if len(n) > 1} & {*_NUMBER.findall(hindi)}
        drawn = {
            n: str(self._dice.randrange(10 ** (len(n) - 1), 10 ** len(n))) for n in sorted(shared)
        }
        left, right = (_NUMBER.sub(lambda n: drawn.get(n[0], n[0]), s) for s in (english, hindi))
        return left, right

    def _with_terms(self, english: str, hindi: str) -> tuple[str, str]:
        """A Hindi word in the English asks for that word, inflected as the sentence needs."""
        spans = aligned_spans(english, hindi, self._lexicon)
        chosen = self._dice.sample(spans, min(len(spans), self._dice.choice([1, 1, 2, 3])))
        wishes, changes = [], []
        for (a, b), (c, d) in sorted(chosen):
            wanted = self._lemma(english[a:b], hindi[c:d])
            # An unlikely wish shows that it is obeyed, not merely agreed with.
            if _AFTER_NOUN.match(hindi, d) and self._dice.random() < 0.5:
                others = self._dice.choices(self._terms, k=self._dice.choice([1, 1, 2]))
                wanted = " ".join(others)
                changes.append((c, d, wanted))
            wishes.append((a, b, wanted))
        return _replaced(english, wishes), _replaced(hindi, changes)

    def _lemma(self, term: str, written: str) -> str:
        """A glossary lists the singular."""
        if written.endswith(("ों", "ओं", "ें", "एं", "एँ", "ां", "ाँ")):
            for word in self._lexicon.get(term.lower().removesuffix("s"), ()):
                if written.startswith(word[:-1]) and 2 < len(word) < len(written):
                    return word
        return written

    def _swap_nouns(self, english: str, hindi: str, stand_in: bool) -> tuple[str, str]:
        """Put in stand-ins such as X1, which shield addresses and code, or names to spell."""
        spans = [
            ((a, b), (c, d))
            for (a, b), (c, d) in aligned_spans(english, hindi, self._lexicon)
            if (any if stand_in else all)([_AFTER_NOUN.match(hindi, d), a and english[a].isupper()])
        ]
        lefts, rights = [], []
        for number, (left, right) in enumerate(spans[: self._dice.choice([1, 2, 4])], 1):
            new = [f"X{number}"] * 2 if stand_in else self._dice.choice(self._names)
            lefts.append((*left, new[0]))
            rights.append((*right, new[1]))
        return _replaced(english, lefts), _replaced(hindi, rights)

    def _as_spoken(self, english: str) -> str:
        """As people speak, and as recognisers and subtitle files write it down."""
        roll = self._dice.random()
        if roll < 0.3:
            for full, slurred in _SLURS.items():
                english = english.replace(full, slurred)
        if self._dice.random() < 0.04 and len(words := english.split()) > 3:
            for _ in range(self._dice.choice([1, 1, 2])):
                at = self._dice.randrange(len(words))
                stutter = len(words[at]) < 5 and words[at].isalpha() and self._dice.random() < 0.5
                words.insert(at, words[at] if stutter else self._dice.choice(_FILLERS))
            english = " ".join([words[0].capitalize(), *words[1:]])
        if roll < 0.05:
            return _PUNCTUATION.sub("", english).lower()
        return english.title() if roll > 0.99 else english


def _replaced(text: str, changes: list[tuple[int, int, str]]) -> str:
    for start, end, new in sorted(changes, reverse=True):
        text = text[:start] + new + text[end:]
    return text
