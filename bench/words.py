"""Isolated words, on the Free Spoken Digit Dataset. Settings were chosen on takes 0 to 9."""

import tarfile
import time
from collections.abc import Iterable
from itertools import product
from statistics import fmean

import numpy as np

from bench.inputs import Inputs, samples
from bench.race import table
from translatish.media.decode import RATE
from translatish.speech import Chooser
from translatish.words import WordModel, gaussian
from translatish.words.endpoints import word_in

type Takes = dict[tuple[str, int, int], np.ndarray]  # by speaker, digit and take

_DIGITS, _LEARNT, _TESTED = range(10), range(5), range(10, 20)
_NAMES = "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"


def _takes(inputs: Inputs) -> Takes:
    with tarfile.open(inputs.speech / "words/digits.tar.xz") as archive:
        archive.extractall(inputs.scratch / "digits")
    names = {path: path.stem.split("_") for path in (inputs.scratch / "digits").glob("*.wav")}
    return {(who, int(d), int(n)): samples(str(path)) for path, (d, who, n) in names.items()}


def _in_a_room(take: np.ndarray, dice: np.random.Generator) -> np.ndarray:
    """At a random place in three seconds of pink noise, 20 dB below it."""
    slope = np.sqrt(np.maximum(np.fft.rfftfreq(3 * RATE, 1 / RATE), 50))
    sound = np.fft.irfft(np.fft.rfft(dice.normal(size=3 * RATE)) / slope)
    sound *= take.std() / 10 / sound.std()
    sound[dice.integers(len(sound) - len(take)) :][: len(take)] += take
    return sound.clip(-32768, 32767).astype(np.int16)


def _rates(takes: Takes, **method: object) -> Iterable[str]:
    speakers, dice, marks = sorted({who for who, *_ in takes}), np.random.default_rng(1), {}

    def model(*keys: Iterable) -> WordModel:
        return WordModel.train(((takes[key], str(key[1])) for key in product(*keys)), **method)

    def mark(name: str, answer: str, right: object) -> None:
        marks.setdefault(name, []).append(answer == str(right))

    for who in speakers:
        known = dice.permutation(10)[:7].tolist()
        own, seven = model([who], _DIGITS, _LEARNT), model([who], known, _LEARNT)
        others = model([other for other in speakers if other != who], _DIGITS, _LEARNT)
        for digit, number in product(_DIGITS, _LEARNT):
            mark("trained", own.recognize(takes[who, digit, number], guess=True), digit)
        for digit, number in product(_DIGITS, _TESTED):
            take = takes[who, digit, number]
            mark("own", own.recognize(take), digit)
            mark("guess", own.recognize(take, guess=True), digit)
            mark("room", own.recognize(_in_a_room(take, dice)), digit)
            mark(
                *("kept", seven.recognize(take), digit)
                if digit in known
                else ("out", seven.recognize(take), "")
            )
            mark("others", others.recognize(take), digit)
            mark("others guess", others.recognize(take, guess=True), digit)
    order = "trained", "own", "guess", "room", "out", "kept", "others", "others guess"
    return (f"{100 * fmean(marks[name]):.1f}" for name in order)


def spoken_words(inputs: Inputs, rounds: int) -> None:
    takes = _takes(inputs)
    methods = {"gaussian": {}, "vq": {"method": "vq"}, "vq --step 80": {"method": "vq", "step": 80}}
    heads = ["Method", "Training takes", "New takes", "With --guess", "In noise"]
    heads += ["Untrained digits rejected", "The others right", "Unseen speaker", "With --guess"]
    table("Per cent right", heads, ([n, *_rates(takes, **how)] for n, how in methods.items()))


def words_speed(inputs: Inputs, rounds: int) -> None:
    from hmmlearn.hmm import GaussianHMM

    takes = _takes(inputs)
    keys = [[("theo", digit, number) for number in _LEARNT] for digit in _DIGITS]
    words = [[f for key in word for f in gaussian.examples(word_in(takes[key]))] for word in keys]
    model = WordModel.train((takes[key], str(key[1])) for word in keys for key in word)
    chooser, states = Chooser(_NAMES), gaussian.STATES

    def peer() -> None:
        """As many states and rounds, from the same even start."""
        for rows in words:
            hmm = GaussianHMM(
                states, n_iter=gaussian.ROUNDS, tol=-np.inf, init_params="c", params="mc"
            )
            hmm.startprob_, moves = np.eye(states)[0], np.eye(states) + np.eye(states, k=1)
            hmm.transmat_ = moves / moves.sum(axis=1, keepdims=True)
            parts = zip(*(np.array_split(frames, states) for frames in rows), strict=True)
            hmm.means_ = np.array([np.concatenate(part).mean(axis=0) for part in parts])
            hmm.fit(np.concatenate(rows), [*map(len, rows)])

    def milliseconds(work, *given) -> float:
        began = time.perf_counter()
        work(*given)
        return 1000 * (time.perf_counter() - began)

    tested = {key: take for key, take in sorted(takes.items()) if key[2] == _TESTED[0]}
    right = [chooser.recognize(np.pad(t, RATE // 2)) == _NAMES[k[1]] for k, t in tested.items()]
    figures = {
        "Training, ms": min(milliseconds(gaussian.fit, words) for _ in range(5)),
        "hmmlearn, ms": min(milliseconds(peer) for _ in range(5)),
        "Slowest answer, ms": max(milliseconds(model.recognize, t) for t in tested.values()),
        "Whisper held to the digits, % right": 100 * fmean(right),
    }
    table("Ten words, five takes each", [*figures], [[f"{n:.0f}" for n in figures.values()]])
