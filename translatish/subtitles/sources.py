"""Subtitles from files of either sort: timed lines, or SRT and WebVTT."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from translatish.errors import InputError, OnError, fail, reporting
from translatish.files import STDIO, StrPath, label, write_text
from translatish.lines import Timed, quote_name, unquote_name
from translatish.outputs import Namer
from translatish.subtitles.cues import checked, lay_out
from translatish.subtitles.dialogue import cue_lines, sentences
from translatish.subtitles.formats import Subtitles, read_either, read_subtitles


def timed_lines(
    paths: Sequence[StrPath], *, whole: bool = False, on_error: OnError = fail
) -> Iterator[Timed]:
    """A line for each cue of the subtitle files, or for each `whole` sentence."""
    for path in paths or [STDIO]:
        with reporting(on_error):
            source = STDIO if path == STDIO else label(path)
            yield from (sentences if whole else cue_lines)(read_subtitles(path), source)


def by_source(
    paths: Sequence[StrPath], kind: str, *, bilingual: bool = False, on_error: OnError = fail
) -> Iterator[tuple[str, Subtitles]]:
    """Subtitles for each recording that the files speak of, with its name."""
    # Lines may come in any order, so they wait in a temporary database, whatever their number.
    spoken = sqlite3.connect("")
    spoken.execute("create table lines (source, start, line)")
    for path in paths or [STDIO]:
        with reporting(on_error):
            name, content = label(path), read_either(path)
            if not isinstance(content, Subtitles):
                lines = (checked(line, bilingual) for line in timed_only(content, name))
                rows = ((quote_name(line.source), line.start, str(line)) for line in lines)
                with spoken:  # all of a file, or none
                    spoken.executemany("insert into lines values (?, ?, ?)", rows)
            elif bilingual:
                raise InputError(name, "bilingual subtitles need `ts-translate --keep`")
            else:
                yield name, content.converted(kind)
    spoken.execute("create index ordered on lines (source, start)")
    for (source,) in spoken.execute("select source from lines group by 1 order by min(rowid)"):
        found = spoken.execute("select line from lines where source = ? order by start", [source])
        ordered = filter(None, (Timed.parse(line) for (line,) in found))
        yield unquote_name(source), lay_out(ordered, kind, bilingual=bilingual)


def save_each(
    found: Iterable[tuple[str, Subtitles]], out_dir: StrPath, *, force: bool, on_error: OnError
) -> None:
    namer = Namer(out_dir)
    for source, subtitles in found:
        with reporting(on_error):
            stem = namer.stem(source)
            target = Path(f"{stem}{'' if stem.suffix == '.hi' else '.hi'}.{subtitles.kind}")
            if target.exists() and not force:
                raise InputError(source, f"{target} exists; --force replaces it")
            target.parent.mkdir(parents=True, exist_ok=True)
            write_text(target, subtitles.render())


def read_as_lines(path: StrPath) -> Iterator[str]:
    """A text's lines as they arrive; for subtitles, a timed line for each sentence."""
    content = read_either(path)
    return map(str, sentences(content, label(path))) if isinstance(content, Subtitles) else content


def timed_only(lines: Iterable[str], name: str) -> Iterator[Timed]:
    for number, line in enumerate(lines, 1):
        if timed := Timed.parse(line):
            yield timed
        elif line.strip():
            raise InputError(name, f"line {number} is not a timed line (SOURCE, START, END, TEXT)")
