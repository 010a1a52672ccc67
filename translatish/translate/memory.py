"""Lines that a subtitler has corrected, to be used again as they are."""

from collections.abc import Iterable

from translatish.corpus.read import Pair
from translatish.text import split_sentences
from translatish.translate.spans import plain_marks


class Memory:
    """Of two corrections of one line, the later holds."""

    def __init__(self, pairs: Iterable[Pair]) -> None:
        self._exact: dict[str, str] = {}
        parts: dict[str, str] = {}
        for english, corrected in filter(all, pairs):
            self._exact[plain_marks(english)] = corrected
            sides = [[*map(" ".join, split_sentences(s.split()))] for s in (english, corrected)]
            if len(sides[0]) == len(sides[1]) > 1:
                parts |= zip(map(plain_marks, sides[0]), sides[1], strict=True)
        self._exact = parts | self._exact
        self._loose = {_loosely(english): text for english, text in self._exact.items()}

    def get(self, text: str) -> str | None:
        if not self._exact:
            return None
        text = plain_marks(text)
        return self._exact.get(text) or self._loose.get(_loosely(text))


def _loosely(text: str) -> str:
    """A recogniser varies in its capitals, commas and last stop. An acronym keeps its case."""
    words = (word.rstrip(",") for word in text.rstrip(".").split())
    return " ".join(word if word[1:].isupper() else word.casefold() for word in words)
