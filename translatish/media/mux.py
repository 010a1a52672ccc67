"""Adding a Hindi track, of subtitles or of sound, to a copy of a video, without re-encoding."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from heapq import merge
from pathlib import Path
from typing import Any, NamedTuple

import av
from av.container import InputContainer, OutputContainer
from av.stream import Disposition, Stream

from translatish.errors import InputError
from translatish.files import StrPath, replacing
from translatish.media.clips import as_clip
from translatish.media.container import open_container
from translatish.media.decode import Samples
from translatish.outputs import VIDEO_SUFFIXES, video_suffix
from translatish.subtitles import Subtitles
from translatish.subtitles.markup import plain

# By suffix: FFmpeg's name for the container, and for the subtitles and sound that it gets.
_MP4 = "mp4", "mov_text", "aac"
_KINDS = (
    _MP4,
    _MP4,
    ("mov", *_MP4[1:]),
    ("matroska", "subrip", "aac"),
    ("webm", "webvtt", "libopus"),
)
CONTAINERS = dict(zip(VIDEO_SUFFIXES, _KINDS, strict=True))
_MILLISECOND = Fraction(1, 1000)

type _Packets = Iterator[av.Packet[Any]]


class Captions(NamedTuple):
    subtitles: Subtitles

    def add(self, output: OutputContainer, suffix: str, origin: float) -> tuple[Stream, _Packets]:
        track = output.add_mux_stream(codec := CONTAINERS[suffix][1])
        track.time_base = _MILLISECOND
        return track, self._packets(track, codec, origin)

    def _packets(self, track: Stream, codec: str, origin: float) -> _Packets:
        for cue in self.subtitles.converted("vtt" if codec == "webvtt" else "srt").cues:
            data = cue.text.encode()
            if codec == "mov_text":  # plain text behind its length
                data = plain(cue.text, "srt").encode()[:0xFFFF]
                data = len(data).to_bytes(2) + data
            packet: av.Packet[Any] = av.Packet(data)
            packet.stream, packet.time_base = track, _MILLISECOND
            packet.pts = packet.dts = round((cue.start + origin) * 1000)
            packet.duration = max(1, round((cue.end - cue.start) * 1000))
            yield packet


class Dubbing(NamedTuple):
    blocks: Iterable[Samples]
    rate: int

    def add(self, output: OutputContainer, suffix: str, origin: float) -> tuple[Stream, _Packets]:
        track: Any = output.add_stream(CONTAINERS[suffix][2], self.rate, layout="mono")
        track.bit_rate = 80_000
        return track, self._packets(track, round(origin * self.rate))

    def _packets(self, track: av.AudioStream, at: int) -> _Packets:
        for block in self.blocks:
            frame = av.AudioFrame.from_ndarray(block[None], "s16", "mono")
            frame.sample_rate, frame.time_base, frame.pts = self.rate, Fraction(1, self.rate), at
            at += len(block)
            yield from track.encode(frame)
        yield from track.encode()


def add_subtitles(
    video: StrPath, subtitles: Subtitles, target: StrPath | None = None, *, force: bool = False
) -> Path:
    """As `add_track` does."""
    return add_track(video, Captions(shown(video, subtitles)), target, force=force)


def shown(video: StrPath, subtitles: Subtitles) -> Subtitles:
    """With only the cues that have text, in order."""
    if not (cues := sorted(cue for cue in subtitles.cues if cue.text)):
        raise InputError(video, "there are no subtitles to add")
    return subtitles._replace(cues=cues)


def copy_name(video: StrPath, target: StrPath | None, force: bool) -> Path:
    """`talk.hi.mp4` by default, or `.mkv` if the video's own container would not do."""
    if target is None:
        target = Path(video).with_suffix(f".hi{video_suffix(video)}")
        if target.exists() and not force:
            raise InputError(video, f"{target} exists; --force replaces it")
    if Path(target).resolve() == Path(video).resolve():
        raise InputError(video, "the output would replace it")
    if Path(target).suffix.lower() not in CONTAINERS:
        raise InputError(target, f"the name must end in one of {', '.join(CONTAINERS)}")
    return Path(target)


def add_track(
    video: StrPath, track: Captions | Dubbing, target: StrPath | None = None, *, force: bool = False
) -> Path:
    """Copy the picture, sound, subtitles and chapters, and add a default track tagged `hin`."""
    target = copy_name(video, target, force)
    suffix = target.suffix.lower()
    with open_container(as_clip(video)) as source:
        source.flags |= av.container.Flags.gen_pts.value  # AVI and MPEG leave some out
        with replacing(target) as draft, draft.open("w+b") as file:
            try:
                with av.open(file, "w", CONTAINERS[suffix][0]) as output:
                    _copy(source, output, track, suffix)
            except OSError:
                raise
            except (av.FFmpegError, ValueError) as error:
                hint = "" if suffix == ".mkv" else "; try a name ending in .mkv"
                raise InputError(video, f"cannot be copied into {suffix}: {error}{hint}") from error
    return target


def _copy(
    source: InputContainer, output: OutputContainer, new: Captions | Dubbing, suffix: str
) -> None:
    copies, kind = {}, "audio" if isinstance(new, Dubbing) else "subtitle"

    def add_copies(streams: Iterable[Stream]) -> None:
        for stream in streams:
            copy = copies[stream.index] = output.add_stream_from_template(stream, opaque=True)
            copy.metadata.update(stream.metadata)
            copy.disposition = stream.disposition
            if stream.type == kind:
                copy.disposition &= ~Disposition.default

    # A camera's timecode and sensor tracks cannot be remuxed. Some players take the first sound.
    kept = [stream for stream in source.streams if stream.type != "data"]
    add_copies(stream for stream in kept if kind != "audio" or stream.type == "video")
    track, packets = new.add(output, suffix, max(0, source.start_time or 0) / av.time_base)
    add_copies([stream for stream in kept if stream.index not in copies])
    track.disposition = Disposition.default
    track.metadata.update(language="hin", title="हिन्दी")
    output.metadata.update(source.metadata)
    output.set_chapters(source.chapters())

    def copied() -> _Packets:
        for packet in source.demux():
            if packet.size and (owner := packet.stream) and owner.index in copies:
                packet.stream = copies[owner.index]
                yield packet

    for packet in merge(packets, copied(), key=packet_time):
        output.mux(packet)


def packet_time(packet: av.Packet[Any]) -> float:
    return float((packet.dts or 0) * (packet.time_base or 0))
