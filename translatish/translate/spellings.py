"""A second opinion on how a name is spelt, from the transliterator."""

import threading
from collections.abc import Iterable, Mapping
from functools import cache

from translatish.models import catalogue, store
from translatish.translate.engine import Candidate
from translatish.translate.names import HINDI_WORD, spells, spelt_names
from translatish.translit.hindi import Hindi
from translatish.translit.lexicon import Lexicon
from translatish.translit.speller import Speller

_turn = threading.Lock()


def is_word(hindi: str) -> bool:
    """Whether Hindi text really has it, or each of its words."""
    return all(map(_hindi().knows, hindi.split()))


def by_sound(names: Iterable[str]) -> dict[str, str]:
    """Only spellings that are words."""
    if not (asked := sorted(set(names))):
        return {}
    with _turn:
        found = zip(asked, _hindi().candidates(asked, 1), strict=True)
    return {name: word for name, (word,) in found if is_word(word) and spells(word, name)}


def respelt[K](drafts: Mapping[K, tuple[str, list[Candidate]]]) -> dict[K, list[Candidate]]:
    """For English with its translations: those that spell a name as no one does, put right."""
    odd = {
        key: {word: name for name, word in spelt_names(english, found[0].text) if not is_word(word)}
        for key, (english, found) in drafts.items()
    }
    known, mended = by_sound(name for words in odd.values() for name in words.values()), {}
    for key, words in odd.items():
        if better := {word: known[name] for word, name in words.items() if name in known}:
            texts = {_swapped(text, better): score for text, score in reversed(drafts[key][1])}
            mended[key] = sorted(map(Candidate._make, texts.items()), key=lambda c: -c.score)
    return mended


def _swapped(hindi: str, better: Mapping[str, str]) -> str:
    return HINDI_WORD.sub(lambda word: better.get(word[0], word[0]), hindi)


@cache
def _hindi() -> Hindi:
    folder = store.location(catalogue.TRANSLITERATORS["hi"])
    return Hindi(Lexicon(folder), Speller(folder, 1))
