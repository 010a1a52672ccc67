"""Transliterating files, each as what it is: lines, or subtitles."""

from collections.abc import Iterator, Sequence
from itertools import islice

from translatish.errors import InputError, OnError, fail, reporting
from translatish.files import STDIO, StrPath, label
from translatish.lines import filter_lines
from translatish.subtitles.formats import Subtitles, read_either
from translatish.translit.transliterator import Transliterator


def transliterate_files(
    converter: Transliterator,
    paths: Sequence[StrPath],
    *,
    nbest: int = 1,
    field: int | None = None,
    plain: bool = False,
    keep: bool = False,
    kind: str | None = None,
    on_error: OnError = fail,
) -> Iterator[str]:
    """The converted text, a piece at a time. Subtitles keep their cues and markup."""

    def convert(texts: list[str]) -> Iterator[str]:
        for found in converter.candidates(texts, nbest):
            yield "\t".join(found + [""] * (nbest - len(found)))

    for path in paths or [STDIO]:
        with reporting(on_error):
            if not isinstance(content := read_either(path), Subtitles):
                for batch in filter_lines(content, convert, field=field, plain=plain, keep=keep):
                    yield "\n".join([*batch, ""])
            elif nbest > 1 or plain or keep or len(paths) > 1:
                cause = "subtitle files go one at a time, as they are; `ts-subs --read` gives lines"
                raise InputError(label(path), cause)
            else:
                rows = [(cue, cue.text.split("\n")) for cue in content.cues]
                done = converter.convert([row for _, lines in rows for row in lines])
                cues = [c._replace(text="\n".join(islice(done, len(lines)))) for c, lines in rows]
                yield from content._replace(cues=cues).converted(kind or content.kind).render()
