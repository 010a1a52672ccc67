"""A copy of a recording that any browser plays: H.264 and AAC in MP4."""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from fractions import Fraction
from functools import partial
from heapq import merge
from pathlib import Path
from typing import Any

import av
from av.stream import Disposition

from translatish.files import replacing
from translatish.media.apart import apart
from translatish.media.clips import Clip
from translatish.media.container import open_container
from translatish.media.decode import open_sound
from translatish.media.mux import Dubbing, packet_time

_RATE, _TALLEST = 48_000, 720
_TICK = Fraction(1, 1000)


def make_playable(clip: Clip, target: Path, on_progress: Callable[[float], None]) -> None:
    with replacing(target) as draft, closing(apart(partial(_convert, draft), clip)) as steps:
        for seconds in steps:
            on_progress(seconds)


def _convert(target: Path, clip: Clip) -> Iterator[float]:
    """Gives each second as it is done. The sound is the track that was recognised."""
    with (
        open_container(clip) as source,
        open_sound(clip._replace(rate=_RATE)) as sound,
        target.open("w+b") as file,
        av.open(file, "w", "mp4") as output,
    ):
        pictures = _pictures(source, output)
        _, sounds = Dubbing(sound.blocks, _RATE).add(output, ".mp4", 0)
        done = 0
        for packet in merge(pictures, sounds, key=packet_time):
            if packet_time(packet) > done + 1:
                done += 1
                yield 1
            output.mux(packet)


def _pictures(source: Any, output: Any) -> Iterator[av.Packet[Any]]:
    shown = (s for s in source.streams.video if Disposition.attached_pic not in s.disposition)
    if not (stream := next(shown, None)) or not stream.codec_context:
        return iter(())
    stream.thread_type, scale = "AUTO", min(1, _TALLEST / stream.height)
    width = stream.width * (stream.sample_aspect_ratio or 1)
    track = output.add_stream("libx264", options={"preset": "ultrafast", "crf": "26"})
    track.width, track.height = (max(2, int(n * scale / 2) * 2) for n in (width, stream.height))
    track.pix_fmt, track.codec_context.time_base = "yuv420p", _TICK
    origin = (source.start_time or 0) / av.time_base

    def packets() -> Iterator[av.Packet[Any]]:
        last = -1
        for packet in source.demux(stream):
            with suppress(av.InvalidDataError):  # a damaged frame is left out
                for frame in packet.decode():
                    time = last + 40 if frame.time is None else round((frame.time - origin) / _TICK)
                    frame = frame.reformat(track.width, track.height, "yuv420p")
                    frame.pts = last = max(last + 1, time)
                    frame.time_base, frame.pict_type = _TICK, av.video.frame.PictureType.NONE
                    yield from track.encode(frame)
        yield from track.encode()

    return packets()
