"""The benchmarks' inputs, made from the data folder into a scratch folder. Needs ffmpeg."""

import lzma
import random
import subprocess
import wave
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

import numpy as np

from translatish.media import Clip
from translatish.media.decode import RATE, open_sound

type Spoken = dict[str, str]  # each recording's transcript, by its path


def samples(path: str) -> np.ndarray:
    with open_sound(Clip(path)) as sound:
        return np.concatenate(list(sound.blocks))


def ffmpeg(*arguments: object) -> None:
    subprocess.run(["ffmpeg", "-nostdin", "-v", "error", "-y", *map(str, arguments)], check=True)


class Inputs:
    def __init__(self, data: Path, scratch: Path) -> None:
        self.data, self.scratch, self.speech = data, scratch, data / "speech"

    def spoken(self, name: str) -> Spoken:
        folder = self.speech / name
        if name == "long":
            return {
                str(p): p.with_suffix(".txt").read_text() for p in sorted(folder.glob("*.opus"))
            }
        rows = (line.split("\t") for line in (folder / "refs.tsv").read_text().splitlines())
        return {str(folder / file): text for file, text in rows}

    def wav(self, name: str, parts: Iterable[np.ndarray]) -> str:
        with wave.open(path := str(self.scratch / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(
                np.concatenate(list(parts)).clip(-32768, 32767).astype("<i2").tobytes()
            )
        return path

    def lines(self, name: str, lines: Iterable[str]) -> Path:
        (path := self.scratch / name).write_text("".join(f"{line}\n" for line in lines))
        return path

    @cached_property
    def lecture(self) -> Spoken:
        """The three chapters, end to end: 22 minutes."""
        chapters = {path: text for path, text in self.spoken("long").items() if "chapter" in path}
        return {self.wav("lecture", map(samples, chapters)): " ".join(chapters.values())}

    @cached_property
    def video(self) -> Path:
        picture, video = self.scratch / "picture.mp4", self.scratch / "lecture.mp4"
        ffmpeg("-f", "lavfi", "-i", "testsrc2=s=640x360:r=25:d=10", "-crf", 30, picture)
        (sound,) = self.lecture
        settings = ["-ar", 48_000, "-ac", 2, "-c:v", "copy", "-t", len(samples(sound)) / RATE]
        ffmpeg("-stream_loop", -1, "-i", picture, "-i", sound, *settings, video)
        return video

    def looped(self, hours: int) -> Path:
        path = self.scratch / f"{hours}h.mp4"
        ffmpeg("-stream_loop", -1, "-i", self.video, "-c", "copy", "-t", hours * 3600, path)
        return path

    @cached_property
    def clips(self) -> Spoken:
        """The 60 accented clips, and the 40 shortest read ones."""
        read = sorted(self.spoken("read").items(), key=lambda clip: Path(clip[0]).stat().st_size)
        return self.spoken("accent") | dict(read[:40])

    @cached_property
    def chapter(self) -> Spoken:
        """The first of the three: 8 minutes."""
        return dict([next(iter(self.spoken("long").items()))])

    @cached_property
    def noisy(self) -> Spoken:
        """The chapter, in white noise 10 dB below it."""
        ((path, text),) = self.chapter.items()
        sound = samples(path)
        noise = np.random.default_rng(0).normal(0, sound.std() / 10**0.5, len(sound))
        return {self.wav("noisy", [sound + noise]): text}

    @cached_property
    def fast(self) -> Spoken:
        """The chapter at 1.4 times its speed."""
        ((path, text),) = self.chapter.items()
        ffmpeg("-i", path, "-af", "atempo=1.4", faster := self.scratch / "fast.wav")
        return {str(faster): text}

    def pairs(self, count: int) -> list[list[str]]:
        """Different sentences from the training corpus, which is the only text large enough."""
        rows = {}
        for name in ("ted2020", "3b1b", "mkb", "iitb_prajwal", "ilci_tourism", "xstorycloze"):
            with lzma.open(self.data / "corpus" / f"{name}.tsv.xz", "rt", newline="\n") as file:
                rows |= {line.split("\t")[0]: line.rstrip("\n").split("\t")[:2] for line in file}
        # jiwer's command skips lines of one character, and then finds its files misaligned.
        return random.Random(0).sample([row for row in rows.values() if " " in row[0]], count)
