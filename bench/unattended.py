"""What a nightly job must survive: kills, overlaps, a large archive and long inputs."""

import json
import os
import random
import shutil
import subprocess
import sys
import time
from itertools import cycle, islice
from pathlib import Path

from bench.inputs import Inputs, ffmpeg, samples
from bench.race import run, table, words
from translatish.batch.claims import Claim
from translatish.batch.log import Log
from translatish.batch.options import Options
from translatish.batch.plan import Planner
from translatish.errors import fail
from translatish.files import write_text
from translatish.lines import Timed
from translatish.media.decode import RATE

_FILES, _BROKEN, _KILLS = 1000, 50, 50
_KINDS = "wav", "mp3", "opus", "flac", "m4a", "mkv", "mp4", "webm"


def _archive(inputs: Inputs, home: Path) -> set[str]:
    """Copies of 40 short clips in eight formats. Returns the names of those that are broken."""
    dice, seeds, broken = random.Random(0), [], set()
    for number, (clip, kind) in enumerate(zip([*inputs.spoken("read")][:40], cycle(_KINDS))):
        seeds.append(inputs.scratch / f"seed{number}.{kind}")
        ffmpeg("-i", inputs.wav("seed", [samples(clip)[: int(2.5 * RATE)]]), seeds[-1])
    for number in range(_FILES):
        seed = dice.choice(seeds)
        path, data = home / f"{number % 7}/talk {number // 14}{seed.suffix}", seed.read_bytes()
        path = path.with_stem(f"{path.stem}b") if path.exists() else path
        if number % (_FILES // _BROKEN) == 0:
            data = dice.choice([b"", b"Just words.\n", data[:20], bytes(5000)])
            broken.add(str(path))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        os.utime(path, (1e9, 1e9))
    return broken


def _outputs(folder: Path) -> dict[Path, bytes]:
    files = (p for p in folder.rglob("*") if p.is_file() and ".translatish" not in p.parts[:-1])
    return {path.relative_to(folder): path.read_bytes() for path in files}


def storm(inputs: Inputs, rounds: int) -> None:
    home, dice = inputs.scratch / "storm", random.Random(0)
    shutil.rmtree(home, ignore_errors=True)
    broken = _archive(inputs, home / "in")
    job = [Path(sys.executable).with_name("translatish"), home / "in", "-q", "--quality", "fast"]
    subprocess.run([*job, "--out-dir", home / "clean"], stderr=subprocess.DEVNULL)
    job += ["--out-dir", home / "out", "--log", home / "log", "--threads", "1"]
    runs, kills = [subprocess.Popen(job, stderr=subprocess.DEVNULL) for _ in range(2)], 0
    while kills < _KILLS and any(process.poll() is None for process in runs):
        time.sleep(dice.uniform(0.2, 4))
        kills += runs[which := dice.randrange(2)].poll() is None
        runs[which].kill()
        runs[which].wait()
        runs[which] = subprocess.Popen(job, stderr=subprocess.DEVNULL)
    for process in runs:
        process.wait()
    errors = subprocess.run(job, stderr=subprocess.PIPE, text=True).stderr
    clean, stormy = _outputs(home / "clean"), _outputs(home / "out")
    entries = map(json.loads, (home / "log").read_text().splitlines())
    done = [entry["source"] for entry in entries if entry["status"] == "done"]
    figures = {
        "Kills": kills,
        "Outputs of the clean run": len(clean),
        "Missing, extra or different": len({name for name, _ in clean.items() ^ stormy.items()}),
        "Done twice": len(done) - len(set(done)),
        "Broken files named": f"{sum(f'{name}: ' in errors for name in broken)} of {len(broken)}",
    }
    table(f"{_FILES} files, two overlapping runs", [*figures], [figures.values()])


def finished(inputs: Inputs, rounds: int) -> None:
    """The records are written as a run writes them, without the hours of recognition."""
    home = inputs.scratch / "finished"
    for number in range(10_000):
        (path := home / f"in/{number % 100}/talk {number}.mp4").parent.mkdir(
            parents=True, exist_ok=True
        )
        path.touch()
    planner = Planner(Options(out_dir=home / "out"), Log(None, fail))
    for task in planner.tasks([home / "in"]):
        with Claim(task).writing():
            planner.due(task)[0].output.write("Subtitles.\n" * 5000, whole=True)
    job = words("env", "TRANSLATISH_CACHE=/dev/null", "translatish", home / "in")
    job += f" --out-dir {words(home / 'out')}"
    commands = {"Plain": job, "--log": f"{job} --log {words(home / 'log')}"}
    rows = (
        [name, f"{min(run(job).seconds for _ in range(3)):.2f}"] for name, job in commands.items()
    )
    table("A run over 10,000 finished files, with no models", ["", "Seconds"], rows)


def many_lines(inputs: Inputs, rounds: int) -> None:
    pairs, rows = [pair for pair in inputs.pairs(100_000) if len(pair[0]) < 40], []
    english, hindi, timed = (inputs.scratch / name for name in ("many.en", "many.hi", "many.tsv"))
    filters = {
        "ts-bleu": (1_000_000, words("ts-bleu", hindi, "-i", hindi)),
        "ts-score": (1_000_000, words("ts-score", hindi, "-i", hindi)),
        "ts-subs": (1_000_000, f"{words('ts-subs', timed)} > /dev/null"),
        "ts-translate": (100_000, f"{words('ts-translate', english)} > /dev/null"),
    }
    for name, (most, command) in filters.items():
        runs = []
        for count in most // 10, most:
            for side, path in enumerate((english, hindi)):
                numbered = enumerate(islice(cycle(pairs), count))
                write_text(path, (f"{n // len(pairs)} {pair[side]}\n" for n, pair in numbered))
            lines = enumerate(hindi.read_text().split("\n")[:-1])
            write_text(timed, (f"{Timed('a', 3 * n, 3 * n + 2, text)}\n" for n, text in lines))
            runs.append(run(command))
        cells = [f"{done.seconds:.1f} s, {done.peak_mb:.0f} MB" for done in runs]
        rows.append([name, f"{most:,}", *cells])
    table("Ten times the lines", ["Filter", "Lines", "A tenth", "All"], rows)
