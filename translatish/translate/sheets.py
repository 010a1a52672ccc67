"""The two-column files that users keep by hand: glossaries and memories."""

from itertools import islice

from translatish.corpus.columns import pick_columns
from translatish.corpus.read import Pair, read_pairs, read_table, tidied
from translatish.errors import InputError
from translatish.files import StrPath, label, plain_suffix
from translatish.lines import Timed

MOST_ROWS = 1_000_000


def read_sheet(path: StrPath) -> list[Pair]:
    """Timed lines give their last two fields, and a single column gives empty second sides."""
    name, tmx = label(path), plain_suffix(path) == ".tmx"
    rows = [*islice(map(list, read_pairs(path)) if tmx else read_table(path), MOST_ROWS + 1)]
    if len(rows) > MOST_ROWS:
        raise InputError(name, f"it has over {MOST_ROWS:,} rows")
    rows = [row for row in rows if any(map(str.strip, row))]
    timed = [line for row in rows if len(row) > 3 and (line := Timed.parse("\t".join(row)))]
    if timed and not any(line.earlier for line in timed):
        raise InputError(name, "its timed lines lack the English; make them with --keep")
    if timed:
        sides = [(line.earlier[-1], line.text) for line in timed if line.earlier]
    elif any(sum(bool(cell.strip()) for cell in row) > 1 for row in rows):
        sides = [*pick_columns(rows, (), name, titled=False)]
    elif any("\u0900" <= letter <= "\u097f" for row in rows for letter in "".join(row)):
        raise InputError(name, "no row has two columns; use tabs, or name a CSV file .csv")
    else:
        sides = [("".join(row), "") for row in rows]
    pairs = [*tidied(sides)]
    if any("??" in right and "??" not in left and right.isascii() for left, right in pairs):
        raise InputError(name, "its Hindi was saved as question marks; save it as UTF-8")
    return pairs
