"""Recognition with Vosk, which answers at each pause while the speaker goes on."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from translatish.errors import OnError, TranslatishError, fail, reporting
from translatish.files import StrPath
from translatish.lines import Audio, Timed
from translatish.media.apart import open_sound_apart
from translatish.media.clips import Clip, as_clip
from translatish.media.decode import RATE, Sound
from translatish.models import catalogue, store

_STEP = RATE // 5  # samples; Vosk looks for a pause once for each block that it is given
# Vosk takes dead silence, as from a muted or gated microphone, for more of the last word.
_DEAD_LEVEL, _DEAD_STEPS = 32, 5


class LiveRecogniser:
    """`model` is a Vosk model's folder; by default, its small English one."""

    def __init__(self, model: StrPath | None = None) -> None:
        self._name = model or catalogue.LIVE_RECOGNISER

    @cached_property
    def _model(self) -> Any:
        import vosk

        named = self._name == catalogue.LIVE_RECOGNISER
        folder = store.get(catalogue.LIVE_RECOGNISER) if named else Path(self._name)
        vosk.SetLogLevel(-1)
        try:
            if not any(folder.glob("**/final.mdl")):  # Vosk would print its own complaint
                raise FileNotFoundError("no final.mdl in it")
            return vosk.Model(os.fspath(folder))
        except Exception as error:  # Vosk raises nothing narrower
            raise TranslatishError(f"{folder}: not a Vosk model folder ({error})") from error

    def transcribe(
        self,
        media: Iterable[StrPath | Audio | Clip],
        *,
        on_error: OnError = fail,
        on_progress: Callable[[float], None] = lambda seconds: None,
    ) -> Iterator[Timed]:
        """A line for each utterance. Vosk gives no punctuation, so each gets a full stop."""
        for clip in map(as_clip, media):
            with reporting(on_error), open_sound_apart(clip) as sound:
                for result in self._results(sound, on_progress):
                    if words := json.loads(result).get("result"):
                        text = " ".join("I" if w["word"] == "i" else w["word"] for w in words)
                        times = (sound.start + words[0]["start"], sound.start + words[-1]["end"])
                        start, end = (round(time, 3) for time in times)
                        yield Timed(clip.name, start, end, f"{text[:1].upper()}{text[1:]}.")

    def _results(self, sound: Sound, on_progress: Callable[[float], None]) -> Iterator[str]:
        import vosk

        listener = vosk.KaldiRecognizer(self._model, RATE)
        listener.SetWords(True)
        rest, damage, dead = np.zeros(0, np.int16), None, 0
        try:
            for block in sound.blocks:  # in even steps, so that how it arrived changes nothing
                rest = np.concatenate([rest, block])
                *steps, rest = np.split(rest, range(_STEP, len(rest) + 1, _STEP))
                for step in steps:
                    dead = dead + 1 if np.abs(step).max() < _DEAD_LEVEL else 0
                    if listener.AcceptWaveform(step.tobytes()) or dead == _DEAD_STEPS:
                        yield listener.Result()
                on_progress(len(block) / RATE)
        except TranslatishError as error:
            damage = error
        if listener.AcceptWaveform(rest.tobytes()):
            yield listener.Result()
        yield listener.FinalResult()
        if damage:
            raise damage
