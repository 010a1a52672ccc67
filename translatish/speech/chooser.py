"""Whisper held to a few words: each utterance is one of them, or nothing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

import numpy as np

from translatish.errors import OnError, TranslatishError, fail, reporting
from translatish.files import StrPath
from translatish.lines import Timed
from translatish.media.apart import open_sound_apart
from translatish.media.clips import Media, as_clip
from translatish.media.decode import Samples
from translatish.models import catalogue, store
from translatish.speech.hints import Hints
from translatish.speech.vad import FRAME_SECONDS, VoiceDetector
from translatish.speech.whisper import Whisper
from translatish.speech.windows import Window, pack
from translatish.text import simplified

MOST_WORDS = 50
_LEAST_CHANCE, _LEAST_SHARE = 0.01, 0.7  # of a word that Whisper did not write of its own accord


class Chooser:
    def __init__(self, words: Sequence[str], model: StrPath | None = None) -> None:
        self._words = {_plain(word): word.strip() for word in words if _plain(word)}
        if not 0 < len(self._words) <= MOST_WORDS:
            raise TranslatishError(f"give from 1 to {MOST_WORDS} words to choose among")
        self._whisper = _loaded(str(model or catalogue.RECOGNISER))
        self._detector = VoiceDetector()

    def transcribe(
        self,
        media: Media,
        *,
        on_error: OnError = fail,
        on_progress: Callable[[float], None] = lambda seconds: None,
    ) -> Iterator[Timed]:
        """A line for each utterance that is one of the words."""
        for clip in map(as_clip, media):
            with reporting(on_error), open_sound_apart(clip) as sound:
                for window in self._utterances(sound.blocks, sound.start):
                    on_progress(len(window) * FRAME_SECONDS)
                    if word := self._choose(window):
                        start, end = window.times[window.voiced][[0, -1]].round(3).tolist()
                        yield Timed(clip.name, start, end, word)

    def recognize(self, take: Samples) -> str:
        """The first of the words in it; empty if there is none."""
        return next(filter(None, map(self._choose, self._utterances([take], 0))), "")

    def _utterances(self, blocks: Iterable[Samples], start: float) -> Iterator[Window]:
        windows = pack(self._detector.frames(blocks), start)
        phrases = (window[phrase] for window in windows for phrase in window.phrases())
        return (phrase for phrase in phrases if phrase.voiced.any())

    def _choose(self, window: Window) -> str:
        heard = self._whisper.hear(window)
        written = f" {_plain(''.join(self._whisper.read([heard])[0].pieces))} "
        named = [word for word in self._words if f" {word} " in written]
        if len(named) == 1:
            return self._words[named[0]]
        forms = [form for word in self._words for form in (word, word.capitalize())]
        chances = np.reshape(self._whisper.chances(heard, forms), (-1, 2)).sum(axis=1)
        sure = chances.max() > max(_LEAST_CHANCE, _LEAST_SHARE * chances.sum())
        return [*self._words.values()][chances.argmax()] if sure else ""


@cache
def _loaded(model: str) -> Whisper:
    return Whisper(store.whisper(model), 1, "auto", Hints())


def _plain(text: str) -> str:
    return simplified(text, lowercase=True, strip_punctuation=True)
