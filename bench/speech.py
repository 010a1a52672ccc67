"""Recognition: speed, word error rate, sentence times and memory."""

import random
import sys
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import starmap
from pathlib import Path

import numpy as np

from bench.inputs import Inputs, Spoken, samples
from bench.race import PEERS, race, run, table, words
from bench.text import plain_translator
from translatish.compute import allowed_cores
from translatish.lines import Timed, text_of
from translatish.media.decode import RATE
from translatish.metrics.edits import tallies, total
from translatish.models import catalogue, store
from translatish.quality import QUALITIES
from translatish.subtitles import read_subtitles
from translatish.subtitles.dialogue import cue_lines


def _peer(setting: str, *paths: object) -> str:
    model = store.get(catalogue.RECOGNISER)
    return words(sys.executable, PEERS / "whisper.py", model, setting, *paths)


def _timed(output: str) -> list[Timed]:
    return [line for line in map(Timed.parse, output.splitlines()) if line]


def _wer(spoken: Spoken, output: str) -> str:
    heard = defaultdict(list)
    for line in output.splitlines():
        timed = Timed.parse(line)
        heard[timed.source if timed else next(iter(spoken))].append(text_of(line))
    rows = [(" ".join(heard[path]), text) for path, text in spoken.items()]
    return f"{100 * total(tallies(rows, 'wer', normalize=True)).error_rate:.2f}"


def _batched(spoken: Spoken) -> dict[str, str]:
    return {"faster-whisper, batched and greedy": _peer("batched", *spoken)}


def _race(title: str, spoken: Spoken, rounds: int, peers: dict[str, str]) -> None:
    commands = {"ts-asr": words("ts-asr", *spoken)} | peers
    race(title, commands, rounds, lambda output: f"WER {_wer(spoken, output)}")


def lecture(inputs: Inputs, rounds: int) -> None:
    _race("22 minutes of continuous speech", inputs.lecture, rounds, _batched(inputs.lecture))


def slower_peers(inputs: Inputs, rounds: int, whisper_cpp: Path | None = None) -> None:
    peers = {"faster-whisper, defaults": _peer("default", *inputs.lecture)}
    if whisper_cpp:
        greedy = ["-m", whisper_cpp, "-t", allowed_cores(), "-bs", 1, "-bo", 1, "-np"]
        command = words("whisper-cli", *greedy, *inputs.lecture)
        peers["whisper.cpp, greedy"] = f"{command} 2>/dev/null | cut -d ']' -f 2-"
    _race("The same 22 minutes, beside slower peers", inputs.lecture, rounds, peers)


def clips(inputs: Inputs, rounds: int) -> None:
    _race("100 clips of a few seconds", inputs.clips, rounds, _batched(inputs.clips))


def main_job(inputs: Inputs, rounds: int) -> None:
    commands = {
        "translatish": words("translatish", inputs.video, "--force"),
        "ts-extract, ts-asr, ts-translate, ts-subs": (
            f"{words('ts-extract', inputs.video)} | ts-asr | ts-translate | ts-subs"
        ),
        "faster-whisper's defaults, then CTranslate2": (
            f"{_peer('default', inputs.video)} | {plain_translator()}"
        ),
    }
    race("22 minutes of video to Hindi", commands, rounds)


def accuracy(inputs: Inputs, rounds: int) -> None:
    sets = {name: inputs.spoken(name) for name in ("read", "long", "accent")}
    sets |= {"noisy": inputs.noisy, "fast": inputs.fast}
    silent = sorted((inputs.speech / "nonspeech").glob("*.opus"))
    systems = {"ts-asr": partial(words, "ts-asr")}
    systems |= {f"faster-whisper, {s}": partial(_peer, s) for s in ("default", "batched")}

    def row(name: str, command: Callable[..., str]) -> list[object]:
        rates = [_wer(spoken, run(command(*spoken)).output) for spoken in sets.values()]
        invented = sum(len(line.text.split()) for line in _timed(run(command(*silent)).output))
        return [name, *rates, invented]

    table("Word error rate, %", ["", *sets, "Words in nonspeech"], starmap(row, systems.items()))


def qualities(inputs: Inputs, rounds: int) -> None:
    sets = inputs.chapter, inputs.spoken("accent")

    def row(quality: str) -> list[str]:
        chapter, accent = (run(words("ts-asr", "--quality", quality, *spoken)) for spoken in sets)
        rates = _wer(sets[0], chapter.output), _wer(sets[1], accent.output)
        return [quality, *rates, f"{chapter.seconds:.0f}", f"{chapter.peak_mb:.0f}"]

    heads = ["--quality", "WER, chapter", "WER, accent", "Seconds, chapter", "Peak MB"]
    table("What each --quality costs and gives", heads, map(row, QUALITIES))


def _onset(sound: np.ndarray) -> int:
    """The first 10 ms within 25 dB of the loudest; a loudness rule knows nothing of our VAD."""
    power = (sound[: len(sound) // 160 * 160].reshape(-1, 160).astype(float) ** 2).mean(axis=1)
    loud = np.convolve(power > power.max() / 10**2.5, np.ones(5), "valid") == 5  # not a click
    return int(loud.argmax()) * 160


def timing(inputs: Inputs, rounds: int) -> None:
    chance, parts, starts = random.Random(0), [], []
    for path, text in chance.sample(list(inputs.spoken("read").items()), 60):
        parts.append(np.zeros(int(chance.uniform(0.5, 4) * RATE)))
        sound = samples(path)
        starts.append(((sum(map(len, parts)) + _onset(sound)) / RATE, text))
        parts.append(sound)
    moby = inputs.speech / "long" / "moby-dick.opus"
    cues = cue_lines(read_subtitles(moby.with_suffix(".vtt")), "")
    cases = {
        "60 read clips, joined with silences": (inputs.wav("joined", parts), starts),
        "moby-dick.vtt": (moby, [(cue.start, cue.text) for cue in cues]),
    }
    rows = []
    for name, (path, truth) in cases.items():
        for system, command in (
            ("ts-asr", words("ts-asr", path)),
            ("faster-whisper", _peer("default", path)),
        ):
            found = np.array([line.start for line in _timed(run(command).output)])
            errors = [abs(found - start).min() for start, _ in truth]
            rows.append([name, system, *(f"{e:.3f}" for e in np.percentile(errors, [50, 90]))])
    heads = ["", "", "Median", "90th percentile"]
    table("Seconds from each true start to the nearest printed one", heads, rows)


def memory(inputs: Inputs, rounds: int) -> None:
    def row(name: str, video: Path) -> list[str]:
        done = run(words("translatish", video, "--force"))
        return [name, f"{done.seconds:.0f}", f"{done.peak_mb:.0f}"]

    videos = {"1 hour": inputs.looped(1), "10 hours": inputs.looped(10)}
    table("translatish on a long video", ["", "Seconds", "Peak MB"], starmap(row, videos.items()))


def extract(inputs: Inputs, rounds: int) -> None:
    video, wav = inputs.looped(1), inputs.scratch / "hour.wav"
    peer = ["ffmpeg", "-nostdin", "-v", "error", "-y", "-i", video, "-vn", "-ac", 1, "-ar", RATE]
    commands = {"ts-extract": words("ts-extract", video, "-o", wav), "ffmpeg": words(*peer, wav)}
    race("The sound of one hour of video", commands, rounds)
