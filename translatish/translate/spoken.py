"""Speech as its speaker would have written it: no fillers, stutters, false starts or slurs."""

import re

_SLURS = {
    "gonna": "going to",
    "wanna": "want to",
    "gotta": "have to",
    "'ve gotta": " have to",
    "kinda": "kind of",
    "sorta": "sort of",
    "outta": "out of",
    "lemme": "let me",
    "gimme": "give me",
    "dunno": "don't know",
    "y'all": "you all",
    "'cause": "because",
    "c'mon": "come on",
}
_SLUR = re.compile(rf"(?i)(?:'ve gotta|(?<![\w'])(?:{'|'.join(_SLURS)}))\b")
_NOISE = r"(?<![\w'-])(?:[Uu]+(?:h*m+|h+)|[Ee]rm|er|^Er(?=,)|[Hh]m+)(?![\w'-])(?:,|\.\.\.)?"
_FILLER = re.compile(rf"(,? ?)(?<!\d )(?:{_NOISE}|(?<=, )(?:you know|like|I mean),|^Like,)")
# Only these are taken for stutters: "very very", "had had" and "that that" are meant.
_SMALL = (
    r"(?:i|we|you|he|she|it|they|the|an?|and|but|to|of|in|if|this|my|our|what|when|so|there)"
    r"(?:'[a-z]{1,2})?"
)
_PAUSE = r"(?:,| ?-+|\.\.\.)? "
_MEANT = r"(?:you|it|in|to|this|so|there),|a\W+(?-i:A)|(?-i:A)\W"  # "if you heat it, it melts"
_STUTTER = re.compile(
    rf"(?i)(?<![\w'-])(?:(?!{_MEANT})({_SMALL}){_PAUSE}(?=\1 )"
    rf"|((?!and |of |to |in )(?:{_SMALL}|let)(?: [a-z']+){{1,2}}){_PAUSE}(?=\2 ))"
)
_BROKEN_WORD = re.compile(r"(?i)(?<![\w'-])([a-z]{1,6})- (?=\1)")
_RESTART = re.compile(r"(?i)^(i|we|you|he|she|it|they)\b(?:'\w+)?(?: [a-z']+){0,2} ?-+ (?=\1\b)")


def fluent(text: str) -> str:
    """A sentence that is nothing but a filler stays."""
    tidy = _SLUR.sub(lambda found: _SLURS[found[0].lower()], text)
    tidy = _FILLER.sub(_gap, tidy).lstrip(" ,")
    for pattern in (_BROKEN_WORD, _RESTART, _STUTTER):
        tidy = pattern.sub("", tidy)
    if tidy == text or not any(map(str.isalpha, tidy)):
        return text
    return tidy[0].upper() + tidy[1:] if text[0].isupper() else tidy


def _gap(filler: re.Match[str]) -> str:
    """The comma after an opening word, such as "So,", is the sentence's own."""
    opening = filler.string.find(" ") == filler.start() + 1
    return "," if opening and filler[1].startswith(",") else ""
