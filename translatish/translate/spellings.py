"""A second opinion from the transliterator: how a name is spelt, and how usual some Hindi is."""

import threading
from collections.abc import Iterable, Mapping
from functools import cache

from translatish.models import catalogue, store
from translatish.translate.engine import Candidate
from translatish.translate.names import HINDI_WORD, spells, spelt_names
from translatish.translit.hindi import Hindi
from translatish.translit.lexicon import START, Lexicon
from translatish.translit.speller import Speller

_UNKNOWN = 16.0  # nats, for a word that the corpus lacks

_turn = threading.Lock()


def is_word(hindi: str) -> bool:
    """Whether Hindi text really has it, or each of its words."""
    return all(map(_hindi().knows, hindi.split()))


def surprise(hindi: str) -> float:
    """The mean cost of its words in nats, each after those before it."""
    context, costs = START, []
    for word in HINDI_WORD.findall(hindi):
        cost, context = _lexicon().follow(context, word, _UNKNOWN)
        costs.append(cost)
    return sum(costs) / len(costs) if costs else _UNKNOWN / 2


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
    return Hindi(_lexicon(), Speller(store.location(catalogue.TRANSLITERATORS["hi"]), 1))


@cache
def _lexicon() -> Lexicon:
    return Lexicon(store.location(catalogue.TRANSLITERATORS["hi"]))
