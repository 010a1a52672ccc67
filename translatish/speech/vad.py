"""Voice detection with Silero VAD: the chance of speech in each 32 ms frame."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from translatish.compute import onnx_session
from translatish.media.decode import RATE, Samples
from translatish.models import catalogue, store
from translatish.speech.features import gain

FRAME = 512  # samples
FRAME_SECONDS = FRAME / RATE
_CONTEXT = 64  # samples of the frame before, which the model also sees
_STATE = (1, 1, 128)
_LEVEL_FRAMES = round(5 / FRAME_SECONDS)  # loudness is judged over the last 5 s


class VoiceDetector:
    def __init__(self) -> None:
        self._session = onnx_session(store.get(catalogue.VOICE_DETECTOR) / "model.onnx")

    def frames(self, blocks: Iterable[Samples]) -> Iterator[tuple[Samples, float]]:
        """Each frame's samples, with its chance of being speech."""
        state = dict.fromkeys("hc", np.zeros(_STATE, np.float32))
        peaks = np.zeros(_LEVEL_FRAMES - 1, np.float32)
        for context, frames in _framed(blocks):
            heard = np.hstack([context, frames]).astype(np.float32) / 32768
            peaks = np.concatenate([peaks[1 - _LEVEL_FRAMES :], np.abs(heard).max(axis=1)])
            heard *= gain(sliding_window_view(peaks, _LEVEL_FRAMES).max(axis=1))[:, None]
            chances, state["h"], state["c"] = self._session.run(None, {"input": heard, **state})
            yield from zip(frames, chances.ravel().tolist(), strict=True)


def _framed(blocks: Iterable[Samples]) -> Iterator[tuple[Samples, Samples]]:
    """Whole frames (n, FRAME), each with its context (n, _CONTEXT). The last is padded."""
    rest = np.zeros(_CONTEXT, np.int16)

    def take(block: Samples) -> Iterator[tuple[Samples, Samples]]:
        nonlocal rest
        samples = np.concatenate([rest, block])
        size = (len(samples) - _CONTEXT) // FRAME * FRAME
        rest = samples[size:]
        if size:
            context = samples[:size].reshape(-1, FRAME)[:, :_CONTEXT]
            yield context, samples[_CONTEXT : _CONTEXT + size].reshape(-1, FRAME)

    for block in blocks:
        yield from take(block)
    yield from take(np.zeros(-(len(rest) - _CONTEXT) % FRAME, np.int16))
