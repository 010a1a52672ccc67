"""Vary a pair as real input varies, and mark what English does not show."""

import random
import re

from corpora.en_hi.lexicon import Lexicon, aligned_spans

TAGS = "<marked> <reverse> <back> <familiar> <female> <male> <term> <as> <end>".split()  # noqa: SIM905
_NUMBER = re.compile(r"\d+")
_PUNCTUATION = re.compile(r"[,;:!?\"()]|\.(?=\s|$)")
_AFTER_NOUN = re.compile(r"(?<!ने|ों|ओं|ें) (?:का|की|के|को|में|से|ने|पर|और) ")
_END = r"(?![\u0900-\u0963])"
_FAMILIAR = re.compile(
    r"(?<![\u0900-\u0963])(?:तुम(?:्ह\S+|ने|से|को)?|तू|तूने|तुझ\S+|तेर[ाीे]"
    r"|करो|देखो|सुनो|रखो|लिखो|चलो|बोलो|कहो|रहो|सोचो|खोलो|रुको|बैठो|पूछो"
    rf"|\S*[ाआ]ओ|\S*[ोओ]ग[ेी](?= ?\?)|[दल]ो(?=[।!\"])){_END}"
)
_AM = r" हू[ँं]"
_FEMALE = re.compile(
    rf"(?:ती|रही|गई|गयी|चुकी|वाली){_AM}|[ूऊ][ँं]गी|मैं (?:(?!कि )[^ ।,]+ )*\S*(?:ती|रही) थी"
)
_MALE = re.compile(rf"(?:ता|रहा|गया|चुका|वाला)(?={_AM})|[ूऊ][ँं]गा")
_OTHER_MALE = re.compile(r" (?:था|हुआ|आया) |मैं एक|ा हू[ँं]")
_FILLERS = ["um,", "uh,", "um,", "uh,", "um", "uh", "er,", "erm,", "ah,", "hmm,"]
_SLURS = {"going to ": "gonna ", "want to ": "wanna ", "got to ": "gotta ", "kind of ": "kinda "}


class Variety:
    def __init__(self, lexicon: Lexicon, names: list[list[str]], dice: random.Random) -> None:
        self._lexicon, self._names, self._dice = lexicon, names, dice
        self._terms = [next(iter(known)) for known in lexicon.values()]

    def vary(self, english: str, hindi: str) -> tuple[list[str], str]:
        """The source comes back as runs of text and tags."""
        chance = self._dice.random
        if chance() < 0.2:
            english, hindi = self._redraw_numbers(english, hindi)
        if chance() < 0.04:  # a fragment, as in a cue or a heading
            english, hindi = english.rstrip("."), hindi.rstrip("।")
        tags, hindi = self._address(hindi)
        if (roll := chance()) < 0.1:
            source, hindi = self._with_terms(english, hindi)
            return tags + source, hindi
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

    def _address(self, hindi: str) -> tuple[list[str], str]:
        """तुम is always tagged, so plain input gets आप. Women are few, so some men are recast."""
        tags = ["<familiar>"] if _FAMILIAR.search(hindi) else []
        roll = self._dice.random()
        if _MALE.search(hindi):
            recast = _MALE.sub(lambda verb: "गई" if verb[0] == "गया" else f"{verb[0][:-1]}ी", hindi)
            if roll < 0.3 and not _OTHER_MALE.search(recast.replace("।", " ")):
                return [*tags, "<female>"], recast
            return tags + ["<male>"] * (roll < 0.65), hindi
        if _FEMALE.search(hindi):
            return tags + ["<female>"] * (roll < 0.9), hindi
        # A speaker's tag comes with every sentence, and must leave most of them alone.
        idle = roll < 0.06 and "मैं " not in hindi
        return tags + ["<female>" if roll < 0.03 else "<male>"] * idle, hindi

    def _with_terms(self, english: str, hindi: str) -> tuple[list[str], str]:
        """`<term> word <as> शब्द <end>` asks for that word, inflected as the sentence needs."""
        spans = aligned_spans(english, hindi, self._lexicon)
        chosen = self._dice.sample(spans, min(len(spans), self._dice.choice([1, 1, 2, 3])))
        source, done, changes = [], 0, []
        for (a, b), (c, d) in sorted(chosen):
            term, wanted = english[a:b], self._lemma(english[a:b], hindi[c:d])
            # An unlikely wish shows that it is obeyed, not merely agreed with.
            if _AFTER_NOUN.match(hindi, d) and (roll := self._dice.random()) < 0.6:
                others = self._dice.choices(self._terms, k=self._dice.choice([1, 1, 2]))
                wanted = term if roll < 0.2 else " ".join(others)
                changes.append((c, d, wanted))
            source += [english[done:a], "<term>", term, "<as>", wanted, "<end>"]
            done = b
        return [*source, english[done:]], _replaced(hindi, changes)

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
