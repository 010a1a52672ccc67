"""The prepared folder, and an endless weighted stream of training pairs from it."""

import json
import lzma
import random
from collections.abc import Iterable, Iterator
from itertools import accumulate, filterfalse
from pathlib import Path
from typing import NamedTuple

from sentencepiece import SentencePieceProcessor

from corpora.en_hi.variety import TAGS, Variety
from translatish.core.batches import Pair
from translatish.core.vocabulary import first_pieces

PIECES, HINDI_PIECES = 32_000, 6_144


class Source(NamedTuple):
    """`lines` are English, a tab and Hindi; each is drawn `weight` times as often as usual."""

    lines: list[str]
    weight: float
    tag: str = ""
    reverse: float = 0.0  # the chance of running from Hindi to English


def read_lines(path: Path) -> list[str]:
    return lzma.decompress(path.read_bytes()).decode().split("\n")[:-1]


def write_lines(path: Path, lines: Iterable[str], preset: int = 6) -> None:
    part = path.with_suffix(".part")
    part.write_bytes(lzma.compress("".join(f"{line}\n" for line in lines).encode(), preset=preset))
    part.replace(path)


class Data:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        model = (folder / "vocab.model").read_bytes()
        self.vocabulary = SentencePieceProcessor(model_proto=model)
        self.hindi = first_pieces(model, HINDI_PIECES)
        self.tags = {tag: self.vocabulary.piece_to_id(tag) for tag in TAGS}
        self._lexicon = json.loads(read_lines(folder / "lexicon.json.xz")[0])
        self._names = [line.split("\t") for line in read_lines(folder / "spellings.tsv.xz")]

    def parallel(self, scale: float = 1.0, reverse: float = 0.0) -> list[Source]:
        """Archaic and noisy sources are tagged: the model learns their words, not their style."""
        unlike = {line for path in self.folder.glob("unlike.tsv.xz") for line in read_lines(path)}
        return [
            Source(
                [
                    *filterfalse(
                        unlike.__contains__, read_lines(self.folder / f"{source['name']}.tsv.xz")
                    )
                ],
                scale * source["weight"],
                "<marked>" * source["marked"],
                reverse,
            )
            for source in json.loads((self.folder / "sources.json").read_bytes())
        ]

    def pairs(self, sources: list[Source], dice: random.Random) -> Iterator[Pair]:
        variety = Variety(self._lexicon, self._names, dice)
        streams = [(source, _endless(source.lines, dice)) for source in sources]
        shares = list(accumulate(len(source.lines) * source.weight for source in sources))
        while True:
            [(source, lines)] = dice.choices(streams, cum_weights=shares)
            english, hindi = next(lines).split("\t")
            if dice.random() < source.reverse:
                backwards = [self.tags["<reverse>"], *self.hindi.encode(hindi)]
                yield backwards, self.vocabulary.encode(english)
                continue
            if dice.random() < 0.04 and english.endswith("."):  # speakers run sentences together
                more = next(lines).split("\t")
                english, hindi = f"{english} {more[0]}", f"{hindi} {more[1]}"
            parts, hindi = variety.vary(english, hindi)
            yield self._encode([source.tag, *parts], dice.random() < 0.1), self.hindi.encode(hindi)

    def _encode(self, parts: list[str], resegment: bool) -> list[int]:
        """Odd segmentations teach the spelling inside pieces, which names need."""
        pieces = []
        for part in filter(None, parts):
            if part in self.tags:
                pieces.append(self.tags[part])
            else:
                pieces += self.vocabulary.encode(
                    part, enable_sampling=resegment, alpha=0.3, nbest_size=-1
                )
        return pieces


def _endless(lines: list[str], dice: random.Random) -> Iterator[str]:
    while True:
        yield from dice.sample(lines, len(lines))
