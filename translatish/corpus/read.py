"""Pairs from the files that corpora come in: TSV, CSV, spreadsheets, TMX, or two aligned files."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

from translatish.corpus.columns import pick_columns
from translatish.corpus.tmx import read_tmx
from translatish.errors import InputError
from translatish.files import STDIO, StrPath, label, plain_suffix, read_lines
from translatish.metrics.rows import read_rows

type Pair = tuple[str, str]

_SAMPLE = 100  # lines from which a table's separator and quoting are told
_QUOTED = re.compile(r'"([^"]*(?:""[^"]*)+)"')


def read_pairs(path: StrPath, columns: Sequence[str] = ()) -> Iterator[Pair]:
    """The suffix gives the format; any other, and stdin, is TSV. Spaces come out single.

    `columns` are two names, numbers from 1, or for TMX two languages.
    """
    if plain_suffix(path) == ".tmx":
        return tidied(read_tmx(path, columns))
    return tidied(pick_columns(read_table(path), columns, label(path)))


def read_table(path: StrPath) -> Iterator[list[str]]:
    match plain_suffix(path):
        case ".csv":
            return _csv_rows(path)
        case ".xlsx" | ".xlsm" | ".xls" | ".ods":
            return _sheet_rows(path)
        case _:
            return _tsv_rows(path)


def read_aligned(source: str, target: str) -> Iterator[Pair]:
    """Files are counted first, so that nothing comes of two that are out of step."""
    if STDIO not in (source, target) and Path(source).is_file() and Path(target).is_file():
        deque(read_rows([source, target]), 0)
    return tidied(read_rows([source, target]))


def read_all(paths: Sequence[str], columns: Sequence[str] = ()) -> Iterator[Pair]:
    """No paths stands for stdin."""
    return chain.from_iterable(read_pairs(path, columns) for path in paths or [STDIO])


def as_lines(pairs: Iterable[Pair]) -> Iterator[str]:
    return (f"{source}\t{target}\n" for source, target in pairs)


def tidied(pairs: Iterable[Sequence[str]]) -> Iterator[Pair]:
    for source, target in pairs:
        if (pair := (" ".join(source.split()), " ".join(target.split()))) != ("", ""):
            yield pair


def _sampled(path: StrPath) -> tuple[list[str], Iterator[str]]:
    """The first lines, and the rest. A table that is all one line has an old Mac's endings."""
    lines = read_lines(path)
    sample = list(islice(lines, _SAMPLE))
    return sample[0].split("\r") if len(sample) == 1 else sample, lines


def _tsv_rows(path: StrPath) -> Iterator[list[str]]:
    """Quotes are text, unless every cell has them, or they hold a broken row together."""
    sample, rest = _sampled(path)
    plain = [line.split("\t") for line in sample if line.strip()]
    quoted = all(cell[0] == cell[-1] == '"' for row in plain for cell in row if cell)
    if not quoted and len(set(map(len, plain))) > 1:
        with suppress(csv.Error):
            rows = csv.reader(sample, delimiter="\t", strict=True)
            quoted = len({len(row) for row in rows if row}) == 1
    lines = chain(sample, rest)
    return _quoted_rows(lines, "\t", path) if quoted else map(_tsv_cells, lines)


def _tsv_cells(line: str) -> list[str]:
    """A spreadsheet quotes a cell that holds quotes, and doubles them."""
    cells = line.split("\t")
    if '""' not in line:
        return cells
    return [m[1].replace('""', '"') if (m := _QUOTED.fullmatch(cell)) else cell for cell in cells]


def _csv_rows(path: StrPath) -> Iterator[list[str]]:
    sample, rest = _sampled(path)

    def evenness(separator: str) -> int:
        """csv.Sniffer is misled by the commas in sentences."""
        widths: Counter[int] = Counter()
        with suppress(csv.Error):
            widths.update(len(row) for row in csv.reader(sample, delimiter=separator) if row[1:])
        return max(widths.values(), default=0)

    return _quoted_rows(chain(sample, rest), max("\t;,", key=evenness), path)


def _quoted_rows(lines: Iterable[str], separator: str, path: StrPath) -> Iterator[list[str]]:
    rows = csv.reader((f"{line}\n" for line in lines), delimiter=separator, strict=True)
    try:
        yield from rows
    except csv.Error as error:
        raise InputError(label(path), f"line {rows.line_num} is not CSV: {error}") from error


def _sheet_rows(path: StrPath) -> Iterator[list[str]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with Path(path).open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
        filled = [s for s in map(book.get_sheet_by_name, book.sheet_names) if s.start is not None]
    except (CalamineError, OSError) as error:
        raise InputError(label(path), error) from error
    if len(filled) > 1:
        raise InputError(label(path), f"{len(filled)} sheets hold cells; save one of them alone")
    for row in chain.from_iterable(sheet.iter_rows() for sheet in filled):
        yield [f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in row]
