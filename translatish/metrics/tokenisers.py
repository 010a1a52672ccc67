"""Preparing text for the scorers, and cutting it into tokens."""

import string
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import chain

import regex

type Tokeniser = Callable[[str], Iterable[str]]

_INDIC_MARK = regex.compile(r"[[\p{P}\p{S}]--[.,:]]|(?<!\d)[.,:]|[.,:](?!\d)", regex.V1)
_INDIC_SPELLING = str.maketrans({"|": "।", "\u200b": "", "\u200c": "", "\u200d": "", "\ufeff": ""})


def indic(text: str) -> str:
    """One spelling for nukta letters and the danda, no joiners, and every mark set apart."""
    text = unicodedata.normalize("NFC", text.translate(_INDIC_SPELLING))
    return _INDIC_MARK.sub(r" \g<0> ", text)


def tokeniser(name: str) -> Tokeniser:
    match name:
        case "13a":
            from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

            split = Tokenizer13a()  # type: ignore[no-untyped-call]
            return _by_word(lambda word: split(word).split())
        case "intl":
            from sacrebleu.tokenizers.tokenizer_intl import TokenizerV14International

            international = TokenizerV14International()  # type: ignore[no-untyped-call]
            return lambda text: international(text.rstrip()).split()
        case "char":
            return lambda text: "".join(text.split())
        case "word" | "indic":
            return str.split
    raise ValueError(f"no tokeniser is called {name!r}")


def _by_word(split: Tokeniser) -> Tokeniser:
    """For rules that never look past a space: each distinct word is cut only once."""
    cached = lru_cache(1 << 18)(split)
    return lambda text: chain.from_iterable(map(cached, text.split()))


@_by_word
def chrf_words(word: str) -> Iterable[str]:
    """chrF++ sets one mark apart, from the end of a word if it can."""
    if len(word) > 1 and word[-1] in string.punctuation:
        return word[:-1], word[-1]
    return (word[0], word[1:]) if len(word) > 1 and word[0] in string.punctuation else (word,)
