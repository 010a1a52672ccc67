"""What `ts-speak` reads: plain lines, timed lines, or subtitles."""

from collections.abc import Iterator, Sequence
from itertools import chain

from translatish.errors import InputError, OnError, TranslatishError, fail, reporting
from translatish.files import STDIO, StrPath, label
from translatish.lines import Timed, text_of
from translatish.media.decode import MAX_HOURS
from translatish.subtitles.sources import read_as_lines, timed_only


def read_texts(paths: Sequence[StrPath], on_error: OnError = fail) -> Iterator[str]:
    """As they arrive, with no times."""
    for path in paths or [STDIO]:
        with reporting(on_error):
            yield from map(text_of, read_as_lines(path))


def read_timed(paths: Sequence[StrPath]) -> list[Timed]:
    """The lines of one recording, in order of time."""
    lines: list[Timed] = []
    for path in paths or [STDIO]:
        lines += timed_only(read_as_lines(path), label(path))
    if not lines:
        raise InputError(label(next(chain(paths, [STDIO]))), "there are no lines to speak")
    if (count := len({line.source for line in lines})) > 1:
        raise TranslatishError(f"the input holds {count} recordings; give one at a time")
    if max(line.start for line in lines) > MAX_HOURS * 3600:
        raise InputError(lines[0].source, f"longer than {MAX_HOURS} hours")
    return sorted(lines, key=lambda line: line.start)
