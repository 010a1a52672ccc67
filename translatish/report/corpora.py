"""Sections for a corpus, its cleaning and its split."""

from collections import Counter
from pathlib import Path

import numpy as np

from translatish.corpus.read import read_pairs
from translatish.corpus.split import PARTS
from translatish.corpus.stats import SIDES, Figures, census, describe
from translatish.report.blocks import Bars, Block, Section, Table, plot

_WORDS = 15


def corpus_section(path: Path) -> Section:
    sides = dict(zip(SIDES, census(read_pairs(path)), strict=True))
    figures = {name: side.figures() for name, side in sides.items()}
    zipf, coverage = {}, {}
    for name, side in sides.items():
        counts = np.array(sorted(side.words.values(), reverse=True) or [0])
        ranks = np.unique(np.geomspace(1, len(counts), 200).round().astype(int))
        zipf[name] = ranks.tolist(), counts[ranks - 1].tolist()
        coverage[name] = ranks.tolist(), (100 * counts.cumsum() / counts.sum())[ranks - 1].tolist()
    lengths = {name: _shares(side.lengths) for name, side in sides.items()}
    blocks: list[Block] = [
        _figures("Counts", figures),
        *(
            Bars(f"Frequent {name} words", dict(side.words.most_common(_WORDS)))
            for name, side in sides.items()
        ),
        plot("Sentence lengths", "words", "% of sentences", lengths, "steps"),
        plot("Zipf's law", "rank of a word", "times seen", zipf, log="xy"),
        plot("Coverage", "commonest types", "% of tokens", coverage, log="x"),
    ]
    source, target = figures.values()
    summary = f"{source['sentences']:,} pairs; {source['types']:,} and {target['types']:,} types"
    return Section(f"Corpus: {path.name}", summary, blocks)


def funnel_section(path: Path, funnel: dict[str, int]) -> Section:
    dropped = {name: count for name, count in funnel.items() if name not in ("read", "kept")}
    left = funnel["read"] - np.cumsum([0, *dropped.values()])
    stages = ["read", *(f"after “{name}”" for name in dropped)]
    blocks = Bars("Pairs left", dict(zip(stages, left, strict=True))), Bars("Dropped", dropped)
    summary = f"{funnel['kept']:,} of {funnel['read']:,} pairs kept"
    return Section(f"Cleaning: {path.name}", summary, blocks)


def split_section(folder: Path) -> Section:
    paths = {name: folder / f"{name}.tsv" for name in PARTS}
    paths = {name: path for name, path in paths.items() if path.exists() and path.stat().st_size}
    lengths = {name: census(read_pairs(path))[0].lengths for name, path in paths.items()}
    sizes = {name: counts.total() for name, counts in lengths.items()}
    held_out = {
        f"{name} {side}": dict([*figures.items()][-3:])
        for name in [*paths][1:]
        for side, figures in describe(read_pairs(paths[name]), read_pairs(paths["train"])).items()
    }
    shares = {name: _shares(counts) for name, counts in lengths.items()}
    blocks: list[Block] = [
        Bars("Pairs", sizes),
        plot("Source lengths", "words", "% of the part", shares, "steps"),
        *([_figures("Against the training part", held_out)] if held_out else []),
    ]
    summary = ", ".join(f"{name} {size:,}" for name, size in sizes.items())
    return Section(f"Split: {folder.resolve().name}", summary, blocks)


def _shares(lengths: Counter[int]) -> tuple[list[int], list[float]]:
    sizes = sorted({near for size in lengths for near in (size - 1, size, size + 1)} - {-1})
    return sizes, [100 * lengths[size] / lengths.total() for size in sizes]


def _figures(title: str, columns: dict[str, Figures]) -> Table:
    names = next(iter(columns.values()))
    rows = [[name, *(f"{round(c[name], 2):,}" for c in columns.values())] for name in names]
    return Table(title, ["", *columns], rows)
