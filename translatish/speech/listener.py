"""From windows to trusted words: a quick reading, and a closer one where that is doubtful."""

import threading
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from translatish.files import StrPath
from translatish.models import catalogue, store
from translatish.speech.hints import Hints
from translatish.speech.sentences import Word
from translatish.speech.timing import Reading
from translatish.speech.whisper import Whisper
from translatish.speech.windows import Window

_BEAM = 5
_CLEAR = 22  # dB; under more noise than this, the encoder's short cuts cost words
_SHORTEST_SPLIT = 5.0  # seconds of speech; less is cut only at a pause, to find a skipped phrase
# Chances of English, to the language checker. It takes a strong accent for a foreign language, so
# it is asked only about badly read phrases, and believed only if it is sure of one of them.
_SURELY_FOREIGN, _SURELY_IF_SPELT_OUT, _LIKELY_FOREIGN = 0.003, 0.02, 0.2


class Passage(NamedTuple):
    words: list[Word]
    english: float = 0.0  # seconds of speech
    foreign: float = 0.0


class Listener:
    """A greedy reading of a long window stands if its confidence reaches `trust`."""

    def __init__(
        self, model: StrPath, trust: float, hints: Hints, workers: int, device: str
    ) -> None:
        self._whisper, self._trust = Whisper(store.whisper(model), workers, device, hints), trust
        self._checker = self._whisper if self._whisper.multilingual else None
        if not self._checker:  # fetched now, so that no later run needs the network
            folder = store.get(catalogue.LANGUAGE_CHECKER)
            self._load_checker = partial(Whisper, folder, workers, device)
        self._loading = threading.Lock()

    def listen(self, windows: Sequence[Window]) -> list[Passage]:
        """Noise, or a doubtful first reading, gets the whole encoder and a beam."""
        hear, trust = self._whisper.hear, self._trust
        heard = [hear(w, thin=not trust or (trust < 1 and w.clarity > _CLEAR)) for w in windows]
        # For a short window, a beam costs hardly more than a greedy reading.
        quick = [n for n, one in enumerate(heard) if one.thinned or not trust]
        readings = dict(zip(quick, self._whisper.read([heard[n] for n in quick]), strict=True))
        close = [n for n in range(len(heard)) if n not in readings or self._doubts(readings[n])]
        again = [hear(windows[n]) if heard[n].thinned else heard[n] for n in close]
        readings.update(zip(close, self._whisper.read(again, _BEAM), strict=True))
        return [self._checked(readings[n]) for n in range(len(heard))]

    def _doubts(self, reading: Reading) -> bool:
        return reading.confidence < self._trust and not (reading.skips or reading.invents)

    def _checked(self, reading: Reading) -> Passage:
        """Foreign speech is cut out, and a window that was skipped or looped over is halved."""
        window = reading.window
        if reading.is_noise:
            return Passage([])
        if (foreign := self._foreign(reading)).any():
            rest = self._in_parts([window[~foreign]])
            return rest._replace(foreign=rest.foreign + window[foreign].speech)
        if reading.skips or reading.invents:
            cut = window.best_cut(len(window) // 4, len(window) * 3 // 4)
            if window.speech > _SHORTEST_SPLIT or (reading.skips and not window.voiced[cut]):
                return self._in_parts([window[:cut], window[cut:]])
        if reading.invents:
            (reading,) = self._whisper.read([self._whisper.hear(window)], _BEAM, repeats=False)
        return Passage([] if reading.invents else reading.words(), window.speech)

    def _in_parts(self, parts: list[Window]) -> Passage:
        passages = self.listen([part for part in parts if part.has_speech])
        words = [word for passage in passages for word in passage.words]
        return Passage(words, sum(p.english for p in passages), sum(p.foreign for p in passages))

    def _foreign(self, reading: Reading) -> np.ndarray:
        """For each frame, whether it is in another language."""
        foreign, sure = np.zeros(len(reading.window), bool), False
        for phrase, spelt_out in reading.weak_phrases():
            with self._loading:
                self._checker = self._checker or self._load_checker()
            english = self._checker.english(reading.window[phrase])
            foreign[phrase] = english < _LIKELY_FOREIGN
            sure |= english < (_SURELY_IF_SPELT_OUT if spelt_out else _SURELY_FOREIGN)
        return foreign & sure
