"""A word model: how it is trained, used and stored (docs/words.md)."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple, Self

from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from translatish.errors import InputError, TranslatishError
from translatish.files import StrPath, replacing
from translatish.media.decode import Samples
from translatish.words import classic, gaussian
from translatish.words.endpoints import word_in
from translatish.words.features import Array

FORMAT = 1
FILE = "words.safetensors"
_JUDGES = {"gaussian": gaussian.judge, "vq": classic.judge}


class WordModel(NamedTuple):
    """Takes are 16 kHz mono samples, with any silence around the word."""

    method: str
    words: list[str]
    tables: Mapping[str, Array]

    @classmethod
    def train(
        cls,
        takes: Iterable[tuple[Samples, str]],
        method: str = "gaussian",
        step: int = classic.STEP,
    ) -> Self:
        """From each take and its word. `step` is between the frames of `vq`."""
        heard: dict[str, list[Samples]] = {}
        for take, word in takes:
            if len(spoken := word_in(take)):
                heard.setdefault(word, []).append(spoken)
        if not heard:
            raise TranslatishError("there is no take to learn from")
        groups = [*heard.values()]
        tables = classic.train(groups, step) if method == "vq" else gaussian.train(groups)
        return cls(method, [*heard], tables)

    def recognize(self, take: Samples, *, guess: bool = False) -> str:
        """Empty for silence, noise or an unknown word. With `guess`, only for no word at all."""
        if not len(spoken := word_in(take)):
            return ""
        best, sure = _JUDGES[self.method](self.tables, spoken)
        return self.words[best] if sure or guess else ""

    def save(self, folder: StrPath) -> None:
        facts = json.dumps({"format": FORMAT, "method": self.method, "words": self.words})
        Path(folder).mkdir(parents=True, exist_ok=True)
        with replacing(Path(folder, FILE)) as draft:
            tables = {name: table.copy() for name, table in self.tables.items()}  # in C's order
            draft.write_bytes(save(tables, {"translatish": facts}))

    @classmethod
    def load(cls, folder: StrPath) -> Self:
        try:
            with safe_open(Path(folder, FILE), "numpy") as file:
                facts = json.loads(file.metadata()["translatish"])
                if facts["format"] > FORMAT:
                    raise InputError(folder, f"format {facts['format']} needs a newer Translatish")
                tables = {name: file.get_tensor(name) for name in file.offset_keys()}
            return cls(facts["method"], facts["words"], tables)
        except (OSError, SafetensorError, ValueError, KeyError, TypeError) as error:
            raise InputError(folder, f"not a word model ({error})") from error


def holds_model(folder: StrPath) -> bool:
    return Path(folder, FILE).exists()
