"""Whisper's tokens, from a hub `tokenizer.json`. Each stands for some bytes of UTF-8."""

import codecs
import json
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

# The file spells a printable byte as itself, and the others as the letters from U+0100 on.
_HIDDEN = [*range(0x21), *range(0x7F, 0xA1), 0xAD]
_TO_LATIN_1 = dict(enumerate(_HIDDEN, 0x100))
_WORDS = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"  # GPT-2's


class Tokens:
    def __init__(self, path: Path) -> None:
        stored = json.loads(path.read_bytes())
        self.special: dict[str, int] = {t["content"]: t["id"] for t in stored["added_tokens"]}
        vocabulary: dict[str, int] = stored["model"]["vocab"]
        self._spellings = {n: text for text, n in vocabulary.items() if text not in self.special}

    def pieces(self, ids: Iterable[int]) -> list[str]:
        """Each token's text. A letter that spans several tokens goes to the last of them."""
        decoder = codecs.getincrementaldecoder("utf-8")("ignore")
        return [decoder.decode(self._bytes(token)) for token in ids]

    def encode(self, text: str) -> list[int]:
        """Text that looks like a special token stays text."""
        return list(self._encoding.encode_ordinary(text))

    @cached_property
    def _encoding(self) -> Any:
        from tiktoken import Encoding

        ranks = {self._bytes(token): token for token in self._spellings}
        return Encoding("whisper", pat_str=_WORDS, mergeable_ranks=ranks, special_tokens={})

    def _bytes(self, token: int) -> bytes:
        return self._spellings[token].translate(_TO_LATIN_1).encode("latin-1")
