"""Whisper's log-mel spectrogram."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from translatish.media.decode import RATE, Samples

HOP = RATE // 100  # samples a column
COLUMNS = 30 * RATE // HOP  # in a full window
_FFT = 400
_FAINT = 0.1  # of full scale
_RANGE = 8.0  # decades of power kept below the peak


def gain(peaks: NDArray[np.float32]) -> NDArray[np.float32]:
    """Lifts a faint recording, by 30 dB at most, to where the models hear it."""
    return np.float32(_FAINT) / np.clip(peaks, _FAINT / 32, _FAINT)


def log_mel(samples: Samples, bands: int, columns: int) -> NDArray[np.float32]:
    """(bands, columns); silence fills whatever the samples do not."""
    sound = np.pad(samples.astype(np.float32) / 32768, (0, _FFT))
    sound *= gain(np.abs(sound).max(keepdims=True))
    pieces = sliding_window_view(np.pad(sound, _FFT // 2, "reflect"), _FFT)[::HOP][:columns]
    spectrum = np.fft.rfft(pieces * np.hanning(_FFT + 1)[:-1].astype(np.float32))
    power = np.zeros((bands, columns), np.float32)
    power[:, : len(pieces)] = _filters(bands) @ (spectrum.real**2 + spectrum.imag**2).T
    decades = np.log10(np.maximum(power, 1e-10))
    scaled: NDArray[np.float32] = (np.maximum(decades, decades.max() - _RANGE) + 4) / 4
    return scaled


@cache
def _filters(bands: int) -> NDArray[np.float32]:
    """Triangles of equal area on Slaney's scale: linear up to 1 kHz (15 mels), then logarithmic."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp((mels - 15) * step))
    hertz = np.fft.rfftfreq(_FFT, 1 / RATE)
    corners = sliding_window_view(edges, 3)
    return np.array(
        [np.interp(hertz, at, [0, 2 / (at[2] - at[0]), 0]) for at in corners], np.float32
    )
