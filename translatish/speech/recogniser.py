"""Recognition with Whisper, over many files: decode, find speech, listen, make sentences."""

import threading
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from translatish.compute import allowed_cores
from translatish.errors import InputError, OnError, fail
from translatish.files import StrPath, label
from translatish.lines import Timed
from translatish.media.apart import open_sound_apart
from translatish.media.clips import Clip, Media, as_clip
from translatish.media.decode import RATE, Samples
from translatish.quality import DEFAULT_QUALITY, QUALITIES
from translatish.speech.hints import Hints
from translatish.speech.journal import Journal
from translatish.speech.listener import Listener, Passage
from translatish.speech.sentences import Sentences
from translatish.speech.vad import VoiceDetector
from translatish.speech.windows import Window, pack
from translatish.streams import map_batches
from translatish.translate import Glossary

type Journals = Callable[[Clip], Journal | None]
type OnProgress = Callable[[float], None]

_WARMING = 1  # second of silence; a model's first run is slow
_BATCH_WINDOWS = 8
# With so much of the speech foreign, the rest is likelier misheard than English.
_MOSTLY = 0.9


class Finished(NamedTuple):
    """All of a clip's sentences have been given."""

    clip: Clip
    error: InputError | None
    seconds: float  # of sound


class _Step(NamedTuple):
    clip: Clip
    seconds: float  # of sound read since the step before
    window: Window | None  # None ends the clip
    error: InputError | None = None
    number: int = 0  # of the window, in its clip
    journal: Journal | None = None


class Recogniser:
    """Loads its models at the first speech; its methods may be called again and again.

    If it is `eager`, a recording's first few seconds are heard apart, to answer sooner.
    """

    def __init__(
        self,
        model: StrPath | None = None,
        *,
        quality: str = DEFAULT_QUALITY,
        prompt: str | None = None,
        glossary: StrPath | Glossary | None = None,
        threads: int | None = None,
        device: str = "auto",
        eager: bool = False,
    ) -> None:
        level, self._workers = QUALITIES[quality], threads or allowed_cores()
        hints = Hints(prompt or "", Glossary.of(glossary).english)
        self._load = partial(
            Listener, model or level.recogniser, level.trust, hints, self._workers, device
        )
        self._loading, self._eager = threading.Lock(), eager
        self._listener: Listener | None = None

    def transcribe(
        self, media: Media, *, on_error: OnError = fail, on_progress: OnProgress | None = None
    ) -> Iterator[Timed]:
        """Whole sentences, in order. `on_progress` gets the seconds of sound newly done."""
        for event in self.events(media, on_progress):
            if isinstance(event, Timed):
                yield event
            elif event.error:
                on_error(event.error)

    def events(
        self, media: Media, on_progress: OnProgress | None = None, journals: Journals | None = None
    ) -> Iterator[Timed | Finished]:
        """The same, with a mark after each input, even one with no speech.

        `journals` is called as each input is taken from `media`.
        """
        sentences = None
        steps = map_batches(
            self._listen,
            _steps(media, journals, self._eager),
            most=_BATCH_WINDOWS,
            workers=self._workers,
        )
        for (clip, seconds, window, error, number, journal), passage in steps:
            if sentences is None:
                sentences, english, foreign, length = Sentences(clip.name), 0.0, 0.0, 0.0
            if journal and number not in journal.known:
                journal.add(number, passage)
            length += seconds
            english, foreign = english + passage.english, foreign + passage.foreign
            yield from sentences.add(passage.words, final=window is None or window.final)
            if on_progress:
                on_progress(seconds)
            if window is None:
                if not error and foreign > _MOSTLY * (english + foreign):
                    error = InputError(label(clip.name), "the speech is not English")
                yield Finished(clip, error, length)
                sentences = None

    def warm_up(self) -> None:
        """Load the models now, for a caller who will want the first answer soon."""
        frames = VoiceDetector().frames([np.zeros(_WARMING * RATE, np.int16)])
        self._loaded().listen([*pack(((samples, 1.0) for samples, _ in frames), 0)])

    def _loaded(self) -> Listener:
        with self._loading:
            self._listener = self._listener or self._load()
        return self._listener

    def _listen(self, steps: list[_Step]) -> Iterator[tuple[_Step, Passage]]:
        passages = {
            n: step.journal.known[step.number]
            for n, step in enumerate(steps)
            if step.journal and step.number in step.journal.known
        }
        new = {n: step.window for n, step in enumerate(steps) if n not in passages}
        spoken = {n: window for n, window in new.items() if window and window.has_speech}
        if spoken:
            passages |= dict(zip(spoken, self._loaded().listen([*spoken.values()]), strict=True))
        return ((step, passages.get(n, Passage([]))) for n, step in enumerate(steps))


def _steps(media: Media, journals: Journals | None, eager: bool) -> Iterator[_Step]:
    detector = None
    for clip in map(as_clip, media):
        feed, journal = _Feed(), journals(clip) if journals else None
        try:
            with open_sound_apart(clip) as sound:
                detector = detector or VoiceDetector()
                windows = pack(detector.frames(feed.of(sound.blocks)), sound.start, eager)
                for number, window in enumerate(windows):
                    yield _Step(clip, feed.lap(), window, None, number, journal)
        except InputError as error:
            feed.error = error
        yield _Step(clip, feed.lap(), None, feed.error)


class _Feed:
    """Counts the sound going by, and holds an error back until what came before it is heard."""

    def __init__(self) -> None:
        self.error: InputError | None = None
        self._seconds = 0.0

    def of(self, blocks: Iterator[Samples]) -> Iterator[Samples]:
        try:
            for block in blocks:
                self._seconds += len(block) / RATE
                yield block
        except InputError as error:
            self.error = error

    def lap(self) -> float:
        seconds, self._seconds = self._seconds, 0.0
        return seconds
