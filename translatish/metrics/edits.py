"""Scores made from the Levenshtein distance: the edit score, CER, WER and accuracy."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from Levenshtein import distance

_UNITS: dict[str, Callable[[str], Sequence[str]]] = {
    "edit": str.strip,
    "cer": str.strip,
    "wer": str.split,
    "accuracy": lambda line: [line.strip()],
}


class Tally(NamedTuple):
    """In characters, in words for WER, and in lines for accuracy."""

    errors: int
    length: int  # of the reference

    @property
    def score(self) -> int:
        return self.length - self.errors

    @property
    def error_rate(self) -> float:
        """Against an empty reference, each insertion counts as one whole error."""
        return self.errors / max(1, self.length)

    @property
    def accuracy(self) -> float:
        return 1 - self.error_rate


def tallies(
    rows: Iterable[Sequence[str]], metric: str = "edit", *, normalize: bool = False
) -> Iterator[Tally]:
    """One for each (output, reference)."""
    units = _UNITS[metric]
    for output, reference in map(_normaliser(), rows) if normalize else rows:
        wanted = units(reference)
        yield Tally(distance(units(output), wanted), len(wanted))


def total(lines: Iterable[Tally]) -> Tally:
    errors = length = 0
    for line in lines:
        errors += line.errors
        length += line.length
    return Tally(errors, length)


def _normaliser() -> Callable[[Sequence[str]], list[str]]:
    import regex
    from whisper_normalizer.english import EnglishTextNormalizer

    from translatish.text import simplified

    english, other_script = EnglishTextNormalizer(), regex.compile(r"(?V1)[\p{L}--\p{Latin}]")

    def normalise(row: Sequence[str]) -> list[str]:
        if other_script.search(row[-1]):  # the English rules would strip its vowel signs
            return [simplified(unicodedata.normalize("NFC", text), True, True) for text in row]
        return [english(text.replace("’", "'")) for text in row]

    return normalise
