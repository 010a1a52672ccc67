"""Sending a command's result to stdout or to `-o FILE`."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import batched, chain
from pathlib import Path
from typing import Any

import click

from translatish.cli.command import failed
from translatish.errors import InputError
from translatish.files import STDIO, open_draft, replacing

_BARE_HEADER = len("WEBVTT\n\n")


def emit(pieces: Iterable[str], output: str | None, inputs: Sequence[str] = ()) -> None:
    """If inputs failed and nothing came of the rest, an earlier file is left as it was."""
    if output is None or output == STDIO:
        for piece in pieces:
            sys.stdout.write(piece)
            sys.stdout.flush()
        return
    keep_apart(output, inputs)
    with replacing(output) as draft:
        with open_draft(draft, output) as stream:
            size = sum(map(stream.write, pieces))
        if failed() and not size and draft.is_file():
            draft.unlink()


def emit_lines(lines: Iterable[object], output: str | None, inputs: Sequence[str] = ()) -> None:
    emit((f"{line}\n" for line in lines), output, inputs)


def emit_many(pieces: Iterable[str], output: str | None, inputs: Sequence[str] = ()) -> None:
    """For bulk that no one waits on line by line."""
    emit(map("".join, batched(pieces, 1000, strict=False)), output, inputs)


def emit_sound(blocks: Iterator[Any], rate: int, output: str | None, inputs: Sequence[str]) -> None:
    """As WAV, or with no `output` through the loudspeaker."""
    from translatish.media.decode import Sound
    from translatish.media.devices import play
    from translatish.media.wav import write_wav

    if output is None:
        return play(blocks, rate)
    if output != STDIO:
        keep_apart(output, inputs)
    if (first := next(blocks, None)) is None:
        raise InputError(output, "not written, since there is nothing to say")
    sound = Sound(0, chain([first], blocks))
    if output == STDIO:
        return write_wav(sound, sys.stdout.buffer, rewind=False, rate=rate)
    with replacing(output) as draft, draft.open("wb") as stream:
        return write_wav(sound, stream, rate=rate)


def emit_figures(figures: Mapping[str, int], output: str | None, inputs: Sequence[str]) -> None:
    """As JSON, or with no `output` on stderr."""
    import json

    if output:
        emit_lines([json.dumps(figures)], output, inputs)
    else:
        click.echo("\n".join(f"{count:>12,}  {name}" for name, count in figures.items()), err=True)


def refuse_to_empty(output: str) -> None:
    """No input may mean that a command further up the pipe failed."""
    if output != STDIO and Path(output).is_file() and Path(output).stat().st_size > _BARE_HEADER:
        raise InputError(output, "left as it was, since no lines came in; --force empties it")


def keep_apart(output: str, inputs: Sequence[str]) -> None:
    if not Path(output).is_file():
        return
    for name in inputs or [STDIO]:
        if name == STDIO or Path(name).exists():
            stat = os.fstat(0) if name == STDIO else Path(name).stat()
            if os.path.samestat(stat, Path(output).stat()):
                raise click.UsageError(f"{output} is an input, and would be lost")
