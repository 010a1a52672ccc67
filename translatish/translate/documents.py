"""Translating files, each as what it is: lines, or subtitles."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from translatish.errors import InputError, OnError, fail, reporting
from translatish.files import STDIO, StrPath, label
from translatish.lines import filter_lines
from translatish.subtitles import Subtitles, sentences, translate_subtitles
from translatish.subtitles.formats import read_either
from translatish.translate.translator import Translator


class Layout(NamedTuple):
    """What goes on each line; the fields are `ts-translate`'s options."""

    nbest: int = 1
    scores: bool = False
    field: int | None = None
    plain: bool = False
    keep: bool = False


def translate_files(
    translator: Translator,
    paths: Sequence[StrPath],
    layout: Layout,
    *,
    kind: str | None = None,
    on_error: OnError = fail,
) -> Iterator[str]:
    """The translated text, a piece at a time. No paths stands for stdin.

    Subtitles keep their format, unless `kind` names the other.
    """

    def convert(texts: list[str]) -> Iterator[str]:
        for candidates in translator.candidates(texts, layout.nbest, scores=layout.scores):
            cells = [f"{c.score:.3f}\t{c.text}" if layout.scores else c.text for c in candidates]
            yield "\t".join(cells + ["\t" * layout.scores] * (layout.nbest - len(cells)))

    for path in paths or [STDIO]:
        with reporting(on_error):
            name, content = label(path), read_either(path)
            if not isinstance(content, Subtitles):
                lines = content
            elif layout != Layout(field=layout.field):
                lines = map(str, sentences(content, name))
            elif len(paths) > 1:
                raise InputError(name, "subtitle files are translated one at a time")
            else:
                subtitles = translate_subtitles(content, translator.best)
                yield from subtitles.converted(kind or subtitles.kind).render()
                continue
            options = {"plain": layout.plain, "keep": layout.keep}
            for batch in filter_lines(lines, convert, field=layout.field, **options):
                yield "\n".join([*batch, ""])
