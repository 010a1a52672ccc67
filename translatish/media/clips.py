"""What to decode: from arguments, from paths or audio lines on stdin, or stdin itself."""

import codecs
import os
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from translatish.errors import InputError
from translatish.files import MAX_LINE, STDIO, StrPath, read_chunks, split_lines
from translatish.lines import Audio, unquote_name

RATE = 16_000  # samples a second
_CONTAINER = re.compile(rb"RIFF|RF64|OggS|fLaC|ID3|FORM|FLV|\x1aE\xdf\xa3|....ftyp", re.DOTALL)
_SELECTION = re.compile(r"[0-9a-f]{16}_(\d+)_(\d+)_(\d+)\.wav")


class Clip(NamedTuple):
    """Some or all of the sound of one media file. Times are in seconds; tracks count from 1."""

    path: str
    track: int | None = None
    start: float = 0.0
    end: float | None = None
    source: str | None = None  # what `path` was extracted from
    data: Iterator[bytes] | None = None  # read in place of the file at `path`
    raw_rate: int | None = None  # set if it is headerless 16-bit mono
    rate: int = RATE  # to decode it at

    @property
    def name(self) -> str:
        return self.source or self.path

    def cache_name(self, key: str) -> str:
        """Records the selection, so that audio evicted before it was read can be decoded again."""
        start, end = (round(1000 * (time or 0)) for time in (self.start, self.end))
        return f"{key[:16]}_{self.track or 0}_{start}_{end}.wav"


type Media = Iterable[StrPath | Audio | Clip]


def as_clip(item: StrPath | Audio | Clip) -> Clip:
    match item:
        case Clip():
            return item
        case Audio(source, path):
            selection = _SELECTION.fullmatch(Path(path).name)
            if selection and source != STDIO and not Path(path).exists():
                track, start, end = map(int, selection.groups())
                return Clip(source, track or None, start / 1000, end / 1000 or None)
            return Clip(path, source=source)
        case _:
            return Clip(os.fspath(item))


def read_clips(
    paths: Iterable[str],
    *,
    track: int | None = None,
    null: bool = False,
    raw_rate: int | None = None,
    bare_rate: int | None = None,
) -> Iterator[Clip]:
    """A clip for each path; `-`, or no path, stands for whatever stdin holds.

    `raw_rate` says that all input is headerless; `bare_rate`, that stdin is if it shows no header.
    """
    for path in list(paths) or [STDIO]:
        if path != STDIO:
            yield Clip(path, track, raw_rate=raw_rate)
            continue
        chunks = read_chunks(STDIO)
        head = next(chunks, b"")
        chunks = chain([head], chunks)
        if null:
            yield from (Clip(os.fsdecode(name), track) for name in _ended_by_nul(chunks) if name)
        elif raw_rate or b"\0" in head or head.count(b"\xff") > 8:  # no list of names looks so
            rate = raw_rate or (None if _CONTAINER.match(head) else bare_rate)
            yield Clip(STDIO, track, data=chunks, raw_rate=rate)
        else:
            encoding, errors = sys.getfilesystemencoding(), sys.getfilesystemencodeerrors()
            lines = split_lines(codecs.iterdecode(chunks, encoding, errors), "stdin")
            yield from (
                _parse(line.removeprefix("\ufeff"), track) for line in lines if line.strip()
            )


def _ended_by_nul(chunks: Iterable[bytes]) -> Iterator[bytes]:
    rest = b""
    for chunk in chunks:
        *names, rest = (rest + chunk).split(b"\0")
        if len(rest) > MAX_LINE:
            raise InputError("stdin", "not a list of paths that end with NUL")
        yield from names
    yield rest


def _parse(line: str, track: int | None) -> Clip:
    fields = [unquote_name(field) for field in line.split("\t")]
    if len(fields) == 2 and not os.path.lexists(line):
        return as_clip(Audio(*fields))
    return Clip(fields[0] if len(fields) == 1 else line, track)
