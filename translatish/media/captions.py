"""The English subtitles that a video already has, in a track or in a file beside it."""

import re
from collections.abc import Iterator

import av
from av.stream import Disposition
from av.subtitles.subtitle import AssSubtitle

from translatish.errors import InputError
from translatish.files import label
from translatish.media.clips import Clip
from translatish.media.container import language_of, open_container

_TEXT_CODECS = "subrip", "srt", "mov_text", "webvtt", "ass", "ssa", "text"
_ITALICS = re.compile(r"\{\\i([01])\}")
_OVERRIDE = re.compile(r"\{\\[^{}]*\}")
_COMMON = frozenset("the and of to is you that it this we are in for what was".split())  # noqa: SIM905

type Caption = tuple[float, float, str]  # start, end, and text as SRT has it


def reads_as_english(text: str) -> bool:
    words = re.findall(r"[^\W\d]+", text.lower())
    return sum(word in _COMMON for word in words) > 0.08 * len(words)


def track_captions(clip: Clip) -> Iterator[list[Caption]]:
    """The cues of the best English text track, if there is one. A forced track is not whole.

    Empty lists come while it is being read, to show that the reader is alive.
    """
    with open_container(clip) as container:
        tracks = [
            track
            for track in container.streams.subtitles
            if track.codec_context and track.codec_context.name in _TEXT_CODECS
            if Disposition.forced not in track.disposition
            if language_of(track) in ("en", "eng", "und")
        ]
        origin = (container.start_time or 0) / av.time_base
        found: dict[int, list[Caption]] = {track.index: [] for track in tracks}
        try:
            for packet in container.demux([*found]) if tracks else ():
                if packet.pts is not None and packet.time_base and packet.stream:
                    parts = [part for part in packet.decode() if isinstance(part, AssSubtitle)]
                    start = max(0.0, float(packet.pts * packet.time_base) - origin)
                    end = start + float((packet.duration or 0) * packet.time_base)
                    if text := "\n".join(map(_as_srt, parts)).strip():
                        found[packet.stream.index].append((start, end, text))
                    yield []
        except av.FFmpegError as error:
            raise InputError(label(clip.name), "its subtitle track is damaged") from error
        tagged = {track.index for track in tracks if (track.language or "und") != "und"}
    english = (
        c for n, c in found.items() if n in tagged or reads_as_english(" ".join(t for *_, t in c))
    )
    yield max(english, key=len, default=[])


def _as_srt(part: AssSubtitle) -> str:
    text = part.ass.decode(errors="replace").split(",", 8)[-1]
    text = _OVERRIDE.sub("", _ITALICS.sub(lambda on: "<i>" if on[1] == "1" else "</i>", text))
    return re.sub(r"\\[Nn]", "\n", text).replace("\\h", " ")
