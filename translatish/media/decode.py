"""Any sound track as 16 kHz mono samples on the picture's clock, a block at a time."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
from av.container import InputContainer
from av.stream import Discard, Disposition
from numpy.typing import NDArray

from translatish.errors import InputError
from translatish.files import label
from translatish.lines import format_time
from translatish.media.clips import RATE as RATE
from translatish.media.clips import Clip
from translatish.media.container import language_of, open_container
from translatish.media.frames import Frames

type Samples = NDArray[np.int16]

MAX_HOURS = 36  # a WAV file's 4 GiB hold 37
START_NOTE = "translatish start="  # in a WAV comment: where in its source the sound begins

# In seconds.
_BLOCK, _LIVE_BLOCK = 4.0, 0.1
_JITTER = 0.1  # timestamps this far out are rounding, not a gap
_CLOCK_RESET = 10.0  # in a broadcast stream, a larger jump is a new clock, not a gap
_SEEK_MARGIN = 1.0  # decoders need a run-up


class Sound(NamedTuple):
    start: float  # of the first sample, in the source
    blocks: Iterator[Samples]


@contextmanager
def open_sound(clip: Clip) -> Iterator[Sound]:
    """A damaged file gives what is readable, and then raises `InputError`."""
    with open_container(clip) as container:
        stream = _choose_track(container, clip)
        hours = (container.duration or 0) / av.time_base / 3600
        if hours > MAX_HOURS and not clip.end and not clip.data and Path(clip.path).is_file():
            raise InputError(label(clip.name), f"longer than {MAX_HOURS} hours")
        note = re.fullmatch(START_NOTE + r"(\d+\.\d+)", container.metadata.get("comment", ""))
        offset = float(note[1]) if note and container.format.name == "wav" else 0.0
        yield Sound(clip.start + offset, _select(_blocks(container, stream, clip), clip))


def duration(clip: Clip) -> float:
    """Seconds, as the header has it; 0 if that is unknown or the file is bad."""
    if clip.data or not Path(clip.path).is_file():  # looking at a pipe would use it up
        return 0.0
    try:
        with open_container(clip) as container:
            return (container.duration or 0) / av.time_base
    except InputError:
        return 0.0


def _choose_track(container: InputContainer, clip: Clip) -> av.AudioStream:
    tracks = container.streams.audio
    if not tracks:
        raise InputError(label(clip.name), "no audio track")
    if clip.track and clip.track > len(tracks):
        raise InputError(label(clip.name), f"no audio track {clip.track}; it has {len(tracks)}")

    def merit(track: av.AudioStream) -> tuple[bool, ...]:
        language = language_of(track)
        aside = track.disposition & (Disposition.comment | Disposition.visual_impaired)
        default = Disposition.default in track.disposition
        return language in ("en", "eng"), language == "und", not aside, default

    chosen = tracks[clip.track - 1] if clip.track else max(tracks, key=merit)
    if chosen.codec_context is None:
        raise InputError(label(clip.name), "its audio is in a format that FFmpeg cannot decode")
    for stream in container.streams:
        if stream is not chosen:
            stream.discard = Discard.all
    return chosen


def _select(blocks: Iterator[tuple[int, Samples]], clip: Clip) -> Iterator[Samples]:
    """Cut placed blocks to the clip, with silence wherever the track has a gap."""
    first = position = round(clip.start * clip.rate)
    end = round((clip.end or 2 * MAX_HOURS * 3600) * clip.rate)
    for at, block in blocks:
        if min(at, end) > MAX_HOURS * 3600 * clip.rate:
            raise InputError(label(clip.name), f"longer than {MAX_HOURS} hours")
        while gap := min(max(0, min(at, end) - position), 60 * clip.rate):
            position += gap
            yield np.zeros(gap, np.int16)
        if len(block := block[max(0, position - at) : max(0, end - at)]):
            position += len(block)
            yield block
        if position >= end:
            return
    if position == first:
        after = f" after {format_time(clip.start)}" if clip.start else ""
        raise InputError(label(clip.name), f"no sound in the audio track{after}")


def _blocks(
    container: InputContainer, stream: av.AudioStream, clip: Clip
) -> Iterator[tuple[int, Samples]]:
    """Blocks of samples, each with its place."""
    origin, tick = (container.start_time or 0) / av.time_base, float(stream.time_base)
    resets = bool(container.format.flags & av.format.Flags.ts_discont.value)
    if clip.start > _SEEK_MARGIN and not clip.data and not resets:
        with suppress(av.FFmpegError):  # then it is decoded from the top
            container.seek(int((origin + clip.start - _SEEK_MARGIN) / tick), stream=stream)
    block = _LIVE_BLOCK if clip.data else _BLOCK
    frames = Frames(container, stream, clip)
    run: _Run | None = None
    for frame in frames:
        now = run.end if run else 0.0
        jump = 0.0 if frame.pts is None else frame.pts * tick - origin - now
        if run and (jump < -_JITTER or (resets and jump > _CLOCK_RESET)):
            origin, jump = origin + jump, 0.0  # no sound is dropped to follow a clock
        if run is None or jump > _JITTER or not run.fits(frame):
            if run:
                yield from run.drain(last=True)
            run = _Run(frame, now + jump, clip.rate)
        if run.add(frame) >= block:
            yield from run.drain()
    if run:
        yield from run.drain(last=True)
    if damage := frames.damage(run.end if run else 0.0):
        raise InputError(label(clip.name), damage)


class _Run:
    """Frames of one format with no gap between them, resampled many at a time."""

    def __init__(self, frame: av.AudioFrame, start: float, rate: int) -> None:
        self.end, self._place = start, round(start * rate)
        self._shape = frame.sample_rate, frame.format, frame.layout
        self._channels = min(2, frame.layout.nb_channels)
        self._fifo = av.AudioFifo()
        layout = "stereo" if self._channels == 2 else "mono"
        self._resampler = av.AudioResampler("s16", layout, rate, threads=1)

    def fits(self, frame: av.AudioFrame) -> bool:
        return self._shape == (frame.sample_rate, frame.format, frame.layout)

    def add(self, frame: av.AudioFrame) -> float:
        """Returns the seconds now waiting."""
        frame.pts = None
        self._fifo.write(frame)
        self.end += frame.samples / frame.sample_rate
        return self._fifo.samples / frame.sample_rate

    def drain(self, last: bool = False) -> Iterator[tuple[int, Samples]]:
        waiting = self._fifo.read()
        frames = self._resampler.resample(waiting) if waiting else []
        for frame in frames + (self._resampler.resample(None) if last else []):
            block = _mono(frame.to_ndarray().astype(np.int16).reshape(-1, self._channels))
            yield self._place, block
            self._place += len(block)


def _mono(channels: Samples) -> Samples:
    if channels.shape[1] == 1:
        return channels[:, 0]
    left, right = channels.T.astype(np.float32) / 2
    both, apart = left + right, left - right
    # A miswired channel is inverted, and adding it would cancel the voice.
    inverted = np.abs(apart).sum() > 3 * np.abs(both).sum()
    mixed: Samples = (apart if inverted else both).astype(np.int16)
    return mixed
