"""A word's frames as mel cepstra, or as the classic method's LPC cepstra."""

from functools import cache
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from translatish.media.decode import RATE, Samples
from translatish.words.endpoints import HOP

type Array = NDArray[Any]

_WINDOW, _FFT, _BANDS, _CEPSTRA = 400, 512, 24, 13
_LOWEST, _HIGHEST = 100, 3700  # Hz; a telephone's, so that every microphone sounds alike
_RANGE = 40  # dB below the peak, where any room's noise would begin
LPC_FRAME, LPC_ORDER, LPC_MOST = 320, 12, 160


def band_powers(word: Samples) -> Array:
    sound = np.pad(word.astype(np.float32), (0, max(0, _WINDOW + 1 - len(word))))
    frames = sliding_window_view(sound[1:] - 0.95 * sound[:-1], _WINDOW)[::HOP]
    spectrum = np.fft.rfft(frames * np.hamming(_WINDOW).astype(np.float32), _FFT)
    return np.asarray((spectrum.real**2 + spectrum.imag**2) @ _filters())


def mel_cepstra(powers: Array) -> Array:
    """With their slopes: (frames, 26). They do not depend on loudness."""
    logs = np.log(powers / (powers.max() + 1e-9) + 10 ** (-_RANGE / 10))
    cosines = np.cos(np.outer(np.arange(_BANDS) + 0.5, np.arange(_CEPSTRA)) * np.pi / _BANDS)
    cepstra = logs @ cosines
    near = np.concatenate([cepstra[[0, 0]], cepstra, cepstra[[-1, -1]]])
    return np.hstack([cepstra, near[3:-1] - near[1:-3] + 2 * (near[4:] - near[:-4])])


@cache
def _filters() -> Array:
    mels = np.linspace(np.log1p(_LOWEST / 700), np.log1p(_HIGHEST / 700), _BANDS + 2)
    corners = sliding_window_view(700 * np.expm1(mels), 3)
    hertz = np.fft.rfftfreq(_FFT, 1 / RATE)
    return np.array([np.interp(hertz, at, [0, 1, 0]) for at in corners], np.float32).T


def lpc_cepstra(word: Samples, step: int) -> Array:
    """(frames, 12), by autocorrelation and Durbin's recursion, under a raised-sine lifter."""
    sound = np.pad(word - word.mean(), (0, max(0, LPC_FRAME - len(word))))
    frames = sliding_window_view(sound, LPC_FRAME)[::step][:LPC_MOST] * np.hamming(LPC_FRAME)
    lags = range(LPC_ORDER + 1)
    r = np.stack([(frames[:, n:] * frames[:, : LPC_FRAME - n]).sum(axis=1) for n in lags], axis=1)
    a, error = np.zeros_like(r), r[:, 0] * (1 + 1e-6) + 1e-6
    for i in lags[1:]:
        k = (r[:, i] - (a[:, 1:i] * r[:, i - 1 : 0 : -1]).sum(axis=1)) / error
        a[:, 1:i] -= k[:, None] * a[:, i - 1 : 0 : -1]
        a[:, i], error = k, error * (1 - k * k)
    c = np.zeros_like(a)
    for m in lags[1:]:
        c[:, m] = a[:, m] + (np.arange(1, m) / m * c[:, 1:m] * a[:, m - 1 : 0 : -1]).sum(axis=1)
    return np.asarray(
        c[:, 1:] * (1 + LPC_ORDER / 2 * np.sin(np.pi * np.array(lags[1:]) / LPC_ORDER))
    )
