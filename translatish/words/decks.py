"""The game's cards: a word to say, and what is then shown and spoken."""

from itertools import islice
from pathlib import Path
from typing import NamedTuple

from translatish.corpus.read import read_table
from translatish.errors import InputError
from translatish.files import StrPath, data_dir, label
from translatish.words.takes import plain_word

ANIMALS = Path(__file__).with_name("animals.tsv")
MOST_CARDS = 50
_HEADS = {"word", "english", "शब्द", "name"}


class Card(NamedTuple):
    word: str
    hindi: str
    picture: str = ""
    about_hindi: str = ""
    about_english: str = ""
    roman: str = ""

    def __str__(self) -> str:
        rows = f"{self.picture}  {self.hindi}  ({self.roman})  {self.word}".strip(), *self[3:5]
        return "\n".join(filter(None, rows)) + "\n"


def read_deck(path: StrPath) -> dict[str, Card]:
    """By word, in lower case. The columns are a card's fields; only the first two are needed."""
    rows = ([*map(plain_word, row[: len(Card._fields)])] for row in read_table(path))
    filled = [*islice((row for row in rows if any(row)), 2 * MOST_CARDS)]
    first = next((n for n, row in enumerate(filled) if any(row[1:])), 0)  # below any title
    if filled[first:] and filled[first][0].casefold() in _HEADS and filled[first][1].isascii():
        first += 1
    if not 0 < len(filled[first:]) <= MOST_CARDS:
        raise InputError(label(path), f"a deck has from 1 to {MOST_CARDS} cards")
    if short := next((row for row in filled[first:] if len(row) < 2 or not all(row[:2])), None):
        raise InputError(
            label(path), f"the row for {max(short, key=len)!r} lacks a word or its Hindi"
        )
    return {row[0].casefold(): _romanised(Card(*row)) for row in filled[first:]}


def deck_paths() -> dict[str, Path]:
    """By name: ours, and those in the user's data folder."""
    own = (p for p in sorted(data_dir("decks").glob("[!.~]*")) if p.is_file())
    return {path.stem: path for path in (ANIMALS, *own)}


def _romanised(card: Card) -> Card:
    if card.roman:
        return card
    from translatish.translit import Transliterator

    return card._replace(roman=Transliterator("roman").candidates([card.hindi])[0][0])
