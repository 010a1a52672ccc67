"""The classic method: LPC cepstra, a codebook, and a discrete left-to-right HMM for each word."""

from collections.abc import Mapping, Sequence

import numpy as np

from translatish.media.decode import Samples
from translatish.words.features import Array, lpc_cepstra

STEP = 240  # samples, so that frames overlap by 80
_TOKHURA = np.sqrt([1, 3, 7, 13, 19, 22, 25, 33, 42, 50, 56, 61])
_CODES, _STATES, _ROUNDS, _ITERATIONS = 32, 5, 3, 20
_SPLIT, _FLOOR = 0.03, 1e-4
_PERIODS, _PITCHED = slice(32, 240), 0.35  # in samples; and a correlation that noise stays under
_STRAY = 2.0  # times the takes' own distance from the codebook


def train(takes: Sequence[Sequence[Samples]], step: int = STEP) -> dict[str, Array]:
    words = [[lpc_cepstra(take, step) * _TOKHURA for take in word] for word in takes]
    frames = np.concatenate([take for word in words for take in word])
    codebook = _lbg(frames)
    models = [_averaged([_nearest(take, codebook)[0] for take in word]) for word in words]
    moves, outputs = map(np.array, zip(*models, strict=True))
    facts = np.array([step, _nearest(frames, codebook)[1]])
    return {"codebook": codebook, "moves": moves, "outputs": outputs, "facts": facts}


def judge(tables: Mapping[str, Array], word: Samples) -> tuple[int, bool]:
    """By the forward algorithm. A word must do better than codes drawn at random."""
    step, usual = tables["facts"]
    codes, distance = _nearest(lpc_cepstra(word, int(step)) * _TOKHURA, tables["codebook"])
    _, scales = _forward(tables["moves"], np.moveaxis(tables["outputs"][:, :, codes], 2, 0))
    fits = np.log(scales).mean(axis=0).ravel()
    believed = _has_pitch(word) and fits.max() > -np.log(_CODES) and distance < _STRAY * usual
    return int(fits.argmax()), bool(believed)


def _has_pitch(word: Samples) -> bool:
    """Noise may have a fricative's codes, but no vowel."""
    frames = np.diff(word.astype(float))[: (len(word) - 1) // 640 * 640].reshape(-1, 640)
    echoes = np.fft.irfft(np.abs(np.fft.rfft(frames, 1024)) ** 2)
    return bool((echoes[:, _PERIODS] > _PITCHED * echoes[:, :1]).any())


def _nearest(frames: Array, codebook: Array) -> tuple[Array, float]:
    """Each frame's code, and the mean distance."""
    distances = (codebook**2).sum(axis=1) - 2 * frames @ codebook.T
    return distances.argmin(axis=1), float((distances.min(axis=1) + (frames**2).sum(axis=1)).mean())


def _lbg(frames: Array) -> Array:
    codebook = frames.mean(axis=0, keepdims=True)
    while len(codebook) < _CODES:
        codebook, before = np.vstack([codebook * (1 + _SPLIT), codebook * (1 - _SPLIT)]), np.inf
        while (found := _nearest(frames, codebook))[1] < 0.999 * before and found[1] > 0:
            codes, before = found
            for code in np.unique(codes):
                codebook[code] = frames[codes == code].mean(axis=0)
    return np.asarray(codebook)


def _averaged(takes: list[Array]) -> tuple[Array, Array]:
    """In each round, every take re-estimates the model alone, and the results are averaged."""
    moves = 0.8 * np.eye(_STATES) + 0.2 * np.eye(_STATES, k=1)
    moves[-1, -1], outputs = 1, np.full((_STATES, _CODES), 1 / _CODES)
    seen = np.zeros((max(map(len, takes)), len(takes), _CODES))  # (frames, takes, codes)
    for number, codes in enumerate(takes):
        seen[np.arange(len(codes)), number, codes] = 1
    for _ in range(_ROUNDS):
        own = np.stack([moves] * len(takes)), np.stack([outputs] * len(takes))
        for _ in range(_ITERATIONS):
            own = _baum_welch(*own, seen)
        moves, outputs = own[0].mean(axis=0), own[1].mean(axis=0)
    return moves, outputs


def _forward(moves: Array, chances: Array) -> tuple[Array, Array]:
    """Scaled, for (frames, models, states) of output probabilities."""
    alphas, scales, reached = [], [], np.eye(_STATES)[0]
    for chance in chances:
        scales.append((alpha := reached * chance).sum(axis=1, keepdims=True))
        alphas.append(alpha / scales[-1])
        reached = np.vecmat(alphas[-1], moves)
    return np.array(alphas), np.array(scales)


def _baum_welch(moves: Array, outputs: Array, seen: Array) -> tuple[Array, Array]:
    real = seen.sum(axis=2, keepdims=True)
    chances = np.matvec(outputs, seen) + 1 - real  # past a take's end, every state fits
    alphas, scales = _forward(moves, chances)
    betas, chances = np.ones_like(alphas), chances / scales
    for time in reversed(range(len(seen) - 1)):
        betas[time] = np.matvec(moves, chances[time + 1] * betas[time + 1])
    taken = moves * (np.einsum("tni,tnj->nij", alphas[:-1], (chances * betas * real)[1:]) + 1e-9)
    written = np.einsum("tni,tnc->nic", alphas * betas, seen) + 1e-12
    written = np.maximum(written / written.sum(axis=2, keepdims=True), _FLOOR)
    return taken / taken.sum(axis=2, keepdims=True), written / written.sum(axis=2, keepdims=True)
