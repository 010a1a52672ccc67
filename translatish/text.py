"""Where sentences end, for recognised words, subtitle cues and prose alike; and plainer text."""

import re
from collections.abc import Sequence
from itertools import pairwise

import regex

_PUNCTUATION = regex.compile(r"\p{P}+")
_OPENERS = "\"'“‘([{¿¡"
_CLOSERS = "\"'”’)]}"
# A name or a number follows these, so the capital after them proves nothing.
_TITLES = """mr mrs ms mx dr prof st sr jr rev fr gen col lt capt sgt maj gov sen rep pres hon mt
    messrs smt shri sh vs v e.g i.e cf viz approx"""
_NEVER_LAST = frozenset(_TITLES.split())
_BEFORE_NUMBERS = re.compile(
    r"no|nos|figs?|eq|ch|sec|vol|pp?|art|rs|ca?|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec"
)
_SHORTENED = re.compile(r"(?:[a-z]{1,2}\.)*[a-z]\.[a-z]|ph\.d|[a-z]|etc|inc|ltd|co|corp|dept|ave")
# After "p.m." or an initial, only a word such as these shows that a sentence begins.
_STARTERS = re.compile(
    r"(?:A|An|The|This|That|These|Those|I|He|She|It|We|You|They|There|His|Her|Our|My|Their|But|And"
    r"|So|Then|Now|However|If|In|On|When|What|Why|How|Who|Where|Let|Please|Do|Is|Are)\b(?!\.)"
)
_JOINERS = re.compile(r"and|but|so|because|or|which|while|when|whereas|although|though|if|then")


def ends_sentence(word: str, following: str) -> bool:
    """Whether a sentence ends between two neighbouring words."""
    word, following = word.rstrip(_CLOSERS), following.lstrip(_OPENERS)
    if not word.endswith((".", "?", "!", "…", "।", "॥")) or following[:1].islower():
        return False
    if not word.endswith("."):
        return True
    stem = word[:-1].lstrip(_OPENERS).lower()
    if stem in _NEVER_LAST or (following[:1].isdigit() and _BEFORE_NUMBERS.fullmatch(stem)):
        return False
    return bool(_STARTERS.match(following)) if _SHORTENED.fullmatch(stem) else True


def opens_sentence(word: str) -> bool:
    """Whether a word has a capital that only the start of a sentence would give it."""
    found = _STARTERS.match(word.lstrip(_OPENERS))
    return found is not None and found[0] not in ("A", "I")


def split_sentences(words: Sequence[str]) -> list[Sequence[str]]:
    cuts = [i for i, pair in enumerate(pairwise(words), 1) if ends_sentence(*pair)]
    return [words[a:b] for a, b in pairwise([0, *cuts, len(words)]) if a < b]


def clause_break(word: str, following: str) -> int:
    """How naturally English divides between two words: 3 at a semicolon, down to 0."""
    word = word.rstrip(_CLOSERS)
    if word.endswith((";", ":", "—", "–", "--")) or word == "-":
        return 3
    return word.endswith(",") + bool(_JOINERS.fullmatch(following))


def simplified(text: str, lowercase: bool, strip_punctuation: bool) -> str:
    text = " ".join(_PUNCTUATION.sub(" ", text).split()) if strip_punctuation else text
    return text.lower() if lowercase else text
