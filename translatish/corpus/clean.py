"""Normalising pairs, and dropping those that would teach a model nothing good."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from translatish.corpus.languages import normaliser, script_share
from translatish.corpus.read import Pair
from translatish.corpus.spool import length, percentile, slices, spooled
from translatish.errors import TranslatishError


@dataclass(kw_only=True)
class Cleaner:
    """The fields are `ts-corpus clean`'s options. `funnel` is filled before the first pair."""

    languages: tuple[str, str] = "en", "hi"
    simplify: bool = False
    min_words: int = 1
    script: float = 0.4
    percentile: float = 100
    ratio: tuple[float, float] = 0.25, 4
    funnel: dict[str, int] = field(default_factory=dict, init=False)

    def clean(self, pairs: Iterable[Pair]) -> Iterator[Pair]:
        fields = {"key": "q", "source": "H", "target": "H", "in_script": "?"}
        with spooled(self._measured(pairs), **fields) as (facts, again):
            yield from compress(again, self._kept(facts))

    def _measured(self, pairs: Iterable[Pair]) -> Iterator[tuple[Pair, tuple[int, ...]]]:
        left, right = (normaliser(language, self.simplify) for language in self.languages)
        left_share, right_share = map(script_share, self.languages)
        for source, target in pairs:
            pair = source, target = left(source), right(target)
            in_script = min(left_share(source), right_share(target)) >= self.script
            yield pair, (hash(pair), length(source), length(target), in_script)

    def _kept(self, facts: NDArray[Any]) -> NDArray[np.bool_]:
        """Each filter sees only what the ones before it have left."""
        kept, source, target = np.ones(len(facts), bool), facts["source"], facts["target"]
        self.funnel = {"read": len(facts)}

        def keep(name: str, good: NDArray[np.bool_]) -> None:
            self.funnel[name] = int((kept & ~good).sum())
            kept[~good] = False
            if not kept.any():
                cause = f"the filter “{name}” drops the last" if len(facts) else "none came in"
                raise TranslatishError(f"no {'-'.join(self.languages)} pairs are left: {cause}")

        keep("empty", np.minimum(source, target) >= self.min_words)
        first = np.zeros(len(facts), bool)
        for part in slices(facts["key"]):
            first[part[np.unique(facts["key"][part], return_index=True)[1]]] = True
        keep("duplicate", first)
        keep("wrong script", facts["in_script"])
        most = [percentile(side[kept], self.percentile) for side in (source, target)]
        keep("too long", (source <= most[0]) & (target <= most[1]))
        ratio = np.divide(target, np.maximum(source, 1), dtype=np.float32).round(2)
        keep("length ratio", (self.ratio[0] <= ratio) & (ratio <= self.ratio[1]))
        self.funnel["kept"] = int(kept.sum())
        return kept
