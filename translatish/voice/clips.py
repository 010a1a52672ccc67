"""Trimming and levelling a spoken clip."""

import warnings
from typing import Any

import numpy as np

from translatish.media.decode import Samples

with warnings.catch_warnings(action="ignore"):  # pydub asks for an ffmpeg that it will not need
    from pydub import AudioSegment
    from pydub.silence import detect_leading_silence

__all__ = ["RATE", "AudioSegment", "Samples", "finished"]

RATE = 24_000
_LEVEL, _HEADROOM, _SILENCE = -20.0, -2.0, -50.0  # dB of full scale
_EDGE = 15  # ms that are kept before the first sound and after the last


def finished(clip: Any) -> Samples:
    """Without the silence at its ends, and as loud as every other."""
    if not clip.rms:
        return np.zeros(0, np.int16)
    clip = clip.set_frame_rate(RATE).apply_gain(min(_LEVEL - clip.dBFS, _HEADROOM - clip.max_dBFS))
    lead, tail = (detect_leading_silence(side, _SILENCE) for side in (clip, clip.reverse()))
    clip = clip[max(0, lead - _EDGE) : len(clip) - max(0, tail - _EDGE)]
    return np.frombuffer(clip.fade_in(5).fade_out(5).raw_data, np.int16)
