"""Terms that a user has fixed: finding them in the English, and in its translation."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import regex

from translatish.corpus.read import Pair
from translatish.errors import InputError
from translatish.files import StrPath, label
from translatish.translate.names import ALSO_WORDS
from translatish.translate.sheets import read_sheet

_WORD = regex.compile(r"[\w&+#]+")
_GAP = regex.compile(r"[ .'’/-]*")
_ENDINGS = {"ा": "ा|े|ों", "ी": "ी|ियों|िया[ँं]", "ू": "ू|ुओं", "ई": "ई|इयों|इया[ँं]"}
_PLURAL = "(?:ों|ें|ओं|ए[ँं]|यों|या[ँं]|e?s)?"
_LONGEST = 200  # characters


class Term(NamedTuple):
    english: str
    wanted: str

    def count_in(self, answer: str) -> int:
        """A Hindi term may be inflected, unless it is a name."""
        stem, last = regex.escape(self.wanted[:-1]), self.wanted[-1]
        endings = None if self.english[0].isupper() else _ENDINGS.get(last)
        pattern = rf"(?<!\w){stem}(?:{endings or regex.escape(last)}){_PLURAL}(?!\w)"
        return len(regex.findall(pattern, unicodedata.normalize("NFC", answer)))


class Use(NamedTuple):
    start: int
    end: int
    term: Term


class Glossary:
    """An empty second cell keeps a term in English."""

    def __init__(self, pairs: Iterable[Pair], name: str = "glossary") -> None:
        self._terms: dict[tuple[str, ...], list[Term]] = defaultdict(list)
        for cells in pairs:
            english, wanted = (unicodedata.normalize("NFC", cell) for cell in cells)
            if not (key := tuple(_WORD.findall(english.casefold()))):
                raise InputError(name, f"the row for {wanted or english} has no term to look for")
            if max(len(english), len(wanted)) > _LONGEST:
                cause = f"a term is over {_LONGEST} characters; --memory takes sentences"
                raise InputError(name, cause)
            term = Term(english, wanted or english)
            for other in self._terms[key]:
                if other.english == english and other != term:
                    raise InputError(name, f"{english} is both {other.wanted} and {term.wanted}")
            self._terms[key].append(term)
        self._most_words = max(map(len, self._terms), default=0)

    @classmethod
    def of(cls, given: StrPath | Glossary | None) -> Glossary:
        if isinstance(given, Glossary):
            return given
        return cls(read_sheet(given), label(given)) if given else cls([])

    @property
    def english(self) -> list[str]:
        return [terms[0].english for terms in self._terms.values()]

    def uses(self, text: str) -> Iterator[Use]:
        """From the left, the longest term first. A plural counts."""
        words, at = [*_WORD.finditer(text)] if self._terms else [], 0
        keys = [word[0].casefold() for word in words]
        while at < len(words):
            for last in reversed(range(at, min(len(words), at + self._most_words))):
                start, end = words[at].start(), words[last].end()
                term = self._term(keys[at : last + 1], text[start:end])
                if term and _GAP.fullmatch(_WORD.sub("", text[start:end])):
                    yield Use(start, end, term)
                    at = last
                    break
            at += 1

    def _term(self, keys: list[str], written: str) -> Term | None:
        *front, last = keys
        for singular in _singulars(last):
            terms = self._terms.get((*front, singular), [])
            for term in sorted(terms, key=lambda term: not written.startswith(term.english)):
                if written.startswith(term.english) or not _needs_its_case(term.english):
                    plural = singular != last and term.wanted == term.english
                    return term._replace(wanted=written) if plural else term
        return None


def _singulars(word: str) -> Iterator[str]:
    yield word
    if len(word) > 3 and word.endswith("s") and not word.endswith("ss") and word != "news":
        yield word[:-1]
        if word.endswith(("ses", "xes", "ches", "shes", "oes")):
            yield word[:-2]
        if word.endswith(("ies", "lves", "arves", "eaves", "oaves", "ieves", "ooves")):
            yield word[:-3] + ("y" if word[-3] == "i" else "f")


def _needs_its_case(english: str) -> bool:
    """IT is not "it", nor Will "will"."""
    acronym = english.isupper() and len(english) <= 3
    return (
        acronym
        or english in ("AIDS", "SAT")
        or (english.istitle() and english.lower() in ALSO_WORDS)
    )
