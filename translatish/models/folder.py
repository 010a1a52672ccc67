"""The folder format of a translation model (docs/models.md)."""

import hashlib
import json
from pathlib import Path
from typing import NamedTuple

from translatish.errors import TranslatishError

FORMAT = 1
BUNDLED = Path(__file__).parent / "bundled"


class ModelFolder(NamedTuple):
    path: Path
    source: str
    target: str
    heads: int
    max_pieces: int
    vocabulary: Path
    weights: Path

    @classmethod
    def open(cls, path: Path) -> ModelFolder:
        try:
            config = json.loads((path / "config.json").read_bytes())
            if config["format"] > FORMAT:
                raise TranslatishError(
                    f"{path}: format {config['format']} needs a newer Translatish"
                )
            vocabulary, weights = (
                (path / config[part]).resolve(strict=True) for part in ("vocabulary", "weights")
            )
            languages = config["source"], config["target"]
            return cls(path, *languages, config["heads"], config["max_pieces"], vocabulary, weights)
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise TranslatishError(f"{path}: not a translation model folder ({error})") from error


def fingerprint(folder: Path) -> str:
    """Changes whenever a file of the folder does, without reading gigabytes of weights."""
    stats = [(file, file.stat()) for file in sorted(folder.resolve().iterdir()) if file.is_file()]
    facts = [(str(file), stat.st_size, stat.st_mtime_ns) for file, stat in stats]
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:12]
