"""Reading and writing SRT and WebVTT, with notes, names, settings and markup left as they are."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from translatish.errors import InputError
from translatish.files import StrPath, label, read_text, split_lines
from translatish.lines import Timed, format_time, parse_time
from translatish.subtitles.markup import convert

MAX_CHARACTERS = 50_000_000  # a three-hour film has about 150,000

_TIME = r"(?:\d{1,9}:)?\d{1,2}:\d{1,2}(?:[.,]\d{1,9})?"
_TIMING = re.compile(rf"[ \t]*({_TIME})[ \t]*-->[ \t]*({_TIME})((?:[ \t].*)?)")
_BROKEN_TIMING = re.compile(r"\s*-?\d+:\d+[\d:.,]*\s*-+\s*>\s*(?:-?\d+:|$)")
_LINE_END = re.compile(r"\r*\n|\r")
_VTT_BLOCK = re.compile(r"(?:NOTE|STYLE|REGION|WEBVTT)(?:\s|$)")


class Cue(NamedTuple):
    """`text` is as the file holds it, with markup and line breaks."""

    start: float
    end: float
    text: str
    name: str = ""
    settings: str = ""
    notes: tuple[str, ...] = ()  # the blocks above it


class Subtitles(NamedTuple):
    kind: str  # "srt" or "vtt"
    cues: Iterable[Cue]
    header: str = "WEBVTT"
    footer: tuple[str, ...] = ()

    def render(self) -> Iterator[str]:
        """The file's text, a block at a time."""
        vtt = self.kind == "vtt"
        if vtt:
            yield f"{self.header}\n\n"
        for number, cue in enumerate(self.cues, 1):
            start, end = (format_time(time, "." if vtt else ",") for time in cue[:2])
            name = cue.name or ("" if vtt else str(number))
            lines = filter(None, (name, f"{start} --> {end}{cue.settings}", cue.text))
            yield "\n\n".join([*cue.notes, "\n".join(lines), ""])
        yield from (f"{note}\n\n" for note in self.footer)

    def converted(self, kind: str) -> Subtitles:
        if kind == self.kind:
            return self
        cues = (Cue(cue.start, cue.end, convert(cue.text, self.kind, kind)) for cue in self.cues)
        return Subtitles(kind, cues)


def kind_of(path: str | None) -> str | None:
    """The format that a file's name promises."""
    return {".srt": "srt", ".vtt": "vtt"}.get((path or "")[-4:].lower())


def read_either(path: StrPath) -> Subtitles | Iterator[str]:
    """A subtitle file parsed, or any other text's lines as they arrive."""
    pieces = read_text(path)
    head = next(pieces, "")
    pieces = chain([head], pieces)
    if "\n" not in head and all(map(Timed.parse, f"{head}\r".split("\r")[:2])):
        pieces = (piece.replace("\r", "\n") for piece in pieces)  # as Excel for Mac saves them
    return (parse if _is_subtitles(head) else split_lines)(pieces, label(path))


def _is_subtitles(head: str) -> bool:
    """Judged from the first piece of a stream, so that a typed line is never kept waiting."""
    lines = [line for line in _LINE_END.split(head[:2000]) if line.strip()][:6]
    return bool(lines) and (lines[0].startswith("WEBVTT") or any(map(_TIMING.fullmatch, lines)))


def read_subtitles(path: StrPath) -> Subtitles:
    return parse(read_text(path), label(path))


def parse(pieces: Iterable[str], name: str) -> Subtitles:
    lines = [line.lstrip("\ufeff").rstrip() for line in _LINE_END.split(_whole(pieces, name))]
    vtt = next(filter(None, lines), "").startswith("WEBVTT")
    timings = {row: found for row, line in enumerate(lines) if (found := _TIMING.fullmatch(line))}
    for row, line in enumerate(lines):
        if row not in timings and _BROKEN_TIMING.match(line):
            raise InputError(name, f"line {row + 1}: cannot read the times in {line[:60]!r}")
    if not timings and not vtt and any(lines):
        raise InputError(name, "not an SRT or WebVTT file")
    cues: list[Cue] = []
    notes: list[str] = []
    header = "WEBVTT"
    for above, row in pairwise([-1, *timings, len(lines)]):
        between = lines[above + 1 : row]
        cue_name = _take_name(between, vtt, not cues) if row in timings else ""
        text: list[str] = []
        notes = []
        for place, (filled, group) in enumerate(groupby(between, bool)):
            if filled:
                block = "\n".join(group)
                is_note = not cues or (vtt and place and _VTT_BLOCK.match(block))
                (notes if is_note else text).append(block)
        if cues:
            cues[-1] = cues[-1]._replace(text="\n".join(text))
        elif vtt:
            header = notes.pop(0)
        if row in timings:
            start, end, settings = timings[row].groups()
            cues.append(Cue(parse_time(start), parse_time(end), "", cue_name, settings, (*notes,)))
    return Subtitles("vtt" if vtt else "srt", cues, header, tuple(notes))


def _take_name(lines: list[str], vtt: bool, first: bool) -> str:
    """Remove and return the name of the cue that follows `lines`, if it has one."""
    if vtt:
        return lines.pop() if len(lines) > 1 and lines[-1] and not lines[-2] else ""
    adjoins = bool(lines and lines[-1])
    while lines and not lines[-1]:
        lines.pop()
    # A lone number that stands apart from the next cue's times is text: 1984.
    lone = not first and sum(map(bool, lines)) == 1 and not adjoins
    return lines.pop().strip() if lines and lines[-1].strip().isdecimal() and not lone else ""


def _whole(pieces: Iterable[str], name: str) -> str:
    kept, size = [], 0
    for piece in pieces:
        kept.append(piece)
        if (size := size + len(piece)) > MAX_CHARACTERS:
            raise InputError(name, f"longer than {MAX_CHARACTERS:,} characters")
    return "".join(kept)
