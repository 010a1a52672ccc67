"""Media made from the sample lecture, with PyAV alone."""

import subprocess
import wave
from fractions import Fraction
from functools import cache
from pathlib import Path

import av
import numpy as np
from support import LECTURE, TRUTH

from translatish.media import Clip
from translatish.media.decode import RATE, open_sound

KEY_WORDS = ["science class", "sky is blue", "mixture of many", "every direction", "questions"]


@cache
def decoded(path=LECTURE):
    with open_sound(Clip(str(path))) as sound:
        return np.concatenate(list(sound.blocks))


def sentence(index):
    return decoded()[round(TRUTH[index].start * RATE) : round(TRUTH[index].end * RATE)]


def silence(seconds):
    return np.zeros(round(seconds * RATE), np.int16)


@cache
def said(word, take=0):
    """In English by eSpeak NG, a little differently in each take."""
    how = ["-s", str(130 + 7 * take), "-p", str(40 + 4 * take), "-a", str(60 + 10 * take)]
    sound = subprocess.check_output(["espeak-ng", "-v", "en-us", "--stdout", *how, word])
    with open_sound(Clip(word, data=iter([sound]))) as opened:
        return np.concatenate(list(opened.blocks))


def in_a_room(*parts):
    sound = np.concatenate(parts)
    return (sound + np.random.default_rng(0).normal(0, 25, len(sound))).astype(np.int16)


def wav(name, *parts):
    """A part is (samples,) or (samples, channels)."""
    samples = np.concatenate(parts).astype("<i2")
    with wave.open(str(name), "wb") as file:
        file.setparams((samples.size // len(samples), 2, RATE, 0, "NONE", ""))
        file.writeframes(samples.tobytes())
    return Path(name)


def samples_of(name):
    with wave.open(str(name)) as file:
        assert file.getparams()[:3] == (1, 2, RATE)
        return np.frombuffer(file.readframes(file.getnframes()), "<i2")


def video(name, *tracks, seconds=4, codecs=("mpeg4", "pcm_s16le")):
    """A blank picture, and for each track a language and its (time, samples) pieces."""
    with av.open(str(name), "w") as output:
        picture = output.add_stream(codecs[0], rate=1, width=64, height=48)
        streams = [output.add_stream(codecs[1], rate=RATE, layout="mono") for _ in tracks]
        for stream, (language, *_) in zip(streams, tracks, strict=True):
            stream.metadata["language"] = language
        for second in range(seconds):
            frame = av.VideoFrame.from_ndarray(np.zeros((48, 64, 3), np.uint8))
            frame.pts = second
            output.mux(picture.encode(frame))
        output.mux(picture.encode())
        for stream, (_, *pieces) in zip(streams, tracks, strict=True):
            for time, samples in pieces:
                for at in range(0, len(samples), 1600):
                    block = np.ascontiguousarray(samples[None, at : at + 1600])
                    frame = av.AudioFrame.from_ndarray(block, "s16", "mono")
                    frame.sample_rate, frame.time_base = RATE, Fraction(1, RATE)
                    frame.pts = round(time * RATE) + at
                    output.mux(stream.encode(frame))
            output.mux(stream.encode())
    return Path(name)


def short_video(name, index=1):
    """One sentence, half a second in."""
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    track = "eng", (0, np.concatenate([silence(0.5), sentence(index), silence(0.5)]))
    return video(name, track, codecs=("mpeg4", "aac"))


def halved(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    return path
