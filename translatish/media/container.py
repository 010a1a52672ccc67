"""Opening a media file, and nothing that it points to."""

import io
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

import av
from av.container import InputContainer

from translatish.errors import InputError
from translatish.files import label
from translatish.media.clips import Clip

# With no protocol allowed, a playlist posing as a video can open no file or address.
_SEALED = {"protocol_whitelist": "none"}
# Raw samples need no probing, which would hold back a live stream's first seconds.
_LIVE = {"probesize": "32", "max_probe_packets": "1"}
_MP4_BOXES = (b"ftyp", b"moov", b"mdat", b"free", b"wide")


class _Pipe(io.RawIOBase):
    def __init__(self, head: bytes, chunks: Iterator[bytes]) -> None:
        self._waiting, self._chunks = memoryview(head), chunks

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        waiting = self._waiting or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(waiting))
        buffer[:size], self._waiting = waiting[:size], waiting[size:]
        return size


@contextmanager
def open_container(clip: Clip) -> Iterator[InputContainer]:
    with ExitStack() as stack:
        try:
            stream, head = _open_bytes(clip, stack)
            if not head:
                raise InputError(label(clip.name), "empty file")
            options = _SEALED | (_LIVE if clip.raw_rate else {})
            if clip.raw_rate:
                options["sample_rate"] = str(clip.raw_rate)
            elif head.startswith(b"RIFF") and b"WAVE" in head[:12] and clip.data:
                options |= _LIVE
            kind = "s16le" if clip.raw_rate else None
            container = stack.enter_context(av.open(stream, "r", kind, container_options=options))
        except av.FFmpegError as error:
            cause = "cut short or damaged" if head[4:8] in _MP4_BOXES else "not audio or video"
            raise InputError(label(clip.name), cause) from error
        except OSError as error:
            raise InputError(label(clip.name), error) from error
        yield container


def language_of(track: av.stream.Stream) -> str:
    """Its tag without any region; `und` if it has none."""
    return (track.language or "und").lower().partition("-")[0]


def _open_bytes(clip: Clip, stack: ExitStack) -> tuple[IO[bytes] | _Pipe, bytes]:
    if clip.data is None:
        file = stack.enter_context(Path(clip.path).open("rb"))  # noqa: SIM115
        return file, file.peek(12)
    head = next(clip.data, b"")
    if head[4:8] not in _MP4_BOXES:
        return _Pipe(head, clip.data), head
    # An MP4's index may come last, so it needs a file that can seek.
    spool = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    spool.write(head)
    spool.writelines(clip.data)
    spool.seek(0)
    return spool, head
