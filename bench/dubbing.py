"""Dubbing: how well the Hindi keeps time, how well it is understood, and what it costs."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import fmean

import numpy as np

from bench.inputs import Inputs, ffmpeg
from bench.race import run, table, words
from translatish.compute import allowed_cores
from translatish.lines import Timed
from translatish.metrics.edits import tallies, total
from translatish.models import store
from translatish.voice import Speaker
from translatish.voice.fitting import FASTEST, fit

_HEARD = 20  # sentences that Whisper listens to
_MINUTES = 2


def _lines(inputs: Inputs) -> list[Timed]:
    """Our own Hindi for the 22 minutes of read chapters."""
    if not (path := inputs.scratch / "lecture.hi.tsv").exists():
        run(words("translatish", inputs.video, "--format", "tsv"))
    return [Timed.parse(line) for line in path.read_text().splitlines()]


def dub_timing(inputs: Inputs, rounds: int) -> None:
    """The lecture, three times over. The plan is what is measured; `dub_sound` checks it."""
    lines, rows = _lines(inputs), []
    for voice in "hf_beta", "hf_alpha", "hm_omega", "espeak":
        speaker, lap = Speaker(voice), lines[-1].end + 1
        lengths = [speaker.prepare(line.text).seconds for line in lines]
        hour = [
            (line.start + n * lap, length, line.start + n * lap)
            for n in range(3)
            for line, length in zip(lines, lengths, strict=True)
        ]
        slots = [*fit(hour, 3 * lap)]
        late = np.array([slot.start - start for slot, start in slots])
        shares = np.abs(late) < 0.3, [slot.rate == FASTEST for slot, _ in slots]
        figures = fmean(slot.rate for slot, _ in slots), late.max(), late[-1]
        rows.append([voice, *(f"{fmean(s):.1%}" for s in shares), *(f"{n:.2f}" for n in figures)])
    heads = ["", "Within 0.3 s", "At the top rate", "Mean rate", "Latest, s", "The last, s"]
    table("An hour of dubbing", heads, rows)


def dub_sound(inputs: Inputs, rounds: int) -> None:
    """whisper-small's transcript of the fitted speech, without punctuation."""
    from faster_whisper import WhisperModel
    from scipy.signal import resample_poly

    listener = WhisperModel(
        str(store.get("openai/whisper-small")), compute_type="int8", cpu_threads=allowed_cores()
    )
    lines, rows = [line for line in _lines(inputs)[:_HEARD] if line.end - line.start < 20], []
    spoken = [*Speaker().fitted(lines)]
    for one in spoken:
        sound = np.pad(resample_poly(one.samples / 32768, 16_000, Speaker.rate), 4000).astype("f4")
        parts, _ = listener.transcribe(sound, "hi", temperature=0, without_timestamps=True)
        rows.append((" ".join(part.text for part in parts), one.line.text))
    figures = {
        "CER": f"{total(tallies(rows, normalize=True)).error_rate:.1%}",
        "Mean rate": f"{fmean(one.rate for one in spoken):.2f}",
        "Within 0.3 s": f"{fmean(abs(one.start - one.line.start) < 0.3 for one in spoken):.0%}",
    }
    table(f"{len(spoken)} fitted sentences", [*figures], [figures.values()])


def dub_cost(inputs: Inputs, rounds: int) -> None:
    rows, lines = [], _lines(inputs)
    for voice, minutes in ("hf_beta", _MINUTES), ("espeak", _MINUTES), ("espeak", 10 * _MINUTES):
        ffmpeg(
            "-i",
            inputs.video,
            "-c",
            "copy",
            "-t",
            60 * minutes,
            part := inputs.scratch / "part.mp4",
        )
        hindi = inputs.lines("part.tsv", (str(line) for line in lines if line.end < 60 * minutes))
        done = run(words("ts-speak", hindi, "--into", part, "--voice", voice, "--force"))
        rows.append([voice, minutes, f"{done.seconds:.0f}", f"{done.peak_mb:.0f}"])
    table("ts-speak --into", ["", "Minutes of video", "Seconds", "Peak MB"], rows)


def first_subtitle(inputs: Inputs, rounds: int) -> None:
    """In Chromium, from choosing an hour of video to its first line."""
    from playwright.sync_api import sync_playwright

    video, command = inputs.looped(1), [Path(sys.executable).with_name("ts-serve"), "--port", "0"]
    shutil.rmtree(data := inputs.scratch / "data", ignore_errors=True)
    settings = {"stdout": subprocess.PIPE, "env": os.environ | {"TRANSLATISH_DATA": str(data)}}
    with subprocess.Popen(command, text=True, **settings) as server, sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(server.stdout.readline().strip())
        time.sleep(2)  # as a person would, to find the file
        began = time.perf_counter()
        page.set_input_files("#file", video)
        page.wait_for_selector("#lines li")
        row = [f"{video.stat().st_size / 1e6:.0f}", f"{time.perf_counter() - began:.1f}"]
        server.kill()
    table("The first subtitle", ["MB", "Seconds"], [row])
