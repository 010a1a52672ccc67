"""The game's cards: a word to say, and what is then shown and spoken."""

from itertools import dropwhile, islice
from pathlib import Path
from typing import NamedTuple

from translatish.corpus.read import read_table
from translatish.errors import InputError
from translatish.files import StrPath, data_dir, label
from translatish.words.takes import plain_word

ANIMALS = Path(__file__).with_name("animals.tsv")
MOST_CARDS = 50
# Each field of a card, by the names that a header may give it.
_HEADS = {"word": 0, "english": 0, "name": 0, "hindi": 1, "हिंदी": 1, "picture": 2, "emoji": 2}
_HEADS |= {"about in hindi": 3, "about in english": 4, "roman": 5}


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
    """By word, in lower case. With no header, the columns are a card's fields in order."""
    filled = (cells for row in read_table(path) if any(cells := [*map(plain_word, row)]))
    rows = [*islice(dropwhile(lambda row: not any(row[1:]), filled), MOST_CARDS + 2)]  # no title
    named = [_HEADS.get(cell.casefold()) for row in rows[:1] for cell in row]
    fields = named if (headed := {0, 1} <= {*named}) else [*range(len(Card._fields))]
    if not 0 < len(rows) - headed <= MOST_CARDS:
        raise InputError(
            label(path), f"a deck has from 1 to {MOST_CARDS} rows of a word and its Hindi"
        )
    deck = {}
    for row in rows[headed:]:
        given = dict(zip(fields, row, strict=False))
        card = Card(*(given.get(field, "") for field in range(len(Card._fields))))
        if not card.word or card.hindi.isascii():
            raise InputError(
                label(path), f"the row for {max(row, key=len)!r} lacks a word or its Hindi"
            )
        deck[card.word.casefold()] = _romanised(card)
    return deck


def deck_paths() -> dict[str, Path]:
    """By name: ours, and those in the user's data folder."""
    own = (p for p in sorted(data_dir("decks").glob("[!.~]*")) if p.is_file())
    return {path.stem: path for path in (ANIMALS, *own)}


def _romanised(card: Card) -> Card:
    if card.roman:
        return card
    from translatish.translit import Transliterator

    return card._replace(roman=Transliterator("roman").candidates([card.hindi])[0][0])
