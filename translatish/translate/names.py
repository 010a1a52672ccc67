"""Whether a name has come through by its sound, or as something that only resembles it."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from Levenshtein import ratio

# How Hindi may write each Roman consonant.
_SOUNDS = {
    "b": "बभ",
    "c": "कसचशखछ",
    "d": "दडधढ",
    "f": "फ",
    "g": "गघज",
    "h": "ह",
    "j": "जझयह",
    "k": "कख",
    "l": "लळ",
    "m": "मंँ",
    "n": "नणञंँ",
    "p": "पफ",
    "q": "क",
    "r": "रृऋड",
    "s": "सशषज",
    "t": "तटथठशचद",
    "v": "वबभ",
    "z": "जझस",
}
_HEARD = str.maketrans("बभकखदडधढफगघहजझलळमनणंँपरृसशषतटथठचछव", "bbkkddddfgghjjllmnnnnprrsssttttccv")
_LIKE_SOUNDS = str.maketrans("qz", "kj")
_VOWELS = "[\u0904-\u0914\u093c-\u094dयवह]*"
_SILENT = re.compile(r"(?<=[bcdgjkpstw])h+|h(?![aeiouy])|(?<=i)gh|^k(?=n)|c(?=k)|[aeiouwy]")
_DOUBLE = re.compile(r"(.)\1+")
_NAME = re.compile(r"(?<![\w'-])[A-Z][a-z]{3,}\b")
_OPENING = re.compile(r"([A-Z][a-z]{3,}) [a-z]")
HINDI_WORD = re.compile(r"[\u0900-\u0963]+")
_ALIKE = 0.55
# With a capital these are names, and without one they are not.
ALSO_WORDS = frozenset(
    """amber apple art august bill bob brown chase china dawn earnest faith frank grace grant green
    guy hope jack joy march mark max may pat polish ram ray rich rob rose sue turkey white will
    windows word""".split()  # noqa: SIM905
)


def garbled(english: str, hindi: str, is_word: Callable[[str], bool]) -> Iterator[str]:
    """Each name that no Hindi word spells, though a made-up one comes close."""
    words = HINDI_WORD.findall(hindi)
    for name in dict.fromkeys(_NAME.findall(english)):
        sounds = _consonants(name).translate(_LIKE_SOUNDS)
        close = (w for w in words if w[2:] and ratio(sounds, _heard(w)) >= _ALIKE)
        if sounds and not all(map(is_word, close)) and not _spelt_among(words, name):
            yield name


def _heard(word: str) -> str:
    return re.sub("[^a-z]", "", word.translate(_HEARD))


def spelt_names(english: str, hindi: str) -> Iterator[tuple[str, str]]:
    """Each name, with the one Hindi word that spells it."""
    words = dict.fromkeys(HINDI_WORD.findall(hindi))
    for name in dict.fromkeys(_NAME.findall(english)):
        if len(found := [word for word in words if spells(word, name)]) == 1:
            yield name, found[0]


def opens_as_name(english: str, hindi: str) -> bool:
    """Whether a first word that may be an ordinary one was spelt out by its sound."""
    first = _OPENING.match(english)
    if not first or first[1].lower() in ALSO_WORDS or len(_consonants(first[1])) < 2:
        return False
    return _spelt_among(HINDI_WORD.findall(hindi), first[1])


def _spelt_among(words: list[str], name: str) -> bool:
    """With or without a plural's s."""
    return any(spells(word, form) for word in words for form in {name, name.removesuffix("s")})


def spells(word: str, name: str) -> bool:
    return bool(_pattern(name).fullmatch(word))


def _consonants(name: str) -> str:
    single = _DOUBLE.sub(r"\1", name.lower()).replace("x", "ks")
    return _DOUBLE.sub(r"\1", _SILENT.sub("", single))


@lru_cache(10_000)
def _pattern(name: str) -> re.Pattern[str]:
    sounds = [f"(?:[{_SOUNDS[sound]}]{_VOWELS}){{1,3}}" for sound in _consonants(name)]
    ending = "(?<=[िीइईय])" if name.endswith("i") else ""
    return re.compile(_VOWELS + "".join(sounds) + ending)
