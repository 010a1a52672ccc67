"""Reading outputs and references in step."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from translatish.errors import InputError, TranslatishError
from translatish.files import STDIO, label, read_lines
from translatish.lines import text_of


def read_rows(paths: Sequence[str], *, join: bool = False) -> Iterator[tuple[str, ...]]:
    """Line N of every file, as one row. `join` takes each whole file for one line."""
    if list(paths).count(STDIO) > 1:
        raise TranslatishError("stdin can stand for only one of the files")
    columns: list[Iterable[str]] = [map(text_of, read_lines(path)) for path in paths]
    if join:
        columns = [[" ".join(filter(None, map(str.strip, lines)))] for lines in columns]
    rows, count = zip_longest(*columns), 0
    for row in rows:
        if None in row:
            _check_rest([row, *rows], paths, count)
            break
        count += 1
        yield row
    if not count:
        raise InputError(label(paths[0]), "it has no lines")


def _check_rest(rows: list[tuple[str | None, ...]], paths: Sequence[str], count: int) -> None:
    """Blank lines at the end of one file mean nothing; any other surplus is a mistake."""
    if any(text and text.strip() for row in rows for text in row):
        sizes = [count + len(rows) - column.count(None) for column in zip(*rows, strict=True)]
        other = next(index for index, size in enumerate(sizes) if size != sizes[0])
        cause = f"{sizes[0]:,} lines, but {label(paths[other])} has {sizes[other]:,}"
        raise InputError(label(paths[0]), cause)
