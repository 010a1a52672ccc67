"""What `ts-train` does: check a recipe and its text, then train one run or a grid."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from translatish.errors import needing
from translatish.files import StrPath
from translatish.training.recipe import read_recipes


def train(
    recipe: str,
    overrides: Sequence[str] = (),
    folder: StrPath | None = None,
    *,
    start: str | None = None,
    force: bool = False,
    quiet: bool = True,
    threads: int | None = None,
    device: str = "auto",
) -> dict[str, Any]:
    """A run's summary or a grid's leaderboard. Under torchrun, only rank 0's is not empty.

    With no `folder`, nothing is trained, and the summary has only the sizes of the first run.
    """
    recipes = read_recipes(recipe, overrides)
    with needing("train"):
        from translatish.core.devices import Team
        from translatish.training.grid import run_grid
        from translatish.training.job import Job
        from translatish.training.run import run, sizes

    texts: dict[object, Job] = {}  # a grid's runs share what they read
    jobs = {}
    for name, one in recipes.items():
        key = one.data, one.source, one.target, one.train.seed, start and one.model
        texts[key] = texts.get(key) or Job.read(one, start)
        jobs[name] = texts[key]._replace(recipe=one)
    team = Team.join(device, threads)
    with _bar(not quiet and team.rank == 0) as show:
        if folder is None:
            result = sizes(next(iter(jobs.values())))
        elif "" in jobs:
            result = run(jobs[""], Path(folder), team, force=force, on_progress=show)
        else:
            result = run_grid(jobs, Path(folder), team, force=force, on_progress=show)
    return result if team.rank == 0 else {}


@contextmanager
def _bar(shown: bool) -> Iterator[Any]:
    from translatish.bars import tqdm

    layout = "{desc} {percentage:3.0f}%|{bar}| {elapsed} gone, at most {remaining} left{postfix}"
    bars: dict[Path, Any] = {}

    def show(folder: Path, done: float, row: dict[str, Any]) -> None:
        if folder not in bars:
            for bar in bars.values():
                bar.close()
            bars[folder] = tqdm(
                None, folder.name, 1, leave=False, initial=min(1, done), bar_format=layout
            )
        bars[folder].set_postfix_str(f"dev perplexity {row['dev_perplexity']:.2f}", refresh=False)
        bars[folder].update(min(1, done) - bars[folder].n)

    try:
        yield show if shown and sys.stderr.isatty() else None
    finally:
        for bar in bars.values():
            bar.close()
