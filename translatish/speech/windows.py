"""Packing speech into Whisper's 30 s windows: long pauses are dropped, and cuts fall in pauses."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from translatish.media.decode import Samples
from translatish.speech.vad import FRAME_SECONDS


def _frames(seconds: float) -> int:
    return round(seconds / FRAME_SECONDS)


_SPEECH_BEGINS, _SPEECH_ENDS = 0.5, 0.35  # Silero's thresholds
_MARGIN = _frames(0.5)  # kept on each side of speech
_MOST = _frames(29.5)
_EARLIEST_CUT = _frames(21.0)
_EAGER = _frames(6.0), _frames(11.5)
_BREATH = _frames(0.25)
_LEAST_SPEECH = _frames(0.15)
LONG_PAUSE = 3.0  # seconds; ends a window and a sentence, so that a live speaker gets an answer


@dataclass(frozen=True)
class Window:
    """Frames in the order heard; `times` jumps where a pause was shortened."""

    samples: Samples  # (frames, FRAME)
    times: NDArray[np.float64]  # (frames,) seconds in the source
    chances: NDArray[np.float64]  # (frames,) of speech
    voiced: NDArray[np.bool_]  # (frames,)
    final: bool = False  # no speech follows soon

    def __len__(self) -> int:
        return len(self.times)

    def __getitem__(self, part: slice | NDArray[np.bool_]) -> Window:
        return Window(self.samples[part], self.times[part], self.chances[part], self.voiced[part])

    @property
    def has_speech(self) -> bool:
        return bool(self.voiced.sum() >= _LEAST_SPEECH)

    @property
    def speech(self) -> float:
        """In seconds."""
        return float(self.voiced.sum() * FRAME_SECONDS)

    @property
    def clarity(self) -> float:
        """In dB: how far the loud frames stand above the quiet ones, which hold only the noise."""
        quiet, loud = np.percentile(self.samples.var(axis=1, dtype=np.float32), [10, 90]) + 1
        return float(10 * np.log10(loud / quiet))

    def stretches(self) -> NDArray[np.intp]:
        """(n, 2): the first frame of each stretch of speech, and the frame after it."""
        return np.flatnonzero(np.diff(self.voiced, prepend=False, append=False)).reshape(-1, 2)

    def phrases(self) -> list[slice]:
        """All the frames, cut in the middle of each breath."""
        pauses = self.stretches().ravel()[1:-1].reshape(-1, 2).tolist()
        cuts = [(first + after) // 2 for first, after in pauses if after - first >= _BREATH]
        return [slice(*span) for span in pairwise([0, *cuts, len(self)])]

    def best_cut(self, earliest: int, latest: int) -> int:
        """The middle of the longest pause in that range, or else the least speech-like frame."""
        stretches = self.stretches()
        pauses = [
            (self.times[after] - self.times[before], (before + after) // 2)
            for before, after in zip(stretches[:-1, 1], stretches[1:, 0], strict=True)
            if earliest <= (before + after) // 2 <= latest
        ]
        if pauses:
            return int(max(pauses)[1])
        return earliest + int(self.chances[earliest:latest].argmin())


type _Frame = tuple[Samples, float, float, bool]


def pack(
    frames: Iterable[tuple[Samples, float]], start: float, eager: bool = False
) -> Iterator[Window]:
    """Windows depend on the sound alone, never on how it arrived. `eager` makes the first short."""
    earliest, most = _EAGER if eager else (_EARLIEST_CUT, _MOST)
    kept: list[_Frame] = []
    lead: deque[_Frame] = deque(maxlen=_MARGIN)
    speaking, quiet, long_pause = False, _MARGIN, _frames(LONG_PAUSE)
    for index, (samples, chance) in enumerate(frames):
        speaking = chance >= (_SPEECH_ENDS if speaking else _SPEECH_BEGINS)
        quiet = 0 if speaking else quiet + 1
        frame = samples, start + index * FRAME_SECONDS, chance, speaking
        if quiet > _MARGIN:
            lead.append(frame)
            if quiet == long_pause and kept:
                yield _window(kept, final=True)
                kept.clear()
            continue
        kept += [*lead, frame]
        lead.clear()
        if len(kept) > most:
            window = _window(kept)
            cut = window.best_cut(earliest, most)
            earliest, most = _EARLIEST_CUT, _MOST
            yield window[:cut]
            del kept[:cut]
    if kept:
        yield _window(kept, final=True)


def _window(frames: list[_Frame], final: bool = False) -> Window:
    samples, times, chances, voiced = map(np.array, zip(*frames, strict=True))
    return Window(samples, times, chances, voiced, final)
