"""BLEU and chrF++, equal to sacreBLEU's. The n-grams are counted here, in bulk, for speed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import sacrebleu
from numpy.typing import NDArray

from translatish.compute import allowed_cores
from translatish.metrics import ngrams, tokenisers
from translatish.metrics.ngrams import Counts
from translatish.streams import map_batches
from translatish.text import simplified

type Row = Sequence[str]  # an output, then its references

ORDER = 4
_CHARACTER_ORDER, _WORD_ORDER, _BETA = 6, 2, 2
_BLEU_COLUMNS = 2 + 2 * ORDER  # two lengths, the matches, the totals; chrF++'s counts follow
_BATCH_ROWS = 400  # small enough to be sorted within the processor's cache


class Score(NamedTuple):
    """Scores run from 0 to 100. The lists hold one figure for each n-gram size, 1 to 4."""

    bleu: float
    chrf: float
    bleu_n: list[float]
    precisions: list[float]
    matches: list[int]
    totals: list[int]
    brevity_penalty: float
    output_length: int
    reference_length: int
    signature: str
    chrf_signature: str


@dataclass(frozen=True, kw_only=True)
class Bleu:
    tokenize: str = "13a"
    lowercase: bool = False
    ignore_punctuation: bool = False
    smooth: str = "exp"
    smooth_value: float | None = None
    threads: int | None = None

    def corpus(self, rows: Iterable[Row]) -> Score:
        total = sum(counts.sum(axis=0) for counts in self.counts(rows))
        if isinstance(total, int):
            raise ValueError("there are no rows to score")
        return self.score(total)

    def sentences(self, rows: Iterable[Row]) -> Iterator[Score]:
        """As in sacreBLEU, a sentence too short for 4-grams is judged on the sizes that it has."""
        for counts in self.counts(rows):
            yield from (self.score(row, effective=True) for row in counts)

    def counts(self, rows: Iterable[Row]) -> Iterator[Counts]:
        """Blocks of (rows, counts). Any sum of their rows can be given to `score`."""
        split = tokenisers.tokeniser(self.tokenize)

        def count(batch: list[Row]) -> list[Counts]:
            (width,) = set(map(len, batch))
            texts = [self._prepared(text) for row in batch for text in row]
            bleu = _bleu_counts(ngrams.tokens(map(split, texts), width))
            tally = np.tile([1, width - 1], (len(batch), 1))  # of rows and references
            return [np.hstack([bleu, _chrf_counts(texts, width), tally])]

        return map_batches(count, rows, most=_BATCH_ROWS, workers=self.threads or allowed_cores())

    def score(self, counts: Counts, *, effective: bool = False) -> Score:
        by_order = [self._bleu(counts, n, effective) for n in range(1, ORDER + 1)]
        full = by_order[-1]
        matches, totals = counts[2:_BLEU_COLUMNS].reshape(2, -1).tolist()
        lengths = full.sys_len, full.ref_len
        return Score(
            full.score,
            float(_chrf(counts[_BLEU_COLUMNS:-2])),
            [one.score for one in by_order],
            *(full.precisions, matches, totals, full.bp, *lengths),
            *self._signatures(counts[-1] // counts[-2], effective),
        )

    def _prepared(self, text: str) -> str:
        if self.tokenize == "indic":
            text = tokenisers.indic(text)
        return simplified(text, self.lowercase, self.ignore_punctuation)

    def _bleu(self, counts: Counts, order: int, effective: bool) -> Any:
        output, reference, *rest = counts[:_BLEU_COLUMNS].tolist()
        return sacrebleu.BLEU.compute_bleu(
            *(rest[:order], rest[ORDER : ORDER + order], output, reference),
            *(self.smooth, self.smooth_value, effective, order),
        )

    def _signatures(self, references: int, effective: bool) -> tuple[str, str]:
        head = f"nrefs:{references}|case:{'lc' if self.lowercase else 'mixed'}"
        tail = f"{'punct:no|' * self.ignore_punctuation}version:{sacrebleu.__version__}"
        smooth, default = self.smooth, sacrebleu.BLEU.SMOOTH_DEFAULTS[self.smooth]
        if default is not None:
            smooth += f"[{default if self.smooth_value is None else self.smooth_value:.2f}]"
        tokens = "none" if self.tokenize == "word" else self.tokenize
        return (
            f"{head}|eff:{'yes' if effective else 'no'}|tok:{tokens}|smooth:{smooth}|{tail}",
            f"{head}|eff:yes|nc:{_CHARACTER_ORDER}|nw:{_WORD_ORDER}|space:no|"
            f"{'tok:indic|' * (tokens == 'indic')}{tail}",
        )


def _bleu_counts(words: ngrams.Symbols) -> Counts:
    output, references = words.lengths[:, :1], np.sort(words.lengths[:, 1:])
    nearest = np.take_along_axis(references, abs(references - output).argmin(1, keepdims=True), 1)
    matches = ngrams.matches(words, ORDER, pooled=True)
    return np.hstack([output, nearest, matches[:, 0], ngrams.totals(words, ORDER)[:, 0]])


def _chrf_counts(texts: list[str], width: int) -> Counts:
    """For each row, against its best reference: matches, output totals and reference totals."""
    kinds = (
        (ngrams.characters(texts, width), _CHARACTER_ORDER),
        (ngrams.tokens(map(tokenisers.chrf_words, texts), width), _WORD_ORDER),
    )
    matches = np.dstack([ngrams.matches(*kind, pooled=False) for kind in kinds])
    totals = np.dstack([ngrams.totals(*kind) for kind in kinds])
    counts = np.dstack([matches, totals[:, :1] * (totals[:, 1:] > 0), totals[:, 1:]])
    return counts[np.arange(len(counts)), _chrf(counts).argmax(axis=1)]


def _chrf(counts: Counts) -> NDArray[np.float64]:
    """The F-score of the mean precision and recall, over the n-gram sizes that both sides have."""
    matches, output, reference = np.split(counts, 3, axis=-1)
    sizes = np.maximum(1, (output > 0).sum(axis=-1))
    precision, recall = (
        (matches / np.maximum(1, total)).sum(axis=-1) / sizes for total in (output, reference)
    )
    weighted = np.maximum(_BETA**2 * precision + recall, 1e-300)
    scores: NDArray[np.float64] = 100 * (1 + _BETA**2) * precision * recall / weighted
    return scores
