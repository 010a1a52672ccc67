"""For each language: one way to write each character, a simpler form, and its script."""

import re
import unicodedata
from collections.abc import Callable

import regex

_SCRIPTS = {
    "Latin": "en de es fr id it nl pt tr",
    "Devanagari": "hi mr ne sa",
    "Arabic": "ur ar fa",
    "Bengali": "bn as",
    "Gujarati": "gu",
    "Gurmukhi": "pa",
    "Kannada": "kn",
    "Malayalam": "ml",
    "Oriya": "or",
    "Tamil": "ta",
    "Telugu": "te",
}
_UNSEEN = "\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff"
_QUOTES = {"[“”„«»]": '"', "[‘’‚]": "'"}
_JOINERS = {"[\u200c\u200d]": ""}
_ADDRESSES = {r"https?://\S+|www\.\S+|(?<!\S)[\w.+-]+@[\w-]+\.\S+": ""}
_REPEATS = {r"[!?.,;:।]+(?=[!?.,;:।])": ""}
_NOTES = {r"\[[^\[\]]*\]|\([^()]*\)": ""}
# Patterns and what replaces them, in order. These lose no meaning.
_SPELLING = {
    "en": _QUOTES | _JOINERS,
    # र्इ is how old font converters garble ई.
    "hi": _QUOTES | _JOINERS | {"र्इ": "ई", r"(?<=[\u0900-\u097f]) ?[|।]": "।"},
    "ur": _QUOTES | _JOINERS | {"ك": "ک", "[يى]": "ی", "ـ": ""},
}
_SIMPLER = {
    "hi": _NOTES | _REPEATS | {"[।॥,?!]": r" \g<0> "},
    "ur": _NOTES | {"۔": " . ", "،": " , ", "؟": " ? ", "؛": " ; ", "٪": " % "},
}


def normaliser(language: str, simplify: bool) -> Callable[[str], str]:
    rules = {f"[{_UNSEEN}]": ""} | _SPELLING.get(language, {})
    if simplify:
        rules |= _ADDRESSES | _SIMPLER.get(language, _REPEATS)
    compiled = [(re.compile(pattern).sub, new) for pattern, new in rules.items()]
    # NFKC undoes Urdu's presentation forms. It also turns x² into x2, so English waits to be asked.
    compatible = language == "ur" or simplify

    def normalise(text: str) -> str:
        text = unicodedata.normalize("NFKC" if compatible else "NFC", text)
        text = text.lower() if simplify else text
        for replace, new in compiled:
            text = replace(new, text)
        return unicodedata.normalize("NFC", " ".join(text.split()))

    return normalise


def script_share(language: str) -> Callable[[str], float]:
    """Of a text's letters and marks, those in the language's script; 1 if that is not known."""
    script = next((name for name, codes in _SCRIPTS.items() if language in codes.split()), None)
    own = rf"\p{{scx={script}}}" if script else r"\p{L}"
    ours = regex.compile(rf"(?V1)[{own}&&[\p{{L}}\p{{M}}]]")
    others = regex.compile(rf"(?V1)[[\p{{L}}\p{{M}}]--{own}--\p{{Inherited}}]")

    def share(text: str) -> float:
        foreign = len(others.findall(text)) if script else 0
        return 1 - foreign / (foreign + len(ours.findall(text))) if foreign else 1.0

    return share
