"""Writing decoded sound as WAV, to a file or a pipe."""

import struct
from typing import IO

from translatish.media.decode import RATE, START_NOTE, Sound

_UNKNOWN = 0xFFFFFFFF  # the size that readers take as "until the stream ends"


def write_wav(sound: Sound, stream: IO[bytes], *, rewind: bool = True, rate: int = RATE) -> None:
    """The standard library's writer has no comments, and one carries the start time on."""
    header = _chunk(b"fmt ", struct.pack("<HHIIHH", 1, 1, rate, 2 * rate, 2, 16))
    if sound.start:
        note = f"{START_NOTE}{sound.start:.3f}\0".encode()
        header += _chunk(b"LIST", b"INFO" + _chunk(b"ICMT", note + b"\0" * (len(note) % 2)))

    def front(size: int) -> bytes:
        total = min(_UNKNOWN, size + len(header) + 12)
        return struct.pack(
            f"<4sI4s{len(header)}s4sI", b"RIFF", total, b"WAVE", header, b"data", size
        )

    size = 0
    try:
        for block in sound.blocks:
            stream.write((b"" if size else front(_UNKNOWN)) + block.astype("<i2").tobytes())
            stream.flush()
            size += block.nbytes
    finally:
        if size and rewind and stream.seekable():
            stream.seek(0)
            stream.write(front(size))


def _chunk(name: bytes, body: bytes) -> bytes:
    return struct.pack("<4sI", name, len(body)) + body
