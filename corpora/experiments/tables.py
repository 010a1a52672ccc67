"""python -m corpora.experiments.tables EXPERIMENT RUNS FILE: published figures beside ours."""

import json
import math
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import Any

from translatish.corpus.read import read_pairs
from translatish.files import read_lines, write_text
from translatish.metrics.bleu import Bleu
from translatish.metrics.faults import tally, verdicts
from translatish.models.folder import ModelFolder
from translatish.text import simplified

type Row = tuple[str, object, object]

_FUNNEL = {
    "read": 9103,
    "empty": 19,
    "duplicate": 9,
    "wrong script": 1,
    "too long": 361,
    "length ratio": 171,
    "kept": 8542,
}
_DECODERS = {"greedy": (21.03, 0.90, 19.7), "beam": (12.47, 0.96, 136.5)}
_GRID = 41.89, 42.13, 45.09, 46.00, 46.23, 46.35, 49.10, 50.06
_DOMAINS = {"ted": (53.01, 4), "everyday": (36.9, 2), "legal": (12.0, 4)}  # BLEU, longest n-gram


def _json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def urdu_rnn(runs: Path) -> Iterator[Row]:
    run = runs / "urdu-rnn"
    summary, funnel = _json(run / "summary.json"), _json(runs / "urdu/funnel.json")
    yield from ((f"Pairs: {name}", count, funnel[name]) for name, count in _FUNNEL.items())
    split = _json(runs / "urdu/split.json")
    for name, count in {"train": 6823, "dev": 864, "test": 855}.items():
        yield f"Split: {name}", count, split[name]
    yield "English vocabulary", 3821, summary["vocabularies"]["source"]
    yield "Urdu vocabulary", 4094, summary["vocabularies"]["target"]
    yield "Parameters", 4_914_942, sum(summary["parameters"].values())
    yield "Dev perplexity, smoothed", 41.34, math.exp(summary["kept"]["smoothed_loss"])
    yield "Dev perplexity, plain", None, summary["kept"]["perplexity"]
    yield "Best epoch", 10, round(summary["kept"]["epoch"])
    for name, (unigrams, bleu, milliseconds) in _DECODERS.items():
        test = summary["test"][name]
        yield f"BLEU-1, {name}", unigrams, test["bleu_n"][0]
        yield f"BLEU-4, {name}", bleu, test["bleu"]
        yield f"ms a sentence, {name}, alone", milliseconds, test["ms_alone"]
        yield f"ms a sentence, {name}, batched", None, test["ms_batched"]
    sources, references = zip(*read_pairs(run / "test.tsv"), strict=True)
    rows = list(zip(read_lines(run / "test.beam.txt"), references, sources, strict=True))
    groups = tally(verdicts(rows, words := Bleu(tokenize="word"), ModelFolder.open(run)), words)
    published = {"hallucination": 65.7, "partial match": 29.4}
    for name, count in groups["all"]["classes"].items():
        yield f"{name.capitalize()}, %", published.get(name), 100 * count / len(rows)
    shared = ((set(output.split()), set(reference.split())) for output, reference, _ in rows)
    few = sum(len(ours & theirs) < len(theirs) / 5 for ours, theirs in shared)
    yield "Under a fifth of the reference's words, %", 65.7, 100 * few / len(rows)
    for name, lines, bleu in ("in distribution", 655, 1.015), ("out of distribution", 200, 0.739):
        yield f"Sentences {name}", lines, groups.get(name, {}).get("lines", 0)
        yield f"BLEU-4 {name}", bleu, groups.get(name, {}).get("bleu")


def urdu_grid(runs: Path) -> Iterator[Row]:
    board = sorted(_json(runs / "urdu-grid/leaderboard.json")["runs"], key=lambda run: run["name"])
    for run, published in zip(board, _GRID, strict=True):
        settings = ", ".join(f"{value:g}" for value in run["settings"].values())
        yield f"Smoothed perplexity: {settings}", published, math.exp(run["smoothed_loss"])


def urdu_ladder(runs: Path) -> Iterator[Row]:
    board = {run["name"]: run for run in _json(runs / "urdu-ladder/leaderboard.json")["runs"]}
    for name in _json(runs / "urdu-ladder/grid.json")["runs"]:
        yield f"BLEU-4: {name}", 0.96 if name == "rnn" else None, board[name]["test"]["bleu"]


def hindi_lstm(runs: Path) -> Iterator[Row]:
    for domain, (published, order) in _DOMAINS.items():
        references = [pair[1] for pair in read_pairs(runs / f"hindi/{domain}/test.tsv")]
        outputs = {
            "LSTM": runs / f"hindi-{domain}/test.greedy.txt",
            "bundled model": runs / f"hindi/{domain}.bundled",
        }
        for name, path in outputs.items():
            lines = (line.replace("<unk>", "?") for line in read_lines(path))
            rows = [
                [simplified(text, lowercase=True, strip_punctuation=True) for text in row]
                for row in zip(lines, references, strict=True)
            ]
            # The published measure counts a space as a character.
            spelt = ([text.replace(" ", "_") for text in row] for row in rows)
            scores = Bleu(tokenize="char", smooth="none").sentences(spelt)
            loose = mean(score.bleu_n[order - 1] for score in scores)
            title = f"{domain}, {name}"
            yield f"{title}: character BLEU-{order}", published if name == "LSTM" else None, loose
            yield f"{title}: standard BLEU", None, Bleu().corpus(rows).bleu


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}"
    return f"{value:,}" if isinstance(value, int) else str(value or "")


if __name__ == "__main__":
    experiment, runs, file = sys.argv[1:]
    rows = globals()[experiment.replace("-", "_")](Path(runs))
    lines = (f"| {' | '.join(map(_cell, row))} |\n" for row in rows)
    write_text(file, [f"| {experiment} | Published | Reproduced |\n|---|---|---|\n", *lines, "\n"])
