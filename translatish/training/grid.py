"""Several runs in one folder, and their leaderboard."""

from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import msgspec

from translatish.core.devices import Team
from translatish.errors import InputError
from translatish.training.folders import GRID, LEADERBOARD, holding, write_json
from translatish.training.job import Job
from translatish.training.recipe import flattened
from translatish.training.run import OnProgress, run


def run_grid(
    jobs: Mapping[str, Job],
    folder: Path,
    team: Team,
    *,
    force: bool = False,
    on_progress: OnProgress | None = None,
) -> dict[str, Any]:
    """Finished runs whose job is unchanged are kept. The ranking never looks at the test set."""
    with ExitStack() as stack:
        if team.rank == 0:
            stack.enter_context(holding(folder, GRID))
            if (folder / LEADERBOARD).exists() and not force:
                raise InputError(folder, "it holds a finished grid; --force brings it up to date")
            write_json(folder / GRID, {"runs": [*jobs]})
            (folder / LEADERBOARD).unlink(missing_ok=True)
        settings = {n: flattened(msgspec.to_builtins(job.recipe)) for n, job in jobs.items()}
        first = next(iter(settings.values()))
        varied = [key for key in first if any(one[key] != first[key] for one in settings.values())]
        rows: list[dict[str, Any]] = []
        for name, job in jobs.items():
            summary = run(
                job, folder / name, team, force=force, reuse=True, on_progress=on_progress
            )
            rows.append(
                {"name": name, "settings": {key: settings[name][key] for key in varied}}
                | {"parameters": sum(summary["parameters"].values()), **summary["kept"]}
                | {"seconds": summary["seconds"], "test": summary["test"].get("beam", {})}
            )
        # Perplexities can be compared only over the same pieces of the same text.
        by_bleu = any(key.startswith(("target.", "data.")) for key in varied)
        rows.sort(key=lambda row: -row["bleu"] if by_bleu else row["loss"])
        board = {"ranked_by": "dev BLEU" if by_bleu else "dev perplexity", "runs": rows}
        if team.rank == 0:
            write_json(folder / LEADERBOARD, board)
        return board
