"""Hindi text to sound: line by line, or fitted to the times of the English."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import numpy as np

from translatish.compute import allowed_cores
from translatish.errors import program
from translatish.files import StrPath
from translatish.lines import Timed
from translatish.media.apart import duration_apart, open_sound_apart
from translatish.media.clips import Clip, as_clip
from translatish.media.mux import Dubbing, add_track
from translatish.models import catalogue
from translatish.streams import map_batches
from translatish.text import split_sentences
from translatish.voice.aloud import aloud
from translatish.voice.clips import RATE, Samples
from translatish.voice.espeak import Espeak, Utterance
from translatish.voice.fitting import Slot, fit
from translatish.voice.kokoro import Kokoro
from translatish.voice.mixing import mixed

_PAUSE = np.zeros(RATE * 3 // 10, np.int16)  # after each sentence of plain text


class Spoken(NamedTuple):
    line: Timed
    start: float
    rate: float
    samples: Samples


class Speaker:
    """The arguments are `ts-speak`'s options. Sound is 16-bit mono, at `rate` samples a second."""

    rate = RATE

    def __init__(self, voice: str = catalogue.VOICE, *, threads: int | None = None) -> None:
        if voice not in catalogue.VOICE_NAMES:
            raise ValueError(f"the voices are {', '.join(catalogue.VOICE_NAMES)}")
        program("espeak-ng")
        self._voice = Espeak() if voice == "espeak" else Kokoro(voice)
        self._workers = threads or allowed_cores()

    def speak(self, texts: Iterable[str], rate: float = 1.0) -> Iterator[Samples]:
        """Each sentence's sound and a pause, as soon as it is made."""
        sentences = (" ".join(s) for text in texts for s in split_sentences(text.split()))
        for samples in self._each(lambda text: self.prepare(text).say(rate), sentences):
            if len(samples):
                yield np.concatenate([samples, _PAUSE])

    def fitted(self, lines: Iterable[Timed], end: float = float("inf")) -> Iterator[Spoken]:
        """For lines in order of time. None is cut, and none overlaps the next."""

        def measure(line: Timed) -> tuple[float, float, tuple[Timed, Utterance]]:
            utterance = self.prepare(line.text)
            return line.start, utterance.seconds, (line, utterance)

        def say(planned: tuple[Slot, tuple[Timed, Utterance]]) -> Spoken:
            slot, (line, utterance) = planned
            return Spoken(line, *slot, utterance.say(slot.rate))

        free = 0.0
        for spoken in self._each(say, fit((one for one in map(measure, lines) if one[1]), end)):
            start = max(free, spoken.start)  # a clip may run a little over its plan
            free = start + len(spoken.samples) / RATE
            yield spoken._replace(start=start)

    def track(
        self,
        lines: Iterable[Timed],
        under: StrPath | Clip | None = None,
        on_progress: Callable[[float], None] = lambda seconds: None,
    ) -> Iterator[Samples]:
        """The fitted speech from time 0, over the lowered sound of the recording `under`."""
        clip = as_clip(under)._replace(rate=RATE) if under else None

        def bed() -> Iterator[Samples]:
            if clip:
                with open_sound_apart(clip) as sound:
                    yield from sound.blocks

        end = (duration_apart(clip) if clip else 0) or float("inf")
        clips = (
            (
                round(one.start * RATE),
                one.samples,
                int(one.line.start * RATE),
                int(one.line.end * RATE),
            )
            for one in self.fitted(lines, end)
        )
        with closing(clips):
            for block in mixed(clips, bed()):
                on_progress(len(block) / RATE)
                yield block

    def dub(
        self,
        video: StrPath | Clip,
        lines: Iterable[Timed],
        target: StrPath | None = None,
        *,
        force: bool = False,
        on_progress: Callable[[float], None] = lambda seconds: None,
    ) -> Path:
        """A copy of the video, `talk.hi.mp4` by default, whose first sound track is Hindi."""
        track = Dubbing(self.track(lines, video, on_progress), RATE)
        return add_track(as_clip(video).path, track, target, force=force)

    def prepare(self, text: str) -> Utterance:
        """One sentence, with how long it would take."""
        if any(map(str.isalnum, text := aloud(text))):
            return self._voice.prepare(text)
        return Utterance(0, lambda rate: _PAUSE[:0])

    def _each[T, R](self, work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        return map_batches(lambda some: map(work, some), items, most=1, workers=self._workers)
