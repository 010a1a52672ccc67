"""Timing whole processes, in turn, so that a busy machine slows every side alike."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median
from typing import NamedTuple

PEERS = Path(__file__).parent / "peers"


class Run(NamedTuple):
    seconds: float
    peak_mb: float  # of its largest process
    output: str


def words(*parts: object) -> str:
    return shlex.join(map(str, parts))


def run(command: str) -> Run:
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    with tempfile.TemporaryFile() as output, tempfile.NamedTemporaryFile("r") as peak:
        # GNU time starts it, because a child of this process would inherit our own peak.
        timed = ["/usr/bin/time", "-f", "%M", "-o", peak.name, "bash", "-o", "pipefail", "-c"]
        start = time.perf_counter()
        subprocess.run(
            [*timed, command], stdout=output, env=os.environ | {"PATH": path}, check=True
        )
        seconds = time.perf_counter() - start
        output.seek(0)
        return Run(seconds, int(peak.read()) / 1000, output.read().decode())


def race(
    title: str, commands: dict[str, str], rounds: int, quality: Callable[[str], str] = lambda _: ""
) -> None:
    """The first command is ours. Ratios are taken round by round."""
    rounds_run = [[run(command) for command in commands.values()] for _ in range(rounds)]
    rows = []
    for index, name in enumerate(commands):
        runs = [one[index] for one in rounds_run]
        ratios = [one[index].seconds / one[0].seconds for one in rounds_run]
        spread = f" ({min(ratios):.2f}-{max(ratios):.2f})" if index and rounds > 1 else ""
        seconds, peak = median(r.seconds for r in runs), max(r.peak_mb for r in runs)
        ratio = f"{median(ratios):.2f}{spread}"
        rows.append([name, f"{seconds:.2f}", ratio, f"{peak:.0f}", quality(runs[0].output)])
    table(title, ["", "Seconds", "Time against the first", "Peak MB", "Quality"], rows)


def table(title: str, heads: list[str], rows: Iterable[Iterable[object]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(heads)} |\n|{'---|' * len(heads)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
