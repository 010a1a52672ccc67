"""The three kinds of line that the filters exchange: plain, audio and timed."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple, Self

from translatish.streams import batches

_CLOCK = r"\d{2,9}:[0-5]\d:[0-5]\d\.\d{3}"
_TIMED = re.compile(rf"([^\t]*)\t({_CLOCK})\t({_CLOCK})\t(.*)", re.ASCII | re.DOTALL)
_UNSAFE = re.compile(r'^"|[\x00-\x1f\x85\u2028\u2029\ud800-\udfff]')

BATCH_LINES = 2048


def format_time(seconds: float, point: str = ".") -> str:
    whole, milliseconds = divmod(round(seconds * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{point}{milliseconds:03}"


def parse_time(text: str) -> float:
    """Seconds from `SS`, `MM:SS` or `HH:MM:SS`, each with an optional fraction."""
    if not re.fullmatch(r"(\d{1,9}:){0,2}\d{1,9}([.,]\d+)?", text):
        raise ValueError(f"{text!r} is not a time such as 90, 1:30 or 00:01:30.500")
    parts = reversed(text.replace(",", ".").split(":"))
    return round(sum(float(part) * 60.0**place for place, part in enumerate(parts)), 3)


def quote_name(name: str) -> str:
    """A file name as a field: a JSON string if it would break the line, else itself."""
    return json.dumps(name) if _UNSAFE.search(name) else name


def unquote_name(field: str) -> str:
    try:
        return str(json.loads(field)) if field.startswith('"') else field
    except ValueError:
        return field


class Audio(NamedTuple):
    """A media file, and the WAV file that holds its sound."""

    source: str
    path: str

    def __str__(self) -> str:
        return "\t".join(map(quote_name, self))


class Timed(NamedTuple):
    """Text between two times, in seconds. `earlier` holds the fields kept before the text."""

    source: str
    start: float
    end: float
    text: str
    earlier: tuple[str, ...] = ()

    def __str__(self) -> str:
        times = format_time(self.start), format_time(self.end)
        return "\t".join((quote_name(self.source), *times, *self.earlier, self.text))

    @classmethod
    def parse(cls, line: str) -> Self | None:
        if not (match := _TIMED.fullmatch(line)):
            return None
        source, start, end, fields = match.groups()
        *earlier, text = fields.rstrip("\t").split("\t")  # a spreadsheet pads its rows
        return cls(unquote_name(source), parse_time(start), parse_time(end), text, tuple(earlier))


def filter_lines(
    lines: Iterable[str],
    convert: Callable[[list[str]], Iterable[str]],
    *,
    field: int | None = None,
    plain: bool = False,
    keep: bool = False,
) -> Iterator[list[str]]:
    """Run a text filter over each batch that has arrived: one line out for each line in."""
    for batch in batches(lines, BATCH_LINES):
        rows = [_cells(line, field) for line in batch]
        converted = iter(convert([text for cells, where in rows for text in cells[where]]))
        for cells, where in rows:
            results = list(islice(converted, len(cells[where])))
            if cells == [""]:
                pass
            elif plain:
                cells[:] = cells[where] + results if keep else results
            elif keep:
                cells += results or [""]
            else:
                cells[where] = results
        yield ["\t".join(cells) for cells, _ in rows]


def text_of(line: str) -> str:
    """A timed line's text, or the whole of any other line."""
    return timed.text if "\t" in line and (timed := Timed.parse(line)) else line


def _cells(line: str, field: int | None) -> tuple[list[str], slice]:
    """A line's cells, and those of them that a filter changes."""
    if timed := Timed.parse(line):
        return [*line.split("\t", 3)[:3], *timed.earlier, timed.text], slice(-1, None)
    return line.split("\t"), slice(field - 1, field) if field else slice(None)
