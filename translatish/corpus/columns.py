"""Finding the two columns of text in a table, under any title and header."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from translatish.errors import InputError

_HEAD = 50  # rows in which a header is looked for
_NAMES = {
    "source": "source src original input term terms word words",
    "target": "target tgt trg translation output meaning",
    "en": "en eng english अंग्रेज़ी अंग्रेजी انگریزی",
    "hi": "hi hin hindi हिंदी हिन्दी",
    "ur": "ur urd urdu اردو",
} | {name: name for name in ("bengali", "marathi", "tamil", "telugu", "japanese")}
_MEANINGS = {word: meaning for meaning, words in _NAMES.items() for word in words.split()}
_FILLER = re.compile(r"[ _.-]*(?:sentences?|text|clean(?:ed)?|(?<=.[ _])translation)[ _.-]*")


def pick_columns(
    rows: Iterable[list[str]], wanted: Sequence[str], name: str, titled: bool = True
) -> Iterator[tuple[str, str]]:
    """Unless `titled`, rows of one cell at the top are a title only if a header follows them."""
    rows = (row for row in rows if any(map(str.strip, row)))
    head = list(islice(rows, _HEAD))
    if not head:
        return
    if wanted and not all(map(str.isdecimal, wanted)):
        skip, columns = _named(head, wanted, name)
    else:
        skip, columns = _header(head)
        skip *= titled or bool(columns)
        columns = [int(number) - 1 for number in wanted] or columns
        columns = columns or _unnamed(head[skip:], name)
    if len(columns) != 2:
        raise InputError(name, f"{len(columns)} columns name a language; choose two with --columns")
    left, right = columns
    if min(columns) < 0 or (width := max(columns) + 1) > max(map(len, head)):
        raise InputError(name, f"it has only columns 1 to {max(map(len, head))}")
    for row in chain(head[skip:], rows):
        if len(row) < width:
            row += [""] * width
        yield row[left], row[right]


def _filled(row: list[str]) -> list[int]:
    return [index for index, cell in enumerate(row) if cell.strip()]


def _named(head: list[list[str]], wanted: Sequence[str], name: str) -> tuple[int, list[int]]:
    keys = [word.strip().casefold() for word in wanted]
    for number, row in enumerate(head, 1):
        if set(keys) <= set(cells := [cell.strip().casefold() for cell in row]):
            return number, [*map(cells.index, keys)]
    raise InputError(name, f"no header row has the columns {' and '.join(wanted)}")


def _header(head: list[list[str]]) -> tuple[int, list[int]]:
    """Only the first row of several cells can be one, and whatever is above it is a title."""
    number, row = next(((n, r) for n, r in enumerate(head, 1) if _filled(r)[1:]), (0, []))
    columns = {}
    for index, cell in enumerate(row):
        if meaning := _MEANINGS.get(_FILLER.sub("", cell.strip().casefold())):
            columns[meaning] = index
    order = sorted(columns, key=lambda meaning: meaning != "en")  # English is the source
    languages = [columns[meaning] for meaning in order if meaning != "source"]
    if len(languages) > 1:  # beside two languages, a `source` column says where a pair came from
        return number, languages
    if len(columns) == 2:
        return number, [columns.pop("source"), *columns.values()]
    return max(0, number - 1), []


def _unnamed(head: list[list[str]], name: str) -> list[int]:
    """The first two columns of words; one of row numbers is passed over."""
    rows = [row for row in head if _filled(row)[1:]]
    used = sorted({index for row in rows for index in _filled(row)})
    if len(used) < 2:
        hint = "name a CSV file .csv, and give two files of sentences with --aligned"
        raise InputError(name, f"no row has two columns; {hint}")
    counts = sum(row[used[0]].strip().isdecimal() for row in rows) >= max(1, len(rows) - 1)
    return used[1:3] if counts and used[2:] else used[:2]
