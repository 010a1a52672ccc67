"""Faults in a translation that a program can see: some rule it out, and others cast doubt."""

import re
from collections import Counter
from itertools import pairwise

from translatish.translate.figures import figures_agree

_LOOP = re.compile(r"(.{2,40}?)\1{3}|( \S+(?: \S+){0,7})\2{2}(?= )")
_DENSE = re.compile(r"[\u3040-\u9fff\uac00-\ud7af]")  # one of these does the work of three letters
# Most languages run to about as many characters as English.
_SHORTEST, _LONGEST, _SLACK = 0.65, 2.0, 24
_NOT = re.compile(r"(?i)\b(?:not|never|cannot|nobody|nothing|none|neither|nowhere|no(?!\.))\b|n't")
_HALF_NOT = re.compile(
    r"(?i)\b(?:un|in|im|ir|il|dis|non|mis)[a-z-]{4}|less\b|\b(?:without|until|nor|hardly|barely"
    r"|rarely|seldom|few|little|lack|fail|refus|den[iy]|yet|avoid|only|absen|far from|too|stop"
    r"|whether|if|some|any|out of|free|doubt|wrong|forg|otherwise|else|instead|rather|prevent)"
)
_HINDI_NOT = re.compile(r"(?<![\u0900-\u0963])(?:नहीं?|न|ना|मत|बिना|बगैर|बजाय|गैर)(?![\u0900-\u0963])")
_INFINITIVE = re.compile(r"(?i)ing\b|^\W*to\b")
_LATIN = re.compile(r"[A-Za-z]{2,}")
_WORD = re.compile(r"[^\s,.!?।\"():;]+")


def is_sound(source: str, answer: str) -> bool:
    """No broken character, no lost or added number, no loop, and a plausible length."""
    given, written = _length(source), _length(answer)
    return (
        bool(answer)
        and not any(mark in answer and mark not in source for mark in ("\ufffd", "⁇", "<unk>"))
        and _SHORTEST * (given - _SLACK) <= written <= _LONGEST * given + _SLACK
        and figures_agree(source, answer)
        and (not _loops(answer) or _loops(source.lower()))
    )


def garbles(english: str, hindi: str) -> bool:
    """Whether it has Roman letters that are no word of the source: NOH for NaOH."""
    written = _LATIN.findall(hindi.lower())
    known = written and _LATIN.findall(f"{english} {english.replace('.', '')}".lower())
    return any(word not in known and f"{word}s" not in known for word in written)


def credit(english: str, hindi: str) -> float:
    """The share of its score that a sound translation keeps; 1 if nothing about it is doubtful."""
    return wording_credit(english, hindi) * _fullness(english, hindi)


def wording_credit(english: str, hindi: str) -> float:
    """The same, leaving its length aside."""
    share = 1.0
    if loses_negation(english, hindi):
        share *= 0.6
    elif _HINDI_NOT.search(hindi) and not (_NOT.search(english) or _HALF_NOT.search(english)):
        share *= 0.8
    if hindi.endswith(("ना।", "ना!")) and not _INFINITIVE.search(english):  # a curt command
        share *= 0.8
    if _repeats(hindi) > _repeats(english.lower()):
        share *= 0.9
    return share


def loses_negation(english: str, hindi: str) -> bool:
    return bool(_NOT.search(english)) and not _HINDI_NOT.search(hindi)


def _fullness(english: str, hindi: str) -> float:
    return min(1.0, (len(hindi) + 10) / (len(english) + 10) / 0.9)


def _length(text: str) -> int:
    return len(text) + 2 * len(_DENSE.findall(text))


def _loops(text: str) -> bool:
    return bool(_LOOP.search(f" {' '.join(_WORD.findall(text))} "))


def _repeats(text: str) -> int:
    """Pairs of words that come again, and words that come twice running."""
    pairs = Counter(pair for pair in pairwise(_WORD.findall(text)) if min(map(len, pair)) > 2)
    return sum(times - 1 + (first == second) for (first, second), times in pairs.items())
