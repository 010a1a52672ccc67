"""The section for translations of a test set."""

from collections.abc import Mapping, Sequence

import numpy as np

from translatish.metrics.bleu import Bleu
from translatish.metrics.faults import tally, verdicts
from translatish.models.folder import ModelFolder
from translatish.report.blocks import Bars, Block, Section, Table, plot

_BANDS, _EXAMPLES = 6, 3


def translations_section(
    name: str,
    outputs: Mapping[str, Sequence[str]],
    references: Sequence[str],
    sources: Sequence[str] | None,
    bleu: Bleu,
    model: ModelFolder | None,
) -> Section:
    """`outputs` are by decoder. Errors and examples are the last one's."""
    lengths = np.array([len(text.split()) for text in sources or references])
    bands = np.searchsorted(np.unique(np.quantile(lengths, np.arange(1, _BANDS) / _BANDS)), lengths)
    members = [bands == band for band in np.unique(bands)]
    by_order: dict[str, float] = {}
    by_length, scores = {}, {}
    for way, texts in outputs.items():
        rows = list(zip(texts, references, *([sources] if sources else []), strict=True))
        found = list(verdicts(rows, bleu, model))
        counts = np.array([verdict.counts for verdict in found])
        scores[way] = score = bleu.score(counts.sum(axis=0))
        by_order |= {f"BLEU-{n} {way}".strip(): value for n, value in enumerate(score.bleu_n, 1)}
        by_length[way] = (
            [lengths[band].mean() for band in members],
            [bleu.score(counts[band].sum(axis=0)).bleu for band in members],
        )
    groups = tally(found, bleu)
    order = sorted(range(len(rows)), key=lambda index: -found[index].bleu)
    shown = dict.fromkeys(
        order[:_EXAMPLES] + order[len(order) // 2 :][:_EXAMPLES] + order[-_EXAMPLES:]
    )
    blocks: list[Block] = [
        Bars("BLEU by order", dict(sorted(by_order.items())), "{:.2f}"),
        plot("BLEU by length", f"{'source' if sources else 'reference'} words", "BLEU", by_length),
        Bars(f"Error classes {way and f'({way})'}", groups["all"]["classes"]),
        Table(
            "In and out of distribution" if sources else "Scores",
            ["", "lines", "BLEU", "chrF++"],
            [[n, g["lines"], f"{g['bleu']:.2f}", f"{g['chrf']:.2f}"] for n, g in groups.items()],
        ),
        Table(
            "The best, middling and worst",
            ["BLEU", "class", "output", "reference", "source"][: 2 + len(rows[0])],
            [[f"{found[index].bleu:.1f}", found[index].fault, *rows[index]] for index in shown],
        ),
    ]
    summary = "; ".join(f"{w} BLEU {s.bleu:.2f}, chrF++ {s.chrf:.2f}" for w, s in scores.items())
    return Section(f"Test: {name}", f"{summary.strip()} ({score.signature})", blocks)
