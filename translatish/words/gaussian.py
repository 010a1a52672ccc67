"""The default method: a left-to-right Gaussian HMM for each word, over mel cepstra."""

from collections.abc import Mapping, Sequence

import numpy as np

from translatish.media.decode import Samples
from translatish.words.features import Array, band_powers, mel_cepstra

STATES = 12  # the first and last are the silence around every word
ROUNDS = 4
_NOISES = 26, 16  # dB below the word; each take is also learnt as it would sound in these
_PRIOR = 200  # frames' worth of the variance that all states share
_SHRINK = 0.2  # towards independent cepstra, since a few takes show little of how they covary
_SOUND = 7  # frames; another word often fits well but for one sound
_SKIP = 2.0  # the cost of passing over a state
# Doubt is a take's log misfit, less these shares of its lead and of the states that it visits.
_LEAD_SHARE, _VISIT_SHARE, _LIMIT = 0.45, 0.09, 0.92
_MOST_LEAD, _LEADS = 200.0, 30  # the second is how many of a word's takes measure its lead


def examples(word: Samples) -> list[Array]:
    powers, dice = band_powers(word), np.random.default_rng(len(word))
    noises = (
        dice.gamma(3, powers.mean() / 3 / 10 ** (below / 10), powers.shape) for below in _NOISES
    )
    return [mel_cepstra(powers), *(mel_cepstra(powers + noise) for noise in noises)]


def train(takes: Sequence[Sequence[Samples]]) -> dict[str, Array]:
    """`takes` holds each word's."""
    words = [[examples(take) for take in word] for word in takes]
    tables = fit([[one for take in word for one in take] for word in words])
    leads = [np.mean([_reading(tables, take[0])[2] for take in word[:_LEADS]]) for word in words]
    return tables | {"leads": np.array(leads)}


def fit(words: Sequence[Sequence[Array]]) -> dict[str, Array]:
    """Viterbi training, of all the words at once."""
    rows = [frames for word in words for frames in word]
    owners = np.repeat(np.arange(len(words)), [*map(len, words)])
    lengths, frames = np.array([*map(len, rows)]), np.concatenate(rows).astype(np.float32)
    first, ends = np.repeat(owners * STATES, lengths), np.cumsum([sum(map(len, w)) for w in words])
    states = np.concatenate([np.linspace(0.5, STATES - 0.51, n).astype(int) for n in lengths])
    for round_ in range(ROUNDS + 1):
        tables = _estimated(frames, first + states, len(words))
        if round_ == 1:
            turn = _whitening(frames - tables["means"].reshape(-1, frames.shape[1])[first + states])
            frames = frames @ turn
            tables = _estimated(frames, first + states, len(words))
        if round_ == ROUNDS:
            break
        parts = enumerate(np.split(frames, ends[:-1]))
        fits = np.concatenate([_fits(part, tables, slice(n, n + 1))[:, 0] for n, part in parts])
        states = _aligned(fits, lengths)
    return tables | {"turn": turn}


def _whitening(residuals: Array) -> Array:
    """To axes along which a state's frames vary independently."""
    spread = residuals.T @ residuals / len(residuals)
    values, axes = np.linalg.eigh(spread + np.diag(_SHRINK * spread.diagonal() + 1e-3))
    return np.asarray(axes / np.sqrt(values) @ axes.T, np.float32)


def _estimated(frames: Array, states: Array, words: int) -> dict[str, Array]:
    size = words * STATES
    counts = np.bincount(states, minlength=size).reshape(words, STATES, 1).astype(float)
    sums, squares = (
        np.stack([np.bincount(states, c, size) for c in values.T], 1).reshape(words, STATES, -1)
        for values in (frames, frames**2)
    )
    for table in counts, sums, squares:
        table[:, [0, -1]] = table[:, [0, -1]].sum(axis=(0, 1))
    means = (sums + 1e-3 * frames.mean(axis=0)) / (counts + 1e-3)
    scatter = np.maximum(squares - counts * means**2, 0)
    shared = scatter[:, 1:-1].sum(axis=(0, 1)) / counts[:, 1:-1].sum() + 1e-3
    return {"means": means, "variances": (scatter + _PRIOR * shared) / (counts + _PRIOR)}


def _fits(frames: Array, tables: Mapping[str, Array], words: slice = slice(None)) -> Array:
    """Log-likelihoods: (frames, words, states)."""
    means, sharpness = tables["means"][words], 1 / tables["variances"][words]
    weights = np.concatenate([means * sharpness, -sharpness / 2], axis=2)
    constant = (np.log(sharpness) - means**2 * sharpness).sum(axis=2) / 2
    return np.asarray(np.tensordot(np.hstack([frames, frames**2]), weights, (1, 2)) + constant)


def _viterbi(fits: Array) -> Array:
    """The best total on reaching each state, for (frames, rows, states). Silences may be absent."""
    totals = np.full((*fits.shape[:2], STATES + 2), -np.inf, np.float32)
    totals[0, :, 2:4] = fits[0, :, :2]
    for now, before, fit in zip(totals[1:], totals, fits[1:], strict=False):
        now[:, 2:] = fit + np.maximum(
            np.maximum(before[:, 2:], before[:, 1:-1]), before[:, :-2] - _SKIP
        )
    return totals


def _aligned(fits: Array, lengths: Array) -> Array:
    """Each frame's state, for takes that lie end to end."""
    real = np.arange(lengths.max()) < lengths[:, None]
    padded = np.zeros((*real.shape, STATES), np.float32)
    padded[real] = fits
    totals, rows = _viterbi(padded.swapaxes(0, 1)), np.arange(len(lengths))
    state = STATES + totals[lengths - 1, rows, -2:].argmax(axis=1)
    path, steps = np.zeros(real.shape, int), np.arange(3)
    for time in reversed(range(real.shape[1])):
        path[:, time] = state - 2
        earlier = totals[time - 1, rows[:, None], state[:, None] - steps] - [0, 0, _SKIP]
        state = state - earlier.argmax(axis=1) * real[:, time]
    return np.asarray(path[real])


def judge(tables: Mapping[str, Array], word: Samples) -> tuple[int, bool]:
    """The likeliest word, and whether to believe it. It should lead as its own takes did."""
    best, misfit, lead = _reading(tables, mel_cepstra(band_powers(word)))
    return best, bool(misfit - _LEAD_SHARE * (lead - tables["leads"][best]) < _LIMIT)


def _reading(tables: Mapping[str, Array], cepstra: Array) -> tuple[int, float, float]:
    """The likeliest word, how badly it fits, and by how much a frame it leads the next."""
    fits = _fits(frames := cepstra @ tables["turn"], tables)
    totals = _viterbi(fits)[-1, :, -2:].max(axis=1)
    if np.isinf(totals[best := int(totals.argmax())]):  # too short for the states
        return best, np.inf, 0
    states = _aligned(fits[:, best], np.array([len(frames)]))
    spoken = states[(states > 0) & (states < STATES - 1)]
    errors = (frames - tables["means"][best, states]) ** 2 / tables["variances"][best, states]
    errors = errors.mean(axis=1)
    usual = np.average(errors, weights=cepstra[:, 0] - cepstra[:, 0].min() + 1e-3)
    misfit = np.sqrt(usual * np.convolve(errors, np.ones(_SOUND) / _SOUND).max())
    lead = (totals[best] - np.delete(totals, best).max(initial=-np.inf)) / len(spoken)
    return best, np.log(misfit) - _VISIT_SHARE * len({*spoken}), np.log1p(min(lead, _MOST_LEAD))
