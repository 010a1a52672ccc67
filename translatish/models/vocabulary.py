"""The one interface between text and a model's pieces: words, characters or SentencePiece's."""

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path

from sentencepiece import SentencePieceProcessor

SPECIAL = ("<pad>", "<unk>", "<s>", "</s>")
PAD, UNK, BOS, EOS = range(len(SPECIAL))


class Vocabulary(ABC):
    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def encode(self, text: str) -> list[int]: ...

    @abstractmethod
    def decode(self, ids: Sequence[int]) -> str: ...

    @abstractmethod
    def names(self, ids: Sequence[int]) -> list[str]: ...

    @abstractmethod
    def save(self, stem: Path) -> Path:
        """Adds the suffix of its kind."""


class Table(Vocabulary):
    """Whole words or characters; any other is unknown."""

    def __init__(self, kind: str, pieces: Sequence[str]) -> None:
        self._kind, self._pieces = kind, [*SPECIAL, *pieces]
        self._ids = {piece: id for id, piece in enumerate(pieces, len(SPECIAL))}

    def __len__(self) -> int:
        return len(self._pieces)

    def split(self, text: str) -> Sequence[str]:
        return text.split() if self._kind == "word" else " ".join(text.split())

    def encode(self, text: str) -> list[int]:
        return [self._ids.get(piece, UNK) for piece in self.split(text)]

    def decode(self, ids: Sequence[int]) -> str:
        written = self.names([id for id in ids if id not in (PAD, BOS, EOS)])
        return (" " * (self._kind == "word")).join(written).strip()

    def names(self, ids: Sequence[int]) -> list[str]:
        return [self._pieces[id] for id in ids]

    def save(self, stem: Path) -> Path:
        content = {"kind": self._kind, "pieces": self._pieces[len(SPECIAL) :]}
        path = stem.with_suffix(".json")
        path.write_text(json.dumps(content, ensure_ascii=False), encoding="utf-8")
        return path


class Subwords(Vocabulary):
    def __init__(self, model: bytes) -> None:
        self._model, self._processor = model, SentencePieceProcessor(model_proto=model)

    def __len__(self) -> int:
        return len(self._processor)

    def encode(self, text: str) -> list[int]:
        return list(self._processor.encode(text))

    def decode(self, ids: Sequence[int]) -> str:
        return str(self._processor.decode(list(ids)))

    def names(self, ids: Sequence[int]) -> list[str]:
        return list(self._processor.id_to_piece(list(ids)))

    def save(self, stem: Path) -> Path:
        (path := stem.with_suffix(".model")).write_bytes(self._model)
        return path


def open_vocabulary(path: Path) -> Vocabulary:
    content = path.read_bytes()
    return Table(**json.loads(content)) if path.suffix == ".json" else Subwords(content)
