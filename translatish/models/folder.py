"""The folder format of a translation model (docs/models.md)."""

import hashlib
import json
from pathlib import Path
from typing import Any, NamedTuple, Self

from translatish.errors import InputError, TranslatishError
from translatish.files import write_text
from translatish.models.vocabulary import Vocabulary, open_vocabulary
from translatish.text import simplified

FORMAT = 1
BUNDLED = Path(__file__).parent / "bundled"
CONFIG = "config.json"
BEAM = 4  # for a model that names none


class Config(NamedTuple):
    source: str
    target: str
    shape: dict[str, Any]
    max_pieces: int
    vocabulary: str = ""
    target_vocabulary: str = ""
    weights: str = ""
    lowercase: bool = False
    strip_punctuation: bool = False
    checked: bool = False
    stretch: float = 2.0
    length_penalty: float = 1.0
    beam: int = BEAM

    def plain(self, text: str) -> str:
        """A source sentence, as the model's training text was written."""
        return simplified(text, self.lowercase, self.strip_punctuation)

    def save(self, folder: Path) -> None:
        content = {"format": FORMAT, **self._asdict()}
        write_text(folder / CONFIG, [json.dumps(content, indent=2), "\n"])


class ModelFolder(NamedTuple):
    path: Path
    config: Config
    vocabulary: Path
    target_vocabulary: Path
    weights: Path

    @classmethod
    def open(cls, path: Path) -> Self:
        try:
            keys = json.loads((path / CONFIG).read_bytes())
            if (number := keys.pop("format")) > FORMAT:
                raise TranslatishError(f"{path}: format {number} needs a newer Translatish")
            config = Config(**keys)
            names = config.vocabulary, config.target_vocabulary, config.weights
            return cls(path, config, *((path / name).resolve(strict=True) for name in names))
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise TranslatishError(f"{path}: not a translation model folder ({error})") from error

    @property
    def compiles(self) -> bool:
        """Whether CTranslate2 can run it. The others need torch."""
        return self.config.shape.get("architecture") == "transformer"

    def vocabularies(self) -> tuple[Vocabulary, Vocabulary]:
        try:
            return open_vocabulary(self.vocabulary), open_vocabulary(self.target_vocabulary)
        except (RuntimeError, ValueError, TypeError) as error:
            raise InputError(self.path, "a vocabulary is damaged") from error


def fingerprint(folder: Path) -> str:
    """Changes whenever a file of the folder does, without reading gigabytes of weights."""
    stats = [(file, file.stat()) for file in sorted(folder.resolve().iterdir()) if file.is_file()]
    facts = [(str(file), stat.st_size, stat.st_mtime_ns) for file, stat in stats]
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:12]
