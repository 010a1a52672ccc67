"""Decoding a track's frames, and telling a damaged or cut file from a whole one."""

import re
from collections.abc import Iterator
from pathlib import Path

import av
from av.container import InputContainer

from translatish.lines import format_time, parse_time
from translatish.media.clips import Clip

_TOLERANCE = 0.5  # seconds that may go missing: stray tags and odd frames fail in whole files too
_STREAMED_WAV = 0x7FFF0000  # a recorder that cannot rewind declares at least this many bytes


class Frames:
    """Iterates over every frame that decodes; `damage` then says what was lost."""

    def __init__(self, container: InputContainer, stream: av.AudioStream, clip: Clip) -> None:
        self._container, self._stream, self._clip = container, stream, clip
        self._lost = 0.0
        self._ended_badly = False

    def __iter__(self) -> Iterator[av.AudioFrame]:
        try:
            for packet in self._container.demux(self._stream):
                try:
                    frames = packet.decode()
                except av.FFmpegError:
                    self._lost += (packet.duration or 0) * float(self._stream.time_base)
                    self._ended_badly = True
                    continue
                if frames:
                    self._ended_badly = False
                    yield from frames
        except av.FFmpegError, OSError:
            self._ended_badly = True

    def damage(self, reached: float) -> str | None:
        """`reached` is where the decoded sound ended, from the start of the file."""
        origin = (self._container.start_time or 0) / av.time_base
        promised = end - origin if (end := self._promised_end()) else 0.0
        stop = f"cut short: the sound stops at {format_time(max(0.0, reached))}"
        if reached < promised - _TOLERANCE and self._clip.start < promised:
            return f"{stop} of {format_time(promised)}"
        if self._lost > _TOLERANCE:
            return f"damaged: {self._lost:.1f} s of sound could not be decoded"
        return stop if (self._ended_badly and not promised) or self._is_cut_wav() else None

    def _promised_end(self) -> float:
        """Where the header says that the track ends, or 0 if FFmpeg only guessed."""
        container, stream = self._container, self._stream
        if container.duration_estimation_method != "stream":
            return 0.0
        matroska = "matroska" in container.format.name  # a track's length there may be the file's
        if stream.duration and not matroska:
            return float(((stream.start_time or 0) + stream.duration) * stream.time_base)
        if tagged := re.fullmatch(r"\d+:\d\d:\d\d\.\d+", stream.metadata.get("DURATION", "")):
            return parse_time(tagged[0])
        if len(container.streams) == 1 or container.format.name == "flv":
            return (container.duration or 0) / av.time_base
        return 0.0

    def _is_cut_wav(self) -> bool:
        """FFmpeg shortens a WAV file's stated length to fit, so read the header itself."""
        path = Path(self._clip.path)
        if self._container.format.name != "wav" or self._clip.data or not path.is_file():
            return False
        with path.open("rb") as file:
            declared = int.from_bytes(file.read(8)[4:], "little")
        return path.stat().st_size < declared < _STREAMED_WAV
