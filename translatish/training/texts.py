"""A run's results in words: for the terminal, and for the model's card."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from translatish.models.folder import Config
from translatish.tables import aligned

if TYPE_CHECKING:
    from translatish.training.job import Job

_WHY = {"epochs": "the last epoch", "time": "the time limit", "patience": "no more gain"}


def summary_rows(summary: dict[str, Any]) -> Iterator[tuple[str, str]]:
    def listed(counts: dict[str, int]) -> str:
        return ", ".join(f"{name.replace('_', ' ')} {count:,}" for name, count in counts.items())

    yield "pairs", listed(summary["pairs"])
    yield "vocabularies", listed(summary["vocabularies"])
    yield "parameters", f"{sum(summary['parameters'].values()):,}: {listed(summary['parameters'])}"
    if kept := summary.get("kept"):
        time = (
            f"{summary['epoch']:.3g} epochs, {summary['step']:,} steps, {summary['seconds']:.0f} s"
        )
        yield "training", f"{time}; stopped by {_WHY[summary['stopped']]}"
        dev = f"dev perplexity {kept['perplexity']:.2f}, greedy BLEU {kept['bleu']:.2f}"
        yield "kept", f"{kept['weights']}, from epoch {kept['epoch']:.3g}: {dev}"
    for name, test in summary.get("test", {}).items():
        scores = f"BLEU {test['bleu']:.2f}, chrF++ {test['chrf']:.2f}"
        yield f"test, {name}", f"{scores}, {test['ms_batched']:.1f} ms a sentence"


def leaderboard_rows(board: dict[str, Any]) -> Iterator[list[str]]:
    """The heads come first."""
    varied = [
        key.removeprefix("model.").removeprefix("train.") for key in board["runs"][0]["settings"]
    ]
    yield ["run", "dev perplexity", "dev BLEU", "parameters", "seconds", *varied]
    for row in board["runs"]:
        figures = f"{row['perplexity']:.2f}", f"{row['bleu']:.2f}", f"{row['parameters']:,}"
        yield [row["name"], *figures, f"{row['seconds']:.0f}", *map(str, row["settings"].values())]


def card(job: "Job", config: Config, summary: dict[str, Any]) -> Iterator[str]:
    data = job.recipe.data
    files = [data.train] if isinstance(data.train, str) else [*data.train]
    names = ", ".join(f"`{Path(f).name}`" for f in [*files, *filter(None, [data.back_translate])])
    start = f", starting from `{Path(job.start).name}`" if job.start else ""
    yield f"# {config.source} to {config.target}: {config.shape['architecture']}\n\n"
    yield f"Trained by `ts-train` on {names}{start}. `run.json` holds the recipe.\n"
    yield "The licences of its data may bind these weights: name them here before sharing.\n\n"
    yield from (f"- {name}: {text}\n" for name, text in summary_rows(summary))


def result_lines(result: dict[str, Any]) -> Iterator[str]:
    if "runs" in result:
        yield from aligned(leaderboard_rows(result))
    elif result:
        yield from aligned(summary_rows(result))
