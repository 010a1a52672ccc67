"""Lines to lines in another script."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Protocol

from translatish.compute import allowed_cores
from translatish.files import StrPath
from translatish.lines import BATCH_LINES
from translatish.models import catalogue, store
from translatish.streams import batches
from translatish.translit.hindi import Hindi
from translatish.translit.lexicon import Lexicon
from translatish.translit.roman import Roman
from translatish.translit.speller import Speller


class _Converter(Protocol):
    def candidates(self, texts: Sequence[str], count: int) -> list[list[str]]: ...


class Transliterator:
    """The arguments are `ts-translit`'s options; `target` is `--to`."""

    def __init__(
        self,
        target: str = "hi",
        *,
        scheme: str | None = None,
        model: StrPath | None = None,
        threads: int | None = None,
    ) -> None:
        if target not in catalogue.TRANSLITERATORS or (scheme and target == "ja"):
            raise ValueError("target is hi, roman or ja, and a scheme is for the first two")
        if scheme:
            from translatish.translit.schemes import Scheme

            self._converter: _Converter = Scheme(scheme, target == "roman")
            return
        folder = Path(model or store.location(catalogue.TRANSLITERATORS[target]))
        lexicon, speller = Lexicon(folder), Speller(folder, threads or allowed_cores())
        if target == "ja":
            from translatish.translit.japanese import Japanese

            self._converter = Japanese(lexicon)
        else:
            self._converter = (Hindi if target == "hi" else Roman)(lexicon, speller)

    def convert(self, texts: Iterable[str]) -> Iterator[str]:
        """One result for each text, in order."""
        for batch in batches(texts, BATCH_LINES):
            yield from (best for best, *_ in self.candidates(batch))

    def candidates(self, texts: Sequence[str], count: int = 1) -> list[list[str]]:
        """Up to `count` different results for each text, best first."""
        return self._converter.candidates(texts, count)
