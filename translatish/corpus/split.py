"""Train, dev and test parts with the same spread of lengths, and no source sentence in two."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from hashlib import blake2b
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from translatish.corpus.read import Pair
from translatish.corpus.spool import length, percentile, slices, spooled
from translatish.errors import InputError, TranslatishError
from translatish.files import StrPath, replacing
from translatish.text import simplified

PARTS = "train", "dev", "test"


def folded(sentence: str) -> str:
    """Sentences that differ only in case or punctuation count as the same."""
    return simplified(sentence, lowercase=True, strip_punctuation=True)


@dataclass(kw_only=True)
class Splitter:
    """`dev` and `test` are shares if under 1, or else counts. Order has no bearing on the parts.

    `figures` is filled before the first pair.
    """

    dev: float = 0.1
    test: float = 0.1
    strata: int = 5
    seed: int = 42
    figures: dict[str, int] = field(default_factory=dict, init=False)

    def parts(self, pairs: Iterable[Pair]) -> Iterator[tuple[str, Pair]]:
        fields = {"source": "Q", "target": "q", "length": "H"}
        with spooled(map(self._measured, pairs), **fields) as (facts, again):
            parts = self._dealt(facts)
            self.figures = {name: int((parts == n).sum()) for n, name in enumerate(PARTS)}
            for side in "source", "target":
                self.figures[f"held-out {side}s in train"] = _leaks(facts[side], parts)
            for name, wanted in zip(PARTS, (1, self.dev, self.test), strict=True):
                if wanted and not self.figures[name]:
                    raise TranslatishError(f"{len(facts):,} pairs leave none for {name}")
            yield from zip(map(PARTS.__getitem__, parts), again, strict=True)

    def write(self, pairs: Iterable[Pair], folder: StrPath, *, force: bool = False) -> None:
        paths = {name: Path(folder, f"{name}.tsv") for name in PARTS}
        for path in filter(Path.exists, paths.values() if not force else ()):
            raise InputError(path, "already exists; --force replaces it")
        Path(folder).mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            drafts = {name: stack.enter_context(replacing(path)) for name, path in paths.items()}
            files = {
                name: stack.enter_context(draft.open("w", encoding="utf-8", newline=""))
                for name, draft in drafts.items()
            }
            for name, (source, target) in self.parts(pairs):
                files[name].write(f"{source}\t{target}\n")

    def _measured(self, pair: Pair) -> tuple[Pair, tuple[int, ...]]:
        source = folded(pair[0])
        key = int.from_bytes(blake2b(f"{self.seed} {source}".encode(), digest_size=8).digest())
        return pair, (key, hash(pair[1]), length(source))

    def _dealt(self, facts: NDArray[Any]) -> NDArray[np.uint8]:
        """In each stratum, the lowest keys are held out. Copies of a sentence share their key."""
        test, dev = (n if n < 1 else n / max(1, len(facts)) for n in (self.test, self.dev))
        edges = [percentile(facts["length"], 100 * n / self.strata) for n in range(1, self.strata)]
        strata = sum((facts["length"] > edge for edge in edges), np.zeros(len(facts), np.uint8))
        parts, before = np.zeros(len(facts), np.uint8), 0
        for stratum in range(self.strata):
            members = strata == stratum
            (keys := facts["source"][members]).sort()
            for part, share in (1, min(1, dev + test)), (2, min(1, test)):
                if count := round(share * (before + len(keys))) - round(share * before):
                    parts[members & (facts["source"] <= keys[count - 1])] = part
            before += len(keys)
        return parts


def _leaks(keys: NDArray[Any], parts: NDArray[np.uint8]) -> int:
    return sum(
        int(np.isin(keys[some[parts[some] > 0]], keys[some[parts[some] == 0]]).sum())
        for some in slices(keys)
    )
