"""Scores as the commands print them."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import starmap
from typing import TYPE_CHECKING

from translatish.tables import aligned

if TYPE_CHECKING:
    from translatish.metrics.bleu import Score
    from translatish.metrics.bootstrap import Difference
    from translatish.metrics.edits import Tally

_NAMES = {"bleu": "BLEU", "chrf": "chrF++"}


def corpus_report(
    score: Score, differences: Mapping[str, Difference], as_json: bool
) -> Iterator[str]:
    if as_json:
        compared = {name: difference._asdict() for name, difference in differences.items()}
        yield json.dumps(score._asdict() | ({"compare": compared} if compared else {}))
        return
    yield f"BLEU       {score.bleu:.2f}  {score.signature}"
    yield f"chrF++     {score.chrf:.2f}  {score.chrf_signature}"
    columns = zip(score.bleu_n, score.precisions, score.matches, score.totals, strict=True)
    for n, (bleu, precision, matches, total) in enumerate(columns, 1):
        yield f"BLEU-{n}     {bleu:.2f}  {n}-gram precision {precision:.2f} ({matches}/{total})"
    lengths = f"{score.output_length} tokens against {score.reference_length}"
    yield f"brevity    {score.brevity_penalty:.3f}  {lengths}"
    for name, (ours, margin, theirs, their_margin, chance) in differences.items():
        both = f"{ours:.2f} ± {margin:.2f} against {theirs:.2f} ± {their_margin:.2f}"
        yield f"{_NAMES[name] + ' gap':<10} {ours - theirs:+.2f}  {both}, p = {chance:.4f}"


def sentence_report(score: Score, as_json: bool) -> str:
    if as_json:
        return json.dumps(score._asdict())
    return "\t".join(f"{value:.2f}" for value in (score.bleu, score.chrf, *score.bleu_n[:-1]))


def tally_report(tally: Tally, metric: str, as_json: bool, *, bare: bool = False) -> str:
    """`bare` gives tab-separated figures, for one line among many."""
    value = tally.error_rate if metric in ("cer", "wer") else tally.accuracy
    if as_json:
        rates = {metric: value} if metric in ("cer", "wer") else {}
        figures = {"score": tally.score, "accuracy": tally.accuracy, **tally._asdict()}
        return json.dumps({"metric": metric, **rates, **figures})
    count = tally.errors if metric in ("cer", "wer") else tally.score
    if bare:
        return f"{count}\t{tally.length}\t{100 * value:.2f}"
    return {
        "edit": f"score {count} of {tally.length}, accuracy {value:.2%}",
        "cer": f"CER {value:.2%}, {count} errors in {tally.length} characters",
        "wer": f"WER {value:.2%}, {count} errors in {tally.length} words",
        "accuracy": f"accuracy {value:.2%}, {count} of {tally.length} lines right",
    }[metric]


def rouge_report(rows: Iterable[Sequence[str]], as_json: bool, *, each: bool) -> Iterator[str]:
    from translatish.metrics.rouge import mean_rouge, rouge

    for score in starmap(rouge, rows) if each else [mean_rouge(rows)]:
        figures = [f"{100 * value:.2f}" for value in score]
        named = "ROUGE-1 {}, ROUGE-2 {}, ROUGE-L {}".format(*figures)
        yield json.dumps(score._asdict()) if as_json else "\t".join(figures) if each else named


def fault_report(
    rows: Iterable[Sequence[str]], tokenize: str, model: str | None, as_json: bool, *, each: bool
) -> Iterator[str]:
    """`each` gives a line for each row: its class, its BLEU and perhaps its distribution."""
    from translatish.metrics.bleu import Bleu
    from translatish.metrics.faults import CLASSES, tally, verdicts
    from translatish.models import store

    bleu = Bleu(tokenize=tokenize)
    found = verdicts(rows, bleu, store.translator(model) if model else None)
    if each:
        for fault, score, familiar, _ in found:
            side = {} if familiar is None else {"distribution": "in" if familiar else "out"}
            plain = "\t".join([fault, f"{score:.2f}", *side.values()])
            yield json.dumps({"class": fault, "bleu": score} | side) if as_json else plain
    elif as_json:
        yield json.dumps(tally(found, bleu))
    else:
        groups = tally(found, bleu)
        columns = [
            [name, str(group["lines"]), f"{group['bleu']:.2f}", f"{group['chrf']:.2f}"]
            + [f"{n} ({n / group['lines']:.1%})" for n in group["classes"].values()]
            for name, group in groups.items()
        ]
        yield from aligned(zip(["", "lines", *_NAMES.values(), *CLASSES], *columns, strict=True))
