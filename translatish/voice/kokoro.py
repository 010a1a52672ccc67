"""Kokoro-82M. Its timing is run apart, so that a sentence is fitted before it is made."""

import json
import os
import re
from collections.abc import Iterator
from itertools import batched
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from translatish.compute import onnx_session
from translatish.errors import InputError, blaming
from translatish.models import catalogue, store
from translatish.voice.clips import RATE, AudioSegment, Samples, finished
from translatish.voice.espeak import Utterance, phonemes

_FRAME = 600  # samples
_STYLES = 510, 1, 256  # one for each number of phonemes
_MOST = 200  # phonemes at once; memory grows with more
_CLAUSE = re.compile(r"([^।,.?!;:]+)([।,.?!;:]*)")
_RUN_ON = 16  # words, after which a breath is taken
# The model has one symbol for each of these.
_JOINED = {"a^ɪ": "I", "a^ʊ": "W", "e^ɪ": "A", "o^ʊ": "O", "ə^ʊ": "Q", "ɔ^ɪ": "Y"}
_JOINED |= {"d^ʒ": "ʤ", "t^ʃ": "ʧ", "d^z": "ʣ", "t^s": "ʦ"}
_BREATH = np.zeros(RATE // 6, np.int16)  # between the pieces of a long sentence


class _Piece(NamedTuple):
    feed: dict[str, Any]
    frames: Any  # for each phoneme, with the silence at either end


class Kokoro:
    def __init__(self, voice: str) -> None:
        name, folder = f"{voice}.bin", os.environ.get("TRANSLATISH_VOICE_DIR")
        path = Path(folder, name) if folder else store.get(catalogue.VOICES) / name
        with blaming(path):
            styles = np.frombuffer(path.read_bytes(), np.uint8)
        if styles.size != 4 * np.prod(_STYLES):
            raise InputError(path, "not a Kokoro voice")
        self._styles, model = styles.view("<f4").reshape(_STYLES), store.get(catalogue.SPEAKER)
        self._ids = json.loads((model / "tokenizer.json").read_bytes())["model"]["vocab"]
        self._timing, self._sound = (onnx_session(model / f"{n}.onnx") for n in ("timing", "sound"))

    def prepare(self, text: str) -> Utterance:
        pieces = [*map(self._timed, self._spelt(text))]
        frames = sum(float(piece.frames[1:-1].sum()) for piece in pieces)
        return Utterance(frames * _FRAME / RATE, lambda rate: self._say(pieces, rate))

    def _spelt(self, text: str) -> list[list[int]]:
        pieces: list[list[int]] = []
        for clause, mark in _clauses(text):
            sounds = phonemes(clause)
            for pair, symbol in _JOINED.items():
                sounds = sounds.replace(pair, symbol)
            sounds += f"{mark[:1].replace('।', '.')} " * bool(sounds)
            ids = [self._ids[symbol] for symbol in sounds if symbol in self._ids]
            if pieces and len(pieces[-1]) + len(ids) <= _MOST:
                pieces[-1] += ids
            else:
                pieces += [ids[at : at + 2 * _MOST] for at in range(0, len(ids), 2 * _MOST)]
        return [ids[:-1] for ids in pieces if ids[1:]]

    def _timed(self, ids: list[int]) -> _Piece:
        feed = {"input_ids": np.array([[0, *ids, 0]]), "style": self._styles[len(ids) - 1]}
        return _Piece(feed, self._timing.run(None, feed)[0].ravel().clip(1))

    def _say(self, pieces: list[_Piece], rate: float) -> Samples:
        clips: list[Samples] = []
        for feed, frames in pieces:
            # The opening silence is trimmed only afterwards: the first word begins inside it.
            counts = np.concatenate([frames[:1], _whole(frames[1:-1], rate), frames[-1:]])
            wave = self._sound.run(None, feed | {"frames": counts[None]})[0]
            data = (wave.clip(-1, 1) * 32767).astype("<i2").tobytes()
            clip = AudioSegment(data, sample_width=2, frame_rate=RATE, channels=1)
            clips += _BREATH, finished(clip)
        return np.concatenate(clips[1:] or [_BREATH])


def _clauses(text: str) -> Iterator[tuple[str, str]]:
    """Each with the mark that ends it, which eSpeak would drop."""
    for clause, mark in _CLAUSE.findall(text):
        runs = [*map(" ".join, batched(clause.split(), _RUN_ON, strict=False))]
        yield from zip(runs, [""] * (len(runs) - 1) + [mark], strict=False)


def _whole(frames: Any, rate: float) -> Any:
    """Whole frames, at least one each. The longer sounds make up what the shortest cannot give."""
    wanted, low, high = frames.sum() / rate, 0.1, 4.0
    for _ in range(16):
        scale = (low + high) / 2
        fits = (frames * scale).round().clip(1).sum() <= wanted
        low, high = (scale, high) if fits else (low, scale)
    return (frames * high).round().clip(1)
