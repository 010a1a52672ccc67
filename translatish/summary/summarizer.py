"""Choosing among the sentences of one text."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from translatish.compute import allowed_cores
from translatish.lines import Timed
from translatish.summary import head
from translatish.summary.chapters import boundaries
from translatish.summary.choosing import Length, choose
from translatish.summary.encoder import WIDTH, Array, Encoder
from translatish.summary.features import centrality, features, words_of

_USUAL = Length()
_FEWEST_WORDS = 5  # a shorter sentence is chosen only when the others run out
_ASIDE = re.compile(r"\{\w+\}|\[[^\[\]]{1,40}\]")  # a transcriber's note


class Summarizer:
    """The lines or sentences of one English text go in; its methods may be called again."""

    def __init__(self, *, threads: int | None = None) -> None:
        self._encoder = Encoder(threads or allowed_cores())

    def choose(
        self, sentences: Sequence[str], length: Length = _USUAL, *, spoken: bool = False
    ) -> list[int]:
        """The places of the sentences that matter most, in order."""
        if not sentences:
            return []
        scores, vectors = self._scored(sentences, spoken)
        return sorted(choose(scores, vectors, [len(s.split()) for s in sentences], length))

    def summarize(self, lines: Sequence[Timed], length: Length = _USUAL) -> list[Timed]:
        """A translated line is judged by its English. Lines with no times are prose."""
        spoken = any(line.end for line in lines)
        return [lines[n] for n in self.choose([*map(english_of, lines)], length, spoken=spoken)]

    def topics(
        self, sentences: Sequence[str], count: int | None = None
    ) -> list[tuple[int, int, int]]:
        """Each chapter's first sentence, the one after its last, and the one that best names it."""
        if not sentences:
            return []
        scores, vectors = self._scored(sentences, spoken=True)
        kept = np.flatnonzero(vectors.any(axis=1))
        starts = kept[boundaries(vectors[kept], count)[1:]].tolist() if len(kept) else []
        return [
            (a, b, a + int((scores[a:b] + 10 * centrality(vectors[a:b])).argmax()))
            for a, b in pairwise([0, *starts, len(sentences)])
        ]

    def chapters(self, lines: Sequence[Timed], count: int | None = None) -> list[Timed]:
        """A line that spans each topic, with its most telling sentence."""
        return [
            lines[title]._replace(start=lines[first].start, end=lines[after - 1].end)
            for first, after, title in self.topics([*map(english_of, lines)], count)
        ]

    def read(self, sentences: Sequence[str], spoken: bool = False) -> tuple[list[int], Array]:
        """The places of the sentences worth judging, and what a head sees of each."""
        plain = [_ASIDE.sub(" ", sentence) for sentence in sentences]
        kept = [n for n, text in enumerate(plain) if len(words_of(text)) >= _FEWEST_WORDS]
        if not kept:
            return [], np.zeros((0, WIDTH))
        vectors = self._encoder.encode(texts := [plain[n] for n in kept])
        return kept, np.hstack([vectors, features(texts, vectors, spoken)])

    def _scored(self, sentences: Sequence[str], spoken: bool) -> tuple[Array, Array]:
        scores, vectors = (
            np.full(len(sentences), -50.0),
            np.zeros((len(sentences), WIDTH), np.float32),
        )
        kept, seen = self.read(sentences, spoken)
        if kept:
            scores[kept], vectors[kept] = head.scores(seen), seen[:, :WIDTH]
        return scores, vectors


def english_of(line: Timed) -> str:
    return next((text for text in (line.text, *line.earlier) if is_roman(text)), line.text)


def is_roman(text: str) -> bool:
    return 2 * sum(letter > "\u024f" for letter in text if letter.isalpha()) <= sum(
        map(str.isalpha, text)
    )
