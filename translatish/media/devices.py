"""The microphone and the loudspeaker, through PortAudio."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from translatish.errors import TranslatishError
from translatish.media.decode import RATE, Samples

_BLOCK = RATE // 50


def play(blocks: Iterable[Samples], rate: int) -> None:
    with _opened("OutputStream", "no loudspeaker was found", rate) as stream:
        for block in blocks:
            stream.write(block)


def microphone() -> Iterator[Samples]:
    with _opened("InputStream", "no microphone was found", RATE) as stream:
        while True:
            block, overflowed = stream.read(_BLOCK)
            if overflowed:  # its reader was busy, perhaps speaking, and that is not to be heard
                stream.read(stream.read_available)
            else:
                yield np.ravel(block)


@contextmanager
def _opened(kind: str, absent: str, rate: int) -> Iterator[Any]:
    try:
        import sounddevice
    except OSError as error:
        raise TranslatishError(f"{absent}: install PortAudio (libportaudio2)") from error
    try:
        with getattr(sounddevice, kind)(rate, channels=1, dtype="int16") as stream:
            yield stream
    except sounddevice.PortAudioError as error:
        raise TranslatishError(f"{absent} ({error.args[0]})") from error
