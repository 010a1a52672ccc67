"""What a transliteration model knows of whole words: their spellings, and which follow which."""

from collections.abc import Mapping
from pathlib import Path

import msgspec
from marisa_trie import Trie

from translatish.errors import InputError
from translatish.files import replacing

FORMAT = 1
FILE = "lexicon.msgpack"
START, END = "^", "$"  # of a sentence
_STEPS = 10  # to the nat; a cost is stored in a byte

type Options = dict[str, float]  # words, each with a cost: a negative log-probability


class _Stored(msgspec.Struct):
    format: int
    spellings: bytes  # a trie of "spelling\tword"
    spelling_costs: bytes  # by the trie's ids
    grams: bytes  # a trie of words joined by spaces
    gram_costs: bytes
    backoffs: bytes


class Lexicon:
    def __init__(self, folder: Path) -> None:
        try:
            self._stored = stored = msgspec.msgpack.decode(
                (folder / FILE).read_bytes(), type=_Stored
            )
        except (OSError, msgspec.DecodeError) as error:
            raise InputError(folder, f"not a transliteration model ({error})") from error
        if stored.format > FORMAT:
            raise InputError(folder, f"format {stored.format} needs a newer Translatish")
        self._spellings = Trie().frombytes(stored.spellings)
        self._id = Trie().frombytes(stored.grams).get

    def options(self, spelling: str) -> Options:
        costs, cut = self._stored.spelling_costs, len(spelling) + 1
        return {key[cut:]: costs[id] / _STEPS for key, id in self._spellings.items(f"{spelling}\t")}

    def begins(self, spelling: str) -> bool:
        """Whether any spelling starts so."""
        return next(self._spellings.iterkeys(spelling), None) is not None

    def follow(self, context: str, word: str, unknown: float) -> tuple[float, str]:
        """The word's cost after `context`, and as much of the new context as can matter."""
        stored, paid = self._stored, 0
        while (id := self._id(gram := f"{context} {word}" if context else word)) is None:
            if not context:
                return paid / _STEPS + unknown, ""
            if (known := self._id(context)) is not None:
                paid += stored.backoffs[known]
            context = context.partition(" ")[2]
        # Only what some longer n-gram continues has a backoff cost.
        kept = gram if stored.backoffs[id] else gram.partition(" ")[2]
        return (paid + stored.gram_costs[id]) / _STEPS, kept


def save_lexicon(
    folder: Path, spellings: Mapping[str, Options], grams: Mapping[str, tuple[float, float]]
) -> None:
    """Each n-gram has its cost, and that of backing off from it as a context."""

    def packed(trie: Trie, costs: Mapping[str, float], least: int = 0) -> bytes:
        result = bytearray(len(trie))
        for key, cost in costs.items():
            result[trie[key]] = min(255, max(least, round(cost * _STEPS)))
        return bytes(result)

    flat = {f"{s}\t{word}": cost for s, words in spellings.items() for word, cost in words.items()}
    left, right = Trie(flat), Trie(grams)
    own = packed(right, {gram: cost for gram, (cost, _) in grams.items()})
    backoffs = packed(right, {gram: cost for gram, (_, cost) in grams.items() if cost}, 1)
    stored = _Stored(FORMAT, left.tobytes(), packed(left, flat), right.tobytes(), own, backoffs)
    with replacing(folder / FILE) as draft:
        draft.write_bytes(msgspec.msgpack.encode(stored))
