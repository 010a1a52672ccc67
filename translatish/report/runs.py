"""Sections for a training run and for a grid."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from translatish.corpus.read import read_pairs
from translatish.files import read_lines
from translatish.metrics.bleu import Bleu
from translatish.models.folder import ModelFolder
from translatish.report.blocks import Bars, Block, Heat, Section, Series, Table, plot
from translatish.report.translations import translations_section
from translatish.training.folders import LEADERBOARD, RUN, SUMMARY, read_json
from translatish.training.texts import leaderboard_rows, summary_rows


def run_sections(folder: Path) -> Iterator[Section]:
    """An unfinished run has only its curves."""
    name, summary, log = folder.resolve().name, read_json(folder / SUMMARY), _log(folder)
    losses = {"training": "loss", "dev": "dev_loss", "dev, averaged weights": "average_loss"}
    perplexities = {name: key.replace("loss", "perplexity") for name, key in [*losses.items()][1:]}
    blocks: list[Block] = [
        plot("Loss", "epoch", "nats a piece, unsmoothed", _curves(log, losses)),
        plot("Perplexity", "epoch", "perplexity", _curves(log, perplexities)),
        plot("Learning rate", "epoch", "rate", _curves(log, {"": "rate"})),
        plot("Gradient norm", "epoch", "before clipping", _curves(log, {"": "gradient_norm"})),
    ]
    if not summary:
        yield Section(f"Run: {name}", f"unfinished, at step {log[-1]['step']:,}", blocks)
        return
    rows = dict(summary_rows(summary))
    parameters = {part.replace("_", " "): n for part, n in summary["parameters"].items()}
    blocks[:0] = Table("Results", [], [*rows.items()]), Bars("Parameters", parameters)
    for order, padding in summary["padding"].items():
        lengths = sorted(padding["example"])
        places = range(len(lengths))
        series = {"padding": (places, lengths[-1:] * len(places)), "pieces": (places, lengths)}
        title = f"A {order} batch; such batches are {padding['share']:.0%} padding"
        blocks.append(plot(title, "sentence", "target length", series, "bars"))
    if summary["attention"]:
        blocks.append(Heat("Attention, for a dev pair", **summary["attention"]))
    yield Section(f"Run: {name}", rows["kept"], blocks)
    if summary["test"]:
        pairs = list(read_pairs(folder / "test.tsv", ["1", "2"]))
        outputs = {way: list(read_lines(folder / f"test.{way}.txt")) for way in summary["test"]}
        bleu = Bleu(tokenize=read_json(folder / RUN)["recipe"]["search"]["tokenize"])
        model = ModelFolder.open(folder)
        known = None if model.vocabulary.is_dir() else model
        sources, references = zip(*pairs, strict=True)
        section = translations_section(name, outputs, references, sources, bleu, known)
        times = {
            f"{way}, {how}": test[f"ms_{how}"]
            for how in ("batched", "alone")
            for way, test in summary["test"].items()
        }
        latency = Bars("Milliseconds a sentence", times, "{:.1f}")
        yield section._replace(blocks=[latency, *section.blocks])


def grid_section(folder: Path) -> Section:
    board = read_json(folder / LEADERBOARD)
    (heads, *rows), runs = leaderboard_rows(board), board["runs"]
    curves: dict[str, Any] = {}
    for run in runs:
        curves |= _curves(_log(folder / run["name"]), {run["name"]: "dev_perplexity"})
    costs = {run["name"]: ([run["seconds"]], [run["bleu"]]) for run in runs}
    blocks: list[Block] = [
        Table(f"Leaderboard, by {board['ranked_by']}", heads, rows),
        Bars("Dev perplexity", {run["name"]: run["perplexity"] for run in runs}, "{:.2f}"),
        plot("Dev perplexity by epoch", "epoch", "perplexity", curves),
        plot("Dev BLEU against training time", "seconds", "greedy BLEU", costs, "dots"),
    ]
    summary = f"{len(runs)} runs; {runs[0]['name']} has the best {board['ranked_by']}"
    return Section(f"Grid: {folder.resolve().name}", summary, blocks)


def _log(folder: Path) -> list[dict[str, float]]:
    return [*map(json.loads, read_lines(folder / "log.jsonl"))]


def _curves(log: list[dict[str, float]], keys: dict[str, str]) -> Series:
    """The first row is from before training, and would flatten the rest."""
    return {
        name: ([row["epoch"] for row in log[1:]], [row[key] for row in log[1:]])
        for name, key in keys.items()
        if key in log[-1]
    }
