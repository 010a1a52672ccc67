"""Adding a subtitle track to a copy of a video, without re-encoding."""

from collections import deque
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
from av.container import InputContainer, OutputContainer
from av.stream import Disposition

from translatish.errors import InputError
from translatish.files import StrPath, replacing
from translatish.media.clips import as_clip
from translatish.media.container import open_container
from translatish.subtitles import Subtitles
from translatish.subtitles.markup import plain

# By suffix: FFmpeg's name for the container, and for the subtitles that it holds.
CONTAINERS = {
    ".mp4": ("mp4", "mov_text"),
    ".m4v": ("mp4", "mov_text"),
    ".mov": ("mov", "mov_text"),
    ".mkv": ("matroska", "subrip"),
    ".webm": ("webm", "webvtt"),
}
_MILLISECOND = Fraction(1, 1000)


def add_subtitles(
    video: StrPath, subtitles: Subtitles, target: StrPath | None = None, *, force: bool = False
) -> Path:
    """Copy the picture, sound, subtitles and chapters, and add a default track tagged `hin`.

    The copy is `talk.hi.mp4` by default, or `.mkv` if the video's container holds no subtitles.
    """
    if target is None:
        own = Path(video).suffix
        target = Path(video).with_suffix(f".hi{own if own.lower() in CONTAINERS else '.mkv'}")
        if target.exists() and not force:
            raise InputError(video, f"{target} exists; --force replaces it")
    if Path(target).resolve() == Path(video).resolve():
        raise InputError(video, "the output would replace it")
    if (suffix := Path(target).suffix.lower()) not in CONTAINERS:
        raise InputError(target, f"the name must end in one of {', '.join(CONTAINERS)}")
    kind, codec = CONTAINERS[suffix]
    with open_container(as_clip(video)) as source:
        if not (packets := deque(_packets(subtitles, codec))):
            raise InputError(video, "there are no subtitles to add")
        source.flags |= av.container.Flags.gen_pts.value  # AVI and MPEG leave some out
        with replacing(target) as draft, draft.open("w+b") as file:
            try:
                with av.open(file, "w", kind) as output:
                    _copy(source, output, packets, codec)
            except OSError:
                raise
            except (av.FFmpegError, ValueError) as error:
                hint = "" if suffix == ".mkv" else "; try a name ending in .mkv"
                raise InputError(video, f"cannot be copied into {suffix}: {error}{hint}") from error
    return Path(target)


def _copy(
    source: InputContainer, output: OutputContainer, cues: deque[av.Packet[Any]], codec: str
) -> None:
    copies = {}
    for stream in source.streams:
        if stream.type != "data":  # a camera's timecode and sensor tracks cannot be remuxed
            copy = copies[stream.index] = output.add_stream_from_template(stream, opaque=True)
            copy.metadata.update(stream.metadata)
            copy.disposition = stream.disposition
            if stream.type == "subtitle":
                copy.disposition &= ~Disposition.default
    track = output.add_mux_stream(codec)
    track.time_base, track.disposition = _MILLISECOND, Disposition.default
    track.metadata.update(language="hin", title="हिन्दी")
    output.metadata.update(source.metadata)
    output.set_chapters(source.chapters())
    origin = max(0, source.start_time or 0) / av.time_base

    def write_cues(until: float) -> None:
        while cues and (cues[0].pts or 0) / 1000 + origin <= until:
            cue = cues.popleft()
            cue.pts = cue.dts = (cue.pts or 0) + round(origin * 1000)
            cue.stream = track
            output.mux(cue)

    for packet in source.demux():
        if packet.size and (owner := packet.stream) and owner.index in copies:
            write_cues(float((packet.dts or 0) * owner.time_base))
            packet.stream = copies[owner.index]
            output.mux(packet)
    write_cues(float("inf"))


def _packets(subtitles: Subtitles, codec: str) -> Iterator[av.Packet[Any]]:
    subtitles = subtitles.converted("vtt" if codec == "webvtt" else "srt")
    for cue in sorted(subtitles.cues):
        data = cue.text.encode()
        if codec == "mov_text":  # plain text behind its length
            data = plain(cue.text, "srt").encode()[:0xFFFF]
            data = len(data).to_bytes(2) + data
        if cue.text:
            packet: av.Packet[Any] = av.Packet(data)
            packet.time_base, packet.pts = _MILLISECOND, round(cue.start * 1000)
            packet.duration = max(1, round((cue.end - cue.start) * 1000))
            yield packet
