"""Sorting translations into eight classes of error, and scoring familiar and odd input apart."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import batched
from typing import Any, NamedTuple

from translatish.errors import InputError
from translatish.metrics import tokenisers
from translatish.metrics.bleu import Bleu
from translatish.metrics.ngrams import Counts
from translatish.models.folder import ModelFolder
from translatish.models.vocabulary import UNK

CLASSES = (
    *("acceptable", "hallucination", "repetition", "over-generation", "under-generation"),
    *("reordering", "near miss", "partial match"),
)
_ACCEPTABLE, _OVER, _UNDER, _RIGHT_WORDS, _HIGH_OVERLAP = 20, 2.0, 0.3, 0.8, 0.5
_LONGEST, _UNKNOWN = 31, 2  # past these, a source is out of distribution
_LOOP_WORDS, _LOOP_TIMES = 8, 3


class Verdict(NamedTuple):
    fault: str
    bleu: float
    familiar: bool | None  # None without a source
    counts: Counts


def verdicts(
    rows: Iterable[Sequence[str]], bleu: Bleu, model: ModelFolder | None = None
) -> Iterator[Verdict]:
    """A row is an output, a reference and perhaps a source. `model` says which words are known."""
    split = tokenisers.tokeniser(bleu.tokenize)
    if model and model.vocabulary.is_dir():
        raise InputError(model.path, "a hub model has no unknown words; leave it out")
    vocabulary = model.vocabularies()[0] if model else None
    for block in batched(rows, 5000, strict=False):
        counts = [one for part in bleu.counts(row[:2] for row in block) for one in part]
        for (output, reference, *source), own in zip(block, counts, strict=True):
            score, familiar = bleu.score(own, effective=True).bleu, None
            if source:
                pieces = (
                    vocabulary.encode(model.config.plain(*source)) if model and vocabulary else []
                )
                familiar = len(source[0].split()) <= _LONGEST and pieces.count(UNK) < _UNKNOWN
            words = ([w for w in split(text) if _is_word(w)] for text in (output, reference))
            yield Verdict(_fault(score, *words), score, familiar, own)


def tally(found: Iterable[Verdict], bleu: Bleu) -> dict[str, dict[str, Any]]:
    """For all the lines, and for each distribution: their number, scores and classes."""
    classes: dict[str, Counter[str]] = {}
    totals: dict[str, Any] = {}
    for fault, _, familiar, counts in found:
        sides = {None: [], True: ["in distribution"], False: ["out of distribution"]}[familiar]
        for group in "all", *sides:
            classes.setdefault(group, Counter())[fault] += 1
            totals[group] = totals.get(group, 0) + counts
    return {
        group: {"lines": seen.total(), "bleu": score.bleu, "chrf": score.chrf}
        | {"classes": {name: seen[name] for name in CLASSES}}
        for group, seen in sorted(classes.items())
        for score in [bleu.score(totals[group])]
    }


def _fault(bleu: float, output: list[str], reference: list[str]) -> str:
    """The first class that fits."""
    shared = (Counter(output) & Counter(reference)).total()
    overlap = 2 * shared / max(1, len(output) + len(reference))
    fits = (
        bleu >= _ACCEPTABLE,
        bool(output) and not shared,
        _loops(output) and not _loops(reference),
        len(output) > _OVER * len(reference),
        len(output) < _UNDER * len(reference),
        overlap >= _RIGHT_WORDS,
        overlap >= _HIGH_OVERLAP,
        True,
    )
    return CLASSES[fits.index(True)]


def _is_word(token: str) -> bool:
    """A shared full stop is no shared word."""
    return any(map(str.isalnum, token))


def _loops(words: list[str]) -> bool:
    for size in range(1, _LOOP_WORDS + 1):
        echoes = bytes(map(str.__eq__, words, words[size:], strict=False))
        if b"\1" * (size * (_LOOP_TIMES - 1)) in echoes:
            return True
    return False
